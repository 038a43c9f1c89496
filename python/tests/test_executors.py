import os
import pickle
import shutil
import signal
import traceback
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from distributed import Client, LocalCluster
from PIL import Image

import feelbench as fb
from feelbench._remote import sending

GRID = {"engine": fb.engines(), "fps": [30, 60, 90]}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=tmp_path_factory.mktemp("workers"),
            silence_logs=50,
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


class Failing(ThreadPoolExecutor):
    """Runs some chunks, and then breaks down."""

    def __init__(self, chunks):
        super().__init__(1)
        self.left = chunks

    def submit(self, work, *arguments):
        self.left -= 1
        return super().submit(work, *arguments) if self.left >= 0 else super().submit(divmod, 1, 0)


def test_dask_gives_the_local_bytes_with_files_that_the_workers_cannot_see(client):
    # The workers started in another folder, so these relative paths mean nothing to them.
    Path("frames.txt").write_text("16\n20\n33\n")
    Image.fromarray(np.random.default_rng(0).integers(100, 110, (32, 32), np.uint8)).save("map.png")
    grid = {"engine": GRID["engine"], "capture": ["frames.txt", np.array([0.01, 0.05])]}
    options = {
        "params": {"heightmap": "map.png", "duration_s": 2, "preset": "perspective"},
        "script": [{"at_s": 0.1, "seat": "top2", "steer_x": 1}],
        "policy": lambda seen: [0, -1, 0],
        "seeds": 21,
        "first_seed": 5,
    }
    remote = fb.sweep("top_battle", grid, executor=client, out="remote.csv", **options)
    assert remote.equals(fb.sweep("top_battle", grid, out="local.csv", **options))
    for suffix in (".csv", ".csv.json"):
        assert Path(f"remote{suffix}").read_bytes() == Path(f"local{suffix}").read_bytes()


def test_dask_gives_the_local_table_when_a_worker_is_killed_midway(client):
    mark, own_process = Path("killed").absolute(), os.getpid()

    class Saboteur:
        def for_episode(self, seed):
            if seed == 20 and os.getpid() != own_process and not mark.exists():
                mark.touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return lambda seen: [1, 1]

    remote = fb.sweep("jump", GRID, seeds=40, policy=Saboteur(), executor=client)
    assert mark.exists()
    assert remote.equals(fb.sweep("jump", GRID, seeds=40, policy=Saboteur()))


def test_an_exception_on_a_worker_arrives_with_its_traceback(client):
    class Broken(fb.Scenario):
        def before_step(self, step):
            raise KeyError("lost")

    with pytest.raises(KeyError, match="lost") as caught:
        fb.sweep(Broken, executor=client)
    assert "in before_step" in "".join(traceback.format_exception(caught.value))


def test_dask_plays_a_python_file_that_the_workers_cannot_see(client):
    shutil.copy(Path(__file__).parent / "tug" / "tug.py", ".")
    Path("wind.txt").write_text("3")
    options = {"params": {"wind": "wind.txt"}, "seeds": 30}
    remote = fb.sweep("tug.py", GRID, executor=client, **options)
    assert remote.equals(fb.sweep("tug.py", GRID, **options))


def test_a_process_pool_gives_the_local_summary():
    with ProcessPoolExecutor(2) as pool:
        remote = fb.sweep(
            "jump", GRID, params={"jitter": 0.2}, seeds=50, summary=True, executor=pool
        )
    assert remote.equals(fb.sweep("jump", GRID, params={"jitter": 0.2}, seeds=50, summary=True))


def test_a_worker_with_another_version_is_refused():
    class Stale(ThreadPoolExecutor):
        def submit(self, work, versions, chunk):
            return super().submit(work, versions | {"feelbench": "0.0.1"}, chunk)

    with Stale() as pool, pytest.raises(RuntimeError, match=r"the sweep needs .*0\.0\.1"):
        fb.sweep("jump", executor=pool)


@pytest.mark.parametrize("out", ["table.csv", "table.parquet"])
def test_a_broken_run_resumes_with_only_what_is_left(out, monkeypatch):
    monkeypatch.setattr(sending, "CHUNK_S", 0)  # One episode to a chunk.
    whole = fb.sweep("jump", GRID, seeds=64)
    with Failing(40) as pool, pytest.raises(ZeroDivisionError):
        fb.sweep("jump", GRID, seeds=64, out=out, executor=pool)
    with Failing(len(whole) - 40) as pool:
        assert fb.sweep("jump", GRID, seeds=64, out=out, executor=pool, resume=True).equals(whole)
    stored = fb.load_results(out)
    assert stored.equals(whole)
    assert stored.attrs == whole.attrs
    with Failing(0) as pool:
        assert fb.sweep("jump", GRID, seeds=64, out=out, executor=pool, resume=True).equals(whole)
    with pytest.raises(ValueError, match="a different sweep"):
        fb.sweep("jump", GRID, seeds=65, out=out, resume=True)


def test_a_finished_parquet_file_is_not_taken_for_that_of_a_changed_policy():
    fb.sweep("jump", policy=lambda _: [0, 1], out="table.parquet")
    with pytest.raises(ValueError, match="another result"):
        fb.sweep("jump", policy=lambda _: [0, 0], out="table.parquet", resume=True)


class Counting(ThreadPoolExecutor):
    def __init__(self):
        super().__init__(2)
        self.rows = []

    def submit(self, work, versions, pickled):
        self.rows.append(len(pickle.loads(pickled)[0].rows))
        return super().submit(work, versions, pickled)


def test_slow_episodes_go_one_to_a_chunk_and_quick_ones_together(monkeypatch):
    monkeypatch.setattr(sending, "FEWEST_CHUNKS", 4)
    for chunk_s, largest in ((1e-9, 1), (1e9, 10)):
        monkeypatch.setattr(sending, "CHUNK_S", chunk_s)
        with Counting() as pool:
            fb.sweep("jump", seeds=40, executor=pool)
        assert (sum(pool.rows), max(pool.rows)) == (40, largest)


def test_one_worker_bakes_the_map_of_a_sweep_that_it_can_finish(monkeypatch):
    monkeypatch.setattr(sending, "CHUNK_S", 1e9)
    monkeypatch.setattr(sending, "LONGEST_HEAD_START_S", 1e9)
    with Counting() as pool:
        fb.sweep("normals", params={"map_px": 64}, seeds=8, executor=pool)
    assert pool.rows == [8]


def test_a_report_runs_on_the_dask_scheduler_that_the_command_names(client, cli):
    before = client.run(lambda dask_worker: dask_worker.state.executed_count)
    cli(f"report --quick --claims 3 --executor {client.scheduler.address}")
    assert client.run(lambda dask_worker: dask_worker.state.executed_count) != before


def test_the_benchmark_trains_and_scores_on_dask_as_it_does_here(client):
    options = {"frames": 100_000, "tasks": ["runner_task"], "seeds": 2}
    for name, executor in (("here", None), ("there", client)):
        fb.benchmark.train(name, executor=executor, **options)
        fb.benchmark.evaluate(name, 2, executor=executor, out=f"{name}.json")
    assert Path("here.json").read_bytes() == Path("there.json").read_bytes()
