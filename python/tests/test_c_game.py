"""The C header of the game protocol, and the example that uses it."""

import math
import shutil
import subprocess
from pathlib import Path

import pytest

from feelbench._games.game import Game, GameError
from feelbench._games.playthrough import playthrough

ROOT = Path(__file__).parents[2]

# It takes a locale's name, caps its rate at 20 fps, and shows what it is told.
ECHO = """
#include <feelbench/protocol.h>
int main(int, char** arguments) {
  if (!setlocale(LC_ALL, arguments[1])) return 3;
  Feelbench link;
  feelbench_connect(&link);
  double stick = 0, frame_s = 0, seed = link.seed;
  feelbench_add_key(&link, "left stick", &stick);
  feelbench_add_number(&link, "stick", &stick);
  feelbench_add_number(&link, "frame_s", &frame_s);
  feelbench_add_number(&link, "seed", &seed);
  while (feelbench_next_frame(&link, &frame_s)) feelbench_sleep(&link, 0.05);
}
"""


def build(compiler, standard, source, folder):
    strict = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-std={standard}"]
    command = [compiler, *strict, "-I", ROOT / "cpp/include", source, "-o", folder / "game"]
    subprocess.run(command, check=True)
    return folder


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    return build("cc", "c99", ROOT / "examples/c_game/runner.c", tmp_path_factory.mktemp("runner"))


@pytest.fixture(scope="module")
def echo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("echo")
    (folder / "echo.cpp").write_text(ECHO)
    return build("c++", "c++11", folder / "echo.cpp", folder)


def game(folder, *watched, args=()):
    watch = {it: it for it in watched}
    return Game(kind="process", root=folder, main="game", watch=watch, args=args)


@pytest.mark.parametrize("fps", [20, 240])
def test_the_runner_follows_a_parabola(runner, fps):
    with playthrough(game(runner, "y")) as playing:
        playing.set_key("jump", 1)
        for frame in range(1, fps // 2):
            playing.play_frame(1 / fps)
            assert playing.values == [pytest.approx(8 * frame / fps - 10 * (frame / fps) ** 2)]


def test_the_runner_lists_its_numbers_and_keys(runner):
    with playthrough(game(runner)) as playing:
        assert playing.listing() == ({"x": pytest.approx(6 / 60), "y": 0}, ["jump"])


def test_an_unknown_watch_or_key_is_told_the_known_ones(runner):
    with playthrough(game(runner, "z", "y")) as playing:
        playing.play_frame(0.01)
        assert math.isnan(playing.values[0])
        assert playing.watch_errors == {"z": "the game's only numbers are x, y"}
        playing.set_key("duck", 1)
        with pytest.raises(GameError, match="no key 'duck', only jump"):
            playing.play_frame(0.01)


def test_the_runner_plays_by_itself(runner):
    done = subprocess.run([runner / "game"], input=b"\n", capture_output=True, timeout=10)
    assert (done.returncode, done.stdout[-1:]) == (0, b"o")


def test_a_sleep_holds_frames_back(echo):
    with playthrough(game(echo, "frame_s", "seed", args=["C"]), seed=7) as playing:
        for _ in range(10):
            playing.play_frame(0.01)
        assert (playing.frames, playing.values) == (2, [pytest.approx(0.05), 7])


def test_numbers_keep_their_point_where_the_locale_has_a_comma(echo, tmp_path, monkeypatch):
    if not shutil.which("localedef"):
        pytest.skip("this needs localedef")
    numeric = 'LC_NUMERIC\ndecimal_point ","\nthousands_sep ""\ngrouping -1\nEND LC_NUMERIC\n'
    Path("source").write_text(numeric)
    characters = "".join(f"<U{it:04X}> \\x{it:02x}\n" for it in range(128))
    Path("ascii").write_text(f"CHARMAP\n{characters}END CHARMAP\n")
    # It warns of the categories that are left out, and so ends with 1.
    command = ["localedef", "--force", "-f", "./ascii", "-i", "./source", tmp_path / "comma"]
    subprocess.run(command, capture_output=True)
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    with playthrough(game(echo, "stick", "frame_s", args=["comma"])) as playing:
        playing.set_key("left stick", -0.25)
        playing.play_frame(0.125)
        assert playing.values == [-0.25, 0.125]
