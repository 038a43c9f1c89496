"""The one table of the kinds of game."""

from pathlib import Path

from feelbench._games import godot, love, process_game, pygame

FRAMEWORKS = {
    "godot": godot.FRAMEWORK,
    "love": love.FRAMEWORK,
    "pygame": pygame.FRAMEWORK,
    "process": process_game.FRAMEWORK,
}


def kind_of(path: Path) -> str | None:
    return next((kind for kind, it in FRAMEWORKS.items() if it.recognises(path)), None)
