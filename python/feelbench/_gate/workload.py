"""The episodes of one scenario that the gate times, as one copy of the repository plays them."""

import cProfile
import os
import random
import resource
import time
from collections import defaultdict
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from feelbench import _native
from feelbench._core.arguments import Value
from feelbench._gate.copies import Copy
from feelbench._gate.imports import place_in
from feelbench._gate.standalone import GateError
from feelbench._scenarios.builder import SweepBuilder

BATCHES = 8
MOST_SEEDS_IN_BATCH = 200

REST = "the engine and the episode loop"
"""In a profile, all that is not within a function of the repository."""

Point = dict[str, Value]
"""The values of the parameters that a scenario file sweeps."""


class Batch(NamedTuple):
    """A run of seeds at one point."""

    point: Point
    first_row: int
    episodes: int


class Played(NamedTuple):
    spent_s: float
    game_s: float
    """The episodes' length by the player's clock."""
    steps: int
    hashes: list[int]
    waited: bool
    """Whether it slept, or waited for a file or another process."""


class Cost(NamedTuple):
    """Of a function, with the libraries that it calls but without the repository's functions."""

    spent_s: float = 0
    calls: int = 0


class Workload:
    def __init__(self, copy: Copy, scenario: str) -> None:
        self._copy, self._scenario = copy, scenario
        self._assets = _native.Assets()
        self._plans: dict[str, _native.Plan] = {}
        description = SweepBuilder(scenario).description
        self._parameters = {it["name"] for it in description["parameters"]}
        self._elapsed_column = [it["name"] for it in description["metrics"]].index("elapsed_s")

    def points(self) -> list[Point]:
        """A few from across its sweep, and the same ones every time."""
        plan = self._plan_of({}, seeds=None)
        swept = {name.strip().lower() for name in plan.swept()}
        drawn = random.Random(0).sample(range(plan.points()), min(BATCHES, plan.points()))
        return [
            {name.decode(): value for name, value in plan.given_at(it) if name.decode() in swept}
            for it in drawn
        ]

    def play(self, batch: Batch) -> Played:
        """Its time leaves out any that other processes took on the core."""
        plan = self._plan_at(batch.point)
        rows = (batch.first_row, batch.first_row + batch.episodes)
        waits, unqueued_s, busy_s = _waits(), _unqueued_s(), time.process_time()
        (measures, hashes, *_), _, raise_any_error = plan.play_rows(*rows, float("inf"), False)
        busy_s, unqueued_s = time.process_time() - busy_s, _unqueued_s() - unqueued_s
        waited = _waits() > waits
        raise_any_error()
        if busy_s <= 0:
            raise GateError("this machine's processor clock is too coarse to time an episode")
        return Played(
            max(busy_s, unqueued_s) if waited else busy_s,
            float(measures[:, self._elapsed_column].sum()),
            int(measures[:, -2].sum()),
            hashes,
            waited,
        )

    def profile(self, batch: Batch, waits: bool) -> dict[str, Cost]:
        """By `FILE: FUNCTION`, with no line number, so that the commits' names match."""
        plan = self._plan_at(batch.point)
        clock = _unqueued_s if waits else time.process_time
        profile = cProfile.Profile(clock, builtins=False)
        rows = (batch.first_row, batch.first_row + batch.episodes)
        start_s = clock()
        *_, raise_any_error = profile.runcall(plan.play_rows, *rows, float("inf"), False)
        whole_s = clock() - start_s
        raise_any_error()
        costs: dict[str, Cost] = defaultdict(Cost)
        for entry in profile.getstats():
            if name := self._name_of(entry.code):
                called = (it for it in entry.calls or () if not self._name_of(it.code))
                spent_s = entry.inlinetime + sum(it.totaltime for it in called)
                old = costs[name]
                costs[name] = Cost(old.spent_s + spent_s, old.calls + entry.callcount)
        return {**costs, REST: Cost(whole_s - sum(it.spent_s for it in costs.values()))}

    def _name_of(self, code: CodeType | str) -> str | None:
        if isinstance(code, str) or code.co_filename.startswith("<"):
            return None
        file = Path(os.path.abspath(code.co_filename))  # noqa: PTH100
        if not file.is_relative_to(self._copy.root):
            return None
        function = code.co_qualname.partition(".<locals>")[0]
        return f"{os.path.relpath(file, self._copy.here)}: {function}"

    def _plan_at(self, point: Point) -> _native.Plan:
        key = repr(point)
        if key not in self._plans:
            known = {name: it for name, it in point.items() if name in self._parameters}
            self._plans[key] = self._plan_of(known, BATCHES * MOST_SEEDS_IN_BATCH)
        return self._plans[key]

    def _plan_of(self, point: Point, seeds: int | None) -> _native.Plan:
        builder = SweepBuilder(self._scenario)
        if builder.is_recording():
            raise GateError("a recording has only one episode; gate its scenario instead")
        builder.share_assets(self._assets)
        builder.override_with([(name.encode(), it) for name, it in point.items()], [])
        builder.choose_seeds(seeds)
        plan = _native.Plan(builder)
        for path in map(os.fsdecode, plan.inputs()):
            if place_in(self._copy, path):
                raise GateError(f"it reads {path} from the checkout; name that by a relative path")
        return plan


def _waits() -> int:
    return resource.getrusage(resource.RUSAGE_THREAD).ru_nvcsw


def _unqueued_s() -> float:
    """A clock that stops while this thread queues for a core, and runs while it waits for anything
    else. On a kernel that does not count the queueing, it is the processor time."""
    try:
        file = os.open("/proc/thread-self/schedstat", os.O_RDONLY)
    except OSError:
        return time.process_time()
    try:
        while True:  # Until no queueing has come between the two readings.
            queued_ns = os.pread(file, 100, 0).split()[1]
            now_s = time.perf_counter()
            if queued_ns == os.pread(file, 100, 0).split()[1]:
                return now_s - int(queued_ns) / 1e9
    finally:
        os.close(file)
