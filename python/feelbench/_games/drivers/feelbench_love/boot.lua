-- Puts the driver in place around the game's conf.lua and main.lua.

local clock = require("feelbench_love.clock")
local input = require("feelbench_love.input")
local order = require("feelbench_love.order")
local protocol = require("feelbench_love.protocol")

local debug = debug -- Many games have a global of their own by this name.

local SEED = tonumber(os.getenv("FEELBENCH_SEED"):sub(-8))
local NEEDED_MODULES = { "event", "keyboard", "math", "mouse", "timer" }
local DRAWING_CALLS = {
  "arc", "circle", "clear", "discard", "draw", "drawInstanced", "drawLayer", "ellipse", "line",
  "points", "polygon", "present", "print", "printf", "rectangle",
}
-- In an error's report: the calls that are not the game's, and each place that `require` tried.
local NOISE = { '^\t%[love "', "^\t%[C%]", "^\t.*feelbench_love", "^\tno " }

local function do_nothing() end

local function is_noise(line)
  for _, pattern in ipairs(NOISE) do
    if line:find(pattern) then
      return true
    end
  end
  return false
end

local function exit_with_error(message)
  -- The message is last, since only the end of the log is kept.
  for line in (debug.traceback() .. "\nError: " .. tostring(message)):gmatch("[^\n]+") do
    if not is_noise(line) then
      io.stderr:write(line, "\n")
    end
  end
  os.exit(1)
end

-- An error screen, LÖVE's or the game's own, would wait for a person.
local function pin_error_handler()
  love.errorhandler = nil
  setmetatable(love, {
    __index = { errorhandler = exit_with_error },
    __newindex = function(_, name, value)
      if name ~= "errorhandler" then
        rawset(love, name, value)
      end
    end,
  })
end

local function replace_event_loop()
  local poll, quit = love.event.poll, love.event.quit
  love.event.pump = protocol.next_frame

  function love.event.wait()
    while true do
      local event = { poll()() }
      if event[1] then
        return unpack(event)
      end
      protocol.next_frame()
    end
  end

  -- A restart would start the driver afresh too, so it ends the episode.
  function love.event.quit(status)
    quit(status ~= "restart" and status or 0)
  end
end

local function replace_desktop()
  if love.window then
    love.window.hasFocus = function() return true end
    love.window.hasMouseFocus = love.window.hasFocus
    love.window.showMessageBox = function() return 1 end
  end
  if love.joystick then
    love.joystick.getJoysticks = function() return {} end
    love.joystick.getJoystickCount = function() return 0 end
  end
  if love.system then
    love.system.openURL = do_nothing
  end
end

local function skip_drawing()
  for _, name in ipairs(DRAWING_CALLS) do
    love.graphics[name] = do_nothing
  end
  love.graphics.stencil = function(draw) draw() end
end

local function run_file(path, name)
  local source = love.filesystem.read(path)
  return assert(loadstring(source, "@" .. name .. ".lua"))(name)
end

-- LÖVE's modules exist only by the time that it asks for main.lua.
local function run_main()
  love.math.setRandomSeed(SEED)
  clock.replace_timer()
  input.install()
  replace_event_loop()
  replace_desktop()
  if love.graphics and os.getenv("FEELBENCH_DRAW") == "0" then
    skip_drawing()
  end
  return run_file("main.lua", "main")
end

local function configure_after(configure_game)
  return function(settings)
    configure_game(settings)
    for _, name in ipairs(NEEDED_MODULES) do
      settings.modules[name] = true
    end
    if settings.window then
      settings.window.vsync, settings.window.msaa = 0, 0
    end
  end
end

return function(own_configuration)
  io.stdout:setvbuf("no")
  pin_error_handler()
  math.randomseed(SEED)
  clock.replace_system_time(SEED)
  pairs = order.pairs
  package.preload.main = run_main
  local result = not love.filesystem.getInfo(own_configuration)
    or run_file(own_configuration, "conf")
  love.conf = configure_after(love.conf or do_nothing)
  return result
end
