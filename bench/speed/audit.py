"""How long an audit takes, and what feelbench adds to a game's frame.

The peer of a frame is the same work, done in a few long frames of the same game.
"""

import functools
import statistics
import subprocess
import tempfile
from pathlib import Path

import feelbench as fb
from checkout import PROGRAM, ROOT, public_data, write_results
from speed.measuring import on_one_core, quartiles, seconds_for

ROUNDS = 5
FRAMES, FEW_FRAMES = 1000, 10
FRAME_S = 0.001

_CONTROLLERS = ROOT / "python" / "tests" / "controllers"


def _five_moves(left: str, right: str, jump: str) -> str:
    holds = [{left: 1.2}, {right: 1.2}, {jump: 0.3}, {jump: 1.2}, {right: 1.2, jump: 0.6}]
    scripts = (
        ", ".join(f"{{ at_s = 0.2, {k} = 1 }}, {{ at_s = {s}, {k} = 0 }}" for k, s in it.items())
        for it in holds
    )
    return "".join(f"[[move]]\nduration_s = 2\nscript = [{it}]\n" for it in scripts)


def _file(folder: Path, game: Path, text: str) -> Path:
    file = folder / "game.toml"
    file.write_text(f"[game]\npath = '{game}'\n{text}")
    return file


def _command_s(target: object) -> float:
    def audit() -> None:
        done = subprocess.run([PROGRAM, "audit", str(target)], capture_output=True, text=True)
        if "fault" not in done.stdout or "crashed" in done.stdout:
            raise RuntimeError(done.stdout + done.stderr)

    return round(seconds_for(audit, 3), 2)


def _audits_s(folder: Path) -> dict[str, float]:
    keys = _five_moves("left", "right", "space")
    watch = "watch = {{ x = '{0}.x', y = '{0}.y' }}\n".format
    games = {
        "love": (ROOT / "examples" / "hopper", watch("player") + keys),
        "pygame": (_CONTROLLERS / "pygame", "args = ['explicit_euler']\n" + watch("hero") + keys),
    }
    for major in (3, 4):
        moves = _five_moves("move_left", "move_right", "jump")
        text = f"ready = 'Player.is_on_floor()'\n{watch('Player.position')}{moves}"
        games[f"godot{major}"] = (public_data("games") / f"platformer{major}", text)
    found = {name: _command_s(_file(folder, *game)) for name, game in games.items()}
    return found | {"jump": _command_s("jump")}


def _frame_cost(folder: Path, kind: str) -> dict[str, object]:
    def played_s(turns: float, frames: int) -> float:
        text = f"args = [{round(turns)}]\nwatch = {{ total = 'total' }}"
        file = _file(folder, Path(__file__).with_name("games") / kind, text)
        return seconds_for(lambda: fb.run(file, duration_s=frames / 60))

    start_s = statistics.median(played_s(0, FEW_FRAMES) for _ in range(5))
    turns = 2000.0
    for _ in range(3):
        turns *= (
            FRAME_S * FRAMES / (played_s(turns * FRAMES / (FEW_FRAMES + 2), FEW_FRAMES) - start_s)
        )
    own_s, ratios = [], []
    for _ in range(ROUNDS):
        # Each run has a frame of set-up, and one more for the first being cut short.
        few_s = played_s(turns * (FRAMES + 2) / (FEW_FRAMES + 2), FEW_FRAMES) - start_s
        ratios.append((played_s(turns, FRAMES) - start_s) / few_s)
        own_s.append(few_s / FRAMES)
    return {"own_ms": round(1000 * statistics.median(own_s), 2), "ratio": quartiles(ratios)}


def _frame_costs(folder: Path, kind: str) -> dict[str, object]:
    """With a core to spare, each side of the protocol must wake the other's."""
    measure = functools.partial(_frame_cost, folder, kind)
    return {"one_core": on_one_core(measure), "spare_core": measure()}


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        frames = {it: _frame_costs(folder, it) for it in ("love", "pygame", "godot")}
        write_results("speed/audit", {"audit_s": _audits_s(folder), "frame": frames})


if __name__ == "__main__":
    main()
