"""One episode."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from feelbench import _native
from feelbench._arguments import text_of
from feelbench._captures import tell_about
from feelbench._draft import AnyScenario, Draft, Script
from feelbench._players import Players


@dataclass(frozen=True, kw_only=True)
class Result:
    """What an episode measured."""

    metrics: dict[str, Any]
    """By name. An outcome is a string, and a metric with no value is NaN."""
    steps: int
    """The number of physics steps."""
    status: str
    """`ok`, `clamped` if the engine capped a velocity, or `diverged`."""
    state_hash: str
    """The same for two episodes only if every body moved the same way at every step."""
    trace: pd.DataFrame | None = field(repr=False, compare=False)
    """If asked for, a row per physics step: `t_s`, `dt_s`, the actions and the observations."""


def run(
    scenario: AnyScenario,
    /,
    *,
    seed: int = 0,
    trace: bool = False,
    script: Script | None = None,
    policy: Players = None,
    **params: Any,
) -> Result:
    """Runs one episode of a scenario, given by name, as a scenario file or as a class.

    `script` replaces the scenario's own input with events such as `{"at_s": 0.1, "jump": 1}`.
    `policy` plays the first seat, or is a dict by seat: see `sweep`.
    Other keywords set parameters. `capture` takes a path or an array of seconds,
    `heightmap` a path or a 2-D array, and `arena` a name or a dict.
    """
    draft = Draft(scenario, None, params, script, policy)
    draft.set_seeds(b"1")
    draft.set_first_seed(text_of(seed))
    job = _native.Job(draft)
    if job.points() > 1:
        swept = ", ".join(job.swept())
        raise ValueError(f"{scenario} sweeps {swept}; give each one value, or use sweep()")
    tell_about(job.assets(), job.warnings())
    metrics, steps, status, state_hash, columns, values = job.play(bool(trace))
    return Result(
        metrics=metrics,
        steps=steps,
        status=status,
        state_hash=state_hash,
        trace=pd.DataFrame(values.reshape(steps, len(columns)), columns=columns) if trace else None,
    )
