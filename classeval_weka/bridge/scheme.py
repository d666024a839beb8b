"""A WEKA command line as a value. Needs no JVM."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from classeval_weka.errors import SchemeError, shorten
from classeval_weka.support import limits

_BLANKS = r"\t-\r\x1c-\x20\u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000"
"""Java's: unlike Python's, they leave out the spaces that do not break."""
_WORD = re.compile(rf'"((?:[^"\\]|\\.)*+)("?)|([^{_BLANKS}]+)', re.DOTALL)
_QUOTED_PROPERTY = re.compile(r'([A-Za-z][\w.]*=)"((?:[^"\\]|\\.)*+)"(?!\S)|' + _WORD.pattern, re.S)
_ESCAPED = {mark: mark for mark in "\\'\"%"} | {"t": "\t", "n": "\n", "r": "\r", "u001E": "\x1e"}
_ESCAPES = str.maketrans({plain: "\\" + letter for letter, plain in _ESCAPED.items()})
_CLASS_NAME = re.compile(r"\.?[A-Za-z_][\w$]*(\.[A-Za-z_][\w$]*)*", re.ASCII)
_TEXT_FLAGS = {
    "Add": ("N", "L"),
    "AddExpression": ("N",),
    "AddID": ("N",),
    "AddValues": ("L",),
    "ClassifierAttributeEval": ("IRclass",),
    "ClassifierSubsetEval": ("IRclass",),
    "MergeManyValues": ("L",),
    "NumericTransform": ("C",),
    "RemoveByName": ("E",),
    "RenameAttribute": ("find", "replace"),
    "RenameNominalValues": ("R", "N"),
    "RenameRelation": ("modify", "find"),
    "ReplaceMissingWithUserConstant": ("A", "N"),
    "StringToWordVector": ("P",),
    "WrapperSubsetEval": ("IRclass",),
}
"""The options whose value is a name or a label, however much it looks like a class."""
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)


def split_options(text: str) -> tuple[str, ...]:
    """Cuts at blanks outside double quotes, as WEKA does."""
    words = []
    for quoted, closing, bare in _WORD.findall(text):
        if not bare and not closing:
            raise SchemeError(f"A double quote is not closed in the scheme: {shorten(text)}")
        words.append(bare or re.sub(r"\\(u001E|.)", lambda m: _ESCAPED.get(m[1], m[0]), quoted))
    return tuple(words)


def _with_quotes_outside(text: str) -> str:
    """Makes the one word `"kernel=RBFKernel -G 2"` of `kernel="RBFKernel -G 2"`."""
    return _QUOTED_PROPERTY.sub(lambda m: f'"{m[1]}{m[2]}"' if m[1] else m[0], text)


def join_options(words: tuple[str, ...]) -> str:
    quoted = (f'"{w.translate(_ESCAPES)}"' if re.search(r"""[\s"']""", w) else w for w in words)
    return " ".join(word for word in quoted if word)


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word))


def is_flag(word: str) -> bool:
    return bool(re.fullmatch(r"-[A-Za-z]\S*", word)) and word != "-Infinity"


def names_class(word: str) -> bool:
    """Whether an option's value starts with the full name of a class."""
    return bool(re.match(r"\s*([a-z]\w*\.)+[A-Z][\w$]*(\s|$)", word))


def _unchained(options: tuple[str, ...]) -> tuple[str, ...]:
    """BayesNet's `-Q class -- options -E class -- options`, as two options with values."""
    words: list[str] = []
    holder, is_inside = 0, False
    for word in options:
        if word == "--" and holder:
            is_inside = True
        elif is_inside and not (word == "-E" and words[holder - 1] == "-Q"):
            words[holder] += f" {join_options((word,))}"
        else:
            holder = len(words) if words[-1:] in (["-Q"], ["-E"]) else holder
            words.append(word)
            is_inside = False
    return tuple(words)


def _chained(pairs: list[tuple[str, str | None]]) -> list[str]:
    words = []
    for flag, value in sorted(pairs, key=lambda pair: pair[0] == "E"):
        name, *options = split_options(value or "")
        words += [f"-{flag}", name, "--", *options]
    return words[:-1] if words[-1:] == ["--"] else words


