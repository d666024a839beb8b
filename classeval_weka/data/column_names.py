"""What the name of a column says of its values."""

import re
from typing import Literal, TypeAlias

Hint: TypeAlias = Literal["subject", "id", "serial", "unit", "key", "quantity", "category", "none"]


def _among(text: str) -> frozenset[str]:
    return frozenset(text.split())


_IDS = _among("id ids uid uuid guid identifier pid mrn")
_NUMBERINGS = _among("no nr num number code key name index idx")
_SUBJECTS = _among(
    "patient participant subj person individual user customer client respondent speaker "
    "writer donor volunteer proband employee athlete"
)
# With an ID's word beside them these name a subject. Alone, they may be a kind or a count.
_UNITS = _among(
    "subject student pupil child member household family animal mouse rat dog cow bird fish plant "
    "tree player driver author account device machine engine specimen sample case name"
)
_SERIALS = _among(
    "row rownames rowname rownum serial obs observation record entry ref reference accession "
    "ticket invoice barcode unnamed"
)
_SHORT_FORMS = {"pt": "patient", "pat": "patient", "s": "serial", "sl": "serial", "sr": "serial"}
"""What these mean before a word such as no. Alone, they may be anything."""
_QUANTITIES = _among(
    "age year years yr month months week weeks day days hour hours minute minutes seconds time "
    "date duration count counts total amount price cost income salary sales dose weight height "
    "length width size area distance temperature temp pressure rank quantity qty rings visits "
    "children goals absences cases"
)
_CATEGORIES = _among(
    "site centre center hospital clinic lab country region state city town county district "
    "province zip zipcode postcode postal store shop branch department dept school category cat "
    "type kind class label group cluster species breed brand make language diagnosis status "
    "source digit letter"
)
_TEXTS = _among(
    "text message sms review comment comments tweet title headline sentence description body "
    "content abstract summary note notes remark remarks feedback"
)
_JOINED = re.compile(
    rf"({'|'.join(sorted({*_SUBJECTS, *_UNITS, *_SERIALS, *_SHORT_FORMS}))})(id|no|nr|num|name)"
)


def words_of(name: str) -> list[str]:
    """The words of `PatientID`, `patient_id` or `patientid`, in small letters."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).replace("#", " no ").lower()
    words: list[str] = []
    for word in re.findall(r"[^\W\d_]+", spaced):
        joined = _JOINED.fullmatch(word)
        words += joined.groups() if joined else [word]
    if len(words) == 2 and words[1] in _IDS | _NUMBERINGS:
        words[0] = _SHORT_FORMS.get(words[0], words[0])
    return words


def hint_of(name: str) -> Hint:
    """What a column's name says of its role.

    It is `subject` for patient_id, `id` for ID, `serial` for no, `unit` for family, `key` for
    order_id, `quantity` for age, and `category` for site or site_id.
    """
    ordered = words_of(name)
    words = set(ordered)
    rest = words - _IDS - _NUMBERINGS
    if not words:
        return "none"
    if not rest and words & _IDS:
        return "id"
    if rest and ordered[0] in ("n", "no", "num", "number"):
        return "quantity"
    if words & _SUBJECTS and (words & _IDS or _ends_in_numbering(ordered, _SUBJECTS)):
        return "subject"
    if _ends_in_numbering(ordered, _UNITS) and ordered[-1] != "name":
        return "subject"
    # sample1 and sample2 are measurements, and "Unnamed: 0" is the index that pandas saved.
    is_one_of_many = any(map(str.isdigit, name)) and "unnamed" not in words
    if not is_one_of_many and rest <= _SERIALS and "name" not in words:
        return "serial"
    if not is_one_of_many and rest <= _SUBJECTS | _UNITS:
        return "subject" if words & _SUBJECTS or words & _IDS else "unit"
    if words & _CATEGORIES:
        return "category"
    if words & _IDS or (len(ordered) > 1 and ordered[-1] in ("no", "nr", "number", "key")):
        return "key"
    return "quantity" if words & _QUANTITIES else "none"


def _ends_in_numbering(words: list[str], nouns: frozenset[str]) -> bool:
    return len(words) > 1 and words[-2] in nouns and words[-1] in _IDS | _NUMBERINGS


def says_id(name: str) -> bool:
    """Whether one of the name's words is ID, or the like."""
    return not _IDS.isdisjoint(words_of(name))


def says_text(name: str) -> bool:
    """Whether one of the name's words is message, review or the like."""
    return not _TEXTS.isdisjoint(words_of(name))
