import itertools
import json
import re
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import gymnasium
import numpy as np
import pandas as pd
import pytest

import feelbench as fb
from checkout import RESULTS, ROOT
from feelbench._benchmark import trial
from feelbench._benchmark.protocol import FIRST_SEED
from feelbench._benchmark.suite import current_suite
from feelbench._core.output import claimed
from feelbench.benchmark import CONDITIONS, TASKS, Method, evaluate, load, train

POLICIES = RESULTS / "benchmark" / "policies"
RUNNER = "feelbench/RunnerTask-v0"
TINY = {"frames": 100_000, "tasks": ["runner_task"]}


def still(seen):
    return np.zeros(6)


def test_the_conditions_and_tracks_are_the_protocols():
    rates = [it["fps"] for it in CONDITIONS.values() if it.keys() == {"fps"}]
    assert (len(CONDITIONS), CONDITIONS["nominal"], rates) == (14, {}, [20, 30, 144, 240])
    env = gymnasium.make(RUNNER, redraw=fb.benchmark.TRACKS["varied"])
    drawn = pd.DataFrame(env.reset(seed=it)[1]["parameters"] for it in range(200))
    shares = (drawn - [40, 0, 0]) / [80, 0.1, 0.025]
    assert shares.min().between(0, 0.03).all()
    assert shares.max().between(0.97, 1).all()


def test_an_episode_is_the_environments_and_its_score_lies_between_the_references():
    policy = fb.load_policy(POLICIES / "runner_task.npz")
    found = evaluate({RUNNER: [policy, "bot"]}, episodes=2).episodes
    assert list(found) == ["task", "condition", "run", "seed", "return", "score"]
    assert len(found) == 14 * 2 * 2

    env = gymnasium.make(RUNNER, **CONDITIONS["latency_50"])
    env.reset(seed=FIRST_SEED + 1)
    earned, is_over = 0, False
    while not is_over:
        _, reward, is_over, *_ = env.step(env.unwrapped.bot_action())
        earned += reward
    row = found.set_index(["condition", "run", "seed"]).loc["latency_50", 1, FIRST_SEED + 1]
    frozen = current_suite().tasks[RUNNER]
    assert row["return"] == pytest.approx(earned)
    assert row["score"] == pytest.approx(
        (earned - frozen.random_input) / (frozen.bot - frozen.random_input)
    )


def test_random_input_scores_0_and_the_bot_1_at_nominal():
    scores = evaluate({RUNNER: ["random_input", "bot"]}).episodes.query("condition == 'nominal'")
    assert scores.groupby("run")["score"].mean().tolist() == pytest.approx([0, 1], abs=0.005)


def test_the_file_is_the_same_on_any_number_of_threads_and_on_an_executor(cli):
    found = evaluate(POLICIES, 2, 1, out="a.json")
    printed = cli("benchmark score --episodes 2 --threads 3 -o b.json", POLICIES).stdout
    with ThreadPoolExecutor(2) as pool:
        evaluate(POLICIES, 2, executor=pool, out="c.json")
    assert len({Path(f"{it}.json").read_bytes() for it in "abc"}) == 1
    assert f"score {found.score:.3f}" in printed
    assert "on 2 episodes, not the protocol's 48" in printed
    pd.testing.assert_frame_equal(load("a.json").episodes, found.episodes, check_exact=True)


def test_a_policy_in_python_scores_as_it_does_in_cpp_and_can_ask_for_dt():
    policy = fb.load_policy(POLICIES / "runner_task.npz")
    steps_s = []

    def wrapped(seen):
        steps_s.append(seen[-1])
        return policy(seen[:-1])

    wrapped.decision_hz, wrapped.observe_dt = policy.decision_hz, True
    returns = [evaluate({RUNNER: it}, 1).episodes["return"] for it in (policy, wrapped)]
    assert np.isclose(*returns, atol=0.01).mean() > 0.7  # Rounding can send a run another way.
    assert np.median(steps_s) == pytest.approx(1 / 15, rel=0.05)


def test_some_tasks_alone_give_tables_but_no_headline():
    found = evaluate({"runnertask-v0": "Idle"}, 2, out="a.json")
    assert (found.score, found.nominal, found.worst, found.kept) == (None,) * 4
    assert "no player for feelbench/PlatformerTask-v0" in found.missing
    assert found.scores[["task", "condition"]].to_numpy().tolist() == [
        [RUNNER, it] for it in CONDITIONS
    ]
    stored = json.loads(Path("a.json").read_text())
    assert (stored["partial"], stored["score"]) == (True, None)


