from pathlib import Path

import numpy as np
import pytest

import feelbench as fb
from feelbench._plot import chart_of, draw

GRID = {"engine": ["box2d", "bullet"], "controller": ["timer", "exact"], "fps": [60, 30, 120]}


def sweep(**options):
    return fb.sweep("jump", GRID, params={"jitter": 0.2}, seeds=10, **options)


@pytest.mark.parametrize("summary", [False, True])
def test_each_engine_has_a_panel_with_the_mean_and_range_of_each_series(summary):
    panels = draw(chart_of(sweep(summary=summary), y="apex_px")).axes
    assert [panel.get_title() for panel in panels] == GRID["engine"]
    apex = sweep().query("engine == 'bullet' and controller == 'timer'").groupby("fps")["apex_px"]
    assert np.allclose(panels[1].lines[0].get_xydata(), apex.mean().reset_index())
    band = panels[1].collections[0].get_paths()[0].vertices
    assert set(band[:, 1]) == {*apex.min(), *apex.max()}


@pytest.mark.parametrize("summary", [False, True])
@pytest.mark.parametrize(
    ("y", "column"),
    [
        ("apex_px_spread", "apex_px_spread"),
        ("outcome_cleared_share", "outcome_cleared_share"),
        ("steps", "steps_mean"),
    ],
)
def test_spreads_shares_and_steps_are_those_of_the_summary(summary, y, column):
    def ledge(summary):
        params = {"preset": "ledge", "jitter": 0.5}
        return fb.sweep("jump", {"fps": [10, 15, 60]}, params=params, seeds=50, summary=summary)

    expected = ledge(True)[column]
    assert expected.nunique() > 1
    assert np.allclose(draw(chart_of(ledge(summary), y=y)).axes[0].lines[0].get_ydata(), expected)


def test_two_numbers_make_lines_beside_a_longer_choice():
    table = fb.sweep("jump", {"press_s": [1, 0.1], "stepping": ["variable", "clamped", "fixed"]})
    assert chart_of(table).legend_title == "press_s"


@pytest.mark.parametrize(
    ("paths", "labels"),
    [
        (["a/x.txt", "b/y.txt"], ["x.txt", "y.txt"]),
        (["a/x.txt", "b/x.txt"], ["a/x.txt", "b/x.txt"]),
    ],
)
def test_captures_go_by_their_names_if_those_differ(paths, labels):
    for path in map(Path, paths):
        path.parent.mkdir()
        path.write_text("16\n")
    assert list(chart_of(fb.sweep("jump", {"capture": paths})).points["x"]) == labels


def test_a_choice_can_go_across():
    chart = chart_of(sweep(), x="Controller")
    assert chart.legend_title == "fps"
    assert [tick.get_text() for tick in draw(chart).axes[0].get_xticklabels()] == GRID["controller"]


def test_the_command_writes_a_picture_in_which_users_text_stays_text(cli):
    Path("$a_{$.txt").write_text("16\n")
    fb.sweep("jump", {"capture": ["$a_{$.txt", "none"]}, out="out.csv")
    cli("plot out.csv")
    cli("plot out.csv --y air_time_s -o air.svg")
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")
    assert "$a_{$.txt" in Path("air.svg").read_text()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("plot out.csv --y apex_xp", "did you mean 'apex_px'"),
        ("plot out.csv -o out.csv", ".png, .svg or .pdf"),
        ("plot out.csv -o absent/out.png", "absent/out.png': No such file"),
        ("plot absent.csv", "cannot read"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(cli, words, cause):
    sweep(out="out.csv")
    message = cli(words, code=2).stderr
    assert cause in message
    assert message.count("\n") == 1
