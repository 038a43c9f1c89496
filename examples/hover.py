"""Your own controller, in Python: a drone that holds a height with a spring and a damper."""

from collections.abc import Callable
from typing import Any

import feelbench as fb

GRAVITY_M_S2 = 10.0


class Hover(fb.Scenario, duration_s=3):
    """A drone climbs to the height that the stick asks for"""

    stiffness = fb.parameter(40.0, min=0, max=5000, unit="1/s^2", help="Thrust per metre of error")
    damping = fb.parameter(6.0, min=0, max=200, unit="1/s", help="Thrust against speed")
    peak_m = fb.metric(0.0, unit="m", help="Its highest point")
    error_m_s = fb.metric(0.0, unit="m s", help="Distance from 1 m, summed over time")
    seats = (
        fb.Seat("pilot", axes=["lift"], observations=["y_m", "vy_m_s"], rewards={"error": -1}),
    )

    def build(self) -> None:
        self.world.set_gravity((0, -GRAVITY_M_S2))
        self.world.add_body(box_m=(20, 1), position_m=(0, -2), motion="fixed")
        self.drone = self.world.add_body(radius_m=0.25)

    def before_step(self, step: fb.Step) -> None:
        y_m, vy_m_s = self.observe(0)
        error_m = 2 * step.actions["lift"] - y_m
        thrust_n = GRAVITY_M_S2 + self.stiffness * error_m - self.damping * vy_m_s
        self.world.apply_force(self.drone, (0, thrust_n))

    def after_step(self, step: fb.Step) -> None:
        y_m, _ = self.observe(0)
        self.peak_m = max(self.peak_m, y_m)
        self.error_m_s += abs(y_m - 1) * step.dt_s

    def observe(self, seat: int) -> list[float]:
        state = self.world.state(self.drone)
        return [state.position_m[1], state.velocity_m_s[1]]

    def score(self, seat: int) -> list[float]:
        return [self.error_m_s]

    def bot(self, seat: int) -> Callable[[Any], list[float]]:
        return lambda observations: [0.5]


def main() -> None:
    table = fb.sweep(Hover, {"engine": ["box2d", "bullet"], "fps": [15, 60, 1000]}, seeds=5)
    print(table.pivot_table("peak_m", "engine", "fps"))

    env = fb.Env(Hover, engine="bullet")
    env.reset(seed=0)
    print("first reward:", env.step([0.5])[1])


if __name__ == "__main__":
    main()
