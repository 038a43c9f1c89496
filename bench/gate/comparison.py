"""The working tree's suite against that of one commit."""

import itertools
from dataclasses import dataclass, field

from gate.rules import MOST_TIME, Acceptance, Rules, allowance, most_instructions
from gate.standalone.sign_test import time_ratio
from gate.suite import Count, Suite


@dataclass
class Change:
    """Of one benchmark. Its ratios are of now to before."""

    name: str
    accepted: list[Acceptance]
    time: float
    took_longer: bool
    counts: tuple[Count, Count] | None

    @property
    def instructions(self) -> float | None:
        return self.counts[1].instructions / self.counts[0].instructions if self.counts else None

    @property
    def faults(self) -> list[str]:
        rose = (self.instructions or 0) > most_instructions(self.name) * allowance(self.accepted)
        return ["instructions"] * rose + ["time"] * self.took_longer

    def moved_feel(self) -> list[tuple[str, float | str | None, float | str | None]]:
        """Each figure that differs, as it was and as it is. Failing that, the state hash."""
        if not self.counts:
            return []
        before, now = self.counts
        figures = [(it, before.feel.get(it), now.feel.get(it)) for it in before.feel | now.feel]
        moved = [(name, old, new) for name, old, new in figures if old != new]
        if moved or before.state_hash == now.state_hash:
            return list(moved)
        return [("state hash", before.state_hash, now.state_hash)]


@dataclass
class Comparison:
    title: str
    added: list[str]
    removed: list[str] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)

    @property
    def regressions(self) -> list[Change]:
        return [change for change in self.changes if change.faults]


def compare(title: str, before: Suite, old_rules: Rules, now: Suite, rules: Rules) -> Comparison:
    return Comparison(
        title,
        added=[name for name in now.names if name not in before.names],
        removed=[name for name in before.names if name not in now.names],
        changes=[
            _change(name, before, now, rules.accepted_since(old_rules, name))
            for name in now.names
            if name in before.names
        ],
    )


def _change(name: str, before: Suite, now: Suite, accepted: list[Acceptance]) -> Change:
    # Each goes first in turn, so that a drift in the machine's speed favours neither.
    orders = itertools.cycle([(before, now), (now, before)])

    def next_pair() -> float:
        times_us = {suite: suite.time_us(name) for suite in next(orders)}
        return times_us[now] / times_us[before]

    time, took_longer = time_ratio(next_pair, MOST_TIME * allowance(accepted))
    is_counted = name in before.counts and name in now.counts
    counts = (before.counts[name], now.counts[name]) if is_counted else None
    return Change(name, accepted, time, took_longer, counts)
