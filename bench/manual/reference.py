"""The reference pages, from what the scenarios declare."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import feelbench as fb
from checkout import ROOT
from feelbench._scenarios.catalogue import is_task
from manual.numbers import table

FOLDER = ROOT / "docs" / "reference" / "scenarios"
_NOTICE = "<!-- Written by ./dev docs from the scenarios' declarations. Edit those instead. -->"
_Item = dict[str, Any]


class _Bare(fb.Scenario):
    """It has only what every scenario has."""


def pages() -> dict[Path, str]:
    common = fb.describe(_Bare)
    scenarios = [fb.describe(name) for name in fb.scenarios()]
    index = [
        "# Parameters and metrics",
        "`feelbench describe SCENARIO` prints the same. Ranges include their ends.",
        table(
            ["Scenario", "Family", "What it is"],
            ([f"[`{it['name']}`]({it['name']}.md)", it["family"], it["help"]] for it in scenarios),
        ),
        "## Parameters of every scenario",
        _parameters(common["parameters"]),
        "## Metrics of every scenario",
        _metrics(common["metrics"]),
    ]
    texts = {"README": index} | {it["name"]: _page(it, common) for it in scenarios}
    return {FOLDER / f"{name}.md": "\n\n".join([_NOTICE, *it]) + "\n" for name, it in texts.items()}


def _page(scenario: _Item, common: _Item) -> list[str]:
    def own(kind: str) -> list[_Item]:
        return [it for it in scenario[kind] if it not in common[kind]]

    parts = [
        f"# {scenario['name']}",
        f"{scenario['help']}. It also has [what every scenario has](README.md).",
        "## Parameters",
        _parameters(own("parameters")),
        "## Metrics",
        _metrics(own("metrics")),
    ]
    if presets := [it for it in scenario["presets"] if it["values"]]:
        rows = ([f"`{it['name']}`", _settings(it["values"]), it["help"]] for it in presets)
        parts += ["## Presets", table(["Preset", "Sets", "Meaning"], rows)]
    seats: dict[str, list[str]] = {}
    for seat in scenario["seats"]:
        seats.setdefault(_seat(seat), []).append(seat["name"])
    for text, names in seats.items():
        parts += [f"## Seat{'s' * (len(names) > 1)} {', '.join(names)}", text]
    return parts


def _parameters(parameters: Sequence[_Item]) -> str:
    def values(it: _Item) -> str:
        if it["min"] is not None:
            whole = ", whole" if it["type"] == "int" else ""
            return f"{it['min']:,.10g} to {it['max']:,.10g} {it['unit']}".strip() + whole
        return ", ".join(it["choices"]) or str(it["type"])

    rows = ([f"`{it['name']}`", _text(it["default"]), values(it), it["help"]] for it in parameters)
    return table(["Parameter", "Default", "Values", "Meaning"], rows)


def _metrics(metrics: Sequence[_Item]) -> str:
    rows = (
        [f"`{it['name']}`", ", ".join(it["choices"]) or it["unit"], it["help"]] for it in metrics
    )
    return table(["Metric", "Unit or values", "Meaning"], rows)


def _seat(seat: _Item) -> str:
    kinds = [
        *((it, it["kind"]) for it in seat["actions"]),
        *((it, f"observed {it['unit']}".strip()) for it in seat["observations"]),
        *((it, f"reward {it['weight']:+g}") for it in seat["rewards"]),
    ]
    return table(
        ["Name", "Kind", "Meaning"], ([f"`{it['name']}`", kind, it["help"]] for it, kind in kinds)
    )


def _settings(values: _Item) -> str:
    return ", ".join(f"`{name}={_text(value)}`" for name, value in values.items())


def _text(value: Any) -> str:
    if isinstance(value, bool | int | float):
        return str(value).lower() if isinstance(value, bool) else f"{value:g}"
    return "{...}" if "{" in str(value) else str(value or "none")


def _hyperparameters() -> str:
    rows = (
        [f"`{name}`", _text(value), help] for name, value, help in fb._native.hyperparameters([])
    )
    return table(["Name", "Default", "Meaning"], rows)


def _rewards() -> str:
    rows = [
        [f"`{name}`" * (index == 0), f"`{it['name']}`", f"{it['weight']:g}", it["help"]]
        for name in fb.scenarios()
        if not is_task(fb.describe(name))
        for seat in fb.describe(name)["seats"][:1]
        for index, it in enumerate(seat["rewards"])
    ]
    return table(["Scenario", "Term", "Weight", "Running total"], rows)


PARTS = {"hyperparameters": _hyperparameters, "rewards": _rewards}
"""Tables that pages which are written by hand take in."""
