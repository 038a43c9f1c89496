"""Keeps a scoring in its result file as it goes, and never loses an earlier one."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from feelbench._benchmark.evaluation import Record
from feelbench._benchmark.result_file import bytes_of, read_record
from feelbench._core.output import output, write_file


class Destination:
    """While an earlier result stands in `out`, the new one grows in a draft beside it."""

    def __init__(self, out: Path, resume: bool) -> None:
        draft = out.with_name(f"{out.name}.draft")
        self._out, self._resume = out, resume
        self._file = draft if draft.exists() or (out.exists() and not resume) else out
        self._earlier = {it: read_record(it) for it in (out, self._file) if it.exists()}
        self.resumed = self._earlier.get(self._file) if resume else None

    def check(self, record: Record) -> None:
        for file, earlier in self._earlier.items():
            check = _check_resumes if earlier is self.resumed else _check_replaces
            check(earlier, record, file)

    @contextlib.contextmanager
    def saver(self, record: Record) -> Iterator[Callable[[], None]]:
        """Gives what saves the record as it then is."""

        def save() -> None:
            write_file(self._file, bytes_of(record))

        if self._file == self._out:
            yield save
            return
        with output(self._out) as replacement:
            yield save
            replacement.write(bytes_of(record))
        self._file.unlink()


def _hashes_in(record: Record) -> dict[str, list[str]]:
    return {task: [run.hash for run in runs] for task, runs in record.runs.items()}


def _has_random_players(record: Record) -> bool:
    return any(run.is_random for runs in record.runs.values() for run in runs)


def _check_resumes(earlier: Record, record: Record, file: Path) -> None:
    is_random = _has_random_players(record)
    differ = {
        "players": _hashes_in(earlier) != _hashes_in(record),
        **{
            it: getattr(earlier, it) != getattr(record, it)
            for it in ("episodes", "suite", "versions")
        },
        "methods": is_random and earlier.method.name != record.method.name,
    }
    if changed := [name for name, it in differ.items() if it]:
        raise ValueError(f"'{file}' cannot be resumed, since its {' and '.join(changed)} differ")
    if is_random and not earlier.unplayed():
        raise _unknown_players(file)


def _check_replaces(earlier: Record, record: Record, file: Path) -> None:
    if _hashes_in(earlier) != _hashes_in(record):
        raise ValueError(f"'{file}' holds the results of other players; name another file")
    if _has_random_players(record):
        raise _unknown_players(file)
    if earlier.episodes > record.episodes:
        raise ValueError(f"'{file}' holds more episodes than this would; name another file")


def _unknown_players(file: Path) -> ValueError:
    return ValueError(
        f"'{file}' holds the results of players that do not repeat their play, so these may be "
        "others; name another file, or resume it if it is unfinished"
    )
