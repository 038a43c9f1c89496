"""Plays the protocol."""

import contextlib
import itertools
import time
from collections.abc import Generator, Sequence
from concurrent import futures
from dataclasses import replace
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np
from tqdm import tqdm

from feelbench import _native
from feelbench._benchmark.aggregate import Scores
from feelbench._benchmark.entrants import method_of, players_by_task, weights_hash
from feelbench._benchmark.evaluation import Evaluation, Record, Run
from feelbench._benchmark.method import Method
from feelbench._benchmark.protocol import CONDITIONS, EPISODES, NOMINAL
from feelbench._benchmark.result_file import MOST_EPISODES, bytes_of, read_record
from feelbench._benchmark.suite import current_suite
from feelbench._benchmark.trial import Trial, play_remotely
from feelbench._core.arguments import StrPath, value_of
from feelbench._core.engines import versions
from feelbench._core.output import output, write_file
from feelbench._remote.sending import MOST_CHUNKS_IN_FLIGHT, as_executor
from feelbench._scenarios.players import Player, name_of

_SAVE_EVERY_S = 2


def evaluate(
    players: Any,
    episodes: int | None = None,
    threads: int | None = None,
    executor: Any = None,
    *,
    method: Method | str | None = None,
    out: StrPath | None = None,
    resume: bool = False,
) -> Evaluation:
    """Scores players on the tasks, in every condition.

    Args:
        players: One for all tasks, or `{id: [one for each training run]}`. A player is as in
            `sweep`. Trained policies, or a folder of them, each go to the task that they learned.
        episodes: For each condition. By default the protocol's 48, which a leaderboard needs.
        threads: By default one per core, or one for each job on an executor.
        executor: A `concurrent.futures` executor or a Dask client to play on.
        method: How the players were made, or only a name for that.
        out: A result file to write. A new one is marked as partial until the end.
        resume: Keeps what an interrupted run of the same players left in `out`.
    """
    episodes = EPISODES if episodes is None else episodes
    if not isinstance(episodes, int | np.integer) or not 1 <= episodes <= MOST_EPISODES:
        raise ValueError(f"episodes must be from 1 to {MOST_EPISODES}, not {episodes!r}")
    if not isinstance(method, Method | str | None):
        raise ValueError(f"method must be a name or a fb.benchmark.Method, not {method!r}")
    if resume and out is None:
        raise ValueError("resume needs a result file, as out")
    if threads is not None:
        _native.check_threads(value_of(threads))
    executor = None if executor is None else as_executor(executor)
    entrants = players_by_task(players)
    if not isinstance(method, Method):
        method = method_of(players, entrants) if method is None else Method(method)
    runs = {task: [_run_of(task, *it) for it in enumerate(each)] for task, each in entrants.items()}
    record = Record(current_suite(), method, versions(), int(episodes), runs)
    is_replacing = False
    if out is not None and Path(out).exists():
        earlier = read_record(out)
        _check_follows(earlier, record, out, resume)
        record = replace(record, runs=earlier.runs) if resume else record
        is_replacing = not resume
    trials = [
        Trial(task, run, condition, player, record.episodes, threads)
        for task, each in entrants.items()
        for run, player in enumerate(each)
        for condition in CONDITIONS
        if condition not in record.runs[task][run].returns
    ]
    if out is not None and is_replacing:
        with output(out) as replacement:
            _play(trials, record, executor, None)
            replacement.write(bytes_of(record))
    else:
        _play(trials, record, executor, out)
    return Evaluation(record)


def _run_of(task: str, run: int, player: Player) -> Run:
    """One episode is played first, so that a misfit shows at once."""
    first = Trial(task, run, NOMINAL, player, 1)
    played = first.first_state_hash()
    if isinstance(player, str):
        return Run(player, player)
    if weights := weights_hash(player):
        return Run(name_of(player), f"weights {weights}")
    repeats = first.first_state_hash() == played
    return Run(name_of(player), f"play {played}" if repeats else f"random {name_of(player)} {run}")


def _check_follows(earlier: Record, record: Record, out: StrPath, resume: bool) -> None:
    """Only the same players' results may be replaced, and not by fewer."""

    def marks(it: Record) -> dict[str, object]:
        players = {task: [run.hash for run in runs] for task, runs in it.runs.items()}
        return {
            "players": players,
            "episodes": it.episodes,
            "suite": it.suite,
            "versions": it.versions,
        }

    changed = [name for name, it in marks(record).items() if marks(earlier)[name] != it]
    if resume and changed:
        raise ValueError(f"'{out}' cannot be resumed, since its {' and '.join(changed)} differ")
    if "players" in changed:
        raise ValueError(f"'{out}' holds the results of other players; name another file")
    if earlier.episodes > record.episodes:
        raise ValueError(f"'{out}' holds more episodes than this would; name another file")


def _play(trials: Sequence[Trial], record: Record, executor: Any, out: StrPath | None) -> None:
    def save() -> float:
        if out is not None:
            write_file(out, bytes_of(record))
        return time.monotonic()

    saved_s = save()
    played = (it.returns() for it in trials) if executor is None else _on(executor, trials)
    try:
        with contextlib.closing(played):
            for trial, returns in zip(tqdm(trials, disable=None, leave=False), played, strict=True):
                record.runs[trial.task][trial.run].returns[trial.condition] = returns
                saved_s = save() if time.monotonic() > saved_s + _SAVE_EVERY_S else saved_s
    finally:
        save()


def _on(executor: Any, trials: Sequence[Trial]) -> Generator[Scores, None, None]:
    """In order."""
    sent = (
        executor.submit(play_remotely, cloudpickle.dumps(replace(it, threads=it.threads or 1)))
        for it in trials
    )
    waiting: list[futures.Future[Scores]] = list(itertools.islice(sent, MOST_CHUNKS_IN_FLIGHT))
    try:
        while waiting:
            yield waiting.pop(0).result()
            waiting += itertools.islice(sent, 1)
    finally:
        for future in waiting:
            future.cancel()
