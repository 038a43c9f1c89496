"""Reads a pygame game's scripts, to tell which one starts it and from which folder."""

import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path

SUFFIXES = (".py", ".pyw")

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
    if path.is_file() and path.suffix in SUFFIXES:
        sources = {**_sources_in(path.parent), path: path.read_text(errors="replace")}
        return _Scripts(sources).opens_display(path)
    return bool(_Scripts(_sources_in(path)).starters())


def main_script(folder: Path) -> Path:
    """Raises a ValueError unless one script is likelier than all others."""
    ranks = {it: _rank(it, folder) for it in _Scripts(_sources_in(folder)).starters()}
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


class _Scripts:
    """Those of a folder, and which imports which."""

    def __init__(self, sources: dict[Path, str]) -> None:
        self._sources = sources
        self._users = {it for it in sources if _IMPORTS_PYGAME.search(sources[it])}
        self._openers = {it for it in sources if _OPENS_DISPLAY.search(sources[it])}
        self._imports = {it: self._imported_by(it) for it in sources}

    def starters(self) -> list[Path]:
        imported = set().union(*self._imports.values())
        running = [it for it, source in self._sources.items() if _RUNS.search(source)]
        games = [it for it in running if self.opens_display(it)]
        return [it for it in games if it not in imported or it.stem == "main"] or games

    def opens_display(self, script: Path) -> bool:
        """Whether it does so with pygame, itself or through what it imports."""
        reached, latest = {script}, {script}
        while latest:
            latest = set().union(*(self._imports[it] for it in latest)) - reached
            reached |= latest
        is_scenario = _IMPORTS_FEELBENCH.search(self._sources[script])
        return bool(reached & self._users and reached & self._openers and not is_scenario)

    def _imported_by(self, script: Path) -> set[Path]:
        words = set(re.findall(r"\w+", " ".join(_IMPORT.findall(self._sources[script]))))
        return {it for it in self._sources if _module_name(it) in words} - {script}


def _module_name(script: Path) -> str:
    return script.parent.name if script.stem == "__init__" else script.stem


def _rank(script: Path, folder: Path) -> tuple[int, int]:
    names = (*_MAIN_NAMES, folder.resolve().name.lower(), script.stem.lower())
    folders = [it for it in script.relative_to(folder).parts[:-1] if it not in _CODE_FOLDERS]
    return len(folders), names.index(script.stem.lower())


def _sources_in(folder: Path) -> dict[Path, str]:
    scripts = itertools.islice(_scripts_in(folder, _DEEPEST_SCRIPT), _MOST_SCRIPTS)
    return {it: it.read_text(errors="replace") for it in scripts}


def _scripts_in(folder: Path, depth: int) -> Iterator[Path]:
    entries = [folder / it for it in sorted(_names_in(folder)) if not it.startswith(".")]
    entries = [it for it in entries if os.access(it, os.R_OK)]
    yield from (it for it in entries if it.suffix in SUFFIXES and it.is_file())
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