@pytest.mark.parametrize(
    ("fault", "error", "cause"),
    [
        (lambda: 1 / 0, RuntimeError, "ZeroDivisionError"),
        (lambda: np.full(6, np.nan), ValueError, "must be finite"),
        (lambda: np.zeros(5), ValueError, "a number for each of"),
    ],
)
def test_a_player_that_fails_is_named_with_its_task_and_condition(fault, error, cause):
    def fails_at_30_fps(seen):
        return fault() if np.isclose(seen[-1], 1 / 30) else still(seen)

    fails_at_30_fps.observe_dt = True
    with pytest.raises(error, match=f"run 1 failed on {RUNNER}, in the condition fps_30.*{cause}"):
        evaluate({RUNNER: [still, fails_at_30_fps]}, 1, out="a.json")
    assert len(load("a.json").episodes) == 14 + 2


class Fragile(fb.Scenario, duration_s=0.2):
    """It pays for its action in each frame, counts those, and blows up on odd seeds."""

    outcome = fb.metric(0)
    seats = (fb.Seat("player", axes=["a"], observations=["zero"], rewards={"paid": 1}),)

    def build(self):
        self.body, self.paid = self.world.add_body(radius_m=1), 0

    def before_step(self, step):
        self.outcome += 1
        self.paid += step.actions["a"]
        self.world.apply_force(self.body, (1e30 * (self.seed % 2), 0))

    def observe(self, seat):
        return [0]

    def score(self, seat):
        return [self.paid]


class Counter:
    """Acts as a recurrent model does: its nth action is n/100."""

    observation_space = gymnasium.spaces.Box(-1, 1, (1,))
    policy = SimpleNamespace(state_dict=dict)
    get_env = get_vec_normalize_env = staticmethod(lambda: None)

    def predict(self, seen, deterministic, state=0):
        return np.full_like(seen, (state + 1) / 100), state + 1


@pytest.mark.parametrize(
    ("player", "action_at"),
    [(lambda seen: [0.5], lambda n: 0.5), (Counter(), lambda n: (n + 1) / 100)],
)
def test_a_diverged_episode_counts_as_the_worst_failure(monkeypatch, player, action_at):
    frames = int(fb.run(Fragile, seed=FIRST_SEED).metrics["outcome"])
    paid = sum(map(action_at, range(frames)))
    monkeypatch.setattr(trial, "SCENARIOS", {RUNNER: Fragile})
    evaluate({RUNNER: player}, 2, out="a.json")
    found = load("a.json")
    nominal = found.episodes.query("condition == 'nominal'")
    assert nominal["return"].tolist() == pytest.approx(
        [paid, current_suite().tasks[RUNNER].failure]
    )
    assert found.scores["diverged"].tolist() == [1] * 14
    assert found.scores["score"][0] == pytest.approx(nominal["score"].mean())


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        ({"runer_task": "bot"}, {}, "runner_task"),
        ({}, {}, "there must be a player"),
        ("random", {}, "built-in players are"),
        ("ppo.zip", {}, "PPO.load"),
        (".", {}, "holds no trained policy"),
        ("bot", {"episodes": 0}, "episodes must be from 1"),
        ("bot", {"episodes": 2.5}, "episodes must be from 1"),
        ("bot", {"threads": 0}, "^threads"),
        ("bot", {"resume": True}, "needs a result file"),
        ("bot", {"method": ""}, "name must be text"),
        ({RUNNER: POLICIES / "top_task.npz"}, {}, "top_task policy does not fit"),
        (RESULTS / "training" / "gravity_runner", {}, "none of the tasks"),
        (still, {}, "PlatformerTask-v0, in the condition nominal"),
    ],
)
def test_bad_arguments_are_refused_at_once(players, options, message):
    with pytest.raises(ValueError, match=message):
        evaluate(players, **options)


