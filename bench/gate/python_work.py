"""The benchmarks of the Python layer: python_work.py [NAME [COUNTER.so]]

With no name it lists them. The gate runs this file on the packages of earlier commits too, so it
uses only public names. With the counter, it runs the work once, and that is all Callgrind sees.
"""

import ctypes
import gc
import json
import sys
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import feelbench as fb

Work = Callable[[], Any]
"""Every call does the same, and gives an array of what it found."""


def sweep() -> Work:
    """Its episodes are one frame long, so the work is that of the settings and the table."""
    axes: dict[str, Any] = {"fps": range(30, 130), "engine": fb.engines()}
    return lambda: fb.sweep("jump", axes, params={"duration_s": 0.001}, seeds=2, threads=1)["steps"]


def traced_runs() -> Work:
    return lambda: [fb.run("jump", seed=it, trace=True).metrics["apex_px"] for it in range(10)]


def compare() -> Work:
    table = fb.sweep("jump", {"fps": range(30, 80), "engine": fb.engines()}, seeds=4, threads=1)
    return lambda: fb.compare(table).select_dtypes("number")


def steps_of(env: Any, count: int) -> Work:
    actions = np.full(env.action_space.shape, 0.5, np.float32)

    def work() -> Any:
        env.reset(seed=0)
        return [env.step(actions)[0] for _ in range(count)]

    return work


def policy() -> Work:
    return lambda: fb.run("sword_swing", policy=lambda _: [0.5, 0.5], duration_s=20).steps


def own_scenario() -> Work:
    file = Path(__file__).parents[1] / "speed" / "python_jump.py"
    return lambda: fb.sweep(file, seeds=50, threads=1)["apex_px"]


WORKLOADS: dict[str, Callable[[], Work]] = {
    "python/sweep": sweep,
    "python/run": traced_runs,
    "python/compare": compare,
    "python/env": lambda: steps_of(fb.Env("sword_swing", duration_s=10), 500),
    "python/vector": lambda: steps_of(fb.VectorEnv("gravity_runner", 4, threads=1), 200),
    "python/policy": policy,
    "python/scenario": own_scenario,
}


def measure(name: str, counter: str | None = None) -> dict[str, Any]:
    work = WORKLOADS[name]()
    found = np.asarray(work(), float)
    gc.disable()  # When it runs depends on all that was imported.
    library = ctypes.PyDLL(counter) if counter else None
    start_s = time.perf_counter()
    if library:
        library.start_counting()
    work()
    if library:
        library.stop_counting()
    time_us = 1e6 * (time.perf_counter() - start_s)
    return {"real_time": time_us, "label": f"h{zlib.crc32(found.tobytes()):08x}"}


def main(arguments: list[str]) -> str:
    if not arguments:
        return "\n".join(WORKLOADS)
    try:
        return json.dumps(measure(*arguments))
    except Exception as error:  # An earlier commit may lack what a newer benchmark uses.
        return json.dumps({"error_occurred": True, "error_message": repr(error)})


if __name__ == "__main__":
    print(main(sys.argv[1:]))
