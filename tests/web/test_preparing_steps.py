"""Steps keep their meaning, do what their titles say, and equal the filters of a command."""

import operator
from dataclasses import replace

import numpy as np
import pytest
from helpers import FIXTURES, ROOT
from hypothesis import given, settings
from hypothesis import strategies as st
from starlette.datastructures import ImmutableMultiDict

import classeval_weka as cw
from classeval_weka.bridge import jvm
from classeval_weka.bridge.instances import from_instances
from classeval_weka.errors import ClassevalError, UsageError
from classeval_weka.web.preparation import Step
from classeval_weka.web.ranges import numbers_in, range_text
from classeval_weka.web.row_view import RowView
from classeval_weka.web.tasks import data_sets, step_forms
from classeval_weka.web.tasks.filter_columns import with_names
from classeval_weka.web.tasks.step_lists import Misplaced, Walk, prepared, tried

pytestmark = pytest.mark.filterwarnings("ignore::classeval_weka.Note")
DIABETES, LABOR = FIXTURES / "data" / "diabetes.arff", ROOT / "data" / "labor.arff"
MEASURED = ["plas", "pres", "skin", "insu", "mass"]
ZEROS = Step("missing", MEASURED, {"value": "0"})
BY_CLASS = Step("discretise", ["plas", "mass"], {"method": "class"})


def walked(path, *steps, **reading):
    """The Walk after adding each step, or filter, in turn."""
    walk = Walk(path, reading)
    for key, step in enumerate(steps):
        if isinstance(step, str):
            step = with_names(Step("filter", values={"scheme": step}), walk.data_at(key))
        walk = replace(walk, steps=walk.with_step(replace(step, key=str(key))))
    return walk


def result(walk):
    """The data by the way that a command takes, which must be what the page's stages show."""
    source = walk.settings | prepared(walk)[1]
    data = cw.load(walk.path, class_attribute=source.pop("class"), **source)
    assert data.fingerprint == walk.data_at(len(walk.steps)).fingerprint
    return data


@settings(max_examples=50, derandomize=True)
@given(st.lists(st.integers(1, 30)))
def test_a_range_gives_its_numbers_back(numbers):
    assert numbers_in(range_text(numbers), 30, "x") == numbers


def test_only_the_value_that_means_missing_goes(write):
    values = [-999, -1, -1e-10, 0, 1e-10, 0.5, 99, 1e9, 1e9 + 1]
    path = write("near.csv", "x,c\n" + "".join(f"{v!r},{c}\n" for v in values for c in "ab"))
    for value in values:
        column = result(walked(path, Step("missing", ["x"], {"value": repr(value)}))).column(0)
        assert np.isnan(column).tolist() == [v == value for v in values for _ in "ab"]


@pytest.mark.parametrize("labels", [("low", "none", "high"), ("1:2", "none", "a, b")])
def test_a_label_means_missing_or_gets_another_name(write, labels):
    rows = "".join(f'"{labels[n % 3]}",{"ab"[n % 2]}\n' for n in range(12))
    path, first, _, last = write("labels.csv", f"x,c\n{rows}"), *labels

    def cells(step):
        return result(walked(path, step)).to_frame()["x"].astype(object).fillna("?").tolist()

    assert cells(Step("missing", ["x"], {"value": "none"})) == [first, "?", last] * 4
    merging = {f"label:x:{first}": "some", f"label:x:{last}": "some"}
    assert cells(Step("labels", ["x"], merging)) == ["some", "none", "some"] * 4
    assert cells(Step("labels", ["x"], {"label:x:none": last})) == [first, last, last] * 4


@pytest.mark.parametrize(
    ("test", "meets"),
    {"<": operator.lt, "<=": operator.le, "=": operator.eq, "not": operator.ne}.items(),
)
def test_a_condition_removes_the_rows_that_meet_it_and_no_gaps(test, meets):
    labor = cw.load(LABOR)
    cases = {"working-hours": 38} | ({"pension": "none"} if test in ("=", "not") else {})
    for name, value in cases.items():
        left = result(walked(LABOR, Step("condition", [name], {"test": test, "value": str(value)})))
        cells = enumerate(labor.cells(name), 1)
        expected = [row for row, cell in cells if cell is None or not meets(cell, value)]
        assert left.row_numbers.tolist() == expected


def test_filling_in_with_a_value_of_ones_own():
    step = Step("fill", ["standby-pay", "pension"], {"method": "constant", "value": "-1"})
    filled, labor = result(walked(LABOR, step)).to_frame(), cw.load(LABOR)
    for name, value in (("standby-pay", -1), ("pension", "-1")):
        assert filled[name].tolist() == [value if x is None else x for x in labor.cells(name)]


def test_a_label_of_ones_own_may_be_new_to_some_attributes_only():
    names = ["pension", "education-allowance", "vacation"]
    step = Step("fill", names, {"method": "constant", "value": "none"})
    filled, labor = result(walked(LABOR, step)).to_frame(), cw.load(LABOR)
    for name in names:
        assert filled[name].tolist() == [cell or "none" for cell in labor.cells(name)]


