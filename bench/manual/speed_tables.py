"""The tables of the page on performance. A part has the name of its function."""

import textwrap
from typing import Any

from feelbench._core.engines import ENGINE_TITLES
from manual import speed_of_games, speed_of_tools
from manual.numbers import (
    by_engine,
    engine_row,
    engine_table,
    measured_on,
    ratio,
    report,
    table,
    times,
)


def machine() -> str:
    reports = [report(name) for name in ("growth", "jump", "clash", "tops", "env")]
    versions = {name: version for it in reports for name, version in it["versions"].items()}
    machines = " and ".join(sorted({report(name)["machine"] for name in ("slices", "growth")}))
    listed = ", ".join(f"{it} {version}" for it, version in versions.items() if it != "feelbench")
    return textwrap.fill(f"Unless a table says otherwise, it is {machines}, with {listed}.", 100)


def headlines() -> str:
    bindings = map(times, by_engine("jump", "{}", "ratio_quartiles", "python / binding"))
    bare = map(times, by_engine("jump", "{}", "ratio_quartiles", "cli / bare"))
    env = report("env")
    sobel = report("tops")["sobel 1024 float32"]["time_ratio_quartiles"]
    rows = [
        ["A jump sweep, on one core", "{} pybox2d, {} pybullet".format(*bindings)],
        ["The same, with its CSV", "{} a bare C++ loop on Box2D, {} one on Bullet".format(*bare)],
        [
            "256 `GravityRunner` environments, on two threads",
            f"{times(env['box2d_over_gymnasium'])} Gymnasium's LunarLander, "
            f"{times(env['box2d_over_envpool'])} EnvPool's",
        ],
        [
            "Training on that runner, on one thread",
            f"{times(report('training')['native_over_sb3'])} Stable-Baselines3",
        ],
        [
            "A 1024² Sobel normal map, on one core",
            f"{times(sobel['opencv / reused'])} OpenCV, {times(sobel['numpy / reused'])} NumPy",
        ],
    ]
    return table(["Work", "Speed"], rows)


def release() -> str:
    rows = [
        engine_row(
            f"`{name}`" if " " not in name else name.capitalize(), ratio, "release", "{}", name
        )
        for name in report("release")["box2d"]
    ]
    own_s, needed_s = (it[1] for it in report("release")["import_s"].values())
    imports = (
        f"Starting Python and importing feelbench takes {own_s} s, and Gymnasium alone, which it"
        f" needs, {needed_s} s."
    )
    return measured_on("release", f"{engine_table('Against release 0.1', *rows)}\n\n{imports}")


def growth() -> str:
    def cells(figures: dict[str, Any]) -> list[str]:
        return [ratio(figures["time_ratio_quartiles"]), "{} to {}".format(*figures["peak_mb"])]

    engines = by_engine("growth", "{}")
    traced = [it.pop("traced_peak_mb") for it in engines]
    rows = [
        ["{} {} `{}`".format(*name.split()), *(cell for it in engines for cell in cells(it[name]))]
        for name in engines[0]
    ]
    rows.append(["length of a trace", *(it for a, b in traced for it in ("", f"{a} to {b}"))])
    header = [f"{name}: {cost}" for name in ENGINE_TITLES.values() for cost in ("time", "peak MB")]
    return table(["Ten times the", *header], rows)


PARTS = (machine, headlines, release, growth, *speed_of_games.PARTS, *speed_of_tools.PARTS)
