"""Whether each task of the benchmark earns its place."""

import numpy as np
from numpy.typing import NDArray

import feelbench as fb
from feelbench._benchmark.protocol import EPISODES, NOMINAL, SCENARIOS
from feelbench._benchmark.suite import current_suite
from feelbench._benchmark.trial import Trial
from feelbench._core.statistics import estimate
from feelbench._report.document import Cell, Measured, Table
from feelbench._report.estimates import Interval
from feelbench._report.runner import ExperimentRunner
from studies import blind
from studies.baselines import PUBLISHED

SOLVER_SEEDS = 144
_SOLVER_CHANGES: list[tuple[str, dict[str, object]]] = [
    ("box2d", {"solver_iterations": 1}),
    ("box2d", {"box2d_warm_starting": False}),
    ("bullet", {"solver_iterations": 1}),
    ("bullet", {"bullet_cfm": 0.1}),
]


def cell_of(scores: NDArray[np.float64]) -> Measured:
    found = estimate(scores)
    return Measured(Interval(*(round(found[it], 2) for it in ("mean", "ci_low", "ci_high"))))


def bot_scores(task: str, seeds: int, **params: object) -> NDArray[np.float64]:
    table = fb.sweep(SCENARIOS[task], params=params, seeds=seeds, first_seed=700_000, returns=True)
    return current_suite().tasks[task].scores_of(table["return"].to_numpy())


def blind_players(_: ExperimentRunner) -> Table:
    rows: list[list[Cell]] = []
    for task, name in SCENARIOS.items():
        idle = (
            current_suite()
            .tasks[task]
            .scores_of(Trial(task, 0, NOMINAL, "idle", EPISODES).returns())
        )
        constant = blind.best_constant(task, seeds=6)
        periodic = blind.best_periodic(task, seeds=6, generations=20, children=24)
        rows.append([name, *map(cell_of, (idle, constant.scores, periodic.scores))])
    return Table(["Task", "Idle", "Best of 100 constants", "Best periodic"], rows)


def bots(_: ExperimentRunner) -> Table:
    scores = fb.benchmark.load(PUBLISHED / "bot.json").scores
    table = scores.pivot_table("score", "condition", "task", sort=False)
    rows = [[str(name), *(f"{it:.2f}" for it in row)] for name, row in table.iterrows()]
    return Table(["Condition", *(SCENARIOS[it] for it in table.columns)], rows)


def solver(_: ExperimentRunner) -> Table:
    rows: list[list[Cell]] = []
    for task, name in SCENARIOS.items():
        usual = {it: bot_scores(task, SOLVER_SEEDS, engine=it) for it in fb.engines()}
        changes = [
            bot_scores(task, SOLVER_SEEDS, engine=engine, **change) - usual[engine]
            for engine, change in _SOLVER_CHANGES
        ]
        rows.append([name, *map(cell_of, [*usual.values(), *changes])])
    changed = ["Box2D, 1 iteration", "No warm start", "Bullet, 1 iteration", "CFM 0.1"]
    return Table(["Task", "Box2D", "Bullet", *changed], rows)


STUDIES = (blind_players, bots, solver)
