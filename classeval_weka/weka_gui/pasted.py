"""Pasted text: undoes what a PDF, a mail or a web page did to it, and cuts it into passages."""

import html
import re
import unicodedata

_TYPESET = str.maketrans(
    {**dict.fromkeys("“”„", '"'), **dict.fromkeys("‘’", "'"), **dict.fromkeys("‐‑‒−", "-")}
    | {"–": "-", "—": "--", "≤": "<=", "≥": ">=", "\f": "\n", "\r": "\n"}
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\xad", "")
)
_OPENING = re.compile(
    r"===\s*(?:Run|Model)\s*information\s*===(?:[^=]{0,400}?\bScheme\s*:)?"
    r"|\b(?:Scheme|Tester)\s*:[\s*`]*weka\.(?:classifiers|clusterers|associations|experiment)\."
)
_TAG = re.compile(
    r"(?i)</?(pre|p|div|code|span|html|body|b|i|font|blockquote|strong|table|thead|tbody|t[rdh])"
    r"\b[^<>]{0,300}>"
)
_LATEX = (
    (r"\\(begin|end)\{\w+\*?\}.*|\\(hline|toprule|midrule|bottomrule|centering)\b", ""),
    (r"\\(leftarrow|gets|textleftarrow)\b", "<--"),
    (r"\\textless\b(\{\})?", "<"),
    (r"\\(text(bf|it|tt)|emph|mathbf)\{([^{}]*)\}", r"\3"),
    (r"\\\\[ \t]*(\r?\n)?", "\n"),
    (r"(?<!\\)[&~]|\\[, ]", " "),
    (r"(?<!\\)\$", ""),
    (r"\\([%&_#$])", r"\1"),
)
_REMARK = re.compile(r"^(//|# |\[ )|^[^\x21-\x7e]+$|(?:\b[^\W\d_]+,? ){6}")


def plain(text: str) -> str:
    """Undoes what typesetting does to quotes, dashes, ligatures and blanks."""
    return unicodedata.normalize("NFKC", text.replace("\r\n", "\n")).translate(_TYPESET)


def _without_latex(text: str) -> str:
    """A table's rows as plain lines. What stands in a verbatim block needs nothing undone."""
    pieces = re.split(r"(?s)\\begin\{(verbatim|lstlisting)\}(.*?)\\end\{\1\}", text)
    for place in range(0, len(pieces), 3):
        for pattern, replacement in _LATEX:
            pieces[place] = re.sub(pattern, replacement, pieces[place])
    del pieces[1::3]
    return "".join(pieces)


def unmangled(text: str) -> str:
    """The text without HTML, LaTeX, terminal colours and a mail's quotation marks."""
    if re.search(r"\\begin\{|\d\s*\\%| & .*\\\\", text):
        text = _without_latex(text)
    if re.search(r"(?i)<br\s?/?>|</(pre|p|div|code|tr)>", text):
        text = re.sub(r"(?i)</t[dh]>\s*", " ", text)
        text = re.sub(r"(?i)(<br\s?/?>|</(p|div|tr)>)\r?\n?", "\n", text)
        text = _TAG.sub("", text)
    if re.search(r"&(lt|gt|nbsp|quot|#\d+);", text):
        text = html.unescape(text)
    text = plain(re.sub(r"\x1b\[[\d;]*m", "", text))
    if re.search(r"(?m)^>[> ]*(===|Tester:)", text):
        # OneR's rules start with >=.
        text = re.sub(r"(?m)^(?:>(?!= )[ ]*)+", "", text)
    return text


def passages(text: str) -> list[str]:
    """What stands before the first run or table of the Experimenter, and then each of those."""
    text = unmangled(text)
    starts = [0, *(opening.start() for opening in _OPENING.finditer(text))]
    return [text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def field(text: str, name: str, following: str) -> str | None:
    """What stands after "name:", up to the next match of `following`. Both are patterns."""
    start = re.search(rf"\b{name}[ \t]*:", text)
    if not start:
        return None
    end = re.compile(following).search(text, start.end())
    return text[start.end() : end.start() if end else len(text)].strip()


def is_remark(line: str) -> bool:
    """Whether a line is a comment or a sentence, as authors put them between WEKA's lines."""
    return bool(_REMARK.search(line))


def unwrapped(text: str | None, joint: str) -> str | None:
    """One line again. One that was broken inside a class name or after a dash gets no blank."""
    if text is None:
        return None
    first, *rest = map(str.strip, text.strip().split("\n"))
    lines = [first, *(line for line in rest if line and not is_remark(line))]
    return "".join(
        line + ("" if re.search(r"[a-z]\.$|(?<!-)-$", line) else joint) for line in lines
    ).strip()
