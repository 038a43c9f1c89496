"""Trains a policy, and tests how it transfers."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd

from feelbench._core.arguments import StrPath
from feelbench._core.extras import require
from feelbench._core.output import claim_folder, csv_of, write_file
from feelbench._learning.folder import SeedFolder, plot_curves
from feelbench._learning.plan import TrainingPlan
from feelbench._learning.recipe import FILE, Recipe
from feelbench._learning.seeds import finish
from feelbench._learning.trainer import Progress
from feelbench._learning.transfer import Scorer, over_trainings
from feelbench._scenarios.builder import AnyScenario
from feelbench._scenarios.policy import Policy


@dataclass(frozen=True, kw_only=True)
class Training:
    """What `train` found."""

    policy: Policy
    """The network as training left it. Of several seeds, it is the first's."""
    curve: pd.DataFrame = field(repr=False)
    """A row per update: `steps`, `wall_s`, the mean `return` and `frames` of late episodes, and
    the losses."""
    transfer: pd.DataFrame = field(repr=False)
    """The score of the policy, the scenario's bot and random input, by engine and frame rate."""
    rivals: pd.DataFrame | None = field(repr=False)
    """In a game with a winner, the policy's share of wins against each bot."""
    runs: "tuple[Training, ...]" = field(default=(), repr=False)
    """Of several seeds, each one's own. The tables above then have intervals over the seeds."""


def train(
    scenario: AnyScenario,
    /,
    *,
    minutes: float | None = None,
    steps: int | None = None,
    params: Mapping[str, Any] | None = None,
    redraw: Mapping[str, Any] | None = None,
    seats: Sequence[str | int] = (0,),
    seed: int = 0,
    start: Policy | StrPath | None = None,
    metric: str | None = None,
    test_seeds: int = 50,
    threads: int | None = None,
    out: StrPath | None = None,
    seeds: int = 1,
    hyperparameters: Mapping[str, Any] | None = None,
    learner: str = "native",
    equal_shares: bool = False,
    self_play: float = 0,
    captures: Sequence[StrPath] = (),
    executor: Any = None,
    tensorboard: bool = False,
    resume: bool = False,
) -> Training:
    """Trains a policy with PPO, and scores it on seeds that it has not seen.

    Args:
        scenario: A name, a `Scenario` class, a `.py` or `.so` file, or a scenario file. An earlier
            run's `training.json` repeats that run.
        minutes: Stops each seed after this many minutes. With neither this nor `steps`, after 5.
        steps: Stops after the update that reaches this many decisions.
        params: The parameters that every episode shares.
        redraw: Parameters that each episode draws, as for `Env`.
        seats: One policy learns in each of these, in separate episodes. They must be alike.
        seed: Of the network and of the episodes.
        start: A policy or checkpoint to go on from.
        metric: The score, which may be `return`. By default a win, in a game with a winner, or
            else the first number if it measures the player, or else the return.
        test_seeds: Episodes for each row of the tables.
        threads: By default one per core, or one for each seed on an executor.
        out: A new or empty folder for the policy, checkpoints, curve and tables.
        seeds: How many trainings, with seeds that count up from `seed`.
        hyperparameters: Those of PPO to change, by name.
        learner: `native`, or `sb3` for Stable-Baselines3's PPO.
        equal_shares: Gives the values of a redrawn rate equal shares of the decisions.
        self_play: The share of the worlds in which the rivals are the policy's past selves.
        captures: Frame times to score it under, besides the steady rates.
        executor: A `concurrent.futures` executor or a Dask client, to train and score on.
        tensorboard: Also logs the curve for TensorBoard, in `out`.
        resume: Goes on from the last checkpoint of an interrupted run in `out`.
    """
    recipe = Recipe(
        scenario=scenario,
        minutes=minutes,
        steps=steps,
        start=start,
        params=dict(params or {}),
        redraw=dict(redraw or {}),
        equal_shares=equal_shares,
        seats=tuple(seats),
        self_play=self_play,
        seed=seed,
        seeds=seeds,
        learner=learner,
        hyperparameters=dict(hyperparameters or {}),
        metric=metric,
        test_seeds=test_seeds,
        captures=(captures,) if isinstance(captures, str | os.PathLike) else tuple(captures),
    )
    if isinstance(scenario, str | os.PathLike) and Path(scenario).suffix == ".json":
        if recipe != Recipe(scenario=scenario):
            raise ValueError(f"'{scenario}' says how to train, so no other argument can")
        recipe = Recipe.read(Path(scenario))
    if out is None and (resume or tensorboard):
        raise ValueError("resume and tensorboard need a folder, as out")
    if tensorboard:
        require("tensorboard")
    folder = None if out is None else Path(out)
    return _carry_out(recipe.as_started(), threads, executor, folder, tensorboard, resume)


