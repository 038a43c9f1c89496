"""The tables of the page on performance. A part has the name of its function."""

import textwrap
from collections.abc import Callable
from typing import Any

from feelbench._core.engines import ENGINE_TITLES
from manual.numbers import TIMES, by_engine, crowds, number, ratio, report, table, times


def _row(label: str, show: Callable[[Any], str], *where: str) -> list[str]:
    return [label, *map(show, by_engine(*where))]


def _ratio_row(label: str, name: str, pair: str) -> list[str]:
    return _row(label, ratio, name, "{}", "ratio_quartiles", pair)


def _engine_table(subject: str, *rows: list[str]) -> str:
    return table([subject, *ENGINE_TITLES.values()], rows)


def _measured_on(name: str, text: str) -> str:
    version, machine = report(name)["versions"]["feelbench"], report(name)["machine"]
    return f"{text}\n\nMeasured with feelbench {version}, on {machine}."


def machine() -> str:
    reports = [report(name) for name in ("growth", "jump", "clash", "tops", "env")]
    versions = {name: version for it in reports for name, version in it["versions"].items()}
    machines = " and ".join(sorted({report(name)["machine"] for name in ("slices", "growth")}))
    listed = ", ".join(f"{it} {version}" for it, version in versions.items() if it != "feelbench")
    return textwrap.fill(f"Unless a table says otherwise, it is {machines}, with {listed}.", 100)


def headlines() -> str:
    bindings = map(times, by_engine("jump", "{}", "ratio_quartiles", "python / binding"))
    bare = map(times, by_engine("jump", "{}", "ratio_quartiles", "cli / bare"))
    env = report("env")
    sobel = report("tops")["sobel 1024 float32"]["time_ratio_quartiles"]
    rows = [
        ["A jump sweep, on one core", "{} pybox2d, {} pybullet".format(*bindings)],
        ["The same, with its CSV", "{} a bare C++ loop on Box2D, {} one on Bullet".format(*bare)],
        [
            "256 `GravityRunner` environments, on two threads",
            f"{times(env['box2d_over_gymnasium'])} Gymnasium's LunarLander, "
            f"{times(env['box2d_over_envpool'])} EnvPool's",
        ],
        [
            "Training on that runner, on one thread",
            f"{times(report('training')['native_over_sb3'])} Stable-Baselines3",
        ],
        [
            "A 1024² Sobel normal map, on one core",
            f"{times(sobel['opencv / reused'])} OpenCV, {times(sobel['numpy / reused'])} NumPy",
        ],
    ]
    return table(["Work", "Speed"], rows)


def scenarios() -> str:
    suite = report("suite")
    names = dict.fromkeys(name.split("/")[1] for name in suite if name.startswith("scenario/"))
    rates = {"steps": "steps/s", "episodes": "episodes/s", "simulated_s": "times real time"}
    columns = [(engine, rate) for engine in ENGINE_TITLES for rate in rates]
    header = [f"{ENGINE_TITLES[engine]}: {rates[rate]}" for engine, rate in columns]
    rows = [
        [f"`{name}`", *(number(suite[f"scenario/{name}/{e}"][f"{r}_per_s"]) for e, r in columns)]
        for name in names
    ]
    huge = ("suite", "vector/{}/threads:2", "gain_from_huge_pages")
    others = _engine_table(
        "Other work",
        _row("Fresh worlds per second", number, "suite", "world/{}", "worlds_per_s"),
        _row("256 runners on two threads, with huge pages against without", ratio, *huge),
    )
    return _measured_on("suite", f"{table(['Scenario', *header], rows)}\n\n{others}")


def release() -> str:
    rows = [
        _row(f"`{name}`" if " " not in name else name.capitalize(), ratio, "release", "{}", name)
        for name in report("release")["box2d"]
    ]
    own_s, needed_s = (it[1] for it in report("release")["import_s"].values())
    imports = (
        f"Starting Python and importing feelbench takes {own_s} s, and Gymnasium alone, which it"
        f" needs, {needed_s} s."
    )
    return _measured_on("release", f"{_engine_table('Against release 0.1', *rows)}\n\n{imports}")


def movement() -> str:
    tracks = report("movement")["course"]
    rows = [
        _row(f"`{name}`, against real time", times, "movement", "course", "{}", name)
        for name in next(iter(tracks.values()))
    ]
    biped = ("movement", "biped", "{}")
    rows += [
        *(
            [
                f"`chase`: most {what} in about {wraps} wraps",
                *(str(runs[index][key]) for runs in by_engine("movement", "chase", "{}")),
            ]
            for key, what in (("peak_mb", "MB"), ("live_bodies", "bodies"))
            for index, wraps in enumerate(("100", "10,000"))
        ),
        _row("`biped`: steps per second", number, *biped, "steps_per_s"),
        _row("`biped` against Gymnasium's BipedalWalker", ratio, *biped, "over_gymnasium"),
    ]
    return _measured_on("movement", _engine_table("On one core", *rows))


