"""What version 1 of the benchmark fixes. None of it can change."""

from typing import Any

from feelbench import _native
from feelbench._core.arguments import text_of
from feelbench._envs.ids import id_of

SUITE_VERSION = 1

SCENARIOS = {
    id_of(it): it
    for it in (
        "platformer_task",
        "runner_task",
        "sword_task",
        "top_task",
        "biped_task",
        "grapple_task",
    )
}
TASKS = tuple(SCENARIOS)

NOMINAL = "nominal"
CONDITIONS: dict[str, dict[str, Any]] = {
    NOMINAL: {},
    "fps_20": {"fps": 20},
    "fps_30": {"fps": 30},
    "fps_144": {"fps": 144},
    "fps_240": {"fps": 240},
    "jitter": {"jitter": 0.3},
    "stalls": {"hitch_rate": 0.02, "hitch_s": 0.1},
    "latency_50": {"latency_s": 0.05},
    "latency_100": {"latency_s": 0.1},
    "bullet": {"engine": "bullet"},
    "bullet_30_jitter": {"engine": "bullet", "fps": 30, "jitter": 0.3},
    "device_alternating": {"device": "alternating"},
    "device_drifting": {"device": "drifting"},
    "device_stalling": {"device": "stalling"},
}
TRACKS: dict[str, dict[str, tuple[float, float]]] = {
    NOMINAL: {},
    "varied": {"fps": (40, 120), "jitter": (0, 0.1), "latency_s": (0, 0.025)},
}

FRAMES = 5_000_000
RUNS = 5
EPISODES = 48
"""It divides evenly among the fights' rivals and sides."""
FIRST_SEED = 1_000_000
"""Far from the seeds that people pick for training."""


def chosen(kind: str, name: object, names: list[str]) -> str:
    """In any letter case. An unknown name is refused with the nearest."""
    return names[_native.find_name(kind, text_of(name), names)]


def task_of(name: object) -> str:
    """The id of a task, from that or from its scenario's name."""
    ids = {short.lower(): it for it in TASKS for short in (it, it.removeprefix("feelbench/"))}
    return ids.get(str(name).lower()) or id_of(chosen("task", name, [*SCENARIOS.values()]))
