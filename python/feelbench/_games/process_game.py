"""Any program that speaks the protocol itself."""

import os
from collections.abc import Callable
from pathlib import Path

from feelbench._games.game import Framework, Game, Launch, program_named


def _locate(path: Path, main: str) -> tuple[Path, str]:
    if path.is_dir() and not main:
        raise ValueError(f"'{path}' is a folder, so [game] needs main, the program in it")
    return (path, main) if path.is_dir() else (path.parent, path.name)


def _prepare(game: Game, copy: Path, _run: Callable[[Launch], str]) -> None:
    (copy / game.main).chmod(0o700)  # An executor's worker gets its files without their modes.


def _launch(game: Game, copy: Path) -> Launch:
    return Launch([*filter(None, [game.runtime]), str(copy / game.main), *game.args], copy)


FRAMEWORK = Framework(
    title="a program",
    recognises=lambda path: path.is_file() and os.access(path, os.X_OK),
    locate=_locate,
    find_runtime=lambda game: game.runtime and program_named(game.runtime),
    prepare=_prepare,
    launch=_launch,
)
