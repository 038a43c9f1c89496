"""Puts policies in seats."""

import copy
import numbers
import os
import warnings
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypeGuard

from feelbench import _native
from feelbench._core.arguments import text_of
from feelbench._scenarios.hooks import numbers_of
from feelbench._scenarios.policy import Policy, load_policy, native_policy

BOT, RANDOM_INPUT = "bot", "random_input"
MOST_DECISION_HZ = 10_000

Player: TypeAlias = Any
"""A callable, a trained policy or its path, a Stable-Baselines3 model, or a built-in name."""
Players: TypeAlias = Player | Mapping[str | int, Player]


def find_seat(name: str | int, seats: list[dict[str, Any]]) -> dict[str, Any]:
    if not seats:
        raise ValueError("this scenario takes no input, so no script or policy can play it")
    by_index = {str(index): seat for index, seat in enumerate(seats)}
    names = [seat["name"] for seat in seats]
    return by_index.get(str(name)) or seats[_native.find_name("seat", str(name).encode(), names)]


def names_in(seat: dict[str, Any], part: str) -> list[str]:
    return [item["name"] for item in seat[part]]


def is_path(player: Player) -> bool:
    if isinstance(player, str):
        return not _native.is_builtin_player(text_of(player))
    return isinstance(player, os.PathLike)


def loaded(player: Player) -> Player:
    """With any file read, so that it can travel."""
    return load_policy(player) if is_path(player) else player


def name_of(player: Player) -> str:
    if isinstance(player, str | Policy):
        return str(player)
    return str(getattr(player, "__qualname__", type(player).__qualname__))


def is_trained(player: Player) -> TypeGuard[Policy]:
    """A subclass may act otherwise than its network does."""
    return type(player) is Policy


def rate_of(player: Player) -> float:
    """Any player can carry its own `decision_hz`. A model that has none takes its environment's."""
    owner = _env_of(player) if is_model(player) and not hasattr(player, "decision_hz") else player
    rate_hz = getattr(owner, "decision_hz", None) or 0
    if not isinstance(rate_hz, numbers.Real) or not 0 <= float(rate_hz) <= MOST_DECISION_HZ:
        raise ValueError(
            f"a player's decision_hz must be from 0 to {MOST_DECISION_HZ}, not {rate_hz!r}"
        )
    return float(rate_hz)


def _env_of(model: Any) -> Any:
    """Stable-Baselines3 puts a Gymnasium environment in a list, under wrappers."""
    env = model.get_env()
    return env.envs[0].unwrapped if hasattr(env, "envs") else env


def portable(player: Player) -> Player:
    """A model without what only its training needs, which is large or cannot be pickled."""
    if not is_model(player):
        return player
    light = copy.copy(player)
    light.decision_hz = rate_of(player)
    for name in {"env", "_logger", "replay_buffer", "rollout_buffer"} & vars(light).keys():
        setattr(light, name, None)
    return light


def native_player(
    player: Player, seat: dict[str, Any]
) -> str | _native.TrainedPolicy | Callable[[int], Any]:
    """One in Python is what gives the callable for a seed's episode."""
    if isinstance(player, str):
        return player
    if is_trained(player):
        return native_policy(player.about, player.arrays)
    if not (callable(player) or hasattr(player, "predict") or hasattr(player, "for_episode")):
        raise ValueError(
            f"a policy must be a callable or the path of a trained one, not {player!r}"
            + "; to try several, put them in the grid, under policy" * isinstance(player, list)
        )
    actions = names_in(seat, "actions")
    if isinstance(player, Policy):
        player = _fitted(player, seat)
    if _lacks_statistics(player):
        warnings.warn(
            "this model was trained under VecNormalize, and plays badly without its statistics "
            "unless norm_obs was off; load it with "
            "env=VecNormalize.load(STATISTICS, feelbench.sb3_env(SCENARIO)), and give that "
            "environment any decision_hz that it was trained at",
            stacklevel=5,
        )

    def start(seed: int) -> Callable[[Any], list[float]]:
        own = player.for_episode(seed) if hasattr(player, "for_episode") else player
        if hasattr(own, "predict"):
            act = predictor(own)
            return lambda seen: numbers_of(act(seen), actions, "it")
        return lambda seen: numbers_of(own(seen), actions, "a policy's result")

    return start


def is_model(player: Player) -> bool:
    """Of Stable-Baselines3, or of a library that is built on it."""
    return hasattr(player, "get_vec_normalize_env") and not hasattr(player, "for_episode")


def normaliser_of(model: Any) -> Any:
    return model.get_vec_normalize_env() if hasattr(model, "get_vec_normalize_env") else None


def _lacks_statistics(model: Any) -> bool:
    """An on-policy model keeps a raw observation, in its file too, only under VecNormalize."""
    is_on_policy = hasattr(model, "rollout_buffer")
    kept_raw = getattr(model, "_last_original_obs", None) is not None
    return is_on_policy and kept_raw and normaliser_of(model) is None


def predictor(model: Any) -> Callable[[Any], Any]:
    """For one episode, or for several side by side. It carries a recurrent model's state."""
    normaliser = normaliser_of(model)
    memory: dict[str, Any] = {}

    def act(seen: Any) -> Any:
        scaled = seen if normaliser is None else normaliser.normalize_obs(seen)
        found = model.predict(scaled, deterministic=True, **memory)
        if is_model(model) and found[1] is not None:
            memory["state"] = found[1]
        return found[0]

    return act


def _fitted(policy: Policy, seat: dict[str, Any]) -> Callable[[Any], Any]:
    offered = [*names_in(seat, "observations"), "dt_s"]
    needed = policy.about["observations"]
    if policy.about["actions"] != names_in(seat, "actions") or not set(needed) <= set(offered):
        raise ValueError(f"{policy} does not fit the actions and observations of this scenario")
    indices = [offered.index(name) for name in needed]
    return lambda seen: policy(seen[indices])
