"""The benchmark: six frozen tasks, fourteen conditions and one score.

`TASKS` has their Gymnasium ids, and `CONDITIONS` each condition's parameters. `TRACKS` has each
`redraw` that a player may be trained with, and `FRAMES` the most that one training may play.
"""

from feelbench._benchmark import protocol as _protocol
from feelbench._benchmark.baselines import train
from feelbench._benchmark.evaluate import evaluate
from feelbench._benchmark.evaluation import Evaluation
from feelbench._benchmark.leaderboard import leaderboard
from feelbench._benchmark.method import Method
from feelbench._benchmark.protocol import FRAMES, TASKS
from feelbench._benchmark.result_file import load

# Copies, so that a change to one cannot change the protocol.
CONDITIONS = {name: dict(it) for name, it in _protocol.CONDITIONS.items()}
TRACKS = {name: dict(it) for name, it in _protocol.TRACKS.items()}

__all__ = [
    "CONDITIONS",
    "FRAMES",
    "TASKS",
    "TRACKS",
    "Evaluation",
    "Method",
    "evaluate",
    "leaderboard",
    "load",
    "train",
]
