"""The rules of `sword_match`, in scripted fights. Its bundled files check the bots' fights."""

import math
from pathlib import Path

import numpy as np
import pytest

import feelbench as fb

GRAVITY_M_S2 = {it["name"]: it["default"] for it in fb.describe("sword_match")["parameters"]}[
    "gravity_m_s2"
]


@pytest.fixture(params=fb.engines())
def play(request):
    def run(script, gap_m=5, **params):
        usual = {"arena": {"size_m": [40, 9], "starts_m": [[-gap_m / 2, 0], [gap_m / 2, 0]]}}
        usual |= {"engine": request.param, "fps": 240, "duration_s": 3, "right": "idle"}
        return fb.run("sword_match", script=script, trace=True, **usual | params)

    return run


def stick(at_s, angle_deg, seat="left"):
    x, y = math.cos(math.radians(angle_deg)), math.sin(math.radians(angle_deg))
    return {"at_s": at_s, "seat": seat, "stick_x": x, "stick_y": y}


SWING = [stick(0, 110), *(stick(0.5 + 0.03 * i, 110 - 28 * i) for i in range(1, 7))]
CLOSE_M = 1.5


def test_a_hit_throws_along_a_parabola_and_takes_away_control_for_the_stun(play):
    pushing = [{"at_s": 0.75, "seat": "right", "move": -1}]
    trace = play(SWING + pushing, CLOSE_M, stun_s=0.3, throw_m_s=9, throw_deg=60).trace
    stunned = trace[trace["right_stun_s"] > 0]
    first, damage = stunned.iloc[0], 12 - stunned["right_health"].iloc[0]
    speed_m_s = 9 * (1 + damage / 3) / 2
    assert np.ptp(stunned["t_s"]) == pytest.approx(0.3, abs=0.01)
    assert stunned["right_vx_m_s"].to_numpy() == pytest.approx(speed_m_s / 2, rel=0.02)
    rise_m = stunned["right_y_m"].max() - first["right_y_m"]
    assert rise_m == pytest.approx(0.75 * speed_m_s**2 / (2 * GRAVITY_M_S2), rel=0.05)
    assert trace["right_vx_m_s"].min() < -5


def test_one_swing_lands_one_hit_even_on_a_rival_that_stays_in_its_way(play):
    rules = {"throw_m_s": 0, "stun_s": 0, "recovery_s": 0, "full_hit_m_s": 1}
    assert play(SWING, CLOSE_M, duration_s=0.9, **rules).metrics["left_hits"] == 1


def test_recoil_lets_a_blade_hold_a_running_body_off(play):
    def nearest_m(**rules):
        charge = [stick(0, 20), stick(0, 160, "right"), {"at_s": 0.6, "move": 0.5}]
        trace = play(charge, 4, full_hit_m_s=50, **rules).trace
        return (trace["right_x_m"] - trace["left_x_m"]).min()

    assert nearest_m(recoil=0) == pytest.approx(0.7, abs=0.025)  # The bodies' width.
    assert nearest_m() > 0.75


def test_a_free_swing_does_not_move_its_wielder(play):
    trace = play(SWING).trace
    assert np.ptp(trace["left_x_m"]) < 1e-6


def test_a_lock_lasts_until_a_player_gives_way(play):
    lean = [stick(0.1 * i, 90 - 7 * i) for i in range(9)]
    lean += [stick(0.1 * i, 90 + 7 * i, "right") for i in range(9)]

    def falls_at_s(*more):
        result = play([*lean, *more], 1.3, duration_s=2.5, run_accel_m_s2=1000, full_hit_m_s=50)
        assert result.metrics["locks"] == 1
        trace = result.trace
        return trace["t_s"][trace["left_blade_rad"] < math.radians(38)].min()

    assert math.isnan(falls_at_s())
    assert 1.8 < falls_at_s({"at_s": 1.8, "seat": "right", "move": 1}) < 2.3


@pytest.mark.parametrize("blades_meet_ground", [False, True])
def test_the_hands_stay_out_of_ground_and_walls_and_the_blade_does_if_asked(
    play, blades_meet_ground
):
    script = [stick(0, 180), stick(0.3, 250), {"at_s": 0, "move": -1}, stick(1.5, 180)]
    arena = {"size_m": [8, 9]}
    result = play(
        script, arena=arena, anchor_drop_m=1, blades_meet_ground=blades_meet_ground, fps=30
    )
    assert result.metrics["hilt_depth_m"] <= 0.04 * blades_meet_ground  # Its tip can lever it in.
    trace = result.trace
    assert trace["left_hilt_y_m"][trace["t_s"] > 0.3].min() < 0.1
    tips_m = trace["left_hilt_y_m"] + 1.2 * np.sin(trace["left_blade_rad"])
    assert (tips_m.min() > -0.05) == blades_meet_ground


@pytest.mark.parametrize("shape", ["box", "capsule"])
def test_a_body_has_its_size(play, shape):
    body = {"body_shape": shape, "body_width_m": 1.1, "body_height_m": 2}
    last = play([{"at_s": 0, "move": -1}], arena={"size_m": [8, 9]}, recoil=0, **body).trace.iloc[
        -1
    ]
    assert (last["left_x_m"], last["left_y_m"]) == pytest.approx((-4 + 0.55, 1 + 0.03), abs=0.03)


