"""The takes of one move, each played when it is first needed."""

import dataclasses
import functools
from collections.abc import Callable, Iterator

from feelbench._audit.clocks import Clocks, Take
from feelbench._audit.findings import Finding
from feelbench._audit.paths import gap_by_frame
from feelbench._audit.subject import Played, Subject
from feelbench._games.moves import Move


class Trial:
    def __init__(
        self, subject: Subject, move: Move, clocks: Clocks, check: Callable[[], None]
    ) -> None:
        self.move, self.clocks = move, clocks
        self.signals = list(subject.units)
        self._subject, self._check = subject, check
        self._played: dict[Take, Played] = {}
        self._dead_end: Played | None = None
        self.again = functools.cache(dataclasses.replace)
        """A take's twin, which is played afresh."""
        self.cut = functools.cache(Take.with_long_frames_cut)

    def played(self, take: Take) -> Played:
        if take not in self._played:
            self._played[take] = self._dead_end or self._subject.play(take, self._check)
        return self._played[take]

    def give_up(self, played: Played) -> None:
        """No other take could go better than this one."""
        self._dead_end = played

    def certain_takes(self) -> list[Take]:
        """Those that every signal needs, the longest first."""
        usual = self.clocks.usual
        return [*self.clocks.steady[::-1], *self.clocks.uneven, self.again(usual)]

    @functools.cached_property
    def between_frames(self) -> list[Take]:
        return self.clocks.between_frames()

    @functools.cached_property
    def on_other_engines(self) -> list[Take]:
        usual = self.clocks.usual
        return [
            dataclasses.replace(usual, engine=it, condition=it)
            for it in self._subject.other_engines
        ]

    def responds(self) -> bool:
        """Whether its input changes any signal."""
        moved, idle = self.played(self.clocks.usual), self.played(self.clocks.idle)
        gaps = (gap_by_frame(moved.path(it), idle.path(it)) for it in self.signals)
        return len(moved.times_s) != len(idle.times_s) or any(it.size > 0 for it in gaps)

    def breakdowns(self) -> Iterator[Finding]:
        """One for each way in which its takes have failed."""
        found: dict[tuple[str, str], tuple[str, list[str]]] = {}
        for take in sorted(self._played, key=lambda it: it is not self.clocks.usual):
            played = self._played[take]
            if played is self._dead_end and take is not self.clocks.usual:
                continue
            texts = {("", played.failure.cause): str(played.failure)} if played.failure else {}
            for signal in self.signals:
                if len(played.times_s) > 1 and not played.has_values(signal):
                    texts[signal, "watch_failed"] = played.watch_errors.get(signal, "it gave NaN")
            for key, text in texts.items():
                found.setdefault(key, (text, []))[1].append(take.condition)
        for (signal, cause), (text, conditions) in found.items():
            names = list(dict.fromkeys(conditions))
            yield Finding(self.move.name, signal, cause, names[0], detail=text, conditions=names)

    def passing_errors(self) -> dict[str, str]:
        """Of the watches that failed in some frames only."""
        takes = [self._played[it] for it in self.clocks.steady]
        return {s: text for it in takes for s, text in it.watch_errors.items() if it.has_values(s)}
