"""Returns, a bot's advice, and tables of decisions."""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import minari
import numpy as np
import pandas as pd
import pytest

import feelbench as fb


def follow_the_bot(env, seed):
    """Each step's observation before it, action, reward, ends and length; and the last info."""
    seen, info = env.reset(seed=seed)
    steps = []
    while "state_hash" not in info:
        action, before = env.bot_action(), seen
        seen, *outcome, info = env.step(action)
        steps.append([*before, *action, *outcome, info["dt_s"], *seen])
    return np.array(steps), info


@pytest.mark.parametrize("engine", fb.engines())
@pytest.mark.parametrize(
    ("scenario", "params"),
    [
        ("jump", {}),
        ("gravity_runner", {"decision_hz": 20, "duration_s": 4, "latency_s": 0.02}),
        ("sword_duel", {"seat": "right", "jitter": 0.3}),
    ],
)
def test_a_row_is_a_step_of_the_environment_under_the_bots_advice(engine, scenario, params):
    steps, info = follow_the_bot(fb.Env(scenario, engine=engine, **params), seed=3)
    played = fb.run(scenario, seed=3, engine=engine, trace="decisions", **params)
    assert info["state_hash"] == played.state_hash
    assert played.trace.iloc[:, 2:].to_numpy() == pytest.approx(steps, rel=1e-6, abs=1e-9)
    assert played.trace["dt_s"].cumsum().tolist() == pytest.approx(played.trace["t_s"].tolist())


def test_a_seat_that_is_out_early_ends_its_rows_and_its_return_there():
    options = {"policy": "idle", "seeds": 6}
    rows = fb.sweep("top_battle", trace="decisions", **options).groupby("seed")
    table = fb.sweep("top_battle", returns=True, **options)
    first = fb.describe("top_battle")["seats"][0]["name"]
    assert rows["reward"].sum().tolist() == pytest.approx(table[f"{first}_return"].tolist())
    assert (rows["terminated"].sum() + rows["truncated"].sum() == 1).all()
    assert (rows["t_s"].max() < table["elapsed_s"] - 1).any()


def test_returns_are_the_rewards_that_the_manual_lists_by_every_route(cli):
    table = fb.sweep("gravity_runner", {"policy": ["bot", "idle"]}, seeds=3, returns=True)
    lost = table["outcome"] != "survived"
    earned = 0.01 * table["distance_m"] + 0.2 * table["kills"] - lost
    assert table["return"].tolist() == pytest.approx(earned.tolist())
    cli("run gravity_runner --policy bot,idle --seeds 3 --returns -o a.csv")
    pd.testing.assert_frame_equal(fb.load_results("a.csv"), table)
    with ProcessPoolExecutor(1) as pool:
        sent = fb.sweep("gravity_runner", seeds=3, returns=True, summary=True, executor=pool)
    assert sent["return_mean"][0] == pytest.approx(earned[:3].mean())
    assert "return" not in fb.sweep("gravity_runner", policy="idle")
    assert {"left_return", "right_return"} < set(fb.sweep("sword_duel", returns=True))


def test_each_world_of_a_vector_environment_has_its_own_bot():
    envs = fb.VectorEnv("gravity_runner", 3, duration_s=2)
    info = envs.reset(seed=5)[1]
    while "state_hash" not in info:
        info = envs.step(envs.bot_action())[-1]
    expected = fb.sweep("gravity_runner", params={"duration_s": 2}, seeds=3, first_seed=5)
    ended = info["_state_hash"]
    assert info["state_hash"][ended].tolist() == expected["state_hash"][ended].tolist()


@pytest.mark.parametrize("scenario", ["jump", "platformer_task"])
def test_a_minari_dataset_loads_back_and_replays_in_its_environment(
    monkeypatch, tmp_path, scenario
):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    params = {"decision_hz": 20, "duration_s": 3, "observe_dt": True, "engine": "bullet"}
    fb.sweep(scenario, params=params, seeds=3, first_seed=7, trace="decisions", out="a.parquet")
    fb.to_minari(fb.load_results("a.parquet"), "own/bot-v0", description="Played")
    dataset = minari.load_dataset("own/bot-v0")
    env = dataset.recover_environment()
    assert (dataset.total_episodes, dataset.observation_space) == (3, env.observation_space)
    for seed, episode in enumerate(dataset, start=7):
        first = env.reset(seed=seed)[0]
        seen, rewards, terminated, truncated, _ = zip(*map(env.step, episode.actions), strict=True)
        assert np.array_equal(episode.observations, [first, *seen])
        assert episode.rewards == pytest.approx(rewards)
        assert (*episode.terminations, *episode.truncations) == terminated + truncated


def test_minari_gets_only_whole_episodes_and_no_environment_that_would_mislead(
    monkeypatch, tmp_path
):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    rows = fb.sweep("jump", {"fps": [30, 60]}, trace="decisions")
    assert fb.to_minari(rows, "both-v0").env_spec is None
    assert fb.to_minari(rows[rows["fps"] == 30], "slow-v0").env_spec.kwargs["fps"] == 30
    slower = fb.sweep(
        "jump", policy=Path(__file__).parent / "stored" / "policy_v2.npz", trace="decisions"
    )
    assert fb.to_minari(slower, "own_rate-v0").env_spec is None
    for broken in (rows[:-1], rows[1:], rows[::2]):
        with pytest.raises(ValueError, match="is not whole"):
            fb.to_minari(broken, "broken-v0")
    with pytest.raises(ValueError, match='trace="decisions"'):
        fb.to_minari(fb.sweep("jump", trace=True), "steps-v0")
