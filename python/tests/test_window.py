"""Plays the viewer in a window of a private X server, with real key and mouse events."""

import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab
from Xlib import X
from Xlib.display import Display
from Xlib.protocol.event import ClientMessage

import feelbench as fb

pytestmark = [
    pytest.mark.usefixtures("viewer"),
    pytest.mark.skipif(not shutil.which("Xvfb"), reason="Xvfb and xdotool are needed"),
]

ROOT = Path(__file__).parents[2]
BLUE = (0x00, 0x72, 0xB2)
ORANGE = (0xD5, 0x5E, 0x00)


@pytest.fixture(scope="module")
def display():
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-noreset",
        "-screen",
        "0",
        "1280x720x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def until(condition):
    deadline_s = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline_s
        time.sleep(0.01)


class Window:
    def __init__(self, program, display, words):
        self.display = display
        self.environment = os.environ | {
            "DISPLAY": display,
            "SDL_VIDEODRIVER": "x11",
            "SDL_RENDER_DRIVER": "software",
        }
        self.process = subprocess.Popen([program, "view", *words.split()], env=self.environment)

    def wait_until_drawn(self):
        until(lambda: len(self.rows_with((0xF4, 0xF1, 0xEA))))
        self.id = self.send("search --onlyvisible --name feelbench").strip()
        self.send(f"windowfocus --sync {self.id}")

    def send(self, words):
        return subprocess.check_output(["xdotool", *words.split()], env=self.environment, text=True)

    def rows_with(self, colour):
        pixels = np.array(ImageGrab.grab(xdisplay=self.display))
        return np.flatnonzero((pixels == colour).all(2).any(1))

    def press_the_close_button(self):
        server = Display(self.display)
        window = server.create_resource_object("window", int(self.id))
        request = [server.get_atom("WM_DELETE_WINDOW"), X.CurrentTime, 0, 0, 0]
        kind = server.get_atom("WM_PROTOCOLS")
        window.send_event(ClientMessage(window=window, client_type=kind, data=(32, request)))
        server.sync()
        server.close()

    def jump(self):
        standing = self.rows_with(BLUE).max()
        self.send("keydown space")
        until(
            lambda: (
                len(self.rows_with((0x7A, 0xB1, 0xCE))) > 50
                or self.rows_with(BLUE).max() < standing - 50
            )
        )
        self.send("keyup space")


@pytest.fixture
def view(program, display):
    windows = []

    def start(words):
        windows.append(Window(program, display, words))
        windows[-1].wait_until_drawn()
        return windows[-1]

    yield start
    for window in windows:
        window.process.kill()
        window.process.wait()


def replayed(cli, name):
    recording = json.loads(Path(name).read_text())
    assert recording["state_hash"] in cli(f"replay {name}").stdout
    return recording["metrics"]


@pytest.mark.parametrize("engine", fb.engines())
def test_space_jumps_and_the_recording_replays(view, cli, engine):
    window = view(f"jump --engine {engine} --ghost fps=20 --record hop.rec")
    window.jump()
    window.send("key Escape")
    assert window.process.wait(30) == 0
    assert replayed(cli, "hop.rec")["apex_m"] > 0.8


def test_the_mouse_aims_and_fires_the_hook(view, cli):
    solids = [{"corners_m": [[-9, y], [9, y], [9, y + 1], [-9, y + 1]]} for y in (-1, 6)]
    cave = json.dumps({"solids": solids, "finish_x_m": 8}, separators=(",", ":"))
    window = view(f"grapple --set cave={cave} --record swing.rec")
    window.send("mousemove 380 100 sleep 0.2 mousedown 1 keydown w")
    until(lambda: 0 < window.rows_with(BLUE).max(initial=0) < 330)
    window.send("keyup w mouseup 1 key Escape")
    assert window.process.wait(30) == 0
    metrics = replayed(cli, "swing.rec")
    assert (metrics["firings"], metrics["holds"], metrics["hanging_s"] > 0.2) == (1, 1, True)


def test_a_drag_lands_a_slice_and_the_recording_replays(view, cli):
    window = view("slice --set max_points=1000 --record cut.rec")
    path = " ".join(f"mousemove {100 + 70 * i} {450 - 35 * i} sleep 0.03" for i in range(11))
    window.send(f"mousemove 100 450 sleep 0.1 mousedown 1 sleep 0.1 {path} sleep 0.1 mouseup 1")
    until(lambda: len(window.rows_with(ORANGE)))
    window.send("key Escape")
    assert window.process.wait(30) == 0
    metrics = replayed(cli, "cut.rec")
    assert metrics["hits"] > 0
    assert metrics["direction_deg"] == pytest.approx(np.degrees(np.arctan(0.5)), abs=0.5)


