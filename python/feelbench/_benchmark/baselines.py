"""The baselines: four ways to train with feelbench's own PPO."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from feelbench._benchmark.method import METHOD_FILE, Method, read_method, write_method
from feelbench._benchmark.protocol import (
    FRAMES,
    NOMINAL,
    SCENARIOS,
    TASKS,
    TRACKS,
    chosen,
    task_of,
)
from feelbench._core.arguments import StrPath
from feelbench._core.output import claim_folder
from feelbench._learning.recipe import Recipe
from feelbench._learning.train import learn_each
from feelbench._scenarios.policy import Policy

_NOMINAL_FPS = 60
_PPO: dict[str, Any] = {"learning_rate": 0.001, "n_envs": 64, "n_steps": 64, "gamma": 0.995}
_PER_SECOND = {"gamma_per_s": 0.74}  # That discount, at 60 decisions a second.


@dataclass(frozen=True)
class Baseline:
    name: str
    track: str
    notes: str
    decision_hz: float = 0
    hyperparameters: Mapping[str, Any] = field(default_factory=dict)

    @property
    def settings(self) -> dict[str, Any]:
        return {**_PPO, **self.hyperparameters}

    def steps_in(self, frames: int) -> int:
        """The whole updates that fit. The worlds' frame rates are spread evenly over the range."""
        each = self.settings["n_envs"] * self.settings["n_steps"]
        fps = statistics.mean(TRACKS[self.track].get("fps", [_NOMINAL_FPS]))
        each_frames = each * fps / self.decision_hz if self.decision_hz else each
        if not frames >= each_frames:
            raise ValueError(
                f"frames must be at least one update's {each_frames:.0f}, not {frames}"
            )
        return int(frames // each_frames * each)

    def recipe(self, task: str, frames: int) -> Recipe:
        return Recipe(
            scenario=SCENARIOS[task],
            steps=self.steps_in(frames),
            params={"decision_hz": self.decision_hz} if self.decision_hz else {},
            redraw=TRACKS[self.track],
            equal_shares=self.track != NOMINAL,
            hyperparameters=self.settings,
        )


BASELINES = {
    it.name: it
    for it in (
        Baseline("plain", NOMINAL, "PPO on the nominal clock, deciding at every frame"),
        Baseline("redrawn", "varied", "PPO with the clock redrawn, deciding at every frame"),
        Baseline(
            "steady",
            NOMINAL,
            "PPO on the nominal clock, deciding at 15 Hz, with a discount per second",
            decision_hz=15,
            hyperparameters=_PER_SECOND,
        ),
        Baseline(
            "timed",
            "varied",
            "PPO with the clock redrawn, deciding at 15 Hz, with a discount per second",
            decision_hz=15,
            hyperparameters=_PER_SECOND,
        ),
    )
}


def train(
    out: StrPath,
    /,
    *,
    baseline: str | Baseline = "timed",
    seeds: int = 1,
    seed: int = 0,
    tasks: Sequence[str] = TASKS,
    frames: int = FRAMES,
    threads: int | None = None,
    executor: Any = None,
    resume: bool = False,
) -> dict[str, list[Policy]]:
    """Trains a baseline, and gives each task's policies. Give `evaluate` the folder, which also
    says how they were made.

    Args:
        out: A new or empty folder. It gets `TASK/seed_K/policy.npz`, with checkpoints and curves.
        baseline: `plain`, `redrawn`, `steady` or `timed`.
        seeds: How many trainings of each task, with seeds that count up from `seed`.
        seed: The first of those.
        tasks: Some of `TASKS`.
        frames: For each training.
        threads: By default one per core, or one for each seed on an executor.
        executor: A `concurrent.futures` executor or a Dask client, to train a task's seeds on.
        resume: Goes on from the checkpoints in `out`. It can also add seeds or tasks.
    """
    if not isinstance(baseline, Baseline):
        baseline = BASELINES[chosen("baseline", baseline, [*BASELINES])]
    folder = Path(out)
    recipes = {
        it: replace(baseline.recipe(it, frames), seed=seed, seeds=seeds)
        for it in map(task_of, [tasks] if isinstance(tasks, str) else tasks)
    }
    for recipe in recipes.values():
        recipe.plan(threads).first_policies([])  # It refuses bad numbers before anything is made.
    _open(folder, Method(f"PPO, {baseline.name}", baseline.track, frames, baseline.notes), resume)
    return {
        task: learn_each(recipe, folder / SCENARIOS[task], threads, executor)
        for task, recipe in recipes.items()
    }


def _open(folder: Path, method: Method, resume: bool) -> None:
    file = folder / METHOD_FILE
    if resume and file.exists():
        if (stored := read_method(file)) != method:
            raise ValueError(
                f"'{folder}' holds {stored.name} for {stored.frames:,} frames; ask for the same"
            )
        return
    if file.exists():
        raise ValueError(f"'{folder}' holds a training; resume it, or name a new folder")
    claim_folder(folder)
    write_method(method, file)
