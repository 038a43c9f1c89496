"""The driver for Godot. Its game is in the GDScript that versions 3 and 4 share."""

import dataclasses
import math
import shutil
from pathlib import Path

import pytest
from PIL import Image

from feelbench._games.game import Game, GameError
from feelbench._games.godot import FRAMEWORK
from feelbench._games.playthrough import playthrough

COUNTER = Path(__file__).with_name("games") / "godot_counter"


@pytest.fixture(scope="module", params=[3, 4])
def counter(request, tmp_path_factory):
    root = tmp_path_factory.mktemp("godot") / "a counter"
    shutil.copytree(COUNTER, root)
    (root / f"project{request.param}.godot").rename(root / "project.godot")
    game = Game(kind="godot", root=root)
    try:
        FRAMEWORK.find_runtime(game)
    except ValueError:
        pytest.skip(f"this needs Godot {request.param}")
    return game


def watching(game, *expressions, **changes):
    return dataclasses.replace(game, watch={it: it for it in expressions}, **changes)


def altered(game, files):
    root = shutil.copytree(game.root, Path("altered").absolute())
    for name, text in files.items():
        (root / name).write_text(text)
    return dataclasses.replace(game, root=root)


def play(playing, frames, fps=60):
    """How much each signal has changed."""
    before = playing.values
    for _ in range(frames):
        playing.play_frame(1 / fps)
    return [now - then for now, then in zip(playing.values, before, strict=True)]


@pytest.mark.parametrize("fps", [20, 144])
def test_frames_follow_the_clock_and_physics_keeps_its_own_rate(counter, fps):
    with playthrough(watching(counter, "frames", "steps", "time_s")) as playing:
        assert playing.values[0] == 1
        frames, steps, time_s = play(playing, fps, fps)
    assert (frames, steps) == (fps, pytest.approx(60, abs=1))
    assert time_s == pytest.approx(1, abs=1 / 60)


def test_a_watch_sees_the_end_of_its_frame(counter):
    with playthrough(watching(counter, "deferred")) as playing:
        assert playing.values == [1]


@pytest.mark.parametrize("fps", [20, 240])
def test_a_press_reaches_each_way_of_reading_it_once(counter, fps):
    readers = ["presses_in_process", "presses_in_physics", "presses_in_input", "is_space_down"]
    with playthrough(watching(counter, *readers)) as playing:
        for name in ("Jump", "space"):
            playing.set_key(name, 1)
            assert play(playing, 10, fps) == [1, 1, 1, 1]
            playing.set_key(name, 0)
            assert play(playing, 10, fps) == [0, 0, 0, -1]


def test_an_action_has_a_strength_and_a_key_has_its_name_in_sdl(counter):
    strengths = [f'Input.get_action_strength("{it}")' for it in ("jump", "ui_accept", "ui_left")]
    with playthrough(watching(counter, *strengths)) as playing:
        for name, value in {"jump": 0.75, "return": 1, "left": 1}.items():
            playing.set_key(name, value)
        assert play(playing, 1) == [0.75, 1, 1]
        playing.set_key("fly", 1)
        with pytest.raises(GameError, match=r"'fly' is neither .* jump, ui_accept"):
            play(playing, 1)


def test_a_watch_names_a_node_in_any_natural_way(counter):
    nodes = ['get_node("Level/Player")', "$Level/Player", '$"Level/Player"', "Player", "player"]
    others = ["Autoload.seen_children", "frames > 0 and true", "abs(-PI)"]
    with playthrough(watching(counter, *(f"{it}.position.x" for it in nodes), *others)) as playing:
        assert playing.values == [3] * len(nodes) + [2, 1, pytest.approx(math.pi)]


def test_a_watch_that_fails_says_why(counter):
    reasons = {"$Boss.position.x": "no node 'Boss'", "boss": "'boss' is neither", "1 +": "xpected"}
    reasons |= {"Player.position": "not a number", "Player.wings": "wings"}
    with playthrough(watching(counter, *reasons)) as playing:
        assert all(map(math.isnan, play(playing, 1)))
        for expression, reason in reasons.items():
            assert reason in playing.watch_errors[expression]


def test_all_that_is_listed_can_be_watched(counter):
    with playthrough(counter) as playing:
        numbers, actions = playing.listing()
    assert actions == ["jump", "ui_accept", "ui_down", "ui_left", "ui_right", "ui_up"]
    assert numbers["$Level/Player.global_position.x"] == 10 + 3
    with playthrough(watching(counter, *numbers)) as playing:
        assert playing.values == list(numbers.values())


@pytest.mark.parametrize("how", ["--cap", "--sleep"])
def test_a_game_that_keeps_to_20_fps_sees_no_shorter_frame(counter, how):
    with playthrough(watching(counter, "frames", "time_s", args=[how])) as playing:
        play(playing, 100, 100)
        assert play(playing, 100, 100) == [20, pytest.approx(1, abs=0.02)]


def test_randomize_repeats_with_the_seed(counter):
    def luck(seed):
        with playthrough(watching(counter, "luck"), seed) as playing:
            return playing.values

    assert luck(1) == luck(1) != luck(2)


def test_saved_games_start_empty_and_stay_out_of_the_home(counter, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for _ in range(2):
        with playthrough(watching(counter, "had_save", "has_saved")) as playing:
            assert playing.values == [0, 1]
    assert not any(tmp_path.iterdir())


def test_another_scene_is_started_with_its_assets_imported_in_a_copy(counter):
    scene = (COUNTER / "main.tscn").read_text().replace("main.gd", "sprite.gd")
    script = 'extends Node\nvar width = preload("res://hero.png").get_width()\n'
    game = altered(counter, {"sprite.tscn": scene, "sprite.gd": script})
    Image.new("RGB", (5, 2)).save(game.root / "hero.png")
    files = set(game.root.iterdir())
    with playthrough(watching(game, "width", main="sprite.tscn")) as playing:
        assert playing.values == [5]
    assert set(game.root.iterdir()) == files


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({"main.gd": "extends Node\nfunc ("}, "main.gd"),
        ({"autoload.gd": "extends Node\nfunc ("}, "autoload.gd"),
        ({"bad.png": "text", "more.gd": 'const PATH = "res://bad.png"'}, "import 'bad.png'"),
    ],
)
def test_a_game_that_cannot_start_names_the_file(counter, files, named):
    with pytest.raises(GameError, match=named) as caught, playthrough(altered(counter, files)):
        pass
    assert caught.value.cause == "crashed"


def test_a_missing_runtime_names_the_package_and_the_flag(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    Path("project.godot").write_text("config_version=4\n")
    with pytest.raises(ValueError, match=r"package godot3-server.*--runtime"):
        FRAMEWORK.find_runtime(Game(kind="godot", root=tmp_path))
