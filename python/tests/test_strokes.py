import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import feelbench as fb

FITS = ["ols", "tls", "endpoints"]
HIT_TESTS = [("exact", "box2d"), ("quadrangulation", "box2d"), ("raycast", "box2d")]
RAYS = [("raycast", "box2d"), ("raycast", "bullet")]
CLEAN = "stroke,t_ms,x,y\na,0,0,0\na,100,100.5,0\na,200,201,201\nb,50,0,0\nb,250,-300,0\n"


@pytest.fixture(scope="module")
def real_strokes(public):
    table = pd.read_csv(public("strokes") / "omniglot_strokes.csv")
    return [rows[["x", "y"]].to_numpy() for _, rows in table.groupby("stroke")]


def distances(points, centres):
    """From each centre to the stroke, in each segment's own frame of complex numbers."""
    points, centres = points @ [1, 1j], (centres @ [1, 1j])[:, None]
    ways = np.diff(points)
    local = (centres - points[:-1]) * np.exp(-1j * np.angle(ways))
    beside = np.where((local.real > 0) & (local.real < abs(ways)), abs(local.imag), np.inf)
    return np.hstack([beside, abs(centres - points)]).min(axis=1)


def check_exact(points, random, count):
    """Returns the hits. Each circle's edge passes the stroke by 1e-8 to 0.9 of its distance."""
    centres = random.uniform(points.min(axis=0) - 40, points.max(axis=0) + 40, (count, 2))
    gaps = distances(points, centres)
    radii = gaps * (1 + random.choice([-0.9, 0.9], count) * 10 ** random.uniform(-8, 0, count))
    hits = fb.slice_hits(points, np.column_stack([centres, radii]))
    is_tie = abs(radii - gaps) < 1e-11
    assert ((hits == (gaps <= radii)) | is_tie).all()
    assert is_tie.mean() < 0.01
    return hits.sum()


def turned(points, angle_rad):
    turn = (points @ [1, 1j]) * np.exp(1j * angle_rad)
    return np.column_stack([turn.real, turn.imag])


def apart_rad(a, b):
    return abs(math.remainder(a - b, math.tau))


def test_exact_agrees_with_brute_force_on_a_million_cases():
    random = np.random.default_rng(0)
    hits = 0
    for _ in range(2000):
        steps = random.normal(random.normal(0, 15, 2), random.uniform(0, 20), (35, 2))
        steps[random.random(35) < 0.1] = 0
        points = random.uniform(-900, 900, 2) + steps.cumsum(axis=0)[: random.integers(1, 36)]
        hits += check_exact(points, random, 500)
    assert hits == pytest.approx(500_000, rel=0.01)


def test_exact_agrees_with_brute_force_on_every_real_stroke(real_strokes):
    random = np.random.default_rng(1)
    assert len(real_strokes) == 500
    assert sum(check_exact(points, random, 200) for points in real_strokes) > 45_000


@pytest.mark.parametrize(("method", "engine"), RAYS)
def test_rays_agree_with_exact_but_for_grazes(method, engine):
    random = np.random.default_rng(2)
    points = random.normal(10, 15, (35, 2)).cumsum(axis=0)
    circles = random.uniform([-50, -50, 2], [400, 400, 60], (2000, 3))
    hits = fb.slice_hits(points, circles, method, engine=engine)
    excess = distances(points, circles[:, :2]) - circles[:, 2]
    assert ((hits == (excess <= 0)) | (abs(excess) < 0.05)).all()
    assert fb.slice_hits([[1, 1]], [[0, 0, 5], [9, 9, 5]], method, engine=engine).tolist() == [1, 0]


def test_tls_turns_with_its_input_at_every_angle():
    random = np.random.default_rng(3)
    line = np.column_stack([np.linspace(0, 600, 35), np.zeros(35)])
    loop = np.array([[0, 0], [300, 20], [400, 0], [100, -10], [0, 0]])
    for points in (line, line + random.normal(0, 20, line.shape), loop):
        level_rad = fb.fit_stroke(points)
        for angle_rad in np.radians(np.arange(0, 360, 0.25)):
            direction_rad = fb.fit_stroke(turned(points + 1000, angle_rad))
            assert apart_rad(direction_rad, level_rad + angle_rad) < 1e-9


def test_tls_is_the_principal_axis_of_each_real_stroke_and_turns_with_it(real_strokes):
    for points in (points for points in real_strokes if np.ptp(points, axis=0).any()):
        direction_rad = fb.fit_stroke(points)
        axis = np.linalg.svd(points - points.mean(axis=0))[2][0]
        assert math.sin(direction_rad - math.atan2(axis[1], axis[0])) == pytest.approx(0, abs=1e-9)
        for angle_rad in (1, math.pi / 2 - direction_rad):
            assert (
                apart_rad(fb.fit_stroke(turned(points, angle_rad)), direction_rad + angle_rad)
                < 1e-9
            )


