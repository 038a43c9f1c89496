"""`feelbench run` over several scenario files, and its JUnit report."""

import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

import feelbench as fb

PASSES = "scenario = 'jump'\nseeds = 2\n[expect]\napex_px.min = 100\nsteps.min = 1\n"
FAILS = "scenario = 'jump'\n[expect]\napex_px.max = 100\nsteps.min = 1\n"


def save(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def cases_in(report):
    """Each case's file and subject, with what it holds."""
    return [
        (case.get("classname"), case.get("name"), *(child.tag for child in case))
        for case in ElementTree.parse(report).iter("testcase")
    ]


def test_a_failure_is_reported_and_the_later_files_still_run(cli):
    save({"feel/a.toml": FAILS, "feel/deep/b.TOML": PASSES, "feel/c.toml": "scenario = 'jump'"})
    done = cli("run feel --junit feel.xml", code=1)
    assert "feel/a.toml: FAILED: apex_px max is" in done.stderr
    assert (done.stdout, done.stderr.splitlines()[-1]) == ("", "feelbench: 2 of 3 passed")
    assert cases_in("feel.xml") == [
        ("feel/a.toml", "apex_px max", "failure"),
        ("feel/a.toml", "steps min", "system-out"),
        ("feel/c.toml", "runs"),
        ("feel/deep/b.TOML", "apex_px min", "system-out"),
        ("feel/deep/b.TOML", "steps min", "system-out"),
    ]
    suites = ElementTree.parse("feel.xml").getroot()
    assert [(it.get("tests"), it.get("failures")) for it in suites] == [
        ("2", "1"),
        ("1", "0"),
        ("2", "0"),
    ]
    assert suites.find(".//failure").get("message") in done.stderr


def test_one_file_keeps_its_table_on_standard_output(cli):
    save({"a.toml": PASSES})
    assert cli("run a.toml --junit a.xml").stdout == cli("run a.toml").stdout != ""
    assert len(cases_in("a.xml")) == 2


def test_a_folder_skips_what_is_hidden_and_runs_no_file_twice(cli):
    hidden = {"feel/._a.toml": "\0", "feel/.git/b.toml": FAILS, "feel/notes.txt": "?"}
    save({"feel/a.toml": PASSES} | hidden)
    assert "1 of 1 passed" in cli("run feel/ ./feel/a.toml").stderr


def test_a_linked_folder_runs_once(cli):
    save({"feel/a.toml": PASSES, "elsewhere/b.toml": FAILS})
    Path("feel/linked").symlink_to("../elsewhere")
    Path("elsewhere/loop").symlink_to("../feel")
    assert "1 of 2 passed" in cli("run feel", code=1).stderr


def test_a_slash_makes_out_a_folder_for_one_file_too(cli):
    save({"a.toml": PASSES})
    cli("run a.toml --out tables/")
    assert Path("tables/a.csv").read_text() == cli("run a.toml").stdout


def test_each_table_is_that_of_its_file_alone_with_the_same_flags(cli):
    save({"feel/a.toml": PASSES, "feel/deep/a.toml": PASSES.replace("2", "3"), "b.toml": PASSES})
    flags = "--engine bullet --set jitter=0.1"
    cli(f"run feel b.toml {flags} --out tables --junit tables/feel.xml")
    for source, table in [("feel/a", "a"), ("feel/deep/a", "deep/a"), ("b", "b")]:
        assert Path(f"tables/{table}.csv").read_text() == cli(f"run {source}.toml {flags}").stdout


def test_a_run_over_a_folder_resumes(cli):
    save({"feel/a.toml": PASSES, "feel/b.toml": PASSES})
    cli("run feel --out tables")
    whole = Path("tables/a.csv").read_text()
    Path("tables/a.csv").write_text(whole[:-10])
    Path("tables/b.csv").unlink()
    assert "2 of 2 passed" in cli("run feel --out tables --resume").stderr
    assert Path("tables/a.csv").read_text() == Path("tables/b.csv").read_text() == whole


def test_a_file_that_breaks_is_an_error_and_the_rest_run(cli):
    save({"feel/a.toml": PASSES, "feel/b.toml": PASSES, "tables/a.csv/in the way": ""})
    assert "1 of 2 passed" in cli("run feel --out tables --junit feel.xml", code=1).stderr
    assert cases_in("feel.xml")[0] == ("feel/a.toml", "runs", "error")


@pytest.mark.parametrize(
    ("name", "reported"),
    [
        ("""a <b> & "c" 'd' ]]> é""".encode(), """a <b> & "c" 'd' ]]> é"""),
        (b"caf\xe9", "caf\ufffd"),
        (b"a\x01b", "a?b"),
        ("a\ufffeb\uffff".encode(), "a?b?"),
    ],
)
def test_any_file_name_stays_text_in_the_report(program, name, reported):
    save({os.fsdecode(b"feel/" + name + b".toml"): PASSES})
    subprocess.run([program, "run", "feel", "--junit", "feel.xml"], check=True)
    assert cases_in("feel.xml")[0][0] == f"feel/{reported}.toml"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("a.toml typo.toml --out tables", "typo.toml"),
        ("a.toml other.toml --set controller=exact", "other.toml"),
        ("a.toml absent.toml", "absent.toml"),
        ("a.toml deep/a.toml --out tables", "would both write"),
        ("deep --out table.csv", "--out is a folder"),
        ("deep --trace trace.csv", "one scenario at a time"),
        ("deep --threads 0 --out tables", "1 to 1024"),
        ("deep --summary", "need --out"),
        ("empty", "no .toml file"),
    ],
)
def test_bad_input_in_any_file_is_refused_before_the_first_runs(cli, words, cause):
    save({"a.toml": PASSES, "deep/a.toml": PASSES, "empty/notes.txt": "", "feel.xml": "precious"})
    save({"typo.toml": PASSES.replace("apex", "apx"), "other.toml": "scenario = 'slice'"})
    before = set(Path().rglob("*"))
    done = cli(f"run {words} --junit feel.xml", code=2)
    assert cause in done.stderr
    assert done.stderr.count("\n") == 1
    assert (set(Path().rglob("*")), Path("feel.xml").read_text()) == (before, "precious")


