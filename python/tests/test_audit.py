"""`feelbench audit` on scenarios and recordings, and what it writes."""

import io
import re
import shlex
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import feelbench as fb
from checkout import ROOT

HERO = ROOT / "examples" / "hero"
IDLE_GRAPPLE = "ignore:the input changed no signal in grapple_tap, grapple_hold"


class Slider(fb.Scenario):
    """Moves at 6 m/s while its button is down, in one of several ways"""

    way = fb.parameter("exact")
    cap_s = fb.parameter(0.05)
    seats = (fb.Seat("player", buttons=["go"], observations=["x_m"]),)

    def build(self):
        self.x_m = self.move_m = 0.0

    def before_step(self, step):
        if step.pressed("go"):
            self.move_m = 6 * step.dt_s
        lengths_s = {"frames": 1 / 60, "capped": min(step.dt_s, self.cap_s), "still": 0}
        move_m = self.move_m if self.way == "verlet" else 6 * lengths_s.get(self.way, step.dt_s)
        self.x_m += step.actions["go"] * move_m
        if self.way == "wall" and 1 < self.x_m < 1.35:
            self.x_m = 1
        if self.way == "drifts":
            self.x_m = step.start_s + step.dt_s
        if self.way == "overflows" and step.dt_s > 0.04 and self.x_m > 1:
            self.x_m = np.inf
        if self.way == "unsafe" and step.dt_s > 0.04:
            self.world.apply_force(self.world.add_body(radius_m=1), (np.inf, 0))

    def observe(self, seat):
        return [self.x_m]


def faults(target, **options):
    table = fb.audit(target, **options)
    return table[table["fails"]].set_index(["move", "signal"])


def scenario_file(text):
    Path("feel.toml").write_text(f'scenario = "{HERO}/first_hero.py"\n{text}')
    return "feel.toml"


@pytest.mark.filterwarnings(IDLE_GRAPPLE)
def test_the_first_hero_has_its_faults_named_and_the_repaired_one_has_none():
    causes = faults(HERO / "first_hero.py")["cause"].to_dict()
    assert causes == {
        **{(it, "x_m"): "per_frame" for it in ("move_plus", "move_minus", "dash_tap", "dash_hold")},
        **{(it, "y_m"): "step_size" for it in ("jump_tap", "jump_hold")},
    }
    assert set(fb.audit(HERO / "hero.py")["cause"]) == {""}


def test_a_move_in_frames_is_as_far_apart_as_their_counts():
    found = faults(Slider, params={"way": "frames"}, fps=[30, 60, 144]).loc["go_hold", "x_m"]
    assert (found["cause"], found["condition"]) == ("per_frame", "30 fps")
    assert found["gap"] == pytest.approx((144 - 30) * 0.1)
    assert found["share"] == pytest.approx(1 - 30 / 144)
    assert 1 / 6 < found["first_parts_s"] < 0.3


def test_a_cap_that_no_steady_rate_reaches_loses_half_of_each_stall():
    found = faults(Slider, params={"way": "capped"})
    assert found[["cause", "condition"]].values.tolist() == [["lost_time", "stalls"]]
    assert found["gap"].item() == pytest.approx(3 * 0.05 * 6)


def test_a_capture_shows_a_cap_that_is_longer_than_the_usual_stall():
    Path("frames.txt").write_text("16\n" * 500 + "400\n" + "16\n" * 500)
    params = {"way": "capped", "cap_s": 0.25}
    assert faults(Slider, params=params).empty
    found = faults(Slider, params=params, capture="frames.txt").loc["go_hold", "x_m"]
    assert (found["cause"], found["condition"]) == ("lost_time", "capture frames.txt")
    assert found["gap"] == pytest.approx(6 * (0.4 - 0.25), rel=0.02)


def test_a_speed_that_is_kept_as_a_move_per_frame_fails_only_when_frames_are_uneven():
    found = faults(Slider, params={"way": "verlet"}, move="go_hold")
    assert found[["cause", "condition"]].values.tolist() == [["lost_time", "stalls"]]


def test_a_clock_under_which_it_diverges_is_a_fault_and_the_others_are_still_compared():
    table = fb.audit(Slider, params={"way": "unsafe"}, move="go_hold")
    assert table.loc[table["fails"], "cause"].tolist() == ["diverged"]
    assert "x_m" in set(table["signal"])


def test_tunnelling_that_only_a_stall_shows_is_a_fault_of_step_size():
    found = faults(Slider, params={"way": "wall"}, move="go_hold")
    assert found[["cause", "condition"]].values.tolist() == [["step_size", "stalls"]]


def test_a_signal_that_overflows_under_some_clocks_is_a_fault():
    found = faults(Slider, params={"way": "overflows"}, move="go_hold")
    assert found[["cause", "condition"]].values.tolist() == [["diverged", "20 fps"]]


def test_nothing_measured_is_never_a_pass():
    for way in ("still", "drifts"):
        with pytest.raises(ValueError, match="no signal of slider responded"):
            fb.audit(Slider, params={"way": way})
    with pytest.raises(ValueError, match="drop has no observations"):
        fb.audit(f"{ROOT}/examples/faults.py:Drop")


@pytest.mark.parametrize("engine", fb.engines())
def test_the_exact_jump_and_a_fixed_step_pass_where_the_timer_fails(engine):
    assert set(faults("jump", params={"engine": engine})["cause"]) == {"step_size"}
    for cure in ({"controller": "exact"}, {"stepping": "fixed"}):
        assert faults("jump", params={"engine": engine, **cure}).empty


