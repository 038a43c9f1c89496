"""Runs a pygame game under the driver: `python run_pygame.py SCRIPT [ARGUMENT...]`."""

from feelbench_pygame.boot import run_game  # type: ignore[import-not-found]

run_game()
