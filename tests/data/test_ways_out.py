"""Each note and refusal of the readers carries the option that is the way out."""

import pickle

import pytest

import classeval_weka as cw
from classeval_weka.support.events import listening


@pytest.mark.parametrize(
    ("content", "parameter"),
    [
        ("x;c\n1;a\n2;b\n", "delimiter"),
        ("x,c\nNA,a\n2,b\n", "missing"),
        ("1.5,a\n2,a\n3,b\n", "header"),
        ("Title\nx,y,c\n1,2,a\n2,3,b\n", "skip_rows"),
        ("x\tc\n1,5\ta\n2\tb\n", "decimal"),
        ("x,c\n25/11/2021,a\n01/02/2021,b\n", "date_order"),
        ("x,c\n1,é\n2,b\n".encode("cp1252"), "encoding"),
    ],
)
def test_notes(content, parameter, write):
    events = []
    with listening(events.append):
        data = cw.load(write("t.csv", content))
    assert [event.parameter for event in events] == [parameter]
    assert parameter in events[0].text
    assert "--" not in events[0].text
    assert pickle.loads(pickle.dumps(data)).notes == (events[0].text,)


@pytest.mark.parametrize(
    ("content", "options", "parameter"),
    [
        ("x;c\n1,234;a\n5;b\n", {}, "decimal"),
        ("x,c\n01/02/2024,a\n03/04/2024,b\n", {}, "date_order"),
        ("x,c\n1.5,a\n2.5,b\ntall,a\n", {}, "missing"),
        ("x,x,c\n1,2,a\n", {}, "drop"),
        ("x,c\n1,a\n", {"class_attribute": "k"}, "class_attribute"),
        ("x,c\n1,a\n", {"nominal": "k"}, "nominal"),
        ("x,c\n1,a\n", {"encoding": "klingon"}, "encoding"),
        ("x,c\n1,a\n", {"delimiter": 9}, "delimiter"),
        ("x,c\n1,a\n", {"skip_rows": "2"}, "skip_rows"),
    ],
)
def test_refusals(content, options, parameter, write):
    with pytest.raises(cw.ClassevalError) as refusal:
        cw.load(write("t.csv", content), **options)
    assert refusal.value.parameter == parameter
    assert "--" not in str(refusal.value)
