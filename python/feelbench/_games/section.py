"""Reads the parts of a scenario file that the library leaves to Python."""

import math
import os
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from feelbench import _native

_LARGEST_FILE_MB = 10


class Section:
    """A TOML table, whose keys may be in any letter case. `title` names it in messages."""

    def __init__(self, title: str, table: object, keys: Sequence[str] | None = None) -> None:
        if not isinstance(table, dict):
            raise ValueError(f"{title} must be a table of name = value")
        self.title = title
        self.entries: dict[str, Any] = {key.strip().lower(): it for key, it in table.items()}
        if len(self.entries) < len(table):
            raise ValueError(f"{title} has a key twice, in different letter cases")
        for key in self.entries if keys else ():
            one_of(f"key of {title}", key, keys or ())

    @classmethod
    def of_file(cls, path: Path) -> Self:
        text = _native.read_text_file(os.fsencode(path), _LARGEST_FILE_MB)
        try:
            table = tomllib.loads(text.decode(errors="replace"))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise ValueError(f"not valid TOML: {error}") from None
        return cls("the file", table, _native.SCENARIO_FILE_KEYS)

    def __contains__(self, key: str) -> bool:
        return key in self.entries

    def text(self, key: str, default: str = "") -> str:
        value = self.entries.get(key, default)
        if not isinstance(value, str) or re.search(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]", value):
            raise ValueError(f"{key} in {self.title} must be a line of text in quotes")
        return value.strip()

    def number(self, key: str, default: float | None, low: float, high: float) -> float:
        """Without a default, it is required."""
        if (value := self.entries.get(key, default)) is None:
            raise ValueError(f"{self.title} needs {key}")
        try:
            number = float(value)
        except (TypeError, ValueError):
            number = math.nan
        if not low <= number <= high:
            bounds = f"from {low:g} to {high:g}"
            raise ValueError(f"{key} in {self.title} must be {bounds}, not {value!r:.80}")
        return number

    def listed(self, key: str, most: int) -> list[Any]:
        """One item alone counts as a list."""
        value = self.entries.get(key, [])
        items = value if isinstance(value, list) else [value]
        if len(items) > most:
            raise ValueError(f"{key} in {self.title} can have up to {most:,} items")
        return items


def one_of(what: str, given: str, names: Sequence[str]) -> str:
    """Raises a ValueError with the nearest name."""
    return names[_native.find_name(what, given.encode(), list(names))]