def test_ols_is_numpys_line_with_the_sign_of_travel():
    points = np.random.default_rng(4).normal([10, 6], 8, (20, 2)).cumsum(axis=0)
    slope_rad = math.atan(np.polyfit(*points.T, 1)[0])
    assert fb.fit_stroke(points, "ols") == pytest.approx(slope_rad)
    assert fb.fit_stroke(points[::-1], "OLS") == pytest.approx(slope_rad - math.pi)


def test_ols_snaps_near_vertical_and_lies_flat_across_a_bowed_vertical():
    assert fb.fit_stroke([[0, 0], [9, -100]], "ols") == -math.pi / 2
    assert fb.fit_stroke([[0, 0], [11, 100]], "ols") == pytest.approx(math.atan2(100, 11))
    assert fb.fit_stroke([[0, 0], [10, 100], [20, 200], [30, 300], [-1, 400]], "ols") > 1
    bowed = [[0, 0], [5, 100], [5, 200], [0, 300]]
    assert fb.fit_stroke(bowed, "ols") == 0
    assert fb.fit_stroke(bowed, "tls") == pytest.approx(math.pi / 2)


@pytest.mark.parametrize("method", FITS)
def test_a_stroke_that_goes_nowhere_has_no_direction(method):
    for points in ([], np.empty((0, 2)), [[3, 4]], [[0.1, 0.7]] * 7):
        assert math.isnan(fb.fit_stroke(points, method))
    assert fb.fit_stroke([[0.1, 0]] * 3 + [[0.1, 5]] * 4, method) == math.pi / 2


@pytest.mark.parametrize(("method", "engine"), [*HIT_TESTS, RAYS[1]])
def test_nothing_is_hit_without_points_or_circles(method, engine):
    assert fb.slice_hits([], [[0, 0, 5]], method, engine=engine).tolist() == [False]
    assert fb.slice_hits([[0, 0], [1, 1]], [], method, engine=engine).shape == (0,)


@pytest.mark.parametrize("method", ["exact", "quadrangulation", "raycast"])
@pytest.mark.parametrize(
    ("points", "circles", "message"),
    [
        ([[0, 0], [math.nan, 1]], [[0, 0, 1]], "point 1 must be finite"),
        ([[0, 0], [1e300, 1]], [[0, 0, 1]], "within 1e.09 px"),
        ([[0, 0]], [[0, 0, 1], [0, math.inf, 1]], "circle 1 must be finite"),
        ([[0, 0]], [[0, 0, -1]], "a radius of 0 or more"),
        ([0, 0], [[0, 0, 1]], r"points must be rows of x, y, with shape \(n, 2\), not \(2,\)"),
        ([[0, 0]], [[0, 0]], r"circles must be rows of x, y, radius"),
        ([[0, 0], [1]], [[0, 0, 1]], "points must be rows"),
        ([[1j, 0]], [[0, 0, 1]], "real numbers"),
        (np.zeros((100_001, 2)), [[0, 0, 1]], "up to 100000 points"),
    ],
)
def test_bad_geometry_is_refused(method, points, circles, message):
    with pytest.raises(ValueError, match=message):
        fb.slice_hits(points, circles, method)


def drawn(text, **params):
    Path("strokes.csv").write_bytes(text.encode())
    params = {"strokes": "strokes.csv", "fit": "endpoints", "fps": 100, **params}
    return fb.sweep("slice", params=params, seeds=2)


def test_a_files_strokes_are_drawn_in_turn():
    table = drawn(CLEAN)
    assert table["stroke_index"].tolist() == [0, 1]
    assert table["meant_deg"].tolist() == [45, 180]
    assert table["points"].tolist() == [20, 20]
    assert drawn(CLEAN, strokes_y="down")["meant_deg"][0] == -45


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n"),
        "\ufeffMy strokes, x\n\n" + CLEAN.replace(",", "\t").upper(),
        CLEAN.replace("\n", ",,\n,,,,\n").replace("t_ms", '"Time (ms)"'),
        CLEAN.replace("b,", "A,").replace("stroke", "Stroke No."),
        CLEAN.replace("a,100", ",100").replace("b,50", "stroke,t_ms,x,y\nb,50"),
        "y,x,pen,t_ms,stroke\n0,0,1,0,a\n0,100.5,1,100,a\n201,201,1,200,a\n0,0,1,50,b\n0,-300,1,250,b",
    ],
)
def test_a_stroke_file_reads_the_same_however_it_was_saved(text):
    assert drawn(text).equals(drawn(CLEAN))


@pytest.mark.parametrize(
    ("name", "params"),
    [
        ("stroke_timestamp.csv", {}),
        ("stroke.xml", {}),
        (
            "stroke_mouse_log.csv",
            {"strokes_columns": "client timestamp,x,y", "strokes_time_unit": "s"},
        ),
    ],
)
def test_an_ordinary_stroke_file_gives_its_points_and_times(name, params):
    text = (Path(__file__).parent / "ordinary" / "strokes" / name).read_text()
    table, plain = drawn(text, **params), drawn("t_ms,x,y\n0,10,10\n50,60,60\n100,110,110\n")
    assert table[plain.columns].equals(plain)
    assert table.attrs["assets"] == plain.attrs["assets"]


