"""LÖVE: a folder with `main.lua`, or a `.love` file. Its driver is in drivers/feelbench_love."""

import shutil
import zipfile
from collections.abc import Callable
from pathlib import Path

from feelbench._games.files import LARGEST_MB, MOST_FILES
from feelbench._games.game import DRIVERS, Framework, Game, GameError, Launch, program_named

_USUAL_SUBFOLDERS = ("", "src", "source", "game")
_OWN_CONFIGURATION = "conf.lua.original"
_CONFIGURATION = f'return require("feelbench_love.boot")("{_OWN_CONFIGURATION}")\n'


def _root_of(path: Path) -> Path | None:
    if path.is_file() and path.suffix.lower() == ".love":
        return path
    if path.is_file():
        return path.parent if path.name == "main.lua" else None
    return next((path / it for it in _USUAL_SUBFOLDERS if (path / it / "main.lua").is_file()), None)


def _locate(path: Path, main: str) -> tuple[Path, str]:
    if (root := _root_of(path / main)) is None:
        raise ValueError(f"'{path / main}' is neither a folder with main.lua nor a .love file")
    return root, root.name if root.is_file() else "main.lua"


def _find_runtime(game: Game) -> str:
    if not game.runtime and not shutil.which("love"):
        raise ValueError(
            "a LÖVE game needs the program love: install the package love, "
            "or name the program with --runtime, or with runtime in [game]"
        )
    return program_named(game.runtime or "love")


def _prepare(game: Game, copy: Path, _run: Callable[[Launch], str]) -> None:
    """LÖVE runs `conf.lua` before all else, so the driver takes its place."""
    if game.root.is_file():
        _unpack(copy / game.root.name)
    if (copy / "conf.lua").exists():
        (copy / "conf.lua").rename(copy / _OWN_CONFIGURATION)
    (copy / "conf.lua").write_text(_CONFIGURATION)


def _unpack(file: Path) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            members = archive.infolist()
            if len(members) > MOST_FILES or sum(it.file_size for it in members) > LARGEST_MB * 1e6:
                raise ValueError(f"it has over {MOST_FILES:,} files or {LARGEST_MB} MB")
            if "main.lua" not in archive.namelist():
                raise ValueError("it has no main.lua at its top")
            archive.extractall(file.parent)
    except Exception as error:  # zipfile has no one class for a damaged archive.
        raise GameError("crashed", f"'{file.name}' cannot be unpacked: {error}") from None
    file.unlink()


def _launch(game: Game, copy: Path) -> Launch:
    environment = {
        "FEELBENCH_SIGNALS": str(len(game.watch)),
        "LUA_PATH": f"{DRIVERS}/?.lua;;",
        "SDL_VIDEODRIVER": "offscreen",  # Unlike dummy, it has OpenGL.
        "ALSOFT_DRIVERS": "null",
        "ALSOFT_LOGLEVEL": "0",
        "LIBGL_ALWAYS_SOFTWARE": "true",
        "LP_NUM_THREADS": "0",  # Episodes already fill the cores.
        "MESA_SHADER_CACHE_DISABLE": "true",  # No episode would find the last one's.
    }
    return Launch([game.runtime, str(copy), *game.args], copy, environment)


FRAMEWORK = Framework(
    title="LÖVE",
    recognises=lambda path: _root_of(path) is not None,
    locate=_locate,
    find_runtime=_find_runtime,
    prepare=_prepare,
    launch=_launch,
    code_suffixes=(".lua", ".love"),
)
