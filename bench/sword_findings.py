"""sword_findings.py REPORT.json: measures what docs/swords.md and docs/duels.md quote.

An estimate is [mean, half of its 95% interval]. Rows that share a seed are averaged first, and an
effect is the difference between two arms seed by seed.
"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from measuring import write_report

import feelbench as fb

SCENARIOS = Path(__file__).parents[1] / "scenarios" / "sword"
ENGINES = ["box2d", "bullet"]
MOVES = ["spinner", "blocker", "swinger", "thruster"]
BOTS = [*MOVES, "random", "win_stay_lose_shift", "reader"]


def experiment(name: str, seeds: int | None = None, **params: Any) -> pd.DataFrame:
    return fb.sweep(SCENARIOS / f"{name}.toml", params=params, seeds=seeds)


def estimate(values: "pd.Series[float]") -> list[float]:
    return [
        round(float(values.mean()), 4),
        round(1.96 * float(values.std() / values.count() ** 0.5), 4),
    ]


def arms(table: pd.DataFrame, by: Sequence[str], of: Sequence[str]) -> dict[str, Any]:
    """Estimates for each arm, and effects against the first value of the last name in `by`."""
    seeds = table.groupby([*by, "seed"], sort=False, observed=True)[list(of)].mean()
    found: dict[str, Any] = {}
    for labels, arm in seeds.groupby(list(by), sort=False, observed=True):
        values = arm.droplevel(list(by))
        effects = values - seeds.xs((*labels[:-1], table[by[-1]].iloc[0]), level=tuple(by))
        found[" ".join(map(str, labels))] = {
            name: estimate(values[name]) + estimate(effects[name]) for name in of
        }
    return found


def scored(table: pd.DataFrame) -> pd.DataFrame:
    """Adds the left's score: 1 for a win, and a half for a draw."""
    return table.assign(
        score=0.5 + ((table["winner"] == "left") * 0.5) - (table["winner"] == "right") * 0.5
    )


def swings() -> dict[str, Any]:
    times = ["hand_settle_s", "blade_settle_s"]
    found: dict[str, Any] = {}
    for stepping in ("semi_fixed", "variable"):
        table = experiment("sword_swing_settling", stepping=stepping)
        found[stepping] = {
            name: table[name].agg(["min", "max"]).round(4).tolist() for name in times
        }
    for form in ("implicit", "explicit"):
        table = experiment("sword_swing_stability", pid_form=form, max_weight=1)
        found[f"{form}_slowest_fps_that_settles"] = {
            f"{engine} {name}": float(rows.loc[rows[name].notna(), "fps"].min())
            for engine, rows in table.groupby("engine")
            for name in times
        }
    return found


def tunnelling() -> dict[str, Any]:
    found: dict[str, Any] = {}
    remedies: dict[str, dict[str, bool]] = {
        "guard": {},
        "none": {"tunnel_guard": False},
        "blade_ccd": {"tunnel_guard": False, "blade_ccd": True},
    }
    for remedy, params in remedies.items():
        for engine, rows in experiment("sword_clash_tunnelling", **params).groupby("engine"):
            found[f"{remedy} {engine}"] = {
                "clashes": len(rows),
                "touched": int((rows["outcome"] != "miss").sum()),
                "at_40_rad_s_or_more": int((rows["impact_speed_rad_s"] >= 40).sum()),
                "fastest_rad_s": round(rows["impact_speed_rad_s"].max(), 1),
                "deepest_m": round(rows["penetration_m"].max(), 4),
                "tunnelled": int(rows["tunnelled"].sum()),
                "share_by_fps": rows.groupby("fps")["tunnelled"].mean().round(3).tolist(),
            }
    return found


