"""The chosen data as lessons see it: prepared, with any points that were moved, and with an x and a y."""

from collections.abc import Sequence

import numpy as np

from linreg_app.figures.numbers import count
from linreg_app.figures.scene import Button
from linreg_app.figures.variables import Selection, Variable
from linreg_app.tables.dataset import Dataset
from linreg_app.tables.examples import Recipe
from linreg_app.texts import Texts
from linreg_app.ui import play, settings, workspace
from linreg_app.ui.workspace import SOURCE, is_file
from linreg_app.ui.workspace import key as source

MOST_FEATURES = 200

# Scopes. In none of them does a value about the visitor's file reach a link.
_FOR_EACH_SOURCE = settings.Scope(workspace.UNLESS_FILE, source)
PER_DATA = settings.Scope(settings.PAGE, source, is_file)  # for each page and data set
PER_COLUMNS = settings.Scope(PER_DATA, lambda: columns())  # and for each x and y

X = settings.OneOf("x", scope=_FOR_EACH_SOURCE)
Y = settings.OneOf("y", scope=_FOR_EACH_SOURCE)
POWERS = settings.Flag("powers")


class Unavailable(Exception):
    """This view cannot show the chosen data: the reason in one sentence, and ways on in one click."""

    def __init__(self, reason: str, *offers: Button) -> None:
        super().__init__(reason)
        self.reason = reason
        self.offers = offers


def offer_example(t: Texts, key: str) -> Button:
    return Button(t("app.unavailable.use_example", name=t(f"examples.{key}.name")), {"data": key})


def points() -> play.Play:
    return play.on(source(), workspace.source())


def dataset() -> Dataset:
    return points().shown


def start_afresh(preset: settings.Changes) -> None:
    """A preset shows the same picture whatever came before, so an example that it names is restored too."""
    if SOURCE.name in preset:
        SOURCE.set(preset[SOURCE.name])
        if is_file():
            return
        settings.update(dict.fromkeys([*Recipe._fields, X.name, Y.name]))
        points().reset()
    settings.reset_page()
    settings.update(preset)


def columns() -> tuple[str, str]:
    """The names of x and y."""
    data = dataset()
    y = Y.among(data.numeric, data.y)
    return X.among([name for name in data.numeric if name != y], data.x if data.x != y else data.y), y


def other_features() -> list[str]:
    """The usable columns besides x and y."""
    taken = columns()
    return [name for name in dataset().usable if name not in taken][: MOST_FEATURES - 1]


def pair(t: Texts, *, varying: bool = True) -> Selection:
    """x and y. With `varying`, x must take two values or more, as any line needs."""
    chosen = select(t, [columns()[0]])
    if varying and not chosen.moments.xx[0, 0]:
        raise Unavailable(t("app.unavailable.constant", name=chosen.x.name), *_ways_on(t))
    return chosen


def select(t: Texts, features: Sequence[str]) -> Selection:
    """These features and y, on the rows that have them all."""
    data, y = dataset(), columns()[1]
    if not all([*features, y]):
        raise Unavailable(t("app.unavailable.too_few_columns"), *_ways_on(t))
    points().was_selected = True
    chosen = data.memo(("select", t, *features, y), lambda: selection(t, data, features, y))
    require_rows(t, chosen, 2)
    return chosen


def few_rows(t: Texts, most: int, least: int, seed: int = 0) -> Selection:
    """x and y on a random sample, for experiments that are about few rows or visit them one by one."""
    whole = pair(t)
    require_rows(t, whole, least)
    few = whole.memo(("few", most, seed), lambda: whole.subset(whole.sample(most, seed)))
    if not few.moments.xx[0, 0]:
        raise Unavailable(t("app.unavailable.constant_sample", name=few.x.name), *_ways_on(t))
    return few


def few_rows_remark(t: Texts, few: Selection) -> str:
    whole = pair(t)
    sampled = (
        t("app.rows.sample", used=count(few.rows), rows=count(whole.rows)) if few.rows < whole.rows else ""
    )
    return t.join(sampled, whole.remarks(t, drawn=False))


def require_rows(t: Texts, chosen: Selection, least: int) -> None:
    if chosen.rows < least:
        raise Unavailable(t("app.unavailable.too_few_rows", rows=least), *_ways_on(t))


def all_features(t: Texts) -> Selection:
    """x and every other usable column; or powers of x, where the visitor has asked for them."""
    others = other_features()
    if others:
        return select(t, [columns()[0], *others])
    single = pair(t)
    if not POWERS.get():
        powers = Button(t("app.unavailable.use_powers"), {"powers": "1"})
        raise Unavailable(t("app.unavailable.one_feature"), powers, offer_example(t, "diabetes"))
    return single.powers


def selection(t: Texts, data: Dataset, features: Sequence[str], y: str) -> Selection:
    values = {name: data.values(name) for name in (*features, y)}
    complete = np.ones(len(data.frame), bool)
    for column in values.values():
        complete &= ~np.isnan(column)
    rows = slice(None) if complete.all() else complete

    def variable(name: str) -> Variable:
        return Variable(data.label(t, name), values[name][rows], data.origins.get(name), data.spans.get(name))

    known = data.truth and y == data.y and y not in features and data.unedited is None
    truth = np.array([data.truth[name] for name in features]) if known else None
    row_numbers = data.frame.index.to_numpy()[rows]
    return Selection(
        tuple(map(variable, features)), variable(y), row_numbers, len(complete) - len(row_numbers), truth
    )


def undo_buttons(t: Texts) -> list[Button]:
    buttons = [Button(t(f"app.points.{name}"), gesture=f"{name}_points") for name in ("undo", "reset")]
    return buttons if points().moves else []


def _ways_on(t: Texts) -> list[Button]:
    return undo_buttons(t) or [offer_example(t, "saratoga")]