@pytest.mark.parametrize(
    ("text", "params"),
    [
        (CLEAN.replace("t_ms,x,y", "Timestamp,pos_x,pos_y"), {}),
        (CLEAN.replace("stroke,t_ms,x,y", "trial,when,u,v"), {"strokes_columns": "when,u,v,trial"}),
        (CLEAN.replace("stroke", "trial"), {"strokes_columns": ",,,trial"}),
        ("stroke,Time (s),x,y\na,0,0,0\na,.1,100.5,0\na,.2,201,201\nb,0,0,0\nb,.2,-300,0\n", {}),
        (
            '<Gesture><Stroke><Point X="0" Y="0" T="0"/><Point X="100.5" Y="0" T="100"/>'
            '<Point X="201" Y="201" T="200"/></Stroke><Stroke><point x="0" y="0" t="950"/>'
            '<Point X="-300" Y="0" T="1150"/></Stroke></Gesture>',
            {},
        ),
    ],
)
def test_other_names_units_and_xml_give_the_same_strokes(text, params):
    assert drawn(text, **params).attrs["assets"] == drawn(CLEAN).attrs["assets"]


def test_a_column_that_may_tell_strokes_apart_is_a_warning_until_the_columns_are_named():
    text = "trial,t,x,y\n1,0,0,0\n1,50,9,0\n2,900,0,0\n2,950,0,9\n"
    with pytest.warns(UserWarning, match="'trial' may tell several apart"):
        drawn(text)
    assert drawn(text, strokes_columns="t,x,y")["stroke_index"].tolist() == [0, 0]


def test_of_two_points_at_one_time_the_later_counts():
    table = drawn("t_ms,x,y\n0,0,500\n0,0,0\n100,100,0\n")
    assert table["direction_deg"].tolist() == [0, 0]
    with pytest.warns(UserWarning, match="t_ms is in milliseconds"):
        assert drawn("t_ms,x,y\n0,1,1\n")["points"].tolist() == [0, 0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no header"),
        ("stroke,t_ms,x,y\n", "no rows"),
        (CLEAN.replace("t_ms", "when"), "no column named t_ms; .*'when', 'x'.*strokes_columns"),
        ("time,x,y\n0,0,0\n0.016,9,9\n", "step by 0.016, .*strokes_time_unit"),
        ("t,clientX,screenX,y\n0,0,0,0\n", "two columns named 'clientX' and 'screenX'"),
        ('<Gesture>\n<Point X="1" Y="1"/></Gesture>', "line 2: T must be a number"),
        ("<Gesture>\n\n<Point></Gesture>", "line 3: it is not well-formed"),
        ("<svg/>", "XML without"),
        (CLEAN.replace("stroke", "X"), "two columns named 'X'"),
        (CLEAN.replace("100.5", "nan"), "line 3: x must be a number"),
        (CLEAN.replace("100.5", "100,5"), "line 3 has 5 cells"),
        (CLEAN.replace("250", '"1,250"'), "line 6: '1,250' is ambiguous"),
        ('t_ms,x,y\n0,0,0\n9,"1,200",0', "line 3: '1,200' is ambiguous"),
        (CLEAN.replace("stroke", "trial"), "no column named stroke"),
        (CLEAN + "a,900,0,0", "line 7: stroke 'a' comes back"),
        (CLEAN.replace("b,", "a,"), "line 5: t_ms goes back"),
    ],
)
def test_a_bad_stroke_file_is_refused_with_its_cause(text, message):
    with pytest.raises(ValueError, match=message):
        drawn(text)


def test_a_stroke_larger_than_the_screen_is_a_warning():
    with pytest.warns(UserWarning, match="strokes_scale below 5.37"):
        drawn(CLEAN, strokes_scale=6)


def test_the_exact_slice_makes_no_mistake_on_any_real_stroke(public):
    path = public("strokes") / "omniglot_strokes.csv"
    table = fb.sweep("slice", params={"strokes": path, "strokes_scale": 8}, seeds=500)
    assert table["stroke_index"].tolist() == list(range(500))
    assert table["hits"].sum() > 200
    assert table["misses"].sum() == table["false_hits"].sum() == 0


def test_the_recognisers_xml_is_not_mirrored_without_a_warning():
    path = Path(__file__).parent / "ordinary" / "strokes" / "stroke.xml"
    with pytest.warns(UserWarning, match="mirrored unless strokes_y=down"):
        fb.run("slice", strokes=path)
    down_and_right = fb.run("slice", strokes=path, strokes_y="down")
    assert down_and_right.metrics["meant_deg"] == pytest.approx(-45)


def test_a_hand_that_decides_less_often_is_still_scored_against_what_it_meant():
    slices = fb.sweep("slice", {"decision_hz": [0, 30]}, seeds=40)
    errors_deg = slices.groupby("decision_hz")["direction_error_deg"]
    assert errors_deg.count().tolist() == [40, 40]
    assert errors_deg.median().max() < 5
