"""Each cause that an audit can find, in plain words."""

from typing import NamedTuple


class Cause(NamedTuple):
    meaning: str
    cure: str
    always_fails: bool = True
    """Otherwise it fails only past a tolerance that the user sets."""


CAUSES = {
    "not_repeatable": Cause(
        "differs between two runs of the same clock",
        "Take all randomness from one seeded generator, and all time from the frame's length.",
    ),
    "per_frame": Cause(
        "is changed or counted once a frame",
        "Multiply speeds and forces by dt, ease by exp(-rate * dt), count seconds and not frames, "
        "and keep positions as floats. Or run the logic on a fixed step.",
    ),
    "step_size": Cause(
        "has an error that grows with the frame",
        "Move by the frame's mean velocity, sweep for collisions, and count timers in seconds, to "
        "part-way through a frame. Or run the logic on a fixed step.",
    ),
    "lost_time": Cause(
        "falls behind when frames are long",
        "Divide a long frame into several steps, instead of capping dt or counting on a frame cap.",
    ),
    "input_timing": Cause(
        "depends on where in a frame the input falls",
        "Take each press's time from its event, and not from the frame that handles it.",
        always_fails=False,
    ),
    "judder": Cause(
        "moves unevenly from frame to frame",
        "Draw a blend of the last two fixed steps.",
        always_fails=False,
    ),
    "engine": Cause(
        "differs between the physics engines",
        "Tune on the engine that ships, or rely less on contacts and joints.",
        always_fails=False,
    ),
}
"""Those that a signal can have."""

BREAKDOWNS = (
    "crashed",
    "quit",
    "hung",
    "flooded",
    "broke_protocol",
    "not_ready",
    "watch_failed",
    "diverged",
)
"""The ways in which a move can fail to be measured."""
