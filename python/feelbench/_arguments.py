"""Turns Python arguments into the text that the library reads from flags and files."""

import itertools
import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from feelbench import _native

StrPath: TypeAlias = str | os.PathLike[str]
Grid: TypeAlias = Mapping[str, Any] | pd.DataFrame
Script: TypeAlias = Iterable[Mapping[str, Any]]


def text_of(value: object) -> bytes:
    """A name, value or path as it would be typed. A float's text reads back as the same float."""
    text = os.fsencode(value if isinstance(value, bytes | os.PathLike) else str(value))
    if b"\0" in text:
        raise ValueError(f"{value!r} holds a null character")
    return text


def tree_text_of(tree: object) -> bytes:
    """A dict as JSON. A string is already a name or JSON."""
    if not isinstance(tree, Mapping):
        return text_of(tree)
    try:
        return text_of(json.dumps(tree, default=_plain))
    except (TypeError, RecursionError) as error:
        raise ValueError(f"a tree can hold only dicts, lists, numbers and names: {error}") from None


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"it has a {type(value).__name__}")


def heights_of(heights: ArrayLike) -> NDArray[Any]:
    """As the kernels take them, copied only if they need to be."""
    array = np.asarray(heights)
    if array.ndim != 2:
        raise ValueError(f"heights must be a 2-D array, not one of shape {array.shape}")
    _native.check_map_size(*array.shape)
    if np.ma.is_masked(heights):
        raise ValueError("heights has masked samples; fill them in first")
    if array.dtype.kind == "u" and array.itemsize <= 2:
        return np.require(array, array.dtype.newbyteorder("="), ["C", "A"])
    if array.dtype.kind != "f":
        raise ValueError(
            f"heights must be uint8, uint16 or floats, not {array.dtype}, whose full range would "
            "be a guess; convert them with astype"
        )
    with np.errstate(over="ignore"):  # What overflows is refused later, with its position.
        return np.require(array, np.float32, ["C", "A"])


def draft_of(
    scenario: StrPath, grid: Grid | None, params: Mapping[str, Any], script: Script | None
) -> _native.Draft:
    draft = _native.Draft(text_of(scenario))
    settings = [(text_of(name), _value_of(draft, name, value)) for name, value in params.items()]
    draft.override_with(settings, [] if grid is None else _axes_of(draft, grid))
    if script is not None:
        draft.set_script([_fields_of(event) for event in script])
    return draft


def _is_single(value: object) -> bool:
    is_list = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    return not is_list or getattr(value, "ndim", 1) == 0


def _value_of(draft: _native.Draft, name: object, value: Any) -> bytes:
    if _is_single(value):
        return tree_text_of(value)
    if str(name).lower() == "heightmap":
        return text_of(draft.add_heights(heights_of(value)))
    if str(name).lower() != "capture":
        raise ValueError(f"{name} takes one value; to try several, put them in a sweep's grid")
    frames_s = np.ascontiguousarray(value, dtype=np.float64)
    if frames_s.ndim != 1:
        raise ValueError(f"capture must be a path or a 1-D array of seconds, not {frames_s.shape}")
    return text_of(draft.add_capture(frames_s))


def _axes_of(draft: _native.Draft, grid: Grid) -> list[_native.Axis]:
    if isinstance(grid, Mapping):
        return [_axis_of(draft, name, values) for name, values in grid.items()]
    if not isinstance(grid, pd.DataFrame):
        raise ValueError("a grid must be a dict of name: values, or a DataFrame of points")
    values = [
        _value_of(draft, name, value)
        for point in _up_to_limit(grid.itertuples(index=False, name=None))
        for name, value in zip(grid.columns, point, strict=True)
    ]
    return [_native.Axis([text_of(name) for name in grid.columns], values)]


def _axis_of(draft: _native.Draft, name: str, values: Any) -> _native.Axis:
    if isinstance(values, str):
        return _native.Axis.parse(text_of(name), text_of(values))
    if _is_single(values):
        values = [values]
    elif isinstance(values, set | frozenset):
        values = sorted(values)  # A set's own order changes from one process to the next.
    texts = [_value_of(draft, name, value) for value in _up_to_limit(values)]
    return _native.Axis([text_of(name)], texts)


def _up_to_limit(values: Iterable[Any]) -> list[Any]:
    listed = list(itertools.islice(values, _native.MOST_POINTS + 1))
    if len(listed) > _native.MOST_POINTS:
        raise ValueError(f"a sweep can have up to {_native.MOST_POINTS} points; split this one")
    return listed


def _fields_of(event: Mapping[str, Any]) -> list[tuple[bytes, bytes]]:
    if not isinstance(event, Mapping):
        raise ValueError('a script is a list of events, such as [{"at_s": 0.1, "jump": 1}]')
    return [
        (text_of(name), text_of(int(value) if isinstance(value, bool | np.bool_) else value))
        for name, value in event.items()
    ]
