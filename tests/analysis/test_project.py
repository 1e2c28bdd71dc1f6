"""Steps, the project as a value, and its file."""

import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from linreg_app.analysis import project_file
from linreg_app.analysis.errors import ModelError, ProjectError
from linreg_app.analysis.project import File, Project, Source
from linreg_app.analysis.spec import ModelSpec
from linreg_app.analysis.steps import AddColumn, Filter, SetCell
from linreg_app.tables import limits
from linreg_app.tables.examples import example
from linreg_app.texts import Texts

TEXT = "Shop;Area;Sales\n" + "".join(f"{'北南'[i % 2]};{40 + i},5;1.{i * i:03},5\n" for i in range(12))
STEPS = (SetCell(3, "Area", "99,5"), AddColumn("per m²", "Sales / Area"), Filter("Area < 51 or Area > 90"))
SPEC = ModelSpec("Sales ~ Area + Shop", without=(4, 6), errors="hc1")


def worked_on(text=TEXT):
    return Source(File("shops.csv", text.encode())).with_steps(STEPS).with_spec(SPEC)


def test_steps_run_in_order_and_leave_the_table_as_read():
    source = worked_on()
    frame = source.dataset.frame
    assert (len(frame), frame.loc[3, "per m²"]) == (11, 1001.5 / 99.5)
    assert source.unprepared.frame.loc[3, "Area"] == 41.5


def test_a_step_never_changes_the_default_model():
    source = Source(File("shops.csv", TEXT.encode()))
    assert source.with_steps(STEPS).spec == source.spec == ModelSpec("Sales ~ Shop + Area", guessed=True)


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (Filter("Area > 1000"), "Too few rows meet"),
        (AddColumn("Area", "1"), "already a column"),
        (AddColumn("z", "log(-Area)"), "no value in any row"),
        (SetCell(99, "Area", "1"), "no row 99"),
        (SetCell(3, "Area", "big"), "big"),
    ],
)
def test_a_bad_step_is_refused_by_name(step, words):
    with pytest.raises(ValueError, match=words):
        worked_on().with_steps([*STEPS, step])


@pytest.mark.parametrize(
    "option",
    [
        {"method": "ridg"},
        {"rule": "2se"},
        {"errors": "hac"},
        {"errors": "hac:-1"},
        {"alpha": 1},
        {"level": 95},
    ],
)
def test_a_wrong_option_is_refused(option):
    with pytest.raises(ModelError, match=next(iter(option))):
        ModelSpec("y ~ x", **option)


def test_row_edits_carry_over_to_a_new_file_only_where_the_row_is_the_same():
    later = worked_on().rerun_on(
        File("june.csv", (TEXT.replace("44,5", "45,0") + "北;45,5;1.500,0\n").encode())
    )
    assert (later.steps, later.spec.without, len(later.dataset.frame)) == (STEPS, (4,), 12)


def test_a_step_cannot_be_removed_from_under_a_model():
    assert len(worked_on().without_step(1).steps) == 2
    with pytest.raises(ModelError, match="uses “per m²”"):
        worked_on().with_spec(ModelSpec("Sales ~ `per m²`")).without_step(1)


def test_steps_and_models_follow_a_renamed_column():
    source = worked_on()
    renamed = source.reread(
        replace(source.origin, reading=source.origin.reading.with_name("Area", "Floor area"))
    )
    assert renamed.spec.formula == "Sales ~ `Floor area` + Shop"
    assert renamed.dataset.frame.equals(source.dataset.frame.rename(columns={"Area": "Floor area"}))


def test_a_new_file_that_lacks_a_column_names_it():
    with pytest.raises(ModelError, match="“Area”"):
        worked_on().rerun_on(File("june.csv", TEXT.replace("Area", "Size").encode()))


def test_a_saved_project_opens_whole():
    first = worked_on()
    second = Source(replace(first.origin)).with_models(
        [SPEC, ModelSpec("Area ~ Sales", method="ridge", alpha=1)], 1
    )
    opened = project_file.load(project_file.save(Project((first, second))))
    for before, after in zip((first, second), opened.sources, strict=True):
        assert (after.steps, after.models, after.current) == (before.steps, before.models, before.current)
        pd.testing.assert_frame_equal(after.dataset.frame, before.dataset.frame)


def test_a_saved_example_is_the_example_again():
    source = Source(example("penguins")).with_steps([Filter("year > 2007")])
    (opened,) = project_file.load(project_file.save(Project((source,)))).sources
    assert (opened.origin, opened.steps, opened.spec) == (source.origin, source.steps, source.spec)


def repacked(change):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(project_file.save(Project((worked_on(),))))) as old,
        zipfile.ZipFile(packed, "w") as new,
    ):
        manifest = json.loads(old.read("linreg-project.json"))
        change(manifest)
        new.writestr("linreg-project.json", json.dumps(manifest))
        new.writestr("sources/1", old.read("sources/1"))
    return packed.getvalue()


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda manifest: manifest.update(version=2), "newer"),
        (lambda manifest: manifest.clear(), "damaged"),
        (lambda manifest: manifest["sources"][0].update(file="../x"), "damaged"),
        (lambda manifest: manifest["sources"][0]["models"][0].update(without="12"), "damaged"),
        (lambda manifest: manifest["sources"][0]["models"][0].update(method="eval"), "damaged"),
        (lambda manifest: manifest["sources"][0]["steps"][2].update(condition="exit(1)"), "unusable"),
    ],
)
def test_a_bad_project_is_refused(change, code):
    with pytest.raises(ProjectError) as refusal:
        project_file.load(repacked(change))
    assert refusal.value.code == code and refusal.value.words(Texts("zh"))


def test_a_project_with_any_byte_damaged_opens_or_is_refused():
    saved, refused = project_file.save(Project((worked_on(),))), 0
    for place in np.random.default_rng(0).choice(len(saved), 150):
        try:
            opened = project_file.load(saved[:place] + bytes([saved[place] ^ 0x55]) + saved[place + 1 :])
            assert opened.sources[0].spec == SPEC
        except ProjectError:
            refused += 1
    assert refused > 75


def test_an_oversized_project_is_refused_before_it_is_unpacked(monkeypatch):
    saved = project_file.save(Project((worked_on(TEXT + "北;45,5;1.500,0\n" * 5000),)))
    monkeypatch.setattr(limits, "MAX_BYTES", 10 * len(saved))
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(ProjectError, match="larger"):
        project_file.load(saved)
