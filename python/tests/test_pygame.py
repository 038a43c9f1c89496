import shutil
import textwrap

import pytest
from driving import (
    GAMES,
    folder_with,
    game_at,
    listing_of,
    needs_pygame,
    play,
    pygame_game,
    watch_errors,
)

from feelbench._games.frameworks import FRAMEWORKS
from feelbench._games.game import Game, GameError

PYGAME = FRAMEWORKS["pygame"]
LOOP = "while True:\n    pygame.event.get()\n    pygame.display.flip()\n"
SCRIPT = f"import pygame\npygame.display.set_mode((9, 9))\n{LOOP}"

STEPS = {
    "poll": "pygame.event.get()",
    "move": "runs += 1; x += runs * pygame.key.get_pressed()[pygame.K_RIGHT]",
    "flip": "pygame.display.flip()",
    "tick": "clock.tick(60)",
    "read": "pygame.time.get_ticks()",
}


def looping(source):
    return textwrap.dedent(source) + "\n" + LOOP


@needs_pygame
@pytest.mark.parametrize(
    "order",
    [
        "poll move flip tick",
        "tick poll move flip",
        "poll move tick flip",
        "poll move flip read flip tick",
        "poll move tick",
    ],
)
def test_a_capped_game_runs_the_same_frames_at_any_higher_rate(order):
    steps = "".join(f"    {STEPS[it]}\n" for it in order.split())
    source = f"clock = pygame.time.Clock()\nruns = x = 0\nwhile True:\n{steps}"
    game, keys = pygame_game(source, "runs", "x"), [(0.1, "right", 1), (0.3, "right", 0)]
    at_60, at_240 = play(game, 60, 0.5, keys), play(game, 240, 0.5, keys)
    assert at_60[-1][0] - at_60[0][0] == 29
    assert at_60[-1][1] > 0
    assert at_240[3::4] == at_60


@needs_pygame
def test_every_clock_follows_the_frames_and_ticks_carry_their_remainder():
    source = """
        import datetime, time
        clock, start, day = pygame.time.Clock(), time.time(), datetime.datetime.now()
        total = alarms = 0
        pygame.time.set_timer(pygame.USEREVENT, 300)
        while True:
            step = clock.tick()
            total += step
            alarms += len(pygame.event.get(pygame.USEREVENT))
            times = [time.time() - start, time.monotonic(), time.perf_counter_ns() / 1e9]
            times += [(datetime.datetime.now() - day).total_seconds()]
            fps = clock.get_fps()
            pygame.display.flip()
        """
    watches = ("step", "total", "alarms", "fps", "min(times)", "max(times)")
    frames = play(pygame_game(source, *watches), 144, 1)
    assert {it[0] for it in frames} == {6, 7}
    assert frames[-1][1:4] == [1016, 3, pytest.approx(144, rel=0.02)]
    assert frames[-1][4:] == pytest.approx([1 + 1 / 60] * 2, abs=1e-5)


@needs_pygame
@pytest.mark.parametrize(
    "wait",
    [
        "pygame.time.delay(50)",
        "await asyncio.sleep(0.048)",
        "due = time.time() + 0.048\n        while time.time() < due: pass",
        "while pygame.event.wait().type != pygame.USEREVENT: pass",
    ],
)
def test_a_game_that_waits_skips_frames(wait):
    source = f"""
import asyncio, time
pygame.time.set_timer(pygame.USEREVENT, 50)
async def main():
    runs = 0
    while True:
        pygame.event.pump()
        runs += 1
        pygame.display.flip()
        {wait}
asyncio.run(main())
"""
    assert play(pygame_game(source, "runs"), 200, 1)[-1] == pytest.approx([20], abs=1)


@needs_pygame
def test_a_pause_that_only_polls_takes_frames():
    source = """
        is_paused = True
        pygame.event.get()
        pygame.display.flip()
        while is_paused:
            is_paused = not pygame.event.get(pygame.KEYDOWN)
        """
    frames = play(pygame_game(looping(source), "is_paused"), keys=[(0.2, "p", 1)])
    assert frames == [[1]] * 12 + [[0]] * 18


