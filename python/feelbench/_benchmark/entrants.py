"""Sorts the players that a user gives into tasks and training runs."""

import contextlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from feelbench._benchmark.method import METHOD_FILE, MOST_NAME_LETTERS, Method, read_method
from feelbench._benchmark.protocol import SCENARIOS, TASKS, chosen, task_of
from feelbench._benchmark.result_file import MOST_RUNS
from feelbench._learning.recipe import FILE as TRAINING_FILE
from feelbench._scenarios.players import (
    BOT,
    RANDOM_INPUT,
    Player,
    is_model,
    is_path,
    is_trained,
    name_of,
    normaliser_of,
    rate_of,
)
from feelbench._scenarios.policy import Policy, hash_of, load_policy, policy_hash

_BUILT_IN = [BOT, "idle", RANDOM_INPUT]


def players_by_task(players: Any) -> dict[str, list[Player]]:
    """In the order of the tasks, with every file read."""
    found: dict[str, list[Player]] = {it: [] for it in TASKS}
    if isinstance(players, Mapping):
        for task, runs in players.items():
            found[task_of(task)] += _each_in(runs)
    else:
        for player in _each_in(players):
            for task in [_task_learned(player)] if isinstance(player, Policy) else TASKS:
                found[task].append(player)
    if not 1 <= max(map(len, found.values())) <= MOST_RUNS:
        raise ValueError(f"there must be a player, and no more than {MOST_RUNS} for a task")
    return {task: runs for task, runs in found.items() if runs}


def _each_in(players: Any) -> list[Player]:
    listed = players if isinstance(players, list | tuple) else [players]
    return [
        it
        for player in listed
        for it in (_players_at(Path(player)) if is_path(player) else [player])
    ]


def _players_at(path: Path) -> list[Player]:
    if not path.exists() and len(path.parts) == 1 and not path.suffix:
        with contextlib.suppress(ValueError):
            return [chosen("player", path, _BUILT_IN)]
        raise ValueError(
            f"there is no folder '{path}', and the built-in players are {', '.join(_BUILT_IN)}"
        )
    if path.suffix == ".zip":
        raise ValueError(
            f"to score a Stable-Baselines3 model, load it in Python, as PPO.load('{path}') does"
        )
    if not path.is_dir():
        return [load_policy(path)]
    if not (files := _files_in(path, depth=1)):
        raise ValueError(f"'{path}' holds no trained policy")
    return list(map(load_policy, files))


def _files_in(folder: Path, depth: int) -> list[Path]:
    """The seeds of a training, or its one policy, or else any policies and trainings in it."""
    seeds = sorted(folder.glob("seed_[0-9]*"), key=lambda it: (len(it.name), it.name))
    if seeds or (folder / TRAINING_FILE).exists():
        for it in seeds or [folder]:
            if not (it / "policy.npz").exists():
                raise ValueError(f"the training in '{it}' has not finished; resume it first")
        return [it / "policy.npz" for it in seeds or [folder]]
    inner = [it for it in sorted(folder.iterdir()) if depth and it.is_dir()]
    return sorted(folder.glob("*.npz")) + [
        it for each in inner for it in _files_in(each, depth - 1)
    ]


def _task_learned(policy: Policy) -> str:
    if policy.about["scenario"] not in SCENARIOS.values():
        raise ValueError(
            f"{policy} is for none of the tasks, which are {', '.join(SCENARIOS.values())}"
        )
    return task_of(policy.about["scenario"])


def method_of(players: Any, by_task: Mapping[str, list[Player]]) -> Method:
    """What a folder of baselines says of itself, or else only a name."""
    one = players[0] if isinstance(players, list | tuple) and len(players) == 1 else players
    if not is_path(one):
        first = next(iter(by_task.values()))[0]
        name = "trained policies" if is_trained(first) else name_of(first)
    elif (file := Path(one) / METHOD_FILE).exists():
        return read_method(file)
    else:
        name = Path(one).resolve().name
    return Method(name[:MOST_NAME_LETTERS])


def weights_hash(player: Player) -> str | None:
    """None for a player whose weights cannot be seen."""
    if is_trained(player):
        return policy_hash(player)
    if not is_model(player):
        return None
    arrays = [it.cpu().numpy() for it in player.policy.state_dict().values()]
    scaling = getattr(normaliser_of(player), "obs_rms", None)
    arrays += [] if scaling is None else [scaling.mean, scaling.var]
    return hash_of(arrays, rate_of(player))
