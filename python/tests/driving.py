"""Writes small games for the tests of the drivers, and plays them."""

import shutil
import tempfile
import textwrap
from pathlib import Path

import pytest

from feelbench._games.frameworks import FRAMEWORKS, kind_of
from feelbench._games.game import Game
from feelbench._games.playthrough import playthrough

GAMES = Path(__file__).with_name("games")
NO_WINDOW = "function love.conf(t) t.modules.window, t.modules.graphics = false, false end"


def _has_pygame():
    try:
        return bool(FRAMEWORKS["pygame"].find_runtime(Game(kind="pygame", root=GAMES)))
    except ValueError:
        return False


needs_love = pytest.mark.skipif(not shutil.which("love"), reason="love is not installed")
needs_pygame = pytest.mark.skipif(not _has_pygame(), reason="no Python here has pygame")


def folder_with(files):
    folder = Path(tempfile.mkdtemp(dir=Path.cwd()))
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(textwrap.dedent(text))
    return folder


def game_at(path, *watches, **settings):
    kind = kind_of(path)
    root, main = FRAMEWORKS[kind].locate(path, "")
    return Game(kind=kind, root=root, main=main, watch={it: it for it in watches}, **settings)


def love_game(source, *watches, files=(), **settings):
    """It has no window, which makes it start five times as fast."""
    folder = folder_with({"main.lua": source, "conf.lua": NO_WINDOW, **dict(files)})
    return game_at(folder, *watches, **settings)


def pygame_game(source, *watches, files=(), **settings):
    start = "import pygame\npygame.init()\nscreen = pygame.display.set_mode((200, 100))\n"
    folder = folder_with({"main.py": start + textwrap.dedent(source), **dict(files)})
    return game_at(folder / "main.py", *watches, **settings)


def play(game, fps=60, duration_s=0.5, keys=(), seed=0):
    """The values after each frame. Each of `keys` is a time, a name and a value."""
    frames = []
    with playthrough(game, seed) as playing:
        for frame in range(round(duration_s * fps)):
            for at_s, name, value in keys:
                if round(at_s * fps) == frame:
                    playing.set_key(name, value)
            playing.play_frame(1 / fps)
            frames.append(playing.values)
    return frames


def watch_errors(game):
    with playthrough(game) as playing:
        playing.play_frame(1 / 60)
        return list(playing.watch_errors.values())


def listing_of(game):
    with playthrough(game) as playing:
        return playing.listing().numbers
