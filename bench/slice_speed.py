"""slice_speed.py BUILD REPORT.json: times the hit tests beside each other and the engines' rays."""

import io
import subprocess
import sys
from pathlib import Path
from typing import Any

import pandas as pd
from measuring import quartiles, write_report

ROUNDS = 21


def race(program: Path, enemies: int) -> dict[str, Any]:
    printed = subprocess.check_output([program, str(enemies), str(ROUNDS)], text=True)
    table = pd.read_csv(io.StringIO(printed))
    hits = table.groupby("contender", sort=False)["hits"].mean()
    if abs(hits["box2d_rays"] / hits["exact"] - 1) > 0.001:
        raise SystemExit(f"Box2D's rays and the exact test disagree:\n{hits}")
    times_ns = table.pivot_table(index="round", columns="contender", values="slice_ns")
    return {
        name: {
            "hits": round(float(hits[name]), 2),
            "slice_ns": round(float(times_ns[name].median())),
            "times_exact": quartiles(
                (times_ns[name] / times_ns["whole_exact" if "whole" in name else "exact"]).tolist()
            ),
        }
        for name in hits.index
    }


def main() -> None:
    program = Path(sys.argv[1]) / "slice_timer"
    figures = {f"{count} enemies": race(program, count) for count in (10, 100, 1000, 10_000)}
    write_report(Path(sys.argv[2]), {}, figures)


if __name__ == "__main__":
    main()
