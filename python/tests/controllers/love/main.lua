-- Small controllers, sound and faulty. The first argument picks one. See ../answers.toml.
local RUN, JUMP, GRAVITY = 200, 520, 1400
local hero = { x = 100, y = 0, vx = 0, vy = 0 }
local controllers, controller = {}, nil

local function push() return love.keyboard.isDown("right") and 1 or 0 end

local function take_off(body)
  if love.keyboard.isDown("space") and body.y == 0 then body.vy = JUMP end
end

local function land(body)
  if body.y <= 0 then body.y, body.vy = 0, 0 end
end

local function exact_jump(body, dt)
  take_off(body)
  body.y = body.y + body.vy * dt - GRAVITY * dt * dt / 2
  body.vy = body.vy - GRAVITY * dt
  land(body)
end

-- It counts on steps of 1/60 s.
local function tick(body)
  take_off(body)
  body.vx = body.vx * 0.8 + push() * 40
  body.vy = body.vy - 23
  body.x, body.y = body.x + body.vx / 60, body.y + body.vy / 60
  land(body)
end

function controllers.exact_arcs(dt)
  hero.x = hero.x + push() * RUN * dt
  exact_jump(hero, dt)
end

function controllers.exact_easing(dt)
  local goal, kept = push() * RUN, math.exp(-dt / 0.12)
  hero.x = hero.x + goal * dt + (hero.vx - goal) * 0.12 * (1 - kept)
  hero.vx = goal + (hero.vx - goal) * kept
  exact_jump(hero, dt)
end

local owed = 0
function controllers.fixed_step(dt)
  owed = owed + math.min(dt, 0.25)
  while owed >= 1 / 60 do
    tick(hero)
    owed = owed - 1 / 60
  end
end

local latest, before = { x = 100, y = 0, vx = 0, vy = 0 }, { x = 100, y = 0 }
function controllers.fixed_step_interpolated(dt)
  owed = owed + dt
  while owed >= 1 / 60 do
    before.x, before.y = latest.x, latest.y
    tick(latest)
    owed = owed - 1 / 60
  end
  hero.x = before.x + (latest.x - before.x) * owed * 60
  hero.y = before.y + (latest.y - before.y) * owed * 60
end

function controllers.pixels_per_frame(dt)
  hero.x = hero.x + push() * 3
  exact_jump(hero, dt)
end

function controllers.gravity_per_frame(dt)
  hero.x = hero.x + push() * RUN * dt
  take_off(hero)
  hero.vy = hero.vy - 23
  hero.y = hero.y + hero.vy * dt
  land(hero)
end

function controllers.friction_per_frame(dt)
  hero.vx = (hero.vx + push() * 1500 * dt) * 0.9
  hero.x = hero.x + hero.vx * dt
  exact_jump(hero, dt)
end

local dash_frames = 0
function love.keypressed(key)
  if key == "right" then dash_frames = 12 end
end

function controllers.dash_in_frames(dt)
  if dash_frames > 0 then
    dash_frames = dash_frames - 1
    hero.x = hero.x + 600 * dt
  end
  exact_jump(hero, dt)
end

function controllers.euler_jump(dt)
  take_off(hero)
  hero.vy = hero.vy - GRAVITY * dt
  hero.x, hero.y = hero.x + push() * RUN * dt, hero.y + hero.vy * dt
  land(hero)
end

function controllers.capped_dt(dt) controllers.exact_arcs(math.min(dt, 1 / 30)) end

local entropy = io.open("/dev/urandom", "rb")
function controllers.unseeded_wind(dt)
  hero.x = hero.x + (entropy:read(1):byte() - 127) * 8 * dt
  controllers.exact_arcs(dt)
end

function love.load(arguments) controller = controllers[arguments[1]] end
function love.update(dt) controller(dt) end
function love.draw() love.graphics.rectangle("fill", hero.x, 400 - hero.y, 20, 30) end
