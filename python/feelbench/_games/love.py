"""LÖVE."""

from feelbench._games.process_game import FRAMEWORK

__all__ = ["FRAMEWORK"]
