// Written by bench/studies/tactics.py.
R"({
"spin": {"range_m": -0.75, "safe_range_m": 0.15, "weave_m": 0.15, "pace": 0.75, "most_lag_deg": 130.0, "perch_share": 0.45, "hold_s": 1.75, "escape_share": 0.55},
"block": {"ready_range_m": 2.06, "strike_range_m": 0.06, "lead_s": 0.05, "closest_m": -0.54, "strike_s": 0.34, "patience_s": 2.27, "high_share": 0.75, "leap_share": 0.36, "ready_deg": 36.03, "ready_tilt": 0.93, "strike_deg": -20.38, "perch_share": 0.7, "hold_s": 1.18, "escape_share": 0.29},
"swing": {"ready_range_m": 1.87, "strike_range_m": 0.31, "lead_s": 0.17, "closest_m": -0.58, "strike_s": 0.21, "patience_s": 2.24, "high_share": 0.56, "leap_share": 0.52, "ready_deg": 92.44, "ready_tilt": 0.88, "strike_deg": -50.01, "perch_share": 0.26, "hold_s": 1.03, "escape_share": 0.55},
"thrust": {"ready_range_m": 1.41, "strike_range_m": 0.23, "lead_s": 0.16, "closest_m": -0.34, "strike_s": 0.29, "patience_s": 1.35, "high_share": 0.23, "leap_share": 0.37, "ready_deg": 1.66, "ready_tilt": 0.27, "strike_deg": -10.31, "perch_share": 0.69, "hold_s": 1.6, "escape_share": 0.3},
"payoffs": [[0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.01, -0.13], [0.0, -0.01, 0.0, -0.17], [0.0, 0.13, 0.17, 0.0]]
})"
