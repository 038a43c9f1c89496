"""The rules of `grapple`, against theory. Its bundled files check the bot's crossings."""

import math
from pathlib import Path

import numpy as np
import pytest

import feelbench as fb
from studies.workshop import WORKSHOP, block, fire, flail

GRAVITY_M_S2, PLAYER_KG = 20, 50


FLOOR = block(-30, -1, 30, 0)
ROOF = block(-30, 6, 30, 7)


@pytest.fixture(params=fb.engines())
def play(request):
    def run(script, *solids, **params):
        usual = {"cave": {"solids": solids, "finish_x_m": 100}, "engine": request.param}
        usual |= {"fps": 240, "duration_s": 3}
        result = fb.run("grapple", script=script, trace=True, **usual | params)
        return result.metrics, result.trace

    return run


def test_the_hook_flies_at_its_speed_and_takes_hold_where_it_hits(play):
    metrics, trace = play([fire(0.5, 60)], FLOOR, ROOF, hook_m_s=10)
    held = trace[trace["held"] == 1].iloc[0]
    reach_m = 5.5 / math.sin(math.radians(60))
    assert held["t_s"] == pytest.approx(0.5 + reach_m / 10, abs=0.03)
    assert held["rope_m"] == pytest.approx(reach_m, abs=0.03)
    assert held["pivot_x_m"] == pytest.approx(reach_m / 2, abs=0.02)
    assert (metrics["firings"], metrics["holds"], metrics["moving_holds"]) == (1, 1, 0)
    assert metrics["peak_tension_n"] < 1


def test_a_hook_that_runs_out_of_rope_comes_back_until_the_next_press(play):
    script = [fire(0, 30), {"at_s": 1, "fire": 0}, fire(1.1, 90)]
    metrics, trace = play(script, FLOOR, ROOF)
    assert trace["flying"][trace["t_s"] < 1].sum() / 240 == pytest.approx(9 / 45, abs=0.01)
    assert (metrics["firings"], metrics["holds"]) == (2, 1)


def test_the_reel_lifts_more_slowly_under_load_and_the_rope_then_bears_the_weight(play):
    script = [fire(0, 90), {"at_s": 0.3, "move_y": 1}, {"at_s": 1.8, "move_y": 0}]
    _, trace = play(script, FLOOR, ROOF, reel_m_s=2, duration_s=4)
    weight_n = PLAYER_KG * GRAVITY_M_S2
    rising = trace[trace["t_s"].between(1.5, 1.8)]
    assert rising["vy_m_s"].mean() == pytest.approx(2 * (1 - weight_n / 5000), rel=0.01)
    last = trace.iloc[-1]
    assert last["tension_n"] == pytest.approx(weight_n, rel=0.01)
    assert last["pivot_y_m"] - last["rope_m"] == pytest.approx(weight_n / 2e4, rel=0.02)


HOIST = [fire(0, 90), {"at_s": 0.3, "move_y": 1}, {"at_s": 0.8, "move_y": 0}]
NUDGE = [{"at_s": 1.5, "move": 0.2}, {"at_s": 2, "move": 0}]


def test_it_swings_with_a_pendulums_period(play):
    _, trace = play(HOIST + NUDGE, FLOOR, ROOF, duration_s=14)
    free = trace[trace["t_s"] > 3]
    crossings_s = free["t_s"][np.sign(free["pivot_x_m"]).diff() > 0]
    length_m = np.hypot(free["pivot_x_m"], free["pivot_y_m"]).mean()
    expected_s = math.tau * math.sqrt(length_m / GRAVITY_M_S2)
    assert crossings_s.diff().mean() == pytest.approx(expected_s, rel=0.005)


@pytest.mark.parametrize("release_s", [2.3, 2.6, 3, 3.4, 3.9])
def test_letting_go_adds_no_energy_even_with_a_jump_held(play, release_s):
    pump = [{"at_s": 1.2, "move": 1}, {"at_s": 2.2, "move": 0}]
    release = {"at_s": release_s, "fire": 0, "jump": 1}
    metrics, trace = play(
        [*HOIST, *pump, release], FLOOR, ROOF, duration_s=5, fall_accel_m_s2=35, coyote_s=1
    )
    flight = trace.loc[trace.index[trace["held"] == 1][-1] :]
    energy_j_kg = (flight["vx_m_s"] ** 2 + flight["vy_m_s"] ** 2) / 2 + GRAVITY_M_S2 * flight["y_m"]
    # The engines' integration loses this in every step of free fall.
    loss_j_kg = (GRAVITY_M_S2 / 240) ** 2 / 2
    assert energy_j_kg.diff().iloc[1:40].to_numpy() == pytest.approx(-loss_j_kg, abs=2e-4)
    assert metrics["release_gain_j"] == pytest.approx(0, abs=0.001)


