"""Keeps a scoring in its result file as it goes, and never loses an earlier one."""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from feelbench._benchmark.evaluation import Record, Run
from feelbench._benchmark.method import Method
from feelbench._benchmark.result_file import bytes_of, read_record
from feelbench._core.arguments import StrPath
from feelbench._core.output import output, write_file


class Destination:
    """While an earlier result stands in `out`, the new one grows in a draft beside it."""

    def __init__(self, out: StrPath, resume: bool) -> None:
        self._out, self._draft = os.fspath(out), f"{os.fspath(out)}.draft"
        has_draft, has_result = Path(self._draft).is_file(), Path(out).is_file()
        self._file = self._draft if has_draft or (has_result and not resume) else self._out
        self._earlier: dict[str, Record] = {}
        for file in [self._out] * has_result + [self._draft] * has_draft:
            with self._with_remedy(file):
                self._earlier[file] = read_record(file)
        self.resumed = self._earlier.get(self._file) if resume else None

    @property
    def method(self) -> Method | None:
        """That of the latest scoring here, which must be of the same players."""
        return next((it.method for it in reversed(self._earlier.values())), None)

    def check(self, record: Record) -> None:
        for file, earlier in self._earlier.items():
            check = _check_resumes if earlier is self.resumed else _check_replaces
            with self._with_remedy(file):
                check(earlier, record, file)

    @contextlib.contextmanager
    def _with_remedy(self, file: str) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            if file != self._draft:
                raise
            raise ValueError(f"{error}. Deleting that draft drops its unfinished scoring") from None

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
        Path(self._file).unlink()


def _are_same_players(first: Record, second: Record) -> bool:
    def are_same(one: Run, other: Run) -> bool:
        """A player that is seldom random can repeat an episode by chance."""
        is_random = one.is_random or other.is_random
        return one.player == other.player if is_random else one.hash == other.hash

    counts = [{task: len(runs) for task, runs in it.runs.items()} for it in (first, second)]
    return counts[0] == counts[1] and all(
        all(map(are_same, runs, second.runs[task])) for task, runs in first.runs.items()
    )


def _has_random_players(*records: Record) -> bool:
    return any(run.is_random for it in records for runs in it.runs.values() for run in runs)


def _check_resumes(earlier: Record, record: Record, file: str) -> None:
    is_random = _has_random_players(earlier, record)
    causes = {
        "other players": not _are_same_players(earlier, record),
        f"{earlier.episodes} episodes, not {record.episodes}": earlier.episodes != record.episodes,
        "another suite": earlier.suite != record.suite,
        "other versions of feelbench or the engines": earlier.versions != record.versions,
        f"the method {earlier.method.name!r}": is_random
        and earlier.method.name != record.method.name,
    }
    if found := [cause for cause, holds in causes.items() if holds]:
        raise ValueError(f"'{file}' cannot be resumed, since it has {', and '.join(found)}")
    if is_random and not earlier.unplayed():
        raise _unknown_players(file)


def _check_replaces(earlier: Record, record: Record, file: str) -> None:
    if not _are_same_players(earlier, record):
        raise ValueError(f"'{file}' holds the results of other players; name another file")
    if _has_random_players(earlier, record):
        raise _unknown_players(file)
    if earlier.episodes > record.episodes:
        raise ValueError(f"'{file}' holds more episodes than this would; name another file")


def _unknown_players(file: str) -> ValueError:
    return ValueError(
        f"'{file}' holds the results of players that do not repeat their play, so these may be "
        "others; name another file, or resume it if it is unfinished"
    )
