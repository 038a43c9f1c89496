"""Each task of the benchmark earns its place, and stays as it was frozen."""

from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers import TimeAwareObservation

import feelbench as fb
from checkout import RESULTS
from feelbench._benchmark.protocol import EPISODES, FIRST_SEED, SCENARIOS
from feelbench._benchmark.suite import current_suite
from feelbench._benchmark.trial import play_together
from feelbench._core.statistics import estimate
from feelbench._scenarios.players import names_in
from studies import blind
from studies.tasks import SOLVER_SEEDS, bot_scores

STORED = Path(__file__).parent / "stored"
POLICIES = RESULTS / "benchmark" / "policies"
FROZEN = current_suite().tasks
every_task = pytest.mark.parametrize("task", fb.benchmark.TASKS, ids=SCENARIOS.get)


def episodes(task, player="bot", seeds=12, first_seed=0, **params):
    options = {"policy": player, "seeds": seeds, "first_seed": first_seed, "returns": True}
    return fb.sweep(SCENARIOS[task], params=params, **options)


@every_task
def test_its_spaces_and_time_limit_are_as_frozen(task):
    env, frozen = gymnasium.make(task), FROZEN[task]
    (seat,) = fb.describe(SCENARIOS[task])["seats"]
    assert (names_in(seat, "observations"), names_in(seat, "actions")) == (
        frozen.observations,
        frozen.actions,
    )
    assert env.observation_space == gymnasium.spaces.Box(-1, 1, (len(frozen.observations),))
    assert env.spec.max_episode_steps == 300 * frozen.limit_s


def test_the_suite_is_that_of_the_first_stored_result():
    assert fb.benchmark.load(STORED / "benchmark_v1.json")._record.suite == current_suite()


def has_moved(stored, found):
    """Past the stored mean's 95% interval, by more than another machine's rounding could explain.

    That can reroll an episode, so the change must also pass its own 99.9% interval. Falls widen the
    mean's, but not the median's.
    """
    changes = found - stored
    by_mean = abs(changes.mean()) - max(1.96 * stored.sem(), 3.3 * changes.sem())
    errors = [
        1.25 * np.ptp(it.quantile([0.1, 0.9])) / 2.56 / len(it) ** 0.5 for it in (stored, found)
    ]
    return max(by_mean, abs(stored.median() - found.median()) - 3.3 * np.hypot(*errors)) > 0.005


def stored_returns(file, task, condition):
    rows = fb.benchmark.load(STORED / file).episodes
    returns = rows[(rows["task"] == task) & (rows["condition"] == condition)]["return"]
    return returns.reset_index(drop=True)


@every_task
def test_its_returns_stay_within_the_intervals_of_the_stored_ones(task):
    policy = fb.load_policy(POLICIES / f"{SCENARIOS[task]}.npz")
    for file, player in {"benchmark_v1.json": "bot", "benchmark_v1_policies.json": policy}.items():
        assert fb.benchmark.load(STORED / file)._record.runs[task][0].player == str(player)
        for condition in ("nominal", "bullet_30_jitter", "latency_50"):
            params = fb.benchmark.CONDITIONS[condition]
            stored = stored_returns(file, task, condition)
            found = episodes(task, player, EPISODES, FIRST_SEED, **params)["return"]
            assert not has_moved(stored, found), f"{player} in {condition}: this needs a new suite"


def test_the_devices_give_the_frames_that_they_were_frozen_with():
    devices = [it for it in fb.benchmark.CONDITIONS.values() if "device" in it]
    found = [
        episodes("feelbench/PlatformerTask-v0", "idle", 2, **it)["frames"].sum() for it in devices
    ]
    assert found == pytest.approx([17159, 6141, 4559], abs=2)


def test_that_guard_notices_a_task_that_has_changed():
    task = "feelbench/BipedTask-v0"
    coarser = episodes(task, "bot", EPISODES, FIRST_SEED, solver_iterations=2)["return"]
    assert has_moved(stored_returns("benchmark_v1.json", task, "nominal"), coarser)
    noisiest = stored_returns("benchmark_v1.json", "feelbench/TopTask-v0", "nominal")
    assert has_moved(noisiest, noisiest * 0.85)


@every_task
def test_that_guard_allows_for_another_machines_rounding(task):
    nudged = episodes(task, "bot", EPISODES, FIRST_SEED, fps=60.00001)["return"]
    assert not has_moved(stored_returns("benchmark_v1.json", task, "nominal"), nudged)


@every_task
def test_its_start_varies_with_the_seed(task):
    env = gymnasium.make(task)
    assert len({env.reset(seed=it)[0].tobytes() for it in range(20)}) == 20


@pytest.mark.parametrize("condition", ["nominal", "fps_20", "device_alternating"])
def test_time_runs_out_by_the_clock_and_before_the_wrappers_limit(condition):
    env = gymnasium.make("feelbench/PlatformerTask-v0", **fb.benchmark.CONDITIONS[condition])
    env = TimeAwareObservation(env)
    (seen, _), elapsed_s, is_over = env.reset(seed=0), 0, False
    while not is_over:
        assert seen[-2] == pytest.approx(1 - elapsed_s / 30, abs=1e-6)
        seen, _, has_ended, is_over, info = env.step(np.zeros(3))
        elapsed_s += info["dt_s"]
    assert (has_ended, elapsed_s) == (False, pytest.approx(30, abs=0.01))
    assert seen[-1] < env.spec.max_episode_steps