def test_a_file_that_is_not_these_players_result_is_never_replaced():
    evaluate({RUNNER: still}, 2, out="a.json")
    Path("notes.json").write_text("{}")
    before = Path("a.json").read_bytes()
    for player, options, message in [
        (lambda seen: np.ones(6), {"episodes": 1, "out": "a.json"}, "other players"),
        (still, {"episodes": 3, "out": "a.json", "resume": True}, "has 2 episodes, not 3"),
        (still, {"episodes": 1, "out": "a.json"}, "holds more episodes"),
        (still, {"episodes": 1, "out": "notes.json"}, "cannot be read as a benchmark result"),
    ]:
        with pytest.raises(ValueError, match=message):
            evaluate({RUNNER: player}, **options)
    assert (Path("a.json").read_bytes(), Path("notes.json").read_text()) == (before, "{}")


def failing_after(calls, act):
    """It works again once it has failed."""
    counts = itertools.count(calls, -1)
    return lambda seen: act(seen) + 0 / next(counts)


def test_scoring_again_replaces_a_result_only_once_it_is_whole_and_can_be_resumed():
    evaluate({RUNNER: still}, 1, out="a.json")
    before, player = Path("a.json").read_bytes(), failing_after(2000, still)
    with pytest.raises(RuntimeError):
        evaluate({RUNNER: player}, 2, method=Method("mine", "varied", 1), out="a.json")
    assert Path("a.json").read_bytes() == before
    assert 0 < len(load("a.json.draft").episodes) < 28
    with pytest.raises(ValueError, match=r"holds more episodes.*Deleting that draft"):
        evaluate({RUNNER: player}, 1, out="a.json")
    evaluate({RUNNER: player}, 2, out="a.json", resume=True)
    evaluate({RUNNER: player}, 2, method=Method("mine", "varied", 1), out="b.json")
    assert Path("a.json").read_bytes() == Path("b.json").read_bytes()
    assert not Path("a.json.draft").exists()
    assert evaluate({RUNNER: player}, 2, out="a.json").method == Method("mine", "varied", 1)


def test_a_player_that_repeated_its_first_episode_by_chance_can_still_resume():
    random, spread = np.random.default_rng(0), [0]
    players = {RUNNER: failing_after(1000, lambda seen: random.uniform(-1, 1, 6) * spread[0])}
    with pytest.raises(RuntimeError):
        evaluate(players, 1, out="a.json")
    spread[0] = 1
    assert len(evaluate(players, 1, out="a.json", resume=True).episodes) == 14


def test_a_random_player_can_resume_but_is_never_taken_for_another():
    random = np.random.default_rng(0)
    players = {RUNNER: failing_after(1000, lambda seen: random.uniform(-1, 1, 6))}
    with pytest.raises(RuntimeError):
        evaluate(players, 1, method="a", out="a.json")
    with pytest.raises(ValueError, match="has the method 'a'"):
        evaluate(players, 1, method="b", out="a.json", resume=True)
    assert len(evaluate(players, 1, out="a.json", resume=True).episodes) == 14
    for resume in (False, True):
        with pytest.raises(ValueError, match="do not repeat their play"):
            evaluate(players, 1, method="a", out="a.json", resume=resume)


def test_a_result_that_cannot_be_replaced_is_refused_before_it_is_scored_again():
    calls = []

    def counted(seen):
        calls.append(seen)
        return still(seen)

    evaluate({RUNNER: counted}, 1, out="a.json")
    whole = len(calls)
    with claimed("a.json"), pytest.raises(ValueError, match=r"a\.json"):
        evaluate({RUNNER: counted}, 1, out="a.json")
    assert len(calls) - whole < whole / 4


@pytest.mark.parametrize("out", [".", "new/"])
def test_a_folder_is_no_result_file(cli, out):
    assert "cannot write" in cli("benchmark score idle -o", out, code=2).stderr
    assert "holds no result file" in cli("benchmark leaderboard .", code=2).stderr


def killed_once(program, words, has_begun):
    process = subprocess.Popen([program, *words.split()])
    while not has_begun():
        assert process.poll() is None
        time.sleep(0.02)
    process.kill()
    assert process.wait() == -signal.SIGKILL


def test_scoring_resumes_after_a_kill_to_the_same_bytes(program, cli):
    Path("six").symlink_to(POLICIES)
    words = "benchmark score six --episodes 4 --threads 1 -o a.json"
    killed_once(program, words, lambda: Path("a.json").exists() and len(load("a.json").episodes))
    assert "it stopped after" in load("a.json").missing
    cli(words + " --resume")
    evaluate("six", 4, out="b.json")
    assert Path("a.json").read_bytes() == Path("b.json").read_bytes()


