"""The speed of sword clashes beside their peers.

The method is that of jump_speed.py. A clash is chaotic, so a peer is held to feelbench's total of
steps, and to its median last angle, instead of to every episode.
"""

import functools
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

import feelbench as fb
from checkout import BUILD, PROGRAM, write_results
from speed.measuring import on_one_core, quartiles, run_bare
from speed.peers import clash as clash_peers

ROUNDS = 11
EPISODES = 2000
BINDING_EPISODES = 150
FRAME_S = 1 / 60
# The peers read no contacts, so they could not tell when to back out of a lock.
PARAMS: dict[str, Any] = {"lock_retreat_m_s": 0, "duration_s": 1}


def record(engine: str, seed: int) -> tuple[list[float], tuple[float, float]]:
    """An episode as the peers take it, with its count of steps and the left blade's last angle."""
    run = fb.run("sword_clash", seed=seed, trace=True, engine=engine, **PARAMS)
    assert run.trace is not None
    column = {name: values.to_numpy() for name, values in run.trace.items()}
    ends_s = np.arange(column["t_s"][-1], 0.05 * FRAME_S, -FRAME_S)[::-1]
    last_steps = np.searchsorted(column["t_s"], ends_s - 1e-9)
    sticks_rad = [
        np.arctan2(column[f"{side}_stick_y"], column[f"{side}_stick_x"])[last_steps]
        for side in ("left", "right")
    ]
    stance_m = 0.5 * column["left_stick_x"][0] - column["left_hilt_x_m"][0]
    frames = np.column_stack([np.diff(ends_s, prepend=0), *sticks_rad])
    return [float(stance_m), *frames.ravel().tolist()], (run.steps, column["left_blade_rad"][-1])


class Race:
    """One engine's contenders. Each method gives episodes per second."""

    def __init__(self, engine: str) -> None:
        self._engine = engine
        self._episodes, self._played = zip(
            *(record(engine, seed) for seed in range(EPISODES)), strict=True
        )
        self.agreement: dict[str, dict[str, float]] = {}

    def cli(self) -> float:
        settings = [f"--set={name}={value}" for name, value in PARAMS.items()]
        flags = [f"--engine={self._engine}", f"--seeds={EPISODES}", "--threads=1"]
        start = time.perf_counter()
        subprocess.check_output([PROGRAM, "run", "sword_clash", *settings, *flags])
        return EPISODES / (time.perf_counter() - start)

    def python(self) -> float:
        start = time.perf_counter()
        params = PARAMS | {"engine": self._engine}
        fb.sweep("sword_clash", params=params, seeds=BINDING_EPISODES, threads=1)
        return BINDING_EPISODES / (time.perf_counter() - start)

    def bare(self, program: Path) -> float:
        played, seconds = run_bare(program, self._engine, 1, self._episodes)
        self._check("bare", played)
        return EPISODES / seconds

    def binding(self, build: Callable[[Sequence[clash_peers.Blade]], clash_peers.Scene]) -> float:
        start = time.perf_counter()
        played = [clash_peers.play(build, episode) for episode in self._episodes[:BINDING_EPISODES]]
        seconds = time.perf_counter() - start
        self._check("binding", played)
        return BINDING_EPISODES / seconds

    def _check(self, peer: str, played: Sequence[tuple[float, float]]) -> None:
        theirs, ours = np.array(played), np.array(self._played[: len(played)])
        steps = theirs[:, 0].sum() / ours[:, 0].sum()
        off_deg = np.median(np.abs(np.angle(np.exp(1j * (theirs[:, 1] - ours[:, 1])), deg=True)))
        self.agreement[peer] = {"steps": round(steps, 3), "median_off_deg": round(off_deg, 3)}
        if abs(steps - 1) > 0.1 or off_deg > 2:
            sys.exit(f"the {peer} peer plays another clash: {self.agreement[peer]}")


def measure(engine: str, build: Path) -> dict[str, Any]:
    race = Race(engine)
    bindings: dict[str, Callable[[], Any]] = {
        "box2d": lambda: clash_peers.PyBox2DScene,
        "bullet": lambda: clash_peers.PyBulletScene().reset,
    }
    binding = bindings[engine]()
    contenders: dict[str, Callable[[], float]] = {
        "binding": functools.partial(race.binding, binding),
        "python": race.python,
        "cli": race.cli,
        "bare": functools.partial(race.bare, build / "bare_clash"),
    }
    rounds = [{name: on_one_core(run) for name, run in contenders.items()} for _ in range(ROUNDS)]
    pairs = [("cli", "bare"), ("python", "binding")]
    return {
        "median_episodes_per_s": {
            name: round(statistics.median(speeds[name] for speeds in rounds)) for name in contenders
        },
        "ratio_quartiles": {
            f"{ours} / {peer}": quartiles([r[ours] / r[peer] for r in rounds])
            for ours, peer in pairs
        },
        "peers_against_feelbench": race.agreement,
    }


def main() -> None:
    figures = {engine: measure(engine, BUILD) for engine in fb.engines()}
    write_results(
        "speed/clash", figures, {"pybox2d": version("box2d"), "pybullet": version("pybullet")}
    )


if __name__ == "__main__":
    main()
