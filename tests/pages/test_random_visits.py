"""Random sequences of what a visitor does, against a plain record of what their models should be."""

import random

import pytest

from tests.support.awkward import linear
from tests.support.visit import box, edit, payload_of, reload, stats_of, switch, upload, visit

COLUMNS = {
    "file": ["a", "b", "c", "y"],
    "galton": ["father", "mother", "height"],
    "generated": ["x", "x2", "y"],
}


class Visitor:
    """`history` holds every state that Undo leads back through: each table's formula and rows, by key."""

    def __init__(self, seed):
        self.dice, self.app = random.Random(seed), visit("model")
        self.history, self.undone, self.fits = [{}], [], {}
        self.files = {}  # the rows of each file uploaded

    @property
    def key(self):
        return box(self.app, "Data").value

    def go(self, page):
        return self.app if self.app.open_page == page else switch(self.app, page)

    def record(self, **change):
        now = self.history[-1]
        entry = now.get(self.key, {}) | change
        if now.get(self.key) != entry:
            self.history, self.undone = [*self.history, now | {self.key: entry}], []

    def upload_a_file(self):
        rows = self.dice.randrange(20, 60)
        upload(self.go("data"), linear(rows, 3, COLUMNS["file"]), "same name.csv")
        self.files[self.key] = rows
        self.record(unused="number")

    def override_a_reading(self):
        """Of a column that no typed model uses."""
        if self.key in self.files and "formula" in self.history[-1][self.key]:
            kind = {"number": "text", "text": "number"}[self.history[-1][self.key]["unused"]]
            box(self.go("data"), "Read the column").select("c").run()
            box(self.app, "as").select(kind).run()
            self.record(unused=kind)

    def formula_box(self):
        return next(box for box in self.go("model").text_input if box.key.startswith("formula-"))

    def type_a_model(self):
        first, second, *_, target = COLUMNS["file" if self.key in self.files else self.key]
        formulas = [f"{target} ~ {terms}" for terms in (first, second, f"{first} + I({second}**2)")]
        formula = self.dice.choice([other for other in formulas if other != self.formula_box().value])
        self.formula_box().set_value(formula).run()
        self.record(formula=self.formula_box().value)

    def undo(self):
        if self.history[1:]:
            self.app.button(key="undo").click().run()
            self.undone.append(self.history.pop())

    def redo(self):
        if self.undone:
            self.app.button(key="redo").click().run()
            self.history.append(self.undone.pop())

    def choose_other_data(self):
        box(self.app, "Data").select(self.dice.choice([*self.history[-1], "galton", "generated"])).run()

    def upload_a_broken_file(self):
        upload(self.go("data"), b"\x89PNG\r\n\x1a\n" + bytes(range(256))).button(key="dismiss").click().run()

    def play_in_a_lesson(self):
        y = box(self.go("correlation"), "Target y")
        y.select_index(self.dice.randrange(len(y.options))).run()
        edit(self.app, gestures=[{"name": "add_point", "x": 9.0, "y": -9.0, "id": 0}])

    def reload(self):
        reload(self.app)

    def check(self):
        """A model is what the visitor last made it, and gives the same fit whenever it comes back."""
        expected = self.history[-1].get(self.key, {})
        formula = self.formula_box().value
        assert formula == (expected.get("formula") or self.fits.setdefault(self.key, formula))
        fit = stats_of(self.app), payload_of(self.app)["scene"]["panels"]["table"]["content"]
        assert fit == self.fits.setdefault((self.key, formula), fit)
        assert fit[0]["Rows used"] == str({"galton": 898, "generated": 60, **self.files}[self.key])
        listed = box(self.app, "Data").options.index("Generated data")
        assert listed == len(self.history[-1].keys() & self.files)


@pytest.mark.parametrize("seed", range(3))
def test_a_model_changes_only_when_the_visitor_changes_it(seed):
    visitor = Visitor(seed)
    actions = [
        *(visitor.upload_a_file, visitor.override_a_reading, visitor.upload_a_broken_file),
        *(visitor.type_a_model, visitor.type_a_model, visitor.undo, visitor.redo),
        *(visitor.choose_other_data, visitor.play_in_a_lesson, visitor.reload),
    ]
    visitor.check()
    for action in visitor.dice.sample(actions * 3, 3 * len(actions)):
        print(action.__name__)
        action()
        if visitor.dice.random() < 0.6:
            visitor.check()
    visitor.check()
