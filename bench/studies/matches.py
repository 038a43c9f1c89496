"""Whether `sword_match` is a believable fight, on seeds that its tactics never met."""

import numpy as np

from feelbench._report.document import Table
from feelbench._report.runner import ExperimentRunner
from studies.tables import Measure, across, grid, headings, mean, most, share, total

SEEDS = 60


def believable(runner: ExperimentRunner) -> Table:
    measures: dict[str, Measure] = {
        "Bodies touch, % of the time (under 10)": mean("100 * touching_share"),
        "A blade is inside the rival, % (under 10)": mean("100 * inside_share"),
        "Hits that are traded, % (under 25)": mean("100 * traded_share"),
        "The deepest hilt, m (0)": most("hilt_depth_m"),
        "The median round, s (8 or more)": lambda it: it.observed("round_s", np.median),
        "Rounds that time out, % (under 2)": share("outcome == 'timeout'"),
        "Rounds in which a blade tunnels (0)": total("tunnelled"),
        "The left wins, % (about 50)": share("outcome == 'left'"),
    }
    rounds = runner.run("sword_match_believable", SEEDS)
    rows = [(name, across(rounds, "fps", it)) for name, it in measures.items()]
    others = {
        "Skill 2 beats skill 0.5, % (80 or more)": ("skill", "outcome == 'left'"),
        "Swings that pass a guard on their line, % (under 50)": ("guard", "left_hits > 0"),
        "Those that pass an upright guard, %": ("open", "left_hits > 0"),
    }
    for name, (file, holds) in others.items():
        rows.append((name, across(runner.run(f"sword_match_{file}", SEEDS), "fps", share(holds))))
    return grid(["Check (bound)"], headings(rounds, "fps", " fps"), rows)


STUDIES = (believable,)
