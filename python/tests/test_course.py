import math

import numpy as np
import pytest

import feelbench as fb

RATES = [15, 30, 60, 240]
FLOOR = {"points_m": [[-20, 0], [60, 0]]}
WALLED = {"lines": {"points_m": [[-20, 0], [3, 0], [3, 12], [9, 12]]}, "finish_x_m": 6}


@pytest.fixture(params=fb.engines())
def engine(request):
    return request.param


@pytest.fixture
def runs(engine):
    def sweep(track, seeds=5, rates=RATES, **params):
        params = {"engine": engine, "track": track, "jitter": 0.2, **params}
        return fb.sweep("course", {"fps": rates}, params=params, seeds=seeds, threads=1)

    return sweep


@pytest.fixture
def play(engine):
    def run(track, *script, **params):
        params = {"fps": 240, "duration_s": 3, **params}
        return fb.run("course", engine=engine, track=track, script=script, trace=True, **params)

    return run


@pytest.mark.parametrize(("track", "sign"), [("ramp_up", 1), ("ramp_down", -1)])
def test_a_ramp_changes_the_jump_only_if_its_speed_is_kept(runs, track, sign):
    assert runs(track)["apex_m"].values == pytest.approx(runs("flat")["apex_m"].values, rel=0.01)
    # The take-off speed is 18 m/s, and the run adds 6 sin(30°).
    kept = runs(track, zero_takeoff_speed=False)
    assert kept["apex_m"].values == pytest.approx(3.6 * (1 + sign * 3 / 18) ** 2, rel=0.01)


def test_on_the_flat_it_jumps_as_the_jump_scenario_does(runs, engine):
    plain = fb.run("jump", engine=engine, controller="timer", stepping="fixed").metrics["apex_m"]
    table = runs("flat", controller="timer", stepping="fixed")
    assert table["apex_m"].values == pytest.approx(plain, abs=1e-4)


def test_the_body_lies_along_a_ramp_and_stays_on_it_over_the_crest(runs):
    stuck = runs("ramp_down")
    assert stuck["max_tilt_deg"].values == pytest.approx(30, abs=0.3)
    assert (stuck["stray_air_s"] == 0).all()
    assert runs("ramp_down", ground_stick_m=0)["stray_air_s"].mean() > 0.1
    assert (runs("ramp_down", match_incline=False)["max_tilt_deg"] == 0).all()


@pytest.mark.parametrize("slope_deg", [15, 35, 49, -15, -35])
def test_it_runs_over_a_peak_and_through_a_valley(runs, slope_deg):
    rise_m = 3 * math.tan(math.radians(slope_deg))
    table = runs({"lines": {"points_m": [[-8, 0], [2, 0], [5, rise_m], [8, 0], [14, 0]]}}, seeds=2)
    assert (table["time_s"] < 4).all()


def test_it_can_jump_out_of_a_valley_too_sharp_to_run_through(runs):
    valley = {"points_m": [[-8, 0], [2, 0], [5, -3.4], [8, 0], [14, 0]]}
    table = runs({"lines": valley, "player": {"hop_s": 0.3}}, seeds=2)
    assert (table["outcome"] == "completed").all()


@pytest.mark.parametrize("far_side_m", [[5, 0], [3.5, 0]], ids=["slope", "wall"])
@pytest.mark.parametrize("fps", [15, 240])
def test_it_can_jump_out_of_a_steep_notch(play, far_side_m, fps):
    notch = {"points_m": [[-8, 0], [2, 0], [3.5, -2], far_side_m, [12, 0]]}
    track = {"lines": notch, "start_m": [2.9, 0]}
    trace = play(track, {"at_s": 4, "jump": 1}, fps=fps, duration_s=5, buffer_s=0.2).trace
    assert trace["rolled"].any()
    assert trace.query("t_s > 4")["y_m"].max() > 2


def test_its_clearance_is_the_step_that_it_runs_up(runs):
    stairs = {"lines": {"points_m": [[-8, 0], [3, 0], [3, 0.15], [5, 0.15], [5, 0.3], [12, 0.3]]}}
    assert (runs(stairs, seeds=1, clearance_m=0.2)["snags"] == 0).all()


def test_sliding_is_no_rest(runs):
    slope = {"lines": {"points_m": [[-1, 0], [99, -20]], "friction": 0}, "start_m": [0, 0]}
    table = runs(slope | {"rest_s": 1, "player": {"move": 0}}, seeds=1, duration_s=3)
    assert (table["outcome"] == "unfinished").all()


def test_a_thousand_seams_cause_no_snag(runs):
    tiles = {"boxes": {"centre_m": [0, -0.5], "size_m": [1, 1], "count": 1003}}
    table = runs(tiles, seeds=1, duration_s=200, rates=[15, 60])
    assert (table["distance_m"] > 1000).all()
    assert table[["snags", "stray_air_s"]].to_numpy().sum() == 0


def test_a_body_that_rests_on_its_contacts_snags_in_box2d():
    params = {"track": "tile_seams", "clearance_m": 0, "jitter": 0.2}
    table = fb.sweep("course", params=params, seeds=10)
    assert table["snags"].sum() > 0


