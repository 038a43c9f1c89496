"""`feelbench audit`."""

import logging
import sys

from feelbench._audit.audit import Request, carry_out, rates_of
from feelbench._audit.clocks import RATES
from feelbench._audit.wording import terminal_lines
from feelbench._commands.parser import Parser, exit_code_of, settings_of
from feelbench._core.output import csv_of


def _parser() -> Parser:
    parser = Parser(
        "audit", "Find what depends on the frame rate, in a scenario or a real game, and say why"
    )
    target = "A scenario, a recording, or a game's folder or file. Its code runs with your rights"
    parser.add_argument("target", metavar="SCENARIO|FILE|GAME", help=target)
    parser.add_argument("--fps", metavar="A,B,C", help="The steady rates (20,30,60,120,240)")
    parser.add_repeated("--capture", "FILE", "Frame times to try too")
    parser.add_repeated("--move", "NAME", "Only these moves (all)")
    parser.add_repeated("--set", "NAME=VALUE", "A scenario's parameter")
    parser.add_argument("--scenario", metavar="FILE.py", help="The code of a recording or a file")
    parser.add_argument("--runtime", metavar="PROGRAM", help="The game's love, Python or Godot")
    parser.add_argument("--threads", metavar="N", type=int, help="Games at once (one per core)")
    parser.add_argument("--csv", action="store_true", help="Print the table")
    parser.add_argument("--junit", metavar="FILE.xml", help="A case for each move and signal")
    parser.add_argument("--out", metavar="FOLDER", help="For a page with the paths overlaid")
    return parser


def _audit() -> int:
    flags = _parser().parse_args()
    logging.basicConfig(format="feelbench: %(message)s")
    table_stream, sys.stdout = sys.stdout, sys.stderr  # For what a scenario prints.
    params = settings_of("--set", flags.set)
    audited = carry_out(
        Request(
            target=flags.target,
            rates=RATES if flags.fps is None else rates_of(flags.fps),
            captures=flags.capture,
            moves=flags.move,
            params=params | ({"scenario": flags.scenario} if flags.scenario else {}),
            runtime=flags.runtime,
            threads=flags.threads,
            out=flags.out,
            junit=flags.junit,
        )
    )
    lines = terminal_lines(audited.findings, audited.units)
    print(*lines, sep="\n", file=sys.stderr if flags.csv else table_stream)
    if flags.csv:
        table_stream.buffer.write(csv_of(audited.table()))
    table_stream.flush()  # So that a full disk is an error here.
    return int(any(it.fails for it in audited.findings))


def main() -> int:
    return exit_code_of(_audit)
