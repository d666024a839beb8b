"""Any of WEKA's filters as a step. Where the filter counts columns, the step names them."""

import hashlib
import re
from dataclasses import replace

from classeval_weka.bridge.description import SchemeOption
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import require
from classeval_weka.learners.suitability import counts_columns
from classeval_weka.questions.schemes.question import describe_scheme, with_properties
from classeval_weka.web.preparation import Step
from classeval_weka.web.ranges import numbers_in, range_text
from classeval_weka.web.tasks.step_filters import Made, column_numbers

ALL = "first-last"
SINGLE = ("attributeIndex", "classIndex")
_SEVERAL = (
    "attributeIndices",
    "attributeIndexes",
    "attributeRange",
    "attributes",
    "attributesToOperateOn",
    "ignoredAttributeIndices",
    "ignoreRange",
    "selectedAttributes",
)
_COMPUTING = {"AddExpression": "a", "MathExpression": "ATT", "SubsetByExpression": "ATT"}
"""The filters with a formula, and what they put before a column's number."""
_NUMBERED = re.compile(r"'[^']*'|\{[^{}]*\}|\b(?:ATT|[aA])(\d{1,9})\b")
_NAMED = re.compile(r"'[^']*'|\{([^{}]+)\}")


def column_options(scheme: str) -> dict[str, SchemeOption]:
    """The options that take columns. The index of Add is a place for a new one."""
    described = describe_scheme(scheme, kind="filter")
    return {
        option.property: option
        for option in described.options
        if option.property in (*SINGLE, *_SEVERAL) and option.property and option.kind == "text"
        if described.entry.name != "Add"
    }


def has_formula(scheme: str) -> bool:
    """Whether the filter has an option `expression` that names columns."""
    return Scheme.parse(scheme).simple_name in _COMPUTING


def _formula(scheme: str) -> str:
    options = describe_scheme(scheme, kind="filter").options
    return next(str(each.value) for each in options if each.property == "expression")


def _header(data: Dataset) -> str:
    return hashlib.sha256(repr(data.names).encode()).hexdigest()[:16]


def _counts_within(scheme: Scheme) -> bool:
    """Whether columns are counted where no control names them, as by a MultiFilter's parts."""
    inner = (str(part) for _, part in scheme.parts() if part.name.startswith("weka.filters."))
    return scheme.simple_name == "PartitionedMultiFilter" or any(map(counts_columns, inner))


def with_names(step: Step, data: Dataset) -> Step:
    """The step of a filter, with a name for each number that stands for a column of this data."""
    scheme = describe_scheme(step.value("scheme"), kind="filter").scheme
    picked, count = dict(step.picked), len(data.names)
    for key, option in column_options(scheme).items():
        if key not in picked and option.value != ALL:
            picked[key] = [data.names[n - 1] for n in numbers_in(str(option.value), count, key)]

    def named(found: re.Match[str]) -> str:
        name = data.names[int(found[1]) - 1] if 1 <= int(found[1] or 0) <= count else ""
        return f"{{{name}}}" if name and not set(name) & set("{}") else found[0]

    if has_formula(scheme):
        formula = _NUMBERED.sub(named, _formula(scheme))
        scheme = with_properties(scheme, {"expression": formula}, kind="filter")
    return replace(step, values={"scheme": scheme, "header": _header(data)}, picked=picked)


def with_numbers(step: Step, data: Dataset) -> Made:
    """The filter of such a step, for the columns as they stand in this data."""
    scheme = step.value("scheme")
    parsed = Scheme.parse(scheme)
    require(
        step.value("header") == _header(data) or not _counts_within(parsed),
        "The filters inside it count attributes, and those would not be the same any more.",
    )
    changes = {}
    for key, option in column_options(scheme).items():
        if key in step.picked:
            is_needed = bool(option.default) and not key.startswith("ignore")
            require(bool(step.picked[key]) or not is_needed, "Choose an attribute.", f"pick:{key}")
            changes[key] = range_text(column_numbers(step.picked[key], data))

    def numbered(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0]
        return f"{_COMPUTING[parsed.simple_name]}{column_numbers([found[1]], data)[0]}"

    if has_formula(scheme):
        changes["expression"] = _NAMED.sub(numbered, _formula(scheme))
    return Scheme.parse(with_properties(scheme, changes, kind="filter")), parsed.simple_name


def named_columns(step: Step) -> list[str]:
    """The columns that a step of any kind singles out."""
    scheme = step.value("scheme")
    in_formula = _NAMED.findall(_formula(scheme)) if scheme and has_formula(scheme) else []
    picked = (name for names in step.picked.values() for name in names)
    return list(dict.fromkeys([*step.columns, *picked, *filter(None, in_formula)]))
