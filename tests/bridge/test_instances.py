"""A Dataset reaches Java with the header that WEKA's own reader would make."""

from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import classeval_weka as cw
from classeval_weka.bridge import jvm
from classeval_weka.bridge.instances import to_instances
from classeval_weka.data.arff_writer import header_text

KINDS = [
    cw.Attribute("number"),
    cw.Attribute("weighted", weight=0.5),
    cw.Attribute("label", "nominal", ("a", "b c")),
    cw.Attribute("text", "string"),
    cw.Attribute("day", "date", date_format="yyyy-MM-dd"),
    cw.Attribute("bag", "relational", members=(cw.Attribute("member"),)),
]
NAMES = st.text("a \0\n'\\%{?é🙂", min_size=1, max_size=3)


def described(table):
    attributes = map(table.attribute, range(table.numAttributes()))
    return str(table), [
        (a.name(), a.weight(), table.attribute(a.name()).index()) for a in attributes
    ]


@given(st.dictionaries(NAMES, st.sampled_from(KINDS), min_size=1), st.sampled_from([0, -1]))
def test_the_header_is_the_one_that_weka_reads(kinds, class_index):
    attributes = tuple(replace(kind, name=name) for name, kind in kinds.items())
    data = cw.Dataset(attributes, np.empty((0, len(attributes))), class_index, relation="a b")
    text = jvm.java("java.io.StringReader")(header_text(data.relation, attributes))
    assert described(to_instances(data)) == described(jvm.java("weka.core.Instances")(text))