@pytest.mark.parametrize(
    "close",
    [
        Window.press_the_close_button,
        lambda window: window.send(f"windowkill {window.id}"),
        lambda window: window.process.send_signal(signal.SIGINT),
        lambda window: window.process.send_signal(signal.SIGHUP),
    ],
    ids=["button", "xkill", "ctrl_c", "terminal_closed"],
)
def test_closing_never_loses_the_recording(view, cli, close):
    window = view("jump --record hop.rec")
    window.jump()
    close(window)
    window.process.wait(30)
    assert replayed(cli, "hop.rec")["apex_m"] > 0.8


def test_a_slider_changes_a_parameter_and_a_button_saves_it(view):
    window = view("jump")
    click = "mousemove {} {} sleep 0.2 mousedown 1 sleep 0.2 mouseup 1 sleep 0.2".format
    window.send(click(1000, 137))
    window.send("type run_speed")
    window.send(click(1000, 206))
    window.send(click(1140, 110))
    until(Path("tuned.toml").exists)
    assert "\nrun_speed_m_s = " in Path("tuned.toml").read_text()


DOT = """
import feelbench as fb

class Dot(fb.Scenario):
    radius_m = fb.parameter(0.5)
    seats = (fb.Seat("player", buttons=["go"]),)

    def before_step(self, step):
        assert not step.pressed("go"), "the button is broken"

    def draw(self, canvas):
        canvas.height = 10
        canvas.dot(canvas.centre, self.radius_m, COLOUR)
"""
ERROR = (0xFF, 0x8A, 0x80)


def test_saving_reloads_python_and_an_error_waits_for_the_next_save(view, capfd):
    def save(colour):
        Path("dot.py").write_text(DOT.replace("COLOUR", colour))

    save("0x0072B2")
    window = view("dot.py")
    until(lambda: len(window.rows_with(BLUE)))
    small = len(window.rows_with(BLUE))
    window.send("mousemove 1011 206 sleep 0.3 mousedown 1 sleep 0.3 mouseup 1")
    until(lambda: len(window.rows_with(BLUE)) > 3 * small)

    window.send("mousemove 1140 110 sleep 0.3 mousedown 1 sleep 0.3 mouseup 1")
    until(Path("tuned.toml").exists)
    assert fb.sweep("tuned.toml").attrs["parameters"]["radius_m"] == pytest.approx(2, abs=0.2)

    for broken in ("(", "absent_colour"):
        save(broken)
        until(lambda: len(window.rows_with(ERROR)))
        save("0xD55E00")
        until(lambda: len(window.rows_with(ORANGE)) > 3 * small)

    window.send("keydown space")
    until(lambda: len(window.rows_with(ERROR)))
    window.send("keyup space sleep 0.2 key r")
    until(lambda: len(window.rows_with(ORANGE)))
    window.send("key Escape")
    assert window.process.wait(30) == 0
    told = capfd.readouterr().err
    assert all(it in told for it in ("SyntaxError", "line 13, in draw", "the button is broken"))


@pytest.mark.parametrize(
    "close",
    [Window.press_the_close_button, lambda window: window.send(f"windowkill {window.id}")],
    ids=["button", "xkill"],
)
def test_a_python_scenario_is_played_and_recorded(view, cli, close):
    shutil.copy(ROOT / "examples" / "hover.py", ".")
    window = view("hover.py --ghost fps=40 --record lift.rec")
    until(lambda: len(window.rows_with(BLUE)))
    resting = window.rows_with(BLUE).min()
    window.send("keydown d")
    until(lambda: window.rows_with(BLUE).min() < resting - 40)
    window.send("keyup d")
    close(window)
    window.process.wait(30)
    assert "replay as recorded" in cli("replay lift.rec --scenario hover.py").stdout
    assert fb.run("lift.rec", scenario="hover.py", engine="bullet").metrics["peak_m"] > 0.5


def test_a_plugin_is_reloaded_when_it_is_built_again(view, build_with_library):
    built = (build_with_library(ROOT / "python" / "tests" / "tug") / "libtug.so").read_bytes()
    Path("libtug.so").write_bytes(built)
    window = view("libtug.so")
    Path("libtug.so").write_bytes(built[:5000])
    until(lambda: len(window.rows_with(ERROR)))
    Path("libtug.so").write_bytes(built + b"\0")
    until(lambda: len(window.rows_with(BLUE)))


def test_a_file_that_breaks_the_first_episode_is_waited_for(program, display):
    shutil.copy(ROOT / "python" / "tests" / "tug" / "tug.py", ".")
    Path("wind.txt").write_text("a gale")
    window = Window(program, display, "tug.py --set wind=wind.txt")
    try:
        until(lambda: len(window.rows_with(ERROR)))
        Path("wind.txt").write_text("0")
        until(lambda: len(window.rows_with(BLUE)))
    finally:
        window.process.kill()
        window.process.wait()
