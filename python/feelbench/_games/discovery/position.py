"""Picks the player's position from the numbers that respond to keys."""

import difflib
import math
from collections.abc import Sequence

import numpy as np

from feelbench._games.discovery import vocabulary
from feelbench._games.discovery.probes import PRESS_S, RELEASE_SHARE, Array, Response, frame_at

_LONGEST_DELAY_S = 0.6
"""What responds later than this is something that the player has run into."""
_LARGEST_STEP = 0.4
"""Of the whole way. A speed or a flag covers more than that in one frame."""
_LEAST_SCORE = 1
_LEAST_SCORE_APART = 4
_LEAST_REACH_APART = 0.1
"""Of the first axis's. A rectangle moves by less when its sprite turns."""


def position_among(responses: Sequence[Response]) -> dict[str, Response]:
    """By axis. It is empty if none of them is like a position."""
    scores = {it.expression: _score(it) for it in responses if _may_be_position(it, responses)}
    likely = [it for it in responses if scores.get(it.expression, 0) >= _LEAST_SCORE]
    if not likely:
        return {}
    first = max(likely, key=lambda it: scores[it.expression])
    position = {_axis_of(first): first}
    other_axis = "y" if "x" in position else "x"
    others = [it for it in likely if _axis_of(it) == other_axis and _goes_with(it, first)]
    if others:
        position[other_axis] = max(
            others, key=lambda it: scores[it.expression] + _kinship(it, first)
        )
    elif twin := _twin_of(first, responses):
        position[other_axis] = twin
    return dict(sorted(position.items()))


def _may_be_position(number: Response, responses: Sequence[Response]) -> bool:
    effects = _prompt_effects(number).values()
    if not effects or vocabulary.names_no_position(number.expression):
        return False
    if any(map(_is_gradual, effects)):
        return True
    # A player on a grid moves in steps, as a menu's cursor does.
    twin = _twin_of(number, responses)
    is_on_grid = vocabulary.names_player(number.expression) or bool(twin and twin.effects())
    return is_on_grid and vocabulary.axis_named(number.expression) is not None


def _score(number: Response) -> float:
    effects = list(_prompt_effects(number).values())
    signs = {np.sign(it[np.abs(it).argmax()]) for it in effects}
    values = np.nan_to_num([*number.held.values()])
    return (
        vocabulary.likeness_to_position(number.expression)
        + 1.0 * any(map(_is_gradual, effects))
        + 1.0 * any(map(_is_smooth, effects))
        + 1.0 * any(map(_lasts, effects))
        + 1.0 * (len(signs) > 1)
        + 1.0 * bool((values % 1).any())
        - 3.0 * _is_timer(number)
        - 0.2 * math.sqrt(min(map(_delay_frames, effects)))
    )


def _prompt_effects(number: Response) -> dict[str, Array]:
    longest = frame_at(_LONGEST_DELAY_S)
    return {key: it for key, it in number.effects().items() if _delay_frames(it) <= longest}


def _delay_frames(effect: Array) -> int:
    return int(np.argmax(effect[frame_at(PRESS_S) :] != 0))


def _steps(effect: Array) -> Array:
    """Each frame's, as a share of the whole way."""
    steps: Array = np.abs(np.diff(effect)) / np.abs(effect).max()
    return steps


def _is_gradual(effect: Array) -> bool:
    """Whether it sets off in small steps. Later it may wrap round, or start again."""
    steps = _steps(effect)
    first_steps = steps[steps > 0][:3]
    return len(first_steps) == 3 and bool(first_steps.max() <= _LARGEST_STEP)


def _is_smooth(effect: Array) -> bool:
    return bool(_steps(effect).max() <= _LARGEST_STEP)


def _lasts(effect: Array) -> bool:
    """Whether it stays after the key is let go, as a speed does not."""
    return bool(abs(effect[-1]) > 0.9 * abs(effect[round(RELEASE_SHARE * len(effect)) - 1]) > 0)


def _is_timer(number: Response) -> bool:
    """Whether left and right both take it the same way, as they do the phase of a walk."""
    early = frame_at(PRESS_S) + 5
    effects = [it for key, it in number.effects().items() if vocabulary.is_sideways(key)]
    signs = [np.sign(it[early]) for it in effects if it[early]]
    is_unnamed = vocabulary.axis_named(number.expression) is None
    return is_unnamed and len(signs) > 1 and len(set(signs)) == 1


def _axis_of(number: Response) -> str:
    if named := vocabulary.axis_named(number.expression):
        return named
    if number.expression.endswith("[0]"):
        return "x"
    effects = _prompt_effects(number)
    strongest = max(effects, key=lambda key: np.abs(effects[key][: frame_at(2 * PRESS_S)]).max())
    return "x" if vocabulary.is_sideways(strongest) else "y"


def _twin_of(number: Response, responses: Sequence[Response]) -> Response | None:
    """The same thing's other coordinate, if that ever changes."""
    name = vocabulary.other_axis_of(number.expression)
    twins = (it for it in responses if it.expression == name and it is not number)
    return next((it for it in twins if it.effects() or np.ptp(it.idle) > 0), None)


def _goes_with(number: Response, first: Response) -> bool:
    """A second axis that is not kept beside the first must make a stronger case."""
    goes_far = _reach(number) >= _LEAST_REACH_APART * _reach(first)
    return _is_beside(number, first) or (goes_far and _score(number) >= _LEAST_SCORE_APART)


def _reach(number: Response) -> float:
    return float(max(np.abs(it).max() for it in number.effects().values()))


def _is_beside(number: Response, first: Response) -> bool:
    """Whether both are fields of one object, or both are plain variables."""
    owners = {it.expression.replace("[", ".").rpartition(".")[0] for it in (number, first)}
    return len(owners) == 1


def _kinship(number: Response, first: Response) -> float:
    """Of the numbers for the other axis, the one kept nearest to the first is likeliest."""
    likeness = difflib.SequenceMatcher(None, number.expression, first.expression).ratio()
    is_twin = number.expression == vocabulary.other_axis_of(first.expression)
    return 2 * is_twin + _is_beside(number, first) + likeness
