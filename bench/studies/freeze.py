"""Measures what a new version of the benchmark's suite rests on. It never rewrites one."""

import json
import sys
from dataclasses import asdict

import feelbench as fb
from feelbench._benchmark.protocol import EPISODES, NOMINAL, SCENARIOS
from feelbench._benchmark.suite import TASKS_FILE, FrozenTask
from feelbench._benchmark.trial import Trial
from feelbench._scenarios.players import names_in

_LEAST_PROGRESS = {"top_task": -1}


def frozen(task: str) -> FrozenTask:
    description = fb.describe(SCENARIOS[task])
    seat = description["seats"][0]
    low, high = (Trial(task, 0, NOMINAL, it, EPISODES).returns() for it in ("random_input", "bot"))
    return FrozenTask(
        random_input=float(low.mean()),
        bot=float(high.mean()),
        failure=seat["rewards"][0]["weight"] * _LEAST_PROGRESS.get(SCENARIOS[task], 0),
        limit_s=next(
            it["default"] for it in description["parameters"] if it["name"] == "duration_s"
        ),
        observations=names_in(seat, "observations"),
        actions=names_in(seat, "actions"),
    )


if __name__ == "__main__":
    if TASKS_FILE.exists():
        sys.exit(f"{TASKS_FILE.name} is frozen; a change needs a new SUITE_VERSION")
    TASKS_FILE.write_text(json.dumps({it: asdict(frozen(it)) for it in SCENARIOS}, indent=1) + "\n")