def convergence() -> dict[str, Any]:
    """Against the same seeds on the same engine at the shortest step."""
    clashes = experiment("sword_clash_steps").set_index(["physics_hz", "engine", "seed"])
    finest = clashes.xs(3840)
    found: dict[str, Any] = {"columns": ["median_knock_error_deg", "same_outcome"]}

    def compare(name: str, ours: Any, theirs: Any) -> None:
        knocks = ["left_knock_deg", "right_knock_deg"]
        error_deg = (ours[knocks] - theirs[knocks]).abs().max(axis=1).median()
        found[name] = [round(error_deg, 3), (ours["outcome"] == theirs["outcome"]).mean()]

    for engine in ENGINES:
        for hz in (60, 240, 960):
            compare(f"{engine} {hz}", clashes.xs(hz).xs(engine), finest.xs(engine))
    compare("box2d against bullet at 3840", finest.xs("box2d"), finest.xs("bullet"))
    grid = {"engine": ENGINES, "physics_hz": [60, 240, 960]}
    params = {"left": "spinner", "right": "random", "stepping": "semi_fixed"}
    duels = scored(fb.sweep("sword_duel", grid, params=params, seeds=300))
    return found | {"duels": arms(duels, ["engine", "physics_hz"], ["score", "duel_s"])}


def clashes() -> dict[str, Any]:
    weight = experiment("sword_clash_weight")
    weight["won"] = weight["outcome"].isin(["left", "right"])
    for outcome in ("lock", "mush"):
        weight[outcome] = weight["outcome"] == outcome
    locks = weight[weight["lock"] & (weight["max_weight"] == 8)].copy()
    locks["has_winner"] = locks["winner"] != "nobody"
    heavier = (locks["left_weight"] > locks["right_weight"]).map({True: "left", False: "right"})
    locks["heavier_wins"] = locks["winner"] == heavier
    held = experiment("sword_clash_weight", lock_retreat_m_s=0).query("outcome == 'lock'")
    held["ends"] = held["lock_margin_deg"].notna()
    return {
        "weight": arms(
            weight,
            ["engine", "max_weight"],
            ["won", "lock", "mush", "decisiveness", "weight_energy_j"],
        ),
        "locks": arms(
            locks, ["engine"], ["contact_s", "has_winner", "heavier_wins", "lock_margin_deg"]
        ),
        "locks_with_no_retreat": arms(held.query("max_weight == 8"), ["engine"], ["ends"]),
        "block": arms(
            experiment("sword_clash_block"), ["engine", "preset"], ["speed_kept", "hilt_shift_m"]
        ),
    }


def duels() -> dict[str, Any]:
    spinner = scored(experiment("sword_duel_spinner", seeds=100))
    health = experiment("sword_duel_health", seeds=300)
    health["had_comeback"] = health["comebacks"] > 0
    yomi = scored(experiment("sword_duel_yomi", seeds=200))
    pairs = [(left, right) for at, left in enumerate(MOVES) for right in MOVES[at + 1 :]]

    def matches(bots: Sequence[tuple[str, str]], seeds: int) -> pd.DataFrame:
        points = [(engine, *pair) for engine in ENGINES for pair in bots]
        grid = pd.DataFrame(points, columns=["engine", "left", "right"])
        return scored(fb.sweep("sword_duel", grid, seeds=seeds))

    moves = matches(pairs, 200)
    moves["pair"] = moves["left"].astype(str) + " v " + moves["right"].astype(str)
    mirrors = matches([(bot, bot) for bot in BOTS], 500)
    played = pd.concat([spinner, health, yomi, moves, mirrors])
    return {
        "spinner_by_rival": arms(spinner, ["right", "preset"], ["score"]),
        "health": arms(health, ["engine", "skill", "health"], ["duel_s", "trades", "had_comeback"]),
        "yomi": arms(yomi, ["engine", "right", "yomi_level"], ["score"]),
        "moves": arms(moves, ["engine", "pair"], ["score"]),
        "mirrors": arms(mirrors, ["engine", "left"], ["score"]),
        "all_mirrors": arms(mirrors, ["engine"], ["score"]),
        "played": len(played),
        "tunnelled": int(played["tunnelled"].sum()),
        "timeouts": int((played["outcome"] == "timeout").sum()),
    }


def main() -> None:
    figures = {
        "columns": ["mean", "half_interval", "effect", "half_interval"],
        "swings": swings(),
        "tunnelling": tunnelling(),
        "convergence": convergence(),
        "clashes": clashes(),
        "duels": duels(),
    }
    write_report(Path(sys.argv[1]), {}, figures)


if __name__ == "__main__":
    main()
