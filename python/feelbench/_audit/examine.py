"""Plays a subject's moves under every clock, and finds the causes of what differs."""

import contextlib
import re
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Any, TypeAlias

import numpy as np

from feelbench._audit.clocks import Clocks, Floats
from feelbench._audit.experiments import Experiments
from feelbench._audit.findings import Finding
from feelbench._audit.rules import Rules
from feelbench._audit.subject import Subject
from feelbench._audit.trial import Trial
from feelbench._games.moves import Move

MOST_FRAMES = 20_000_000

_LEAST_OF_WIDEST = 0.05
"""A signal that hardly moves is measured against this share of the widest range of its kind."""
_NOISE = 1e-4
"""And never against less than this share of its size."""

Mapper: TypeAlias = Callable[[Callable[[Any], Any], Iterable[Any]], list[Any]]


@contextlib.contextmanager
def workers(threads: int) -> Iterator[tuple[Mapper, Callable[[], None]]]:
    """A map over that many threads, and the check that stops their work after the block."""
    has_ended = threading.Event()

    def check() -> None:
        if has_ended.is_set():
            raise CancelledError

    pool = ThreadPoolExecutor(threads)
    try:
        yield lambda work, items: list((pool.map if threads > 1 else map)(work, items)), check
    finally:
        has_ended.set()
        pool.shutdown(cancel_futures=True)


def examine(
    subject: Subject,
    moves: Sequence[Move],
    rates: Sequence[float],
    captures: dict[str, Floats],
    rules: Rules,
    threads: int,
) -> list[Finding]:
    if sum(it.duration_s for it in moves) * sum(rates) > MOST_FRAMES:
        raise ValueError(f"an audit plays up to {MOST_FRAMES:,} frames; give fewer moves or rates")
    with workers(threads if subject.shares_threads else 1) as (each, check):
        trials = [Trial(subject, it, Clocks(it, rates, captures), check) for it in moves]
        _play_usual_takes(trials, each)
        each(lambda it: it[0].played(it[1]), [(t, it) for t in trials for it in t.certain_takes()])
        least_ranges = _least_ranges(subject, trials)

        def findings_of(trial: Trial) -> list[Finding]:
            signals = [Experiments(trial, *it, rules.least_share) for it in least_ranges.items()]
            is_sound = all(it.agrees_at_steady_rates() for it in signals)
            found = [finding for it in signals for finding in it.findings(is_sound)]
            return [*trial.breakdowns(), *found]

        findings = [rules.judged(it) for found in each(findings_of, trials) for it in found]
        has_run = [it for it in trials if not it.played(it.clocks.usual).failure]
        idle = _idle_moves(has_run, each)
    if not any(it.fails for it in findings):
        _refuse_if_unmeasured(subject, has_run, idle)
    _warn_of_doubts(has_run, idle, findings)
    rules.warn_of_idle_entries(findings)
    return findings


def _play_usual_takes(trials: Sequence[Trial], each: Mapper) -> None:
    """A game that cannot start is not started again, nor is a move that hangs played again."""
    first = trials[0].played(trials[0].clocks.usual)
    if first.failure and not len(first.times_s):
        for trial in trials:
            trial.give_up(first)
    for trial, played in zip(
        trials, each(lambda it: it.played(it.clocks.usual), trials), strict=True
    ):
        if played.failure and played.failure.cause == "hung":
            trial.give_up(played)


def _least_ranges(subject: Subject, trials: Sequence[Trial]) -> dict[str, float]:
    """So that a millimetre of settling is not taken for a signal's whole range."""
    kinds = {name: _kind_of(name, unit) for name, unit in subject.units.items()}
    widest, sizes = dict.fromkeys(kinds.values(), 0.0), dict.fromkeys(kinds, 1.0)
    for played in (it.played(it.clocks.usual) for it in trials):
        for name, kind in kinds.items():
            widest[kind] = max(widest[kind], played.path(name).range)
            values = played.signals[name]
            sizes[name] = max(sizes[name], abs(values[np.isfinite(values)]).max(initial=0))
    return {it: max(_LEAST_OF_WIDEST * widest[kinds[it]], _NOISE * sizes[it]) for it in kinds}


def _kind_of(signal: str, unit: str) -> str:
    """Signals are of one kind if they have a unit, or a name that differs only in x, y or z."""
    return unit or re.sub(r"(^|_)(v?)[xyz](?=_|$)", r"\1\2#", signal)


def _idle_moves(trials: Sequence[Trial], each: Mapper) -> list[str]:
    """Those whose input changes no signal."""
    scripted = [it for it in trials if it.move.script]
    answers = zip(scripted, each(Trial.responds, scripted), strict=True)
    return [it.move.name for it, responds in answers if not responds]


def _refuse_if_unmeasured(subject: Subject, trials: Sequence[Trial], idle: Sequence[str]) -> None:
    if not trials:
        raise ValueError(f"no move of {subject.name} ran to its end, so nothing was measured")
    takes = (trial.played(it) for trial in trials for it in trial.clocks.steady)
    has_changed = any(played.path(it).range > 0 for played in takes for it in subject.units)
    if not has_changed or len(idle) == len(trials):
        raise ValueError(
            f"no signal of {subject.name} responded to any move, so nothing was measured. Check "
            "the moves' keys and what is watched. If a menu is in the way, add its keys under "
            "[game], as in setup = [{ at_s = 0.1, return = 1 }, { at_s = 0.2, return = 0 }]"
        )


def _warn_of_doubts(
    trials: Sequence[Trial], idle: Sequence[str], findings: Sequence[Finding]
) -> None:
    if idle:
        warnings.warn(f"the input changed no signal in {', '.join(idle)}", stacklevel=5)
    errors = {signal: error for it in trials for signal, error in it.passing_errors().items()}
    for signal in errors.keys() - {it.signal for it in findings if it.cause == "watch_failed"}:
        message = f"{signal} was compared only while its watch had a value; it then gave"
        warnings.warn(f"{message}: {errors[signal]}", stacklevel=5)
