"""Frame-time captures."""

import logging
import warnings
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from feelbench import _native
from feelbench._arguments import StrPath, text_of


def load_frame_times(path: StrPath, app: str | int | None = None) -> NDArray[np.float64]:
    """The frame times of a capture file, in seconds.

    `app` is a process name or ID. By default the busiest process other than the compositor is
    taken, and the `feelbench` logger says which at level INFO.
    """
    frames_s, info = _native.frame_times(text_of(path), text_of("" if app is None else app))
    tell_about([info])
    return frames_s


def tell_about(assets: Iterable[_native.AssetInfo], doubts: Iterable[str] = ()) -> None:
    """Tells a public function's caller what was chosen from input files, and any warnings."""
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=3)
    for asset in assets:
        if asset.choice:
            logging.getLogger("feelbench").info("%s", asset.choice)
        for warning in asset.warnings:
            warnings.warn(warning, stacklevel=3)
