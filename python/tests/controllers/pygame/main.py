"""Small controllers, sound and faulty. The first argument picks one. See ../answers.toml."""

import sys
from types import SimpleNamespace

import pygame

RUN, JUMP, GRAVITY = 170, 480, 1200
hero, latest, before = (SimpleNamespace(x=100, y=0, vx=0, vy=0, owed=0) for _ in range(3))


def push():
    return pygame.key.get_pressed()[pygame.K_RIGHT]


def take_off(body):
    if pygame.key.get_pressed()[pygame.K_SPACE] and body.y == 0:
        body.vy = JUMP


def land(body):
    if body.y <= 0:
        body.y = body.vy = 0


def exact_jump(dt):
    take_off(hero)
    hero.y += hero.vy * dt - GRAVITY * dt * dt / 2
    hero.vy -= GRAVITY * dt
    land(hero)


def euler_step(body, dt):
    take_off(body)
    body.x += push() * RUN * dt
    body.y += body.vy * dt
    body.vy -= GRAVITY * dt
    land(body)


def exact_arcs(dt):
    hero.x += push() * RUN * dt
    exact_jump(dt)


def fixed_step_50_hz(dt):
    hero.owed += dt
    while hero.owed >= 0.02:
        euler_step(hero, 0.02)
        hero.owed -= 0.02


def fixed_step_interpolated(dt):
    hero.owed += dt
    while hero.owed >= 1 / 30:
        before.x, before.y = latest.x, latest.y
        euler_step(latest, 1 / 30)
        hero.owed -= 1 / 30
    hero.x = before.x + (latest.x - before.x) * hero.owed * 30
    hero.y = before.y + (latest.y - before.y) * hero.owed * 30


def whole_pixels(dt):
    hero.x = int(hero.x + push() * RUN * dt)
    exact_jump(dt)


def lerp_per_frame(dt):
    latest.x += push() * RUN * dt
    hero.x += (latest.x - hero.x) * 0.1
    exact_jump(dt)


def thrust_per_frame(dt):
    hero.vx += push() * 4
    hero.x += hero.vx * dt
    exact_jump(dt)


def explicit_euler(dt):
    euler_step(hero, dt)


def lerp_times_dt(dt):
    hero.vx += (push() * RUN - hero.vx) * 12 * dt
    hero.x += hero.vx * dt
    exact_jump(dt)


def counts_on_its_cap(_dt):
    euler_step(hero, 1 / 60)


def two_steps_at_most(dt):
    hero.owed = min(hero.owed + dt, 0.0401)
    fixed_step_50_hz(0)


capped_rate = exact_arcs
controller = globals()[sys.argv[1]]
cap = 60 if "cap" in sys.argv[1] else 0
screen, clock = pygame.display.set_mode((640, 480)), pygame.time.Clock()
while not pygame.event.get(pygame.QUIT):
    controller(clock.tick(cap) / 1000)
    screen.fill("black")
    pygame.draw.rect(screen, "white", (hero.x, 400 - hero.y, 20, 30))
    pygame.display.flip()
