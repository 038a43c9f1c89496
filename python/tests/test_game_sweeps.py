"""A real game as a scenario, and in an audit, with a small one that speaks the protocol itself."""

import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

import feelbench as fb

GAME = """
import os, sys, time
told, out = open(os.environ["FEELBENCH_IN"]), open(os.environ["FEELBENCH_OUT"], "w")
print("feelbench 1", file=out, flush=True)
x, y, keys, watches = 0, 0, {}, []
for word, *rest in map(str.split, told):
    if word == "watch":
        watches.append(rest[0])
    elif word == "key":
        keys[rest[1]] = float(rest[0])
    else:
        dt = float(rest[0])
        x += keys.get("x", 0) * int(open("data/speed.txt").read()) * dt
        y += keys.get("return", 0)
        if keys.get("crash") and dt > 0.04:
            sys.exit("=fell, through the floor")
        if keys.get("hang"):
            open(sys.argv[1], "a").write(f"{os.getpid()} {os.getcwd()}\\n")
            time.sleep(100)
        if keys.pop("pause", 0):
            print("busy 0.3", file=out)
        for index, name in enumerate(watches):
            if name not in globals():
                print("error", index, name, "is not defined", file=out)
        print("values", *(globals().get(it, "nan") for it in watches), file=out, flush=True)
"""
MOVES = {
    "run": "{ at_s = 0, x = 1 }",
    "jump": "{ at_s = 0.2, return = 1 }, { at_s = 0.4, return = 0 }",
    "pause": "{ at_s = 0, pause = 1 }, { at_s = 0.5, return = 1 }",
    "crash": "{ at_s = 0, x = 1 }, { at_s = 0.5, crash = 1 }",
    "hang": "{ at_s = 0.2, hang = 1 }",
}


def game_file(*moves, watch='x = "x", y = "y"', more=""):
    Path("game/data").mkdir(parents=True, exist_ok=True)
    Path("game/data/speed.txt").write_text("100")
    Path("game/play").write_text(f"#!{sys.executable} -S\n{GAME}")
    text = f'[game]\nkind = "process"\npath = "game/play"\nwatch = {{ {watch} }}\n{more}\n'
    text += f'args = ["{Path("hung.txt").absolute()}"]\n'
    for index, name in enumerate(moves):
        text += f'[[move]]\nname = "{name}"\nduration_s = {index + 1}\nscript = [{MOVES[name]}]\n'
    Path("My Game.toml").write_text(text)
    return "My Game.toml"


def test_each_move_has_its_own_length_and_each_watch_three_metrics(cli):
    file, grid = game_file("run", "jump"), {"move": ["run", "jump"], "fps": [30, 120]}
    table = fb.sweep(file, grid, seeds=2).set_index("move")
    assert set(table["scenario"]) == {"my_game"}
    assert set(table["engine"]) == {"process"}
    assert table.loc["run", "x_end"].tolist() == pytest.approx([100] * 4)
    assert table.loc["jump", "y_max"].tolist() == [6, 6, 24, 24]
    assert table.loc["jump", "elapsed_s"].tolist() == [2] * 4
    assert table["state_hash"].nunique() == 8
    cli("run --sweep move=run,jump --sweep fps=30,120 --seeds 2 --out t.csv --threads 1", file)
    stored = fb.load_results("t.csv").set_index("move")
    pd.testing.assert_frame_equal(stored, table, check_dtype=False)
    compared = fb.compare("t.csv", by="fps").set_index("metric")
    assert compared.loc["y_max", "difference"].max() == 18
    assert not any("failure" in it for it in compared.index)
    assert fb.plot("t.csv", x="fps", y="y_max")
    assert "key_return" in cli("describe", file).stdout


def test_a_trace_follows_a_capture_and_a_script_takes_the_place_of_the_move():
    script = [{"at_s": 0, "key_x": 1}]
    options = {"capture": [0.01, 0.03], "script": script, "duration_s": 0.5, "trace": True}
    trace = fb.run(game_file("jump", "run"), **options).trace
    assert trace["x"].tolist() == pytest.approx((100 * trace["t_s"]).tolist())
    assert set(trace["dt_s"][1:-2].round(9)) == {0.01, 0.03}
    assert trace["y"].max() == 0


def test_an_edit_to_any_file_of_the_game_counts_at_once():
    file = game_file("run")
    assert fb.run(file).metrics["x_end"] == pytest.approx(100)
    Path("game/data/speed.txt").write_text("700")
    assert fb.run(file).metrics["x_end"] == pytest.approx(700)


def test_a_crash_is_a_row_with_the_end_of_the_log_and_the_sweep_goes_on_and_resumes(cli):
    words = "run --sweep fps=60,20,30 --out t.csv"
    assert "1 of the rows failed" in cli(words, game_file("crash"), code=1).stderr
    table, whole = fb.load_results("t.csv"), Path("t.csv").read_text()
    assert table["status"].tolist() == ["ok", "failed", "ok"]
    assert table["x_end"].isna().tolist() == [False, True, False]
    assert table["failure"][1].endswith("exit code 1. Its log ends: =fell, through the floor")
    Path("t.csv").write_text("".join(whole.splitlines(keepends=True)[:3]))
    cli(f"{words} --resume", "My Game.toml", code=1)
    assert Path("t.csv").read_text() == whole


