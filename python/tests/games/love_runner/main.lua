-- A runner, among all that could be taken for it: a camera, its pixel, a walk cycle and dust.
local runner = require("runner")
local camera = { x = 0 }
local dust = {}

function love.keypressed(key)
  if key == "space" or key == "w" then
    runner.jump()
  elseif key == "x" then
    error("the bomb is not finished")
  elseif key == "c" then
    love.event.quit()
  elseif key == "z" then
    runner.respawn()
  end
end

function love.update(dt)
  local left, right = love.keyboard.isDown("left", "a"), love.keyboard.isDown("right", "d")
  runner.update(dt, (right and 1 or 0) - (left and 1 or 0))
  camera.x = camera.x + (runner.state.x - camera.x) * (1 - math.exp(-8 * dt))
  dust[1] = { x = runner.state.x + math.random(), y = runner.state.y }
end

function love.draw()
  love.graphics.translate(-camera.x, 0)
  love.graphics.rectangle("fill", runner.state.pixel.x, runner.state.pixel.y, 16, 16)
  love.graphics.points(dust[1].x, dust[1].y)
end
