"""Builds an sdist, and from that a wheel which carries its libraries and their licences."""

import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DIST = ROOT / "dist"
WORK = ROOT / "build" / "wheel"
COMMON_LICENCES = Path("/usr/share/common-licenses")
HEADER_ONLY_PACKAGES = {"libcli11-dev", "nlohmann-json3-dev"}


def run_module(*arguments: str | Path, venv: Path = Path(sys.prefix)) -> None:
    path = f"{venv / 'bin'}{os.pathsep}{os.environ['PATH']}"
    command = [venv / "bin" / "python", "-m", *arguments]
    subprocess.run(command, check=True, cwd=WORK, env=os.environ | {"PATH": path})


def only(folder: Path, pattern: str) -> Path:
    (found,) = folder.glob(pattern)
    return found


def build_from(sdist: Path) -> Path:
    subprocess.run(["tar", "-xf", sdist, "-C", WORK], check=True)
    tree = WORK / sdist.name.removesuffix(".tar.gz")
    # With a checkout's layout, every relative path is the same, and so ccache has the objects.
    venv = tree / ".venv"
    venv.symlink_to(sys.prefix)
    settings = ["-Cbuild-dir=build/wheel", "-Ccmake.define.FEELBENCH_VIEWER=OFF"]
    run_module("build", "--wheel", "--no-isolation", *settings, "-o", "plain", tree, venv=venv)
    return only(WORK / "plain", "*.whl")


def dpkg_query(*arguments: str) -> str:
    return subprocess.check_output(["dpkg-query", *arguments], text=True)


def packages_of(libraries: Path) -> set[str]:
    """The Debian packages that auditwheel copied from. It adds a hash to each file's name."""
    patterns = ["*/" + re.sub(r"-[0-9a-f]{8}\.so", ".so", it.name) for it in libraries.iterdir()]
    return {line.split(":")[0] for line in dpkg_query("--search", *patterns).splitlines()}


def add_licences(unpacked: Path) -> None:
    folder = only(unpacked, "*.dist-info") / "licenses" / "bundled"
    folder.mkdir()
    packages = sorted(packages_of(unpacked / "feelbench.libs") | HEADER_ONLY_PACKAGES)
    for package in packages:
        notice = Path("/usr/share/doc", package, "copyright").read_text()
        (folder / f"{package}.txt").write_text(notice)
        # Debian's notices name the long licences instead of quoting them.
        for name in re.findall(rf"(?:{COMMON_LICENCES}/|License: )([\w.-]*\w)", notice):
            if (COMMON_LICENCES / name).is_file():
                shutil.copyfile(COMMON_LICENCES / name, folder / name)

    pybind11 = importlib.metadata.distribution("pybind11")
    (licence,) = (file for file in pybind11.files or [] if file.name == "LICENSE")
    (folder / "pybind11.txt").write_text(licence.read_text())

    sources = dpkg_query("-Wf", "${Package}: ${source:Package}=${source:Version}\n", *packages)
    (folder / "README.txt").write_text(
        f"This wheel holds code from pybind11 {pybind11.version} and from these Debian packages.\n"
        "`apt-get source` fetches the source of each by the name and version after its colon.\n"
        "The licences that their notices only name are in this folder too. A notice covers the\n"
        "whole of a source package, including tools and examples that are not in this wheel.\n"
        "This software is based in part on the work of the Independent JPEG Group.\n\n" + sources
    )


def main() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir(parents=True)
    for earlier in DIST.glob("feelbench-*"):
        earlier.unlink()

    run_module("build", "--sdist", "--no-isolation", "-o", DIST, ROOT)
    plain = build_from(only(DIST, "feelbench-*.tar.gz"))
    run_module("auditwheel", "repair", "--wheel-dir", "repaired", plain)
    run_module("wheel", "unpack", "--dest", "unpacked", only(WORK / "repaired", "*.whl"))
    unpacked = only(WORK / "unpacked", "*")
    add_licences(unpacked)
    run_module("wheel", "pack", "--dest-dir", DIST, unpacked)


if __name__ == "__main__":
    main()
