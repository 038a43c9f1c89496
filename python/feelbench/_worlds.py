"""The native batch of episodes that every kind of environment is a view of."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from feelbench import _native
from feelbench._arguments import text_of
from feelbench._captures import tell_about
from feelbench._draft import AnyScenario, Draft
from feelbench._paint import paint
from feelbench._players import Players, find_seat

RENDER_MODES = ["rgb_array"]
SEEDS = 2**63
_MODES = [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP, AutoresetMode.DISABLED]
_NO_ACTIONS = np.empty(0)


class Worlds:
    """Pickling keeps each episode's seed and actions, and unpickling plays them again."""

    def __init__(
        self,
        scenario: AnyScenario,
        params: Mapping[str, Any],
        seats: Sequence[str | int],
        redraw: Mapping[str, Any] | None,
        policy: Players,
        count: int = 1,
        mode: AutoresetMode = AutoresetMode.DISABLED,
        threads: int | None = None,
    ) -> None:
        params = dict(params)
        script = params.pop("script", None)
        self._draft = draft = Draft(scenario, None, params, script, policy)
        self.description = draft.description
        self.seats = [find_seat(seat, self.description["seats"]) for seat in seats]
        redraws = [_redraw_of(draft, name, values) for name, values in (redraw or {}).items()]
        names = [seat["name"] for seat in self.seats]
        self.batch = _native.Batch(draft, count, names, redraws, _MODES.index(mode), threads)
        tell_about(self.batch.assets(), self.batch.warnings())
        self._metadata = draft.metadata()
        self.render_fps = float(np.mean(self._metadata["parameters"]["fps"]))
        self._has_started = [False] * count
        params["script"] = script
        self._arguments = (scenario, params, seats, redraw, draft.players, count, mode, threads)

    def __getstate__(self) -> tuple[Any, ...]:
        started = np.flatnonzero(self._has_started).tolist()
        histories = {world: self.batch.history(world) for world in started}
        return self._arguments, self._draft.arrays, histories, self._fingerprint()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        arguments, arrays, histories, fingerprint = state
        Worlds.__init__(self, *arguments)
        for array in arrays.values():
            self._draft.value_of("capture" if array.ndim == 1 else "heightmap", array)
        for world, history in histories.items():
            self.batch.reset(world, *history)
            self._has_started[world] = True
        if self._fingerprint() != fingerprint:
            raise RuntimeError(
                "the copy of the environment differs: its files or feelbench have changed, or "
                "a policy or scenario does not repeat from its seed"
            )

    def _fingerprint(self) -> tuple[dict[str, Any], bytes]:
        return self._metadata, self.batch.observations().tobytes()

    def reset(
        self, world: int, seed: int | None, options: Mapping[str, Any], random: np.random.Generator
    ) -> None:
        """Without a seed, a world goes on from its last one, and only at first asks `random`."""
        if seed is None:
            has_last = self._has_started[world]
            seed = self.batch.next_seed(world) if has_last else int(random.integers(SEEDS))
        if not 0 <= operator.index(seed) < SEEDS:
            raise ValueError(f"a seed must be from 0 to {SEEDS - 1}, not {seed}")
        self.batch.reset(world, seed, self._draft.settings_of(options), _NO_ACTIONS)
        self._has_started[world] = True

    def reset_info(self, world: int) -> dict[str, Any]:
        return {"seed": self.batch.seed(world), "parameters": self.batch.drawn(world)}

    def final_info(self, world: int) -> dict[str, Any]:
        return {"metrics": self.batch.metrics(world), "state_hash": self.batch.state_hash(world)}

    def render(self, world: int) -> NDArray[np.uint8]:
        return paint(self.batch.draw(world))


def _redraw_of(draft: Draft, name: str, values: Any) -> tuple[bytes, list[bytes], bool]:
    is_range = isinstance(values, tuple) and not any(isinstance(end, str) for end in values)
    return text_of(name), draft.values_of(name, values), is_range


def check_render_mode(mode: str | None) -> None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"render_mode must be 'rgb_array' or None, not {mode!r}")


def action_space_of(seat: dict[str, Any]) -> spaces.Box:
    return spaces.Box(-1, 1, (len(seat["actions"]),), np.float32)


def observation_space_of(seat: dict[str, Any]) -> spaces.Space[Any]:
    largest = _native.LARGEST_OBSERVATION
    return spaces.Box(-largest, largest, (len(seat["observations"]),), np.float32)


def actions_of(actions: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float64]:
    array = np.asarray(actions)
    if array.shape != shape or array.dtype.kind not in "biuf":
        raise ValueError(
            f"actions must be numbers of shape {shape}, not {array.dtype} of shape {array.shape}"
        )
    return np.ascontiguousarray(array, np.float64)
