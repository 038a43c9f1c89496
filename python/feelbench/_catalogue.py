"""What scenarios there are."""

import json
from typing import Any

from feelbench import _native
from feelbench._arguments import text_of


def scenarios() -> list[str]:
    """The names of the scenarios."""
    return _native.scenario_names()


def describe(scenario: str, /) -> dict[str, Any]:
    """A scenario's `parameters`, `metrics`, `presets` and `seats`, as `describe --json` prints."""
    description: dict[str, Any] = json.loads(_native.describe(text_of(scenario)))
    return description
