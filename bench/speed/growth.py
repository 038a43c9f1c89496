"""What ten times the episodes, enemies or length cost in time and memory.

Slices alone are in slices.py, and pixels in tops.py.
"""

import sys
import tempfile
from dataclasses import dataclass, replace
from typing import Any

import feelbench as fb
from checkout import PROGRAM, write_results
from speed.measuring import on_one_core, peak_memory_mb, quartiles, seconds_for

ROUNDS = 11
LEAST = {"seeds": 1, "enemies": 0, "duration_s": 0.001}

# The scenarios that can go on for any time, with what keeps them going and seeds for a steady time.
ENDLESS: dict[str, tuple[dict[str, Any], int]] = {
    "jump": ({"press_at_s": 0, "drop_m": 1}, 8),
    "sword_swing": ({}, 16),
    "sword_duel": ({"health": 300, "full_hit_m_s": 50}, 1),
    "normals": ({"map_px": 32}, 8),
    "top_battle": ({"spin_decay_rad_s2": 0, "clash_cost": 0, "arena_height_m": 8}, 4),
    "gravity_runner": ({"aim_noise_deg": 0}, 8),
}


@dataclass(frozen=True)
class Load:
    scenario: str
    params: dict[str, Any]
    seeds: int

    def having(self, name: str, amount: float) -> "Load":
        if name == "seeds":
            return replace(self, seeds=int(amount))
        return replace(self, params=self.params | {name: amount})

    def tenfold(self, name: str) -> "Load":
        return self.having(name, 10 * self.params.get(name, self.seeds))

    def play(self) -> Any:
        return fb.sweep(self.scenario, params=self.params, seeds=self.seeds, threads=1)

    def peak_mb(self, traced: bool = False) -> float:
        settings = [f"--set={name}={value}" for name, value in self.params.items()]
        with tempfile.TemporaryDirectory() as folder:
            flags = [f"--seeds={self.seeds}", "--threads=1", f"--out={folder}/table.csv"]
            flags += [f"--trace={folder}/trace.csv"] * traced
            return peak_memory_mb([str(PROGRAM), "run", self.scenario, *settings, *flags])


def growth(small: Load, name: str) -> dict[str, Any]:
    """The small load runs ten times, half before the large one, so that noise has equal time.

    The time of the least load is taken off both, or it would hide a cost that grows too fast.
    """
    least, large = small.having(name, LEAST[name]), small.tenfold(name)
    more_work = 10.0
    if name == "duration_s":
        played = large.play()
        if played["elapsed_s"].min() < large.params[name]:
            sys.exit(f"{large} ends early")
        more_work = played["steps"].sum() / small.play()["steps"].sum()

    def half_s() -> float:
        return sum(seconds_for(small.play) for _ in range(5))

    def ratio() -> float:
        before_s, large_s, after_s = half_s(), seconds_for(large.play), half_s()
        fixed_s = seconds_for(least.play, 5)
        return (large_s - fixed_s) / ((before_s + after_s) / 10 - fixed_s) * (10 / more_work)

    return {
        "time_ratio_quartiles": quartiles([on_one_core(ratio) for _ in range(ROUNDS)]),
        "peak_mb": [small.peak_mb(), large.peak_mb()],
    }


def measure(engine: str) -> dict[str, Any]:
    on_engine = {"engine": engine}
    figures: dict[str, Any] = {
        "episodes of jump": growth(Load("jump", on_engine | {"jitter": 0.2}, 1000), "seeds"),
        "enemies in slice": growth(Load("slice", on_engine | {"enemies": 1000}, 100), "enemies"),
    }
    for scenario, (params, seeds) in ENDLESS.items():
        load = Load(scenario, on_engine | params | {"duration_s": 30}, seeds)
        figures[f"length of {scenario}"] = growth(load, "duration_s")
    traced = Load("sword_swing", on_engine | {"duration_s": 300}, 1)
    figures["traced_peak_mb"] = [it.peak_mb(True) for it in (traced, traced.tenfold("duration_s"))]
    return figures


def main() -> None:
    write_results("speed/growth", {engine: measure(engine) for engine in fb.engines()})


if __name__ == "__main__":
    main()