@needs_pygame
def test_a_menu_that_sleeps_and_draws_only_on_a_key_hears_each_at_once():
    source = """
        presses = 0
        pygame.display.flip()
        while True:
            pygame.time.wait(20)
            for event in pygame.event.get(pygame.KEYDOWN):
                presses += 1
                pygame.display.flip()
        """
    keys = [(0.1, "a", 1), (0.2, "b", 1), (0.3, "c", 1)]
    presses = [it for (it,) in play(pygame_game(source, "presses"), 60, 0.4, keys)]
    assert presses[5::6] == [0, 1, 2, 3]


@needs_pygame
def test_a_wait_for_another_process_takes_none_of_the_games_time():
    source = "import subprocess\nsubprocess.run(['sleep', '0.05'], timeout=1)"
    assert play(pygame_game(looping(source), "pygame.time.get_ticks() < 40"))[0] == [1]


@needs_pygame
def test_a_seed_decides_all_randomness():
    source = """
        import os, random, time
        draws = [random.random(), random.Random().random(), int.from_bytes(os.urandom(4), "big")]
        for seed in (None, time.time()):
            random.seed(seed)
            draws.append(random.random())
        """
    game = pygame_game(looping(source), "hash('a')", *(f"draws[{it}]" for it in range(5)))
    one, again, other = (play(game, seed=it)[0] for it in (1, 1, 2))
    assert one == again
    assert set(one[1:]).isdisjoint(other[1:])


@needs_pygame
def test_keys_and_clicks_reach_events_in_order_and_polling():
    source = """
        seen = []
        pygame.key.set_repeat(200, 100)
        while True:
            for event in pygame.event.get():
                if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                    seen.append((event.type == pygame.KEYDOWN, event.key, event.unicode))
                elif event.type == pygame.MOUSEBUTTONDOWN:
                    click = (event.pos, event.button)
            held = pygame.key.get_pressed()
            shifted = pygame.key.get_mods() == pygame.KMOD_LSHIFT
            pointer = (pygame.mouse.get_pos(), pygame.mouse.get_pressed())
            pygame.display.flip()
        """
    watches = (
        r"seen[:2] == [(True, 13, '\r'), (False, 13, '\r')]",
        "shifted and held[pygame.K_LSHIFT] and not held[pygame.K_RETURN]",
        "click == ((50, 0), 3) and pointer == ((50, 0), (False, False, True))",
        "sum(it == (True, pygame.K_a, 'A') for it in seen)",
    )
    keys = [("Enter", 1), ("return", 0), ("Left Shift", 1), ("A", 1), ("mouse_x", 0.25)]
    keys = [(0, *it) for it in [*keys, ("mouse2", 1)]]
    frames = play(pygame_game(source, *watches), 60, 0.45, keys)
    assert frames[0] == [1, 1, 1, 1]
    assert frames[-1][-1] == 4  # The press, and repeats after 200, 300 and 400 ms.


@needs_pygame
def test_a_game_that_collides_what_it_draws_is_really_drawn():
    source = """
        while True:
            pygame.event.get()
            wall = pygame.draw.rect(screen, "red", (10, 10, 30, 30))
            pygame.display.flip()
        """
    assert play(pygame_game(source, "wall.width"))[-1] == [30]


@needs_pygame
def test_a_sound_has_its_length_and_arguments_arrive():
    source = """
        import sys, wave
        with wave.open("beep.wav", "w") as file:
            file.setparams((1, 2, 22050, 0, "NONE", ""))
            file.writeframes(bytes(22050))
        beep = pygame.mixer.Sound("beep.wav")
        pygame.mixer.Channel(0).play(beep)
        """
    game = pygame_game(looping(source), "beep.get_length()", "int(sys.argv[1])", args=["7"])
    assert play(game)[0] == pytest.approx([0.5, 7], abs=0.01)