def test_a_text_is_not_said_to_change_and_is_named_where_it_hinders(write):
    rows = "".join(f"the note of day {n} is here,{n % 4 or ''},{'ab'[n % 2]}\n" for n in range(12))
    path, text = write("notes.csv", f"note,x,c\n{rows}"), {"string": ["note"]}
    walk = walked(path, Step("selection", values={"rows": "2"}), **text)
    assert walk.steps[0].outcome == "Turns 12 rows into 11."
    with pytest.raises(UsageError, match="has the text 'note'"):
        walked(path, Step("fill", ["x"], {"method": "constant", "value": "1"}), **text)


def test_steps_go_on_meaning_their_columns_and_rows_when_earlier_ones_go():
    young = Step("condition", ["age"], {"test": "<", "value": "30"})
    walk = walked(
        DIABETES,
        Step("drop", ["preg"]),
        young,
        ZEROS,
        "AddExpression -E a1/a7 -N ratio",
        "Copy -R 5",
        Step("selection", values={"rows": "2,9-10"}),
    )
    data = result(replace(walk, steps=replace(walk, steps=walk.steps[2:]).made()))
    frame = data.to_frame()
    assert frame.isna().sum()[["preg", "insu", "age"]].tolist() == [0, 372, 0]
    assert frame["ratio"].equals((frame["plas"] / frame["age"]).rename("ratio"))
    assert frame["Copy of mass"].equals(frame["mass"].rename("Copy of mass"))
    assert set(range(1, 769)) - set(data.row_numbers) == {2, 9, 10}
    with pytest.raises(UsageError, match=r"would break the step “0 means missing.*'plas'"):
        replace(walk, settings={"drop": ["plas"]}).made()


def test_filters_that_count_within_are_not_shifted_in_silence():
    walk = walked(DIABETES, Step("drop", ["preg"]), 'MultiFilter -F "Remove -R 1"')
    with pytest.raises(UsageError, match="count attributes"):
        replace(walk, steps=walk.steps[1:]).made()


def test_what_would_differ_between_folds_goes_before_them_or_is_refused():
    chosen = Step("selection", values={"rows": "5"})
    walk = walked(DIABETES, "AttributeSelection", chosen, "Copy -R 1", "Standardize")
    kinds = [(step.filter.split()[0], step.is_inside) for step in walk.steps]
    assert kinds == [
        ("RemoveRange", False),
        ("Copy", False),
        ("AttributeSelection", True),
        ("Standardize", True),
    ]
    assert walk.steps[1].filter == "Copy -R 2"
    binned = walked(DIABETES, BY_CLASS)
    label = binned.data_at(1).attributes[1].labels[0]
    with pytest.raises(Misplaced, match="labels"):
        binned.with_step(Step("labels", ["plas"], {f"label:plas:{label}": "low"}, key="new"))


@pytest.mark.parametrize(
    "late",
    [
        Step("labels", ["class"], {"label:class:tested_negative": "well"}),
        "ClassOrder",
        "RemoveWithValues -C 8 -S 30",
    ],
)
def test_a_step_that_would_spoil_the_run_inside_the_folds_goes_before_them(late):
    walk = walked(DIABETES, BY_CLASS, late)
    assert [step.is_inside for step in walk.steps] == [False, True]
    found = cw.evaluate(DIABETES, "NaiveBayes", cv=2, filters=prepared(walk)[1]["filters"])
    assert None not in found.inside_folds.rows().columns["predicted"]
    with pytest.raises(Misplaced):
        replace(walk, steps=walk.steps[::-1]).made()


def test_a_step_on_bins_is_not_moved_to_where_they_are_numbers():
    with pytest.raises(Misplaced):
        walked(DIABETES, BY_CLASS, "RemoveWithValues -C 2 -L 1")


def test_attributes_that_only_some_folds_would_remove_shift_no_later_step():
    walk = walked(DIABETES, BY_CLASS, "RemoveUseless", Step("drop", ["age"]))
    assert (walk.steps[0].kind, walk.steps[0].is_inside) == ("drop", False)


def test_rows_without_a_class_are_named_as_what_stops_a_step_that_learns_from_it(write):
    path = write("gaps.csv", "x,c\n1.5,a\n2.5,b\n3.5,\n0.5,a\n")
    with pytest.raises(ClassevalError, match="Take out the 1 row without a class"):
        walked(path, Step("discretise", ["x"], {"method": "class"}))


