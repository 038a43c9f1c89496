"""Source trees, and building in them what the benchmarks run."""

import compileall
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Collection
from pathlib import Path

from gate.rules import RULES_FILE, Rules, read_rules
from gate.standalone import GateError
from gate.standalone.git import export

ROOT = Path(__file__).parents[2]
CHECKOUTS = ROOT / "build" / "commits"


def check_out(commit: str) -> Path:
    """Leaves the clone's index and branches alone. The tree is kept, so it builds only once."""
    tree = CHECKOUTS / commit
    if not tree.is_dir():
        CHECKOUTS.mkdir(parents=True, exist_ok=True)
        unfinished = Path(tempfile.mkdtemp(dir=CHECKOUTS))
        export(ROOT, commit, unfinished)
        unfinished.rename(tree)
    return tree


def keep_only(trees: Collection[Path]) -> None:
    for tree in set(CHECKOUTS.iterdir()) - set(trees):
        shutil.rmtree(tree)


def rules_of(tree: Path) -> Rules:
    path = tree / RULES_FILE
    return read_rules(path.read_text("utf-8-sig", "replace")) if path.exists() else Rules()


def build(tree: Path, target: str) -> Path:
    """Every tree is built alike, whatever its other builds are set to. Gives the build's folder."""
    folder = tree / "build" / "suite"
    options = {
        "FEELBENCH_BENCH": "ON",
        "FEELBENCH_PYTHON": "ON",
        "FEELBENCH_VIEWER": "OFF",
        "Python_EXECUTABLE": sys.executable,
        "pybind11_ROOT": Path(sysconfig.get_path("purelib"), "pybind11"),
    }
    defines = [f"-D{name}={value}" for name, value in options.items()]
    for arguments in (
        ["-S", str(tree), "-B", str(folder), "-G", "Ninja", *defines],
        ["--build", str(folder), "--target", target],
    ):
        done = subprocess.run(["cmake", *arguments], capture_output=True, text=True)
        if done.returncode != 0:
            raise GateError(f"{tree} does not build:\n{done.stdout}{done.stderr}")
    return folder


def build_suite(tree: Path) -> Path | None:
    """None if the tree has no suite."""
    has_suite = (tree / "bench" / "suite").is_dir()
    return build(tree, "feelbench_suite") / "feelbench_suite" if has_suite else None


def build_package(tree: Path) -> Path | None:
    """A folder to import its feelbench from. None for a tree so old that only pip can build it."""
    if "FEELBENCH_PYTHON" not in (tree / "CMakeLists.txt").read_text("utf-8"):
        return None
    folder = build(tree, "_native")
    package = folder / "package" / "feelbench"
    shutil.rmtree(package, ignore_errors=True)
    shutil.copytree(tree / "python" / "feelbench", package)
    shutil.copy(next(folder.glob("python/bindings/_native*.so")), package)
    compileall.compile_dir(package, quiet=2)
    return package.parent
