"""An audit's findings in plain words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from feelbench._audit.causes import BREAKDOWNS, CAUSES
from feelbench._audit.findings import Finding
from feelbench._core.engines import ENGINE_TITLES

_MOST_NAMED = 4
_MOST_LINES = {"BROKE": 6, "FAULT": 6, "accepted": 1, "note": 1}
"""For each cause. The table and the page have the rest."""


def listed(words: Sequence[str], most: int = 100) -> str:
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def where(conditions: Sequence[str]) -> str:
    """Such as "at 20 and 30 fps, and with stalls"."""
    rates = sorted((it[:-4] for it in conditions if it.endswith(" fps")), key=_as_number)
    others = sorted((it for it in conditions if not it.endswith(" fps")), reverse=True)
    word = "on" if set(others) <= set(ENGINE_TITLES) else "with"
    titles = listed([ENGINE_TITLES.get(it, it) for it in others])
    places = [f"at {listed(rates)} fps"] * bool(rates) + [f"{word} {titles}"] * bool(others)
    return ", and ".join(places)


def _as_number(text: str) -> tuple[int, str]:
    return len(text.partition(".")[0]), text


def amount(value: float, unit: str) -> str:
    return f"{value:,.0f} {unit}".strip() if value >= 100 else f"{value:.3g} {unit}".strip()


def sentence(finding: Finding, unit: str) -> str:
    """What a row says, apart from its move."""
    if finding.cause and finding.cause not in CAUSES:
        subject = f"{finding.signal} has no value: " * bool(finding.signal)
        return f"{where(finding.conditions)}, {subject}{finding.detail}"
    gap = f"{amount(finding.gap, unit)} ({finding.share:.1%} of its range)".replace(".0%", "%")
    if not finding.cause:
        return f"{finding.signal} is within {gap} at every steady rate"
    meaning = CAUSES[finding.cause].meaning
    return (
        f"{finding.signal} {meaning}: up to {gap} {where(finding.conditions)}, "
        f"from {finding.first_parts_s:.2f} s"
    )


def standing(finding: Finding) -> str:
    if finding.fails:
        return "FAULT" if finding.cause in CAUSES else "BROKE"
    return "accepted" if finding.is_accepted else "note"


def grouped(findings: Sequence[Finding]) -> dict[tuple[str, str], list[list[Finding]]]:
    """By standing and cause, then by signal. The worst comes first, at every level."""
    order = [*BREAKDOWNS, *CAUSES]
    with_cause = (it for it in findings if it.cause)
    groups: dict[tuple[str, str], dict[str, list[Finding]]] = {}
    for it in sorted(with_cause, key=lambda it: (not it.fails, order.index(it.cause), -it.share)):
        groups.setdefault((standing(it), it.cause), {}).setdefault(it.signal, []).append(it)
    return {key: list(by_signal.values()) for key, by_signal in groups.items()}


def verdict(findings: Sequence[Finding]) -> str:
    counts = Counter(key[0] for key, faults in grouped(findings).items() for _ in faults)
    moves, signals = ({getattr(it, key) for it in findings} - {""} for key in ("move", "signal"))
    nouns = {"FAULT": "fault", "BROKE": "breakdown"}
    faults = listed([_counted(counts[it], nouns[it]) for it in nouns if counts[it]]) or "No fault"
    accepted = f", and {counts['accepted']} accepted" * bool(counts["accepted"])
    measured = f" and {_counted(len(signals), 'signal')}" * bool(signals)
    return f"{faults} in {_counted(len(moves), 'move')}{measured}{accepted}."


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def terminal_lines(findings: Sequence[Finding], units: Mapping[str, str]) -> Iterator[str]:
    """A line for each fault, and a cause's cure after the last of its faults."""
    for (kind, cause), faults in grouped(findings).items():
        for worst, *others in faults[: _MOST_LINES[kind]]:
            moves = listed([it.move for it in (worst, *others)], _MOST_NAMED)
            text = sentence(worst, units.get(worst.signal, "")).replace("\n", "\n    ")
            yield f"{kind} {cause} in {moves}: {text}"
        if rest := [it[0].signal for it in faults[_MOST_LINES[kind] :]]:
            yield f"    The same shows in {listed(rest, _MOST_NAMED)}."
        if cause in CAUSES and kind != "accepted":
            yield f"    Cure: {CAUSES[cause].cure}"
    yield verdict(findings)
