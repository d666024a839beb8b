"""The Documents of a whole study."""

from classeval_weka.display.document import Document, plural
from classeval_weka.display.documents.kinds import documents_of
from classeval_weka.study.findings import Findings


def findings_documents(findings: Findings) -> list[Document]:
    """A heading that says how much was computed, then one for each answer."""
    pairs = plural(findings.computed + findings.reused, "pair")
    work = (
        f"{pairs} of a data set and a learner: {findings.computed:,} computed, "
        f"{findings.reused:,} reused"
    )
    return [Document(findings.study.title or "Study", [work]), *documents_of(findings.answers)]
