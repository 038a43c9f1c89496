"""The audit's clocks and its comparisons of paths, against plain computation."""

import numpy as np
import pytest

from feelbench._audit.clocks import LEAD_IN_S, RATES, STALL_S, Clocks
from feelbench._audit.paths import SignalPath, frames_of_travel, gap_of
from feelbench._games.game import Event
from feelbench._games.moves import Move

HOLD = Move("hold", 2, (Event(0.23, "a", 1), Event(1.17, "a", 0)))


def sampled(function, fps, duration_s=1):
    times_s = np.arange(round(fps * duration_s) + 1) / fps
    return SignalPath(times_s, function(times_s))


@pytest.mark.parametrize("seed", range(5))
def test_a_gap_is_the_distance_to_the_nearest_value_within_a_frame(seed):
    random = np.random.default_rng(seed)
    path, reference = (
        SignalPath(np.r_[0, np.cumsum(random.uniform(0.5, 1.5, n) / n)], random.normal(size=n + 1))
        for n in (20, 30)
    )
    gap = gap_of(path, reference)
    assert len(gap.times_s) > 12
    for at_s, distance, value, slack_s in zip(
        gap.times_s, gap.distances, path.values, path.frames_s(), strict=False
    ):
        near = reference.at(np.linspace(at_s - slack_s, at_s + slack_s, 200_001))
        assert distance == pytest.approx(abs(near - value).min(), abs=1e-3)


def test_a_delay_of_one_frame_is_no_gap_and_of_two_is_a_frame_of_travel():
    def delayed(frames):
        return sampled(lambda t: 6 * np.fmax(t - frames / 30, 0), 30)

    reference = sampled(lambda t: 6 * t, 240)
    assert gap_of(delayed(1), reference).size == pytest.approx(0, abs=1e-12)
    assert gap_of(delayed(2), reference).size == pytest.approx(6 / 30)


def test_eulers_jump_is_one_frame_of_travel_from_its_limit_as_it_lands():
    def jump(fps):
        return sampled(lambda t: 10 * t - 10 * t * (t + 1 / fps), fps)

    assert 1 < frames_of_travel(jump(30), jump(240)) < 10 / 9  # Its peak frame is 10% below 10 m/s.


@pytest.mark.parametrize("rates", [RATES, (30.0, 60.0, 144.0), (29.97, 75.0, 165.0), (1.0, 7.0)])
def test_every_aligned_clock_starts_a_frame_at_each_input(rates):
    clocks = Clocks(HOLD, rates, {"capture": np.array([0.01, 0.3, 0.02, 0.011])})
    takes = [*clocks.steady, *clocks.uneven]
    for take in takes:
        ends_s = np.cumsum(take.frames_s)
        assert take.frames_s.min() > 0
        assert [it.at_s in ends_s for it in take.script] == [True, True]
        assert [it.at_s for it in take.script] == pytest.approx([it.at_s for it in takes[0].script])
        assert ends_s[-1] == pytest.approx(np.sum(takes[0].frames_s))
    for take, rate in zip(takes, rates, strict=False):
        assert np.median(take.frames_s[1:]) == pytest.approx(1 / rate)
    assert takes[-1].longest_s >= 0.3


def test_stalls_fall_in_the_move_and_never_next_to_an_input():
    stalls = Clocks(HOLD, RATES, {}).uneven[0]
    starts_s = np.cumsum(stalls.frames_s)[:-1][np.isclose(stalls.frames_s[1:], STALL_S)] - LEAD_IN_S
    assert starts_s == pytest.approx([0.3, 0.6, 0.9, 1.3, 1.6])


def test_a_tap_between_two_instants_still_lasts_until_the_next():
    tap = Move("tap", 1, (Event(0.21, "a", 1), Event(0.22, "a", 0)))
    script = Clocks(tap, RATES, {}).usual.script
    assert [it.at_s - LEAD_IN_S for it in script] == pytest.approx([0.2, 0.3])
