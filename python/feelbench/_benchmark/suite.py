"""All that turns returns into scores. A result file carries it, so that it can always be read."""

import functools
import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from feelbench._benchmark.protocol import (
    CONDITIONS,
    EPISODES,
    FIRST_SEED,
    SUITE_VERSION,
)

TASKS_FILE = Path(__file__).with_name(f"tasks_v{SUITE_VERSION}.json")


@dataclass(frozen=True)
class FrozenTask:
    random_input: float
    """Its mean return on the protocol's seeds, at nominal."""
    bot: float
    failure: float
    """The least that an episode can return. One that diverges counts as this."""
    limit_s: float
    observations: list[str]
    actions: list[str]

    def __post_init__(self) -> None:
        if not -1e9 < self.failure <= self.random_input < self.bot < 1e9:
            raise ValueError(
                "a task's bot must return more than random input, and that no less than a failure"
            )

    def counted(self, returns: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.where(np.isnan(returns), self.failure, returns)

    def scores_of(self, returns: NDArray[np.float64]) -> NDArray[np.float64]:
        return (self.counted(returns) - self.random_input) / (self.bot - self.random_input)


@dataclass(frozen=True)
class Suite:
    version: int
    tasks: Mapping[str, FrozenTask]
    conditions: Mapping[str, Mapping[str, Any]]
    first_seed: int
    episodes: int

    @classmethod
    def of(cls, stored: Mapping[str, Any]) -> Self:
        tasks = {name: FrozenTask(**it) for name, it in stored["tasks"].items()}
        suite = cls(
            stored["version"], tasks, stored["conditions"], stored["first_seed"], stored["episodes"]
        )
        if stored["hash"] != suite.hash:
            raise ValueError("its suite does not match the hash beside it")
        return suite

    @property
    def hash(self) -> str:
        """The same whether a tool that saves it writes 1 or 1.0, and in any order of keys."""
        plain = json.loads(json.dumps(asdict(self)), parse_int=float)
        return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()[:16]

    def stored(self) -> dict[str, Any]:
        return {"hash": self.hash, **asdict(self)}


@functools.cache
def current_suite() -> Suite:
    tasks = {name: FrozenTask(**it) for name, it in json.loads(TASKS_FILE.read_bytes()).items()}
    return Suite(SUITE_VERSION, tasks, dict(CONDITIONS), FIRST_SEED, EPISODES)
