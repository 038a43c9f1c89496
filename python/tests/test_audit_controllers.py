"""The audit on controllers whose faults are known from how they were written."""

import shutil
from pathlib import Path

import pytest

import feelbench as fb
from checkout import ROOT
from studies.controllers import ANSWERS, FOLDER, audited, faults_in, file_text

RUNTIMES = {"love": "love", "godot": "godot3-server"}
# Its error is a lead of less than one frame, which an audit lets pass.
MISSED = ("pygame", "lerp_times_dt")


@pytest.mark.parametrize(
    ("framework", "name"), [(framework, it) for framework in ANSWERS for it in ANSWERS[framework]]
)
def test_a_fault_gets_its_cause_and_no_other_and_a_sound_controller_passes(framework, name):
    if framework in RUNTIMES and not shutil.which(RUNTIMES[framework]):
        pytest.skip(f"this needs {RUNTIMES[framework]}")
    table = audited(framework, name)
    cause = "" if (framework, name) == MISSED else ANSWERS[framework][name]
    assert faults_in(table) == {cause} - {""}
    is_unblended = name in (
        "fixed_step",
        "fixed_step_50_hz",
        "physics_process",
        "FixedStepUnblended",
    )
    assert ("judder" in set(table["cause"])) == is_unblended or cause


@pytest.mark.skipif(not shutil.which("love"), reason="this needs love")
def test_a_love_file_alone_is_audited_and_so_is_the_file_that_is_saved_for_it(cli):
    shutil.make_archive("my hopper", "zip", ROOT / "examples" / "hopper")
    Path("my hopper.zip").rename("my hopper.love")
    Path("rules.toml").write_text('first_seed = 3\n[game]\npath = "my hopper.love"')
    words = "audit --fps 30,60 --move tap_space"
    first = cli(words, "rules.toml", code=1).stdout
    assert "FAULT per_frame in tap_space: y" in first
    assert "first_seed = 3" in Path("my hopper.toml").read_text()
    assert cli(words, "my hopper.toml", code=1).stdout == first


@pytest.mark.skipif(not shutil.which("love"), reason="this needs love")
def test_a_fixed_step_under_a_cap_that_no_rate_divides_is_sound():
    Path("game").mkdir()
    code = (FOLDER / "love" / "main.lua").read_text()
    Path("game/main.lua").write_text(code + "function love.draw() love.timer.sleep(1 / 50) end")
    Path("capped.toml").write_text(
        file_text("love", "fixed_step").replace(f"{FOLDER}/love", "game")
    )
    assert not faults_in(fb.audit("capped.toml", move="jump"))
