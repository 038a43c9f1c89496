"""The tables of how fast users' own work runs: sweeps, training, audits and the rest."""

import textwrap

from feelbench._core.engines import ENGINE_TITLES
from manual.numbers import (
    TIMES,
    by_engine,
    engine_row,
    engine_table,
    measured_on,
    number,
    ratio,
    ratio_row,
    report,
    table,
    times,
)


def sweeps() -> str:
    jump = ("jump", "{}")
    stops = "{0[cli]} s, {0[python]} s".format
    rows = engine_table(
        "A sweep of the default jump, with ±20% jitter",
        engine_row(
            "Physics steps per second, on one core", number, *jump, "median_steps_per_s", "cli"
        ),
        ratio_row("`feelbench run` against a bare C++ loop", "jump", "cli / bare"),
        ratio_row("`fb.sweep` against pybox2d or pybullet", "jump", "python / binding"),
        ratio_row("`fb.sweep` against pymunk", "jump", "python / pymunk"),
        ratio_row("Two threads against one", "jump", "cli_two_threads / cli"),
        ratio_row("Two separate processes against one", "jump", "cli_two_processes / cli"),
        engine_row("Peak MB for a million episodes to CSV", str, *jump, "million_episodes_peak_mb"),
        engine_row("Ctrl-C to exit: the command line, Python", stops, *jump, "ctrl_c_s"),
    )
    return measured_on("jump", rows)


def own_scenarios() -> str:
    own = ("own_scenario", "{}")
    rows = [
        engine_row(
            "Physics steps per second, on one core", number, *own, "median_steps_per_s", "python"
        ),
        ratio_row("`fb.sweep` against pybox2d or pybullet", "own_scenario", "python / binding"),
        *(
            engine_row(f"Peak MB for {subject}", "{0[0]} and {0[1]}".format, *own, "peak_mb", key)
            for subject, key in (
                ("one episode of 10,000 steps, and of a million", "one_episode"),
                ("10,000 steps in short episodes, and a million", "short_episodes"),
            )
        ),
    ]
    return measured_on("own_scenario", engine_table("A jump that is written in Python", *rows))


def environments() -> str:
    env = "env"
    rows = engine_table(
        "256 worlds on two threads",
        engine_row("Frames per second of `GravityRunner`", number, env, "frames_per_s", "{}"),
        engine_row("Against Gymnasium's LunarLander", ratio, env, "{}_over_gymnasium"),
        engine_row("Against EnvPool's LunarLander", ratio, env, "{}_over_envpool"),
        engine_row("Against a sweep of the same game", ratio, env, "{0}_over_{0}_sweep"),
        engine_row(
            "The same, both at `decision_hz=15`", ratio, env, "{0}_slow_over_{0}_slow_sweep"
        ),
        engine_row("`SwordDuel` against a sweep of it", ratio, env, "{0}_duel_over_{0}_duel_sweep"),
    )
    sizes_mb = report(env)["resident_mb_over_a_million_resets"]
    note = (
        f"EnvPool runs at {times(report(env)['envpool_over_gymnasium'])} Gymnasium's rate. Over a "
        "million resets, with the engine and frame rate redrawn, the process stays between "
        f"{min(sizes_mb):.0f} and {max(sizes_mb):.0f} MB."
    )
    return measured_on(env, f"{rows}\n\n{textwrap.fill(note, 100)}")


def training() -> str:
    found = report("training")
    rates, sizes_mb = found["frames_per_s"], found["resident_mb_over_50_million_frames"]
    rows = [
        [label, number(rates[ours]), against, ratio(found[f"{ours}_over_{peer}"])]
        for label, ours, against, peer in [
            ("Training, on one thread", "native", "Stable-Baselines3's", "sb3"),
            ("Training, on two", "native_on_two", "One thread", "native"),
            ("A sweep of a trained policy, on one thread", "policy", "A sweep of the bot", "bot"),
            ("That sweep on two", "policy_on_two", "One thread", "policy"),
        ]
    ]
    note = (
        f"Over 50 million frames of training, the process stays between {min(sizes_mb):.0f} and "
        f"{max(sizes_mb):.0f} MB."
    )
    text = table(["`gravity_runner`", "Frames per second", "Against", "Ratio"], rows)
    return measured_on("training", f"{text}\n\n{note}")


