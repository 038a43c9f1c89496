"""Runs each notebook, and checks that what its prose says is what the run shows."""

import itertools
import sys
from pathlib import Path

import nbformat
import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))

CLAIMS = {
    "frame_rates": """
apex_px = jumps.groupby(["controller", "fps"])["apex_px"]
spread_px = apex_px.max() - apex_px.min()
assert len(jumps) == 7200
assert jumps.query("controller == 'exact'")["apex_px"].between(179.9, 180.1).all()
assert apex_px.mean()["impulse"].is_monotonic_increasing
assert apex_px.mean()["timer", 15] > apex_px.mean()["timer", 240]
assert (spread_px["timer"] > 5 * spread_px["impulse"]).all()
assert engine_gap_px.max() < 0.01
""",
    "sword_balance": """
spinner = {name: it.payoffs.loc["spinner"].drop("spinner") for name, it in tunings.items()}
assert tunings["default"].dominant == "spinner"
assert spinner["weightless"].min() > 0.5
assert spinner["weightless"].mean() < spinner["default"].mean()
assert spinner["prototype"].mean() < spinner["default"].mean() - 0.1
""",
    "heightmap_to_wall_ride": """
assert error_deg["dequantize"] < error_deg["sobel"] / 10
assert stray_mm["dequantize"].max() < stray_mm["sobel"].max() / 2
assert (battles["clashes"] > 0).all()
band_deg = 0.5 * rides.groupby(["probe", "fps"])["rode"].sum() / 5
assert band_deg["line"].is_monotonic_increasing
assert band_deg["line", 15] < 0.7 * band_deg["line", 240]
assert band_deg["swept"].max() - band_deg["swept"].min() < 1
""",
    "new_learner": """
assert result.score is not None and len(result.episodes) == 6 * 14
assert board["method"].tolist()[-1] == "Random search, linear"
assert all(np.abs(it[0].weights).max() > 0 for it in players.values())
""",
    "own_controller": """
assert 1.4 < fb.run(Drone).metrics["peak_m"] < 1.6
assert tuning.passed
assert (errors["policy"] < errors["random_input"] / 3).all()
assert (errors["policy"] < 2 * errors["bot"]).all()
assert training.curve["return"].iloc[-1] > training.curve["return"].median()
""",
}

# This one takes minutes at its own size.
SHORTCUTS = {"FRAMES = 1_000_000": "FRAMES = 45_000", "EPISODES = None": "EPISODES = 1"}


def outputs_of(notebook):
    # With no folders to search, the only kernel is that of this interpreter.
    kernels = KernelSpecManager(kernel_dirs=[])
    kernel = AsyncKernelManager(kernel_spec_manager=kernels, transport="ipc")
    NotebookClient(notebook, km=kernel, timeout=300).execute(cleanup_kc=True)
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_shows_what_it_says(path, monkeypatch, tmp_path_factory):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path_factory.mktemp("ipython")))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = nbformat.read(path, as_version=4)
    pictures = sum("plt.show()" in cell.source for cell in notebook.cells)
    for cell, (long, short) in itertools.product(notebook.cells, SHORTCUTS.items()):
        cell.source = cell.source.replace(long, short)
    strict = f"""
import sys, warnings
assert sys.executable == {sys.executable!r}
warnings.simplefilter("error")
"""
    notebook.cells.insert(0, nbformat.v4.new_code_cell(strict))
    notebook.cells.append(nbformat.v4.new_code_cell(CLAIMS[path.stem]))

    outputs = outputs_of(notebook)
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert sum("image/png" in output.get("data", {}) for output in outputs) == pictures > 0
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_stored_without_the_traces_of_a_run(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert notebook.metadata.language_info == {"name": "python"}
    for cell in notebook.cells:
        assert not any(cell.get(key) for key in ("metadata", "outputs", "execution_count"))
