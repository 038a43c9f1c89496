import math
import shutil
from pathlib import Path

import pytest
from driving import GAMES, game_at, listing_of, love_game, needs_love, play, watch_errors

from feelbench._games.frameworks import FRAMEWORKS
from feelbench._games.game import Event, GameError

pytestmark = needs_love

MR_RESCUE = Path("/usr/share/games/mrrescue/mrrescue.love")


@pytest.mark.parametrize(("fps", "draw"), [(30, True), (240, False)])
def test_an_exact_jump_peaks_where_theory_says(fps, draw):
    game = game_at(GAMES / "love_runner", "state.y", ready="state.y == GROUND", draw=draw)
    heights = [400 - y for (y,) in play(game, fps, 0.4, [(0, "Space", 1)])]
    assert max(heights) == pytest.approx(300**2 / (2 * 900))


@pytest.mark.skipif(not MR_RESCUE.exists(), reason="mrrescue is not installed")
def test_a_packed_game_with_its_own_loop_jumps_alike_at_two_rates():
    setup = [Event(0.1 * it, "return", it % 2) for it in range(1, 13)]
    ready = "ingame_state == INGAME_ACTIVE and player.onGround"
    game = game_at(MR_RESCUE, "player.y", setup=setup, ready=ready)
    for fps in (30, 144):
        (ground,), *frames = play(game, fps, 0.8, [(0.1, "s", 1)])
        assert ground - min(frames)[0] == pytest.approx(24.9, abs=0.05)


def test_every_clock_follows_the_frames_and_a_delta_is_exact():
    source = """
        local socket = require("socket")
        local start = { os.time(), socket.gettime() }
        function love.update(dt)
          delta, timer, cpu = dt, love.timer.getTime(), os.clock()
          date, network = os.time() - start[1], socket.gettime() - start[2]
        end"""
    game = love_game(source, "delta", "timer", "cpu", "date", "network", "love.timer.getFPS()")
    frames = play(game, 144, 2.5)
    assert {it[0] for it in frames} == {1 / 144}
    elapsed_s = 1 / 60 + 2.5
    assert frames[-1][1:] == pytest.approx([elapsed_s, elapsed_s, 2, elapsed_s, 144], abs=1e-6)


@pytest.mark.parametrize(
    "cap",
    [
        "love.timer.sleep(1 / 20)",
        "local due = love.timer.getTime() + 0.048 while love.timer.getTime() < due do end",
    ],
)
def test_a_game_that_waits_skips_frames(cap):
    game = love_game(f"runs = 0 function love.update() runs = runs + 1 {cap} end", "runs")
    assert play(game, 200, 1)[-1] == pytest.approx([20], abs=1)


def test_a_game_may_have_its_own_global_named_debug():
    source = "debug = true local runs = 0 function love.update() runs = runs + 1 end"
    assert play(love_game(source, "debug", "runs > 1"))[-1] == pytest.approx([1, 1])
    with pytest.raises(GameError, match="no such level"):
        play(love_game('debug = true error("no such level")', "0"))


def test_a_seed_decides_all_randomness_and_the_order_of_pairs():
    source = """
        first, second = math.random(), love.math.random()
        math.randomseed(os.time())
        third, order = math.random(), ""
        for name in pairs({ e = 1, b = 1, d = 1, a = 1, c = 1, f = 1 }) do order = order .. name end
        """
    game = love_game(source, "first", "second", "third", "order == 'abcdef'")
    one, again, other = (play(game, seed=it)[0] for it in (1, 1, 2))
    assert one == again
    assert [a == b for a, b in zip(one, other, strict=True)] == [False, False, False, True]
    assert one[3] == 1


def test_pairs_follows_a_table_that_changes():
    source = """
        local items = { a = 1, b = 2, c = 4 }
        function total(of) local sum = 0 for _, it in pairs(of) do sum = sum + it end return sum end
        before = total(items)
        items.a, items.d = nil, 8
        after = total(items)
        visits = 0
        for name in pairs(items) do visits, items.d = visits + 1, nil end
        """
    game = love_game(source, "before", "after", "visits", "total({ 1, 2, x = 4 })")
    assert play(game)[0] == [7, 14, 2, 7]


