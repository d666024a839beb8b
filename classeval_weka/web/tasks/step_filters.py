"""The plain WEKA filter of each one-click step, for the data that reaches it."""

import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.arff_syntax import spell_number
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.display.document import plural
from classeval_weka.errors import UsageError, listing, require, shorten
from classeval_weka.learners.text import string_columns
from classeval_weka.web.preparation import Step
from classeval_weka.web.ranges import numbers_in, range_text

FILLING = {"usual": "The mean, or the commonest label", "constant": "A value of my own"}
BINNING = {"width": "Equal width", "frequency": "Equal frequency", "class": "By the class (MDL)"}
COMPARISONS = {
    "<": "is below",
    "<=": "is at most",
    "=": "is",
    "not": "is not",
    ">=": "is at least",
    ">": "is above",
    "missing": "is missing",
}
USUAL_BINS = "10"
_MOST_CHOSEN_ROWS, _MOST_BINS, _MOST_NAMED = 5000, 1000, 5
_ALSO_THE_CLASS = "-unset-class-temporarily"

Made = tuple[Scheme, str]
"""A filter, and its step in words."""


def column_numbers(names: Sequence[str], data: Dataset) -> list[int]:
    """The numbers by which WEKA knows these columns, from 1."""
    numbers = {name: number for number, name in enumerate(data.names, 1)}
    if absent := [repr(name) for name in names if name not in numbers]:
        raise UsageError(f"There is no attribute {listing(absent)} at this step.")
    return [numbers[name] for name in names]


def _chosen(step: Step, data: Dataset, *types: str) -> dict[int, Attribute]:
    require(bool(step.columns), "Choose an attribute.", "columns")
    chosen = {n: data.attributes[n - 1] for n in sorted(column_numbers(step.columns, data))}
    for each in chosen.values():
        complaint = f"{each.name!r} is {each.type} at this step, not {' or '.join(types)}."
        require(not types or each.type in types, complaint, "columns")
    return chosen


def _names(chosen: dict[int, Attribute]) -> str:
    return listing((each.name for each in chosen.values()), _MOST_NAMED)


def _number(text: str, control: str = "value") -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    complaint = f"{shorten(text)!r} is no number. Write one such as 0 or 12.5."
    require(math.isfinite(number), complaint if text.strip() else "Give a number.", control)
    return number


def _place_of(label: str, attribute: Attribute) -> int:
    complaint = f"{attribute.name!r} has no label {shorten(label)!r} at this step."
    require(label in attribute.labels, complaint, "value")
    return attribute.labels.index(label)


def _filter(name: str, *words: str) -> Scheme:
    return Scheme(f"weka.filters.{name}", words)


def _of_columns(name: str, *words: str) -> Scheme:
    return _filter(f"unsupervised.attribute.{name}", *words)


def _in_turn(filters: Sequence[Scheme]) -> Scheme:
    words = (word for each in filters for word in ("-F", str(each)))
    return filters[0] if len(filters) == 1 else _filter("MultiFilter", *words)


def _blanking(value: float, numbers: Iterable[int], others: Sequence[float] = ()) -> Scheme:
    """NumericCleaner spares the very value that others are close to, so it aims just beside it.

    MathExpression could test for equality, but warns of each value that it makes missing.
    """
    nearest = min((abs(other - value) for other in others if other != value), default=1.0)
    beside = 10.0 ** math.floor(math.log10(min(max(1.0, abs(value)) * 1e-9, nearest / 10)))
    require(value + beside != value, f"WEKA cannot tell {value!r} from its neighbours.", "value")
    return _of_columns(
        "NumericCleaner",
        *("-closeto", repr(value + beside), "-closeto-tolerance", repr(2 * beside)),
        *("-closeto-default", "NaN", "-R", range_text(numbers)),
    )


def _is_plain(label: str) -> bool:
    """Whether the list of RenameNominalValues can hold the label."""
    return bool(label) and label == label.strip() and not set(label) & set(",:")


