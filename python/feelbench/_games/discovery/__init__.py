"""Finds the player and the moves of a game that has no file yet."""
