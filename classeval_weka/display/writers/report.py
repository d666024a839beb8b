"""The HTML report: one file, with nothing to fetch."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from hashlib import sha256

from classeval_weka.display.document import Document, Panel
from classeval_weka.display.writers import pages


def _allowed(code: str) -> str:
    """How a content security policy names one inline script or style."""
    return f"'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'"


def report_html(
    documents: Sequence[Document], image_address: Callable[[Panel], str] = pages.embedded_image
) -> str:
    """A whole page, with its style, scripts and pictures inside."""
    style = pages.asset(pages.STYLESHEET)
    scripts = [pages.asset(name) for name in pages.SCRIPTS]
    policy = (
        f"default-src 'none'; img-src data:; style-src {_allowed(style)}; "
        f"script-src {' '.join(map(_allowed, scripts))}"
    )
    articles = [
        pages.document_html(
            document.in_full(), image_address=image_address, anchor=f"study-{number}"
        )
        for number, document in enumerate(documents, 1)
    ]
    return pages.template("report.html").render(
        titles=[document.title for document in documents],
        articles=articles,
        style=style,
        scripts=scripts,
        policy=policy,
    )
