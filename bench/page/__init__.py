"""Keeps the manual's speed figures in step with results/, and its reference with the scenarios.

A page marks each part that is written for it, from `<!-- figures: NAME -->` to `<!-- end -->`.
"""

import re

from page import tables, targets
from page.results import ROOT

PAGES = (ROOT / "README.md", ROOT / "docs" / "performance.md")
PARTS = {part.__name__: part for part in (*tables.PARTS, targets.targets)}


def refreshed(text: str) -> str:
    return re.sub(
        r"(<!-- figures: (\w+) -->\n).*?(<!-- end -->)",
        lambda marked: f"{marked[1]}\n{PARTS[marked[2]]()}\n\n{marked[3]}",
        text,
        flags=re.DOTALL,
    )
