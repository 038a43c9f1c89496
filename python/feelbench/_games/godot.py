"""Godot 3 and 4, with the driver in drivers/godot and the clock in cpp/apps/godot_clock."""

import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from feelbench import _native
from feelbench._games.files import files_of
from feelbench._games.game import DRIVERS, Framework, Game, GameError, Launch, program_named

CLOCK = Path(_native.__file__).with_name("libgodot_clock.so")

_PROJECT = "project.godot"
_DRIVER_FOLDER = "addons/feelbench"
"""A project that makes errors of GDScript's warnings spares its add-ons."""
_PROGRAMS = {
    3: ("godot3-server", "godot3-headless", "godot-headless"),
    4: ("godot4", "godot-4", "godot"),
}
_SOURCES = {3: "the package godot3-server", 4: "Godot 4 from godotengine.org"}
_IMPORT = {3: ("--export-pack", "no such preset", "none.pck"), 4: ("--headless", "--import")}
"""Godot 3 has no flag for it, but imports before it looks for the preset of an export."""
_SCENE_SUFFIXES = (".tscn", ".scn")
_CODE_SUFFIXES = (".gd", ".tscn", ".tres", ".godot")
_ASSET_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".svg", ".webp", ".bmp", ".tga", ".exr", ".hdr"),
    *(".wav", ".ogg", ".mp3", ".obj", ".dae", ".gltf", ".glb", ".fbx", ".escn", ".blend"),
)


def _recognises(path: Path) -> bool:
    return path.name == _PROJECT or (path / _PROJECT).is_file()


def _locate(path: Path, main: str) -> tuple[Path, str]:
    root = path.parent if path.name == _PROJECT else path
    if not (root / _PROJECT).is_file():
        raise ValueError(f"'{path}' is not a Godot game's folder, which has a {_PROJECT}")
    main = main.removeprefix("res://")
    if main and not (main.endswith(_SCENE_SUFFIXES) and (root / main).is_file()):
        raise ValueError(f"main must be a scene in '{root}', such as level.tscn, not '{main}'")
    return root, main


def _setting(root: Path, name: str) -> str:
    found = re.search(rf'^{name} *= *"?([^"\n]*)', _text_of(root / _PROJECT), re.MULTILINE)
    return found[1].strip() if found else ""


def _text_of(file: Path) -> str:
    return file.read_text("utf-8-sig", errors="replace")


def _major_version(root: Path) -> int:
    return 4 if _setting(root, "config_version") == "5" else 3


def _first_scene(game: Game, root: Path) -> str:
    if scene := f"res://{game.main}" if game.main else _setting(root, "run/main_scene"):
        return scene
    raise ValueError(f"'{game.root}' has no main scene, so [game] needs main, a scene in it")


def _find_runtime(game: Game) -> str:
    if game.runtime:
        return program_named(game.runtime)
    major = _major_version(game.root)
    if found := next(filter(shutil.which, _PROGRAMS[major]), None):
        return program_named(found)
    raise ValueError(
        f"this game needs Godot {major}, but there is no {' or '.join(_PROGRAMS[major])} to run; "
        f"install {_SOURCES[major]}, or name the program with --runtime, or runtime in [game]"
    )


def _is_imported(asset: Path, root: Path) -> bool:
    notes = asset.with_name(f"{asset.name}.import")
    if not notes.is_file():
        return False
    text = _text_of(notes)
    products = re.findall(r'^path[.\w]*="res://(.*)"', text, re.MULTILINE)
    return "\nvalid=false" not in text and all((root / it).is_file() for it in products)


def _unimported_assets(root: Path) -> list[str]:
    """Those that the game's scenes and scripts name."""
    code = "".join(map(_text_of, files_of(root, *_CODE_SUFFIXES)))
    assets = [it for it in files_of(root, *_ASSET_SUFFIXES) if not _is_imported(it, root)]
    return [name for it in assets if f'"res://{(name := str(it.relative_to(root)))}"' in code]


def _needs_import(root: Path) -> bool:
    if _major_version(root) == 4 and not (root / ".godot/global_script_class_cache.cfg").exists():
        return True
    return not all(_is_imported(it, root) for it in files_of(root, *_ASSET_SUFFIXES))


def _import_assets(game: Game, copy: Path, run: Callable[[Launch], str]) -> None:
    log = run(Launch([game.runtime, "--path", str(copy), *_IMPORT[_major_version(copy)]], copy))
    if missing := _unimported_assets(copy):
        raise GameError("crashed", f"Godot could not import '{missing[0]}'", log)


def _prepare(game: Game, copy: Path, run: Callable[[Launch], str]) -> None:
    _first_scene(game, copy)
    if _needs_import(copy):
        _import_assets(game, copy, run)
    shutil.copytree(DRIVERS / "godot", copy / _DRIVER_FOLDER, dirs_exist_ok=True)
    # LD_PRELOAD cannot take a path with a space in it, as that of a user's packages may have.
    (copy / _DRIVER_FOLDER / CLOCK.name).symlink_to(CLOCK)


def _launch(game: Game, copy: Path) -> Launch:
    major, scene = _major_version(copy), _first_scene(game, copy)
    driver = ["--script", f"res://{_DRIVER_FOLDER}/godot{major}.gd"]
    flags = ["--headless", *driver] if major == 4 else [*driver, scene]
    preloaded = f"{copy / _DRIVER_FOLDER / CLOCK.name} {os.environ.get('LD_PRELOAD', '')}"
    environment = {"LD_PRELOAD": preloaded, "FEELBENCH_SCENE": scene}
    return Launch([game.runtime, "--path", str(copy), *flags, *game.args], copy, environment)


FRAMEWORK = Framework(
    title="Godot",
    recognises=_recognises,
    locate=_locate,
    find_runtime=_find_runtime,
    prepare=_prepare,
    launch=_launch,
    code_suffixes=_CODE_SUFFIXES,
)
