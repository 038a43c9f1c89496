"""Compares the working tree with a commit and with the pinned baseline, and prints Markdown.

Exits with 1 if a benchmark is slower, and with 2 if the comparison could not be made.
"""

import argparse
import fnmatch
import json
import sys
from pathlib import Path

from gate import trees
from gate.comparison import Comparison, compare
from gate.landed import landed_commit
from gate.report import chart_points, markdown
from gate.standalone import GateError
from gate.standalone.git import commit_named
from gate.suite import Package, Suite

LANDED = "landed"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("./dev bench", description=__doc__)
    parser.add_argument(
        "--against",
        required=True,
        metavar="REF",
        help=f"a commit, branch or tag, or '{LANDED}' for the main that this work started from",
    )
    parser.add_argument(
        "--json",
        type=Path,
        metavar="FILE.json",
        help="for github-action-benchmark; by default, build/gate.json",
    )
    parser.add_argument("files", nargs="*", metavar="FILE.toml|FOLDER", help="to gate as well")
    arguments = parser.parse_intermixed_args()
    if arguments.json is None:
        arguments.json = trees.ROOT / "build" / "gate.json"
    elif arguments.json.suffix.lower() != ".json" or not arguments.json.parent.is_dir():
        parser.error(f"--json takes a .json file in a folder that exists, not {arguments.json}")
    for name in arguments.files:
        if not Path(name).exists():
            parser.error(f"there is no file or folder {name!r}")
    return arguments


def say(text: str) -> None:
    print(f"gate: {text}", file=sys.stderr)


def suite_of(tree: Path, files: list[str]) -> Suite | None:
    program = trees.build_suite(tree)
    if program is None:
        return None
    counter = trees.build(trees.ROOT, "instruction_counter") / "bench" / "libinstruction_counter.so"
    folder = trees.build_package(tree)
    return Suite(program, files, Package(folder, counter) if folder else None)


def run_gate(against: str, files: list[str], json_path: Path) -> bool:
    rules = trees.rules_of(trees.ROOT)
    ref = landed_commit(trees.ROOT) if against == LANDED else against
    titles = {commit_named(trees.ROOT, ref): against}
    if rules.baseline:
        titles.setdefault(commit_named(trees.ROOT, rules.baseline), "the pinned baseline")
    earlier = {commit: trees.check_out(commit) for commit in titles}
    trees.keep_only(earlier.values())

    say(f"building the working tree, {' and '.join(titles.values())}")
    suites = {tree: it for tree in (trees.ROOT, *earlier.values()) if (it := suite_of(tree, files))}
    say("counting instructions")
    in_turn = list(suites.values())
    for index, suite in enumerate(in_turn):
        suite.survey(in_turn[:index])
    now = suites[trees.ROOT]
    if now.errors:
        raise GateError("\n".join(f"{name}: {error}" for name, error in now.errors.items()))
    for entry in rules.accepted:
        if not fnmatch.filter(now.names, entry.benchmarks):
            say(f"the accepted {entry.benchmarks!r} matches no benchmark")

    passed = True
    for commit, tree in earlier.items():
        title = f"{titles[commit]} ({commit[:7]})"
        comparison = Comparison(title, added=now.names)
        if tree in suites:
            say(f"timing against {title}")
            comparison = compare(title, suites[tree], trees.rules_of(tree), now, rules)
        print(markdown(comparison), flush=True)
        passed = passed and not comparison.regressions
    json_path.write_text(json.dumps(chart_points(now), indent=2) + "\n")
    return passed


def main() -> int:
    arguments = parse_arguments()
    try:
        return 0 if run_gate(arguments.against, arguments.files, arguments.json) else 1
    except (GateError, OSError, UnicodeError) as error:
        say(str(error))
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
