"""Runs the examples in the README and the manual, a page at a time and in order."""

import os
import re
import subprocess
from pathlib import Path

import page as measured
import pytest
from page import reference

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

# .ci/run itself, the check of the wheel and test_own_scenarios.py run these.
BUILDING = ("./dev ", "source ", "cmake ", "build/", "pip ", "sudo ", "git ", "python3 -m venv")
# It starts a server for a browser. test_notebooks.py runs the notebooks without one.
JUPYTER = "jupyter lab"

# A command in a `console` block takes minutes, or a window. These flags cut it short.
SHORTCUTS = {
    "arena": "--minutes 0.001 --seeds 1 --set duration_s=2",
    "report": "--claims 27",
    "train": "--minutes 0.001 --test-seeds 2 --set duration_s=2",
    "view": "--screenshot shot.png",
}


def commands_in(text, is_slow):
    for line in text.replace("\\\n", "").splitlines():
        command = re.sub(r"^\$ |\s+# .*", "", line)
        if command and not command.startswith((*BUILDING, JUPYTER)):
            yield f"{command} {SHORTCUTS.get(command.split()[1], '') * is_slow}"


def examples_in(page):
    return re.findall(
        r"^```(sh|console|python|toml)\n(.*?)^```", page.read_text(), re.DOTALL | re.M
    )


@pytest.mark.parametrize("page", list(filter(examples_in, PAGES)), ids=lambda page: page.stem)
def test_the_examples_run(page, cli, program, monkeypatch):
    monkeypatch.setenv("PATH", os.fspath(program.parent), prepend=os.pathsep)
    for folder in ("examples", "results", "scenarios"):
        Path(folder).symlink_to(ROOT / folder)
    names = {}
    for language, text in examples_in(page):
        if language == "python":
            exec(text, names)
        elif language == "toml":
            Path("example.toml").write_text(text)
            assert "passed" in cli("run example.toml").stderr
        else:
            for command in commands_in(text, is_slow=language == "console"):
                subprocess.run(["bash", "-ec", command], check=True, timeout=300)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.is_file()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            anchors = re.findall(r'^<a id="(.*)"', target.read_text(), re.M)
            assert anchor in [*anchors, *(it.lower().replace(" ", "-") for it in headings)]


@pytest.mark.parametrize("page", measured.PAGES, ids=lambda page: page.stem)
def test_the_speed_figures_are_those_in_results(page):
    text = page.read_text()
    assert "<!-- figures:" in text
    assert measured.refreshed(text) == text


def test_the_reference_is_that_of_the_declarations():
    stored = {path: path.read_text() for path in reference.FOLDER.iterdir()}
    assert stored == reference.pages(), "run ./dev docs"
