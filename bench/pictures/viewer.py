"""The screenshots, and the film of the README's match."""

import subprocess
from pathlib import Path

import feelbench as fb
from checkout import PROGRAM
from feelbench._scenarios.catalogue import is_task

MOMENTS = {
    "jump": "--set stick=1",
    "course": "--at 2.6",
    "chase": "--at 4",
    "ragdoll": "--at 2",
    "biped": "--at 3.1",
    "grapple": "--at 2.6",
    "seeded_course": "--set difficulty=1 --seed 2 --at 11.3",
    "rope": "--at 1.9",
    "sword_swing": "--at 0.25",
    "sword_clash": "--at 0.3",
    "sword_match": "--at 5",
    "wall_ride": "--at 0.9",
    "top_battle": "--at 3",
    "slice": "--seed 3",
    "gravity_runner": "--at 6",
    "engine_trial": "--engine bullet --at 0.6",
}


def screenshot(path: Path, words: str) -> None:
    subprocess.run([PROGRAM, "view", *words.split(), "--screenshot", path], check=True)


def photograph(folder: Path) -> None:
    screenshot(
        folder / "viewer.png", "jump --set stick=1 --set jitter=0.2 --ghost fps=15 --at 0.75"
    )
    for name in (it for it in fb.scenarios() if not is_task(fb.describe(it))):
        words = f"{name} {MOMENTS.get(name, '')} --size 640x360 --no-panels"
        screenshot(folder / f"view_{name}.png", words)
    match = fb.run("sword_match", left="blocker", rounds_to_win=1)
    match.save_gif(folder / "match.gif", start_s=max(0, match.metrics["elapsed_s"] - 7))