def test_training_resumes_after_a_kill_to_the_same_policy_and_can_add_a_seed(program, cli):
    words = "benchmark train --task runner_task --frames 400000 -o a"
    killed_once(program, words, Path("a/runner_task/seed_0/progress.npz").exists)
    assert "has not finished" in cli("benchmark score a", code=2).stderr
    assert "resume it" in cli(words, code=2).stderr
    assert "400,000 frames" in cli(words + " --resume --frames 500000", code=2).stderr
    cli(words + " --resume --seeds 2")
    (whole,) = train("b", frames=400_000, tasks=RUNNER)[RUNNER]
    found = evaluate("a", 1, method="mine")
    assert [it.player for it in found._record.runs[RUNNER]].index(repr(whole)) == 0
    assert (found.method.track, found.method.frames, found.scores["runs"][0]) == (
        "varied",
        400_000,
        2,
    )


@pytest.mark.parametrize(
    ("baseline", "fps"), [("plain", 60), ("redrawn", None), ("steady", 60), ("timed", 80)]
)
def test_a_baseline_plays_its_budget_of_frames(baseline, fps):
    train("a", baseline=baseline, **TINY)
    last = pd.read_csv("a/runner_task/seed_0/curve.csv").iloc[-1]
    frames = last["played_s"] * fps if fps else last["steps"]
    assert 0.8 * TINY["frames"] < frames <= TINY["frames"]


def test_a_bad_training_leaves_no_folder():
    for options in ({"baseline": "sac"}, {"frames": 10}, {"seeds": 0}, {"tasks": ["jump"]}):
        with pytest.raises(ValueError, match=r"baseline|frames|seeds|task"):
            train("a", **options)
    assert not Path("a").exists()


def test_the_method_is_checked():
    assert Method("a", "Varied", 5e6) == Method("a", "varied", 5_000_000)
    for fields in [("a", "bullet"), ("a", None, -1), ("a", None, "5"), ("a" * 101,)]:
        with pytest.raises(ValueError, match=r"track|frames|name"):
            Method(*fields)


@pytest.mark.torch
def test_the_manuals_lines_put_a_stable_baselines_model_on_a_leaderboard():
    page = (ROOT / "docs" / "guides" / "benchmark.md").read_text()
    (lines,) = re.findall(r"^```py\n(.*?)^```", page, re.DOTALL | re.M)
    assert len(lines.splitlines()) <= 15
    for long, short in {
        "100_000": "1",
        "16, decision_hz=15": "2, decision_hz=2",
        "(players,": "(players, 1,",
    }.items():
        lines = lines.replace(long, short)
    exec(lines, {})
    assert len(load("sb3.json").scores) == 14 * len(TASKS)
    assert "Stable-Baselines3 PPO" in Path("leaderboard.html").read_text()


@pytest.mark.torch
def test_a_model_that_plays_all_episodes_at_once_earns_what_it_does_in_each_alone():
    from stable_baselines3 import PPO
    from stable_baselines3.common.vec_env import VecNormalize

    env = VecNormalize(fb.sb3_env(RUNNER, 2, observe_dt=True, decision_hz=10))
    model = PPO("MlpPolicy", env, n_steps=64, seed=0, device="cpu").learn(128)

    def alone(seen):
        return model.predict(env.normalize_obs(seen), deterministic=True)[0]

    alone.decision_hz, alone.observe_dt = 10, True
    found = evaluate({RUNNER: [model, alone]}, 3).episodes.groupby("run")["return"]
    assert np.isclose(*(it for _, it in found), atol=1e-4).mean() > 0.9


@pytest.mark.torch
def test_a_model_keeps_its_environments_rate_and_travels_without_its_log():
    from stable_baselines3 import PPO
    from stable_baselines3.common.logger import Logger

    model = PPO("MlpPolicy", gymnasium.make(RUNNER, decision_hz=5), seed=0, device="cpu")
    model.set_logger(Logger(None, [threading.Lock()]))
    with ThreadPoolExecutor(2) as pool:
        evaluate({RUNNER: model}, 1, executor=pool, out="a.json")
        sent = fb.sweep("runner_task", policy=model, executor=pool)
    model.decision_hz = 5
    evaluate({RUNNER: model}, 1, out="b.json")
    assert Path("a.json").read_bytes() == Path("b.json").read_bytes()
    assert sent["state_hash"].equals(fb.sweep("runner_task", policy=model)["state_hash"])
