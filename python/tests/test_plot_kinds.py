from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import feelbench as fb


class Plane(fb.Scenario, duration_s=0.01):
    """Its height is known at every point, and it diverges where a is 1 and b is 11."""

    a = fb.parameter(0.0, unit="m")
    b = fb.parameter(0.0)
    height = fb.metric(unit="m")
    side = fb.metric(choices=["low", "high"])

    def build(self):
        self.height = self.a + 100 * self.b
        self.side = "high" if self.b > 5 else "low"
        if (self.a, self.b) == (1, 11):
            self.world.set_gravity((0, np.inf))


def test_a_figure_is_returned_and_is_pyplots_unless_it_was_saved():
    pyplot.close("all")  # Any that an example of the manual has left open.
    table = fb.sweep("jump", {"fps": [30, 60]})
    shown = fb.plot(table, y="apex_px")
    assert shown is pyplot.gcf()
    assert shown.axes[0].lines[0].get_ydata().tolist() == table["apex_px"].tolist()
    pyplot.close(shown)
    assert isinstance(fb.plot(table, out="jump.svg"), Figure)
    assert "<svg" in Path("jump.svg").read_text()
    assert not pyplot.get_fignums()


@pytest.mark.parametrize("summary", [False, True])
def test_two_long_axes_make_a_heat_map_with_its_diverged_cells_marked(summary):
    table = fb.sweep(Plane, {"a": range(13), "b": range(12)[::-1]}, summary=summary)
    with pytest.warns(UserWarning, match="of 156 episodes, 1 diverged"):
        panel, _ = fb.plot(table, out="map.png").axes
    expected = np.add.outer(100.0 * np.arange(12), np.arange(13))
    expected[11, 1] = np.nan
    np.testing.assert_array_equal(panel.images[0].get_array().filled(np.nan), expected)
    assert panel.collections[0].get_offsets().tolist() == [[1, 11]]
    assert (panel.get_xlabel(), panel.get_ylabel()) == ("a (m)", "b")


def test_a_heat_map_of_an_outcome_has_a_panel_for_each_value(cli):
    table = fb.sweep(Plane, {"a": [2, 3], "b": [0, 9]}, out="plane.csv")
    low, high, _ = fb.plot(table, x="a", y="side", kind="heatmap", out="map.png").axes
    assert low.images[0].get_array().tolist() == [[1, 1], [0, 0]]
    assert high.get_title() == "box2d: high"
    assert "wrote" in cli("plot plane.csv --kind heatmap").stderr


def test_sampled_points_make_a_scatter_plot_against_each_parameter():
    points = pd.DataFrame(np.random.default_rng(0).uniform(2, 9, (30, 2)), columns=["a", "b"])
    panels = fb.plot(fb.sweep(Plane, points), out="dots.png").axes
    for panel, name in zip(panels, points, strict=True):
        dots = np.column_stack([points[name], points["a"] + 100 * points["b"]])
        np.testing.assert_allclose(panel.collections[0].get_offsets(), dots)


def test_traces_make_a_line_for_each_episode():
    traces = fb.sweep("jump", {"fps": [20, 60]}, seeds=2, trace=True)
    drawn = fb.plot(traces, y="y_m", out="arcs.png").axes[0].lines
    assert [it.get_color() for it in drawn] == ["C0", "C0", "C1", "C1"]
    assert drawn[3].get_ydata().tolist() == traces.query("row == 3")["y_m"].tolist()


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"kind": "pie"}, "unknown kind"), ({"kind": "heatmap"}, "one parameter across and one up")],
)
def test_a_kind_that_does_not_fit_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        fb.plot(fb.sweep("jump", {"fps": [30, 60]}), out="none.png", **options)
    assert not Path("none.png").exists()


class Runaway(fb.Scenario, duration_s=0.1):
    push = fb.parameter(1.0)
    seats = (fb.Seat("hero", observations=["x_m"]),)

    def build(self):
        self.body = self.world.add_body(radius_m=1)

    def before_step(self, step):
        self.world.apply_force(self.body, (self.push**3 * (step.start_s > 0.05), 0))

    def observe(self, seat):
        return self.world.state(self.body).position_m[:1]


def test_a_trace_that_diverged_is_marked_and_counted():
    with pytest.warns(UserWarning, match="1 of 2 episodes diverged"):
        traces = fb.sweep(Runaway, {"push": [1, 1e15]}, trace=True)
    assert traces.groupby("row")["status"].first().tolist() == ["ok", "diverged"]
    with pytest.warns(UserWarning, match="of 2 episodes, 1 diverged"):
        (panel,) = fb.plot(traces, y="x_m", out="a.png").axes
    assert len(panel.collections) == 1


def test_joined_traces_many_values_and_a_single_run_get_a_line_to_an_episode():
    joined = pd.concat(fb.sweep("jump", params={"engine": it}, trace=True) for it in fb.engines())
    assert {len(it.lines) for it in fb.plot(joined, y="y_m", out="a.png").axes} == {1}
    many = fb.sweep("jump", {"fps": range(20, 140, 10)}, trace=True)
    (panel,) = fb.plot(many[many.columns[::-1]], y="y_m", out="b.png").axes
    assert len({it.get_color() for it in panel.lines}) == 12
    (panel,) = fb.plot(fb.run("jump", trace=True).trace, y="y_m", out="c.png").axes
    assert len(panel.lines) == 1


def test_a_heat_maps_ticks_differ_on_a_narrow_range():
    grid = {"fps": np.linspace(59.9, 60.1, 11), "jitter": np.linspace(0.1, 0.1005, 11)}
    panel = fb.plot(fb.sweep("jump", grid), x="fps", out="a.png").axes[0]
    assert [it.get_text() for it in panel.get_xticklabels()][:2] == ["59.9", "59.94"]
