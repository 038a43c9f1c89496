"""One jump of the example game at three frame rates, and its audit's picture."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image, ImageDraw, ImageFont

import feelbench as fb
from checkout import ROOT
from feelbench._audit.audit import Request, carry_out
from feelbench._audit.page import picture_of
from feelbench._plots.figures import save

_FILE = f"""
[game]
path = "{ROOT / "examples" / "hopper"}"
watch = {{ x = "player.x - 120", height = "300 - player.y" }}

[[move]]
name = "jump"
duration_s = 2.2
script = [{{ at_s = 0, right = 1 }}, {{ at_s = 0.3, space = 1 }}]
"""
_COLOURS = {30: "#d55e00", 60: "#0072b2", 144: "#009e73"}
_SIZE, _GROUND_Y, _LEFT_X = (720, 270), 248, 40
_ZOOM_X, _FINE, _PICTURE_S = 1.55, 3, 0.04


def _picture(traces: dict[int, pd.DataFrame], at_s: float) -> Image.Image:
    """Drawn large, and then reduced, for smooth edges."""
    image = Image.new("RGB", (_SIZE[0] * _FINE, _SIZE[1] * _FINE), "#f5f2eb")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(17 * _FINE)
    pen.rectangle((0, _GROUND_Y * _FINE, *image.size), "#595e66")
    for row, (fps, trace) in enumerate(traces.items()):
        past = trace[trace["t_s"] <= max(at_s, trace["t_s"].min())]
        path = np.c_[_LEFT_X + _ZOOM_X * past["x"], _GROUND_Y - past["height"]] * _FINE
        pen.line(path.ravel().tolist(), _COLOURS[fps], 2 * _FINE, "curve")
        box = np.tile(path[-1], 2) + np.array([-12, -32, 12, 0]) * _FINE
        pen.rounded_rectangle(box.tolist(), 6 * _FINE, _COLOURS[fps], "#f5f2eb", _FINE)
        label = f"{fps} fps: {past['height'].max():.0f} px"
        pen.text((16 * _FINE, (12 + 24 * row) * _FINE), label, _COLOURS[fps], font)
    return image.reduce(_FINE).quantize(64)


def draw_audit(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "hopper.toml")
        file.write_text(_FILE)
        traces = dict(list(fb.sweep(file, {"fps": list(_COLOURS)}, trace=True).groupby("fps")))
        audited = carry_out(Request(target=file))
    by_rate = dict(zip(_COLOURS, traces.values(), strict=True))
    first, *rest = (_picture(by_rate, at_s) for at_s in np.arange(0, 2.21, _PICTURE_S).tolist())
    times_ms = [1000 * _PICTURE_S] * len(rest) + [2000]
    first.save(folder / "hopper.gif", save_all=True, append_images=rest, duration=times_ms, loop=0)
    fault = next(it for it in audited.findings if it.fails)
    with (folder / "audit.png").open("wb") as out:
        save(lambda: picture_of(fault, "px"), out, dpi=100, metadata={"Software": None})
