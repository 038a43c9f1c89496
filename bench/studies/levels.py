"""Whether the seeded levels can always be passed, and whether their difficulty tells."""

from feelbench._report.document import Table
from feelbench._report.runner import ExperimentRunner
from studies.tables import across, grid, headings, share

SEEDS = 200
PLAYERS = {
    "The bot, by its rays": ("seeded_course", 0),
    "The track's own player": ("course", 0),
    "The same, up to 0.1 s early or late": ("course", 0.1),
    "Up to 0.2 s": ("course", 0.2),
}


def passed(runner: ExperimentRunner) -> Table:
    rows = []
    for player, (scenario, noise_s) in PLAYERS.items():
        runs = runner.run(
            scenario,
            SEEDS,
            difficulty=[0, 0.5, 1],
            track="seeded",
            duration_s=60,
            timing_noise_s=noise_s,
        )
        rows.append((player, across(runs, "difficulty", share("outcome == 'completed'"))))
    return grid(["Player"], [f"Difficulty {it}" for it in headings(runs, "difficulty")], rows)


STUDIES = (passed,)
