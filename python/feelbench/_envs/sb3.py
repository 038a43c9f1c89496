"""Stable-Baselines3's view of native vector environments. Importing this needs the extra."""

import copy
import time
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from feelbench._envs.vector import VectorEnv


class Sb3Env(VecEnv):
    """Lays the worlds of several environments end to end. Each must reset in the same step.

    An episode's last info has `episode`, as a Monitor gives it, and its `metrics`.
    """

    metadata: dict[str, Any]

    def __init__(self, parts: Sequence[VectorEnv]) -> None:
        self._parts = parts
        self._worlds = [(part, index) for part in parts for index in range(part.num_envs)]
        self._ends = np.cumsum([part.num_envs for part in parts])
        self._returns = np.zeros(len(self._worlds))
        self._lengths = np.zeros(len(self._worlds), int)
        self._started_s = time.monotonic()
        first = parts[0]
        super().__init__(
            len(self._worlds), first.single_observation_space, first.single_action_space
        )
        self.metadata["render_fps"] = first.metadata["render_fps"]
        self.decision_hz = first._worlds.batch.decision_hz()

    def __repr__(self) -> str:
        return f"<Stable-Baselines3 VecEnv over {', '.join(map(repr, self._parts))}>"

    def set_options(self, options: list[dict[str, Any]] | dict[str, Any] | None = None) -> None:
        """Sets parameters for every episode that starts from now on, until the next call."""
        each = options if isinstance(options, list) else [options or {}] * self.num_envs
        if len(each) != self.num_envs:
            raise ValueError(f"a list of options needs {self.num_envs} items, not {len(each)}")
        for world, (part, index) in enumerate(self._worlds):
            own = copy.deepcopy(each[world])
            part._worlds.set_later_options(index, own)
            self._options[world] = own

    def reset(self) -> NDArray[Any]:
        for world, (part, index) in enumerate(self._worlds):
            part._worlds.reset(index, self._seeds[world], self._options[world], part.np_random)
            self.reset_infos[world] = part._worlds.reset_info(index)
        self._reset_seeds()
        if self.render_mode:
            first = self._parts[0]
            self.metadata["render_fps"] = first.metadata["render_fps"] = first._worlds.render_fps()
        self._returns[:] = self._lengths[:] = 0
        return np.concatenate([part._worlds.batch.observations() for part in self._parts])

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        shares = np.split(np.asarray(self._actions), self._ends[:-1])
        *arrays, part_infos = zip(*map(VectorEnv.step, self._parts, shares), strict=True)
        observations, rewards, terminated, truncated = map(np.concatenate, arrays)
        self._returns += rewards
        self._lengths += 1
        infos: list[dict[str, Any]] = [{} for _ in self._worlds]
        for world in np.flatnonzero(terminated | truncated):
            part, index = self._worlds[world]
            episode = {"r": self._returns[world], "l": self._lengths[world]}
            infos[world] = part._worlds.final_info(index) | {
                "terminal_observation": part_infos[self._parts.index(part)]["final_obs"][index],
                "TimeLimit.truncated": bool(truncated[world] and not terminated[world]),
                "episode": episode | {"t": time.monotonic() - self._started_s},
            }
            self.reset_infos[world] = part._worlds.reset_info(index)
            self._returns[world] = self._lengths[world] = 0
        return observations, rewards.astype(np.float32), terminated | truncated, infos

    def get_images(self) -> Sequence[NDArray[Any] | None]:
        return [part._worlds.render(index) for part, index in self._worlds]

    def close(self) -> None:
        for part in self._parts:
            part.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        is_space = attr_name in ("action_space", "observation_space")
        name = f"single_{attr_name}" if is_space else attr_name
        return [getattr(self._worlds[world][0], name) for world in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise NotImplementedError("the worlds are in C++; use set_options to change parameters")

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        raise NotImplementedError("the worlds are in C++, and have no Python methods")

    def env_is_wrapped(
        self,
        wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]],
        indices: VecEnvIndices = None,
    ) -> list[bool]:
        return [wrapper_class.__name__ == "Monitor" for _ in self._get_indices(indices)]