def benchmark() -> str:
    rows = [
        [f"`feelbench benchmark {words}`", f"{it['wall_s']} s", f"{it['peak_mb']} MB"]
        for words, it in report("benchmark")["commands"].items()
    ]
    return measured_on("benchmark", table(["One seed of six tasks", "Time", "Memory"], rows))


def worlds() -> str:
    calls = by_engine("worlds", "{}")
    rows = [[f"`{name}`", *(number(it[name]) + TIMES for it in calls)] for name in calls[0]]
    return measured_on("worlds", engine_table("Time for ten times the crates", *rows))


def levels() -> str:
    rows = [
        [
            label,
            "Merged" if merge else "A box each",
            *(
                f"{it[when]:.2f}"
                for it in by_engine("levels", "{}", f"{name} {merge}")
                for when in ("first", "again")
            ),
        ]
        for name, label in (("hills", "Hills and ledges"), ("noise", "Half the tiles, at random"))
        for merge in (True, False)
    ]
    header = [f"{it}: {when}, s" for it in ENGINE_TITLES.values() for when in ("first", "again")]
    return measured_on("levels", table(["Level", "Tiles", *header], rows))


def dataframes() -> str:
    found = report("tables")
    rows = [
        [
            "`fb.sweep` of 100,000 one-frame jumps, against the time of `feelbench run`",
            ratio(found["frame / command"]),
        ],
        [
            "The growth of its peak memory, against the size of its table",
            ratio(found["peak growth / table"]),
        ],
        ["`fb.compare` of 500 points and 2,000 rows", f"{number(found['compare_ms'][1])} ms"],
        ["Its time for ten times the points", ratio(found["compare tenfold"])],
        [
            "64 `normals` episodes on two started workers, against their local time",
            ratio(found["executor / local"]),
        ],
    ]
    return measured_on("tables", table(["Work", "Cost"], rows))


def user_gate() -> str:
    found = report("user_gate")
    edits = {
        "A harmless edit": found["harmless"],
        f"A loop that adds {found['planted_percent']}%": found["slowed"],
    }
    rows = [
        [
            label,
            *(str(it[key]) for key in ("runs", "failed", "named_the_function")),
            "{0:+.1f}% to {2:+.1f}%".format(*it["reported_percent"]),
        ]
        for label, it in edits.items()
    ]
    header = ["Change", "Runs", "Failed the gate", "Named the function", "Reported times"]
    return measured_on("user_gate", table(header, rows))


def audits() -> str:
    found = report("audit")
    labels = {
        "jump": "The built-in `jump`, four moves",
        "love": "`examples/hopper` on LÖVE, five moves",
        "pygame": "A small pygame game, five moves",
        "godot3": "Godot's 2D platformer on 3.2, five moves",
        "godot4": "The same on 4.6",
    }
    wholes = [[label, f"{number(found['audit_s'][it])} s"] for it, label in labels.items()]
    frames = [
        [
            title,
            f"{number(it['one_core']['own_ms'])} ms",
            *(ratio(on["ratio"]) for on in it.values()),
        ]
        for title, it in zip(("LÖVE", "pygame", "Godot 3"), found["frame"].values(), strict=True)
    ]
    header = ["Framework", "A frame's own work", "Driven, on one core", "With a core to spare"]
    return measured_on("audit", f"{table(['Audit', 'Time'], wholes)}\n\n{table(header, frames)}")


PARTS = (
    sweeps,
    own_scenarios,
    environments,
    training,
    benchmark,
    worlds,
    levels,
    dataframes,
    user_gate,
    audits,
)
