"""Does a 180 px jump stay 180 px when frame times wobble by 20%? `./dev demo` runs this."""

from pathlib import Path

import feelbench as fb

Path("demo").mkdir(exist_ok=True)
table = fb.sweep(
    "jump",
    {
        "engine": ["box2d", "bullet"],
        "controller": ["timer", "distance", "exact"],
        "fps": [15, 30, 60, 120, 240],
    },
    params={"jitter": 0.2, "input_timing": "timestamped"},
    seeds=200,
    out="demo/jump.csv",
)

apex_px = table.groupby(["controller", "engine", "fps"], sort=False)["apex_px"]
spread_px = (apex_px.max() - apex_px.min()).unstack("fps").rename(columns=int)
print("Highest jump less lowest, in px, over 200 seeds:\n")
print(spread_px.round(2))
print(f"\nAll {len(table)} jumps are in demo/jump.csv")
