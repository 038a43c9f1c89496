"""`feelbench plot`, which the binary reaches as the program `feelbench-plot`."""

import argparse
import sys
import warnings
from pathlib import Path
from typing import NoReturn

from feelbench._plot import chart_of, save
from feelbench._results import load_results


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def _parser() -> _Parser:
    parser = _Parser(
        prog="feelbench plot",
        description="Plot a metric of a result table against a swept parameter, a panel per engine",
        allow_abbrev=False,
    )
    parser.add_argument("table", metavar="FILE.csv", type=Path, help="From feelbench run")
    parser.add_argument("--x", metavar="PARAMETER", help="Across (the one with the most values)")
    parser.add_argument(
        "--y",
        metavar="METRIC",
        help="Up: also METRIC_spread or METRIC_CHOICE_share (the first metric)",
    )
    parser.add_argument(
        "--by",
        metavar="PARAMETER",
        action="append",
        default=[],
        help="A line for each of its values (every other swept parameter)",
    )
    parser.add_argument("-o", "--out", metavar="FILE", help="A .png, .svg or .pdf (FILE.png)")
    return parser


def _plot() -> None:
    flags = _parser().parse_args()
    with warnings.catch_warnings(record=True) as caught:
        table = load_results(flags.table)
    for warning in caught:
        _tell(f"warning: {warning.message}")
    out = Path(flags.out or flags.table.with_suffix(".png"))
    if out.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise ValueError(f"the plot's name must end in .png, .svg or .pdf, not '{out}'")
    save(chart_of(table, flags.x, flags.y, flags.by), str(out))
    _tell(f"wrote '{out}'")


def _tell(message: str) -> None:
    print(f"feelbench: {message}", file=sys.stderr)


def main() -> int:
    try:
        _plot()
    except OSError as error:
        _tell(
            f"cannot write '{error.filename}': {error.strerror}"
            if error.filename
            else str(error.strerror)
        )
        return 2
    except ValueError as error:
        _tell(str(error))
        return 2
    except KeyboardInterrupt:
        _tell("interrupted")
        return 130
    return 0
