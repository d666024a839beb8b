"""ARFF's tokens, as WEKA's tokenizer cuts them: commas count as blanks, and % starts a comment."""

import re

_TOKEN = re.compile(
    r"""'(?:[^'\\\n]++|\\.?)*+'?|"(?:[^"\\\n]++|\\.?)*+"?|[{}]|%.*|[^\x00-\x20,'"{}%]+"""
)
_QUOTED = re.compile(r"""(['"])((?:(?!\1)[^\\]|\\.)*+)""", re.DOTALL)
_ESCAPE = re.compile(r"\\([0-3][0-7]{2}|[0-7]{1,2}|.)")
_CONTROLS = {"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
_ESCAPES = str.maketrans(
    {chr(code): f"\\{code:03o}" for code in range(32)}
    | {"\\": "\\\\", "'": "\\'", '"': '\\"', "%": "\\%", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
)
_NEEDS_QUOTES = re.compile(r"""[\x00-\x20,'"{}%\\\ufeff]|^\??$""")
_JAVA_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?(?=[dDfF]?$)", re.ASCII)
_HEX_NUMBER = re.compile(r"[+-]?0[xX][\da-fA-F.]+[pP][+-]?\d+(?=[dDfF]?$)", re.ASCII)


def tokens(line: str) -> list[str]:
    """The tokens of a line, still in their quotes, so that '?' and '{' differ from ? and {."""
    found: list[str] = _TOKEN.findall(line)
    if found and found[-1][0] == "%":
        found.pop()
    return found


def _unescape(match: re.Match[str]) -> str:
    code = match[1]
    return chr(int(code, 8)) if code[0] in "01234567" else _CONTROLS.get(code, code)


def unquote(token: str) -> str:
    """The text that a token stands for."""
    match = _QUOTED.match(token)
    return _ESCAPE.sub(_unescape, match[2]) if match else token


def quote(text: str) -> str:
    """The text as one token, in quotes only if it needs them."""
    return f"'{text.translate(_ESCAPES)}'" if _NEEDS_QUOTES.search(text) else text


def parse_number(text: str) -> float:
    """A number as Java spells it. Raises ValueError for anything else."""
    text = text.strip()
    if match := _JAVA_NUMBER.match(text):
        return float(match[0])
    if match := _HEX_NUMBER.match(text):
        try:
            return float.fromhex(match[0])
        except OverflowError:
            return float("-inf" if text[0] == "-" else "inf")
    if text.lstrip("+-").lower() in ("nan", "inf", "infinity"):
        return float(text)
    raise ValueError(text)


def spell_number(value: float) -> str:
    """The shortest text that Java and Python both read back as the same number."""
    return repr(float(value)).removesuffix(".0").replace("inf", "Infinity")