def test_keys_reach_events_in_order_and_polling():
    source = """
        seen = ""
        function love.keypressed(key) seen = seen .. "+" .. key end
        function love.keyreleased(key) seen = seen .. "-" .. key end
        function love.textinput(text) seen = seen .. text end"""
    watches = (
        "seen == '+return-return+lshift+aA'",
        "love.keyboard.isDown('return')",
        "love.keyboard.isDown('b', 'a')",
        "love.keyboard.isScancodeDown({ 'lshift' })",
    )
    keys = [(0, "Enter", 1), (0, "return", 0), (0, "Left Shift", 1), (0, "A", 1), (0, "a", 1)]
    assert play(love_game(source, *watches), keys=keys)[0] == [1, 0, 1, 1]


def test_a_click_lands_at_a_share_of_the_window_and_logic_in_draw_runs():
    source = """
        draws = 0
        function love.mousepressed(x, y, button) click = { x, y, button } end
        function love.draw() draws = draws + 1 love.graphics.circle("fill", 0, 0, 9) end"""
    watches = ("click[1]", "click[2]", "click[3]", "love.mouse.isDown(2)", "draws")
    game = love_game(source, *watches, files={"conf.lua": ""})
    keys = [(0, "mouse_x", 0.25), (0, "mouse_y", 0.5), (0, "mouse2", 1)]
    assert play(game, keys=keys)[0] == [200, 300, 2, 1, 2]


def test_a_watch_sees_locals_of_any_file_and_a_listing_names_them_apart():
    source = """
        local size = 1
        world = love.physics.newWorld()
        crates = { ["odd one"] = { 7 }, body = love.physics.newBody(world, 30, 60) }
        function love.update() return size, require("late") end"""
    late = "local size, depth = 2, 3 return function() return size + depth end"
    listed = listing_of(love_game(source, files={"late.lua": late}))
    assert listed == pytest.approx(
        {
            "size": 1,
            'locals_of("late.lua").size': 2,
            "depth": 3,
            'crates["odd one"][1]': 7,
            "crates.body:getX()": 30,
            "crates.body:getY()": 60,
        }
    )
    assert play(love_game(source, *listed, files={"late.lua": late}))[0] == list(listed.values())


def test_a_watch_without_a_number_says_why():
    game = love_game("hero = {}", "hero", "hero.x", "villain.x", "hero.")
    assert all(map(math.isnan, play(game)[0]))
    reasons = ["a table, not a number", "nil, not a number", "'villain'", "expected near"]
    assert all(it in error for it, error in zip(reasons, watch_errors(game), strict=True))


def test_ready_holds_once_a_table_exists_and_arguments_arrive():
    source = """
        function love.load(arguments) delay = tonumber(arguments[1]) end
        function love.update() hero = love.timer.getTime() > delay and {} or nil end"""
    game = love_game(source, "love.timer.getTime()", ready="hero", args=["2"])
    assert play(game)[0] == pytest.approx([2.05], abs=0.04)


@pytest.mark.parametrize(
    ("source", "cause", "words"),
    [
        ("function love.update() local _ = hero.x end", "crashed", "main.lua:1: attempt to index"),
        ("function love.errorhandler() while true do end end error('oh')", "crashed", "1: oh"),
        ("require('absent')", "crashed", "module 'absent' not found"),
        ("function (", "crashed", "main.lua:1:"),
        ("function love.update() love.event.quit() end", "quit", "quit"),
        ("function love.update() love.event.quit('restart') end", "quit", "quit"),
        ("", "crashed", "no key 'jump'"),
    ],
)
def test_an_ending_is_reported_with_its_reason(source, cause, words):
    with pytest.raises(GameError, match=words) as caught:
        play(love_game(source), keys=[(0.2, "jump", 1)])
    assert caught.value.cause == cause


def test_a_damaged_archive_is_refused():
    Path("broken.love").write_text("not a zip file")
    with pytest.raises(GameError, match=r"'broken\.love' cannot be unpacked"):
        play(game_at(Path("broken.love").absolute()))


def test_a_missing_runtime_names_its_package(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    with pytest.raises(ValueError, match=r"package love.*--runtime"):
        FRAMEWORKS["love"].find_runtime(love_game(""))
