"""Audits the small controllers in python/tests/controllers/, whose faults are known."""

import json
import tempfile
import tomllib
from pathlib import Path

import pandas as pd

import feelbench as fb
from checkout import ROOT

FOLDER = ROOT / "python" / "tests" / "controllers"
ANSWERS: dict[str, dict[str, str]] = tomllib.loads((FOLDER / "answers.toml").read_text())
"""The cause of each controller's fault, by framework. A sound one has an empty cause."""

_MOVES = """
[[move]]
name = "run"
script = [{ at_s = 0.2, right = 1 }, { at_s = 0.9, right = 0 }]
duration_s = 1.5

[[move]]
name = "jump"
script = [{ at_s = 0.2, space = 1 }, { at_s = 0.3, space = 0 }]
duration_s = 1.5
"""


def file_text(framework: str, name: str) -> str:
    if framework == "scenario":
        return f"scenario = {json.dumps(f'{FOLDER}/scenarios.py:{name}')}\n{_MOVES}"
    hero = "Hero.position" if framework == "godot" else "hero"
    return (
        f"[game]\npath = {json.dumps(str(FOLDER / framework))}\nargs = ['{name}']\n"
        f"watch = {{ x = '{hero}.x', y = '{hero}.y' }}\n{_MOVES}"
    )


def audited(framework: str, name: str) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "controller.toml")
        file.write_text(file_text(framework, name))
        return fb.audit(file)


def faults_in(table: pd.DataFrame) -> set[str]:
    return set(table.loc[table["fails"], "cause"])
