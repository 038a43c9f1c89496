"""One player's episodes in one condition of one task, wherever they are played."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import cloudpickle
import numpy as np
import pandas as pd
from gymnasium.vector import AutoresetMode

from feelbench import _native
from feelbench._benchmark.aggregate import Scores
from feelbench._benchmark.protocol import CONDITIONS, FIRST_SEED, SCENARIOS
from feelbench._envs.vector import VectorEnv
from feelbench._episodes.sweep import sweep
from feelbench._scenarios.catalogue import describe
from feelbench._scenarios.players import Player, is_model, predictor, rate_of


@dataclass(frozen=True)
class Trial:
    task: str
    run: int
    condition: str
    player: Player
    episodes: int
    threads: int | None = None

    def returns(self) -> Scores:
        """NaN for an episode that diverged."""
        with self._named():
            if is_model(self.player):
                return self._side_by_side()
            table = self._table()
            return np.where(table["status"] == "diverged", np.nan, table["return"])

    def first_state_hash(self) -> str:
        """This also refuses a player that does not fit."""
        with self._named():
            return str(self._table()["state_hash"].iloc[0])

    @contextlib.contextmanager
    def _named(self) -> Iterator[None]:
        where = (
            f"the player of run {self.run} failed on {self.task}, in the condition {self.condition}"
        )
        try:
            yield
        except ValueError as error:
            raise ValueError(f"{where}: {error}") from error
        except Exception as error:
            raise RuntimeError(f"{where}: {error!r}") from error

    def _params(self) -> dict[str, Any]:
        sees_dt = getattr(self.player, "observe_dt", False)
        if is_model(self.player):
            count = len(describe(SCENARIOS[self.task])["seats"][0]["observations"])
            space = self.player.observation_space
            # Another library's extra observation has other bounds.
            is_dt = space.shape == (count + 1,) and space.high[-1] == _native.LARGEST_OBSERVATION
            sees_dt = sees_dt or is_dt
        return {**CONDITIONS[self.condition], "observe_dt": bool(sees_dt)}

    def _table(self) -> pd.DataFrame:
        return sweep(
            SCENARIOS[self.task],
            params=self._params(),
            seeds=self.episodes,
            first_seed=FIRST_SEED,
            policy={0: self.player},
            threads=self.threads,
            returns=True,
        )

    def _side_by_side(self) -> Scores:
        """A model takes about as long to act in all the episodes as in one."""
        seeds = range(FIRST_SEED, FIRST_SEED + self.episodes)
        params = {**self._params(), "decision_hz": rate_of(self.player)}
        return play_together(self.task, seeds, predictor(self.player), self.threads, **params)


def play_together(
    task: str,
    seeds: Sequence[int],
    act: Callable[[Any], Any],
    threads: int | None = None,
    **params: Any,
) -> Scores:
    """The returns of episodes that one function plays side by side, a row of observations each."""
    mode = AutoresetMode.DISABLED
    envs = VectorEnv(SCENARIOS[task], len(seeds), autoreset_mode=mode, threads=threads, **params)
    seen, _ = envs.reset(seed=list(seeds))
    batch, returns = envs._worlds.batch, np.zeros(len(seeds))
    are_over = np.zeros(len(seeds), np.bool_)
    while not are_over.all():
        seen, rewards, terminated, truncated, *_ = batch.step(np.array(act(seen), np.float64))
        returns += rewards.ravel()
        are_over |= np.logical_or(terminated, truncated).ravel()
    return np.where(["outcome" in batch.metrics(it) for it in range(len(seeds))], returns, np.nan)


def play_remotely(pickled: bytes) -> Scores:
    trial: Trial = cloudpickle.loads(pickled)
    return trial.returns()
