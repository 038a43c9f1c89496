"""What the benchmarks share."""

import json
import os
import platform
import re
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

import feelbench as fb

PROGRAM = Path(sys.executable).with_name("feelbench")


def run_bare(
    program: Path, engine: str, repeats: int, episodes: Sequence[Sequence[float]]
) -> tuple[list[tuple[float, float]], float]:
    """Each episode's steps and result from a bare engine loop, and the seconds for all repeats."""
    lines = "\n".join(" ".join(map(repr, episode)) for episode in episodes)
    printed = subprocess.check_output([program, engine, str(repeats)], input=lines, text=True)
    *figures, seconds = map(float, printed.split())
    return list(zip(figures[::2], figures[1::2], strict=True)), seconds


def on_one_core(contender: Callable[[], float]) -> float:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        return contender()
    finally:
        os.sched_setaffinity(0, cores)


def quartiles(values: Sequence[float]) -> list[float]:
    return [round(float(value), 2) for value in np.quantile(values, [0.25, 0.5, 0.75])]


def write_report(path: Path, peer_versions: Mapping[str, str], figures: Mapping[str, Any]) -> None:
    """Writes and prints the figures, under the command, machine and versions that gave them."""
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    versions = fb.sweep("jump").attrs["versions"] | {"python": platform.python_version()}
    report = {
        "command": "./dev bench",
        "machine": f"{os.cpu_count()} cores of {''.join(processor[:1]) or platform.machine()}",
        "versions": versions | peer_versions,
        **figures,
    }
    text = json.dumps(report, indent=2)
    # A list of numbers reads best on one line.
    text = re.sub(r"\[[^][{}\"]*\]", lambda numbers: json.dumps(json.loads(numbers[0])), text)
    path.write_text(text + "\n")
    print(text)
