#!/usr/bin/env -S python3 -S
"""Speaks version 1 of the protocol. It runs at 100 a second, and rises by 2 a frame."""

import os

MODES = {"IN": os.O_RDONLY, "OUT": os.O_WRONLY}

reading, writing = (os.open(os.environ[f"FEELBENCH_{it}"], mode) for it, mode in MODES.items())
with os.fdopen(reading) as told, os.fdopen(writing, "w") as out:
    print("feelbench 1", file=out, flush=True)
    state, keys, watches = {"x": 0, "y": 0, "started": 0}, {}, []
    for word, *rest in map(str.split, told):
        if word == "watch":
            watches.append(rest[0])
        elif word == "key":
            keys[rest[1]] = float(rest[0])
        elif word == "frame":
            state["started"] = state["started"] or keys.get("return", 0)
            state["x"] += state["started"] * keys.get("right", 0) * 100 * float(rest[0])
            state["y"] += state["started"] * keys.get("space", 0) * 2
            print("values", *(state[it] for it in watches), file=out, flush=True)
