"""A game's process: its pipes, its log and its limits."""

import contextlib
import os
import re
import select
import signal
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from feelbench._games.game import GameError, Launch
from feelbench._games.scratch import scratch

MOST_LOG_MB = 20
LONGEST_LINE = 1 << 20

_KEPT_LOG_BYTES = 1500
_KEPT_LOG_LINES = 12
_CHECK_MS = 100
_ENDING_MS = 2
_CONTROL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class GameProcess:
    """`check` is called ten times a second while it waits, and raises to stop the wait."""

    def __init__(self, launch: Launch, home: Path, check: Callable[[], None]) -> None:
        self._check, self._scratch, self._folder = check, scratch(), home.parent
        self._log, self._log_bytes = b"", 0
        self._received = b""
        self._is_ending = False
        its_input, self._input = os.pipe()
        self._output, its_output = os.pipe()
        self._log_pipe, its_log = os.pipe()
        self._pipes = [self._input, self._output, self._log_pipe]
        pipes = {"FEELBENCH_IN": f"/dev/fd/{its_input}", "FEELBENCH_OUT": f"/dev/fd/{its_output}"}
        try:
            self._process = self._scratch.start(
                launch.command,
                cwd=launch.folder,
                env={**_environment_in(home), **launch.environment, **pipes},
                stdin=subprocess.DEVNULL,
                stdout=its_log,
                stderr=its_log,
                pass_fds=(its_input, its_output),
            )
        except OSError as error:
            self._close_pipes()
            name = Path(launch.command[0]).name
            raise GameError("crashed", f"'{name}' cannot be run: {error.strerror}") from None
        finally:
            for pipe in (its_input, its_output, its_log):
                os.close(pipe)
        os.set_blocking(self._input, False)
        self._poll = select.poll()
        for pipe in (self._output, self._log_pipe):
            self._poll.register(pipe, select.POLLIN)

    def close(self) -> None:
        if self._pipes:
            self._scratch.stop(self._process)
            self._close_pipes()

    def send(self, text: str) -> None:
        """If the game has gone, it is the next `receive` that says why."""
        data = text.encode()
        try:
            is_whole = os.write(self._input, data) == len(data)
        except BrokenPipeError:
            return
        except BlockingIOError:
            is_whole = False
        if not is_whole:
            self.fail("broke_protocol", "the game does not read what it is sent")

    def receive(self, deadline_s: float) -> str | None:
        """The next line, or None at the deadline, which is by `time.monotonic`."""
        while (end := self._received.find(b"\n")) < 0:
            if len(self._received) > LONGEST_LINE:
                self.fail("broke_protocol", f"the game sent a line of over {LONGEST_LINE} bytes")
            if time.monotonic() > deadline_s:
                return None
            if not self._wait() and self._ending():
                self._fail_at_ending()
        line, self._received = self._received[:end], self._received[end + 1 :]
        return line.decode(errors="replace")

    def finish(self, deadline_s: float) -> str:
        """Waits for a program that speaks no protocol, and gives the end of its log."""
        while self._wait() or not self._ending():
            if time.monotonic() > deadline_s:
                self.fail("hung", "the game took too long to prepare")
        return self.log()

    def fail(self, cause: str, reason: str) -> NoReturn:
        with contextlib.suppress(GameError):
            self._wait(is_brief=True)
        raise GameError(cause, reason, self.log())

    def log(self) -> str:
        """Its end, without the scratch folder's name, which would differ from run to run."""
        text = _CONTROL_CODES.sub("", self._log.decode(errors="replace"))
        text = text.replace(f"{self._folder}/game/", "").replace(f"{self._folder}/", "")
        return "\n".join([it for it in text.splitlines() if it.strip()][-_KEPT_LOG_LINES:])

    def _wait(self, *, is_brief: bool = False) -> bool:
        """Whether anything came."""
        has_come = False
        for pipe, _ in self._poll.poll(_ENDING_MS if self._is_ending or is_brief else _CHECK_MS):
            data = os.read(pipe, 1 << 16)
            has_come |= bool(data)
            if not data:
                self._poll.unregister(pipe)
                self._is_ending = True
            elif pipe == self._output:
                self._received += data
            else:
                self._keep(data)
        if not self._received:
            self._check()
        return has_come

    def _keep(self, data: bytes) -> None:
        self._log = (self._log + data)[-_KEPT_LOG_BYTES:]
        self._log_bytes += len(data)
        if self._log_bytes > MOST_LOG_MB * 1e6:
            raise GameError("flooded", f"the game printed over {MOST_LOG_MB} MB", self.log())

    def _ending(self) -> os.waitid_result | None:
        """It stays a zombie, so that the ID of its group cannot go to another."""
        return os.waitid(os.P_PID, self._process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)

    def _fail_at_ending(self) -> None:
        ending = self._ending()
        if self._wait(is_brief=True) or ending is None:
            return
        if ending.si_code != os.CLD_EXITED:
            self.fail("crashed", f"the game crashed ({signal.strsignal(ending.si_status)})")
        if ending.si_status != 0:
            self.fail("crashed", f"the game crashed with exit code {ending.si_status}")
        self.fail("quit", "the game quit")

    def _close_pipes(self) -> None:
        while self._pipes:
            os.close(self._pipes.pop())


def _environment_in(home: Path) -> dict[str, str]:
    """The user's, but with no display or sound, and with `home` for all that a game saves."""
    hidden = ("XDG_", "WAYLAND_", "DBUS_", "DISPLAY")
    return {
        "PYTHONUSERBASE": str(Path.home() / ".local"),
        **{name: value for name, value in os.environ.items() if not name.startswith(hidden)},
        "HOME": str(home),
        "TMPDIR": str(home),
        "XDG_RUNTIME_DIR": str(home),
        "SDL_AUDIODRIVER": "dummy",
        "SDL_VIDEODRIVER": "dummy",
    }
