"""Runs the examples in the README and the manual, a page at a time and in order."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import manual
from checkout import RESULTS, ROOT
from feelbench._report.as_markdown import markdown_of_blocks
from feelbench._report.runner import ExperimentRunner
from manual import PAGES, reference
from studies import jump

# .ci/run itself, the check of the wheel and test_own_scenarios.py run these.
BUILDING = ("./dev ", "source ", "cmake ", "build/", "pip ", "sudo ", "git ", "python3 -m venv")
# It starts a server for a browser. test_notebooks.py runs the notebooks without one.
JUPYTER = "jupyter lab"

# A command in a `console` block takes minutes, or a window. These flags cut it short.
SHORTCUTS = {
    "arena": "--minutes 0.001 --seeds 1 --set duration_s=2",
    "audit": "--move tap_space --fps 30,60",
    "benchmark score": "--episodes 1",
    "benchmark train": "--frames 25000",
    "report": "--claims 27",
    "train": "--minutes 0.001 --test-seeds 2 --set duration_s=2",
    "view": "--screenshot shot.png",
}


def name_of(page):
    return os.path.relpath(page.with_suffix(""), ROOT).removeprefix("docs/")


def shortcut_for(command):
    words = command.split()
    return SHORTCUTS.get(words[1]) or SHORTCUTS.get(" ".join(words[1:3]), "")


def commands_in(text, is_slow):
    for line in text.replace("\\\n", "").splitlines():
        command = re.sub(r"^\$ |\s+# .*", "", line)
        if command and not command.startswith((*BUILDING, JUPYTER)):
            yield f"{command} {shortcut_for(command) * is_slow}"


def examples_in(page):
    return re.findall(
        r"^```(sh|console|python|toml)\n(.*?)^```", page.read_text(), re.DOTALL | re.M
    )


def marked(page):
    needs_torch = re.search("sb3|stable_baselines", str(examples_in(page)))
    return pytest.param(page, marks=[pytest.mark.torch] if needs_torch else [], id=name_of(page))


@pytest.mark.parametrize("page", list(map(marked, filter(examples_in, PAGES))))
def test_the_examples_run(page, cli, program, monkeypatch):
    monkeypatch.setenv("PATH", os.fspath(program.parent), prepend=os.pathsep)
    for folder in ("examples", "results", "scenarios"):
        Path(folder).symlink_to(ROOT / folder)
    names = {}
    for language, text in examples_in(page):
        if language == "python":
            exec(text, names)
        elif language == "toml":
            # A file that a page names in a first comment is for that page's own commands.
            name = re.match(r"(?:# (\w+\.toml)\n)?", text)[1]
            Path(name or "example.toml").write_text(text)
            assert name or "passed" in cli("run example.toml").stderr
        else:
            for command in commands_in(text, is_slow=language == "console"):
                done = subprocess.run(["bash", "-ec", command], timeout=300)
                typed = command.removesuffix(shortcut_for(command)).strip()
                assert done.returncode == (f"{typed}  # exits with 1" in text)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.is_file()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            anchors = re.findall(r'^<a id="(.*)"', target.read_text(), re.M)
            assert anchor in [
                *anchors,
                *(re.sub(r"[^\w-]", "", it.lower().replace(" ", "-")) for it in headings),
            ]


def test_no_page_is_stale():
    stale = [name_of(path) for path, text in manual.pages().items() if path.read_text() != text]
    assert not stale, "run ./dev docs"
    assert set(reference.FOLDER.iterdir()) == set(reference.pages())


def test_a_figure_that_was_changed_by_hand_makes_its_page_stale():
    for page, figure in (("README.md", r"(?<=-->)\d"), ("docs/findings/jump.md", r"(?<=\| )\d")):
        text = (ROOT / page).read_text()
        edited = re.sub(figure, "7777", text)
        assert edited != text == manual.refreshed(edited)


def test_every_study_is_on_one_page():
    marked = re.findall(r"^<!-- figures: (\S+) -->", "".join(it.read_text() for it in PAGES), re.M)
    stored = [
        f"{file.stem}.{part}"
        for file in (RESULTS / "studies").iterdir()
        for part in json.loads(file.read_text())["parts"]
    ]
    assert sorted(
        it for it in marked if not re.match(r"speed\.|reference\.|.*\.machine", it)
    ) == sorted(stored)


def test_a_stored_study_is_what_its_code_gives_today():
    runner = ExperimentRunner(Path())
    found = markdown_of_blocks([jump.spread_of_apex(runner)])
    assert found in (ROOT / "docs" / "findings" / "jump.md").read_text(), "run ./dev bench studies"


def test_the_site_builds_strictly():
    command = [
        sys.executable,
        "-m",
        "mkdocs",
        "build",
        "--strict",
        "--site-dir",
        Path("site").absolute(),
    ]
    subprocess.run(command, cwd=ROOT, check=True)
    assert Path("site/files/examples/hover.py").is_file()
