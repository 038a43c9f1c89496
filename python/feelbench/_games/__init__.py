"""Real games, each in a process of its own that is stepped a frame at a time."""
