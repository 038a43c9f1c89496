"""The regression gate's judgement, on made-up measurements."""

import itertools
import json
import random
import subprocess
from pathlib import Path

import pytest
from scipy import stats

from gate.comparison import compare
from gate.landed import landed_commit
from gate.report import chart_points, markdown
from gate.rules import Rules, read_rules
from gate.standalone import GateError
from gate.standalone.sign_test import chance_of_at_least, time_ratio
from gate.suite import Count, Suite

ACCEPTED = "[[accepted]]\nbenchmarks = 'scenario/*'\npercent = 10\nreason = 'Foot probes'\n"


class MadeUp(Suite):
    """Takes each benchmark's instructions, or None if it is only timed."""

    def __init__(self, instructions, slowness=1.0, feel=None, state_hash="h0"):
        super().__init__("absent")
        self.names = list(instructions)
        self.counts = {
            name: Count(count, state_hash, feel or {})
            for name, count in instructions.items()
            if count
        }
        self._slowness = slowness

    def time_us(self, name):
        return 100 * self._slowness


def slower(before, now, old_rules="", new_rules=""):
    comparison = compare("main", before, read_rules(old_rules), now, read_rules(new_rules))
    return {change.name: change.faults for change in comparison.regressions}


def report(before, now):
    return markdown(compare("main", before, Rules(), now, Rules()))


def test_a_rise_of_two_percent_is_named_and_smaller_changes_are_not():
    before = MadeUp({"a": 1000, "b": 1000, "c": 1000})
    now = MadeUp({"a": 1005, "b": 1020, "c": 500})
    assert slower(before, now) == {"b": ["instructions"]}
    assert "**Slower:** b." in report(before, now)


def test_making_worlds_has_a_wider_limit():
    before = MadeUp({"world/a": 1000, "world/b": 1000})
    assert list(slower(before, MadeUp({"world/a": 1020, "world/b": 1040}))) == ["world/b"]


def test_a_loss_of_time_fails_with_no_rise_in_instructions():
    names = {"counted": 1000, "threads": None}
    assert slower(MadeUp(names), MadeUp(names, slowness=2)) == {name: ["time"] for name in names}


def test_added_and_removed_benchmarks_are_reported_and_pass():
    before, now = MadeUp({"kept": 1, "old": 1}), MadeUp({"kept": 1, "new": 10**9})
    assert slower(before, now) == {}
    assert "Added: new.\n\nRemoved: old." in report(before, now)


def test_an_acceptance_covers_only_its_benchmarks_and_its_percent():
    before = MadeUp({"scenario/a": 1000, "scenario/b": 1000, "world": 1000})
    now = MadeUp({"scenario/a": 1100, "scenario/b": 1150, "world": 1100})
    assert list(slower(before, now, new_rules=ACCEPTED)) == ["scenario/b", "world"]


def test_an_acceptance_is_spent_once_the_earlier_commit_has_it():
    before, now = MadeUp({"scenario/a": 1000}), MadeUp({"scenario/a": 1100})
    assert slower(before, now, ACCEPTED, ACCEPTED) == {"scenario/a": ["instructions"]}


def test_acceptances_add_up_against_the_baseline():
    both = ACCEPTED + ACCEPTED.replace("Foot probes", "Slopes")
    assert slower(MadeUp({"scenario/a": 1000}), MadeUp({"scenario/a": 1210}), "", both) == {}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("baseline = 1234567", "quote the baseline"),
        ("base_line = 'a'", "not base_line"),
        ("baseline = ", "not valid TOML"),
        (ACCEPTED.replace("[[accepted]]", "[accepted]"), "head each entry"),
        (ACCEPTED.replace("Foot probes", " "), "a reason"),
        (ACCEPTED.replace("10", "true"), "a percent above 0"),
        (ACCEPTED.replace("10", "inf"), "a percent above 0"),
        (ACCEPTED.replace("10", "'10%'"), "a percent above 0"),
    ],
)
def test_a_slip_in_the_rules_is_refused(text, cause):
    with pytest.raises(GateError, match=cause):
        read_rules(text)


def test_the_sign_test_agrees_with_scipy():
    for heads in range(31):
        expected = stats.binomtest(heads, 30, alternative="greater").pvalue
        assert chance_of_at_least(heads, 30) == pytest.approx(expected)