def test_a_platform_lets_a_fighter_up_through_it_and_then_holds(play):
    arena = {"platforms": {"middle_m": [-4, 2.4], "width_m": 3}}
    presses = [{"at_s": at_s, "jump": down} for at_s, down in ((0.1, 1), (0.4, 0), (0.42, 1))]
    result = play([*presses, {"at_s": 0, "move_y": 1}], arena=arena)
    first, last = result.trace.iloc[0], result.trace.iloc[-1]
    assert first["left_perch_y_m"] == pytest.approx(2.4, abs=0.04)
    assert (last["left_y_m"], last["left_grounded"]) == pytest.approx((2.4 + 0.73, 1), abs=0.03)
    assert 0.6 < result.metrics["high_share"] < 0.9


def test_rounds_start_afresh_until_one_has_won_two(play):
    again = [it | {"at_s": it["at_s"] + 2.3} for it in SWING]
    result = play(
        [*SWING, stick(1.5, 30), stick(1.7, 110), *again], CLOSE_M, health=1, duration_s=9
    )
    metrics, trace = result.metrics, result.trace
    assert (metrics["outcome"], metrics["rounds"], metrics["left_rounds"]) == ("left", 2, 2)
    assert metrics["duel_s"] == pytest.approx(2 * (metrics["round_s"] + 1.5), abs=0.02)
    second = trace[trace["left_round"] == 2].iloc[0]
    assert (second["right_health"], second["right_x_m"]) == (1, CLOSE_M / 2)


def test_rounds_in_which_no_one_falls_are_no_ones(play):
    metrics = play([], round_limit_s=1, duration_s=60).metrics
    assert (metrics["outcome"], metrics["timed_out_rounds"]) == ("timeout", 3)
    assert metrics["round_s"] == pytest.approx(1, abs=0.01)
    assert play([], round_limit_s=1, duration_s=3).metrics["timed_out_rounds"] == 1


def test_hands_that_belong_underground_start_and_stay_above_it(play):
    assert play([], anchor_drop_m=2, duration_s=0.5).metrics["hilt_depth_m"] == 0


@pytest.mark.parametrize(("fps", "right", "seed"), [(60, "blocker", 5), (144, "swinger", 10)])
def test_a_body_does_not_tread_a_blade_through_one_that_a_wall_holds(fps, right, seed):
    params = {"engine": "bullet", "left": "blocker", "rounds_to_win": 1, "duration_s": 17}
    assert (
        fb.run("sword_match", fps=fps, right=right, seed=seed, **params).metrics["tunnelled"] == 0
    )


def test_in_its_mirror_the_right_seat_sees_and_does_what_the_left_does(play):
    left = [*SWING, {"at_s": 0.1, "move": 0.3}, {"at_s": 0.2, "jump": 1}]
    both = left + [it | {"seat": "right"} for it in left]
    trace = play(both, 12, mirror_right=True, duration_s=1.5).trace
    for name in (it["name"] for it in fb.describe("sword_match")["seats"][0]["observations"]):
        assert trace[f"right_{name}"].to_numpy() == pytest.approx(trace[f"left_{name}"], abs=0.005)
    assert trace["left_x_m"].iloc[-1] > -4


@pytest.mark.parametrize("arena", ["hall", "flat", "keep", "pit"])
def test_every_bot_gets_to_an_idle_rival_and_beats_it(arena):
    bots = ["spinner", "blocker", "swinger", "thruster", "random", "win_stay_lose_shift", "reader"]
    params = {"arena": arena, "right": "idle", "rounds_to_win": 1, "health": 6}
    table = fb.sweep("sword_match", {"left": bots, "engine": fb.engines()}, params=params)
    assert set(table["outcome"]) == {"left"}


def test_tactics_change_one_seats_bot_and_leave_the_rest_as_searched():
    def hits(**tactics):
        params = {"right": "swinger", "left": "idle", "duration_s": 8, "arena": "flat"}
        return fb.run("sword_match", **params, **tactics).metrics["right_hits"]

    timid = {"swing": {"ready_range_m": 4, "closest_m": 4, "strike_range_m": -5}}
    assert hits(tactics=timid) == hits(right_tactics=timid) == 0
    assert hits(tactics=timid, right_tactics="searched") == hits() > 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "[[set.arena.polygons]]\ncorners_m = [[0, 0], [4, 0], [1, 1], [0, 4]]",
            "line 3: .*convex",
        ),
        ("[set.arena]\nstarts_m = [[-20, 0], [2, 0]]", "line 3: .*in the ground or a wall"),
        ("[set.arena]\nstarts_m = [[0, 0], [0.1, 0]]", "inside each other"),
        (
            "[set.arena.polygons]\ncorners_m = [[-6, 0.2], [-2, 0.2], [-2, 0.3], [-6, 0.3]]",
            "no room",
        ),
        ("[set.arena.platforms]\nmiddle_m = [30, 20]\nwidth_m = 2", "line 3: .*outside the room"),
        ("[[set.arena.polygons]]\ncorners_m = [[21, 0], [22, 0], [22, 2]]", "line 3: .*outside"),
        ("[set.arena]\nplatfroms = []", "line 3: .*platforms"),
        ("[set.tactics.swing]\nhigh_share = 2", "line 3: .*high_share"),
        ("[set.tactics]\npayoffs = [[0, 1]]", "four lists of four numbers"),
    ],
)
def test_a_bad_arena_or_tactic_is_refused_with_its_line(text, message):
    Path("bad.toml").write_text(f'scenario = "sword_match"\n{text}')
    with pytest.raises(ValueError, match=message):
        fb.run("bad.toml")
