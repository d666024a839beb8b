"""Keeps users' text as text in each output format."""

import re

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
    return "".join(map(_latex_character, visible(text))).replace("--", "-{}-")


def markdown(text: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]|$~])", r"\\\1", visible(text))
    return escaped.replace("&", "&amp;").replace("<", "&lt;")


def spreadsheet(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    is_formula = text.lstrip(" \n").startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{text}" if is_formula and not is_number(text) else text


def plot_text(text: str, most: int = 60) -> str:
    """Matplotlib would read text between dollar signs as mathematics."""
    shown = visible(text)
    if len(shown) > most:
        shown = f"{shown[: most // 2]}…{shown[1 - most // 2 :]}"
    return shown.replace("$", r"\$")
