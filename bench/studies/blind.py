"""Players of the benchmark's tasks that see nothing, and searches for the best of them."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from feelbench._benchmark.suite import current_suite
from feelbench._benchmark.trial import play_together

Waves: TypeAlias = NDArray[np.float64]
"""A row for each player: the logarithm of its frequency, and each action's middle, swing and phase.
Each is mostly within 1, which spans 0.2 to 5 Hz. A wide swing clips to a square wave."""

CONSTANTS = 100
_FPS = 60
_KEPT = 6
_CHECK_SEEDS = range(900_000, 900_048)


class Best(NamedTuple):
    wave: Waves
    scores: NDArray[np.float64]
    """On seeds that the search did not see."""


def scores_of(task: str, waves: Waves, seeds: Sequence[int]) -> NDArray[np.float64]:
    """A row for each player, and a column for each seed."""
    rows = np.repeat(waves, len(seeds), axis=0)
    hz = np.exp(1.6 * rows[:, :1])
    middles, swings, phases = np.split(rows[:, 1:], 3, axis=1)
    frames = itertools.count()

    def act(_seen: object) -> Waves:
        turns = hz * next(frames) / _FPS + phases / 2
        return np.asarray(middles + 2 * swings * np.sin(2 * np.pi * turns))

    returns = play_together(task, [*seeds] * len(waves), act)
    return current_suite().tasks[task].scores_of(returns).reshape(len(waves), -1)


def checked(task: str, wave: Waves) -> Best:
    return Best(wave, scores_of(task, wave[None], _CHECK_SEEDS)[0])


def _leaders(task: str, waves: Waves, seeds: Sequence[int]) -> Waves:
    return waves[np.argsort(-scores_of(task, waves, seeds).mean(axis=1), kind="stable")[:_KEPT]]


def _best_of(task: str, leaders: Waves, seeds: int) -> Best:
    return checked(task, _leaders(task, leaders, range(800_000, 800_000 + 3 * seeds))[0])


def best_constant(task: str, seeds: int) -> Best:
    actions = len(current_suite().tasks[task].actions)
    waves = np.zeros((CONSTANTS, 1 + 3 * actions))
    waves[:, 1 : 1 + actions] = np.random.default_rng(0).uniform(-1, 1, (CONSTANTS, actions))
    return _best_of(task, _leaders(task, waves, range(seeds)), seeds)


def best_periodic(task: str, seeds: int, generations: int, children: int) -> Best:
    """By evolution, on fresh seeds in each generation."""
    random = np.random.default_rng(0)
    waves = random.uniform(
        -1.5, 1.5, (2 * children, 1 + 3 * len(current_suite().tasks[task].actions))
    )
    for generation in range(generations):
        leaders = _leaders(task, waves, range(generation * seeds, (generation + 1) * seeds))
        parents = random.choice(leaders, children)
        waves = np.vstack([leaders, parents + random.normal(0, 0.35, parents.shape)])
    return _best_of(task, leaders, seeds)