@dataclass(frozen=True)
class Scheme:
    """A class and its options. Those after `--` belong to the class that `-W` names."""

    name: str
    options: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Scheme:
        if len(text) > 1_000_000:
            raise SchemeError("The scheme is longer than the limit of 1,000,000 characters.")
        words = split_options(_with_quotes_outside(text))
        if words and words[0].startswith("'"):
            raise SchemeError(
                f"{shorten(text)} starts with a single quote, which WEKA does not group by. Put a "
                """nested scheme in double quotes: 'FilteredClassifier -F "Remove -R 1"'."""
            )
        if not words or not _CLASS_NAME.fullmatch(words[0]):
            raise SchemeError(
                f'{shorten(text)!r} is not a scheme. Write a class and its options: "J48 -C 0.1".'
            )
        if words.count("--") > limits.NESTING:
            raise too_deep()
        return cls(words[0], words[1:])

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        return f"{self.name} {join_options(self.options)}".rstrip()

    @property
    def simple_name(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def _chains(self) -> bool:
        return self.simple_name in (
            "BayesNet",
            "EditableBayesNet",
            "BayesNetGenerator",
            "BIFReader",
        )

    @property
    def own(self) -> tuple[str, ...]:
        if self._chains:
            return _unchained(self.options)
        return self.options[: self.options.index("--")] if "--" in self.options else self.options

    @property
    def passed_on(self) -> tuple[str, ...]:
        return () if self._chains else self.options[len(self.own) + 1 :]

    def pairs(self) -> list[tuple[str, str | None]]:
        """Each flag, without its dash, and its value if it has one. A stray word has flag ""."""
        return list(self._pairs)

    @cached_property
    def _pairs(self) -> list[tuple[str, str | None]]:
        found: list[tuple[str, str | None]] = []
        for word in self.own:
            if is_flag(word):
                found.append((word[1:], None))
            elif found and found[-1][1] is None:
                found[-1] = (found[-1][0], word)
            elif word:
                found.append(("", word))
        return found

    def rebuilt(
        self, pairs: list[tuple[str, str | None]], passed_on: tuple[str, ...] | None = None
    ) -> Scheme:
        links = [(f, v) for f, v in pairs if self._chains and f in ("Q", "E") and (v or "").strip()]
        pairs = [pair for pair in pairs if pair not in links]
        words = [word for flag, value in pairs for word in (flag and f"-{flag}", value) if word]
        words += _chained(links)
        rest = self.passed_on if passed_on is None else passed_on
        return Scheme(self.name, (*words, *(("--", *rest) if rest else ())))

    @property
    def flags(self) -> frozenset[str]:
        return frozenset(flag for flag, _ in self.pairs())

    def get(self, flag: str) -> str | None:
        return next((value for name, value in self.pairs() if name == flag), None)

    def without(self, *flags: str) -> Scheme:
        return self.rebuilt([pair for pair in self.pairs() if pair[0] not in flags])

    def with_option(self, flag: str, value: str | bool) -> Scheme:
        """A copy of the scheme with one option set.

        True and False set and clear a flag that takes no value.
        """
        if value is False:
            return self.without(flag)
        pairs, entry = self.pairs(), (flag, None if value is True else value)
        place = next((i for i, pair in enumerate(pairs) if pair[0] == flag), len(pairs))
        return self.rebuilt([*pairs[:place], entry, *pairs[place + 1 :]])

    def part(self, flag: str, value: str | None = None) -> Scheme:
        """The scheme that an option holds, such as a kernel or a base classifier."""
        inner = Scheme.parse(value or self.get(flag) or "")
        return Scheme(inner.name, inner.options + self.passed_on) if flag == "W" else inner

    def with_part(self, flag: str, part: Scheme) -> Scheme:
        if flag == "W" and (self.passed_on or " " not in (self.get("W") or "")):
            return self.rebuilt(self.with_option("W", part.name).pairs(), part.options)
        return self.with_option(flag, str(part))

    def parts(self) -> list[tuple[str, Scheme]]:
        """The nested schemes that are named in full."""
        return [
            (flag, self.part(flag, value))
            for flag, value in self.pairs()
            if names_class(value or "") and not self.is_text(flag)
        ]

    def is_text(self, flag: str) -> bool:
        """Whether the option holds plain text, though it may look like the name of a class."""
        return flag in _TEXT_FLAGS.get(self.simple_name, ())


def too_deep() -> SchemeError:
    return SchemeError(f"Schemes are nested deeper than the limit of {limits.NESTING}.")
