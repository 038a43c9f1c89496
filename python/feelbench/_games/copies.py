"""The copies of a game that its episodes run in, so that its own folder is never written."""

import contextlib
import dataclasses
import os
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from feelbench._games.files import copy_game, version_of
from feelbench._games.frameworks import FRAMEWORKS
from feelbench._games.game import Game, GameError, Launch
from feelbench._games.process import GameProcess
from feelbench._games.scratch import scratch

LONGEST_PREPARATION_S = 600
_MOST_KEPT_GAMES = 4


class Copies:
    """Of one version of a game. Each is a folder with `game` and an empty `home` in it."""

    def __init__(self) -> None:
        self.users = 0
        self._lock = threading.Lock()
        self._first: Path | None = None
        self._failure: GameError | None = None
        self._idle: list[tuple[Path, str]] = []

    @contextlib.contextmanager
    def borrowed(self, game: Game, check: Callable[[], None]) -> Iterator[Path]:
        """One that an episode has changed is not used again."""
        with self._lock:
            first = self._first = self._first or self._prepared(game, check)
            folder, version = self._idle.pop() if self._idle else (scratch().new_folder(), "")
        if not version:
            shutil.copytree(first / "game", folder / "game", symlinks=True)
            version = version_of(folder / "game")
        (folder / "home").mkdir()
        try:
            yield folder
        finally:
            shutil.rmtree(folder / "home", ignore_errors=True)
            if _is_unchanged(folder, version):
                self._idle.append((folder, version))
            else:
                shutil.rmtree(folder, ignore_errors=True)

    def remove(self) -> None:
        for folder in filter(None, [self._first, *dict(self._idle)]):
            shutil.rmtree(folder, ignore_errors=True)

    def _prepared(self, game: Game, check: Callable[[], None]) -> Path:
        if self._failure:
            raise GameError(*self._failure.args)
        folder = scratch().new_folder()
        copy_game(game.root, folder / "game")
        (folder / "home").mkdir()

        def run(launch: Launch) -> str:
            with contextlib.closing(GameProcess(launch, folder / "home", check)) as process:
                return process.finish(time.monotonic() + LONGEST_PREPARATION_S)

        try:
            FRAMEWORKS[game.kind].prepare(game, folder / "game", run)
        except GameError as error:
            self._failure = error
            raise
        return folder


def _is_unchanged(folder: Path, version: str) -> bool:
    with contextlib.suppress(OSError, ValueError):
        return not (folder / "home").exists() and version_of(folder / "game") == version
    return False


_lock = threading.Lock()
_kept: dict[tuple[object, ...], tuple[Copies, str]] = {}
"""With each game's runtime, the latest last."""


@contextlib.contextmanager
def copy_of(game: Game, check: Callable[[], None]) -> Iterator[tuple[Launch, Path]]:
    """How to start the game in a copy that is as it was prepared, and an empty home for it."""
    framework = FRAMEWORKS[game.kind]
    key = (os.getpid(), game.version or game.root, game.kind, game.main, game.runtime)
    with _lock:
        kept = _kept.pop(key) if key in _kept else (Copies(), framework.find_runtime(game))
        copies, runtime = _kept[key] = kept
        copies.users += 1
        for old in [it for it in _kept if it[0] == key[0]][:-_MOST_KEPT_GAMES]:
            if _kept[old][0].users == 0:
                _kept.pop(old)[0].remove()
    game = dataclasses.replace(game, runtime=runtime)
    try:
        with copies.borrowed(game, check) as folder:
            yield framework.launch(game, folder / "game"), folder / "home"
    finally:
        with _lock:
            copies.users -= 1
