"""The audit, from its arguments to its outputs."""

import contextlib
import dataclasses
import logging
import math
import os
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from feelbench import _native
from feelbench._audit.clocks import RATES, Floats
from feelbench._audit.examine import examine
from feelbench._audit.findings import COLUMNS, Finding
from feelbench._audit.rules import Rules
from feelbench._audit.target import Target, open_target, save_game_file
from feelbench._audit.wording import sentence, standing
from feelbench._core.arguments import StrPath, text_of
from feelbench._core.output import csv_of, output
from feelbench._games.game_file import game_file_text
from feelbench._games.section import one_of
from feelbench._inputs.captures import load_frame_times
from feelbench._scenarios.builder import AnyScenario

if TYPE_CHECKING:
    import pandas as pd

MOST_RATES = 20
MOST_CAPTURES = 20
LOWEST_FPS, HIGHEST_FPS = 1, 1000


@dataclass(frozen=True, kw_only=True)
class Request:
    target: AnyScenario
    rates: Sequence[float] = RATES
    captures: Sequence[StrPath] = ()
    moves: Sequence[str] = ()
    params: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    runtime: str | None = None
    threads: int | None = None
    out: StrPath | None = None
    junit: StrPath | None = None

    def command(self, saved: Path | None) -> list[str]:
        """What repeats it."""
        name = f"FILE.py:{self.target.__name__}" if isinstance(self.target, type) else self.target
        flags = [f"--fps={','.join(f'{it:g}' for it in self.rates)}"] * (self.rates != RATES)
        flags += [f"--capture={os.fsdecode(it)}" for it in self.captures]
        for key, value in self.params.items():
            flags.append(f"--scenario={value}" if key == "scenario" else f"--set={key}={value}")
        flags += [f"--runtime={self.runtime}"] * bool(self.runtime and not saved)
        return ["feelbench", "audit", os.fsdecode(saved or name), *flags]


@dataclass(frozen=True)
class Audited:
    findings: Sequence[Finding]
    units: Mapping[str, str]

    def text_of(self, finding: Finding) -> str:
        return sentence(finding, self.units.get(finding.signal, ""))

    def table(self) -> "pd.DataFrame":
        import pandas as pd  # It takes longer to import than a built-in scenario does to audit.

        told = [dataclasses.replace(it, detail=self.text_of(it)) for it in self.findings]
        return pd.DataFrame({name: [getattr(it, name) for it in told] for name in COLUMNS.split()})

    def junit(self, name: str, wall_s: float) -> bytes:
        cases: dict[tuple[str, str], list[Finding]] = {}
        for finding in self.findings:
            cases.setdefault((finding.move, finding.signal or "runs"), []).append(finding)
        verdicts = [
            (not any(it.fails for it in rows), text_of(" ".join(case)), text_of(self._told(rows)))
            for case, rows in cases.items()
        ]
        return _native.junit_of([(text_of(name), wall_s, verdicts)])

    def _told(self, rows: Sequence[Finding]) -> str:
        return "\n".join(
            f"{standing(it)} {it.cause}: " * bool(it.cause) + self.text_of(it) for it in rows
        )


def audit(
    target: AnyScenario,
    /,
    *,
    fps: Iterable[float] | None = None,
    capture: StrPath | Iterable[StrPath] = (),
    move: str | Iterable[str] = (),
    params: Mapping[str, Any] | None = None,
    runtime: str | None = None,
    threads: int | None = None,
    out: StrPath | None = None,
    junit: StrPath | None = None,
) -> "pd.DataFrame":
    """Finds what depends on the frame rate, and why. It gives the table of `feelbench audit --csv`.

    That has a row for each cause found in a move and a signal, or one with an empty `cause`.
    `table["fails"].any()` says whether there is a fault. It runs a game's code with your rights.

    Args:
        target: A scenario by name, class or file, a recording, a game's file, or a game's folder.
        fps: The steady rates, by default 20, 30, 60, 120 and 240.
        capture: Frame-time captures to try too.
        move: The names of the moves to play, by default all.
        params: A scenario's parameters. `scenario` gives the code that a recording needs.
        runtime: The program that runs a game, such as its Python or its Godot.
        threads: How many copies of a game run at once. By default one per core.
        out: A folder for `audit.html`, `audit.csv`, and the file that is made for a game's folder.
        junit: A JUnit file, with a case for each move and signal.
    """
    request = Request(
        target=target,
        rates=rates_of(RATES if fps is None else fps),
        captures=[capture] if isinstance(capture, str | os.PathLike) else list(capture),
        moves=[move] if isinstance(move, str) else list(move),
        params=params or {},
        runtime=runtime and os.fspath(runtime),
        threads=threads,
        out=out,
        junit=junit,
    )
    return carry_out(request).table()


