-- The game's side of docs/reference/protocol.md.

local clock = require("feelbench_love.clock")
local input = require("feelbench_love.input")
local listing = require("feelbench_love.listing")
local scope = require("feelbench_love.scope")

local debug = debug -- Many games have a global of their own by this name.

local protocol = {}

local SIGNALS = tonumber(os.getenv("FEELBENCH_SIGNALS")) -- A watch after these is `ready`.

local requests = assert(io.open(os.getenv("FEELBENCH_IN"), "r"))
local answers = assert(io.open(os.getenv("FEELBENCH_OUT"), "w"))
local watches = {}
local has_greeted = false

local function say(format, ...)
  local line = format:format(...):gsub("[\r\n]", " ")
  answers:write(line, "\n")
end

local function compile(expression)
  local watch, problem = loadstring("return " .. expression, "=watch")
  return watch and setfenv(watch, scope.names) or function() error(problem, 0) end
end

local function number_from(watch, is_condition)
  local value = watch()
  if type(value) == "number" then
    return value
  elseif type(value) == "boolean" or is_condition then
    return value and 1 or 0
  end
  error((value == nil and "it is nil" or "it is a " .. type(value)) .. ", not a number", 0)
end

local function report_frame()
  local words = { "values" }
  for index, watch in ipairs(watches) do
    local has_value, result = pcall(number_from, watch, index > SIGNALS)
    if not has_value then
      say("error %d %s", index - 1, (tostring(result):gsub("^watch:1: ", "")))
    end
    words[index + 1] = has_value and ("%.17g"):format(result) or "nan"
  end
  if clock.busy_s() > 0 then
    say("busy %.17g", clock.busy_s())
  end
  say("%s", table.concat(words, " "))
end

local function set_key(request)
  local value, name = request:match("^(%S+) (.*)$")
  if not input.set(name, tonumber(value)) then
    say("fail LÖVE has no key '%s'; it has such keys as left, space, return, lshift and a", name)
    os.exit(1)
  end
end

local function list_numbers()
  listing.each_number(function(expression, value) say("number %.17g %s", value, expression) end)
  say("end")
end

-- Ends the frame that the game has run, and returns when feelbench asks for another.
function protocol.next_frame()
  scope.note_frame(debug.getinfo(2, "f").func)
  if has_greeted then
    report_frame()
  else
    has_greeted = true
    clock.start()
    say("feelbench 1")
  end
  while true do
    answers:flush()
    local word, rest = (requests:read("*l") or os.exit(0)):match("^(%S*) ?(.*)$")
    if word == "frame" then
      return clock.advance(tonumber(rest))
    elseif word == "key" then
      set_key(rest)
    elseif word == "watch" then
      watches[#watches + 1] = compile(rest)
    elseif word == "list" then
      list_numbers()
    end
  end
end

return protocol