def test_judder_is_the_move_of_a_step_and_goes_with_interpolation():
    glide = f"{ROOT}/examples/faults.py:Glide"
    assert set(fb.audit(glide)["cause"]) == {""}
    table = fb.audit(glide, params={"interpolate": False})
    assert table[["cause", "fails"]].values.tolist() == [["judder", False]]
    assert table["gap"].item() == pytest.approx(6 / 60, rel=1e-3)


def test_engines_that_differ_are_a_note_and_not_a_fault():
    table = fb.audit("ragdoll", move="move_plus", params={"stepping": "fixed"})
    assert "engine" in set(table["cause"])
    assert not table["fails"].any()


def test_a_recording_is_audited_on_its_own_input_whoever_played_it():
    script = [{"at_s": 0.13, "go": 1}, {"at_s": 0.61, "go": 0}]
    players = {"script": script}, {"policy": lambda seen: [seen[0] < 3]}
    for player in players:
        fb.run(Slider, way="frames", duration_s=1, **player).save_recording("mine.rec")
        found = faults("mine.rec", params={"scenario": Slider}).loc["recording", "x_m"]
        assert found["cause"] == "per_frame"
        assert found["gap"] == pytest.approx(0.5 * (240 - 20) * 0.1)


MOVES = """
[[move]]
name = "Hop"
script = [{ at_s = 0.2, jump = 1 }, { at_s = 0.6, jump = 0 }]
[[move]]
name = "dash"
script = [{ at_s = 0.2, dash = 1 }]
"""


@pytest.mark.parametrize(
    ("rules", "failing"),
    [
        ("", {"step_size", "per_frame"}),
        ("tolerance = 0.2", {"per_frame"}),
        ("TOLERANCE = { step_size = 0.2 }", {"per_frame"}),
        ('accept = [{ move = "dash", cause = "per_frame" }]', {"step_size"}),
    ],
)
def test_a_file_sets_the_moves_the_tolerances_and_what_is_accepted(rules, failing):
    assert set(faults(scenario_file(f"{MOVES}[audit]\n{rules}"))["cause"]) == failing


def test_input_timing_fails_only_past_a_tolerance_of_the_users():
    file = 'scenario = "jump"\n[set]\ncontroller = "exact"\n[audit]\n'
    for rule, failing in (("", set()), ("tolerance.input_timing = 0.03", {"input_timing"})):
        Path("feel.toml").write_text(file + rule)
        assert set(faults("feel.toml")["cause"]) == failing


def test_accepting_a_fault_that_is_not_there_is_warned_of():
    with pytest.warns(UserWarning, match="accepts a fault that was not found: cause = lost_time"):
        fb.audit(scenario_file(MOVES + '[audit]\naccept = [{ cause = "lost_time" }]'))


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("[audit]\ntolerence = 1", "", "did you mean 'tolerance'"),
        ("[audit]\ntolerance = -1", "", "must be from 0 to 100"),
        ('[audit]\naccept = [{ cause = "per-frames" }]', "", "did you mean 'per_frame'"),
        ('[audit]\naccept = [{ signal = "x_m" }]', "", "needs a cause"),
        ("[[move]]\nscript = [{ at_s = 0, jmup = 1 }]", "", "did you mean 'jump'"),
        ("[[move]]\nscript = [{ jump = 1 }]", "", "needs at_s"),
        ("[[move]]\nduration_s = 1e9", "", "must be from 0.1 to"),
        ('[[move]]\nname = "a"\n[[move]]\nname = "A"', "", "two moves have the name 'a'"),
        ("[[move", "", "not valid TOML"),
        ("", "--fps 60", "2 to 20 different rates"),
        ("", "--fps 30,fast", "such as 30,60,144"),
        ("", "--move hop", "unknown move 'hop'"),
        ("", "--junit feel.toml", "ends in .xml"),
        ("", "--runtime love", "a runtime is for a game"),
    ],
)
def test_bad_input_is_refused_with_its_cause(cli, text, flags, message):
    assert message in cli(f"audit {scenario_file(text)} {flags}", code=2).stderr


def test_the_command_prints_writes_and_repeats_what_python_finds(cli):
    file = scenario_file(MOVES.replace("Hop", "<b>=hop"))
    done = cli(f"audit {file} --csv --out new/page --junit audit.xml --fps 30,60,120", code=1)
    table = fb.audit(file, fps=[30, 60, 120])
    printed = pd.read_csv(io.StringIO(done.stdout)).fillna({"cause": ""})
    pd.testing.assert_frame_equal(printed, table, check_dtype=False)
    assert Path("new/page/audit.csv").read_text() == done.stdout
    assert re.search(
        r"FAULT per_frame in dash: x_m .* m .* at 30 and 60 fps.*\n +Cure", done.stderr
    )

    cases = ElementTree.parse("audit.xml").iter("testcase")
    failed = {it.get("name"): it.find("failure") is not None for it in cases}
    assert failed == {
        "<b>=hop x_m": False,
        "<b>=hop y_m": True,
        "dash x_m": True,
        "dash y_m": False,
    }

    page = Path("new/page/audit.html").read_text()
    assert "<b>" not in page
    assert page.count("<img") >= 2
    command = shlex.split(unescape(re.findall("<pre>(.*--move=.*)</pre>", page)[0]))
    assert "FAULT per_frame in dash" in cli("", *command[1:], code=1).stdout
    assert "No fault" in cli("audit jump --set controller=exact").stdout