@pytest.mark.parametrize(("slowness", "least", "most"), [(1, 0, 0), (1.25, 0, 4), (2, 1990, 2000)])
def test_noise_neither_raises_an_alarm_nor_hides_a_halved_speed(slowness, least, most):
    draws = random.Random(0)

    def noisy_time():
        return draws.lognormvariate(0, 0.1) * (3 if draws.random() < 0.02 else 1)

    alarms = sum(
        time_ratio(lambda: slowness * noisy_time() / noisy_time(), 1.25)[1] for _ in range(2000)
    )
    assert least <= alarms <= most


def test_a_long_stall_that_ends_raises_no_alarm():
    ratios = itertools.chain([3] * 20, itertools.repeat(1))
    assert not time_ratio(lambda: next(ratios), 1.25)[1]


def test_a_time_above_the_limit_that_the_test_cannot_confirm_is_not_called_ok():
    before, now = MadeUp({"a": 1}), MadeUp({"a": 1})
    times_us = itertools.cycle([200, 200, 100])
    now.time_us = lambda name: next(times_us)
    assert "| unsure" in report(before, now)
    assert slower(before, now) == {}


def test_feel_that_moved_is_listed_and_does_not_fail():
    before = MadeUp({"a": 1}, feel={"apex_px mean": 180.0, "steps mean": 60.0})
    now = MadeUp({"a": 1}, feel={"apex_px mean": 181.5, "steps mean": 60.0})
    assert slower(before, now) == {}
    cells = [cell.strip() for cell in report(before, now).splitlines()[-1].split("|")]
    assert cells[1:-1] == ["a", "apex_px mean", "180", "181.5", "+1.5"]
    assert "steps mean" not in report(before, now)
    assert "| state hash | h0" in report(MadeUp({"a": 1}), MadeUp({"a": 1}, state_hash="h1"))
    assert "No metric or state hash moved." in report(before, before)


def test_a_file_name_stays_text_in_markdown():
    suite = MadeUp({"file/a|<b>_*c*_.toml": 1})
    assert r"| file/a\|\<b\>\_\*c\*\_.toml |" in report(suite, suite)


def test_the_chart_has_a_name_a_unit_and_a_number_for_each_benchmark():
    points = json.loads(json.dumps(chart_points(MadeUp({"a": 1000, "threads": None}))))
    assert [(it["name"], it["unit"], it["value"]) for it in points] == [
        ("a", "instructions", 1000),
        ("threads", "us", 100),
    ]


def test_only_the_very_same_program_shares_its_counts(tmp_path):
    for name, text in {"first": "build", "same": "build", "other": "built"}.items():
        (tmp_path / name).write_text(text)
    first, same, other = (Suite(tmp_path / name) for name in ("first", "same", "other"))
    first.counts = {"jump": Count(100, "h0", {})}
    same.survey([other, first])
    assert same.counts == first.counts
    with pytest.raises(PermissionError):  # It is run, to be counted for itself.
        other.survey([first])


def git(folder, *words):
    author = ["-c", "user.name=feelbench", "-c", "user.email=feelbench@example.invalid"]
    return subprocess.check_output(["git", *author, *words], cwd=folder, text=True).strip()


def commit(folder, version, text):
    Path(folder, "CMakeLists.txt").write_text(f"project(feelbench VERSION {version})\n# {text}\n")
    git(folder, "add", ".")
    git(folder, "commit", "-qm", text)
    return git(folder, "rev-parse", "HEAD")


def test_the_gate_finds_the_main_that_a_piece_of_work_started_from():
    git(".", "init", "-qb", "main", "origin")
    commit("origin", "0.1.0", "first")
    with pytest.raises(GateError, match="no earlier main"):
        landed_commit(Path("origin"))
    release = commit("origin", "0.1.0", "released")
    commit("origin", "0.2.0", "raised")
    landed = commit("origin", "0.2.0", "landed")

    git(".", "clone", "-q", "origin", "work")
    assert landed_commit(Path("work")) == release
    Path("work/CMakeLists.txt").write_text("edited")
    assert landed_commit(Path("work")) == landed
    commit("work", "0.2.0", "own")
    commit("work", "0.2.0", "more")
    assert landed_commit(Path("work")) == landed

    newer = commit("origin", "0.2.0", "someone else's")
    git("work", "fetch", "-q")
    assert landed_commit(Path("work")) == landed
    git("work", "reset", "-q", "--hard", "origin/main")
    assert landed_commit(Path("work")) == landed
    git("work", "switch", "-qc", "topic")
    commit("work", "0.2.0", "on a branch")
    assert landed_commit(Path("work")) == newer
