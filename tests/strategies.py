"""Generated data sets for the property-based tests."""

import numpy as np
from hypothesis import strategies as st

from classeval_weka import Attribute, Dataset
from classeval_weka.support.graphs import Node, Tree


@st.composite
def awkward_data(draw):
    """Nominal and numeric columns, missing values, weights, ties, and a class anywhere."""
    random = np.random.default_rng(draw(st.integers(0, 10_000)))
    rows, attributes, columns = draw(st.integers(12, 40)), [], []
    kinds = st.sampled_from(["real", "tied", "nominal", "constant"])
    for index, kind in enumerate(draw(st.lists(kinds, min_size=1, max_size=5))):
        if kind == "nominal":
            count = draw(st.integers(2, 4))
            attributes.append(Attribute(f"x{index}", "nominal", tuple("pqrs"[:count])))
            columns.append(random.integers(count, size=rows))
        else:
            attributes.append(Attribute(f"x{index}"))
            scale = {"real": 10, "tied": 1, "constant": 0}[kind]
            columns.append((random.normal(size=rows) * scale).round(0 if kind == "tied" else 6))
    place, classes = draw(st.integers(0, len(attributes))), draw(st.integers(2, 4))
    attributes.insert(place, Attribute("class", "nominal", tuple("abcd"[:classes])))
    columns.insert(place, random.permutation(np.arange(rows) % classes))
    values = np.column_stack(columns).astype(float)
    values[random.random(values.shape) < draw(st.sampled_from([0, 0, 0.15]))] = np.nan
    weights = random.choice([0.3, 1, 2.25], rows) if draw(st.booleans()) else np.ones(rows)
    return Dataset(tuple(attributes), values, place, weights)


@st.composite
def damaged(draw, sound):
    """The text with a few pieces cut out, repeated or put in."""
    text = sound
    insertions = st.text("\"'{}[]%,;:=?@\\|-. \n\t\x000123456789eExé", max_size=6)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.sampled_from([0, 0, 1, 3, 15, 400]))
        text = text[:start] + draw(insertions | st.just(text[start:end] * 2)) + text[end:]
    return text


@st.composite
def trees(draw):
    """Of any shape, with names of any width."""
    names = st.text("iW_$ é", max_size=30)
    parents = [None, *(draw(st.integers(0, place)) for place in range(draw(st.integers(0, 25))))]
    nodes = []
    for place, parent in enumerate(parents):
        counts = {} if place in parents else {"rows": draw(st.integers(1, 99)), "errors": 1}
        nodes.append(Node(draw(names), parent, draw(names) if place else None, **counts))
    return Tree(tuple(nodes))
