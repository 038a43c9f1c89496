"""blade_findings.py REPORT.json: measures what docs/slices.md and docs/runner.md quote."""

import os
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from measuring import write_report

import feelbench as fb

ROOT = Path(__file__).parents[1]
SCENARIOS = ROOT / "scenarios" / "blade"
STROKES = ROOT / os.environ.get("FEELBENCH_DATA", "../shared/data") / "strokes/omniglot_strokes.csv"
ENGINES = ["box2d", "bullet"]
FITS = ["ols", "tls", "endpoints"]


def scores(rows: pd.DataFrame) -> dict[str, float]:
    """Mistakes as a share of the enemies that the strokes cut, and the error in direction."""
    cut = (rows["hits"] + rows["misses"]).sum()
    errors_deg = rows["direction_error_deg"]
    figures = {
        "cut": cut,
        "missed": rows["misses"].sum() / cut,
        "false": rows["false_hits"].sum() / cut,
        "skipped": rows["skipped"].sum() / (cut + rows["skipped"].sum()),
        "mean_deg": errors_deg.mean(),
        "p99_deg": errors_deg.quantile(0.99),
    }
    return {name: round(float(value), 4) for name, value in figures.items()}


def scores_by(table: pd.DataFrame, *names: str) -> dict[str, Any]:
    arms = table.groupby(list(names), sort=False)
    return {" ".join(map(str, labels)): scores(rows) for labels, rows in arms}


def slices() -> dict[str, Any]:
    angles = fb.sweep(
        SCENARIOS / "slice_angles.toml", {"stroke_deg": [0, 45, 75, 85, 90]}, seeds=2000
    )
    anywhere = {"stroke_spread_deg": 180}
    game = fb.sweep(
        "slice", {"fit": FITS}, params={**anywhere, "preset": "gravity_blade"}, seeds=2000
    )
    padded = fb.sweep(
        "slice",
        {"padding_px": [0, 20, 40]},
        params={**anywhere, "preset": "gravity_blade"},
        seeds=2000,
    )
    return {
        "by_angle": scores_by(angles, "fit", "stroke_deg"),
        "any_angle": scores_by(game, "fit"),
        "padding": scores_by(padded, "padding_px"),
        "hit_tests": scores_by(
            fb.sweep(SCENARIOS / "slice_hit_tests.toml"), "engine", "projection", "hit_test"
        ),
        "frame_rates": scores_by(
            fb.sweep(SCENARIOS / "slice_frame_rates.toml"), "hit_test", "curve_deg", "fps"
        ),
        "crowds": scores_by(fb.sweep(SCENARIOS / "slice_crowds.toml"), "enemies"),
    }


def real_strokes() -> dict[str, Any]:
    """Omniglot's first 300 strokes are nearly straight. Its canvas of 105 px is enlarged."""
    params = {"strokes": STROKES, "strokes_scale": 8, "preset": "gravity_blade"}
    table = fb.sweep("slice", {"fit": FITS}, params=params, seeds=300)
    table["upright"] = abs(abs(table["meant_deg"]) - 90) < 15
    return {
        "share_upright": round(float(table["upright"].mean()), 3),
        "all": scores_by(table, "fit"),
        "by_upright": scores_by(table, "fit", "upright"),
    }


def tls_turning_rad() -> float:
    """The most that a fit fails to turn with its stroke, at every tenth of a degree."""
    points = np.random.default_rng(0).normal([17, 0], 5, (35, 2)).cumsum(axis=0) @ [1, 1j]
    turns = np.exp(1j * np.radians(np.arange(3600) / 10))
    fits = [fb.fit_stroke((points * turn).view(np.float64).reshape(-1, 2)) for turn in turns]
    return float(abs(np.angle(np.exp(1j * (np.array(fits) - fits[0])) / turns)).max())


def runs(grid: dict[str, Any], **params: Any) -> dict[str, Any]:
    grid = {**grid, "engine": ENGINES}
    table = fb.sweep("gravity_runner", grid, params={"jitter": 0.2, **params}, seeds=200)
    return {
        " ".join(map(str, labels)): {
            "survived": float((rows["outcome"] == "survived").mean()),
            "distance_m": round(float(rows["distance_m"].mean()), 1),
            "half_interval_m": round(1.96 * float(rows["distance_m"].std()) / len(rows) ** 0.5, 1),
        }
        for labels, rows in table.groupby(list(grid), sort=False)
    }


def runner() -> dict[str, Any]:
    turned = fb.sweep(SCENARIOS / "gravity_runner_turned.toml", {"world_deg": np.arange(360.0)})
    whole = fb.sweep(
        "gravity_runner", {"engine": ENGINES, "world_deg": np.arange(0, 360, 7.0)}, seeds=10
    )
    distances_m = whole.groupby(["engine", "seed"])["distance_m"]
    return {
        "spread_when_turned": {
            f"{engine} {name}": float(f"{np.ptp(rows[name]) / rows[name].mean():.2g}")
            for engine, rows in turned.groupby("engine")
            for name in ("jump_m", "strafe_m")
        },
        "spread_of_whole_runs": float(f"{(distances_m.max() / distances_m.min()).max() - 1:.2g}"),
        "bots": runs({"bot": ["pilot", "random", "idle"]}),
        "controls": runs({"controls": ["gravity", "world"]}),
        "frame_rates": runs({"preset": ["none", "gravity_blade", "run"], "fps": [10, 15, 30, 240]}),
        "shaky_hands": runs({"tremor_px": [2, 10, 20], "fit": FITS}),
    }


def main() -> None:
    figures = {"tls_turning_rad": tls_turning_rad(), **slices(), "runner": runner()}
    if STROKES.is_file():
        figures["omniglot"] = real_strokes()
    write_report(Path(sys.argv[1]), {}, figures)


if __name__ == "__main__":
    main()