def learn_each(recipe: Recipe, out: Path, threads: int | None, executor: Any) -> list[Policy]:
    """Trains with no scoring. Each seed is a run of its own, which goes on if it has been begun."""
    plan = recipe.plan(threads)
    starts = _starts_of(recipe, plan)
    folders = {it.seed: SeedFolder(out / f"seed_{it.seed}", False) for it in starts}
    for seed, folder in folders.items():
        _open(folder.path, replace(recipe, seed=seed, seeds=1), resume=True)
    ends = finish(plan, [folders[it.seed].restored(it) for it in starts], folders, executor)
    return [it.selves[-1] for it in ends]


def _starts_of(recipe: Recipe, plan: TrainingPlan) -> list[Progress]:
    seeds = range(recipe.seed, recipe.seed + recipe.seeds)
    return [
        Progress(seed, [first], recipe.schedules.get(str(seed), ()))
        for seed, first in zip(seeds, plan.first_policies(seeds), strict=True)
    ]


def _carry_out(
    recipe: Recipe,
    threads: int | None,
    executor: Any,
    out: Path | None,
    tensorboard: bool,
    resume: bool,
) -> Training:
    plan = recipe.plan(threads)
    scorer = Scorer(recipe, threads, executor)
    starts = _starts_of(recipe, plan)
    seeds = [it.seed for it in starts]
    folders = {}
    if out is not None:
        _open(out, recipe, resume)
        paths = {it: out / f"seed_{it}" if len(seeds) > 1 else out for it in seeds}
        folders = {seed: SeedFolder(path, tensorboard) for seed, path in paths.items()}
        starts = [folders[it.seed].restored(it) for it in starts]
    ends = finish(plan, starts, folders, executor)
    policies = [it.selves[-1] for it in ends]
    metric, transfers = scorer.transfers(policies)
    runs = [
        Training(policy=it, curve=pd.DataFrame(end.curve), transfer=own, rivals=scorer.rivals(it))
        for it, end, own in zip(policies, ends, transfers, strict=True)
    ]
    whole = runs[0] if len(runs) == 1 else _together(runs, seeds)
    if out is not None:
        timed = {str(it.seed): [row["spent"] for row in it.curve] for it in ends}
        recipe = replace(recipe, metric=metric, schedules=timed if plan.budget.minutes else {})
        if len(runs) > 1:
            for seed, run in zip(seeds, runs, strict=True):
                _write(folders[seed].path, run, replace(recipe, seed=seed, seeds=1))
            whole.policy.save(out / "policy.npz")
            write_file(out / "curve.csv", csv_of(whole.curve, digits=9))
            plot_curves(
                [it.curve for it in ends], whole.policy.about["scenario"], out / "curve.png"
            )
        _write(out, whole, recipe)
    return whole


def _open(out: Path, recipe: Recipe, resume: bool) -> None:
    if resume and (out / FILE).exists():
        recipe.check_resumes(out)
        return
    recipe.write(claim_folder(out))


def _together(runs: Sequence[Training], seeds: Sequence[int]) -> Training:
    curves = [it.curve.assign(seed=seed) for it, seed in zip(runs, seeds, strict=True)]
    rivals = [it.rivals for it in runs if it.rivals is not None]
    return Training(
        policy=runs[0].policy,
        curve=pd.concat(curves, ignore_index=True),
        transfer=over_trainings([it.transfer for it in runs]),
        rivals=over_trainings(rivals) if rivals else None,
        runs=tuple(runs),
    )


def _write(folder: Path, training: Training, recipe: Recipe) -> None:
    write_file(folder / "transfer.csv", csv_of(training.transfer, digits=6))
    if training.rivals is not None:
        write_file(folder / "rivals.csv", csv_of(training.rivals, digits=6))
    recipe.write(folder, policy=repr(training.policy))
