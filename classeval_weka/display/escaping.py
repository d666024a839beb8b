"""Keeps users' text as text in each output format."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence
from itertools import takewhile

from classeval_weka.bridge.scheme import is_number

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LATEX = {
    **{mark: "\\" + mark for mark in "&%$#_{}"},
    **{mark: "{" + mark + "}" for mark in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\texttt{\char18}",
    "±": r"$\pm$",
    "×": r"$\times$",
    "−": "$-$",
    "≤": r"$\leq$",
    "≥": r"$\geq$",
    "→": r"$\rightarrow$",
    "°": r"$^\circ$",
    "²": "$^2$",
    "³": "$^3$",
    "µ": r"$\mu$",
    "…": r"\dots{}",
    "–": r"\textendash{}",
    "—": r"\textemdash{}",
    "‘": r"\textquoteleft{}",
    "’": r"\textquoteright{}",
    "“": r"\textquotedblleft{}",
    "”": r"\textquotedblright{}",
    "\xa0": "~",
    **{
        letter: f"$\\{unicodedata.name(letter).split()[-1].lower().replace('amda', 'ambda')}$"
        for letter in "αβγδεζηθικλμνξπρστυφχψω"
    },
}
_NOT_IN_PDFLATEX = "ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ"


def visible(text: str, keep: str = "") -> str:
    """Control characters, which a terminal would obey, written out as escapes."""
    return _CONTROL.sub(lambda m: m[0] if m[0] in keep else ascii(m[0])[1:-1], text)


def _latex_character(character: str) -> str:
    is_latin = "À" <= character <= "ſ" and character not in _NOT_IN_PDFLATEX
    if character in _LATEX or character.isascii() or is_latin:
        return _LATEX.get(character, character)
    # XeLaTeX and LuaLaTeX set the character; pdfLaTeX, which would stop, prints its code.
    return rf"\ifdefined\Umathcode {character}\else{{[U+{ord(character):04X}]}}\fi{{}}"


def latex(text: str) -> str:
    """The text as LaTeX source that prints it."""
    # Some systems write an accent apart from its letter, which pdfLaTeX cannot set.
    composed = unicodedata.normalize("NFC", visible(text))
    return re.sub("-(?=-)", "-{}", "".join(map(_latex_character, composed)))


def latex_breakable(text: str) -> str:
    """Text escaped for LaTeX, where a line may end within a long word such as a class name."""
    words = []
    for word in unicodedata.normalize("NFC", text).split(" "):
        pieces = re.findall(r"[^._/]{1,18}[._/]*|[._/]+", word) if len(word) > 18 else [word]
        words.append(r"\allowbreak{}".join(map(latex, pieces)))
    return " ".join(words)


def markdown(text: str) -> str:
    """The text as Markdown that prints it, even in a table."""
    escaped = re.sub(r"([\\`*_\[\]|$~])", r"\\\1", visible(text))
    return escaped.replace("&", "&amp;").replace("<", "&lt;")


def spreadsheet(text: str) -> str:
    """Text for a cell, with an apostrophe if a spreadsheet would run it as a formula."""
    is_formula = text.lstrip(" \n").startswith(("=", "+", "-", "@", "\t", "\r"))
    is_harmless = text in ("+", "-") or is_number(text)
    return f"'{text}" if is_formula and not is_harmless else text


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


def _not_mathematics(text: str) -> str:
    """Text with its dollar signs escaped, between which Matplotlib would read mathematics."""
    return text.replace("$", r"\$")


def plot_text(text: str, most: int = 60) -> str:
    """One text for a plot, cut in the middle if long. For rival names, see `plot_names`."""
    return _not_mathematics(_cut(visible(text), most))


def plot_lines(text: str, width: int) -> str:
    """The whole text for a plot, in lines of at most that width."""
    shown = visible(text)
    lines = textwrap.wrap(shown, width, break_on_hyphens=False) if len(shown) > width else [shown]
    return _not_mathematics("\n".join(lines))


def _shared_length(names: list[str]) -> int:
    """The length of the opening that all the names have."""
    columns = zip(*names, strict=False)
    return len(list(takewhile(lambda characters: len(set(characters)) == 1, columns)))


def _differences(names: list[str], most: int) -> list[str]:
    """Each name's opening, and the part in which it differs from the others."""
    start = _shared_length(names)
    shared_end = _shared_length([name[start:][::-1] for name in names])
    # A little of what they share stays, so that a value keeps its option.
    start, opening = max(0, start - 6), most // 3
    shown = []
    for name in names:
        end = len(name) - max(0, shared_end - 3)
        part = name[:end] if start <= opening else f"{name[:opening]}…{name[start:end]}"
        shown.append(_cut(part, most) + ("…" if end < len(name) else ""))
    return shown


def short_names(names: Sequence[str], most: int) -> list[str]:
    """The names cut to about `most` characters, but never so that two look alike."""
    whole = list(dict.fromkeys(map(visible, names)))
    rivals: dict[str, list[str]] = {}
    for name in whole:
        rivals.setdefault(_cut(name, most), []).append(name)
    short: dict[str, str] = {}
    for cut, alike in rivals.items():
        short.update(zip(alike, _differences(alike, most) if alike[1:] else [cut], strict=True))
    while clashes := [
        name
        for name in whole
        if short[name] != name and list(short.values()).count(short[name]) > 1
    ]:
        short.update(zip(clashes, clashes, strict=True))
    return [short[visible(name)] for name in names]


def plot_names(names: Sequence[str], most: int) -> list[str]:
    """The `short_names` of some names, ready to be drawn in one plot."""
    return [plot_lines(name, most + 1) for name in short_names(names, most)]
