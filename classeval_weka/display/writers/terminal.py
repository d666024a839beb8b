"""A Document as plain, aligned text. Names are never clipped."""

import shutil
import sys
import textwrap

from rich.cells import cell_len

from classeval_weka.display.document import Document, Preformatted, Table
from classeval_weka.display.escaping import visible


def _paragraph(text: str, indent: str = "") -> str:
    """Wrapped only on a terminal, so that piped output can be searched line by line."""
    if not sys.stdout.isatty() or text.startswith("classeval "):
        return indent + visible(text)
    width = min(100, shutil.get_terminal_size().columns)
    lines = textwrap.wrap(
        visible(text), width - len(indent), break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(indent + line for line in lines)


def _table(table: Table) -> str:
    has_header = any(table.header)
    if len(table.header) == 1 and not has_header:
        return "\n".join([visible(table.title), *(_paragraph(row[0], "  ") for row in table.rows)])
    rows = [[visible(cell) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    rows[:1] = [rows[0], ["-" * width for width in widths]] if has_header else []

    def padded(cell: str, column: int) -> str:
        gap = " " * (widths[column] - cell_len(cell))
        return cell + gap if column in table.text_columns else gap + cell

    lines = ["  " + "  ".join(map(padded, row, range(len(row)))).rstrip() for row in rows]
    caption = [_paragraph(table.caption, "  ")] if table.caption else []
    return "\n".join([visible(table.title), *lines, *caption])


def terminal_text(document: Document) -> str:
    parts = ["\n".join(map(visible, [document.title, *document.subtitle]))]
    for block in document.blocks:
        if isinstance(block, str):
            parts.append(_paragraph(block))
        elif block.report_only:
            continue
        elif isinstance(block, Preformatted):
            parts.append(visible(f"{block.title}\n{block.text}".strip("\n"), keep="\n\t"))
        else:
            parts.append(_table(block))
    if document.conclusion:
        parts.append("\n".join(map(_paragraph, document.conclusion)))
    return "\n\n".join(parts) + "\n"
