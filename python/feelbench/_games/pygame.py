"""pygame and pygame-ce, in the game's own Python. The driver is in drivers/feelbench_pygame."""

import json
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from feelbench._games import pygame_scripts
from feelbench._games.game import DRIVERS, Framework, Game, Launch, program_named

_ENVIRONMENTS = (".venv", "venv", "env")
_FIND_PYGAME = "import importlib.util as it; raise SystemExit(not it.find_spec('pygame').origin)"
_NOTES = ".feelbench.json"
"""What `_prepare` has read from the scripts, so that no episode need read them again."""


def _locate(path: Path, main: str) -> tuple[Path, str]:
    if path.is_file():
        script, folder = path, path.parent
    else:
        script, folder = path / main if main else pygame_scripts.main_script(path), path
    if not script.is_file():
        raise ValueError(f"'{path}' has no script '{main}'")
    root = pygame_scripts.root_of(script, folder)
    if root == folder:
        return root, str(script.relative_to(root))
    return root, f"{folder.resolve().name}/{script.name}"


def _find_runtime(game: Game) -> str:
    if game.runtime:
        return program_named(game.runtime)
    folders = ((game.root / game.main).parent, game.root, game.root.absolute().parent)
    own = [str(it / name / "bin" / "python") for it in folders for name in _ENVIRONMENTS]
    for python in filter(shutil.which, [*own, sys.executable, "python3", "/usr/bin/python3"]):
        if _has_pygame(python):
            return program_named(python)
    raise ValueError(
        "a pygame game needs a Python that has pygame: install the package python3-pygame, or "
        "pygame or pygame-ce with pip, or name that Python with --runtime, "
        "or with runtime in [game]"
    )


def _has_pygame(python: str) -> bool:
    command = [program_named(python), "-B", "-c", _FIND_PYGAME]
    return subprocess.run(command, cwd=DRIVERS, capture_output=True, check=False).returncode == 0


def _prepare(game: Game, copy: Path, _run: Callable[[Launch], str]) -> None:
    script = copy / game.main
    notes = {
        "folder": str(pygame_scripts.working_folder(script, copy).relative_to(copy)),
        "reads_screen": pygame_scripts.reads_screen(script),
    }
    (copy / _NOTES).write_text(json.dumps(notes))


def _launch(game: Game, copy: Path) -> Launch:
    notes = json.loads((copy / _NOTES).read_text())
    environment = {
        "FEELBENCH_READS_SCREEN": str(int(notes["reads_screen"])),
        "FEELBENCH_ROOT": str(copy),
        "FEELBENCH_SIGNALS": str(len(game.watch)),
        "PYGAME_HIDE_SUPPORT_PROMPT": "1",
        "PYTHONHASHSEED": "0",
        "PYTHONSAFEPATH": "",
    }
    driver = [game.runtime, "-B", "-u", str(DRIVERS / "run_pygame.py")]
    return Launch([*driver, str(copy / game.main), *game.args], copy / notes["folder"], environment)


FRAMEWORK = Framework(
    title="pygame",
    recognises=pygame_scripts.is_game,
    locate=_locate,
    find_runtime=_find_runtime,
    prepare=_prepare,
    launch=_launch,
    code_suffixes=pygame_scripts.SUFFIXES,
)
