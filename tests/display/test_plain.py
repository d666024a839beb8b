"""A Document that was kept as plain data shows as it did."""

import json

import pytest

import classeval_weka as cw
from classeval_weka.display.writers.figures import svg_bytes
from classeval_weka.display.writers.pages import document_html
from classeval_weka.display.writers.plain import document_data, document_from

RESULTS = {
    "evaluation": lambda: cw.evaluate("weather", "J48"),
    "comparison": lambda: cw.compare(["weather", "iris"], ["ZeroR", "OneR"], 3),
    "mdmf": lambda: cw.mdmf("iris", ["J48", "OneR"], square_size=0.2, radius_step=0.05),
}


def html(document):
    return document_html(document, image_address=lambda panel: panel.name)


@pytest.mark.parametrize("kind", RESULTS)
def test_a_kept_document_gives_the_same_page(kind):
    document = RESULTS[kind]().document().in_full()
    kept = document_from(json.loads(json.dumps(document_data(document), allow_nan=False)))
    assert html(kept) == html(document)
    with pytest.raises(cw.UsageError, match="cannot be drawn again"):
        svg_bytes(kept.all_panels[0])
