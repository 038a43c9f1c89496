"""Measures what docs/normal-maps.md and docs/tops.md quote, into results/."""

import os
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from measuring import write_report

import feelbench as fb

ROOT = Path(__file__).parents[1]
HEIGHTMAPS = ROOT / os.environ.get("FEELBENCH_DATA", "../shared/data") / "heightmaps"
CONDITIONS = ["slope_deg", "speed_m_s", "probe", "fps", "engine"]


def experiment(name: str) -> pd.DataFrame:
    return fb.sweep(ROOT / "scenarios" / "tops" / f"{name}.toml")


def means(table: pd.DataFrame, by: list[str], of: list[str]) -> dict[str, Any]:
    found = table.groupby(by, sort=False)[of].mean().round(4)
    return {"columns": of} | {
        " ".join(map(str, labels)): row
        for labels, row in zip(found.index, found.to_numpy().tolist(), strict=True)
    }


def ride_bands() -> pd.DataFrame:
    """The range of approaches at which most seeds ride, and the least at which they climb."""
    grid = {
        "slope_deg": [45, 60, 75],
        "speed_m_s": [3, 6, 12, 18],
        "probe": ["point", "line", "swept"],
        "fps": [15, 30, 60, 240],
        "engine": ["box2d", "bullet"],
        "approach_deg": "1:60:119",
    }
    summary = fb.sweep("wall_ride", grid, seeds=5, summary=True)
    angles = summary["approach_deg"]
    summary["ride"] = angles.where(summary["outcome_ride_share"] > 0.5)
    summary["climb"] = angles.where(summary["outcome_climb_share"] > 0.5)
    return summary.groupby(CONDITIONS, sort=False).agg(
        ride_from_deg=("ride", "min"), ride_to_deg=("ride", "max"), climb_from_deg=("climb", "min")
    )


def ramp_speeds() -> dict[str, Any]:
    """The least speed at which every seed clears the hole. Conditions with none are left out."""
    table = experiment("wall_ride_ramp")
    table["cleared"] = (table["outcome"] == "climb") & (table["ring_out"] == 0)
    by = ["probe", "fps", "engine"]
    always = table.groupby([*by, "speed_m_s"])["cleared"].all().reset_index().query("cleared")
    return means(always.groupby(by).head(1), by, ["speed_m_s"])


def real_terrain() -> dict[str, Any]:
    """Mean errors from 16-bit maps cut to 8 bits, against the 16-bit central differences."""
    if not HEIGHTMAPS.is_dir():
        sys.exit("the public heightmaps are absent; set FEELBENCH_DATA to the folder above them")
    methods = ["central", "sobel", "bezier", "dequantize"]
    errors: dict[str, Any] = {"columns": methods}
    for name in ("panda3d_1024_gray16.png", "gameplay3d_256.r16"):
        heights = fb.load_heightmap(HEIGHTMAPS / name)
        exact = fb.normal_map(heights, height_scale=128)
        cut = np.round(heights / 257).astype(np.uint8)
        apart = [fb.normal_map(cut, height_scale=128, method=method) - exact for method in methods]
        angles_deg = np.degrees(2 * np.arcsin(np.linalg.norm(apart, axis=-1) / 2), dtype=float)
        errors[name] = angles_deg.mean(axis=(1, 2)).round(3).tolist()
    return errors


def main() -> None:
    errors = ["mean_error_deg", "p99_error_deg", "max_stray_m", "path_m"]
    misses = experiment("wall_ride_misses")
    misses["missed"] = misses["outcome"] != "bounce"
    rigid = experiment("wall_ride_rigid3d")
    rigid["rode"] = rigid["outcome"] == "ride"
    duels = experiment("top_battle_bots")
    duels["won"], duels["lost"] = duels["winner"] == "top1", duels["winner"] == "top2"
    figures = {
        "methods": means(experiment("normals_methods"), ["preset", "method", "engine"], errors),
        "bits": means(experiment("normals_bits"), ["bits", "engine"], errors),
        "real_terrain_error_deg": real_terrain(),
        "misses": means(misses, ["probe", "speed_m_s", "fps", "engine"], ["missed"]),
        "slowest_to_clear_the_hole": ramp_speeds(),
        "rigid3d": means(
            rigid,
            ["approach_deg", "model"],
            ["rode", "height_gained_m", "ride_time_s", "speed_kept"],
        ),
        "duels": means(
            duels, ["bot", "rival_bot", "engine"], ["won", "lost", "ring_outs", "battle_s"]
        ),
    }
    write_report(ROOT / "results" / "tops_findings.json", {}, figures)
    ride_bands().to_csv(ROOT / "results" / "ride_bands.csv", float_format="%g")


if __name__ == "__main__":
    main()
