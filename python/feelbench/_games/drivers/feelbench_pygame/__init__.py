"""The driver for pygame and pygame-ce.

It runs in the game's own interpreter, so it needs only the standard library of Python 3.8.
"""
