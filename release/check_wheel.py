"""Installs a wheel in a scratch environment, and checks that it works there on its own."""

import re
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

# Of what the manylinux policy lets a wheel take from the system, those that feelbench uses.
SYSTEM_LIBRARY = re.compile(r"(ld-linux[\w-]*|lib(c|dl|gcc_s|m|pthread|stdc\+\+|z))\.so[.\d]*")

PYTHON_SESSION = """
import feelbench as fb
print(fb.__file__)
print(*sorted(set(fb.sweep("jump_ledge")["engine"])))
"""
OWN_SCENARIO = """
import feelbench as fb
class Own(fb.Scenario, duration_s=1): ...
"""


def expect(holds: bool, failure: str) -> None:
    if not holds:
        sys.exit(f"The wheel is faulty: {failure}")


class Scratch:
    """An environment that is never activated, and borrows this one's Python dependencies."""

    def __init__(self, folder: Path, wheel: Path) -> None:
        self.folder = folder
        self.venv = folder / "venv"
        self.python = self.venv / "bin" / "python"
        self.program = self.venv / "bin" / "feelbench"
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", self.venv], check=True)
        pip = ["-m", "pip", "--python", str(self.python), "--disable-pip-version-check"]
        subprocess.run([sys.executable, *pip, "install", "-q", "--no-deps", wheel], check=True)
        (self.packages,) = self.venv.glob("lib/python*/site-packages")
        (self.packages / "borrowed.pth").write_text(sysconfig.get_path("purelib") + "\n")

    def run(self, *command: str | Path, **variables: str) -> subprocess.CompletedProcess[str]:
        bare = {"PATH": "/usr/bin:/bin", "HOME": str(self.folder), **variables}
        done = subprocess.run(command, cwd=self.folder, env=bare, capture_output=True, text=True)
        words = " ".join(map(str, command))
        expect(done.returncode == 0, f"{words} ended with {done.returncode}\n{done.stderr}")
        return done

    def holds(self, path: str) -> bool:
        return Path(path).resolve().is_relative_to(self.venv)


def check_libraries(scratch: Scratch) -> None:
    (module,) = scratch.packages.glob("feelbench/_native*.so")
    linked = scratch.run("ldd", module).stdout
    expect("not found" not in linked, f"the module lacks a library\n{linked}")
    paths = re.findall(r"=> (/.*) \(", linked)

    # The loader's log also has what is opened at run time. bin/feelbench is only a launcher.
    program = next(scratch.packages.glob("feelbench.scripts/feelbench"), scratch.program)
    log = scratch.run(program, "run", "jump", "--engine", "box2d,bullet", LD_DEBUG="libs").stderr
    opened = re.findall(r"calling init: (/.*)", log)

    for user, libraries in {"the module": paths, "the program": opened}.items():
        foreign = [it for it in libraries if not scratch.holds(it)]
        foreign = [it for it in foreign if not SYSTEM_LIBRARY.fullmatch(Path(it).name)]
        expect(not foreign, f"{user} takes these from the system: {', '.join(foreign)}")
        for engine in ("libbox2d", "libBulletDynamics"):
            expect(any(engine in it for it in libraries), f"{user} was not seen to load {engine}")


def check_command_line(scratch: Scratch) -> None:
    listing = scratch.run(scratch.program, "list", "--files").stdout
    files = [line.split(maxsplit=1)[1] for line in listing.splitlines()]
    expect(bool(files) and all(map(scratch.holds, files)), f"its scenario files are\n{listing}")

    scratch.run(scratch.program, "run", "jump_frame_rates", "--seeds", "5", "--out", "jump.csv")
    scratch.run(scratch.program, "plot", "jump.csv", "--y", "apex_px", "--out", "jump.png")
    expect((scratch.folder / "jump.png").is_file(), "feelbench plot drew nothing")

    (scratch.folder / "own.py").write_text(OWN_SCENARIO)
    rows = scratch.run(scratch.program, "run", "own.py", "--seeds", "3").stdout
    expect(rows.count("\nown,") == 3, f"a scenario in a Python file gave\n{rows}")

    printed = scratch.run(scratch.program, "benchmark", "score", "bot", "--episodes", "1").stdout
    expect("bot: score" in printed, f"the benchmark gave\n{printed}")


def check_python(scratch: Scratch) -> None:
    origin, engines = scratch.run(scratch.python, "-c", PYTHON_SESSION).stdout.splitlines()
    expect(scratch.holds(origin), f"Python imported {origin}")
    expect(engines == "box2d bullet", f"jump_ledge ran on: {engines}")


def check_godot_driver(scratch: Scratch) -> None:
    package = scratch.packages / "feelbench"
    expect((package / "_games/drivers/godot/driver.gd").is_file(), "it has no driver for Godot")
    loaded = scratch.run("true", LD_PRELOAD=str(package / "libgodot_clock.so"))
    expect(not loaded.stderr, f"Godot's clock cannot be preloaded\n{loaded.stderr}")


def check_licences(scratch: Scratch) -> None:
    notices = {it.name for it in scratch.packages.glob("feelbench-*/licenses/bundled/*")}
    for name in ("libbox2d", "libbullet", "libcsv", "libtiff", "GPL-2", "LGPL-2.1", "pybind11"):
        expect(any(it.startswith(name) for it in notices), f"it has no licence notice for {name}")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("Usage: check_wheel.py WHEEL")
    wheel = Path(sys.argv[1])
    with TemporaryDirectory() as folder:
        scratch = Scratch(Path(folder).resolve(), wheel)
        for check in (check_libraries, check_command_line, check_python, check_licences):
            check(scratch)
        check_godot_driver(scratch)
    print(f"{wheel} works, and carries its own libraries")


if __name__ == "__main__":
    main()
