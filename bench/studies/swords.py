"""Swings and clashes."""

from dataclasses import replace
from typing import Any

import numpy as np

from feelbench._report.document import Table
from feelbench._report.runner import ExperimentRunner
from studies.tables import across, grid, least, listing, mean, most, total, value_where

_WON = "outcome in ['left', 'right']"


def settling(runner: ExperimentRunner) -> Table:
    rows = [
        (stepping, part, [end(f"{part}_settle_s")(swings) for end in (least, most)])
        for stepping, swings in {
            "semi_fixed": runner.run("sword_swing_settling", 10),
            "variable": runner.run("sword_swing_settling", 10, stepping="variable"),
        }.items()
        for part in ("hand", "blade")
    ]
    return grid(["Stepping", "Part"], ["Quickest", "Slowest"], rows, "s")


def stability(runner: ExperimentRunner) -> Table:
    rows = []
    for form in ("implicit", "explicit"):
        swings = runner.run("sword_swing_stability", 10, pid_form=form, max_weight=1)
        for part in ("hand", "blade"):
            settles = f"{part}_settle_s == {part}_settle_s"
            rows.append((form, part, value_where(swings, "fps", settles, least("fps")), "fps"))
    return listing(["pid_form", "Part"], rows)


def outcomes(runner: ExperimentRunner) -> Table:
    arms = runner.run("sword_clash_weight", 1000).split("max_weight")
    rows = [
        (weight, [it.share(_WON), it.share("outcome == 'lock'"), it.share("outcome == 'mush'")])
        for weight, it in arms.items()
    ]
    return grid(["max_weight"], ["A win", "Lock", "Mush"], rows, "%")


def locks(runner: ExperimentRunner) -> Table:
    clashes = runner.run("sword_clash_weight", 1000).where("max_weight == 8")
    locked = clashes.where("outcome == 'lock'")
    held = runner.run("sword_clash", 300, lock_retreat_m_s=0).where("outcome == 'lock'")
    rows = [
        ("Length of a lock", locked.mean("contact_s"), "s"),
        ("Locks that have a winner", locked.share("winner != 'nobody'"), "%"),
        (
            "Locks that still hold after 4 s, with no retreat",
            held.share("lock_margin_deg != lock_margin_deg"),
            "%",
        ),
        ("Energy that weight adds to a clash", clashes.mean("weight_energy_j"), "J"),
    ]
    return listing(["Figure"], rows)


def blocks(runner: ExperimentRunner) -> Table:
    swings = runner.run("sword_clash_block", 500)
    table = swings.table
    touch = (table["outcome"] != "miss") & table["speed_kept"].notna()
    paired = replace(
        swings, table=table[touch.groupby([table["engine"], table["seed"]]).transform("all")]
    )
    rows = []
    for metric in ("speed_kept", "hilt_shift_m"):
        heavy, light = across(paired, "preset", mean(metric))
        rows.append((metric, [heavy, light, light - heavy]))
    return grid(["Metric"], ["prototype", "light_tip", "Change"], rows)


def tunnelling(runner: ExperimentRunner) -> Table:
    remedies: dict[str, dict[str, Any]] = {
        "tunnel_guard, the default": {},
        "None": {"tunnel_guard": False},
        "blade_ccd alone": {"tunnel_guard": False, "blade_ccd": True},
    }
    measures = [
        total("seed >= 0"),
        total("outcome != 'miss'"),
        total("tunnelled"),
        most("1000 * penetration_m"),
    ]
    rows = []
    for remedy, params in remedies.items():
        clashes = runner.run("sword_clash_tunnelling", 250, **params).where("tunnelled >= 0")
        rows.append((remedy, [measure(clashes) for measure in measures]))
    return grid(["Remedy"], ["Clashes", "That touch", "That tunnel", "Deepest overlap, mm"], rows)


def tunnelling_in_duels(runner: ExperimentRunner) -> Table:
    guards: dict[str, tuple[int, dict[str, Any]]] = {
        "The default": (1250, {}),
        "guard_by_direction=false": (25, {"guard_by_direction": False}),
        "tunnel_guard=false": (25, {"tunnel_guard": False}),
    }
    measures = [total("seed >= 0"), total("tunnelled"), mean("steps / elapsed_s")]
    rows = []
    for guard, (seeds, params) in guards.items():
        duels = runner.run("sword_duel_tunnelling", seeds, **params).where("tunnelled >= 0")
        rows.append((guard, [measure(duels) for measure in measures]))
    return grid(["Guard"], ["Duels", "That tunnel", "Steps a second"], rows)


def convergence(runner: ExperimentRunner) -> Table:
    *coarser, (_, finest) = runner.run("sword_clash_steps", 200).split("physics_hz").items()
    knocks = ["left_knock_deg", "right_knock_deg"]
    rows = []
    for hz, clashes in coarser:
        error_deg = np.abs(clashes.table[knocks].to_numpy() - finest.table[knocks].to_numpy())
        is_same = clashes.table["outcome"].to_numpy() == finest.table["outcome"].to_numpy()
        both = replace(
            clashes, table=clashes.table.assign(error=error_deg.max(axis=1), same=is_same)
        )
        rows.append(
            (hz, [both.where("error >= 0").observed("error", np.median), both.share("same")])
        )
    return grid(["physics_hz"], ["Median error in knock-back, degrees", "Same outcome, %"], rows)


STUDIES = (
    settling,
    stability,
    outcomes,
    locks,
    blocks,
    tunnelling,
    tunnelling_in_duels,
    convergence,
)
