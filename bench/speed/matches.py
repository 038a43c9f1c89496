"""How fast the match and the cave run, and whether their memory grows with time."""

from functools import partial
from typing import Any

import feelbench as fb
from checkout import PROGRAM, write_results
from speed.measuring import on_one_core, peak_memory_mb, quartiles
from speed.movement import per_s

ROUNDS = 5

# The seeds of a round, and settings that keep an episode going for 300 s.
GAMES: dict[str, tuple[int, dict[str, Any]]] = {
    "sword_match": (2, {"rounds_to_win": 10, "health": 48}),
    "grapple": (50, {"chasms": 30, "pump_m_s2": 0, "reel_m_s": 0, "range_m": 20}),
    "seeded_course": (50, {"obstacles": 100, "run_speed_m_s": 0.01}),
}


def peak_mb(game: str, duration_s: float, **params: Any) -> float:
    params["duration_s"] = duration_s
    if fb.run(game, **params).metrics["elapsed_s"] < duration_s:
        raise SystemExit(f"{game} ends early")
    settings = [f"--set={name}={value}" for name, value in params.items()]
    return peak_memory_mb([str(PROGRAM), "run", game, *settings])


def measure(game: str, engine: str) -> dict[str, Any]:
    seeds, endless = GAMES[game]
    rate = partial(per_s, "elapsed_s", game, seeds, engine=engine)
    return {
        "times_real_time": quartiles([on_one_core(rate) for _ in range(ROUNDS)]),
        "peak_mb": [peak_mb(game, it, engine=engine, **endless) for it in (30, 300)],
    }


def main() -> None:
    figures = {engine: {game: measure(game, engine) for game in GAMES} for engine in fb.engines()}
    write_results("speed/matches", figures)


if __name__ == "__main__":
    main()