@pytest.mark.parametrize("overhang_m", [0.1, 0.25, 0.45])
@pytest.mark.parametrize("fall_m", [0, 3])
def test_it_does_not_creep_on_an_edge(runs, overhang_m, fall_m):
    edge = {
        "lines": {"points_m": [[-8, fall_m], [0, 0]]},
        "start_m": [overhang_m - 0.5 + 0.5 * (fall_m == 0), 0.4 * (fall_m > 0)],
        "rest_s": 10,
        "player": {"move": 0},
    }
    table = runs(edge, seeds=1)
    assert (table["outcome"] == "completed").all()
    assert (table["creep_m"] < 0.001).all()


def test_without_edge_grip_it_slides_over_the_edge(runs):
    assert (runs("ledge", edge_grip=False)["creep_m"] > 0.1).all()


def test_only_a_forced_roll_keeps_jumps_from_scaling_the_steep_wall(runs):
    rolled = runs("steep_wall")
    assert (rolled["jumps"] > 5).all()
    assert (rolled["highest_m"] < 1.15 * 3.6).all()
    assert (runs("steep_wall", forced_roll=False)["highest_m"] > 8).all()


def test_damping_and_friction_stop_it_where_theory_says(play):
    run_and_let_go = ({"at_s": 0, "move": 1}, {"at_s": 2, "move": 0})

    def stop_m(friction, **params):
        track = {"lines": FLOOR | {"friction": friction}, "rest_s": 0.1}
        return play(track, *run_and_let_go, duration_s=6, fps=1000, **params).metrics["stop_m"]

    assert stop_m(0.5) == pytest.approx(6**2 / (2 * 60), rel=0.02)
    assert stop_m(0.5, manual_damping=False) == pytest.approx(6**2 / (60 * 0.5**0.5), rel=0.02)
    assert stop_m(0.01) == pytest.approx(6**2 / (60 * 0.01**0.5), rel=0.02)


def test_it_runs_on_from_ice_to_ordinary_ground(runs):
    ice = {"points_m": [[-2, 0], [5, 0]], "friction": 0.01}
    table = runs({"lines": [ice, {"points_m": [[5, 0], [12, 0]]}]})
    assert (table["outcome"] == "completed").all()


def test_a_platform_carries_it(runs):
    assert (runs("platform")["creep_m"] < 0.001).all()
    assert (runs("platform", ride_platforms=False)["outcome"] == "fell").all()


def test_a_wall_gives_a_little_bounce_and_the_ground_none(play):
    def trace(**params):
        return play(WALLED | {"start_m": [0, 2]}, {"at_s": 0, "move": 1}, **params).trace

    stuck = trace()
    assert stuck["vx_m_s"].min() == pytest.approx(-0.15 * 6, abs=0.05)
    assert stuck["vy_m_s"].max() < 0.01
    assert trace(ground_stick_m=0, clearance_m=0)["vy_m_s"].max() > 1


@pytest.mark.parametrize("track", ["box_pile", "slanted_ceiling"])
def test_a_locked_body_is_steadier_than_a_free_one(runs, track):
    locked, free = runs(track), runs(track, lock_rotation=False)
    assert (locked["outcome"] == "completed").mean() > 0.9
    assert locked["max_tilt_deg"].max() < 51 < free["max_tilt_deg"].median()
    assert locked["tilt_jitter_deg"].mean() < free["tilt_jitter_deg"].mean() / 3


def test_only_a_roll_fits_the_gap_and_it_lasts_until_there_is_room(runs, engine):
    assert (runs("low_gap")["outcome"] == "completed").all()
    assert (runs("low_gap", manual_roll=False)["distance_m"] < 7).all()
    trace = fb.run("course", engine=engine, track="low_gap", trace=True).trace
    assert trace.query("7 < x_m < 11")["rolled"].all()
    assert 6.5 < trace["vx_m_s"].max() <= 8


def test_a_ball_rolls_down_a_slope_as_a_disc_does(play):
    slope = {"lines": {"points_m": [[-4, 0], [2, 0], [42, -10]]}}
    script = ({"at_s": 0, "move": 1}, {"at_s": 0.2, "move_y": -1, "move": 0})
    trace = play(slope, *script, duration_s=2.5).trace.query("t_s > 1")
    accel_m_s2 = np.polyfit(trace["t_s"], np.hypot(trace["vx_m_s"], trace["vy_m_s"]), 1)[0]
    assert accel_m_s2 == pytest.approx(2 / 3 * 30 * math.sin(math.atan(0.25)), rel=0.02)


def test_a_hard_hit_forces_a_roll_and_a_soft_one_does_not(runs):
    assert (runs("hard_hit")["rolled_s"] >= 0.5).all()
    assert (runs("hard_hit", hard_hit_m_s=30)["rolled_s"] == 0).all()