def _renaming(number: int, labels: Sequence[str], new: dict[str, str]) -> list[Scheme]:
    """Filters that give some labels new names. Labels that end with one name are merged."""
    if all(map(_is_plain, (*new, *new.values()))):
        pairs = ",".join(f"{old}:{name}" for old, name in new.items())
        return [_of_columns("RenameNominalValues", "-R", str(number), "-N", pairs)]
    # MergeManyValues takes any label. It puts the new one last, and swallows its like in any case.
    filters, standing = [], list(labels)
    for name in dict.fromkeys(new.values()):
        merged = [old for old in new if new[old] == name]
        swallowed = [x for x in standing if x.lower() == name.lower() and x not in merged]
        complaint = f"WEKA cannot name a label {name!r} here while there is {listing(swallowed)}."
        require(swallowed in ([], [name]) and (name not in new or name not in standing), complaint)
        places = range_text(standing.index(old) + 1 for old in merged)
        words = ("-C", str(number), "-L", name, "-R", places, _ALSO_THE_CLASS)
        filters.append(_of_columns("MergeManyValues", *words))
        standing = [*(x for x in standing if x not in (*merged, name)), name]
    return filters


def _blanking_label(label: str, number: int, data: Dataset) -> list[Scheme]:
    """No filter makes a label missing, so the labels become numbers for a moment."""
    attribute, used = data.attributes[number - 1], np.unique(data.column(number - 1))
    gone = _place_of(label, attribute)
    kept = {f"{p:.0f}": attribute.labels[int(p)] for p in used[~np.isnan(used)] if p != gone}
    require(bool(kept), f"{attribute.name!r} has no other value than {label!r}.", "value")
    return [
        _of_columns("OrdinalToNumeric", "-R", str(number)),
        _blanking(gone, [number]),
        _of_columns("NumericToNominal", "-R", str(number)),
        *_renaming(number, list(kept), kept),
    ]


def _missing(step: Step, data: Dataset) -> Made:
    chosen, text = _chosen(step, data, "numeric", "nominal"), step.value("value", "0")
    has_class = data.class_index + 1 in chosen
    complaint = "Rows without a class are of no use. Take them out with “Remove rows”."
    require(not has_class, complaint, "columns")
    filters = []
    if numbers := [n for n, each in chosen.items() if each.type == "numeric"]:
        values = np.unique(np.concatenate([data.column(n - 1) for n in numbers]))
        filters.append(_blanking(_number(text), numbers, values[np.isfinite(values)].tolist()))
    for number, each in chosen.items():
        if each.type == "nominal":
            filters += _blanking_label(text, number, data)
    return _in_turn(filters), f"{shorten(text, 30)} means missing in {_names(chosen)}"


def _fill(step: Step, data: Dataset) -> Made:
    if step.value("method") != "constant":
        return _of_columns("ReplaceMissingValues"), "Fill in with means and commonest labels"
    chosen, text = _chosen(step, data, "numeric", "nominal"), step.value("value").strip()
    require(bool(text), "Give the value to fill in.", "value")
    texts = listing(map(repr, string_columns(data)))
    complaint = f"WEKA cannot fill in a value of your own while the data has the text {texts}."
    require(not texts, f"{complaint} Remove it or turn it into words first, or fill in means.")
    # The filter fails if it must add the label to some of its attributes, and not to others.
    alike: dict[tuple[str, bool], list[int]] = {}
    for number, each in chosen.items():
        alike.setdefault((each.type, text in each.labels), []).append(number)
    filters = []
    for (kind, _), numbers in alike.items():
        value = ("-R", spell_number(_number(text))) if kind == "numeric" else ("-N", text)
        words = ("-A", range_text(numbers), *value)
        filters.append(_of_columns("ReplaceMissingWithUserConstant", *words))
    return _in_turn(filters), f"Fill in {_names(chosen)} with {shorten(text, 30)}"


def comparisons_for(attribute: Attribute) -> list[str]:
    """The keys of the COMPARISONS that suit a column."""
    by_type = {"numeric": list(COMPARISONS), "nominal": ["=", "not", "missing"]}
    return by_type.get(attribute.type, ["missing"])


def _keeping(expression: str) -> Scheme:
    return _filter("unsupervised.instance.SubsetByExpression", "-E", expression)


