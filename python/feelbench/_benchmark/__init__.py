"""The benchmark: its protocol, scores, baselines and leaderboard."""
