"""Writes files, by the library's one mechanism for that."""

import contextlib
import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from feelbench import _native
from feelbench._core.arguments import StrPath, text_of

if TYPE_CHECKING:
    import pandas as pd


@contextlib.contextmanager
def claimed(path: StrPath, inputs: Iterable[StrPath | bytes] = ()) -> Iterator[_native.OutputFile]:
    """Refuses at once a path that cannot be written, is being written, or is one of `inputs`."""
    file = _native.OutputFile(text_of(path), [text_of(it) for it in inputs])
    try:
        yield file
    finally:
        file.release()


@contextlib.contextmanager
def output(path: StrPath, inputs: Iterable[StrPath | bytes] = ()) -> Iterator[io.BytesIO]:
    """A buffer for a claimed path, which replaces the file only if the block ends well."""
    with claimed(path, inputs) as file:
        buffer = io.BytesIO()
        yield buffer
        file.finish_with(buffer.getvalue())


def write_file(path: StrPath, content: bytes) -> None:
    with claimed(path) as file:
        file.finish_with(content)


def csv_of(table: "pd.DataFrame", digits: int | None = None) -> bytes:
    """As a result table is written, so that no text can become a formula in a spreadsheet."""
    columns = [_cells_of(cells, digits) for _, cells in table.items()]
    return _native.csv_of([text_of(name) for name in table.columns], columns, len(table))


def _cells_of(cells: "pd.Series[Any]", digits: int | None) -> NDArray[Any] | list[bytes]:
    if cells.dtype.kind in "iu":
        return cells.to_numpy(np.int64)
    if cells.dtype.kind == "f":
        rounded = cells if digits is None else cells.map(lambda it: float(f"{it:.{digits}g}"))
        return rounded.to_numpy(np.float64)
    return [b"" if gap else _text_of_cell(it) for it, gap in zip(cells, cells.isna(), strict=True)]


def _text_of_cell(cell: object) -> bytes:
    return text_of(cell).lower() if isinstance(cell, bool | np.bool_) else text_of(cell)


def claim_folder(folder: Path) -> Path:
    if folder.is_dir() and any(folder.iterdir()):
        raise ValueError(f"'{folder}' is not empty; name a new folder, so that nothing is lost")
    folder.mkdir(parents=True, exist_ok=True)
    return folder
