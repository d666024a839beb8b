"""Reads the header of an ARFF file."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from classeval_weka.data import java_dates
from classeval_weka.data.arff_syntax import parse_number, tokens, unquote
from classeval_weka.data.dataset import ISO_DATE_FORMAT, Attribute
from classeval_weka.errors import DataError, shorten
from classeval_weka.support import limits
from classeval_weka.support.spelling import spell


class Header:
    """Consumes the lines up to and including @data."""

    def __init__(self, lines: Iterator[str], source: str) -> None:
        self._lines = lines
        self._source = source
        self.line_number = 0
        self._words: list[str] = []
        if self._advance() != "@relation":
            raise self._not_arff()
        self.relation = " ".join(map(unquote, self._words[1:]))
        self.attributes = self._attributes(depth=0)
        if self._keyword != "@data":
            raise self._error(f"expected @attribute or @data, not {shorten(self._words[0])!r}.")
        if not self.attributes:
            raise self._error("no attributes are declared before @data.")
        self.first_row = " ".join(self._words[1:])
        """What follows @data on its line, where WEKA lets the data start."""

    @property
    def _keyword(self) -> str:
        return unquote(self._words[0]).lower()

    def _error(self, problem: str, parameter: str | None = None) -> DataError:
        line = self.line_number
        return DataError(f"{self._source}, line {line}: {problem}", parameter=parameter, line=line)

    def _not_arff(self) -> DataError:
        if self._keyword.startswith("@"):
            return self._error(f"an ARFF file starts with @relation, not {shorten(self._keyword)}.")
        return self._error(
            "an ARFF file starts with @relation. If this is a CSV table, rename it to end in .csv "
            f"or pass {spell('input_format', 'csv')}.",
            "input_format",
        )

    def _advance(self) -> str:
        for line in self._lines:
            self.line_number += 1
            self._words = tokens(line)
            if self._words:
                return self._keyword
        state = "ends before @data" if self.line_number else "is empty"
        raise DataError(f"{self._source}: the file {state}.")

    def _attributes(self, depth: int) -> tuple[Attribute, ...]:
        if depth > limits.NESTING:
            raise self._error(f"relations are nested deeper than the limit of {limits.NESTING}.")
        declared: dict[str, Attribute] = {}
        while self._advance() == "@attribute":
            attribute = self._attribute(depth)
            if attribute.name in declared:
                raise self._error(f"a second attribute is called {attribute.name!r}; rename one.")
            if len(declared) == limits.COLUMNS:
                raise self._error(f"there are more attributes than the limit, {limits.COLUMNS:,}.")
            declared[attribute.name] = attribute
        return tuple(declared.values())

    def _attribute(self, depth: int) -> Attribute:
        if len(self._words) < 3:
            raise self._error("@attribute needs a name and a type.")
        name, kind, rest = unquote(self._words[1]), unquote(self._words[2]), self._words[3:]
        if self._words[2] == "{":
            return self._nominal(name, rest)
        match kind.lower():
            case "numeric" | "real" | "integer":
                return Attribute(name, weight=self._weight(rest))
            case "string":
                return Attribute(name, "string", weight=self._weight(rest))
            case "date":
                return self._date(name, rest)
            case "relational":
                bare = Attribute(name, "relational", weight=self._weight(rest))
                members = self._attributes(depth + 1)
                closing = [unquote(word).lower() for word in self._words[:2]]
                if closing != ["@end", name.lower()]:
                    raise self._error(f"the relational attribute {name!r} needs @end {name}.")
                return replace(bare, members=members)
        raise self._error(
            f"attribute {shorten(name)!r} has the unknown type {shorten(kind)!r}. Use numeric, "
            "string, date or a list such as {yes,no}; a name with blanks needs quotes."
        )

    def _nominal(self, name: str, rest: list[str]) -> Attribute:
        if "}" not in rest:
            raise self._error(
                f"the labels of {name!r} have no closing brace on this line. A label with an "
                "apostrophe or a % needs quotes."
            )
        end = rest.index("}")
        labels = tuple(map(unquote, rest[:end]))
        if len(set(labels)) < len(labels):
            twice = Counter(labels).most_common(1)[0][0]
            raise self._error(
                f"attribute {name!r} declares {twice!r} twice. A label with blanks needs quotes."
            )
        return Attribute(name, "nominal", labels, weight=self._weight(rest[end + 1 :]))

    def _date(self, name: str, rest: list[str]) -> Attribute:
        pattern = ISO_DATE_FORMAT
        if rest and rest[0] != "{":
            pattern, rest = unquote(rest[0]), rest[1:]
        try:
            java_dates.reader(pattern)
        except ValueError as error:
            raise self._error(f"attribute {name!r}: {error}.") from None
        return Attribute(name, "date", date_format=pattern, weight=self._weight(rest))

    def _weight(self, rest: list[str]) -> float:
        """WEKA ignores whatever else follows the type, such as a range."""
        if rest[:1] != ["{"]:
            return 1.0
        try:
            if rest[2:3] == ["}"]:
                return parse_number(unquote(rest[1]))
        except ValueError:
            pass
        raise self._error("only an attribute weight, such as {0.5}, may follow in braces.")
