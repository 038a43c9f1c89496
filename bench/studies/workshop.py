"""A room full of things that move, and a player who fires at all of them."""

import math
from typing import Any

import numpy as np


def block(left: float, bottom: float, right: float, top: float, **more: Any) -> dict[str, Any]:
    return {"corners_m": [[left, bottom], [right, bottom], [right, top], [left, top]]} | more


WORKSHOP = [
    block(-9, -1, 9, 0),
    block(-9, 10, 9, 11),
    block(-9, -1, -8, 11),
    block(8, -1, 9, 11),
    {"corners_m": [[-1, 5], [0.2, 5.3], [-0.5, 6]]},
    block(2, 3, 2.06, 3.06),
    {"corners_m": [[4, 7], [6, 7.2], [6, 7.6], [4, 7.4]], "conveyor_m_s": 3},
    block(-6, 3, -5, 3.3, travel_m=[9, 1], period_s=5),
    block(-4, 2, -3, 2.5, travel_m=[-1, 6], period_s=3),
    block(1, 7, 2, 8, mass_kg=30, hung_from_m=[1.5, 10]),
    *(block(x_m, 0, x_m + 0.8, 0.8, mass_kg=10) for x_m in (-5, -2.5, 2, 5)),
]


def fire(at_s: float, angle_deg: float) -> dict[str, float]:
    x, y = math.cos(math.radians(angle_deg)), math.sin(math.radians(angle_deg))
    return {"at_s": at_s, "stick_x": x, "stick_y": y, "fire": 1}


def flail(seed: int, firings: int) -> list[dict[str, float]]:
    """Fires every way, hangs on for up to 2 s, and reels, runs and jumps at random."""
    random, at_s, script = np.random.default_rng(seed), 0.0, []
    for _ in range(firings):
        hands = {"move": random.uniform(-1, 1), "move_y": random.uniform(-0.5, 1)}
        hands["jump"] = int(random.integers(2))
        script.append(fire(at_s, random.uniform(-20, 200)) | hands)
        at_s += random.uniform(0.2, 2)
        script.append({"at_s": at_s - 0.05, "fire": 0, "jump": 0})
    return script
