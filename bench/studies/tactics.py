"""Searches for the tactics of `sword_match`'s bots, under any rules.

    python -m studies.tactics [NAME=VALUE]... [--without-spin] [--out FILE.json]

Each move is searched by CMA-ES in turn, against the others as they then are, with an equal budget
of rounds. The result is a value for the parameter `tactics`. Without `--out`, it replaces the
built-in one, which takes a new build.
"""

import argparse
import itertools
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from cmaes import CMA

import feelbench as fb
from checkout import ROOT

BUILT_IN = ROOT / "cpp" / "src" / "games" / "sword" / "searched_tactics.inc"
BOTS = {"spin": "spinner", "block": "blocker", "swing": "swinger", "thrust": "thruster"}
PASSES, GENERATIONS, CANDIDATES, SEEDS = 2, 6, 12, 2
PAYOFF_SEEDS = 40
FIRST_SEED = 1_000_000
"""The checks of the rules use seeds far below this, which the search has never seen."""
EXCHANGE_S = 2
ROUND_S = 40

_TERRAIN = {"perch_share": (0.1, 0.8), "hold_s": (0.5, 3), "escape_share": (0.1, 1)}
_STRIKE = {
    "ready_range_m": (0, 2.5),
    "strike_range_m": (-0.6, 0.6),
    "lead_s": (0, 0.35),
    "closest_m": (-1.2, -0.1),
    "strike_s": (0.15, 0.5),
    "patience_s": (0.3, 2.5),
    "high_share": (0, 1),
    "leap_share": (0, 0.6),
}
RANGES = {
    "spin": {
        "range_m": (-1.5, 0),
        "safe_range_m": (-1.2, 1.5),
        "weave_m": (-0.5, 0.8),
        "pace": (0.5, 1),
        "most_lag_deg": (90, 170),
    },
    "block": _STRIKE
    | {"ready_deg": (25, 75), "ready_tilt": (0.6, 1), "strike_deg": (-80, 0)}
    | {"patience_s": (1.5, 4)},
    "swing": _STRIKE | {"ready_deg": (75, 130), "ready_tilt": (0.6, 1), "strike_deg": (-100, -30)},
    "thrust": _STRIKE | {"ready_deg": (0, 25), "ready_tilt": (0.15, 0.4), "strike_deg": (-25, 10)},
}
"""They keep each move what its name says. Every move has those of the terrain too."""

Tactics = dict[str, Any]


def _style_at(move: str, shares: Sequence[float]) -> dict[str, float]:
    ranges = (RANGES[move] | _TERRAIN).items()
    return {
        name: round(low + share * (high - low), 2)
        for (name, (low, high)), share in zip(ranges, shares, strict=True)
    }


class Search:
    def __init__(self, rules: Mapping[str, str], moves: Sequence[str]) -> None:
        self._rules = {**rules, "rounds_to_win": 1, "interval_s": 0, "round_limit_s": ROUND_S}
        self._moves, self._next_seed = moves, FIRST_SEED
        self._shares = {it: np.full(len(RANGES[it] | _TERRAIN), 0.5) for it in BOTS}

    def tactics(self) -> Tactics:
        return {move: _style_at(move, it.tolist()) for move, it in self._shares.items()}

    def run(self) -> Tactics:
        for index, move in itertools.product(range(PASSES), self._moves):
            self._improve(move, sigma=0.25 / (1 + index))
        return self.tactics() | {"payoffs": self._payoffs()}

    def _played(self, points: pd.DataFrame, seeds: int) -> pd.DataFrame:
        """On fresh seeds, which all the points share."""
        self._next_seed += seeds
        params = self._rules | {"right_tactics": self.tactics()}
        return fb.sweep(
            "sword_match", points, params=params, seeds=seeds, first_seed=self._next_seed
        )

    def _improve(self, move: str, sigma: float) -> None:
        bounds = np.tile([0.0, 1.0], (len(self._shares[move]), 1))
        search = CMA(
            self._shares[move], sigma, bounds, seed=self._next_seed, population_size=CANDIDATES
        )
        rivals = [*(BOTS[it] for it in self._moves), "idle"]
        for _ in range(GENERATIONS):
            candidates = [search.ask() for _ in range(CANDIDATES)]
            trees = [json.dumps({move: _style_at(move, it.tolist())}) for it in candidates]
            points = itertools.product([BOTS[move]], trees, rivals)
            table = self._played(pd.DataFrame(points, columns=["left", "tactics", "right"]), SEEDS)
            # A round that runs out of time counts as lost, so that no bot learns to stall.
            leads = table["health_lead"].where(
                table["outcome"] != "timeout", -table["health_lead"].abs().max()
            )
            means = leads.to_numpy().reshape(CANDIDATES, -1).mean(axis=1)
            search.tell(list(zip(candidates, -means, strict=True)))
        self._shares[move] = np.clip(search.mean, 0, 1)
        print(f"{move}: a mean lead of {means.mean():+.1f} in its last generation", flush=True)

    def _payoffs(self) -> list[list[float]]:
        """The health that each move gains on each other one in an exchange."""
        gains = pd.DataFrame(0.0, list(BOTS.values()), list(BOTS.values()))
        pairs = list(itertools.combinations((BOTS[it] for it in self._moves), 2))
        points = pd.DataFrame(pairs, columns=["left", "right"])
        table = self._played(points.assign(tactics=json.dumps(self.tactics())), PAYOFF_SEEDS)
        for left, right in pairs:
            rounds = table[(table["left"] == left) & (table["right"] == right)]
            gain = EXCHANGE_S * rounds["health_lead"].sum() / rounds["round_s"].sum()
            gains.loc[left, right], gains.loc[right, left] = gain, -gain
        rows: list[list[float]] = (gains.round(2) + 0.0).to_numpy().tolist()
        return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", metavar="NAME=VALUE", nargs="*")
    parser.add_argument("--without-spin", action="store_true", help="No spinner plays")
    parser.add_argument("--out", type=Path)
    flags = parser.parse_args()
    moves = [it for it in BOTS if it != "spin" or not flags.without_spin]
    tactics = Search(dict(it.split("=", 1) for it in flags.rules), moves).run()
    text = "{\n" + ",\n".join(f'"{key}": {json.dumps(it)}' for key, it in tactics.items()) + "\n}"
    if flags.out:
        flags.out.write_text(text + "\n")
    else:
        BUILT_IN.write_text(f'// Written by bench/studies/tactics.py.\nR"({text})"\n')


if __name__ == "__main__":
    main()
