"""Sends a sweep to an executor in chunks, and takes their outcomes in order.

Workers return only numbers. The caller's process writes the table, so its bytes are a local run's.
"""

import dataclasses
import functools
import json
import math
import os
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent import futures
from typing import Any

import cloudpickle

from feelbench import _native
from feelbench._core.engines import versions
from feelbench._games.files import files_of
from feelbench._games.scenario import GameScenario, GameSpec
from feelbench._remote import play_chunk
from feelbench._remote.files import Bundle
from feelbench._remote.worker import Chunk, Content, Outcomes, Played
from feelbench._scenarios.builder import AnyScenario, SweepBuilder
from feelbench._scenarios.players import names_in, portable
from feelbench._scenarios.policy import Policy

FEWEST_CHUNKS = 64
MOST_EPISODES_IN_CHUNK = 2000
MOST_CHUNKS_IN_FLIGHT = 512
CHUNK_S = 0.25
"""About what a chunk takes, since a worker cannot be stopped in one, and its rows come together."""
LONGEST_HEAD_START_S = 1.0

# A file goes unasked with its first few chunks, or with as many as fit in so many bytes. After
# that, the workers probably have it, and one that does not asks.
FEWEST_COPIES = 4
UNASKED_BYTES = 8_000_000


def as_executor(executor: Any) -> Any:
    if hasattr(executor, "get_executor"):
        executor = executor.get_executor(pure=False)  # Dask's own adapter.
    if not hasattr(executor, "submit"):
        raise ValueError(f"executor must be an Executor or a Dask client, not {executor!r}")
    return executor


def fetcher(
    executor: Any, builder: SweepBuilder, plan: _native.Plan, trace: bool | str
) -> Callable[[int], Iterator[Outcomes]]:
    """What gives the outcomes of a plan's rows from one on, in order."""
    executor = as_executor(executor)
    contents: dict[bytes, Content] = {**builder.in_memory}
    for asset in plan.assets():
        if asset.name not in contents:
            contents[asset.name] = Bundle.read([asset.name, *asset.other_files])
    scenario, code = _portable(builder)
    if code:
        contents[code[0]] = Bundle.read(code)
    chunk_of = _chunk_maker(builder, plan, scenario=scenario, code=b"".join(code[:1]), trace=trace)
    sender = _Sender(executor, chunk_of, contents)
    has_maps = "heightmap" in names_in(builder.description, "parameters")
    return lambda first: _in_order(sender, range(first, plan.episodes()), has_maps)


def _portable(builder: SweepBuilder) -> tuple[AnyScenario | GameSpec, list[bytes]]:
    """What a worker makes the scenario from, and the files of its plug-in or game."""
    defined = builder.definition()
    if isinstance(defined, bytes):
        plugin = defined.rpartition(b":")[0]
        return builder.description["name"], [plugin] if plugin else []
    if issubclass(defined, GameScenario):
        return defined.spec, [os.fsencode(it) for it in files_of(defined.spec.game.root)]
    return defined.with_file(""), []


class _Parcel:
    """A chunk that has been sent to an executor."""

    def __init__(
        self, executor: Any, chunk: Chunk, contents: dict[bytes, Content], is_bare: bool
    ) -> None:
        self._executor, self._chunk, self._contents = executor, chunk, contents
        self._send(is_bare)

    def is_done(self) -> bool:
        """Sends it again if its worker has asked for its contents."""
        future = self.future
        if not future.done():
            return False
        has_result = not future.cancelled() and not future.exception()
        if self._is_bare and has_result and future.result() is None:
            self._send(is_bare=False)
            return False
        return True

    def _send(self, is_bare: bool) -> None:
        self._is_bare = is_bare and bool(self._contents)
        pickled = cloudpickle.dumps((self._chunk, {} if is_bare else self._contents))
        self.future: futures.Future[Played] = self._executor.submit(play_chunk, versions(), pickled)


