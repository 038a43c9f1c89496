import re
import tomllib

import pytest
from driving import GAMES, game_at, love_game, needs_love, needs_pygame, play

from feelbench._games.discovery import search
from feelbench._games.discovery.search import discover
from feelbench._games.game import GameError

pytestmark = needs_love

STEERING = """
    local function axis(less, more)
      return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
    end
"""


@pytest.fixture
def _arrows_only(monkeypatch):
    """Each key that is tried starts the game again."""
    monkeypatch.setattr(search, "USUAL_KEYS", ("right", "left", "up", "down"))


arrows_only = pytest.mark.usefixtures("_arrows_only")


def names_of(moves):
    return [it.name for it in moves]


def test_a_runner_is_told_from_its_followers_once_it_has_landed():
    files = {it.name: it.read_text() for it in (GAMES / "love_runner").iterdir()}
    game, moves = discover(love_game(files.pop("main.lua"), files=files))
    assert game.watch == {"x": "state.x", "y": "state.y"}
    assert play(game)[0] == [0, 400]
    assert names_of(moves) == [
        "hold_right",
        "hold_left",
        "hold_space",
        "tap_space",
        "right_and_space",
    ]
    assert [it[:3] for it in moves[3].script] == [(0.2, "space", 1), (0.3, "space", 0)]


@needs_pygame
def test_a_sprites_float_position_is_preferred_to_its_rect(monkeypatch):
    monkeypatch.setattr(search, "USUAL_KEYS", ("d", "w"))
    game, moves = discover(game_at(GAMES / "pygame_walker"))
    assert game.watch == {it: f"self.sprites.sprites()[0].place.{it}" for it in "xy"}
    assert not game.setup
    assert names_of(moves) == ["hold_d", "hold_w", "tap_d"]


@arrows_only
def test_a_position_is_told_from_a_speed_and_a_timer_without_names_to_go_by():
    source = """
        a, b, c = 0, 0, 0
        function love.update(dt)
          a = a + math.abs(axis("left", "right")) * dt
          b = b + (axis("left", "right") * 90 - b) * 5 * dt
          c = c + b * dt
        end"""
    assert discover(love_game(STEERING + source))[0].watch == {"x": "c"}


@arrows_only
def test_a_title_screen_is_passed():
    source = """
        function love.keypressed(key) hero = hero or key == "return" and { x = 0 } or nil end
        function love.update(dt)
          if hero then hero.x = hero.x + axis("left", "right") * 50 * dt end
        end"""
    game, _ = discover(love_game(STEERING + source))
    assert game.watch == {"x": "hero.x"}
    assert [(it.name, it.value) for it in game.setup] == [("return", 1), ("return", 0)]


def test_scenery_that_space_sets_off_from_a_second_menu_is_not_the_player(monkeypatch):
    monkeypatch.setattr(search, "USUAL_KEYS", ("right", "left", "space"))
    source = """
        screen, tide, hero = 0, 0, { x = 0 }
        function love.keypressed(key)
          screen = screen + ((key == "space" or key == "return") and 1 or 0)
        end
        function love.update(dt)
          tide = tide + (screen >= 2 and dt or 0)
          hero.x = hero.x + (screen >= 2 and axis("left", "right") * 50 * dt or 0)
        end"""
    assert discover(love_game(STEERING + source))[0].watch == {"x": "hero.x"}


def test_a_player_that_would_fall_to_its_death_is_found_in_a_short_run(monkeypatch):
    monkeypatch.setattr(search, "USUAL_KEYS", ("space",))
    source = """
        bird = { y = 0, speed = 0 }
        function love.keypressed(key) bird.speed = key == "space" and -200 or bird.speed end
        function love.update(dt)
          if bird.y > 330 then love.event.quit() end
          bird.y, bird.speed = bird.y + bird.speed * dt, bird.speed + 500 * dt
        end"""
    game, moves = discover(love_game(source))
    assert (game.watch, game.setup) == ({"y": "bird.y"}, ())
    assert [(it.name, it.duration_s) for it in moves] == [("hold_space", 1), ("tap_space", 1)]


@arrows_only
def test_moves_wait_for_a_level_to_fade_in():
    source = """
        hero = { x = 0, y = 0 }
        local function is_awake() return love.timer.getTime() > 1.5 end
        function love.keypressed(key) is_rising = is_awake() and key == "up" end
        function love.update(dt)
          hero.x = hero.x + (is_awake() and axis("left", "right") * 50 * dt or 0)
          hero.y = hero.y - (is_rising and 50 * dt or 0)
        end"""
    assert "hold_up" in names_of(discover(love_game(STEERING + source))[1])


@arrows_only
def test_a_player_on_a_grid_is_found():
    source = """
        at = { x = 3, y = 3 }
        function love.keypressed()
          at.x, at.y = at.x + axis("left", "right"), at.y + axis("up", "down")
        end"""
    assert discover(love_game(STEERING + source))[0].watch == {"x": "at.x", "y": "at.y"}


@arrows_only
def test_a_menus_cursor_is_not_a_player_and_the_error_shows_a_setup():
    source = """
        arrow, cursor = { y = 0 }, { y = 0 }
        function love.keypressed() arrow.y = arrow.y + 20 * axis("up", "down") end
        function love.update(dt) cursor.y = cursor.y + (arrow.y - cursor.y) * 5 * dt end"""
    with pytest.raises(ValueError, match=r"responded.*behind a menu") as caught:
        discover(love_game(STEERING + source))
    example = re.search(r"\[game\].*?\n\n", str(caught.value), re.DOTALL)[0]
    assert tomllib.loads(example)["game"]["setup"][0]["return"] == 1


@arrows_only
def test_a_game_that_does_not_repeat_gives_a_warning():
    source = """
        local function noise()
          local high, low = io.open("/dev/urandom"):read(2):byte(1, 2)
          return (high + low / 256) / 256
        end
        hero = { x = noise() }
        function love.update(dt)
          hero.x = hero.x + axis("left", "right") * 90 * dt + noise() / 99
        end"""
    with pytest.warns(UserWarning, match="does not repeat"):
        assert discover(love_game(STEERING + source))[0].watch == {"x": "hero.x"}


def test_a_game_that_crashes_by_itself_says_so():
    source = "function love.update() assert(love.timer.getTime() < 1, 'out of fuel') end"
    with pytest.raises(GameError, match="out of fuel"):
        discover(love_game(source))