def test_it_climbs_a_wall_at_its_speed_and_gets_over_the_top(play):
    script = ({"at_s": 0, "move": 1, "move_y": 1}, {"at_s": 0.6, "jump": 1})
    result = play(WALLED, *script, duration_s=6)
    assert result.trace.query("5 < y_m < 11")["vy_m_s"].values == pytest.approx(3, abs=0.01)
    assert result.metrics["outcome"] == "completed"


def test_a_jump_into_a_wall_keeps_its_speed_only_with_the_assist(play):
    script = ({"at_s": 0, "move": 1}, {"at_s": 0.35, "jump": 1})
    assert play(WALLED, *script).metrics["highest_m"] > 3.4
    assert play(WALLED, *script, keep_wall_speed=False).metrics["highest_m"] < 2


@pytest.mark.parametrize(
    ("aim_deg", "tilt", "snap_deg", "expected"),
    [(33, 0.8, 20, (45, 16)), (33, 0.8, 0, (33, 12.8)), (-100, 1, 20, (-90, 16))],
)
def test_an_air_jump_follows_the_stick_or_snaps(play, aim_deg, tilt, snap_deg, expected):
    stick = tilt * np.exp(1j * np.radians(aim_deg))
    press = {"at_s": 0.3, "jump": 1, "move": stick.real, "move_y": stick.imag}
    again = ({"at_s": 0.35, "jump": 0}, {"at_s": 0.4, "jump": 1})
    track = {"lines": FLOOR, "start_m": [0, 20]}
    result = play(track, press, *again, air_jumps=1, snap_deg=snap_deg, fps=2000, duration_s=0.5)
    first = result.trace.query("jump == 1").iloc[0]
    velocity = complex(first["vx_m_s"], first["vy_m_s"])
    assert (np.degrees(np.angle(velocity)), abs(velocity)) == pytest.approx(expected, abs=0.1)
    assert result.metrics["jumps"] == 1


@pytest.mark.parametrize(("keep_leap_s", "lost_m_s"), [(0.25, 0), (0, 15 * 0.2)])
def test_steering_back_slows_a_wall_jump_only_without_the_assist(play, keep_leap_s, lost_m_s):
    track = WALLED | {"start_m": [2.49, 6]}
    script = ({"at_s": 0, "move": 1}, {"at_s": 0.3, "jump": 1})
    trace = play(track, *script, keep_leap_s=keep_leap_s, duration_s=0.5).trace
    assert trace["vx_m_s"].iloc[-1] == pytest.approx(lost_m_s - 16 * 0.5**0.5, abs=0.15)


def test_noise_costs_successes_and_an_assist_wins_them_back(runs):
    def success(track, **params):
        return (runs(track, seeds=25, **params)["outcome"] == "completed").mean()

    assert success("pit", timing_noise_s=0.1) + 0.1 < success(
        "pit", timing_noise_s=0.1, coyote_s=0.2
    )
    assert success("shaft", aim_noise_deg=20, snap_deg=0) + 0.1 < success("shaft", aim_noise_deg=20)


def test_duellists_have_the_same_moves(engine):
    script = [{"at_s": 0, "move": -1}, {"at_s": 0.5, "jump": 1}]
    params = {"engine": engine, "right": "idle", "duration_s": 3, "script": script, "trace": True}
    assert fb.run("sword_duel", **params).trace["left_y_m"].max() < 2.2
    assert fb.run("sword_duel", preset="agile", **params).trace["left_y_m"].max() > 4


@pytest.mark.parametrize("engine", fb.engines())
def test_the_rays_measure_the_distance_to_a_floor_and_a_wall(engine):
    track = {"lines": {"points_m": [[-20, 0], [3, 0], [3, 20], [6, 20]]}}
    idle = [{"at_s": 0, "move": 0}]
    run = fb.run("seeded_course", track=track, engine=engine, script=idle, trace=True, duration_s=1)
    seen = run.trace.iloc[-1]
    for ray in range(16):
        right, up = np.cos(np.pi * ray / 8), np.sin(np.pi * ray / 8)
        ways_m = [10, 3 / max(right, 1e-9), (seen["y_m"] + 0.5) / max(-up, 1e-9)]
        assert seen[f"ray_{ray}_m"] == pytest.approx(min(ways_m), rel=0.01, abs=0.02)


def test_a_seeded_level_has_a_route_through_it_and_a_harder_one_forgives_less():
    params = {"track": "seeded", "duration_s": 60}
    axes = {"timing_noise_s": [0, 0.15], "difficulty": [0, 1]}
    table = fb.sweep("course", axes, params=params, seeds=20)
    passed = (table["outcome"] == "completed").groupby([table[it] for it in axes]).mean()
    assert passed[0, 0] == passed[0, 1] == 1
    assert passed[0.15, 1] < passed[0.15, 0] - 0.2
    assert table["distance_m"][:20].nunique() == 20


def test_the_ray_bot_fails_more_the_later_it_jumps():
    table = fb.sweep(
        "seeded_course", {"timing_noise_s": [0, 0.3]}, params={"difficulty": 1}, seeds=6
    )
    prompt, late = (table["outcome"] == "completed").groupby(table["timing_noise_s"]).mean()
    assert late < 0.5 < prompt