def test_a_platform_carries_the_hook_along_its_track(play):
    platform = block(-1, 6, 1, 7, travel_m=[4, 2], period_s=8)
    metrics, trace = play(HOIST, FLOOR, platform, duration_s=6)
    held = trace[trace["held"] == 1]
    share = (1 - np.cos(math.tau * held["t_s"] / 8)) / 2
    assert np.ptp(held["x_m"] + held["pivot_x_m"] - 4 * share) < 0.001
    assert np.ptp(held["y_m"] + held["pivot_y_m"] - 2 * share) < 0.001
    assert (metrics["moving_holds"], held["x_m"].max() > 3.5) == (1, True)


def test_a_conveyor_carries_the_hook_and_the_feet(play):
    _, trace = play(HOIST, FLOOR, ROOF | {"conveyor_m_s": 2})
    held = trace[trace["held"] == 1]
    assert np.polyfit(held["t_s"], held["x_m"] + held["pivot_x_m"], 1)[0] == pytest.approx(2)
    _, trace = play([{"at_s": 1.5, "move": 1}], FLOOR | {"conveyor_m_s": 2})
    assert trace["vx_m_s"][[300, 700]].to_numpy() == pytest.approx([-2, 6 - 2], abs=0.01)


def test_hauling_on_a_loose_body_keeps_the_centre_of_mass_where_it_was(play):
    crate = block(6, 2, 7, 3, mass_kg=150)
    weightless = {"gravity_m_s2": 0.1, "controller": "impulse"}
    cave = {"solids": [crate], "start_m": [0, 2], "finish_x_m": 100}
    script = [fire(0, 0), {"at_s": 0.3, "move_y": 1}]
    metrics, trace = play(script, cave=cave, duration_s=0.8, **weightless)
    last = trace.iloc[-1]
    crate_moved_m = last["x_m"] + last["pivot_x_m"] - 5.98
    assert last["x_m"] > 1.5
    assert 150 * crate_moved_m == pytest.approx(-PLAYER_KG * last["x_m"], rel=0.01)
    assert metrics["loose_holds"] == 1


def test_a_platform_that_crosses_the_rope_bends_it_and_lets_it_go_again(play):
    piston = block(-4, 4, -2, 4.5, travel_m=[3, 0], period_s=12)
    metrics, trace = play(HOIST, FLOOR, ROOF, piston, duration_s=11, reel_m_s=3)
    pushed, last = trace.iloc[6 * 240], trace.iloc[-1]
    assert pushed["x_m"] + pushed["pivot_x_m"] == pytest.approx(1, abs=0.001)
    assert last["y_m"] + last["pivot_y_m"] == pytest.approx(5.98, abs=0.001)
    assert (metrics["missed_wraps"], metrics["pinches"]) == (0, 0)
    assert metrics["penetration_m"] < 1e-9


def test_a_rope_that_is_pinched_comes_loose(play):
    jaws = [block(-4, 4, -2, 4.5, travel_m=[3, 0], period_s=8), block(0.3, 3.5, 2, 5)]
    metrics, trace = play(HOIST, FLOOR, ROOF, *jaws, duration_s=5, reel_m_s=3)
    closed_s = 8 / math.tau * math.acos(1 - 2 * 2.3 / 3)
    assert trace["t_s"][trace["held"] == 1].max() == pytest.approx(closed_s, abs=0.01)
    assert metrics["pinches"] == 1


@pytest.mark.parametrize("fps", [20, 144])
def test_among_moving_and_loose_bodies_the_rope_never_enters_one(play, fps):
    metrics, _ = play(flail(fps, 150), *WORKSHOP, fps=fps, duration_s=150)
    assert min(metrics["loose_holds"], metrics["moving_holds"], metrics["most_bends"]) >= 2
    assert metrics["missed_wraps"] == 0
    assert metrics["penetration_m"] < 1e-6