def test_a_watch_that_fails_is_reported_with_its_error():
    file = game_file("run", watch='x = "x", z = "depth"')
    with pytest.warns(UserWarning, match="the watch z failed: depth is not defined"):
        assert fb.run(file).status == "failed"
    table = fb.audit(file).set_index("signal")
    assert table.loc["z", ["cause", "fails"]].tolist() == ["watch_failed", True]
    assert "depth is not defined" in table.loc["z", "detail"]
    assert not table.loc["x", "fails"]


def test_an_audit_goes_on_past_a_crash_and_a_hang():
    table = fb.audit(game_file("crash", "hang", "jump", more="timeout_s = 1"))
    faults = table[table["fails"]].set_index("move")
    assert faults["cause"].to_dict() == {"crash": "crashed", "hang": "hung", "jump": "per_frame"}
    assert faults.loc["crash", "detail"].startswith("at 20 fps, and with stalls, the game crashed")
    assert len(Path("hung.txt").read_text().splitlines()) == 1


def test_one_sleep_is_not_taken_for_a_frame_cap():
    table = fb.audit(game_file("pause"))
    assert table.loc[table["fails"], "cause"].tolist() == ["per_frame"]


def test_a_game_that_never_runs_does_not_pass_by_being_accepted():
    file = Path(game_file("run"))
    file.write_text(file.read_text() + '[audit]\naccept = [{ cause = "crashed" }]')
    Path("game/data/speed.txt").unlink()
    with pytest.raises(ValueError, match="nothing was measured"):
        fb.audit(file)


def test_a_recording_of_a_game_is_audited_with_its_file():
    script = [{"at_s": 0.2, "key_return": 1}]
    fb.run(game_file("jump"), script=script).save_recording("mine.rec")
    table = fb.audit("mine.rec", params={"scenario": "My Game.toml"}, fps=[30, 60])
    assert table.loc[table["fails"], "cause"].tolist() == ["per_frame"]


class Elsewhere(ThreadPoolExecutor):
    """Its workers cannot see the game's folder."""

    def submit(self, work, *arguments):
        shutil.rmtree("game", ignore_errors=True)
        return super().submit(work, *arguments)


@pytest.mark.filterwarnings("ignore:.*2 of the rows failed")
def test_a_game_travels_to_an_executors_workers():
    options = {"seeds": 2, "params": {"move": "crash"}}
    fb.sweep(game_file("run", "crash"), {"fps": [20, 60]}, out="local.csv", **options)
    file = game_file("run", "crash")  # Written afresh, so that no copy of it is at hand.
    with Elsewhere(2) as executor:
        fb.sweep(file, {"fps": [20, 60]}, out="remote.csv", executor=executor, **options)
    assert Path("remote.csv").read_text() == Path("local.csv").read_text()


@pytest.mark.parametrize("words", ["run --seeds 4 --threads 2", "audit"])
def test_ctrl_c_leaves_no_process_or_folder_and_a_sweep_has_run_on_each_thread(program, words):
    command = [program, *words.split(), game_file("hang")]
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, preexec_fn=restore) as running:
        hung, deadline_s = Path("hung.txt"), time.monotonic() + 9
        while not hung.exists() or hung.read_text().count("\n") < 1 + ("run" in words):
            assert time.monotonic() < deadline_s
            time.sleep(0.02)
        running.send_signal(signal.SIGINT)
        assert running.wait(5) == 130
    for process, folder in map(str.split, hung.read_text().splitlines()):
        assert not Path(folder).parents[1].exists()
        with pytest.raises(ProcessLookupError):
            os.kill(int(process), 0)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"process"', '"unity"', "unknown kind of game 'unity'"),
        ("game/play", "lost", "lost' does not exist"),
        ("watch =", "wacth =", "did you mean 'watch'"),
        ('y = "y"', '"my y" = "y"', "must be snake_case"),
        ('y = "y"', "y = 1", "must be a line of text"),
        ("[game]", 'scenario = "jump"\n[game]', "either a scenario or a .game."),
        ("[game]", "[game]\nruntime = 'no-such-program'", "not a program that can be run"),
        ("[game]", "[game]\nmain = '/bin/true'", "a path inside the game's folder"),
        ("x = 1", "x = 2", "must be from -1 to 1"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(old, new, message):
    file = Path(game_file("run"))
    file.write_text(file.read_text().replace(old, new))
    for verb in (fb.run, fb.audit):
        with pytest.raises(ValueError, match=message):
            verb(file)


def test_what_a_game_does_not_have_is_refused_or_warned_of():
    with pytest.raises(ValueError, match="valid: process"):
        fb.run(game_file("run"), engine="bullet")
    with pytest.warns(UserWarning, match="physics_hz has no effect on a game"):
        fb.run("My Game.toml", physics_hz=30)


def test_version_1_of_a_games_file_and_of_the_protocol_still_play():
    file = Path(__file__).parent / "stored" / "game_v1" / "game.toml"
    fb.sweep(file, {"fps": [30, 144]}, check=True)
    table = fb.audit(file)
    assert "per_frame" in set(table["cause"])
    assert not table["fails"].any()
