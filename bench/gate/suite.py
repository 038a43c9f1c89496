"""Measuring one build: its C++ suite, and its Python package."""

import hashlib
import json
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gate.standalone import GateError

LEAST_TIME_S = 0.01

# Without -S, an editable install would take the place of the package that is measured.
_PYTHON_WORK = [sys.executable, "-S", "-P", str(Path(__file__).with_name("python_work.py"))]
_ENDING = "(/iterations:1)?/real_time$"


@dataclass(frozen=True)
class Count:
    instructions: int
    state_hash: str
    feel: dict[str, float]


@dataclass(frozen=True)
class Package:
    folder: Path
    counter: Path
    """The library through which Python starts and stops Callgrind."""

    def environment(self) -> dict[str, str]:
        path = os.pathsep.join([str(self.folder), sysconfig.get_path("purelib")])
        return {"PYTHONPATH": path, "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}


class Suite:
    def __init__(
        self, program: Path, scenario_files: Sequence[str] = (), package: Package | None = None
    ) -> None:
        self._command = [str(program), *scenario_files]
        self._package = package
        self.counts: dict[str, Count] = {}
        self.errors: dict[str, str] = {}
        self.names: list[str] = []
        self.times_us: dict[str, list[float]] = {}

    def survey(self, surveyed: Iterable["Suite"] = ()) -> None:
        """Counts what can be counted, and lists all that the gate can run.

        Counts repeat, so they are taken from a suite in `surveyed` that has the same code.
        """
        for other in surveyed:
            if self._digest() == other._digest():
                self.counts, self.errors, self.names = other.counts, other.errors, other.names
                return
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(self._count, self._listed("counted")))
        self.names = [name for name in self._listed("timed") if name not in self.errors]

    def time_us(self, name: str) -> float:
        """From a process of its own, so that no one layout of memory favours a build."""
        result = self._result(name)
        if result.get("error_occurred"):
            raise GateError(f"{name}: {result['error_message']}")
        self.times_us.setdefault(name, []).append(result["real_time"])
        return float(result["real_time"])

    def _count(self, name: str) -> None:
        """In a process of its own too, since the heap that another leaves would move the count."""
        with tempfile.TemporaryDirectory() as folder:
            callgrind = ["valgrind", "-q", "--tool=callgrind", "--instr-atstart=no"]
            callgrind.append(f"--callgrind-out-file={folder}/out")
            result = self._result(name, callgrind)
            if result.get("error_occurred"):
                self.errors[name] = result["error_message"]
                return
            (total,) = re.findall(rb"^totals: (\d+)", Path(folder, "out").read_bytes(), re.M)
        # Only the suite's own counters have a space in their names.
        feel = {key: value for key, value in result.items() if " " in key}
        self.counts[name] = Count(int(total), result["label"], feel)

    def _digest(self) -> bytes:
        files = sorted(self._package.folder.rglob("*")) if self._package else []
        code = [Path(self._command[0]), *(it for it in files if it.suffix in (".py", ".so"))]
        return hashlib.sha256(b"".join(map(Path.read_bytes, code))).digest()

    def _listed(self, kind: str) -> list[str]:
        listed = self._printed([*self._command, f"--gate={kind}", "--benchmark_list_tests"])
        listed += self._printed(_PYTHON_WORK) if self._package else ""
        return [re.sub(_ENDING, "", line) for line in listed.splitlines()]

    def _result(self, name: str, callgrind: Sequence[str] = ()) -> dict[str, Any]:
        if self._package and name.startswith("python/"):
            counter = [str(self._package.counter)] if callgrind else []
            return dict(json.loads(self._printed([*callgrind, *_PYTHON_WORK, name, *counter])))
        literal = re.sub(r"[.[\\(){*+?|^$]", r"\\\g<0>", name)
        flags = [f"--benchmark_filter=^{literal}{_ENDING}", "--benchmark_format=json"]
        flags.append("--gate=counted" if callgrind else f"--benchmark_min_time={LEAST_TIME_S}")
        printed = self._printed([*callgrind, *self._command, *flags])
        (result,) = json.loads(printed, strict=False)["benchmarks"]
        return dict(result)

    def _printed(self, command: list[str]) -> str:
        environment = os.environ | (self._package.environment() if self._package else {})
        done = subprocess.run(command, capture_output=True, text=True, env=environment)
        if done.returncode != 0:
            raise GateError(done.stderr.strip() or f"{command} ended with {done.returncode}")
        return done.stdout
