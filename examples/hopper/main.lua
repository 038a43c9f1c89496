-- A small platformer for LÖVE, tuned at 60 fps. Left and right run, and space jumps.
local GROUND_Y = 300
local RUN, JUMP, GRAVITY = 180, 480, 20

local player = { x = 120, y = GROUND_Y, dy = 0 }

local function held(key) return love.keyboard.isDown(key) and 1 or 0 end

function love.keypressed(key)
  if key == "space" and player.y == GROUND_Y then player.dy = -JUMP end
end

function love.update(dt)
  player.x = player.x + (held("right") - held("left")) * RUN * dt

  player.dy = player.dy + GRAVITY -- The fault: this is added once a frame, however long that is.
  player.y = player.y + player.dy * dt
  if player.y >= GROUND_Y then player.y, player.dy = GROUND_Y, 0 end
end

function love.draw()
  love.graphics.clear(0.96, 0.95, 0.92)
  love.graphics.setColor(0.35, 0.37, 0.4)
  love.graphics.rectangle("fill", 0, GROUND_Y, love.graphics.getDimensions())
  love.graphics.setColor(0, 0.45, 0.7)
  love.graphics.rectangle("fill", player.x - 12, player.y - 32, 24, 32, 6)
end