class _Sender:
    def __init__(
        self,
        executor: Any,
        chunk_of: Callable[[range, float], Chunk],
        contents: dict[bytes, Content],
    ) -> None:
        self._executor, self._chunk_of, self._contents = executor, chunk_of, contents
        self._copies_left = {
            value: max(FEWEST_COPIES, UNASKED_BYTES // max(1, _bytes_in(content)))
            for value, content in contents.items()
        }

    def send(self, rows: range, most_s: float = math.inf) -> _Parcel:
        chunk = self._chunk_of(rows, most_s)
        named = {point.get(name) for point in chunk.points for name in chunk.path_names}
        named.add(chunk.code)
        used = {value: content for value, content in self._contents.items() if value in named}
        for value in used:
            self._copies_left[value] -= 1
        files = {value: it.name for value, it in used.items() if isinstance(it, Bundle)}
        chunk = dataclasses.replace(chunk, files=files)
        return _Parcel(self._executor, chunk, used, all(self._copies_left[it] < 0 for it in used))


def _bytes_in(content: Content) -> int:
    parts = content.arrays.values() if isinstance(content, Policy) else [content]
    return sum(it.nbytes for it in parts)


def _head_start(sender: _Sender, rows: range) -> Played | None:
    """One worker starts alone, so that the others bake no maps for a sweep that it can finish."""
    parcel = sender.send(rows[:MOST_EPISODES_IN_CHUNK], CHUNK_S)
    until_s = time.monotonic() + LONGEST_HEAD_START_S
    try:
        while not parcel.is_done() and time.monotonic() < until_s:
            futures.wait([parcel.future], timeout=0.05)
        return parcel.future.result() if parcel.future.done() else None
    finally:
        parcel.future.cancel()


def _outcomes_of(played: Played) -> Iterator[Outcomes]:
    """The rows before an error come first."""
    yield played.outcomes
    if played.error is not None:
        raise cloudpickle.loads(played.error)


def _in_order(sender: _Sender, rows: range, has_maps: bool) -> Iterator[Outcomes]:
    """Episodes go one to a chunk until a worker has said how long they take."""
    largest = min(MOST_EPISODES_IN_CHUNK, -(-len(rows) // FEWEST_CHUNKS))
    episode_s = math.inf
    if rows and has_maps and (played := _head_start(sender, rows)):
        episode_s, rows = played.episode_s, rows[len(played.outcomes[1]) :]
        yield from _outcomes_of(played)
    waiting: deque[_Parcel] = deque()
    try:
        while rows or waiting:
            size = max(1, min(largest, int(CHUNK_S / episode_s)))
            room = FEWEST_CHUNKS if math.isinf(episode_s) else MOST_CHUNKS_IN_FLIGHT
            if rows and len(waiting) < room:
                waiting.append(sender.send(rows[:size]))
                rows = rows[size:]
            elif waiting[0].is_done():
                played = waiting.popleft().future.result()
                episode_s = played.episode_s
                yield from _outcomes_of(played)
            elif futures.wait([waiting[0].future], timeout=0.05).not_done:
                for parcel in waiting:
                    parcel.is_done()
    finally:
        for parcel in waiting:
            parcel.future.cancel()


def _chunk_maker(
    builder: SweepBuilder,
    plan: _native.Plan,
    *,
    scenario: AnyScenario | GameSpec,
    code: bytes,
    trace: bool | str,
) -> Callable[[range, float], Chunk]:
    metadata = json.loads(plan.metadata())
    seeds, events = metadata["seeds"], metadata["script"]
    script = events and [
        {"at_s": e["at_s"], "seat": e["seat"], e["action"]: e["value"]} for e in events
    ]
    paths = [it["name"] for it in builder.description["parameters"] if it["type"] == "path"]
    chunk_of = functools.partial(
        Chunk,
        sweep_id=secrets.token_hex(),
        scenario=scenario,
        code=code,
        reads_files=isinstance(scenario, type) or bool(code),
        metrics=names_in(builder.description, "metrics"),
        seeds=seeds,
        first_seed=metadata["first_seed"],
        script=script,
        trace=trace,
        returns=plan.has_returns(),
        players={seat: portable(it) for seat, it in builder.players.items()},
        recorded_policies=_native.recorded_policies(builder),
        recorded_frames=plan.frames(),
        path_names={it.encode() for it in paths},
        files={},
    )
    return lambda rows, most_s: chunk_of(
        points=[dict(plan.given_at(i)) for i in range(rows[0] // seeds, rows[-1] // seeds + 1)],
        rows=range(rows[0] % seeds, rows[0] % seeds + len(rows)),
        most_s=most_s,
    )
