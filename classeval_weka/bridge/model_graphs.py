"""Reads the graph that a trained WEKA classifier gives for the GUI to draw."""

import math
import re
from dataclasses import dataclass, field, replace

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.errors import FitError
from classeval_weka.support.graphs import Graph, Network, Node, Tree, Variable
from classeval_weka.support.rounding import trimmed

_LINE = re.compile(r'^(\w+)(?:->(\w+))? ?\[label="(.*)"[^"\n]*$', re.MULTILINE)
_ESCAPE = re.compile(r"\\(u001E|.)")
_ESCAPED = {"t": "\t", "n": "\n", "r": "\r", "u001E": "\x1e"}
_COUNTS = r"([\d.E]+)(?:/([-\d.E]+%?|NaN|\?))?"
_LEAF = re.compile(rf"(.*) \({_COUNTS}\)(?: \[{_COUNTS}\])?", re.DOTALL)


@dataclass
class _Drawn:
    label: str = ""
    branch: str | None = None
    children: list["_Drawn"] = field(default_factory=list)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[1]), text)


def _unquoted(text: str | None) -> str:
    """A name that WEKA wrote as in an ARFF file."""
    text = text or ""
    return _unescaped(text[1:-1]) if len(text) > 1 and text[0] == text[-1] == "'" else text


def _read_dot(text: str, dialect: str) -> _Drawn | None:
    """The root of a tree in WEKA's dot text.

    Some trees name their nodes by hash codes, which can recur, so the latest use counts.
    """
    named: dict[str, _Drawn] = {}
    root = None
    for source, target, written in _LINE.findall(text):
        label = written if dialect == "HoeffdingTree" else _unescaped(written)
        root = root or named.setdefault(source, _Drawn())
        if source not in named:
            return None
        if target:
            branch = re.sub(r"^(<=|>)(?=[-\d])", r"\1 ", label.strip())
            named[target] = _Drawn(branch=branch)
            named[source].children.append(named[target])
        elif dialect in ("Tree", "RandomTree"):
            named[source].label = re.sub(r"^\d+ ?: ", "", label)
        else:
            named[source].label = label
    return root


def _number(text: str | None) -> float:
    return math.nan if text in (None, "?") else float(str(text))


def _leaf(node: Node, dialect: str, has_labels: bool) -> Node:
    """A leaf with the numbers of its label read. Each kind of tree means something else by them."""
    found = _LEAF.fullmatch(node.label)
    if not found:
        return replace(node, prediction=node.label)
    prediction, rows, second, held_rows, held_second = found.groups()
    if dialect == "HoeffdingTree":
        return replace(node, prediction=prediction, remark=f"commonest class, {float(rows):g} rows")
    # REPTree counts the rows that it grew on, and in square brackets those that it pruned on.
    node = replace(node, prediction=prediction, rows=round(float(rows) + float(held_rows or 0), 6))
    if dialect == "LMTree":
        return replace(node, prediction=prediction.partition(":")[0])
    if dialect == "M5Tree":
        return replace(node, remark=f"relative error {second}" if second else "")
    if not has_labels:
        parts = [(float(n or 0), _number(e)) for n, e in ((rows, second), (held_rows, held_second))]
        squares = sum(count * error for count, error in parts if count)
        is_known = node.rows and math.isfinite(squares)
        remark = f"mean squared error {trimmed(squares / (node.rows or 1), 2)}"
        return replace(node, remark=remark if is_known else "")
    return replace(node, errors=round(float(second or 0) + float(held_second or 0), 6))


def _tree(text: str, has_labels: bool) -> Tree | None:
    dialect = text.partition("{")[0].removeprefix("digraph").strip()
    root = _read_dot(text, dialect)
    nodes: list[Node] = []
    waiting: list[tuple[_Drawn, int | None]] = [(root, None)] if root else []
    while waiting:
        drawn, parent = waiting.pop()
        node = Node(drawn.label, parent, drawn.branch)
        waiting += [(child, len(nodes)) for child in reversed(drawn.children)]
        nodes.append(node if drawn.children else _leaf(node, dialect, has_labels))
    return Tree(tuple(nodes)) if nodes else None


def _network(text: str) -> Network | None:
    from xml.etree import ElementTree

    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError:
        return None
    values = {
        _unquoted(one.findtext("NAME")): tuple(_unquoted(o.text) for o in one.iter("OUTCOME"))
        for one in root.iter("VARIABLE")
    }
    place = {name: number for number, name in enumerate(values)}
    variables = []
    for definition in root.iter("DEFINITION"):
        name = _unquoted(definition.findtext("FOR"))
        lines = definition.findtext("TABLE", "").strip().splitlines()
        parents = tuple(place[_unquoted(given.text)] for given in definition.iter("GIVEN"))
        table = tuple(tuple(map(float, line.split())) for line in lines)
        variables.append(Variable(name, values[name], parents, table))
    return Network(tuple(sorted(variables, key=lambda variable: place[variable.label])))


def graph_of(classifier: Classifier) -> Graph | None:
    """The tree or network, also from inside a FilteredClassifier, or None if WEKA draws none."""
    drawable = jvm.java("weka.core.Drawable")
    if not isinstance(classifier.model, drawable):
        return None
    try:
        with classifier.turn, jvm.java_errors(FitError):
            kind = int(classifier.model.graphType())
            text = str(classifier.model.graph()) if kind != drawable.NOT_DRAWABLE else ""
    except FitError:
        # With no attribute to test, a tree falls back on ZeroR and has nothing to draw.
        return None
    if kind == drawable.BayesNet:
        return _network(text)
    return _tree(text, bool(classifier.header.classAttribute().isNominal()))
