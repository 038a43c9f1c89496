"""The native batch of episodes that every kind of environment is a view of."""

import operator
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray

from feelbench import _native
from feelbench._core.arguments import Value, text_of
from feelbench._core.notices import tell_about
from feelbench._envs.ids import scenario_of
from feelbench._episodes.paint import paint
from feelbench._scenarios.builder import AnyScenario, InMemory, SweepBuilder
from feelbench._scenarios.catalogue import describe, is_task
from feelbench._scenarios.players import Players, find_seat, names_in

RENDER_MODES = ["rgb_array"]
SEEDS = 2**63
_MODES = [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP, AutoresetMode.DISABLED]
_NO_ACTIONS = np.empty(0)

History: TypeAlias = tuple[int, list[tuple[bytes, Value]], NDArray[np.float64]]
"""An episode's seed, its own settings, and its actions so far."""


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
        most_steps: int | None = None,
    ) -> None:
        params = dict(params)
        script = params.pop("script", None)
        self._builder = builder = SweepBuilder(scenario_of(scenario), None, params, script, policy)
        self.description = builder.description
        self.seats = [find_seat(seat, self.description["seats"]) for seat in seats]
        redraws = [_redraw_of(builder, name, values) for name, values in (redraw or {}).items()]
        names = [seat["name"] for seat in self.seats]
        self.batch = _native.Batch(
            builder, count, names, redraws, _MODES.index(mode), threads, most_steps
        )
        draws_engine = "engine" in (str(it).lower() for it in redraw or {})
        doubts = [it for it in self.batch.warnings() if not (draws_engine and "engine=" in it)]
        tell_about(self.batch.assets(), doubts + _ignored_actions(builder, redraw or {}))
        self._metadata = builder.metadata()
        self._later_options: dict[int, Mapping[str, Any]] = {}
        self._has_started = [False] * count
        params["script"] = script
        self._arguments = (
            scenario,
            params,
            seats,
            redraw,
            builder.players,
            count,
            mode,
            threads,
            most_steps,
        )

    def __getstate__(self) -> tuple[Any, ...]:
        started = np.flatnonzero(self._has_started).tolist()
        histories = {world: self.batch.history(world) for world in started}
        return (
            self._arguments,
            self._builder.in_memory,
            histories,
            self._later_options,
            self._fingerprint(),
        )

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        arguments, in_memory, histories, later_options, fingerprint = state
        Worlds.__init__(self, *arguments)
        for content in in_memory.values():
            self._builder.remember(content)
        for world, history in histories.items():
            self.replay(world, history)
        for world, options in later_options.items():
            self.set_later_options(world, options)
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
        self.batch.reset(world, seed, self._builder.settings_of(options), _NO_ACTIONS)
        self._has_started[world] = True

    def replay(self, world: int, history: History) -> None:
        self.batch.reset(world, *history)
        self._has_started[world] = True

    def remember(self, content: InMemory) -> None:
        """For a history that names it."""
        self._builder.remember(content)

    def playing(self, world: int) -> list[str]:
        """The caller's seats that are not out."""
        every = names_in(self.description, "seats")
        names = (it["name"] for it in self.seats)
        return [it for it in names if not self.batch.is_out(world, every.index(it))]

    def observation_names(self, seat: dict[str, Any]) -> list[str]:
        return names_in(seat, "observations") + ["dt_s"] * self.batch.observes_dt()

    def observation_space(self, seat: dict[str, Any]) -> spaces.Space[Any]:
        scaled = len(seat["observations"]) * is_task(self.description)
        return observation_space_of(len(self.observation_names(seat)), scaled)

    def set_later_options(self, world: int, options: Mapping[str, Any]) -> None:
        """For every episode that the world starts by itself from now on."""
        self.batch.set_later_settings(world, self._builder.settings_of(options))
        self._later_options[world] = options

    def render_fps(self) -> float:
        """The rate of steps in the first world's episode, or before it has one, that of seed 0."""
        seed, settings, _ = self.batch.history(0) if self._has_started[0] else (0, [], None)
        return round(1 / self.batch.mean_step_s(seed, settings), 6)

    def reset_info(self, world: int) -> dict[str, Any]:
        return {"seed": self.batch.seed(world), "parameters": self.batch.drawn(world)}

    def final_info(self, world: int) -> dict[str, Any]:
        return {"metrics": self.batch.metrics(world), "state_hash": self.batch.state_hash(world)}

    def render(self, world: int) -> NDArray[np.uint8]:
        return paint(self.batch.draw(world))


def seats_in_use(
    scenario: AnyScenario, params: Mapping[str, Any], redraw: Mapping[str, Any] | None
) -> list[str]:
    """Only an episode tells which seats its parameters leave empty."""
    every = names_in(describe(scenario), "seats")
    if redraw:
        return every
    probe = Worlds(scenario, params, every, None, None)
    probe.reset(0, 0, {}, np.random.default_rng())
    return probe.playing(0)


def _ignored_actions(builder: SweepBuilder, redraw: Mapping[str, Any]) -> list[str]:
    """The released default cannot change."""
    if builder.description["name"] != "biped" or builder.description["family"] != "robot":
        return []
    given = [*(name for name, _ in builder.settings()), *map(text_of, redraw)]
    doubt = (
        "by default the biped walks by its own gait, and ignores its six joint actions; "
        "set control=joints to use them, or control=gait to keep the gait"
    )
    return [] if b"control" in (it.strip().lower() for it in given) else [doubt]


def _redraw_of(builder: SweepBuilder, name: str, values: Any) -> tuple[bytes, list[Value], bool]:
    if isinstance(values, Mapping) and values.keys() == {"low", "high"}:
        return text_of(name), builder.values_of(name, [values["low"], values["high"]]), True
    return text_of(name), builder.values_of(name, values), _is_range(values)


def _is_range(values: Any) -> bool:
    return isinstance(values, tuple) and not any(isinstance(end, str) for end in values)


def storable(redraw: Mapping[str, Any] | None) -> dict[str, Any] | None:
    """With each range as a dict, since JSON would turn its tuple into a list of two choices."""
    if redraw is None:
        return None
    return {
        name: dict(zip(("low", "high"), values, strict=True)) if _is_range(values) else values
        for name, values in redraw.items()
    }


class StorableSpec:
    """Keeps the spec that Gymnasium gives an environment in a form that survives JSON."""

    def __get__(self, env: object, owner: type) -> EnvSpec | None:
        return None if env is None else vars(env).get("spec")

    def __set__(self, env: object, spec: EnvSpec | None) -> None:
        if spec is not None and "redraw" in spec.kwargs:
            spec = replace(spec, kwargs=spec.kwargs | {"redraw": storable(spec.kwargs["redraw"])})
        vars(env)["spec"] = spec


def check_render_mode(mode: str | None) -> None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"render_mode must be 'rgb_array' or None, not {mode!r}")


def action_space_of(seat: dict[str, Any]) -> spaces.Box:
    return spaces.Box(-1, 1, (len(seat["actions"]),), np.float32)


def observation_space_of(count: int, scaled: int = 0) -> spaces.Space[Any]:
    """The first `scaled` of them lie within 1."""
    largest = np.where(np.arange(count) < scaled, 1, _native.LARGEST_OBSERVATION).astype(np.float32)
    return spaces.Box(-largest, largest, (count,), np.float32)


def actions_of(actions: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float64]:
    array = np.asarray(actions)
    if array.shape != shape or array.dtype.kind not in "biuf":
        raise ValueError(
            f"actions must be numbers of shape {shape}, not {array.dtype} of shape {array.shape}"
        )
    return np.ascontiguousarray(array, np.float64)
