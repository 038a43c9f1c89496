"""Runs that are stopped, killed or starved of disk space."""

import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import feelbench as fb

SWEEP = "run jump --engine box2d,bullet --set jitter=0.3 --seeds 10000"
IN_PYTHON = (
    "import feelbench as fb; fb.sweep('jump', {'engine': ['box2d', 'bullet']},"
    " params={'jitter': 0.3}, seeds=10000, out='out.csv')"
)
# With an empty script no one jumps, so this runs to its end, in tens of millions of steps.
HOUR = {"duration_s": 3600, "fps": 10000, "solver_iterations": 1000}


def heed_ctrl_c():
    """A shell's background job ignores SIGINT, and so would its children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def stop(command, signal_number, when_out_has_bytes):
    """Signals a command once out.csv has grown, and gives its exit code."""
    out = Path("out.csv")
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, preexec_fn=heed_ctrl_c) as process:
        while not out.exists() or out.stat().st_size < when_out_has_bytes:
            assert process.poll() is None
            time.sleep(0.005)
        process.send_signal(signal_number)
        try:
            return process.wait(timeout=10)
        finally:
            process.kill()


@pytest.fixture(scope="module")
def unbroken(program):
    return subprocess.run([program, *SWEEP.split()], capture_output=True, check=True).stdout


@pytest.mark.parametrize(("signal_number", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_run_resumes_to_the_same_bytes(program, cli, unbroken, signal_number, code):
    assert stop([program, *SWEEP.split(), "--out", "out.csv"], signal_number, 100_000) == code
    assert Path("out.csv").stat().st_size < len(unbroken)
    assert "different sweep" in cli(f"{SWEEP} --set fps=61 --out out.csv --resume", code=2).stderr
    cli(f"{SWEEP} --out out.csv --resume")
    assert Path("out.csv").read_bytes() == unbroken


def test_a_sweep_stopped_in_python_loads_and_resumes(unbroken):
    assert stop([sys.executable, "-c", IN_PYTHON], signal.SIGINT, 100_000) == -signal.SIGINT
    with pytest.warns(UserWarning, match="of its sweep's 20000 rows"):
        assert len(fb.load_results("out.csv")) > 100
    grid = {"engine": ["box2d", "bullet"]}
    table = fb.sweep("jump", grid, params={"jitter": 0.3}, seeds=10000, out="out.csv", resume=True)
    assert len(table) == 20000
    assert Path("out.csv").read_bytes() == unbroken


@pytest.mark.parametrize(
    "call",
    [
        f"fb.sweep('jump', params={HOUR}, script=[], out='out.csv')",
        f"Timer(0.2, Path('out.csv').write_text, 'x').start(); fb.run('jump', script=[], **{HOUR})",
    ],
    ids=["sweep", "run"],
)
def test_ctrl_c_does_not_wait_for_an_episode_to_end(call):
    code = f"from threading import Timer; from pathlib import Path; import feelbench as fb; {call}"
    assert stop([sys.executable, "-c", code], signal.SIGINT, 1) == -signal.SIGINT


def test_a_disk_that_fills_midway_is_an_error_and_can_be_resumed(cli, unbroken):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    done = cli(f"{SWEEP} --out out.csv", code=1, preexec_fn=limit_file_size)
    assert "cannot write 'out.csv'" in done.stderr
    cli(f"{SWEEP} --out out.csv --resume")
    assert Path("out.csv").read_bytes() == unbroken


def test_a_full_disk_is_an_error_for_every_output(program, cli):
    assert "No space left" in cli("run jump --out /dev/full", code=1).stderr
    assert "No space left" in cli("run jump --trace /dev/full", code=1).stderr
    with Path("/dev/full").open("w") as full:
        assert subprocess.run([program, "run", "jump"], stdout=full).returncode == 1
    with pytest.raises(OSError, match="No space left"):
        fb.sweep("jump", out="/dev/full")
