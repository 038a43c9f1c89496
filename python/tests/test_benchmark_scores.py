"""The benchmark's statistics, result file and leaderboard, on made-up returns and stored ones."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import trim_mean

from checkout import RESULTS
from feelbench._benchmark.evaluation import Evaluation, Record, Run
from feelbench._benchmark.method import read_method
from feelbench._benchmark.result_file import bytes_of
from feelbench._benchmark.suite import current_suite
from feelbench.benchmark import CONDITIONS, TASKS, Method, leaderboard, load

STORED = Path(__file__).parent / "stored"
PUBLISHED = RESULTS / "benchmark"
SUITE = current_suite()


def record_of(scores, method=None):
    """From scores by task, run, condition and seed."""
    runs = {
        task: [
            Run(
                "a",
                str(run.sum()),
                dict(
                    zip(CONDITIONS, it.random_input + run * (it.bot - it.random_input), strict=True)
                ),
            )
            for run in each
        ]
        for (task, it), each in zip(SUITE.tasks.items(), scores, strict=True)
    }
    return Record(SUITE, method or Method("made up"), {}, scores.shape[-1], runs)


def made_up(random, runs=5, seeds=1, of_run=0.15, of_seed=0.0):
    usual = np.linspace(0.2, 0.9, 6)[:, None, None, None] - np.linspace(0, 0.2, 14)[:, None]
    by_run, by_seed = random.normal(size=(6, runs, 1, 1)), random.normal(size=(6, 1, 1, seeds))
    return usual + of_run * by_run + of_seed * by_seed


def middle_half(scores):
    """Four copies of each have whole quarters."""
    return trim_mean(np.repeat(scores, 4), 0.25)


@pytest.mark.parametrize("runs", [1, 5])
def test_a_player_that_no_condition_affects_keeps_all_of_its_score(runs):
    by_task = np.array([0, 0, 0.1, 0.1, 0.9, 1])[:, None, None, None]
    found = Evaluation(record_of(np.broadcast_to(by_task, (6, runs, 14, 2))))
    assert found.kept == pytest.approx(1)
    assert (found.score, found.nominal, found.worst[1]) == pytest.approx([0.65 / 3] * 3)


def test_the_figures_are_trimmed_means_of_the_runs_scores():
    found = Evaluation(record_of(made_up(np.random.default_rng(0), seeds=3, of_seed=0.1)))
    means = found.episodes.groupby(["condition", "task", "run"])["score"].mean()
    assert found.score == pytest.approx(trim_mean(means, 0.25))
    assert found.nominal == pytest.approx(middle_half(means["nominal"]))
    assert found.worst == (
        "device_stalling",
        pytest.approx(middle_half(means["device_stalling"])),
    )
    assert found.kept == pytest.approx(middle_half(means.drop("nominal")) / found.nominal)
    cells = found.scores.set_index(["condition", "task"])["score"]
    assert cells.sort_index().tolist() == pytest.approx(means.groupby(level=[0, 1]).mean().tolist())


def test_the_score_and_its_interval_are_rliables(monkeypatch):
    with monkeypatch.context() as patch:
        # The release of arch that rliable needs calls this as pandas 2 had it.
        patch.setattr("pandas.util._decorators.deprecate_kwarg", lambda *_, **__: lambda it: it)
        from rliable import library, metrics

    scores = made_up(np.random.default_rng(1))[..., 0]

    def of_runs(picked):
        """rliable draws each cell apart, so its cells are the runs, which keep their conditions."""
        return np.array([metrics.aggregate_iqm(scores[np.arange(6), picked.astype(int)])])

    runs = np.tile(np.arange(5), (6, 1)).T
    np.random.seed(0)
    point, interval = library.get_interval_estimates({"a": runs}, of_runs, reps=2000)
    found = Evaluation(record_of(scores[..., None]))
    assert found.score == pytest.approx(point["a"][0])
    assert found.interval == pytest.approx(interval["a"].ravel(), abs=0.06 * np.ptp(interval["a"]))


@pytest.mark.parametrize(("runs", "of_run", "of_seed"), [(1, 0, 0.4), (5, 0.15, 0.4)])
def test_the_interval_covers_the_truth_nine_times_in_ten(runs, of_run, of_seed):
    random = np.random.default_rng(2)
    truth = trim_mean(made_up(random, 4000, 1, of_run), 0.25, axis=None)
    draws = (made_up(random, runs, 24, of_run, of_seed) for _ in range(60))
    intervals = np.array([Evaluation(record_of(it)).interval for it in draws])
    assert 0.85 <= np.mean((intervals[:, 0] < truth) & (truth < intervals[:, 1])) < 1


def test_tasks_with_unequal_numbers_of_runs_get_no_score():
    record = record_of(made_up(np.random.default_rng(0)))
    found = Evaluation(replace(record, runs={**record.runs, TASKS[0]: record.runs[TASKS[0]][:2]}))
    assert (found.score, found.missing) == (None, "its tasks have from 2 to 5 training runs")


def test_the_first_version_of_the_file_opens_whole():
    found, stored = (
        load(STORED / "benchmark_v1.json"),
        json.loads((STORED / "benchmark_v1.json").read_text()),
    )
    assert (found.method.name, len(found.episodes)) == ("The bots", 6 * 14 * 48)
    assert (found.score, found.nominal) == pytest.approx((stored["score"], 1))
    assert found.interval == pytest.approx(stored["interval"], abs=0.003)


def test_so_does_that_of_a_baselines_method():
    assert read_method(STORED / "method_v1.json").frames == 5_000_000


def test_a_file_that_was_saved_again_or_given_another_score_reads_the_same():
    stored = json.loads((STORED / "benchmark_v1.json").read_text())
    Path("a.json").write_text(
        json.dumps(stored | {"score": 9}, sort_keys=True).replace(".0,", ","), "utf-8-sig"
    )
    assert repr(load("a.json")) == repr(load(STORED / "benchmark_v1.json"))


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda it: it.update(format_version=2), "up to format_version 1"),
        (lambda it: it.pop("runs"), "lacks 'runs'"),
        (lambda it: it["suite"]["tasks"][TASKS[0]].update(bot=1), "does not match the hash"),
        (lambda it: it["runs"][TASKS[0]][0]["returns"]["jitter"].pop(), "must have 48 returns"),
        (lambda it: it["runs"][TASKS[0]][0]["returns"].update(jitter=["1"] * 48), "each a number"),
        (lambda it: it["runs"].update(other=[]), "has no 'other'"),
        (lambda it: it["method"].update(track="mine"), "track"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(edit, message):
    stored = json.loads((STORED / "benchmark_v1.json").read_text())
    edit(stored)
    Path("a.json").write_text(json.dumps(stored))
    with pytest.raises(ValueError, match=f"'a.json' cannot be read.*{message}"):
        load("a.json")


def test_a_leaderboard_ranks_within_tracks_and_says_why_it_does_not(cli):
    scores = made_up(np.random.default_rng(0), 1, 48)
    records = {
        "low": record_of(scores / 2, Method("low", "varied", 1)),
        "high": record_of(scores, Method("<script>$x$ [1,\n2]", "varied", 1, "[\n 1\n]")),
        "alone": record_of(scores / 4, Method("alone", "nominal", 1)),
        "long": record_of(scores, Method("long", "nominal", 10**9)),
        "brief": record_of(scores[..., :2], Method("brief", "nominal", 1)),
        "vague": record_of(scores, Method("vague")),
    }
    records["part"] = replace(records["low"], runs={TASKS[0]: records["low"].runs[TASKS[0]]})
    records["copies"] = record_of(scores.repeat(5, axis=1), Method("copies", "varied", 1))
    records["other"] = replace(records["high"], suite=replace(SUITE, version=2))
    for name, record in records.items():
        Path(f"{name}.json").write_bytes(bytes_of(record))
    table = leaderboard(".", "board.html")
    assert load("high.json").method == records["high"].method
    assert table["rank"].dropna().tolist() == [1, 2, 1]
    assert table["method"][1:3].tolist() == ["low", "alone"]
    reasons = sorted(it.split()[1] for it in table["unranked"][3:])
    assert reasons == ["has", "is", "it", "names", "of", "trained"]
    assert table["score"].isna().sum() == 2
    page = Path("board.html").read_text()
    assert "<script>" not in page
    assert page.count("data:image/svg") == 2

    cli("benchmark leaderboard .")
    assert Path("leaderboard.html").read_text() == page
    cli("benchmark leaderboard low.json -o low.json", code=2)
    assert load("low.json").score is not None


def test_the_published_baselines_show_a_suite_that_is_learnable_and_open():
    table = leaderboard(PUBLISHED).dropna(subset="rank").sort_values("score")
    assert table["runs"].tolist() == [5] * 4
    worst, best = table.iloc[0], table.iloc[-1]
    assert worst["ci_high"] < best["ci_low"] < best["score"] < 0.9
    found = load(PUBLISHED / f"{best['method'].split()[-1]}.json")
    nominal = found.scores.query("condition == 'nominal'")
    assert (nominal["ci_low"] > 0).all()
    assert (nominal["score"] >= 0.5).sum() >= 3
