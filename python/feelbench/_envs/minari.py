"""Datasets for Minari."""

import warnings
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
import pandas as pd
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from feelbench import _native
from feelbench._core.extras import require
from feelbench._envs.env import Env
from feelbench._envs.ids import id_of
from feelbench._envs.worlds import observation_space_of
from feelbench._scenarios.catalogue import describe, is_task, scenarios

if TYPE_CHECKING:
    from minari import MinariDataset


def to_minari(decisions: pd.DataFrame, dataset_id: str, **about: Any) -> "MinariDataset":
    """Stores whole episodes of `sweep(..., trace="decisions")` where Minari keeps its datasets.

    Args:
        decisions: Such a table, or some of its episodes.
        dataset_id: Such as `runner/pilot-v0`.
        about: Minari's own keywords, such as `author` and `description`.
    """
    require("minari")
    import minari

    if decisions.attrs.get("trace_by") != "decisions" or decisions.empty:
        raise ValueError('this takes a table from sweep(..., trace="decisions"), with its attrs')
    names = [it["name"] for it in decisions.attrs["columns"]]
    later = names[names.index("next_dt_s") + 1 :]
    before = names[names.index("dt_s") + 1 : names.index("reward")]
    seen, actions = before[: len(later)], before[len(later) :]
    scaled = len(seen) * (_is_builtin(decisions) and is_task(describe(decisions.attrs["scenario"])))
    if decisions.attrs["observes_dt"]:
        seen, later = [*seen, "dt_s"], [*later, "next_dt_s"]
    episodes = [_episode(it, seen, actions, later) for _, it in decisions.groupby("row")]
    spec = _spec_of(decisions)
    first = decisions.loc[decisions["row"] == decisions["row"].min(), actions].to_numpy()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "by default the biped")
        warnings.filterwarnings("ignore", ".* is (set to )?None")  # Of each keyword left out.
        return minari.create_dataset_from_buffers(
            dataset_id,
            episodes,
            action_space=spaces.Box(-1, 1, (len(actions),), np.float32),
            observation_space=observation_space_of(len(seen), scaled),
            **{
                "env": spec if spec and _replays(spec, episodes[0], first) else None,
                "data_format": "hdf5",
            }
            | about,
        )


def _episode(rows: pd.DataFrame, seen: list[str], actions: list[str], later: list[str]) -> Any:
    from minari.data_collector import EpisodeBuffer

    is_joined = np.allclose(rows["t_s"], rows["next_dt_s"].cumsum().shift(fill_value=0))
    if not is_joined or not rows[["terminated", "truncated"]].iloc[-1].any():
        raise ValueError(f"the episode in row {rows['row'].iloc[0]} is not whole")
    observations = np.nan_to_num(np.vstack([rows[seen], rows[later].tail(1)]))
    largest = _native.LARGEST_OBSERVATION
    return EpisodeBuffer(
        seed=int(rows["seed"].iloc[0]),
        observations=observations.clip(-largest, largest).astype(np.float32),
        actions=rows[actions].to_numpy(np.float32),
        rewards=rows["reward"].to_numpy(),
        terminations=rows["terminated"].to_numpy(bool),
        truncations=rows["truncated"].to_numpy(bool),
        infos={"dt_s": np.append(0, rows["next_dt_s"])},
    )


def _is_builtin(decisions: pd.DataFrame) -> bool:
    return "code" not in decisions.attrs and decisions.attrs["scenario"] in scenarios()


def _spec_of(decisions: pd.DataFrame) -> EnvSpec | None:
    """The built-in environment with their parameters, if they share those and name no file."""
    about = decisions.attrs
    labels = decisions.loc[:, :"status"]
    given = [it for it in labels if it in about["parameters"] and it != "policy"]
    points = decisions[given].drop_duplicates().to_dict("records")
    has_files = any(it["name"] in points[0].values() for it in about["assets"])
    if not _is_builtin(decisions) or len(points) > 1 or has_files or "trees" in about:
        return None
    spec = gymnasium.spec(id_of(about["scenario"]))
    return replace(spec, kwargs=spec.kwargs | {str(name): it for name, it in points[0].items()})


def _replays(spec: EnvSpec, episode: Any, actions: NDArray[Any]) -> bool:
    """It does not if a rival, a script or a rate came with the players."""
    env = Env(**spec.kwargs)
    seen = [env.reset(seed=episode.seed)[0], *(env.step(it)[0] for it in actions)]
    return np.array_equal(seen, episode.observations)