def _condition(step: Step, data: Dataset) -> Made:
    """A row whose value is missing meets no comparison, and stays."""
    number, attribute = next(iter(_chosen(step, data).items()))
    test, text, column = step.value("test"), step.value("value"), f"ATT{number}"
    complaint = f"That condition does not suit {attribute.name!r}, which is {attribute.type}."
    require(test in comparisons_for(attribute), complaint, "test")
    title = f"Remove rows where {attribute.name} {COMPARISONS[test]}"
    if test == "missing":
        return _keeping(f"not(ismissing({column}))"), title
    title += f" {shorten(text, 30)}"
    if attribute.type == "nominal":
        # With -F, the rows of a test set all pass.
        words = ["-C", str(number), "-L", str(_place_of(text, attribute) + 1), "-F"]
        words += ["-V"] if test == "not" else []
        return _filter("unsupervised.instance.RemoveWithValues", *words), title
    value = np.format_float_positional(_number(text), trim="-")
    if test == "not":
        return _keeping(f"ismissing({column}) or ({column} = {value})"), title
    return _keeping(f"not({column} {test} {value})"), title


def _selection(step: Step, data: Dataset) -> Made:
    """Rows go by their numbers in the file. One that an earlier step has removed is passed over."""
    require(bool(step.value("rows").strip()), "Choose some rows.", "rows")
    asked = numbers_in(step.value("rows"), int(data.row_numbers.max()), "rows")
    places = np.flatnonzero(np.isin(data.row_numbers, asked)) + 1
    numbers = set(data.row_numbers[places - 1].tolist())
    require(len(places) > 0, "None of these rows is left at this step.", "rows")
    text = range_text(places.tolist())
    complaint = f"Choose at most {_MOST_CHOSEN_ROWS:,} rows, or remove them by a condition."
    require(text.count(",") < _MOST_CHOSEN_ROWS, complaint, "rows")
    named = listing(sorted(numbers), _MOST_NAMED)
    title = f"Remove {plural(len(numbers), 'chosen row')}: {named}"
    return _filter("unsupervised.instance.RemoveRange", "-R", text), title


def _discretise(step: Step, data: Dataset) -> Made:
    chosen, method = _chosen(step, data, "numeric"), step.value("method")
    words, has_class = ["-R", range_text(chosen)], data.class_index + 1 in chosen
    if method == "class":
        require(bool(data.labels), "That needs a class of labels.", "method")
        title = f"Discretise {_names(chosen)} by the class"
        return _filter("supervised.attribute.Discretize", *words), title
    bins = _number(step.value("bins", USUAL_BINS), "bins")
    complaint = f"“Bins” is a whole number from 2 to {_MOST_BINS:,}."
    require(bins.is_integer() and 2 <= bins <= _MOST_BINS, complaint, "bins")
    words += ["-B", str(int(bins)), *(["-F"] if method == "frequency" else [])]
    words += [_ALSO_THE_CLASS] if has_class else []
    equal = "frequency" if method == "frequency" else "width"
    title = f"Discretise {_names(chosen)} into {int(bins)} bins of equal {equal}"
    return _of_columns("Discretize", *words), title


def label_control(column: str, label: str = "") -> str:
    """The name of the control that holds a label's new name."""
    return f"label:{column}:{label}"


def _labels(step: Step, data: Dataset) -> Made:
    number, attribute = next(iter(_chosen(step, data, "nominal").items()))
    start = label_control(attribute.name)
    typed = {
        k.removeprefix(start): v.strip() for k, v in step.values.items() if k.startswith(start)
    }
    new = {old: name for old, name in typed.items() if name not in ("", old)}
    require(bool(new), "Give a label a new name.")
    new = dict(sorted(new.items(), key=lambda pair: _place_of(pair[0], attribute)))
    pairs = listing((f"{old} to {name}" for old, name in new.items()), 3)
    return _in_turn(_renaming(number, attribute.labels, new)), f"In {attribute.name}, {pairs}"


def _drop(step: Step, data: Dataset) -> Made:
    chosen = _chosen(step, data)
    return _of_columns("Remove", "-R", range_text(chosen)), f"Remove {_names(chosen)}"


ONE_CLICK_FILTERS: dict[str, Callable[[Step, Dataset], Made]] = {
    "missing": _missing,
    "fill": _fill,
    "condition": _condition,
    "selection": _selection,
    "discretise": _discretise,
    "labels": _labels,
    "drop": _drop,
}
