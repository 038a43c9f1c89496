// Written by bench/studies/tactics.py.
R"({
"spin": {"range_m": -0.88, "safe_range_m": 0.93, "weave_m": 0.08, "pace": 0.86, "most_lag_deg": 107.47, "perch_share": 0.68, "hold_s": 1.96, "escape_share": 0.55},
"block": {"ready_range_m": 1.55, "strike_range_m": -0.17, "lead_s": 0.16, "closest_m": -0.81, "strike_s": 0.29, "patience_s": 2.78, "high_share": 0.18, "leap_share": 0.38, "ready_deg": 28.78, "ready_tilt": 0.84, "strike_deg": -10.09, "perch_share": 0.5, "hold_s": 1.64, "escape_share": 0.57},
"swing": {"ready_range_m": 1.53, "strike_range_m": 0.06, "lead_s": 0.21, "closest_m": -0.71, "strike_s": 0.19, "patience_s": 1.15, "high_share": 0.56, "leap_share": 0.32, "ready_deg": 88.05, "ready_tilt": 0.78, "strike_deg": -63.19, "perch_share": 0.57, "hold_s": 1.66, "escape_share": 0.53},
"thrust": {"ready_range_m": 1.39, "strike_range_m": 0.39, "lead_s": 0.04, "closest_m": -0.49, "strike_s": 0.26, "patience_s": 1.34, "high_share": 0.7, "leap_share": 0.33, "ready_deg": 14.82, "ready_tilt": 0.31, "strike_deg": -6.77, "perch_share": 0.48, "hold_s": 2.12, "escape_share": 0.22},
"payoffs": [[0.0, -0.96, -1.03, -0.86], [0.96, 0.0, 0.41, 0.0], [1.03, -0.41, 0.0, -0.31], [0.86, 0.0, 0.31, 0.0]]
})"
