"""What an audit finds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from feelbench._audit.paths import SignalPath

COLUMNS = "move signal cause condition gap share first_parts_s fails detail"


class Overlay(NamedTuple):
    label: str
    path: SignalPath


@dataclass(frozen=True)
class Finding:
    """A row of the table. One without a cause says that nothing was found."""

    move: str
    signal: str
    cause: str = ""
    condition: str = ""
    """Where the gap is widest."""
    gap: float = math.nan
    share: float = math.nan
    first_parts_s: float = math.nan
    fails: bool = False
    detail: str = ""
    is_accepted: bool = False
    conditions: Sequence[str] = ()
    """All those in which it shows."""
    overlays: Sequence[Overlay] = field(default=(), repr=False)
    """The paths that show it, with the reference last."""
