"""What the commands share: their flags, messages and exit codes."""

import argparse
import errno
import sys
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn

from feelbench import _native
from feelbench._scenarios.failures import failure_of

if TYPE_CHECKING:
    import pandas as pd

_DISK_FAILURES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
"""These break a run, where other errors of files are bad input."""


class Parser(argparse.ArgumentParser):
    def __init__(self, verb: str, description: str) -> None:
        super().__init__(prog=f"feelbench {verb}", description=description, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise ValueError(message)

    def add_repeated(self, flag: str, metavar: str, help: str) -> None:
        self.add_argument(flag, metavar=metavar, action="append", default=[], help=help)


def tell(message: str) -> None:
    print(f"feelbench: {message}", file=sys.stderr)


def show(table: "pd.DataFrame", *, index: bool = False) -> None:
    print(table.to_string(index=index, float_format="{:.4g}".format), end="\n\n")


def settings_of(flag: str, texts: list[str]) -> dict[str, str]:
    settings = {}
    for text in texts:
        name, _, value = text.partition("=")
        if not value:
            raise ValueError(f"{flag} takes NAME=VALUE, not {text!r}")
        settings[name.strip()] = value
    return settings


def range_or_list(text: str) -> Any:
    """LO:HI as a tuple of numbers, or A,B,C as a list."""
    if ":" not in text:
        return [item.strip() for item in text.split(",")]
    try:
        low, high = (int(end) if end.isdigit() else float(end) for end in text.split(":"))
    except ValueError:
        raise ValueError(f"a range must be LO:HI, not {text!r}") from None
    return low, high


def _telling_of_failures(verb: Callable[[], int]) -> int:
    """Whatever a user's scenario raises is told with its traceback."""
    try:
        return verb()
    except BaseException as error:
        if (failure := failure_of(error)) is None:
            raise
        tell(failure.text)
        return 2 if failure.is_from_loading else 1


def exit_code_of(verb: Callable[[], int]) -> int:
    """Runs a command, and turns what it raises or warns of into the binary's lines and codes."""
    warnings.showwarning = lambda message, *_: tell(f"warning: {message}")
    _native.allow_forking()
    try:
        return _telling_of_failures(verb)
    except OSError as error:
        tell(
            f"'{error.filename}': {error.strerror}"
            if error.filename
            else str(error.strerror or error)
        )
        return 1 if error.errno in _DISK_FAILURES else 2
    except (MemoryError, RuntimeError) as error:
        tell(str(error) or "there is not enough memory")
        return 1
    except (ValueError, ImportError) as error:
        tell(str(error))
        return 2
    except KeyboardInterrupt:
        tell("interrupted")
        return 130
