"""Writes a document as Markdown that stands alone, so with no pictures or links to files."""

import re
import textwrap
from collections.abc import Sequence

from feelbench._report.document import (
    Block,
    Cell,
    Code,
    Heading,
    Measured,
    Picture,
    Repeat,
    Table,
    Text,
)


def markdown_of(title: str, blocks: Sequence[Block]) -> str:
    return markdown_of_blocks([Heading(1, title), *blocks]) + "\n"


def markdown_of_blocks(blocks: Sequence[Block]) -> str:
    return "\n\n".join(filter(None, map(_block, blocks)))


def _block(block: Block) -> str:
    match block:
        case Heading(level, text, anchor):
            target = f'<a id="{anchor}"></a>\n\n' if anchor else ""
            return f"{target}{'#' * level} {_inline(text)}"
        case Text():
            return f"**{_inline(block)}**" if block.tone else _inline(block)
        case Table(header, rows):
            return "\n".join([_row(header), "|---" * len(header) + "|", *map(_row, rows)])
        case Picture():
            return ""
        case Repeat(command) | Code(command):
            return textwrap.indent(command, "    ")


def _row(cells: Sequence[Cell]) -> str:
    return f"| {' | '.join(map(_inline, cells))} |"


def _inline(text: Cell) -> str:
    if isinstance(text, Measured):
        return _inline(text.as_text())
    if isinstance(text, Text):
        return f"[{_inline(text.text)}](#{text.anchor})" if text.anchor else _inline(text.text)
    return re.sub(r"[][\\`*<>|&$~]|\b_|_\b", r"\\\g<0>", " ".join(text.split()))