@every_task
def test_every_action_has_an_effect(task):
    count = len(FROZEN[task].actions)
    wander = np.random.default_rng(0).uniform(-1, 1, (60, 4, count)).repeat(6, axis=0)
    envs = gymnasium.make_vec(task, 4 * (count + 1))
    envs.reset(seed=[0, 1, 2, 3] * (count + 1))
    flips = np.vstack([np.ones(count), 1 - 2 * np.eye(count)]).repeat(4, axis=0)
    of_the_world = [not it.endswith("_held") for it in FROZEN[task].observations]
    seen = np.array([envs.step(np.tile(it, (count + 1, 1)) * flips)[0] for it in wander])
    usual, *flipped = np.split(seen[..., of_the_world], count + 1, axis=1)
    is_idle = [np.array_equal(usual, it) for it in flipped]
    assert not list(np.compress(is_idle, FROZEN[task].actions))


@every_task
def test_every_win_pays_more_than_anything_else(task):
    players = [("bot", 0), ("bot", 0.3), ("random_input", 0), ("idle", 0)]
    tables = [episodes(task, who, 6, latency_s=late_s) for who, late_s in players]
    returns, won = np.hstack([[it["return"], it["outcome"] == "won"] for it in tables])
    assert FROZEN[task].failure <= returns[won == 0].min()
    assert returns[won == 0].max() <= 1 < returns[won == 1].min()


@every_task
def test_the_bot_keeps_four_fifths_of_its_score_on_bullet(task):
    seeds = 96 if task == "feelbench/TopTask-v0" else 24  # Its bot loses one battle in six.
    assert (
        bot_scores(task, seeds, engine="bullet").mean()
        >= 0.8 * bot_scores(task, seeds).mean()
        > 0.6
    )


@every_task
def test_no_blind_player_scores_a_fifth(task):
    idle = FROZEN[task].scores_of(episodes(task, "idle", 6)["return"].to_numpy())
    constant = blind.best_constant(task, seeds=1)
    periodic = blind.best_periodic(task, seeds=2, generations=4, children=12)
    assert max(idle.mean(), constant.scores.mean(), periodic.scores.mean()) < 0.2


def test_nor_does_the_best_that_a_long_search_found_in_the_sword_match():
    swings = [0.6, -0.8, 0.4, -0.1, -0.6, -0.3, -0.3, 0, 0.3, -1.4, 0.6, 0, 0.7, 1.6, -0.1, 0.2]
    assert 0.03 < blind.checked("feelbench/SwordTask-v0", np.array(swings)).scores.mean() < 0.2


@pytest.mark.parametrize(
    ("name", "engine", "change"),
    [
        ("Biped", "box2d", {"solver_iterations": 1}),
        ("Platformer", "bullet", {"bullet_cfm": 0.1}),
        ("Sword", "bullet", {"bullet_cfm": 0.1}),
    ],
)
def test_the_solver_moves_a_score_by_more_than_its_interval(name, engine, change):
    task, seeds = f"feelbench/{name}Task-v0", SOLVER_SEEDS if name == "Sword" else 24
    usual = estimate(bot_scores(task, seeds, engine=engine))
    assert (
        not usual["ci_low"]
        <= bot_scores(task, seeds, engine=engine, **change).mean()
        <= usual["ci_high"]
    )


@pytest.mark.parametrize("name", ["sword_task", "top_task"])
def test_the_players_timing_does_not_slow_its_rival(name):
    timings = [{}, {"latency_s": 0.1}, {"decision_hz": 5}]
    assert len({fb.run(name, policy="idle", duration_s=3, **it).state_hash for it in timings}) == 1


def test_a_runner_that_only_flies_loses_and_earns_nothing_for_it():
    def fly(seen):
        """It jumps, and then keeps gravity pointing at the tunnel's axis."""
        turn = np.arctan2(-seen[:, 0], seen[:, 1]) / (np.pi / 2)
        return np.column_stack([0 * turn, 0 * turn + 1, 0 * turn + 1, turn, 0 * turn, 0 * turn])

    task = "feelbench/RunnerTask-v0"
    assert play_together(task, range(12), fly).max() < 0.1


def test_a_slice_that_is_pressed_and_let_go_within_a_frame_still_counts():
    script = [{"at_s": 0.105, "slice": 1}, {"at_s": 0.11, "slice": 0}]
    assert (
        fb.run("runner_task", script=script, duration_s=0.2, trace=True).trace["cooling"].max()
        > 0.5
    )


def test_a_grappler_below_the_ledges_has_lost():
    trace = fb.sweep("grapple_task", policy=POLICIES / "grapple_task.npz", seeds=24, trace=True)
    assert -7.6 < 12 * trace["y"].min() < -7


def test_a_flick_turns_gravity_by_the_same_at_any_frame_rate():
    names = FROZEN["feelbench/RunnerTask-v0"].observations
    for fps in (20, 240, 2000):
        env = fb.Env("runner_task", fps=fps)
        env.reset(seed=0)
        seen = env.step([0, 1, 1, 2 / 3, 0, 0])[0]
        assert seen[names.index("floor_turn")] * 180 == pytest.approx(-60, abs=1e-3)


def test_the_biped_is_pushed_both_ways_and_walks_on_slopes_within_the_limit():
    options = {"push_n": 200, "push_every_s": 1, "push_either_way": True, "duration_s": 1.7}
    pushed = fb.sweep("biped", params=options, seeds=12)["distance_m"]
    left_alone = fb.sweep("biped", params=options | {"push_n": 0}, seeds=12)["distance_m"]
    assert set(np.sign(pushed - left_alone)) == {-1, 1}

    trace = fb.sweep("biped_task", trace="decisions")
    slopes_deg = np.degrees(np.arctan((trace["ground_3"] - trace["ground_2"]) * 1.6 / 0.3)).abs()
    assert 12 < slopes_deg.max() <= 15.01