def test_a_rope_that_only_looks_at_what_it_cuts_passes_through_a_thin_peg(play):
    def missed(wrapping):
        run_past = [fire(0, 70), {"at_s": 0.3, "move": 1}]
        peg = block(2, 2, 2.03, 2.03)
        metrics, _ = play(run_past, FLOOR, ROOF, peg, fps=20, wrapping=wrapping, duration_s=1)
        return metrics["missed_wraps"], metrics["most_bends"] > 0

    assert (missed("swept"), missed("sampled")) == ((0, True), (1, False))


def test_too_much_tension_tears_the_hook_out(play):
    metrics, trace = play(HOIST, FLOOR, ROOF, hold_n=0.9 * PLAYER_KG * GRAVITY_M_S2)
    assert (metrics["tears"], trace["grounded"].min(), trace["held"].iloc[-1]) == (1, 1, 0)


def test_a_seed_gives_its_own_cave_and_a_harder_one_has_wider_chasms():
    def first_chasm_m(seed, **params):
        seen = fb.run("grapple", seed=seed, duration_s=0.1, trace=True, **params).trace.iloc[0]
        return seen["next_ledge_from_m"] - seen["ledge_to_m"]

    easy, hard = ([first_chasm_m(seed, difficulty=it) for seed in range(8)] for it in (0, 0.4))
    assert len(set(easy)) == 8
    assert np.all(np.array(hard) > easy)


def test_the_bot_sees_a_peg_as_a_hold_from_any_start_and_a_plan_is_only_for_seeded_caves():
    solids = [block(-3, -3, 4, 0), block(7.5, 5, 8.5, 6), block(12, -3, 22, 0)]
    cave = {"solids": solids, "start_m": [-2, 7], "finish_x_m": 17}
    with pytest.warns(UserWarning, match="no effect"):
        assert fb.run("grapple", cave=cave, difficulty=1).metrics["outcome"] == "completed"


SQUARE = "[[set.cave.solids]]\ncorners_m = [[1, 1], [2, 1], [2, 2], [1, 2]]\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[set.cave.solids]]\ncorners_m = [[1, 0], [5, 0], [2, 1], [1, 4]]", "line 5: .*convex"),
        ("[[set.cave.solids]]\ncorners_m = [[-1, -1], [1, -1], [0, 1]]", "line 4: .*starts"),
        (SQUARE + "mass_kg = 5\ntravel_m = [1, 0]", "line 4: .*only one of"),
        (SQUARE + "hung_from_m = [1, 5]", "line 6: .*give mass_kg"),
        (SQUARE + "period_s = 5", "line 6: .*give travel_m"),
        (SQUARE + "mass = 5", "line 6: .*mass_kg"),
        ("solids = []", "line 4: .*from 1 to 500"),
    ],
)
def test_a_bad_cave_is_refused_with_its_line(text, message):
    Path("bad.toml").write_text(f'scenario = "grapple"\n[set.cave]\nfinish_x_m = 9\n{text}')
    with pytest.raises(ValueError, match=message):
        fb.run("bad.toml")


def test_its_rays_end_on_the_nearest_solid_within_their_reach(play):
    _, trace = play([], FLOOR, ROOF, block(2, 0, 3, 1.5), duration_s=0.1)
    seen = trace.iloc[-1]
    below_m, above_m = seen["y_m"], 6 - seen["y_m"]
    slanted_m = [it * math.sqrt(2) for it in (above_m, below_m)]
    reach_m = seen["ray_4_m"]
    expected_m = [
        2,
        slanted_m[0],
        above_m,
        slanted_m[0],
        reach_m,
        slanted_m[1],
        below_m,
        slanted_m[1],
    ]
    assert reach_m >= 6
    assert [seen[f"ray_{it}_m"] for it in range(8)] == pytest.approx(
        np.minimum(expected_m, reach_m), abs=1e-3
    )


@pytest.mark.parametrize("engine", fb.engines())
@pytest.mark.parametrize("height_m", [0.1, 0.4, 1])
def test_the_bot_hops_over_a_step_of_any_height(engine, height_m):
    cave = {"solids": [FLOOR, block(4, -0.1, 5, height_m)], "finish_x_m": 10}
    assert fb.run("grapple", cave=cave, engine=engine).metrics["outcome"] == "completed"
