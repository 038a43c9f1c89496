"""Finds what depends on the frame rate, and shows its cause by experiment."""