def matches() -> str:
    rows = []
    for game in report("matches")["box2d"]:
        own = ("matches", "{}", game)
        rows.append(_row(f"`{game}`, against real time", ratio, *own, "times_real_time"))
        both = "{0[0]} and {0[1]}".format
        rows.append(_row("Its peak MB in an episode of 30 s, and of 300", both, *own, "peak_mb"))
    return _measured_on("matches", _engine_table("On one core", *rows))


def frames() -> str:
    rows = [
        [f"`{name}`", *(number(it[key]) for it in layouts.values() for key in it)]
        for name, layouts in report("viewer")["scenarios"].items()
    ]
    header = ["Milliseconds", "With panels: median", "slowest", "Scene alone: median", "slowest"]
    return _measured_on("viewer", table(header, rows))


def sweeps() -> str:
    jump = ("jump", "{}")
    stops = "{0[cli]} s, {0[python]} s".format
    rows = _engine_table(
        "A sweep of the default jump, with ±20% jitter",
        _row("Physics steps per second, on one core", number, *jump, "median_steps_per_s", "cli"),
        _ratio_row("`feelbench run` against a bare C++ loop", "jump", "cli / bare"),
        _ratio_row("`fb.sweep` against pybox2d or pybullet", "jump", "python / binding"),
        _ratio_row("`fb.sweep` against pymunk", "jump", "python / pymunk"),
        _ratio_row("Two threads against one", "jump", "cli_two_threads / cli"),
        _ratio_row("Two separate processes against one", "jump", "cli_two_processes / cli"),
        _row("Peak MB for a million episodes to CSV", str, *jump, "million_episodes_peak_mb"),
        _row("Ctrl-C to exit: the command line, Python", stops, *jump, "ctrl_c_s"),
    )
    return _measured_on("jump", rows)


def own_scenarios() -> str:
    own = ("own_scenario", "{}")
    rows = [
        _row("Physics steps per second, on one core", number, *own, "median_steps_per_s", "python"),
        _ratio_row("`fb.sweep` against pybox2d or pybullet", "own_scenario", "python / binding"),
        *(
            _row(f"Peak MB for {subject}", "{0[0]} and {0[1]}".format, *own, "peak_mb", key)
            for subject, key in (
                ("one episode of 10,000 steps, and of a million", "one_episode"),
                ("10,000 steps in short episodes, and a million", "short_episodes"),
            )
        ),
    ]
    return _measured_on("own_scenario", _engine_table("A jump that is written in Python", *rows))


def environments() -> str:
    env = "env"
    rows = _engine_table(
        "256 worlds on two threads",
        _row("Frames per second of `GravityRunner`", number, env, "frames_per_s", "{}"),
        _row("Against Gymnasium's LunarLander", ratio, env, "{}_over_gymnasium"),
        _row("Against EnvPool's LunarLander", ratio, env, "{}_over_envpool"),
        _row("Against a sweep of the same game", ratio, env, "{0}_over_{0}_sweep"),
        _row("The same, both at `decision_hz=15`", ratio, env, "{0}_slow_over_{0}_slow_sweep"),
        _row("`SwordDuel` against a sweep of it", ratio, env, "{0}_duel_over_{0}_duel_sweep"),
    )
    sizes_mb = report(env)["resident_mb_over_a_million_resets"]
    note = (
        f"EnvPool runs at {times(report(env)['envpool_over_gymnasium'])} Gymnasium's rate. Over a "
        "million resets, with the engine and frame rate redrawn, the process stays between "
        f"{min(sizes_mb):.0f} and {max(sizes_mb):.0f} MB."
    )
    return _measured_on(env, f"{rows}\n\n{textwrap.fill(note, 100)}")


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
    return _measured_on("training", f"{text}\n\n{note}")


def benchmark() -> str:
    rows = [
        [f"`feelbench benchmark {words}`", f"{it['wall_s']} s", f"{it['peak_mb']} MB"]
        for words, it in report("benchmark")["commands"].items()
    ]
    return _measured_on("benchmark", table(["One seed of six tasks", "Time", "Memory"], rows))


def clashes() -> str:
    clash = "clash"
    rows = _engine_table(
        "The default clash for up to 1 s, with no retreat from a lock, on one core",
        _row("Episodes per second", number, clash, "{}", "median_episodes_per_s", "cli"),
        _ratio_row("`feelbench run` against a bare C++ loop with its guard", clash, "cli / bare"),
        _ratio_row("`fb.sweep` against pybox2d or pybullet", clash, "python / binding"),
    )
    return _measured_on(clash, rows)


