"""What the stored results of the benchmark's baselines show."""

import feelbench as fb
from feelbench._benchmark.baselines import BASELINES
from feelbench._benchmark.evaluation import Tally
from feelbench._benchmark.leaderboard import entries_of, rankings, score_text
from feelbench._benchmark.protocol import CONDITIONS, NOMINAL, SCENARIOS
from feelbench._report.document import Block, Heading, Table, Text
from feelbench._report.runner import ExperimentRunner
from studies.baselines import PUBLISHED


def _tallies() -> dict[str, Tally]:
    return {it: Tally(fb.benchmark.load(PUBLISHED / f"{it}.json")._record) for it in BASELINES}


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


STUDIES = (leaderboard, tasks_at_nominal, conditions)
