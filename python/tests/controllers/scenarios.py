"""Small controllers on the engines, sound and faulty. See answers.toml."""

import random

import feelbench as fb

RUN_M_S, JUMP_M_S, GRAVITY_M_S2 = 6, 11, 28


class _Runner(fb.Scenario):
    """A ball on a floor, whose speeds are set before each step."""

    seats = (fb.Seat("hero", buttons=["right", "space"], observations=["x_m", "y_m"]),)

    def build(self):
        self.world.set_gravity((0, -GRAVITY_M_S2))
        self.world.add_body(box_m=(200, 1), position_m=(0, -0.5), motion="fixed", friction=0)
        self.body = self.world.add_body(radius_m=0.5, position_m=(0, 0.5), friction=0)
        self.left = 0

    def before_step(self, step):
        self.world.set_velocity(self.body, self.speeds(step, *self.velocity()))

    def speeds(self, step, vx, vy):
        return step.actions["right"] * RUN_M_S, JUMP_M_S if step.pressed("space") else vy

    def velocity(self):
        return self.world.state(self.body).velocity_m_s

    def observe(self, seat):
        return self.world.state(self.body).position_m


class FixedStep(_Runner, stepping="fixed", physics_hz=60):
    def speeds(self, step, vx, vy):
        return vx * 0.8 + step.actions["right"], super().speeds(step, vx, vy)[1]


class FixedStepUnblended(FixedStep, physics_hz=50, interpolate=False):
    pass


class ShortSteps(_Runner, stepping="semi_fixed", physics_hz=500):
    pass


class MeanVelocity(_Runner):
    def speeds(self, step, vx, vy):
        vx, vy = super().speeds(step, vx, vy)
        return vx, vy + GRAVITY_M_S2 * step.dt_s / 2

    def after_step(self, step):
        self.world.apply_impulse(self.body, (0, -GRAVITY_M_S2 * step.dt_s / 2))


class AFrameLate(MeanVelocity):
    earlier = None

    def speeds(self, step, vx, vy):
        late, self.earlier = self.earlier or step, step
        return super().speeds(late._replace(dt_s=step.dt_s), vx, vy)


class ImpulsePerStep(MeanVelocity):
    def speeds(self, step, vx, vy):
        return vx + 0.1 * step.actions["right"], super().speeds(step, vx, vy)[1]


class DampingPerStep(MeanVelocity):
    def speeds(self, step, vx, vy):
        run, vy = super().speeds(step, vx, vy)
        return run or vx * 0.92, vy


class HoldInFrames(MeanVelocity):
    def speeds(self, step, vx, vy):
        self.left = 8 if step.pressed("space") else self.left - 1
        return super().speeds(step, vx, 5 if self.left > 0 else vy)


class EngineJump(_Runner):
    pass


class TimedDash(MeanVelocity):
    def speeds(self, step, vx, vy):
        self.left = 0.18 if step.pressed("right") else self.left
        vx, self.left = 20 * (self.left > 0), self.left - step.dt_s
        return vx, super().speeds(step, vx, vy)[1]


class StiffFollower(MeanVelocity):
    def speeds(self, step, vx, vy):
        pull = 150 * (3 * step.actions["right"] - self.observe(0)[0]) - 8 * vx
        return vx + pull * step.dt_s, super().speeds(step, vx, vy)[1]


class ClampedStep(MeanVelocity, stepping="clamped", max_dt_s=0.05):
    pass


class UnseededGusts(MeanVelocity):
    def speeds(self, step, vx, vy):
        vx, vy = super().speeds(step, vx, vy)
        return vx + random.uniform(-20, 20), vy
