"""The ids of the built-in environments."""

from typing import Any

import gymnasium

from feelbench._scenarios.builder import AnyScenario
from feelbench._scenarios.catalogue import describe, is_task, scenarios

_FASTEST_TASK_FPS = 300
"""Above the mean of every condition that the benchmark scores in."""


def id_of(scenario: str) -> str:
    return f"feelbench/{scenario.title().replace('_', '')}-v0"


def scenario_of(scenario: AnyScenario) -> AnyScenario:
    """The name that an id stands for. Anything else stays as it is."""
    if not str(scenario).startswith("feelbench/"):
        return scenario
    return next((it for it in scenarios() if id_of(it) == scenario), scenario)


def register_builtin() -> None:
    """Each scenario that takes actions is `feelbench/NameInCamelCase-v0`."""
    for name in scenarios():
        if (description := describe(name))["seats"]:
            gymnasium.register(
                id_of(name),
                entry_point="feelbench:Env",
                vector_entry_point="feelbench:VectorEnv",
                max_episode_steps=_most_steps(description),
                kwargs={"scenario": name},
            )


def _most_steps(description: dict[str, Any]) -> int | None:
    """A task's limit is in seconds, which come first. Wrappers need one in steps."""
    if not is_task(description):
        return None
    limit_s = next(it["default"] for it in description["parameters"] if it["name"] == "duration_s")
    return round(float(limit_s) * _FASTEST_TASK_FPS)
