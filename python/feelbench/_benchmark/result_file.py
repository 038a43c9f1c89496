"""The result file. Its scores are for people to read: loading works them out afresh."""

import json
import math
import re
from dataclasses import asdict
from typing import Any

import numpy as np

from feelbench import _native
from feelbench._benchmark.aggregate import Scores
from feelbench._benchmark.evaluation import Evaluation, Record, Run
from feelbench._benchmark.method import Method
from feelbench._benchmark.suite import Suite
from feelbench._core.arguments import StrPath, text_of

FORMAT = "feelbench-benchmark"
FORMAT_VERSION = 1
MOST_FILE_MB = 200
MOST_RUNS = 100
MOST_EPISODES = 1000


def bytes_of(record: Record) -> bytes:
    found = Evaluation(record)
    figures = ("missing", "score", "interval", "nominal", "worst", "kept")
    about = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "method": asdict(record.method),
        "partial": bool(found.missing),
        **{it: getattr(found, it) for it in figures},
        "versions": record.versions,
        "suite": record.suite.stored(),
        "episodes": record.episodes,
        "runs": {task: list(map(_stored, runs)) for task, runs in record.runs.items()},
    }
    text = json.dumps(about, indent=1)
    # A list of single values goes on one line. JSON has no line break inside a string.
    flat = re.sub(r"\[\n(?:[^][{}\n]*\n)+ *\]", lambda it: re.sub(r"\n *", "", it[0]), text)
    return (flat + "\n").encode()


def _stored(run: Run) -> dict[str, Any]:
    returns = {
        name: [None if math.isnan(it) else it for it in each.tolist()]
        for name, each in run.returns.items()
    }
    return {"player": run.player, "hash": run.hash, "returns": returns}


def read_record(path: StrPath) -> Record:
    text = _native.read_text_file(text_of(path), MOST_FILE_MB)
    try:
        stored = json.loads(text)
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            raise ValueError(f"its format is not {FORMAT}")
        if stored["format_version"] > FORMAT_VERSION:
            raise ValueError(f"this feelbench reads up to format_version {FORMAT_VERSION}")
        return _record_of(stored)
    except KeyError as error:
        problem = f"it lacks {error}"
    except (AttributeError, OverflowError, RecursionError, TypeError, ValueError) as error:
        problem = str(error)
    raise ValueError(f"'{path}' cannot be read as a benchmark result: {problem}")


def _record_of(stored: dict[str, Any]) -> Record:
    suite, episodes = Suite.of(stored["suite"]), stored["episodes"]
    if type(episodes) is not int or not 1 <= episodes <= MOST_EPISODES:
        raise ValueError(f"its episodes must be from 1 to {MOST_EPISODES}, not {episodes!r:.40}")
    runs = {}
    for task, listed in stored["runs"].items():
        unknown = {task} - {*suite.tasks} or {it for run in listed for it in run["returns"]} - {
            *suite.conditions
        }
        if unknown:
            raise ValueError(f"its suite has no {min(unknown)!r:.80}")
        if len(listed) > MOST_RUNS:
            raise ValueError(f"a task can have up to {MOST_RUNS} runs")
        runs[task] = [
            Run(
                run["player"],
                run["hash"],
                {name: _returns_of(it, episodes) for name, it in run["returns"].items()},
            )
            for run in listed
        ]
    return Record(suite, Method(**stored["method"]), stored["versions"], episodes, runs)


def _returns_of(listed: list[Any], episodes: int) -> Scores:
    are_numbers = all(it is None or (type(it) in (int, float) and abs(it) < 1e9) for it in listed)
    if len(listed) != episodes or not are_numbers:
        raise ValueError(f"each condition must have {episodes} returns, each a number or null")
    return np.array(listed, np.float64)


def load(path: StrPath, /) -> Evaluation:
    """Reads a result file that `evaluate` or `feelbench benchmark score` wrote."""
    return Evaluation(read_record(path))
