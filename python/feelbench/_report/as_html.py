"""Writes a document as one page that loads nothing and runs nothing."""

import base64
import io
from collections.abc import Sequence
from html import escape

import matplotlib as mpl

from feelbench._plots.figures import save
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

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #22252a; background: #fff;
       max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h2 { margin-top: 3rem; border-bottom: 2px solid #22252a }
h3 { margin: 2.5rem 0 .5rem }
div { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-size: .9rem }
th, td { text-align: left; padding: .3rem .6rem; border-bottom: 1px solid #dde0e4 }
img { display: block; max-width: 100%; margin: 1rem auto }
pre { background: #f4f1ea; padding: .5rem; margin: .3rem 0; white-space: pre-wrap }
a, summary { color: #00588a; cursor: pointer }
.good { color: #00694d } .mixed { color: #8a5a00 } .bad { color: #b03a00 }
p .good, p .mixed, p .bad { font-weight: 600 }
"""


def html_of(title: str, blocks: Sequence[Block]) -> str:
    head = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n<h1>{escape(title)}</h1>",
    ]
    return "\n".join([*head, *map(_block, blocks), "</html>\n"])


def _block(block: Block) -> str:
    match block:
        case Heading(level, text, anchor):
            target = f' id="{escape(anchor)}"' if anchor else ""
            return f"<h{level}{target}>{escape(text)}</h{level}>"
        case Text():
            return f"<p>{_inline(block)}</p>"
        case Table(header, rows):
            lines = [_row("th", header), *(_row("td", row) for row in rows)]
            return "<div><table>\n" + "\n".join(lines) + "\n</table></div>"
        case Picture(draw, description):
            svg = io.BytesIO()
            with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "feelbench"}):
                save(draw, svg, format="svg", metadata={"Date": None, "Creator": None})
            data = base64.b64encode(svg.getvalue()).decode()
            return f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{data}">'
        case Code(text):
            return _code(text)
        case Repeat(command, sources):
            tables = "".join(
                f'<a href="{escape(it.path)}">{escape(it.path)}</a>'
                + (_code(it.command) if it.command else "<br>")
                for it in sources
            )
            return f"{_code(command)}<details><summary>Tables and runs</summary>{tables}</details>"


def _row(tag: str, cells: Sequence[Cell]) -> str:
    return "<tr>" + "".join(f"<{tag}>{_inline(cell)}</{tag}>" for cell in cells) + "</tr>"


def _inline(text: Cell) -> str:
    if isinstance(text, Measured):
        return _inline(text.as_text())
    if isinstance(text, str):
        return escape(text)
    if text.anchor:
        return f'<a href="#{escape(text.anchor)}">{escape(text.text)}</a>'
    return (
        f'<span class="{text.tone}">{escape(text.text)}</span>' if text.tone else escape(text.text)
    )


def _code(command: str) -> str:
    return f"<pre>{escape(command)}</pre>"
