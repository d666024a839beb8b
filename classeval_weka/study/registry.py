"""The kinds of question, by their keys. A new kind needs a line here."""

from importlib import import_module

from classeval_weka.study.question import Question

# Named, not imported, so that a command loads only the kind that it asks.
_KINDS = {
    "compare": "questions.compare.question.CompareQuestion",
    "evaluate": "questions.evaluate.question.EvaluateQuestion",
    "sweep": "questions.sweep.question.SweepQuestion",
    "curve": "questions.curve.question.CurveQuestion",
    "show": "questions.show.question.ShowQuestion",
    "attributes": "questions.attributes.question.AttributesQuestion",
    "mdmf": "questions.mdmf.question.MdmfQuestion",
    "criteria": "questions.criteria.question.CriteriaQuestion",
    "vc": "questions.theory.question.VcQuestion",
    "srm": "questions.theory.question.SrmQuestion",
    "mdl": "questions.theory.question.MdlQuestion",
}
KEYS = tuple(_KINDS)


def question_kind(key: str) -> type[Question]:
    """The class of the questions with that key."""
    module, name = _KINDS[key].rsplit(".", 1)
    kind: type[Question] = getattr(import_module(f"classeval_weka.{module}"), name)
    return kind
