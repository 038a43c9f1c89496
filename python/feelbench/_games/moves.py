"""Moves: the scripts that an audit plays, as a file gives them."""
