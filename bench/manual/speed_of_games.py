"""The tables of how fast the built-in scenarios run."""

from feelbench._core.engines import ENGINE_TITLES
from manual.numbers import (
    by_engine,
    crowds,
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
    others = engine_table(
        "Other work",
        engine_row("Fresh worlds per second", number, "suite", "world/{}", "worlds_per_s"),
        engine_row("256 runners on two threads, with huge pages against without", ratio, *huge),
    )
    return measured_on("suite", f"{table(['Scenario', *header], rows)}\n\n{others}")


def movement() -> str:
    tracks = report("movement")["course"]
    rows = [
        engine_row(f"`{name}`, against real time", times, "movement", "course", "{}", name)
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
        engine_row("`biped`: steps per second", number, *biped, "steps_per_s"),
        engine_row("`biped` against Gymnasium's BipedalWalker", ratio, *biped, "over_gymnasium"),
    ]
    return measured_on("movement", engine_table("On one core", *rows))


def matches() -> str:
    rows = []
    for game in report("matches")["box2d"]:
        own = ("matches", "{}", game)
        rows.append(engine_row(f"`{game}`, against real time", ratio, *own, "times_real_time"))
        both = "{0[0]} and {0[1]}".format
        rows.append(
            engine_row("Its peak MB in an episode of 30 s, and of 300", both, *own, "peak_mb")
        )
    return measured_on("matches", engine_table("On one core", *rows))


def frames() -> str:
    rows = [
        [f"`{name}`", *(number(it[key]) for it in layouts.values() for key in it)]
        for name, layouts in report("viewer")["scenarios"].items()
    ]
    header = ["Milliseconds", "With panels: median", "slowest", "Scene alone: median", "slowest"]
    return measured_on("viewer", table(header, rows))


def clashes() -> str:
    clash = "clash"
    rows = engine_table(
        "The default clash for up to 1 s, with no retreat from a lock, on one core",
        engine_row("Episodes per second", number, clash, "{}", "median_episodes_per_s", "cli"),
        ratio_row("`feelbench run` against a bare C++ loop with its guard", clash, "cli / bare"),
        ratio_row("`fb.sweep` against pybox2d or pybullet", clash, "python / binding"),
    )
    return measured_on(clash, rows)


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
    return measured_on(
        "tops",
        f"{table(['Map and method', 'Time', *columns.values()], rows)}\n\n"
        f"For a 1024² map, `dequantize` takes {taken_ms['dequantize']}; `bezier` takes"
        f" {taken_ms['bezier']}.\nThe kernels ran as {report('tops')['instruction set']}.",
    )


PARTS = (
    scenarios,
    movement,
    matches,
    frames,
    clashes,
    hit_tests,
    whole_slices,
    slice_growth,
    normal_maps,
)