def _slice_table(exact: str, others: dict[str, str]) -> str:
    rows = [
        ["`exact`, on circles", *(f"{number(ns / 1000)} µs" for ns in crowds(exact, "slice_ns"))],
        *([label, *map(ratio, crowds(way, "times_exact"))] for way, label in others.items()),
    ]
    return table(["Enemies", "10", "100", "1,000", "10,000"], rows)


def hit_tests() -> str:
    others = {
        "quadrangulation": "`quadrangulation`",
        "unpadded": "The same, with no padding",
        "box2d_rays": "Box2D's rays along the segments",
        "bullet_rays": "Bullet's rays, at the 35 points only",
    }
    return _slice_table("exact", others)


def whole_slices() -> str:
    others = {
        "whole_outline": "`exact`, on outlines",
        "whole_box2d": "`raycast` on Box2D",
        "whole_bullet": "`raycast` on Bullet, every 5 px",
    }
    return _slice_table("whole_exact", others)


def normal_maps() -> str:
    columns = {
        "opencv / reused": "Speed against OpenCV",
        "opencv / plain": "Without `out=`",
        "opencv / plain_and_kept": "Keeping every result",
        "numpy / reused": "Against NumPy",
        "reused / copy": "Time against a copy",
    }
    rows = []
    for name, race in report("tops").items():
        if "median_ms" in race:
            label = "{1}², {2}, `{0}`".format(*name.split())
            ratios = (ratio(race["time_ratio_quartiles"][pair]) for pair in columns)
            rows.append([label, f"{number(race['median_ms']['reused'])} ms", *ratios])
    taken_ms = {
        name: f"{number(one[1])} ms on one core and {number(every[1])} on all"
        for name, (one, every) in report("tops")["1024 uint8 ms quartiles"].items()
    }
    return _measured_on(
        "tops",
        f"{table(['Map and method', 'Time', *columns.values()], rows)}\n\n"
        f"For a 1024² map, `dequantize` takes {taken_ms['dequantize']}; `bezier` takes"
        f" {taken_ms['bezier']}.\nThe kernels ran as {report('tops')['instruction set']}.",
    )


def growth() -> str:
    def cells(figures: dict[str, Any]) -> list[str]:
        return [ratio(figures["time_ratio_quartiles"]), "{} to {}".format(*figures["peak_mb"])]

    engines = by_engine("growth", "{}")
    traced = [it.pop("traced_peak_mb") for it in engines]
    rows = [
        ["{} {} `{}`".format(*name.split()), *(cell for it in engines for cell in cells(it[name]))]
        for name in engines[0]
    ]
    rows.append(["length of a trace", *(it for a, b in traced for it in ("", f"{a} to {b}"))])
    header = [f"{name}: {cost}" for name in ENGINE_TITLES.values() for cost in ("time", "peak MB")]
    return table(["Ten times the", *header], rows)


def slice_growth() -> str:
    ways = {
        "exact": "`exact`",
        "quadrangulation": "`quadrangulation`",
        "whole_exact": "A whole slice, on circles",
        "whole_outline": "A whole slice, on outlines",
        "whole_box2d": "A whole slice, by Box2D's rays",
        "whole_bullet": "A whole slice, by Bullet's rays",
    }
    rows = [
        [label, *map(ratio, crowds(way, "times_a_tenth_of_the_enemies"))]
        for way, label in ways.items()
    ]
    return table(
        ["Growth in time", "From 10 to 100 enemies", "From 100 to 1,000", "From 1,000 to 10,000"],
        rows,
    )


def worlds() -> str:
    calls = by_engine("worlds", "{}")
    rows = [[f"`{name}`", *(number(it[name]) + TIMES for it in calls)] for name in calls[0]]
    return _measured_on("worlds", _engine_table("Time for ten times the crates", *rows))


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
    return _measured_on("levels", table(["Level", "Tiles", *header], rows))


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
    return _measured_on("tables", table(["Work", "Cost"], rows))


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
    return _measured_on("user_gate", table(header, rows))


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
    return _measured_on("audit", f"{table(['Audit', 'Time'], wholes)}\n\n{table(header, frames)}")


PARTS = (
    audits,
    user_gate,
    worlds,
    levels,
    dataframes,
    machine,
    headlines,
    scenarios,
    release,
    movement,
    matches,
    frames,
    sweeps,
    own_scenarios,
    environments,
    training,
    benchmark,
    clashes,
    hit_tests,
    whole_slices,
    normal_maps,
    growth,
    slice_growth,
)
