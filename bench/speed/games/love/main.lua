-- Does as many turns of plain arithmetic in each frame as its argument says.
local turns, total = 0, 0

function love.load(arguments) turns = tonumber(arguments[1]) end

function love.update()
  for turn = 1, turns do total = (total + turn) % 1000 end
end

function love.draw() love.graphics.print(total) end
