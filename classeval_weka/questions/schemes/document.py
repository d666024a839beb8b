"""The Documents of `schemes`."""

import textwrap
from collections.abc import Sequence

from classeval_weka.bridge.catalogue import Entries, SchemeEntry
from classeval_weka.bridge.description import Description, SchemeOption
from classeval_weka.bridge.properties import Value
from classeval_weka.display.document import Block, Document, Preformatted, Table, plural
from classeval_weka.errors import shorten
from classeval_weka.support.spelling import spell_command

_TITLES = {"evaluator": "Attribute evaluators", "search": "Searches", "stopwords": "Stopwords"}
_WIDTH = 96


def _kind_title(kind: str) -> str:
    name = kind.rpartition(".")[2].replace("_", " ")
    plain = f"{name[0].upper()}{name[1:]}{'es' if name.endswith('search') else 's'}"
    return _TITLES.get(kind, plain)


def _entries_table(title: str, entries: Sequence[SchemeEntry], last: str) -> Table:
    rows = [[one.name, one.group, one.objection or shorten(one.summary, 72)] for one in entries]
    header = ["Name", "Group", last]
    if not any(one.group for one in entries):
        header, rows = header[::2], [row[::2] for row in rows]
    return Table(title, header, rows, range(len(header)))


def scheme_list_document(found: Entries) -> Document:
    """A table for each kind, and apart from it the schemes that refuse the data."""
    suitable = sum(not one.objection for one in found)
    about = f" about {found.search!r}" if found.search else ""
    handling = f" that can handle {found.data}" if found.data else ""
    document = Document(f"{plural(suitable, 'scheme')}{about}{handling}")
    for kind in dict.fromkeys(one.kind for one in found):
        title = _kind_title(kind)
        if able := [one for one in found if one.kind == kind and not one.objection]:
            document.blocks.append(_entries_table(title, able, "What it is"))
        if unable := [one for one in found if one.kind == kind and one.objection]:
            refusing = f"{title} that cannot handle {found.data}"
            document.blocks.append(_entries_table(refusing, unable, "WEKA's reason"))
    if found.search and not found:
        document.blocks.append(
            "Try fewer words. WEKA keeps many schemes in packages, which "
            f"{spell_command('packages')} installs."
        )
    elif found.data:
        document.blocks.append(
            "Each is judged with its default options. What a meta scheme can handle depends on "
            "the schemes inside it."
        )
    return document


def _value_text(option: SchemeOption, value: Value) -> str:
    if isinstance(value, tuple):
        return "; ".join(_value_text(option, member) for member in value) or "none"
    if isinstance(value, bool):
        return "true" if value else "false"
    if option.kind == "scheme":
        return str(value).partition(" ")[0].rpartition(".")[2]
    if option.kind == "file" and value == option.default:
        # WEKA marks "no file" with the working folder.
        return "none"
    return str(value) or '""'


def _option_lines(option: SchemeOption) -> list[str]:
    default = _value_text(option, option.default)
    state = f"default {default}"
    if option.value != option.default:
        given = option.value if option.kind == "scheme" else _value_text(option, option.value)
        state = f"here {'; '.join(given) if isinstance(given, tuple) else given} ({state})"
    meaning = option.description
    if option.choices:
        meaning += f" One of: {'; '.join(option.choices)}."
    if option.flag and option.property and option.default is True:
        meaning += f" {option.flag} turns it off."
    head = "  ".join(filter(None, [option.flag, option.property, state]))
    indent = " " * 6
    lines = textwrap.wrap(meaning, _WIDTH, initial_indent=indent, subsequent_indent=indent)
    return [f"  {head}", *lines]


def _options_block(title: str, options: Sequence[SchemeOption]) -> list[Block]:
    lines = [line for option in options for line in _option_lines(option)]
    return [Preformatted(title, "\n".join(lines))] if lines else []


def _introduction(described: Description) -> list[Block]:
    """WEKA's description, without the references that it ends with, which have a list."""
    cited = {reference.text for reference in described.references}
    paragraphs = [" ".join(part.split()) for part in described.entry.prose.split("\n\n")]
    return [paragraph for paragraph in paragraphs if paragraph and paragraph not in cited]


def scheme_document(described: Description) -> Document:
    """One scheme: what it does, its options, the data that it takes, and its references."""
    entry = described.entry
    document = Document(f"{entry.name} ({entry.kind.rpartition('.')[2].replace('_', ' ')})")
    document.subtitle = [f"Scheme: {described.scheme}"]
    own = [option for option in described.options if not option.is_general]
    general = [option for option in described.options if option.is_general]
    document.blocks = [
        *_introduction(described),
        *_options_block("Options: flag, name in the GUI, default", own),
    ]
    if general:
        rows = [[o.flag, o.property or "", _value_text(o, o.value)] for o in general]
        document.blocks.append(Table("General options", ["", "", ""], rows, range(3)))
    if able := described.capabilities:
        needs = [f"Attributes: {', '.join(able.attributes) or 'none'}"]
        needs.append(f"Class: {', '.join(able.classes) or 'none'}")
        needs += [f"Rows: at least {able.fewest_rows}"] if able.fewest_rows else []
        document.blocks.append(Table("Data that it takes", [""], [[line] for line in needs]))
    if cited := described.references:
        document.blocks.append(Table("References", [""], [[one.text] for one in cited]))
        bibtex = "\n\n".join(one.bibtex for one in cited)
        document.blocks.append(
            Preformatted("BibTeX", bibtex, f"{entry.name}.bib", collapsed=True, report_only=True)
        )
    if described.problem:
        document.conclusion.append(described.problem)
    if described.data:
        verdict = f"cannot handle {described.data}: {entry.objection}"
        verdict = verdict if entry.objection else f"can handle {described.data}."
        document.conclusion.append(f"{entry.name} {verdict}")
    return document