def rates_of(given: Iterable[Any]) -> tuple[float, ...]:
    """From the slowest."""
    try:
        rates = sorted(
            {float(it) for it in (given.split(",") if isinstance(given, str) else given)}
        )
    except (TypeError, ValueError):
        rates = [math.nan]
    if not 2 <= len(rates) <= MOST_RATES or not all(
        LOWEST_FPS <= it <= HIGHEST_FPS for it in rates
    ):
        raise ValueError(
            f"fps takes 2 to {MOST_RATES} different rates from {LOWEST_FPS} to {HIGHEST_FPS}, "
            f"such as 30,60,144, not {given!r:.80}"
        )
    return tuple(rates)


def carry_out(request: Request) -> Audited:
    start_s = time.monotonic()
    threads = len(os.sched_getaffinity(0)) if request.threads is None else request.threads
    if not isinstance(threads, int) or not 1 <= threads <= 1024:
        raise ValueError(f"threads must be from 1 to 1024, not {threads!r}")
    if request.junit and Path(request.junit).suffix.lower() != ".xml":
        raise ValueError(f"junit takes a name that ends in .xml, not '{request.junit}'")
    captures = _loaded(request.captures)
    target = open_target(request.target, request.params, request.runtime)
    subject, names = target.subject, [it.name for it in target.subject.moves]
    with contextlib.ExitStack() as outputs:
        paths = [Path(request.out, it) for it in ("audit.html", "audit.csv") if request.out]
        if request.out:
            Path(request.out).mkdir(parents=True, exist_ok=True)
        inputs = [*subject.inputs, *request.captures]
        files = [outputs.enter_context(output(it, inputs)) for it in paths]
        junit = outputs.enter_context(output(request.junit, inputs)) if request.junit else None
        saved = _save_what_was_found(target, request)
        rules = Rules(target.file.entries.get("audit", {}), names, list(subject.units))
        chosen = {one_of("move", it, names) for it in request.moves} or set(names)
        moves = [it for it in subject.moves if it.name in chosen]
        findings = examine(subject, moves, request.rates, captures, rules, threads)
        audited = Audited(findings, subject.units)
        if files:
            from feelbench._audit.page import page_of  # Matplotlib is slow to import.

            files[0].write(page_of(subject.name, findings, subject.units, request.command(saved)))
            files[1].write(csv_of(audited.table()))
        if junit:
            junit.write(audited.junit(subject.name, time.monotonic() - start_s))
    return audited


def _loaded(captures: Sequence[StrPath]) -> dict[str, Floats]:
    """By the names of their conditions."""
    if len(captures) > MOST_CAPTURES:
        raise ValueError(f"an audit takes up to {MOST_CAPTURES} captures")
    names = [Path(it).name for it in captures]
    return {
        f"capture {name if names.count(name) == 1 else os.fspath(path)}": load_frame_times(path)
        for name, path in zip(names, captures, strict=True)
    }


def _save_what_was_found(target: Target, request: Request) -> Path | None:
    if target.found is None:
        return None
    game, moves = target.found
    log, folder = logging.getLogger("feelbench"), Path(request.out or "")
    text = game_file_text(game, moves, target.file, folder)
    if not request.out and game.root.is_dir() and Path.cwd().is_relative_to(game.root.resolve()):
        log.warning("the game's folder is never written, so save this, or give --out:\n%s", text)
        return None
    saved = save_game_file(text, folder, target.subject.name)
    watched = " and ".join(game.watch.values())
    log.warning("watching %s; '%s' has that and the moves, to edit and audit", watched, saved)
    return saved
