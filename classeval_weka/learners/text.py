"""Text for learners that cannot take it: which columns hold words, and the step that finds them."""

import re

from classeval_weka.data.dataset import Dataset
from classeval_weka.data.role_rules import columns_of, names_its_rows

TO_WORDS = "StringToWordVector"
_WORD = re.compile(r"""[^ \r\n\t.,;:'"()?!]+""")
"""A word, as WEKA's WordTokenizer finds it by default."""


def string_columns(data: Dataset) -> list[str]:
    """The names of the string attributes, but for the class."""
    return [attribute.name for attribute in data.features if attribute.type == "string"]


def name_columns(data: Dataset) -> list[str]:
    """The string attributes that hold names or IDs. None does if there is nothing else to use."""
    undecided = [name for name in string_columns(data) if name not in data.roles.named("text")]
    names = [column.name for column in columns_of(data, undecided) if names_its_rows(column)]
    return names if len(names) < len(data.features) else []


def word_step(data: Dataset) -> str:
    """StringToWordVector as it comes, with a prefix if a word is also the name of a column."""
    texts = string_columns(data)
    others = set(data.names) - set(texts)
    written = (text for a in data.features if a.name in texts for text in a.labels)
    if all(others.isdisjoint(_WORD.findall(text)) for text in written):
        return TO_WORDS
    prefix = "word_"
    while any(name.startswith(prefix) for name in others):
        prefix += "_"
    return f"{TO_WORDS} -P {prefix}"
