local GROUND, SPAWN_HEIGHT, GRAVITY, JUMP_SPEED, RUN_SPEED = 400, 700, 900, 300, 130

local state = { x = 0, y = GROUND - SPAWN_HEIGHT, vx = 0, vy = 0, stride = 0, pixel = {} }
local runner = { state = state }

function runner.respawn()
  state.x, state.y, state.vy = 0, GROUND - SPAWN_HEIGHT, 0
end

function runner.jump()
  if state.y == GROUND then
    state.vy = -JUMP_SPEED
  end
end

function runner.update(dt, heading)
  state.vx = state.vx + (heading * RUN_SPEED - state.vx) * (1 - math.exp(-10 * dt))
  state.x = state.x + state.vx * dt
  state.y = math.min(state.y + state.vy * dt + GRAVITY * dt * dt / 2, GROUND)
  state.vy = state.y < GROUND and state.vy + GRAVITY * dt or 0
  state.stride = state.stride + math.abs(heading) * dt
  state.pixel.x, state.pixel.y = math.floor(state.x), math.floor(state.y)
end

return runner
