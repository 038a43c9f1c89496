"""Lists a game's files, and copies them."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

MOST_FILES = 50_000
LARGEST_MB = 2000

_NOT_OF_THE_GAME = {".git", ".hg", ".svn", "__pycache__", "node_modules"}


def entries_of(root: Path) -> list[Path]:
    """Its folders and regular files, through links, without version control or a virtual
    environment. Raises a ValueError past the limits."""
    entries, size = [], 0
    for entry in _walk(root, {root.resolve()}) if root.is_dir() else [root]:
        entries.append(entry)
        size += entry.stat().st_size
        if len(entries) > MOST_FILES or size > LARGEST_MB * 1e6:
            raise ValueError(
                f"a game runs in a copy of its folder, which can have up to {MOST_FILES:,} files "
                f"and {LARGEST_MB} MB, unlike '{root}'; give the game a folder of its own"
            )
    return entries


def files_of(root: Path, *suffixes: str) -> list[Path]:
    """All, or those that end in one of the `suffixes`."""
    files = (it for it in entries_of(root) if it.is_file())
    return [it for it in files if not suffixes or it.suffix.lower() in suffixes]


def _walk(folder: Path, above: set[Path]) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        if entry.is_file():
            yield entry
        elif _is_needed_folder(entry) and (real := entry.resolve()) not in above:
            yield entry
            yield from _walk(entry, above | {real})


def _is_needed_folder(entry: Path) -> bool:
    if not entry.is_dir() or entry.name in _NOT_OF_THE_GAME or not os.access(entry, os.X_OK):
        return False
    return not entry.name.startswith("feelbench-game-") and not (entry / "pyvenv.cfg").exists()


def version_of(root: Path) -> str:
    """Changes if a file is written, added or removed."""
    stamps = [(str(it), it.stat().st_size, it.stat().st_ctime_ns) for it in files_of(root)]
    return hashlib.sha256(repr(stamps).encode()).hexdigest()


def copy_game(root: Path, into: Path) -> None:
    """A single file goes into that folder. The copy has no links, so no write gets back."""
    into.mkdir()
    for entry in entries_of(root):
        copy = into / entry.relative_to(root if root.is_dir() else root.parent)
        if entry.is_dir():
            copy.mkdir()
        else:
            shutil.copy2(entry, copy)
            copy.chmod(entry.stat().st_mode & 0o777 | 0o600)
