"""A scenario file's `[audit]`: its tolerances, and the faults that it accepts."""

import dataclasses
import warnings
from collections.abc import Sequence

from feelbench._audit.causes import BREAKDOWNS, CAUSES
from feelbench._audit.findings import Finding
from feelbench._games.section import Section, one_of

USUAL_TOLERANCE = 0.02
_MOST_ACCEPTED = 1000


class Rules:
    def __init__(self, table: object, moves: Sequence[str], signals: Sequence[str]) -> None:
        section = Section("[audit]", table, ("tolerance", "accept"))
        given = section.entries.get("tolerance", {})
        shares = Section(
            "the tolerance of [audit]",
            given if isinstance(given, dict) else {"default": given},
            ("default", *CAUSES),
        )
        self._default = shares.number("default", USUAL_TOLERANCE, 0, 100)
        self._tolerances = {it: shares.number(it, None, 0, 100) for it in CAUSES if it in shares}
        names = {"move": moves, "signal": signals, "cause": (*CAUSES, *BREAKDOWNS)}
        self._accepted: list[dict[str, str]] = []
        for item in section.listed("accept", _MOST_ACCEPTED):
            entry = Section("an entry of accept", item, (*names, "reason"))
            if "cause" not in entry:
                raise ValueError('each entry of accept needs a cause, such as cause = "step_size"')
            self._accepted.append(
                {it: one_of(it, entry.text(it), names[it]) for it in names if it in entry}
            )

    def least_share(self, *causes: str) -> float:
        """Of a signal's range, the gap that is worth a row."""
        return min(self._default, *(self._tolerances.get(it, self._default) for it in causes))

    def judged(self, finding: Finding) -> Finding:
        cause = CAUSES.get(finding.cause)
        if finding.cause in self._tolerances:
            fails = finding.share > self._tolerances[finding.cause]
        else:
            fails = cause.always_fails if cause else bool(finding.cause)
        is_accepted = any(_matches(it, finding) for it in self._accepted)
        return dataclasses.replace(
            finding, fails=fails and not is_accepted, is_accepted=is_accepted
        )

    def warn_of_idle_entries(self, findings: Sequence[Finding]) -> None:
        moves = {it.move for it in findings}
        for entry in self._accepted:
            is_played = "move" not in entry or entry["move"] in moves
            if is_played and not any(_matches(entry, it) for it in findings):
                words = ", ".join(f"{key} = {value}" for key, value in entry.items())
                warnings.warn(f"[audit] accepts a fault that was not found: {words}", stacklevel=4)


def _matches(entry: dict[str, str], finding: Finding) -> bool:
    return all(getattr(finding, key) == value for key, value in entry.items())
