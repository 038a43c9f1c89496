"""robot_findings.py REPORT.json: measures what docs/robots.md and docs/ropes.md quote."""

import sys
import warnings
from pathlib import Path
from typing import Any

from measuring import ranges_by, write_report

import feelbench as fb

SCENARIOS = Path(__file__).parents[1] / "scenarios" / "robot"
ENGINES = ["box2d", "bullet"]


def measured(
    scenario: str, by: str, metrics: str, grid: dict[str, Any] | None = None, **more: Any
) -> dict[str, Any]:
    path = SCENARIOS / f"{scenario}.toml"
    table = fb.sweep(path if path.exists() else scenario, grid, **more)
    return {name: ranges_by(table, by.split(), name) for name in metrics.split()}


def ragdolls() -> dict[str, Any]:
    errors = "joint_error_m limit_violation_deg energy_drift tracking_error_deg"
    by_engine = {"solver": "engine", "bond_iterations": 8}
    return {
        "doll": measured("ragdoll_solvers", "trial physics_hz solver engine", errors),
        "bondshop": measured("ragdoll_loads", "mass_ratio fps bond_iterations", "joint_error_m"),
        "engines": measured(
            "ragdoll_loads",
            "mass_ratio fps solver_iterations engine",
            "joint_error_m",
            {"solver_iterations": [8, 64]},
            params=by_engine,
        ),
    }


def bipeds() -> dict[str, Any]:
    def walks(name: str, values: list[float], **params: Any) -> dict[str, Any]:
        grid = {name: values, "engine": ENGINES}
        by = f"{name} engine"
        return measured("biped", by, "fell distance_m", grid, params=params, seeds=5)

    gaits = "fell elapsed_s speed_m_s cost_of_transport max_joint_error_m"
    backwards = {"push_n": -100, "push_growth_n": -25}
    rates: list[float] = [40, 50, 60, 70, 80, 90, 100, 120, 140, 160, 180, 200, 240]
    return {
        "gaits": measured("biped_gaits", "gait engine", gaits),
        "no_balance": measured(
            "biped_gaits", "gait engine", "fell elapsed_s", params={"balance": 0}
        ),
        "forwards": measured("biped_pushes", "engine", "survived_push_n"),
        "backwards": measured("biped_pushes", "engine", "survived_push_n", params=backwards),
        "rates": walks("physics_hz", rates, duration_s=60),
        "rates_at_30_iterations": walks(
            "physics_hz", rates[:8], duration_s=60, solver_iterations=30
        ),
        "rates_of_torques": walks("physics_hz", [1000, 1250, 1500, 2000], servo="torque"),
        "slopes": walks("slope_deg", [-12, -9, -6, -3, 2, 4, 6], duration_s=20),
        "stairs": walks("stair_m", [-0.3, -0.2, -0.1, 0.02, 0.05, 0.1], duration_s=20),
    }


def ropes() -> dict[str, Any]:
    faults = "stretch penetration_m missed_wraps"
    long_steps = {"fps": 15, "max_travel_m": 100, "layout": "pegs"}
    ways = {"wrapping": ["swept", "unordered", "sampled"]}
    models: dict[str, Any] = {"model": ["whole", "chain"], "fps": [60, 240], "engine": ENGINES}
    models |= {"solver_iterations": [8, 100]}
    return {
        "swings": measured("rope_swings", "engine", f"{faults} most_bends most_events"),
        "period": measured("rope_period", "engine fps", "period_s"),
        "wrapping": measured(
            "rope_swings", "wrapping", f"{faults} most_events", ways, params=long_steps, seeds=2000
        ),
        "models": measured(
            "rope",
            " ".join(models),
            faults,
            models,
            params={"kick_m_s": 2, "duration_s": 4},
            seeds=5,
        ),
    }


def main() -> None:
    warnings.filterwarnings("ignore", ".*expectation failed")  # Fixes are turned off on purpose.
    write_report(Path(sys.argv[1]), {}, {"ragdoll": ragdolls(), "biped": bipeds(), "rope": ropes()})


if __name__ == "__main__":
    main()
