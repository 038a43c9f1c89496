import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
from stable_baselines3 import PPO

import feelbench as fb
from feelbench._learning.transfer import scores_to_try

STORED = Path(__file__).parent / "stored" / "policy_v1.npz"
TRAINED = Path(__file__).parents[2] / "results" / "training"


def test_a_short_training_learns_to_jump_higher():
    found = fb.train("jump", steps=150_000, params={"duration_s": 1}, test_seeds=1, out="first")
    assert found.curve["return"].iloc[-1] > 1.5 * found.curve["return"].iloc[0]
    assert pd.read_csv("first/curve.csv")["steps"].tolist() == found.curve["steps"].tolist()
    assert repr(fb.load_policy("first")) == repr(found.policy)
    checkpoint = max(Path("first/checkpoints").iterdir())
    assert fb.load_policy(checkpoint).about["steps"] == int(checkpoint.stem)


def test_the_command_goes_on_from_a_policy_and_tests_its_transfer(cli):
    Path("frames.txt").write_text("16\n20\n")
    Path("jump.toml").write_text('scenario = "jump"\n[set]\ncapture = "frames.txt"')
    redraws = "--engine box2d,bullet --redraw run_speed_m_s=3:9"
    cli(f"train jump.toml --steps 1 --test-seeds 10 {redraws} --start", STORED)
    assert fb.load_policy("jump_policy").about["steps"] > fb.load_policy(STORED).about["steps"]
    transfer = pd.read_csv("jump_policy/transfer.csv")
    assert len(transfer) == 3 * 2 * 5
    scores = transfer.pivot_table("mean", "fps", "player")
    assert scores.loc[60, "policy"] > 3 > 1.5 * scores.loc[60, "random_input"]
    assert scores["bot"].nunique() == 5  # The capture has not replaced the frame rates.
    assert "is not empty" in cli("train jump", code=2).stderr


def test_the_chase_is_scored_by_the_return_that_its_environment_pays():
    params = {"duration_s": 0.5}
    found = fb.train("chase", steps=1, params=params, test_seeds=1)
    assert set(found.transfer["score"]) == {"return"}
    scores = found.transfer.set_index(["player", "engine", "fps"])["mean"]
    assert scores.notna().all()
    env = fb.Env("chase", engine="bullet", fps=30, **params)
    seen, earned, is_over = env.reset(seed=0)[0], 0, False
    while not is_over:
        seen, reward, _, is_over, _ = env.step(found.policy(seen))
        earned += reward
    assert scores["policy", "bullet", 30] == pytest.approx(earned)
    ran_m = fb.run("chase", engine="bullet", fps=30, **params).metrics["distance_m"]
    assert scores["bot", "bullet", 30] == pytest.approx(0.02 * ran_m)


def test_a_default_score_measures_the_player():
    firsts = {name: scores_to_try(name, None)[0] for name in fb.scenarios()}
    by_return = {name for name, score in firsts.items() if score == "return"}
    assert by_return == {
        "chase",
        "course",
        "grapple",
        "normals",
        "rope",
        "seeded_course",
        "sword_swing",
    }
    assert (firsts["jump"], firsts["sword_duel"]) == ("apex_m", "winner")


def test_the_return_stands_in_for_a_default_score_that_has_no_value():
    # No bot has jumped by then, so there is no apex.
    found = fb.train("jump", steps=1, params={"duration_s": 0.05}, test_seeds=1)
    assert set(found.transfer["score"]) == {"return"}


def test_a_policy_computes_what_stable_baselines_does_with_its_weights():
    policy = fb.load_policy(STORED)
    env = fb.Env("jump")
    network = PPO("MlpPolicy", env, device="cpu").policy
    network.load_state_dict(
        {name: torch.tensor(policy.arrays[name]) for name in network.state_dict()}
    )
    standard = np.random.default_rng(0).normal(size=(50, 5))
    seen = policy.arrays["mean"] + standard * np.sqrt(policy.arrays["variance"])
    assert policy(seen) == pytest.approx(network.predict(standard, deterministic=True)[0], abs=1e-4)


# Stable-Baselines3 issue 1608: PPO rejects a Gymnasium vector environment.
def test_ppo_trains_on_the_adapter_and_its_model_takes_a_seat():
    model = PPO("MlpPolicy", fb.sb3_env("jump", 4, duration_s=0.2), n_steps=16, device="cpu").learn(
        64
    )
    assert len(model.ep_info_buffer) == 4
    assert fb.run("jump", policy=model, duration_s=0.2).status == "ok"


def test_an_exploit_is_trained_against_bots_and_policies_and_joins_the_arena():
    params = {"duration_s": 0.5}
    players = ["chase", "random_input"]
    found = fb.arena("top_battle", players, params=params, seeds=2, exploit=True, minutes=0.001)
    assert found.payoffs.index.tolist() == [*players, "exploit"]
    assert found.exploit.about["steps"] > 0


def test_a_stored_policy_still_plays():
    assert fb.run("jump", policy=STORED).metrics["apex_m"] > 3


def test_the_published_policies_meet_their_marks_on_unseen_seeds():
    options = {"params": {"right": "spinner"}, "seeds": 60, "first_seed": 10_000}
    duels = fb.sweep("sword_duel", policy=TRAINED / "sword_duel", **options)
    assert (duels["winner"] == "left").mean() >= 0.7
    ran_m, blind_m = (
        fb.sweep("gravity_runner", policy=it, seeds=10)["distance_m"].mean()
        for it in (TRAINED / "gravity_runner", "random_input")
    )
    assert ran_m > 3 * blind_m


def test_a_policy_that_is_damaged_newer_or_for_another_game_is_refused():
    Path("cut.npz").write_bytes(STORED.read_bytes()[:999])
    with pytest.raises(ValueError, match="cannot be read as a feelbench policy"):
        fb.load_policy("cut.npz")
    with np.load(STORED) as stored:
        about = json.loads(stored["about"].item()) | {"format_version": 2}
        np.savez("newer.npz", **{**stored, "about": json.dumps(about)})
    with pytest.raises(ValueError, match="up to format_version 1"):
        fb.load_policy("newer.npz")
    with pytest.raises(ValueError, match="does not fit"):
        fb.run("sword_duel", policy=STORED)