@pytest.mark.parametrize("form", ["{:05}", "case-{}"])
def test_a_test_set_needs_no_ids_behind_steps_and_keeps_those_that_it_has(write, form):
    def table(numbers):
        return [f"{form.format(n)},{n * 7 % 11}.5,{'ab'[n * 7 % 11 > 5]}" for n in numbers]

    path = write("train.csv", "\n".join(["id,x,c", *table(range(1, 41))]))
    filters, lines = prepared(walked(path, "Standardize"))[1]["filters"], table(range(50, 56))
    named = write("named.csv", "\n".join(["id,x,c", *lines]))
    bare = write("bare.csv", "\n".join(["x,c", *(line.partition(",")[2] for line in lines)]))
    with_ids, without = (
        cw.evaluate(path, "J48", test=test, filters=filters).rows().columns
        for test in (named, bare)
    )
    assert with_ids["id"] == [form.format(n) for n in range(50, 56)]
    assert without["predicted"] == with_ids["predicted"] == with_ids["actual"]


def test_a_filter_that_removes_test_rows_says_so():
    with pytest.warns(cw.Note, match="rows of the test set iris, and leaves 100 of 150"):
        found = cw.evaluate("iris", "ZeroR", test="iris", filters=["RemoveWithValues -L 1"])
    assert found.predictions.total == 100


def test_no_step_sees_an_id_and_a_class_of_codes_stays_labels(write):
    rows = "".join(
        f"{n},{n * 7 % 11}.5,{n * 3 % 7}.5,{int(n > 20)},see {n}\n" for n in range(1, 41)
    )
    path = write("coded.csv", f"id,x,y,sick,remark\n{rows}")
    steps = (Step("missing", ["x"], {"value": "0.5"}), "PrincipalComponents", "SpreadSubsample")
    data = result(walked(path, *steps))
    assert data.labels == ("0", "1")
    assert len(data.features) == 2 and not any("id" in name for name in data.names)
    assert data.cells("id") == data.row_numbers.tolist()


def test_a_step_may_not_cost_the_class_or_all_rows():
    for step in ("Remove -R last", Step("condition", ["age"], {"test": ">", "value": "0"})):
        with pytest.raises(UsageError, match="It would"):
            walked(DIABETES, step)


def test_every_filter_has_a_form_that_gives_its_default_back():
    walk, applied = Walk(ROOT / "data" / "weather.arff", {}), 0
    for entry, _ in step_forms.filters(walk):
        if "command line only" in (entry.objection or ""):
            continue
        form = step_forms.step_form(walk, Step("filter", values={"scheme": entry.class_name}))
        sent = [("kind", "filter"), ("scheme", form.part.described.scheme)]
        for option in form.part.all_options():
            if option.described.scheme_kind:
                sent += [(part.prefix, part.described.scheme) for part in option.parts]
            elif option.key not in form.by_name and option.control.text != "false":
                sent.append((option.name, option.control.text))
        for key in form.by_name:
            names = form.step.picked.get(key)
            sent += [(f"pick:{key}:all", "on")] if names is None else []
            sent += [(f"pick:{key}", name) for name in names or ()]
        try:
            step = step_forms.read_step(walk, ImmutableMultiDict(sent), "new")
            made, _, _ = tried(walk, step)
        except ClassevalError:
            continue
        shown = replace(walk, steps=[made]).data_at(1)
        plain = cw.load(walk.path, class_attribute="play", filters=[entry.class_name])
        assert np.array_equal(shown.dense(), plain.dense(), equal_nan=True), entry.name
        applied += 1
    assert applied >= 55


def test_weka_opens_what_is_saved_and_its_own_filters_give_the_same_values(tmp_path):
    bins = Step("discretise", ["age", "pedi"], {"method": "frequency", "bins": "4"})
    walk = walked(DIABETES, ZEROS, Step("fill"), "Standardize", bins, BY_CLASS)
    source, load = (
        prepared(walk)[1],
        jvm.java("weka.core.converters.ConverterUtils$DataSource").read,
    )
    own = load(str(DIABETES))
    own.setClassIndex(8)
    for text in source["filters"]:
        name, *words = cw.describe_scheme(text, kind="filter").scheme.split()
        fitted = jvm.java(name)()
        fitted.setOptions(words)
        fitted.setInputFormat(own)
        own = jvm.java("weka.filters.Filter").useFilter(own, fitted)
    for ending in ("arff", "csv"):
        (tmp_path / f"saved.{ending}").write_bytes(data_sets.saved(DIABETES, source, ending))
    opened, own = from_instances(load(str(tmp_path / "saved.arff")), ""), from_instances(own, "")
    assert opened.attributes == own.attributes
    assert np.array_equal(opened.dense(), own.dense())
    assert np.array_equal(cw.load(tmp_path / "saved.csv").column(4), own.column(4))


def test_rows_are_sorted_and_searched_over_all_pages():
    data = result(walked(DIABETES, ZEROS))
    insulin = data.column(4)
    falling = RowView(data, sort="insu", is_falling=True)
    assert falling.lines[0][0] == np.nanargmax(insulin) + 1
    assert replace(falling, asked_page=99).lines[-1][1][4] is None
    assert len(RowView(data, "?", "insu").matching) == 374
    assert len(RowView(data, "POSITIVE").matching) == 268
    assert len(RowView(data, "33.6").matching) == np.count_nonzero(data.column(5) == 33.6)
