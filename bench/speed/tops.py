"""The speed of normal maps beside their peers, and of battles.

Every contender runs in every round, and a ratio is taken within each round. A peer whose normals
differ from feelbench's stops the benchmark.
"""

import functools
import json
import statistics
import subprocess
import time
from collections.abc import Callable
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

import feelbench as fb
from checkout import BUILD, write_results
from speed.measuring import on_one_core, quartiles, seconds_for
from speed.peers.normals import NumPyNormals, OpenCvNormals

ROUNDS = 31
CALLS = 15
HEIGHT_PX = 128
BATTLES = 100


def heights_of(side: int, dtype: str) -> NDArray[Any]:
    along_m = np.linspace(-8, 8, side)
    arena = {"add": ["bowl", "bumps"]}
    shares = fb.sample_arena(arena, along_m, along_m[:, np.newaxis]).height_m / 2
    heights: NDArray[Any] = np.round(shares * 255) if dtype == "uint8" else shares
    return heights.astype(dtype)


def race(side: int, dtype: str, method: str) -> dict[str, Any]:
    heights = heights_of(side, dtype)
    ours = functools.partial(
        fb.normal_map, heights, height_scale=HEIGHT_PX, method=method, dtype=dtype, threads=1
    )
    out = ours()
    peers = OpenCvNormals(heights, method, HEIGHT_PX).variants()
    numpy = NumPyNormals(heights, method, HEIGHT_PX)
    for peer in [*peers, numpy.normals]:
        inner = np.s_[1:-1, 1:-1]  # The peers have no one-sided border.
        np.testing.assert_allclose(peer()[inner], out[inner], atol=1 if dtype == "uint8" else 1e-3)
    # The copy reads half of these bytes and writes the other half.
    source, target = np.ones((2, (heights.nbytes + out.nbytes) // 2), np.uint8)
    timed = functools.partial(seconds_for, calls=CALLS if side <= 1024 else CALLS // 3)

    def plain_and_kept() -> float:
        kept = []
        return timed(lambda: kept.append(ours()))

    contenders: dict[str, Callable[[], float]] = {
        "reused": lambda: timed(lambda: ours(out=out)),
        "copy": lambda: timed(lambda: np.copyto(target, source)),
        "plain": lambda: timed(ours),
        "plain_and_kept": plain_and_kept,
        "opencv": lambda: min(map(timed, peers)),
        "numpy": lambda: timed(numpy.normals),
    }
    count = ROUNDS if side <= 1024 else ROUNDS // 4
    rounds = [{name: on_one_core(run) for name, run in contenders.items()} for _ in range(count)]
    pairs = [("opencv", name) for name in ("reused", "plain", "plain_and_kept")]
    return {
        "median_ms": {
            name: round(statistics.median(r[name] for r in rounds) * 1000, 3) for name in contenders
        },
        "time_ratio_quartiles": {
            f"{a} / {b}": quartiles([r[a] / r[b] for r in rounds])
            for a, b in [*pairs, ("numpy", "reused"), ("reused", "copy")]
        },
    }


def smoothing_ms(method: str, threads: int | None) -> list[float]:
    heights = heights_of(1024, "uint8")
    work = functools.partial(
        fb.normal_map, heights, height_scale=HEIGHT_PX, method=method, threads=threads
    )
    return quartiles([seconds_for(work) * 1000 for _ in range(CALLS)])


def instruction_set() -> str:
    """The one that Highway picks for the kernels on this processor."""
    flags = ["--benchmark_filter=^world/box2d", "--benchmark_min_time=0", "--benchmark_format=json"]
    printed = subprocess.check_output([BUILD / "feelbench_suite", *flags])
    name: str = json.loads(printed)["context"]["instruction_set"]
    return name.replace("AVX3", "AVX-512")


def times_real_time(engine: str) -> float:
    start = time.perf_counter()
    table = fb.sweep("top_battle", params={"engine": engine}, seeds=BATTLES, threads=1)
    return float(table["elapsed_s"].sum()) / (time.perf_counter() - start)


def main() -> None:
    cv2.setNumThreads(1)
    figures: dict[str, Any] = {
        f"{method} {side} {dtype}": race(side, dtype, method)
        for side, dtype in [(1024, "float32"), (1024, "uint8"), (4096, "float32")]
        for method in ("central", "sobel")
    }
    figures["1024 uint8 ms quartiles"] = {
        name: [smoothing_ms(name, it) for it in (1, None)] for name in ("bezier", "dequantize")
    }
    figures["instruction set"] = instruction_set()
    figures["battle times real time quartiles"] = {
        engine: quartiles(
            [on_one_core(functools.partial(times_real_time, engine)) for _ in range(CALLS)]
        )
        for engine in fb.engines()
    }
    write_results("speed/tops", figures, {"opencv": cv2.__version__, "numpy": np.__version__})


if __name__ == "__main__":
    main()