@needs_pygame
def test_a_watch_sees_running_functions_and_modules_and_a_listing_names_them_apart():
    source = """
        import rules
        size = 1
        pairs = [[8]]
        for index, pair in zip("a", pairs):
            pass
        class Level:
            def run(self):
                self.marks = {"it's": [5]}
                while True:
                    pygame.event.get()
                    pygame.display.flip()
        class App:
            def run(self):
                self.spot = pygame.Vector2(6, 7)
                Level().run()
        App().run()
        """
    files = {"rules.py": "from pygame.locals import *\nsize, depth = 2, 3"}
    listed = listing_of(pygame_game(source, files=files))
    assert listed == {
        "size": 1,
        "module_of('rules').size": 2,
        "depth": 3,
        "pairs[0][0]": 8,
        """self.marks["it's"][0]""": 5,
        "self_of('App').spot.x": 6,
        "self_of('App').spot.y": 7,
    }
    assert play(pygame_game(source, *listed, files=files))[0] == list(listed.values())


@needs_pygame
def test_a_watch_without_a_number_says_why():
    errors = watch_errors(pygame_game(LOOP, "'1'", "hero.x", "hero.", ready="screen"))
    assert [it.partition(":")[0] for it in errors] == ["TypeError", "NameError", "SyntaxError"]


@needs_pygame
@pytest.mark.parametrize(
    ("source", "cause", "words"),
    [
        ("1 / 0", "crashed", r'last\):\n  File "main.py", line 4(?s:.*)ZeroDivisionError'),
        ("pygame.event.get()\npygame.quit()", "quit", "quit"),
        (LOOP, "crashed", "no key 'jump'"),
    ],
)
def test_an_ending_is_reported_with_its_reason(source, cause, words):
    with pytest.raises(GameError, match=words) as caught:
        play(pygame_game(source), keys=[(0.2, "jump", 1)])
    assert caught.value.cause == cause


@needs_pygame
def test_a_game_finds_its_files_above_its_code_or_from_its_root():
    above = game_at(GAMES / "pygame_walker" / "code", "self.sprites.sprites()[0].place.x")
    assert (above.root.name, above.main, play(above)[0]) == ("pygame_walker", "code/main.py", [40])
    reader = f"start = int(open('levels/start.txt').read())\n{SCRIPT}"
    folder = folder_with({"src/main.py": reader, "levels/start.txt": "8"})
    assert play(game_at(folder / "src" / "main.py", "start"))[0] == [8]


@pytest.mark.parametrize(
    ("files", "main"),
    [
        ({"editor.py": SCRIPT, "main.py": SCRIPT}, "main.py"),
        ({"pong.py": SCRIPT, "ball.py": "import pygame"}, "pong.py"),
        ({"go.py": "from lib import loop\nloop.run()", "lib/loop.py": SCRIPT}, "go.py"),
        ({"src/main.py": SCRIPT, "old/main.py": SCRIPT}, "src/main.py"),
    ],
)
def test_the_main_script_is_found(files, main):
    assert game_at(folder_with(files)).main == main


def test_a_choice_between_scripts_is_left_to_the_user():
    with pytest.raises(ValueError, match=r"name one of pong\.py, snake\.py"):
        game_at(folder_with({"pong.py": SCRIPT, "snake.py": SCRIPT}))


@pytest.mark.parametrize("source", ["print('hello')", f"import feelbench as fb\n{SCRIPT}"])
def test_other_python_is_no_game(source):
    folder = folder_with({"main.py": source})
    assert not PYGAME.recognises(folder)
    assert not PYGAME.recognises(folder / "main.py")


def test_the_games_own_environment_comes_first_and_a_missing_one_is_named(monkeypatch):
    folder = folder_with({"main.py": SCRIPT, ".venv/bin/python": "#!/bin/sh\n"})
    (python := folder / ".venv/bin/python").chmod(0o700)
    game = Game(kind="pygame", root=folder, main="main.py")
    assert PYGAME.find_runtime(game) == str(python)
    monkeypatch.setattr(shutil, "which", lambda _: None)
    with pytest.raises(ValueError, match=r"python3-pygame.*--runtime"):
        PYGAME.find_runtime(game)
