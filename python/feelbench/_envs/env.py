"""Gymnasium environments."""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from feelbench._envs.worlds import (
    RENDER_MODES,
    StorableSpec,
    Worlds,
    action_space_of,
    actions_of,
    check_render_mode,
)
from feelbench._scenarios.builder import AnyScenario
from feelbench._scenarios.players import Players, names_in


class Env(gymnasium.Env[NDArray[np.float32], ArrayLike]):
    """One seat of a scenario. A step is a displayed frame, or a decision at `decision_hz`.

    Args:
        scenario: A name, a `Scenario` class, a `.py` or `.so` file, or a scenario file.
        seat: The one to play, by name or index. The others keep their bots.
        redraw: Parameters that each episode's seed draws, from a list, or from a range that is
            `(low, high)` or `{"low": low, "high": high}`.
        policy: A dict of players for the other seats, as in `sweep`.
        render_mode: `rgb_array` or None.
        params: Any other keyword sets a parameter.
    """

    metadata = {"render_modes": RENDER_MODES}  # noqa: RUF012
    spec: Any = StorableSpec()

    def __init__(
        self,
        scenario: AnyScenario,
        *,
        seat: str | int = 0,
        redraw: Mapping[str, Any] | None = None,
        policy: Players = None,
        render_mode: str | None = None,
        **params: Any,
    ) -> None:
        check_render_mode(render_mode)
        self.render_mode = render_mode
        self._worlds = Worlds(scenario, params, [seat], redraw, policy)
        self.metadata = {**self.metadata, "render_fps": self._worlds.render_fps()}
        self.decision_hz = self._worlds.batch.decision_hz()
        self._seat = self._worlds.seats[0]
        self._terms = names_in(self._seat, "rewards")
        self._shape = (len(self._seat["actions"]),)
        self.action_space = action_space_of(self._seat)
        self.observation_space = self._worlds.observation_space(self._seat)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Starts the episode that `run` gives for this seed. `options` set parameters for it."""
        super().reset(seed=seed)
        self._worlds.reset(0, seed, options or {}, self.np_random)
        if self.render_mode:
            self.metadata["render_fps"] = self._worlds.render_fps()
        return self._worlds.batch.observations()[0], self._worlds.reset_info(0)

    def step(
        self, action: ArrayLike
    ) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """Plays up to the next decision. Axes are clipped to ±1, and a button is down above 0."""
        stepped = self._worlds.batch.step(actions_of(action, self._shape))
        observations, rewards, terminated, truncated, terms, ended, _ = stepped
        named = dict(zip(self._terms, terms[0].tolist(), strict=True))
        info = {"reward_terms": named, "dt_s": self._worlds.batch.dt_s(0)}
        if ended is not None:
            info |= self._worlds.final_info(0)
        return observations[0], rewards.item(), terminated.item(), truncated.item(), info

    def bot_action(self) -> NDArray[np.float64]:
        """What the scenario's own bot or script would do now. Ask before every step."""
        action: NDArray[np.float64] = self._worlds.batch.advice()[0]
        return action

    def __repr__(self) -> str:
        return f"<Env of {self._worlds.description['name']}, in the seat {self._seat['name']}>"

    def render(self) -> Any:
        """The scene as 360 x 640 x 3 bytes, or None without a `render_mode`."""
        return self._worlds.render(0) if self.render_mode else None
