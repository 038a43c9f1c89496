"""`feelbench benchmark`."""

import argparse
import sys

from feelbench._benchmark.baselines import BASELINES, train
from feelbench._benchmark.evaluate import evaluate_as
from feelbench._benchmark.leaderboard import leaderboard
from feelbench._benchmark.protocol import EPISODES, FRAMES, SCENARIOS, TASKS, TRACKS
from feelbench._commands.executor import add_executor, executor_at
from feelbench._commands.parser import Parser, exit_code_of, tell

_STEPS = {
    "train": "Train a baseline on the six tasks",
    "score": "Score trained policies or a built-in player, and write a result file",
    "leaderboard": "Rank result files in one page",
}


def _add_running(parser: Parser) -> None:
    parser.add_argument("--resume", action="store_true", help="Finish the run in --out")
    parser.add_argument("--threads", metavar="N", type=int, help="One per core by default")
    add_executor(parser)


def _train(parser: Parser) -> None:
    parser.add_argument("-o", "--out", metavar="FOLDER", help="New or empty (the baseline's name)")
    parser.add_argument(
        "--baseline", metavar="|".join(BASELINES), default="timed", help="Which (timed)"
    )
    parser.add_argument("--seeds", metavar="N", type=int, default=1, help="Trainings of a task (1)")
    parser.add_argument("--seed", metavar="K", type=int, default=0, help="Of the first (0)")
    parser.add_repeated("--task", "TASK", "Only these (all)")
    parser.add_argument(
        "--frames", metavar="N", type=float, default=FRAMES, help=f"For each ({FRAMES})"
    )
    _add_running(parser)
    flags = vars(parser.parse_args(sys.argv[2:]))
    out = flags.pop("out") or flags["baseline"].lower()
    with executor_at(flags.pop("executor")) as executor:
        train(out, tasks=flags.pop("task") or TASKS, executor=executor, **flags)
    tell(f"wrote '{out}'; feelbench benchmark score takes that folder")


def _score(parser: Parser) -> None:
    parser.add_argument(
        "players",
        metavar="PLAYERS",
        nargs="+",
        help="Policies, folders of them, bot, idle or random_input",
    )
    parser.add_argument("-o", "--out", metavar="FILE.json", help="The result file (none)")
    parser.add_argument("--episodes", metavar="N", type=int, help=f"In a condition ({EPISODES})")
    parser.add_argument("--name", help="Of the method (a baseline's own, or the folder's)")
    parser.add_argument("--track", metavar="|".join(TRACKS), help="That it was trained on")
    parser.add_argument("--frames", metavar="N", type=float, help="That each training played")
    parser.add_argument("--notes", metavar="TEXT", help="The rest of the method")
    _add_running(parser)
    flags = vars(parser.parse_args(sys.argv[2:]))
    fields = {it: flags.pop(it) for it in ("name", "track", "frames", "notes")}
    said = {name: it for name, it in fields.items() if it is not None}
    with executor_at(flags.pop("executor")) as executor:
        found = evaluate_as(said, executor=executor, **flags)
    scores = found.scores
    names = scores["task"].map(SCENARIOS).str.removesuffix("_task")
    table = scores.assign(task=names).pivot_table("score", "condition", "task", sort=False)
    print(
        table.rename_axis(index=None, columns=None).to_string(float_format="{:z.2f}".format),
        end="\n\n",
    )
    print(found)
    if diverged := scores["diverged"].sum():
        tell(f"warning: {diverged} episodes diverged, and count as failures")


def _leaderboard(parser: Parser) -> None:
    parser.add_argument("results", metavar="FILE.json|FOLDER", nargs="+", help="Result files")
    parser.add_argument(
        "-o",
        "--out",
        metavar="FILE.html",
        default="leaderboard.html",
        help="The page (leaderboard.html)",
    )
    flags = parser.parse_args(sys.argv[2:])
    table = leaderboard(flags.results, flags.out)
    print(
        table.astype({"rank": "string"})
        .fillna({"rank": "", "track": "", "worst_condition": ""})
        .to_string(index=False, na_rep="", float_format="{:z.3f}".format)
    )
    tell(f"wrote '{flags.out}'")


def _benchmark() -> int:
    parser = Parser("benchmark", "Train baselines, score players on six tasks, and rank them")
    parser.formatter_class = argparse.RawTextHelpFormatter
    parser.add_argument(
        "step", choices=_STEPS, help="\n".join(f"{name}: {it}" for name, it in _STEPS.items())
    )
    step = parser.parse_args(sys.argv[1:2]).step
    {"train": _train, "score": _score, "leaderboard": _leaderboard}[step](
        Parser(f"benchmark {step}", _STEPS[step])
    )
    return 0


def main() -> int:
    return exit_code_of(_benchmark)
