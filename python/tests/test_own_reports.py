from pathlib import Path

import pytest
from test_report import Page

HOSTILE = "<img src=x onerror=alert(1)>$a^$&\"'|*"
JUMPS = """
scenario = "jump"
seeds = 20
set.jitter = 0.2
sweep.engine = ["box2d", "bullet"]
expect.apex_px.spread = {}
"""


def test_a_folder_gives_each_files_expectations_and_a_failure_gives_exit_code_1(cli):
    Path("feel").mkdir()
    Path("feel/loose.toml").write_text(JUMPS.format(50))
    cli("report feel")
    assert "passed: apex_px spread" in Page().text
    Path("feel/tight.toml").write_text(JUMPS.format(1))
    cli("report feel", code=1)
    assert "FAILED: apex_px spread" in Page().text
    assert len(Page().pictures()) == 2


def test_one_seed_is_enough_to_list_where_the_engines_differ(cli):
    Path("doll.toml").write_text("scenario = 'ragdoll'\nsweep.engine = ['box2d', 'bullet']")
    cli("report doll.toml")
    text = Path("report/report.md").read_text()
    assert "| joint_error_m |" in text
    assert "| elapsed_s |" not in text
    assert "One seed gives no interval" in text


def test_the_outcome_that_is_plotted_is_the_one_that_was_expected(cli):
    Path("wall.toml").write_text("scenario = 'wall_ride'\nexpect.outcome.share.climb = 0.9")
    cli("report wall.toml", code=1)
    assert Page().values("alt") == ["wall_ride: share of episodes climb"]


def test_a_capture_is_summarised_and_played_under_each_policy(cli):
    Path("frames.txt").write_text("16\n16\n16\n112\n" * 50)
    cli("report frames.txt --quick")
    page = Page()
    assert "200 frames at 25 fps" in page.text
    assert len(page.pictures()) == 2
    # Clamping to 50 ms drops 62 ms of every 160.
    lost = Path("report/report.md").read_text().partition("Time lost or gained, % | both | 0 | ")[2]
    assert float(lost.split()[0]) == pytest.approx(100 * 62 / 160, abs=2)


def test_users_text_stays_text(cli):
    Path(f"{HOSTILE}.txt").write_text("16\n20\n" * 50)
    Path("plain.txt").write_text("16\n30\n" * 50)
    sweep = f"sweep.capture = ['plain.txt', '''{HOSTILE}.txt''']"
    Path(f"{HOSTILE}.toml").write_text(f"scenario = 'jump'\n{sweep}")
    cli("report", f"{HOSTILE}.toml")
    page = Page()
    assert f"{HOSTILE}.toml" in page.text
    assert not page.values("onerror")
    assert f"{HOSTILE}.txt" in "".join(page.pictures()[0].itertext())
    assert "## \\<img src=x onerror=alert(1)\\>" in Path("report/report.md").read_text()
    assert all(Path("report", it).is_file() for it in page.values("href"))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--claims 34", "from 1 to 33"),
        ("jump_ledge absent.toml", "absent.toml"),
        ("jump_lege", "did you mean 'jump_ledge'"),
        ("jump_ledge --claims 1", "takes no FILE"),
        ("--claims 1 --threads 0", "threads"),
        ("--scenarios .", "did you mean 'course_ice'"),
    ],
)
def test_bad_input_is_refused_and_makes_no_folder(cli, words, cause):
    Path("course_ise.toml").write_text("scenario = 'course'")
    assert cause in cli(f"report {words}", code=2).stderr
    assert not Path("report").exists()


def test_a_folder_with_other_things_in_it_is_left_alone(cli):
    Path("report").mkdir()
    Path("report/report.html").write_text("mine")
    assert "not empty" in cli("report --claims 27", code=2).stderr
    assert Path("report/report.html").read_text() == "mine"


def test_a_run_that_breaks_leaves_the_earlier_report_whole(cli):
    cli("report --quick --claims 27")
    before = {it: it.read_bytes() for it in Path("report").rglob("*.*")}
    Path("course_flat.toml").write_text("scenario = 'course'\nset.capture = 'absent.csv'")
    assert "absent.csv" in cli("report --quick --claims 27,29 --scenarios .", code=2).stderr
    assert {it: it.read_bytes() for it in Path("report").rglob("*.*")} == before


def test_a_newer_report_is_left_alone(cli):
    Path("report").mkdir()
    Path("report/report.json").write_text('{"format": "feelbench-report", "format_version": 2}')
    assert "newer feelbench" in cli("report --claims 27", code=2).stderr
