"""Reading results/speed/, and writing its numbers and tables."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from checkout import read_results
from feelbench._core.engines import ENGINE_TITLES

TIMES = "\N{MULTIPLICATION SIGN}"

Quartiles = Sequence[float]


def report(name: str) -> dict[str, Any]:
    return read_results(f"speed/{name}")


def by_engine(name: str, *keys: str) -> list[Any]:
    """What lies under those keys for each engine. `{}` in a key stands for the engine's name."""
    found = []
    for engine in ENGINE_TITLES:
        value = report(name)
        for key in keys:
            value = value[key.format(engine)]
        found.append(value)
    return found


def crowds(way: str, figure: str) -> list[Any]:
    """A figure of one way to slice, for each number of enemies that has it."""
    ways = [it[way] for name, it in report("slices").items() if name.endswith("enemies")]
    return [figures[figure] for figures in ways if figure in figures]


def number(value: float) -> str:
    """To three digits, and no more than two decimals."""
    value = float(f"{value:.3g}")
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def times(quartiles: Quartiles) -> str:
    return number(quartiles[1]) + TIMES


def ratio(quartiles: Quartiles) -> str:
    return f"{times(quartiles)} ({number(quartiles[0])}\N{EN DASH}{number(quartiles[2])})"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = ([it.replace("|", r"\|") for it in row] for row in (header, *rows))
    lines = [f"| {' | '.join(row)} |" for row in cells]
    lines.insert(1, "|---" * len(header) + "|")
    return "\n".join(lines)


def engine_row(label: str, show: Callable[[Any], str], *where: str) -> list[str]:
    return [label, *map(show, by_engine(*where))]


def ratio_row(label: str, name: str, pair: str) -> list[str]:
    return engine_row(label, ratio, name, "{}", "ratio_quartiles", pair)


def engine_table(subject: str, *rows: list[str]) -> str:
    return table([subject, *ENGINE_TITLES.values()], rows)


def measured_on(name: str, text: str) -> str:
    version, machine = report(name)["versions"]["feelbench"], report(name)["machine"]
    return f"{text}\n\nMeasured with feelbench {version}, on {machine}."
