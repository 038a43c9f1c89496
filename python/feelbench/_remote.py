"""Runs a sweep's episodes on an executor, in chunks that carry all that they need.

Workers return only numbers. The caller's process writes the table, so its bytes are a local run's.
"""

import itertools
import json
import os
import pickle
import tempfile
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cloudpickle
from numpy.typing import NDArray

from feelbench import _native
from feelbench._draft import AnyScenario, Draft

FEWEST_CHUNKS = 64
MOST_EPISODES_IN_CHUNK = 2000
MOST_CHUNKS_IN_FLIGHT = 512

_Outcomes = tuple[NDArray[Any], list[int]]


@dataclass(frozen=True)
class _Chunk:
    scenario: AnyScenario
    points: list[dict[bytes, bytes]]
    seeds: int
    first_seed: int
    rows: range
    """Among those of its own points."""
    script: list[dict[str, Any]] | None
    players: dict[str, Any]
    path_names: set[bytes]
    data: dict[bytes, bytes | NDArray[Any]]
    """Each file's bytes, or array, by the value that names it."""


def versions() -> dict[str, str]:
    found: dict[str, str] = Draft("jump").metadata()["versions"]
    return found


def play_chunk(wanted: dict[str, str], pickled: bytes) -> _Outcomes:
    """Runs on a worker. Every release must keep this name and check the versions first."""
    if versions() != wanted:
        raise RuntimeError(f"a worker has {versions()}, but the sweep needs {wanted}")
    chunk: _Chunk = pickle.loads(pickled)
    draft = Draft(chunk.scenario, script=chunk.script, policy=chunk.players)
    with tempfile.TemporaryDirectory() as folder:
        local: dict[bytes, bytes] = {}
        for index, (name, content) in enumerate(chunk.data.items()):
            if isinstance(content, bytes):
                path = Path(folder, f"{index}{Path(os.fsdecode(name)).suffix}")
                path.write_bytes(content)
                local[name] = os.fsencode(path)
            else:
                draft.value_of("capture" if content.ndim == 1 else "heightmap", content)
        values = [
            local.get(value, value) if name in chunk.path_names else value
            for point in chunk.points
            for name, value in point.items()
        ]
        draft.override_with([], [_native.Axis(list(chunk.points[0]), values)])
        draft.set_seeds(str(chunk.seeds).encode())
        draft.set_first_seed(str(chunk.first_seed).encode())
        return _native.Job(draft).play_rows(chunk.rows.start, chunk.rows.stop)


def fetcher(
    executor: Any, scenario: AnyScenario, draft: Draft, job: _native.Job
) -> Callable[[int], Iterator[_Outcomes]]:
    """What gives the outcomes of a job's rows from one on, in order."""
    if hasattr(executor, "get_executor"):
        executor = executor.get_executor(pure=False)  # Dask's own adapter.
    if not hasattr(executor, "submit"):
        raise ValueError(f"executor must be an Executor or a Dask client, not {executor!r}")
    own_versions = versions()

    def fetch(first_row: int) -> Iterator[_Outcomes]:
        futures = (
            executor.submit(play_chunk, own_versions, cloudpickle.dumps(chunk))
            for chunk in _chunks(scenario, draft, job, first_row)
        )
        waiting: deque[Future[_Outcomes]] = deque()
        try:
            waiting.extend(itertools.islice(futures, MOST_CHUNKS_IN_FLIGHT))
            while waiting:
                yield waiting[0].result()
                waiting.popleft()
                waiting.extend(itertools.islice(futures, 1))
        finally:
            for future in waiting:
                future.cancel()

    return fetch


def _chunks(scenario: AnyScenario, draft: Draft, job: _native.Job, first: int) -> Iterator[_Chunk]:
    metadata = json.loads(job.metadata(False))
    seeds, events = metadata["seeds"], metadata["script"]
    script = events and [
        {"at_s": e["at_s"], "seat": e["seat"], e["action"]: e["value"]} for e in events
    ]
    paths = {it["name"].encode() for it in draft.description["parameters"] if it["type"] == "path"}
    data: dict[bytes, bytes | NDArray[Any]] = {**draft.arrays}
    for name in {asset.name for asset in job.assets()} - data.keys():
        data[name] = Path(os.fsdecode(name)).read_bytes()

    size = min(MOST_EPISODES_IN_CHUNK, -(-job.episodes() // FEWEST_CHUNKS))
    for start in range(first, job.episodes(), size):
        stop = min(start + size, job.episodes())
        points = [dict(job.given_at(i)) for i in range(start // seeds, (stop - 1) // seeds + 1)]
        used = {point[name] for point in points for name in paths & point.keys()}
        yield _Chunk(
            scenario=scenario.with_file("") if isinstance(scenario, type) else metadata["scenario"],
            points=points,
            seeds=seeds,
            first_seed=metadata["first_seed"],
            rows=range(start % seeds, start % seeds + stop - start),
            script=script,
            players=draft.players,
            path_names=paths,
            data={name: data[name] for name in used & data.keys()},
        )
