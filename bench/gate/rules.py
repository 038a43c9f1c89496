"""What counts as a regression, and the file in which intended ones are accepted."""

import math
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

from gate.standalone import GateError

RULES_FILE = "bench/gate.toml"

MOST_TIME = 1.25


def most_instructions(benchmark: str) -> float:
    """Making a world is mostly allocation, whose count moves by over 1% with the heap's layout."""
    return 1.03 if benchmark.startswith("world/") else 1.01


@dataclass(frozen=True)
class Acceptance:
    benchmarks: str
    """A name, in which `*` stands for anything."""
    percent: float
    reason: str


@dataclass(frozen=True)
class Rules:
    baseline: str | None = None
    accepted: tuple[Acceptance, ...] = ()

    def accepted_since(self, earlier: "Rules", benchmark: str) -> list[Acceptance]:
        """A commit that already has an entry is already that slow, so no entry counts twice."""
        return [
            entry
            for entry in self.accepted
            if entry not in earlier.accepted and fnmatchcase(benchmark, entry.benchmarks)
        ]


def read_rules(text: str) -> Rules:
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise GateError(f"{RULES_FILE} is not valid TOML: {error}") from None
    baseline, entries = table.pop("baseline", None), table.pop("accepted", [])
    if table:
        raise GateError(f"{RULES_FILE} takes baseline and [[accepted]], not {min(table)}")
    if not isinstance(baseline, str | None) or not isinstance(entries, list):
        raise GateError(f"in {RULES_FILE}, quote the baseline, and head each entry [[accepted]]")
    return Rules(baseline, tuple(map(_acceptance, entries)))


def _acceptance(entry: Any) -> Acceptance:
    match entry:
        case {"benchmarks": str(names), "percent": int() | float() as percent, "reason": str(why)}:
            if 0 < percent < math.inf and percent is not True and why.strip() and len(entry) == 3:
                return Acceptance(names, percent, why)
    raise GateError(
        f"an [[accepted]] in {RULES_FILE} needs benchmarks, a percent above 0 and a reason, "
        f"and nothing else: {entry}"
    )


def allowance(accepted: Sequence[Acceptance]) -> float:
    return math.prod(1 + entry.percent / 100 for entry in accepted)
