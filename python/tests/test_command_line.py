import csv
import io
import json
import os
import pty
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import feelbench as fb


def table_of(done):
    return pd.read_csv(io.StringIO(done.stdout))


def test_list_describe_and_help_show_what_there_is(cli):
    assert [line.split()[0] for line in cli("list").stdout.splitlines()] == fb.scenarios()
    assert "plot" in cli("--help").stdout
    assert cli("--version").stdout == f"feelbench {fb.__version__}\n"
    for name in fb.scenarios():
        description = json.loads(cli(f"describe {name} --json").stdout)
        assert description == fb.describe(name)
        listed = {line.split()[0] for line in cli(f"describe {name}").stdout.splitlines() if line}
        assert {item["name"] for item in description["parameters"]} <= listed


def test_rows_follow_the_axes_in_the_order_given(cli):
    done = cli("run jump --sweep fps=30:60:2 --engine bullet,box2d --seeds 2 --first-seed 5")
    assert list(table_of(done)[["fps", "engine", "seed"]].itertuples(index=False)) == [
        (fps, engine, seed) for fps in (30, 60) for engine in ("bullet", "box2d") for seed in (5, 6)
    ]
    assert done.stderr == ""


def test_the_bytes_are_the_same_on_any_number_of_threads(cli):
    sweep = "run jump --engine box2d,bullet --sweep jitter=0.1,0.5 --seeds 500"
    assert len({cli(f"{sweep} --threads {threads}").stdout for threads in (1, 2, 8)}) == 1


def test_a_summary_agrees_with_pandas(cli):
    sweep = "run jump --set preset=ledge --set jitter=0.5 --sweep fps=10,30 --seeds 100"
    summary = table_of(cli(f"{sweep} --summary")).set_index("fps")
    points = table_of(cli(sweep)).groupby("fps")
    apex = points["apex_px"]
    margin = 1.98422 * apex.sem()  # Student's t at 99 degrees of freedom.
    assert np.allclose(summary["apex_px_mean"], apex.mean())
    assert np.allclose(summary["apex_px_ci_high"], apex.mean() + margin)
    assert np.allclose(summary["apex_px_spread"], apex.max() - apex.min())
    cleared = points["outcome"].agg(lambda outcomes: (outcomes == "cleared").mean())
    assert 0 < cleared.min() < 1
    assert np.allclose(summary["outcome_cleared_share"], cleared)


def test_a_trace_has_every_step_and_agrees_with_the_metrics(cli):
    table = table_of(cli("run jump --set jitter=0.3 --seeds 3 --trace trace.csv"))
    episodes = pd.read_csv("trace.csv").groupby("row")
    assert list(episodes.size()) == list(table["steps"])
    assert np.allclose(episodes["dt_s"].sum(), table["elapsed_s"])
    assert np.allclose(episodes["y_m"].max() - episodes["y_m"].first(), table["apex_m"])


def test_timing_adds_only_a_time(cli):
    timed = table_of(cli("run jump --timing"))
    assert timed.pop("wall_s").item() > 0
    pd.testing.assert_frame_equal(timed, table_of(cli("run jump")))


def test_a_failed_expectation_exits_1_and_keeps_the_table(cli):
    Path("a.toml").write_text("scenario = 'jump'\nseeds = 3\n[expect]\napex_px.max = 100\n")
    done = cli("run a.toml", code=1)
    assert "FAILED: apex_px max is" in done.stderr
    assert len(table_of(done)) == 3
    with pytest.warns(UserWarning, match="apex_px max is"):
        assert len(fb.sweep("a.toml")) == 3


def test_a_file_name_cannot_become_a_formula_and_reads_back_whole(cli):
    name = '=HYPERLINK("a");@b,c.txt'
    Path(name).write_text("16\n")
    cli("run jump --out out.csv --set", f"capture={name}")
    for separator in ",;":
        cells = list(csv.reader(Path("out.csv").read_text().splitlines(), delimiter=separator))[1]
        assert not any(cell.startswith(("=", "@")) for cell in cells)
    assert fb.load_results("out.csv")["capture"].item() == name


def test_a_setting_that_can_have_no_effect_gets_a_warning(cli):
    Path("frames.txt").write_text("16\n")
    assert "fps has no effect" in cli("run jump --set capture=frames.txt --sweep fps=30,60").stderr
    assert cli("run jump --sweep capture=frames.txt,none --set fps=30").stderr == ""
    with pytest.warns(UserWarning, match="capture_app has no effect"):
        fb.run("jump", capture_app="game.exe")


def test_a_trace_that_outgrows_its_limit_breaks_the_run(cli):
    never_jumps = "--set fps=10000 --set duration_s=300 --set press_at_s=0 --set drop_m=1"
    done = cli(f"run jump {never_jumps} -o out.csv --trace trace.csv", code=1)
    assert "up to 2000000 steps" in done.stderr


def test_a_terminal_gets_a_progress_bar(program):
    reader, terminal = pty.openpty()
    command = [program, "run", "jump", "--seeds", "100000000", "--summary", "--out", "out.csv"]
    with subprocess.Popen(command, stderr=terminal) as process:
        os.close(terminal)
        shown = os.read(reader, 1000)
        process.kill()
    os.close(reader)
    assert b"/100000000 episodes" in shown


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("rnu jump", "did you mean 'run'"),
        ("run jmup", "did you mean 'jump'"),
        ("run jump --seed 3", "did you mean '--seeds'"),
        ("run jump --set fsp=30", "did you mean 'fps'"),
        ("run jump --engine bulet", "did you mean 'bullet'"),
        ("run jump --set fps", "NAME=VALUE"),
        ("run jump --set capture=", "NAME=VALUE"),
        ("run jump --set seeds=3", "not a parameter"),
        ("run jump --set script=hop.toml", "[[script]] entries of a scenario file"),
        ("run jump --trace -", "not a file"),
        ("run jump --set fps=nan", "from 1 to 10000 Hz, not 'nan'"),
        ("run jump --sweep fps=60,0", "from 1 to 10000 Hz, not '0'"),
        ("run jump --sweep fps=1:2", "LO:HI:COUNT"),
        ("run jump --sweep fps=1:2:99999999999", "1 to 1000000"),
        ("run jump --sweep fps=1:2:2000 --sweep jitter=0:0.5:2000", "up to 1000000 points"),
        ("run jump --seeds 100000001", "up to 100000000 episodes"),
        ("run jump --seeds 99999999999999999999", "whole number"),
        ("run jump --threads 0", "1 to 1024"),
        ("run jump --resume --timing", "cannot be resumed"),
        ("run jump --resume", "cannot resume"),
        ("run jump --trace absent/trace.csv", "No such file"),
        ("run jump --set capture=absent.csv", "No such file"),
        ("run jump --set capture=empty.csv", "no frames"),
        ("run jump --set capture=shop.csv", "not a frame-time capture"),
        ("run jump --set capture=image.png", "binary"),
        ("run jump --set capture=.", "directory"),
        ("run jump --set capture=pipe", "not a regular file"),
        ("run shop.csv", "not valid TOML"),
    ],
)
def test_bad_input_is_one_line_and_exit_2_and_touches_nothing(cli, words, cause):
    Path("empty.csv").touch()
    Path("shop.csv").write_text("name,price\ntea,3\n")
    Path("image.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    Path("out.csv").write_text("precious\n")
    os.mkfifo("pipe")
    before = set(Path().iterdir())
    done = cli(f"{words} --out out.csv", code=2)
    assert cause in done.stderr
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert Path("out.csv").read_text() == "precious\n"
    assert set(Path().iterdir()) == before
