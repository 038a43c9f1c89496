from pathlib import Path

import pytest

import feelbench as fb

FILES = sorted((Path(__file__).parents[2] / "scenarios").rglob("*.toml"))


def test_every_file_is_listed_under_a_name_of_its_own(cli):
    names = [line.split()[0] for line in cli("list --files").stdout.splitlines()]
    assert names == sorted(file.stem for file in FILES)
    assert not set(names) & set(fb.scenarios())


def test_a_name_gives_what_its_path_does(cli):
    path = next(file for file in FILES if file.stem == "jump_ledge")
    assert cli("run Jump_Ledge --seeds 2").stdout == cli("run --seeds 2", path).stdout
    assert fb.sweep("jump_ledge", seeds=2).equals(fb.sweep(path, seeds=2))


def test_a_slip_gets_the_nearest_scenario_or_file():
    with pytest.raises(ValueError, match="did you mean 'jump_ledge'"):
        fb.sweep("jump_lege")
    with pytest.raises(ValueError, match="did you mean 'jump'"):
        fb.sweep("jmup")


def test_a_bundled_file_can_be_tuned(cli):
    cli("tune course_stop --search run_accel_m_s2=60:100 --trials 2")
    assert "run_accel_m_s2" in Path("course_stop_tuned.toml").read_text()
