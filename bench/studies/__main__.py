import importlib
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from checkout import ROOT, write_results
from feelbench._report.document import Table
from feelbench._report.runner import ExperimentRunner
from feelbench._report.stored import stored

# The claims come first, since some of them are timed.
TOPICS = (
    "report",
    "engines",
    "search",
    "godot",
    "display",
    "devices",
    "jump",
    "movement",
    "levels",
    "swords",
    "duels",
    "matches",
    "tops",
    "normals",
    "slices",
    "runner",
    "robots",
    "ropes",
    "caves",
    "learning",
    "ppo",
    "tasks",
    "benchmark",
    "games",
)


def measure(topic: str, runner: ExperimentRunner) -> dict[str, Any]:
    parts = {}
    for study in importlib.import_module(f"studies.{topic}").STUDIES:
        found = study(runner)
        blocks = [stored(it) for it in ([found] if isinstance(found, Table) else found)]
        commands = [it.command for it in runner.take_sources() if it.command]
        parts[study.__name__] = {"commands": commands, "blocks": list(filter(None, blocks))}
    return parts


def main() -> None:
    topics = sys.argv[1:] or TOPICS
    if unknown := set(topics) - set(TOPICS):
        sys.exit(f"there is no study of {', '.join(unknown)}; there are {', '.join(TOPICS)}")
    os.chdir(ROOT)  # The commands name their files from here.
    with tempfile.TemporaryDirectory() as folder:
        runner = ExperimentRunner(Path(folder))
        for topic in topics:
            write_results(f"studies/{topic}", {"parts": measure(topic, runner)})


main()
