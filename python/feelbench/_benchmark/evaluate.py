"""Plays the protocol."""

import contextlib
import itertools
import time
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent import futures
from dataclasses import asdict, replace
from typing import Any

import cloudpickle
import numpy as np
from tqdm import tqdm

from feelbench import _native
from feelbench._benchmark.aggregate import Scores
from feelbench._benchmark.entrants import method_of, players_by_task, weights_hash
from feelbench._benchmark.evaluation import Evaluation, Record, Run
from feelbench._benchmark.method import Method
from feelbench._benchmark.protocol import EPISODES, NOMINAL
from feelbench._benchmark.result_file import MOST_EPISODES
from feelbench._benchmark.saving import Destination
from feelbench._benchmark.suite import current_suite
from feelbench._benchmark.trial import Trial, play_remotely
from feelbench._core.arguments import StrPath, value_of
from feelbench._core.engines import versions
from feelbench._remote.sending import MOST_CHUNKS_IN_FLIGHT, as_executor
from feelbench._scenarios.players import Player, name_of, portable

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
        method: How the players were made, or only a name for that. A folder from `train` says
            it itself, and so does an earlier result in `out`.
        out: A result file to write. It is marked as partial until the end.
        resume: Keeps what an interrupted run of the same players left in `out`.
    """
    if not isinstance(method, Method | str | None):
        raise ValueError(f"method must be a name or a fb.benchmark.Method, not {method!r}")
    said = (
        {} if method is None else asdict(method) if isinstance(method, Method) else {"name": method}
    )
    return evaluate_as(said, players, episodes, threads, executor, out, resume)


def evaluate_as(
    said: Mapping[str, Any],
    players: Any,
    episodes: int | None,
    threads: int | None,
    executor: Any,
    out: StrPath | None,
    resume: bool,
) -> Evaluation:
    """`said` has some fields of the method. The rest are those in `out`, or the players'."""
    episodes = EPISODES if episodes is None else episodes
    if not isinstance(episodes, int | np.integer) or not 1 <= episodes <= MOST_EPISODES:
        raise ValueError(f"episodes must be from 1 to {MOST_EPISODES}, not {episodes!r}")
    if resume and out is None:
        raise ValueError("resume needs a result file, as out")
    if threads is not None:
        _native.check_threads(value_of(threads))
    executor = None if executor is None else as_executor(executor)
    entrants = players_by_task(players)
    destination = None if out is None else Destination(out, resume)
    known = destination.method if destination else None
    method = replace(known or method_of(players, entrants), **said)
    runs = {task: [_run_of(task, *it) for it in enumerate(each)] for task, each in entrants.items()}
    record = Record(current_suite(), method, versions(), int(episodes), runs)
    if destination:
        destination.check(record)
        record = replace(record, runs=(destination.resumed or record).runs)
    trials = [
        Trial(task, run, condition, entrants[task][run], record.episodes, threads)
        for task, run, condition in record.unplayed()
    ]
    with destination.saver(record) if destination else contextlib.nullcontext(lambda: None) as save:
        _play(trials, record, executor, save)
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


def _play(trials: Sequence[Trial], record: Record, executor: Any, save: Callable[[], None]) -> None:
    save()
    saved_s = time.monotonic()
    played = (it.returns() for it in trials) if executor is None else _on(executor, trials)
    try:
        with contextlib.closing(played):
            for trial, returns in zip(tqdm(trials, disable=None, leave=False), played, strict=True):
                record.runs[trial.task][trial.run].returns[trial.condition] = returns
                if time.monotonic() > saved_s + _SAVE_EVERY_S:
                    save()
                    saved_s = time.monotonic()
    finally:
        save()


def _on(executor: Any, trials: Sequence[Trial]) -> Generator[Scores, None, None]:
    """In order."""
    packed = (replace(it, player=portable(it.player), threads=it.threads or 1) for it in trials)
    sent = (executor.submit(play_remotely, cloudpickle.dumps(it)) for it in packed)
    waiting: list[futures.Future[Scores]] = list(itertools.islice(sent, MOST_CHUNKS_IN_FLIGHT))
    try:
        while waiting:
            yield waiting.pop(0).result()
            waiting += itertools.islice(sent, 1)
    finally:
        for future in waiting:
            future.cancel()
