"""Trains a policy, and tests how it transfers."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
from gymnasium.vector import AutoresetMode

from feelbench._core.arguments import StrPath
from feelbench._core.engines import versions
from feelbench._core.extras import require
from feelbench._core.output import claim_folder, csv_of, write_file
from feelbench._envs.vector import VectorEnv
from feelbench._envs.worlds import storable
from feelbench._learning.budget import Budget
from feelbench._learning.transfer import rival_table, scores_to_try, transfer_table
from feelbench._scenarios.builder import AnyScenario, SweepBuilder
from feelbench._scenarios.policy import Policy, load_policy

WORLDS = 128
FORMAT_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Training:
    """What `train` found."""

    policy: Policy
    """The network as training left it."""
    curve: pd.DataFrame = field(repr=False)
    """A row per update: `steps`, `wall_s`, and the mean `return` and `frames` of late episodes."""
    transfer: pd.DataFrame = field(repr=False)
    """The score of the policy, the scenario's bot and random input, by engine and frame rate."""
    rivals: pd.DataFrame | None = field(repr=False)
    """In a game with a winner, the policy's share of wins against each bot."""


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
) -> Training:
    """Trains a policy with Stable-Baselines3's PPO, and scores it on seeds that it has not seen.

    Args:
        scenario: A name, a `Scenario` class, a `.py` or `.so` file, or a scenario file.
        minutes: Stops after this many minutes. With neither this nor `steps`, after 5.
        steps: Stops after the update that reaches this many decisions. Only such a run repeats.
        params: The parameters that every episode shares.
        redraw: Parameters that each episode draws, as for `Env`.
        seats: One policy learns in each of these, in separate episodes. They must be alike.
        seed: Of the network and of the episodes.
        start: A policy or checkpoint to go on from.
        metric: The score, which may be `return`. By default a win, in a game with a winner, or
            else the first number if it measures the player, or else the return.
        test_seeds: Episodes for each row of the tables.
        threads: For the worlds. By default one per core.
        out: A new or empty folder for the policy, checkpoints, curve and tables.
    """
    require("train")
    from feelbench._learning.ppo import learn

    params = dict(params or {})
    budget = Budget(5 if minutes is None and steps is None else minutes, steps)
    scores = scores_to_try(scenario, metric)
    # Refuses now what only an environment takes, and not a sweep.
    SweepBuilder(scenario, None, params)
    if not seats or test_seeds < 1:
        raise ValueError("training needs at least one seat, and one test seed")
    if not 0 <= seed < 2**32:
        raise ValueError(f"seed must be from 0 to {2**32 - 1}, not {seed}")
    parts = [
        worlds_for(scenario, WORLDS // len(seats), seat, params, redraw=redraw, threads=threads)
        for seat in seats
    ]
    first = start if start is None or isinstance(start, Policy) else load_policy(start)
    folder = None if out is None else claim_folder(Path(out))
    policy, curve = learn(parts, budget, seed, first, folder)
    for metric in scores:
        transfer = transfer_table(scenario, policy, params, seats, metric, test_seeds, threads)
        if transfer["mean"].notna().all():
            break
    training = Training(
        policy=policy,
        curve=curve,
        transfer=transfer,
        rivals=rival_table(scenario, policy, params, test_seeds, threads),
    )
    if folder is not None:
        episodes = {
            "params": params,
            "redraw": storable(redraw),
            "seats": list(seats),
            "seed": seed,
        }
        scoring = {"metric": metric, "test_seeds": test_seeds}
        _write(folder, training, {**vars(budget), "start": start, **episodes, **scoring})
    return training


def worlds_for(
    scenario: AnyScenario, count: int, seat: str | int, params: Mapping[str, Any], **options: Any
) -> VectorEnv:
    mode = AutoresetMode.SAME_STEP
    return VectorEnv(scenario, count, autoreset_mode=mode, seat=seat, **options, **params)


def _write(folder: Path, training: Training, settings: dict[str, Any]) -> None:
    write_file(folder / "transfer.csv", csv_of(training.transfer, digits=6))
    if training.rivals is not None:
        write_file(folder / "rivals.csv", csv_of(training.rivals, digits=6))
    about = {"format": "feelbench-training", "format_version": FORMAT_VERSION}
    about |= {"versions": versions(), "policy": training.policy, **settings}
    text = json.dumps(about, indent=2, default=str) + "\n"
    write_file(folder / "training.json", text.encode())
