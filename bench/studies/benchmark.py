"""What the stored results of the benchmark's baselines show."""

from pathlib import Path

import feelbench as fb
from feelbench._benchmark.baselines import BASELINES
from feelbench._benchmark.evaluation import Tally
from feelbench._benchmark.leaderboard import entries_of, rankings, score_text
from feelbench._benchmark.protocol import CONDITIONS, NOMINAL, SCENARIOS
from feelbench._report.document import Block, Heading, Table, Text
from feelbench._report.runner import ExperimentRunner
from studies.baselines import CONTROLS, PUBLISHED, PUBLISHED_CONTROLS


def _tally_in(file: Path) -> Tally:
    found = fb.benchmark.load(file)
    if found._tally is None:
        raise ValueError(f"'{file}' is partial: {found.missing}")
    return found._tally


def _tallies() -> dict[str, Tally]:
    return {it: _tally_in(PUBLISHED / f"{it}.json") for it in BASELINES}


def leaderboard(_: ExperimentRunner) -> list[Block]:
    blocks = rankings(entries_of(sorted(PUBLISHED.glob("*.json"))))
    return [Text(it.text, "good") if isinstance(it, Heading) else it for it in blocks]


def tasks_at_nominal(_: ExperimentRunner) -> Table:
    tallies = _tallies()
    rows = [
        [name, *(score_text(it.over([NOMINAL], [task])) for it in tallies.values())]
        for task, name in SCENARIOS.items()
    ]
    return Table(["Task", *tallies], rows)


def conditions(_: ExperimentRunner) -> Table:
    tallies = _tallies()
    rows = [
        [name, *(score_text(it.over([name])) for it in tallies.values())] for name in CONDITIONS
    ]
    return Table(["Condition", *tallies], rows)


def controls(_: ExperimentRunner) -> Table:
    rows = []
    for control, _frames in CONTROLS:
        tally = _tally_in(PUBLISHED_CONTROLS / f"{control.name}.json")
        scores = (tally.over(it) for it in ([], [NOMINAL], ["latency_50"]))
        rows.append([control.name, control.notes, *map(score_text, scores)])
    return Table(["Control", "What it is", "Score", NOMINAL, "latency_50"], rows)


STUDIES = (leaderboard, tasks_at_nominal, conditions, controls)
