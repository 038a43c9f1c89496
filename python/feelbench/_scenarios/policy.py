"""Trained policies. In a seat they play in C++, and when called they use NumPy."""

import hashlib
import json
import os
import zipfile
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from feelbench import _native
from feelbench._core.output import output

FORMAT = "feelbench-policy"
CLIP = 10.0
"""A standardised feature stays within this."""


def angles_among(observations: Sequence[str]) -> NDArray[np.bool_]:
    return np.array([name.endswith("_rad") for name in observations], np.bool_)


def features_of(observations: NDArray[Any], angles: NDArray[np.bool_]) -> NDArray[Any]:
    """Each angle becomes its sine and cosine, so that a whole turn changes nothing."""
    turns = observations[..., angles]
    return np.concatenate([observations[..., ~angles], np.sin(turns), np.cos(turns)], axis=-1)


class Policy:
    """A trained network. Call it with an observation, or rows of them, for its mean actions."""

    def __init__(self, about: dict[str, Any], arrays: Mapping[str, NDArray[Any]]) -> None:
        self.about = about
        """The `scenario`, the names of its `observations` and `actions`, and its `steps`.
        One from a `.py` or `.so` file also has that `code`'s name and hash, and one that was
        trained at a `decision_hz` has that."""
        self.arrays = arrays
        """The features' `mean` and `variance`, and Stable-Baselines3's weights by their names."""
        hidden = sorted(name for name in arrays if name.startswith("mlp_extractor.policy"))
        layers = [*(name.removesuffix(".bias") for name in hidden if "bias" in name), "action_net"]
        self._layers = [(arrays[f"{name}.weight"].T, arrays[f"{name}.bias"]) for name in layers]
        self._angles = angles_among(about["observations"])
        self._spread = np.sqrt(arrays["variance"] + 1e-8)

    def __call__(self, observations: ArrayLike) -> NDArray[np.float32]:
        """The actions, each from -1 to 1, for observations in the scenario's own units."""
        *hidden, (last_weights, last_bias) = self._layers
        features = features_of(np.asarray(observations, np.float32), self._angles)
        standard = (features - self.arrays["mean"]) / self._spread
        signal = standard.clip(-CLIP, CLIP).astype(np.float32)
        for weights, bias in hidden:
            signal = np.tanh(signal @ weights + bias)
        actions: NDArray[np.float32] = (signal @ last_weights + last_bias).clip(-1, 1)
        return actions

    @property
    def decision_hz(self) -> float:
        """How often it decides in a seat, unless that parameter is set; 0 for every frame."""
        return float(self.about.get("decision_hz", 0))

    def __repr__(self) -> str:
        """Names it by its content, in a table's metadata too."""
        return f"<{self.about['scenario']} policy h{policy_hash(self)}>"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a `.npz` file for `load_policy`. Any earlier one stays until this is whole."""
        version = 2 if self.decision_hz else 1  # An earlier release would play it at another rate.
        about = json.dumps({**self.about, "format": FORMAT, "format_version": version})
        with output(path) as file:
            np.savez_compressed(file, about=about, **self.arrays)  # type: ignore[arg-type]


def native_policy(about: Mapping[str, Any], arrays: Mapping[str, Any]) -> _native.TrainedPolicy:
    """Refuses other shapes or names than a policy has, and numbers that are not finite."""
    return _native.TrainedPolicy(json.dumps(about), dict(arrays))


def policy_file(path: str | os.PathLike[str]) -> Path:
    return Path(path) / "policy.npz" if Path(path).is_dir() else Path(path)


def load_policy(path: str | os.PathLike[str]) -> Policy:
    """A policy or checkpoint that `train` wrote, or the policy in its folder. No code is run."""
    file = policy_file(path)
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(it.file_size for it in archive.infolist()) > _native.MOST_POLICY_MB * 10**6:
                raise ValueError(f"it holds over {_native.MOST_POLICY_MB} MB")
        with np.load(file) as stored:
            about = json.loads(stored["about"].item())
            arrays = {name: stored[name] for name in stored if name != "about"}
        if odd := [name for name, it in arrays.items() if it.dtype.kind not in "fiu"]:
            raise ValueError(f"its {odd[0]!r} is not an array of numbers")
        native_policy(about, arrays)
        policy = Policy(about, arrays)
    except (
        zipfile.BadZipFile,
        zlib.error,
        AttributeError,
        KeyError,
        TypeError,
        ValueError,
    ) as error:
        raise ValueError(f"'{file}' cannot be read as a feelbench policy: {error}") from None
    return policy


def policy_hash(policy: Policy) -> str:
    return hash_of([policy.arrays[it] for it in sorted(policy.arrays)], policy.decision_hz)


def hash_of(weights: Iterable[NDArray[Any]], decision_hz: float) -> str:
    content = b"".join(it.tobytes() for it in weights) + str(decision_hz or "").encode()
    return hashlib.sha256(content).hexdigest()[:16]
