"""The temporary folder and the child processes of games, none of which outlives feelbench."""

import atexit
import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any


class Scratch:
    """One process's. A keeper in a session of its own clears up, even after a kill."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="feelbench-game-"))
        self._owner = os.getpid()
        self._keeper = subprocess.Popen(
            [sys.executable, "-I", "-S", Path(__file__).with_name("keeper.py"), self.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            bufsize=0,
            cwd="/",
            start_new_session=True,
        )
        atexit.register(self.clear)

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.path))

    def start(self, *arguments: Any, **options: Any) -> "subprocess.Popen[bytes]":
        """As `Popen`, in a process group of its own."""
        process: subprocess.Popen[Any] = subprocess.Popen(
            *arguments, start_new_session=True, **options
        )
        self._tell(process.pid)
        return process

    def stop(self, process: "subprocess.Popen[bytes]") -> None:
        """Kills it with all that it has started. It must not have been waited for."""
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        self._tell(-process.pid)
        process.wait()

    def clear(self) -> None:
        if os.getpid() == self._owner and self._keeper.stdin:
            self._tell(0)
            self._keeper.stdin.close()
            self._keeper.wait()

    def _tell(self, group: int) -> None:
        if self._keeper.stdin and not self._keeper.stdin.closed:
            self._keeper.stdin.write(b"%d\n" % group)


_lock = threading.Lock()
_scratches: dict[int, Scratch] = {}
"""By process, since a forked child must clear up only its own."""


def scratch() -> Scratch:
    with _lock:
        return _scratches.get(os.getpid()) or _scratches.setdefault(os.getpid(), Scratch())
