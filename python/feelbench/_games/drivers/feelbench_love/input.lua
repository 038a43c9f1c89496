-- The keyboard and the mouse, both as state to poll and as events.

local input = {}

local BUTTONS = { mouse1 = 1, mouse2 = 2, mouse3 = 3 }

local keys, scancodes, buttons = {}, {}, {}
local mouse_x, mouse_y = 0, 0

local function any_of(held)
  return function(...)
    for _, name in ipairs(type(...) == "table" and ... or { ... }) do
      if held[name] then
        return true
      end
    end
    return false
  end
end

-- Takes SDL's names too, such as "Left Shift".
local function key_named(name)
  local key = name:lower():gsub("^([lr])%a+ ", "%1"):gsub("^enter$", "return")
  return key
end

local function set_key(key, scancode, is_down)
  if is_down == (keys[key] or false) then
    return
  end
  keys[key], scancodes[scancode] = is_down, is_down
  if not is_down then
    love.event.push("keyreleased", key, scancode)
    return
  end
  love.event.push("keypressed", key, scancode, false)
  local text = key == "space" and " " or key
  if #text == 1 then
    love.event.push("textinput", (keys.lshift or keys.rshift) and text:upper() or text)
  end
end

local function set_button(button, is_down)
  if is_down ~= (buttons[button] or false) then
    buttons[button] = is_down
    local event = is_down and "mousepressed" or "mousereleased"
    love.event.push(event, mouse_x, mouse_y, button, false, 1)
  end
end

local function move_mouse(axis, share)
  local width, height = love.window.getMode()
  local x = axis == "mouse_x" and math.floor(share * width) or mouse_x
  local y = axis == "mouse_y" and math.floor(share * height) or mouse_y
  love.event.push("mousemoved", x, y, x - mouse_x, y - mouse_y, false)
  mouse_x, mouse_y = x, y
end

-- Returns whether there is such a key.
function input.set(name, value)
  local key = key_named(name)
  local is_key, scancode = pcall(love.keyboard.getScancodeFromKey, key)
  if is_key then
    set_key(key, scancode, value > 0)
  elseif BUTTONS[key] then
    set_button(BUTTONS[key], value > 0)
  elseif love.window and (key == "mouse_x" or key == "mouse_y") then
    move_mouse(key, value)
  else
    return false
  end
  return true
end

function input.install()
  love.keyboard.isDown, love.keyboard.isScancodeDown = any_of(keys), any_of(scancodes)
  love.mouse.isDown = any_of(buttons)
  love.mouse.getX = function() return mouse_x end
  love.mouse.getY = function() return mouse_y end
  love.mouse.getPosition = function() return mouse_x, mouse_y end
  love.mouse.setX = function(x) mouse_x = x end
  love.mouse.setY = function(y) mouse_y = y end
  love.mouse.setPosition = function(x, y) mouse_x, mouse_y = x, y end
end

return input
