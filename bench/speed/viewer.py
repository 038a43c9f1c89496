"""The time of the viewer's frames at 1280 x 720."""

import subprocess
from pathlib import Path

import numpy as np

import feelbench as fb
from checkout import BUILD, write_results
from feelbench._scenarios.catalogue import is_task

ROUNDS = 5


def frames_ms(build: Path, scenario: str, layout: str) -> dict[str, float]:
    """Every round paints the same frames, so a frame's median drops the machine's own stalls."""
    command = [str(build / "frame_times"), scenario, fb.engines()[-1], fb.engines()[0], layout]
    rounds = [np.array(subprocess.check_output(command).split(), float) for _ in range(ROUNDS)]
    each_ms = np.median(rounds, axis=0)
    return {"median_ms": round(np.median(each_ms), 2), "slowest_ms": round(each_ms.max(), 2)}


def main() -> None:
    scenarios = {
        name: {layout: frames_ms(BUILD, name, layout) for layout in ("panels", "scene")}
        for name in fb.scenarios()
        if not is_task(fb.describe(name))
    }
    write_results("speed/viewer", {"scenarios": scenarios})


if __name__ == "__main__":
    main()
