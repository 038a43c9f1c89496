"""What scenarios there are."""

from typing import Any

from feelbench import _native
from feelbench._scenarios.builder import AnyScenario, SweepBuilder


def scenarios() -> list[str]:
    """The names of the scenarios."""
    return _native.scenario_names()


def describe(scenario: AnyScenario, /) -> dict[str, Any]:
    """A scenario's `parameters`, `metrics`, `presets` and `seats`, as `describe --json` prints."""
    return SweepBuilder(scenario).description


def is_task(description: dict[str, Any]) -> bool:
    """Whether it is one of the benchmark's, whose observations all lie within 1."""
    return bool(description["family"] == "task")