def test_the_report_cannot_take_the_place_of_a_scenario_file(cli):
    save({"a.toml": PASSES, "b.toml": PASSES})
    assert ".xml" in cli("run --junit a.toml b.toml", code=2).stderr
    assert Path("a.toml").read_text() == PASSES


CLAMPED = "scenario = 'sword_swing'\n[set]\npid_form = 'explicit'\nfps = 10\n[expect]\n"


def test_a_median_is_the_middle_row_and_not_the_mean(cli):
    sweep = "scenario = 'jump'\n[set]\ncontroller = 'exact'\n[sweep]\ntarget_apex_m = [1, 2, 9]\n"
    save({"a.toml": sweep + "[expect]\napex_m = { median = [1.99, 2.01] }"})
    assert "passed: apex_m median" in cli("run a.toml").stderr
    assert (
        "FAILED: apex_m median is 5.5" in cli("run a.toml --sweep target_apex_m=2,9", code=1).stderr
    )


def test_a_share_of_zero_means_never(cli):
    save({"a.toml": CLAMPED + "status = { share = { clamped = 0 } }"})
    assert "share of clamped is 1, expected 0" in cli("run a.toml", code=1).stderr
    assert "warning" not in cli("run a.toml --set fps=240").stderr


@pytest.mark.parametrize(
    ("bound", "reason"),
    [
        ("status = { share = { clamped = -1 } }", "every share"),
        ("status = { share = { ok = [0, 1] } }", "every share"),
        ("apex_px = { max = inf }", "every number"),
        ("apex_px = { min = -inf }", "every number"),
        ("apex_px = { mean = [-inf, inf] }", "every number"),
        ("apex_px = { spread = 0.1 }", "one row"),
        ("steps = { min = 0 }", "no count"),
        ("jumps = { min = 0 }", "no count"),
        ("apex_px = { max = 1e308 }", "every number"),
        ("elapsed_s = { max = 3600 }", "an episode lasts"),
    ],
)
def test_a_bound_that_cannot_fail_gets_a_warning(cli, bound, reason):
    save({"a.toml": f"scenario = 'jump'\n[expect]\n{bound}"})
    assert f"cannot fail: {reason}" in cli("run a.toml").stderr
    with pytest.warns(UserWarning, match=f"cannot fail: {reason}"):
        fb.sweep("a.toml")


def test_a_share_that_is_written_as_a_percentage_is_called_out(cli):
    save({"a.toml": "scenario = 'jump'\n[expect]\nstatus = { share = { ok = 90 } }"})
    assert "cannot pass: every share is from 0 to 1" in cli("run a.toml", code=1).stderr
