"""Environments for libraries that are optional."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gymnasium.vector import AutoresetMode

from feelbench._core.extras import require
from feelbench._envs.vector import VectorEnv
from feelbench._scenarios.builder import AnyScenario

if TYPE_CHECKING:
    from pettingzoo import ParallelEnv
    from stable_baselines3.common.vec_env import VecEnv


def sb3_env(scenario: AnyScenario, num_envs: int = 1, **options: Any) -> "VecEnv":
    """A Stable-Baselines3 `VecEnv` over a `VectorEnv`, whose keywords it takes."""
    require("train")
    from feelbench._envs.sb3 import Sb3Env

    return Sb3Env(
        [VectorEnv(scenario, num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **options)]
    )


def parallel_env(
    scenario: AnyScenario,
    *,
    redraw: Mapping[str, Any] | None = None,
    render_mode: str | None = None,
    **params: Any,
) -> "ParallelEnv":
    """A PettingZoo environment with an agent in every seat. `Env` explains the keywords."""
    require("pettingzoo")
    from feelbench._envs.parallel import ParallelEnv

    return ParallelEnv(scenario, redraw, render_mode, params)
