"""The benchmark's tasks, and its baselines' scores."""

from pathlib import Path

from PIL import Image, ImageOps

import feelbench as fb
from checkout import RESULTS
from feelbench._benchmark.leaderboard import blocks_of, entries_of
from feelbench._benchmark.protocol import SCENARIOS
from feelbench._report.document import Picture

_FRAMES = (290, 330, 95, 200, 300, 110)
_SIZE_PX = (400, 225)


def _moment(scenario: str, frames: int) -> Image.Image:
    env = fb.Env(scenario, render_mode="rgb_array")
    env.reset(seed=3)
    for _ in range(frames):
        env.step(env.bot_action())
    picture = Image.fromarray(env.render()).resize(_SIZE_PX, Image.Resampling.LANCZOS)
    return ImageOps.expand(ImageOps.crop(picture, 2), 2, "white")


def draw_benchmark(folder: Path) -> None:
    width_px, height_px = _SIZE_PX
    sheet = Image.new("RGB", (3 * width_px, 2 * height_px))
    for place, moment in enumerate(map(_moment, SCENARIOS.values(), _FRAMES)):
        sheet.paste(moment, (place % 3 * width_px, place // 3 * height_px))
    sheet.save(folder / "tasks.png", optimize=True)

    blocks = blocks_of(entries_of(sorted((RESULTS / "benchmark").glob("*.json"))))
    *_, by_condition = (it for it in blocks if isinstance(it, Picture))
    by_condition.draw().savefig(folder / "benchmark.png", dpi=100, metadata={"Software": None})
