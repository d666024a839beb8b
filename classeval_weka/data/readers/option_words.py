"""Reading options as words such as `sheet=Test`, for a file that has no flags of its own."""

from collections.abc import Mapping, Sequence
from typing import Any

from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.support.lists import as_list
from classeval_weka.support.settings import settings_of

_TRUTHS = {"true": True, "false": False}


def reading_from_words(words: Sequence[str]) -> dict[str, Any]:
    """The options that the words give. A list takes a word for each item; a blank sets nothing."""
    kinds = {name: declared.kind for name, declared in settings_of(ReadOptions).items()}
    reading: dict[str, Any] = {}
    for word in filter(None, words):
        key, _, text = word.partition("=")
        name = key.replace("-", "_")
        match kinds.get(name):
            case "list":
                reading.setdefault(name, []).append(text)
            case "switch":
                reading[name] = _TRUTHS.get(text, text)
            case "integer" if text.isdecimal():
                reading[name] = int(text)
            case _:
                reading[name] = text
    return reading


def reading_words(reading: Mapping[str, Any]) -> list[str]:
    """The words that `reading_from_words` turns into these options."""
    words = [
        f"{name}={str(item).lower() if isinstance(item, bool) else item}"
        for name, value in reading.items()
        for item in as_list(value)
    ]
    return words or [""]
