"""Games that go wrong, and what is left after them."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from feelbench._games.game import Game, GameError
from feelbench._games.playthrough import playthrough

OPENING = '#!/bin/bash\nexec 3<"$FEELBENCH_IN" 4>"$FEELBENCH_OUT"\n'
GREET = "echo feelbench 1 >&4\n"
SERVE = 'while read -r word _ <&3; do [ "$word" = frame ] && echo "values ${x:-0}" >&4; done\n'
FIRST_FRAME = GREET + "read -r _ <&3; read -r _ <&3; echo values 0 >&4; read -r _ <&3\n"

HOST = """
import pathlib
from feelbench._games.game import Game
from feelbench._games.playthrough import playthrough
with playthrough(Game(kind="process", root=pathlib.Path("game").absolute(), main="play")): ...
"""


def game(script, timeout_s=10):
    folder = Path("game").absolute()
    folder.mkdir()
    (folder / "play").write_text(OPENING + script)
    return Game(kind="process", root=folder, main="play", watch={"x": "x"}, timeout_s=timeout_s)


def failure_of(broken):
    with pytest.raises(GameError) as caught, playthrough(broken) as playing:
        playing.play_frame(0.01)
    return caught.value


def soon(holds):
    deadline_s = time.monotonic() + 20
    while not holds() and time.monotonic() < deadline_s:
        time.sleep(0.01)
    return holds()


def is_dead(pid):
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] == "Z"
    return True


@pytest.mark.parametrize(
    ("script", "cause", "reason"),
    [
        ("exit 3", "crashed", "exit code 3"),
        (FIRST_FRAME + "exit 3", "crashed", "exit code 3"),
        (FIRST_FRAME + "kill -TERM $$", "crashed", "Terminated"),
        (FIRST_FRAME + "echo fail out of lives >&4", "crashed", "out of lives"),
        (FIRST_FRAME + "exit", "quit", "quit"),
        (FIRST_FRAME + "sleep 60 & exit", "quit", "quit"),
        (FIRST_FRAME + "yes", "flooded", "printed over"),
        ("echo hello >&4", "broke_protocol", "'hello'"),
        ("echo feelbench 2 >&4", "broke_protocol", "version 2"),
        (FIRST_FRAME + r"printf '\377\376\n' >&4", "broke_protocol", "against the protocol"),
        (FIRST_FRAME + "echo values one >&4", "broke_protocol", "'one'"),
        (FIRST_FRAME + "echo values 1 2 >&4", "broke_protocol", "'1 2'"),
        (FIRST_FRAME + "echo busy nan >&4; echo values 1 >&4", "broke_protocol", "busy nan"),
        (FIRST_FRAME + "echo busy inf >&4; echo values 1 >&4", "broke_protocol", "busy inf"),
        (FIRST_FRAME + "cat /dev/zero >&4", "broke_protocol", "a line of over"),
    ],
)
def test_a_failure_is_named(script, cause, reason):
    error = failure_of(game(script))
    assert error.cause == cause
    assert reason in error.reason


@pytest.mark.parametrize(
    "script",
    [
        "sleep 60",
        FIRST_FRAME + "sleep 60",
        FIRST_FRAME + "while :; do echo busy 0 >&4; done",
        FIRST_FRAME + 'eval "exec 4>&- ${FEELBENCH_OUT##*/}>&-"; sleep 60',
    ],
    ids=["at its start", "in a frame", "talking", "with its pipe closed"],
)
def test_a_hang_ends_at_the_timeout(script):
    assert failure_of(game(script, timeout_s=0.3)).cause == "hung"


def test_a_failure_comes_with_the_end_of_the_log():
    log = failure_of(game(FIRST_FRAME + "seq 100000; echo no sprite >&2; exit 1")).log
    assert log.endswith("99999\n100000\nno sprite")
    assert len(log) < 2000


def test_a_child_of_the_game_dies_with_it():
    with playthrough(game("sleep 60 & x=$!\n" + GREET + SERVE)) as playing:
        child = int(playing.values[0])
        assert not is_dead(child)
    assert soon(lambda: is_dead(child))


@pytest.mark.parametrize("saved", ["score", '"$HOME/score"'])
def test_what_a_game_writes_is_gone_by_the_next_episode(saved, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    saver = game(f"echo more >>{saved}; x=$(wc -l <{saved})\n" + GREET + SERVE)
    (saver.root / "score").write_text("")
    for _ in range(2):
        with playthrough(saver) as playing:
            assert playing.values == [1]
    assert (saver.root / "score").read_text() == ""
    assert not (tmp_path / "score").exists()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_feelbench(ending, tmp_path):
    pids, temporary = tmp_path / "pids", tmp_path / "temporary"
    temporary.mkdir()
    game(f"sleep 60 & echo $$ $! >{pids}; wait")
    with subprocess.Popen(
        [sys.executable, "-c", HOST],
        env=os.environ | {"TMPDIR": str(temporary)},
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as host:
        assert soon(lambda: pids.exists() and pids.read_text())
        assert any(temporary.iterdir())
        host.send_signal(ending)
    assert host.returncode == -ending
    assert soon(lambda: all(map(is_dead, pids.read_text().split())))
    assert soon(lambda: not any(temporary.iterdir()))
