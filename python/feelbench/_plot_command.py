"""`feelbench plot`, which the binary reaches as the program `feelbench-plot`."""

from pathlib import Path

from feelbench._plot import chart_of, draw, save
from feelbench._results import load_results
from feelbench._verb import Parser, exit_code_of, tell


def _parser() -> Parser:
    parser = Parser(
        "plot", "Plot a metric of a result table against a swept parameter, a panel per engine"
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


def _plot() -> int:
    flags = _parser().parse_args()
    table = load_results(flags.table)
    out = Path(flags.out or flags.table.with_suffix(".png"))
    if out.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise ValueError(f"the plot's name must end in .png, .svg or .pdf, not '{out}'")
    save(lambda: draw(chart_of(table, flags.x, flags.y, flags.by)), str(out))
    tell(f"wrote '{out}'")
    return 0


def main() -> int:
    return exit_code_of(_plot)
