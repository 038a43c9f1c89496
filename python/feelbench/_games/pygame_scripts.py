"""Reads a pygame game's scripts, to tell which one starts it and from which folder."""

import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path

_DEEPEST_SCRIPT = 3
_MOST_SCRIPTS = 500
_CODE_FOLDERS = ("code", "src", "source")
_OTHER_FOLDERS = ("build", "dist", "doc", "docs", "node_modules", "site-packages", "test", "tests")
_MAIN_NAMES = ("main", "__main__", "run_game", "run", "play", "start", "game", "app")

_IMPORTS_PYGAME = re.compile(r"^\s*(import\s+([\w. ]+,\s*)*|from\s+)pygame\b", re.MULTILINE)
_IMPORTS_FEELBENCH = re.compile(r"^\s*(import|from)\s+feelbench\b", re.MULTILINE)
_IMPORT = re.compile(r"^\s*(?:import|from)\s+([^#\n]+)", re.MULTILINE)
_OPENS_DISPLAY = re.compile(r"\bset_mode\s*\(|\bWindow\s*\(")
_RUNS = re.compile(
    r"^(while\b|if\s+__name__|try:|(?!pygame\.)[\w.]+\(.*\)\s*(#.*)?$)", re.MULTILINE
)
_PATH_START = re.compile(r"""["'](?:\./)?(\w[\w .-]*)["'/\\]""")
_PATH_ABOVE = re.compile(r"""["']\.\.(?:[/\\]+|/?["']\s*[,/]\s*["'])(\w[\w .-]*)""")
_READS_SCREEN = re.compile(
    r"(=|\(|\breturn|\bif)[ \t]*[\w.]*(\bdraw\.\w+|\.blit)\(|\.get_at\(|\bsurfarray\b"
)


def is_game(path: Path) -> bool:
    if path.is_file():
        return path.suffix in (".py", ".pyw") and _opens_display(path, _sources_in(path.parent))
    return path.is_dir() and bool(_starting_scripts(path))


def main_script(folder: Path) -> Path:
    """Raises a ValueError unless one script is likelier than all others."""
    ranks = {it: _rank(it, folder) for it in _starting_scripts(folder)}
    if not ranks:
        raise ValueError(f"no script in '{folder}' opens a pygame display; name the game's script")
    best = [it for it in ranks if ranks[it] == min(ranks.values())]
    if len(best) > 1:
        names = ", ".join(str(it.relative_to(folder)) for it in best[:8])
        raise ValueError(f"'{folder}' has several scripts that start a game; name one of {names}")
    return best[0]


def root_of(script: Path, folder: Path) -> Path:
    """`folder`, or the one above if the script is directly in it and reads files from there."""
    if script.parent != folder:
        return folder
    above, text = folder.resolve().parent, _text_of(folder)
    names = set(_PATH_ABOVE.findall(text))
    if folder.resolve().name in _CODE_FOLDERS:
        names |= set(_PATH_START.findall(text)) - _names_in(folder)
    return above if names & _names_in(above) else folder


def working_folder(script: Path, root: Path) -> Path:
    """The script's own, unless the paths in its code start from the root."""
    text = _text_of(script.parent)
    names = set(_PATH_START.findall(_PATH_ABOVE.sub("", text)))
    from_script = len(names & _names_in(script.parent)) + len(_PATH_ABOVE.findall(text))
    return root if len(names & _names_in(root)) > from_script else script.parent


def reads_screen(script: Path) -> bool:
    """Whether its logic may rest on what it draws, as when it collides the rectangles drawn."""
    return bool(_READS_SCREEN.search(_text_of(script.parent)))


def _starting_scripts(folder: Path) -> list[Path]:
    sources = _sources_in(folder)
    if not any(_IMPORTS_PYGAME.search(it) for it in sources.values()):
        return []
    imported = {it for script in sources for it in _imported_by(script, sources)}
    running = [it for it in sources if _RUNS.search(sources[it]) and _opens_display(it, sources)]
    return [it for it in running if it not in imported or it.stem == "main"] or running


def _rank(script: Path, folder: Path) -> tuple[int, int]:
    names = (*_MAIN_NAMES, folder.resolve().name.lower(), script.stem.lower())
    folders = [it for it in script.relative_to(folder).parts[:-1] if it not in _CODE_FOLDERS]
    return len(folders), names.index(script.stem.lower())


def _opens_display(script: Path, sources: dict[Path, str]) -> bool:
    """Whether it does so with pygame, itself or through what it imports."""
    sources = {**sources, script: script.read_text(errors="replace")}
    reached = [script]
    for it in reached:
        reached += [other for other in _imported_by(it, sources) if other not in reached]
    text = "\n".join(sources[it] for it in reached)
    is_scenario = _IMPORTS_FEELBENCH.search(sources[script])
    return bool(_IMPORTS_PYGAME.search(text) and _OPENS_DISPLAY.search(text) and not is_scenario)


def _imported_by(script: Path, sources: dict[Path, str]) -> list[Path]:
    words = set(re.findall(r"\w+", " ".join(_IMPORT.findall(sources[script]))))
    nearby = (it for it in sources if it != script)
    return [it for it in nearby if (it.parent.name if it.stem == "__init__" else it.stem) in words]


def _sources_in(folder: Path) -> dict[Path, str]:
    scripts = itertools.islice(_scripts_in(folder, _DEEPEST_SCRIPT), _MOST_SCRIPTS)
    return {it: it.read_text(errors="replace") for it in scripts}


def _scripts_in(folder: Path, depth: int) -> Iterator[Path]:
    entries = [folder / it for it in sorted(_names_in(folder)) if not it.startswith(".")]
    entries = [it for it in entries if os.access(it, os.R_OK)]
    yield from (it for it in entries if it.suffix in (".py", ".pyw") and it.is_file())
    for entry in entries if depth else ():
        if entry.name not in _OTHER_FOLDERS and "pyvenv.cfg" not in _names_in(entry):
            yield from _scripts_in(entry, depth - 1)


def _text_of(folder: Path) -> str:
    return "\n".join(_sources_in(folder).values())


def _names_in(folder: Path) -> set[str]:
    try:
        return {it.name for it in folder.iterdir()}
    except OSError:
        return set()
