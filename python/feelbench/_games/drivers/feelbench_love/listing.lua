-- Finds the numbers that a watch could read.

local order = require("feelbench_love.order")
local scope = require("feelbench_love.scope")

local listing = {}

local MOST_NUMBERS = 10000
local MOST_ITEMS = 200
local KEYWORDS = " and break do else elseif end false for function goto if in local nil not or "
  .. "repeat return then true until while "
local LIBRARIES = { _G, arg, bit, jit, love, math, package }

local function escaped(character)
  return ("\\%03d"):format(character:byte())
end

local function field_of(expression, name)
  if name:find("^[%a_][%w_]*$") and not KEYWORDS:find(" " .. name .. " ", 1, true) then
    return expression .. "." .. name
  end
  return ('%s["%s"]'):format(expression, (name:gsub('[%c"\\\128-\255]', escaped)))
end

-- Each of these raises an error for an object of any other kind.
local POSITION_READERS = {
  userdata = function(body, expression, reach)
    assert(body:typeOf("Body"))
    reach(body:getX(), expression .. ":getX()")
    reach(body:getY(), expression .. ":getY()")
  end,
  cdata = function(vector, expression, reach)
    reach(vector.x, expression .. ".x")
    reach(vector.y, expression .. ".y")
  end,
}

local function reach_fields(container, expression, reach)
  for _, name in ipairs(order.names_in(container)) do
    reach(rawget(container, name), field_of(expression, name))
  end
end

local function reach_items(container, expression, reach)
  local indices = {}
  for key in next, container do
    if type(key) == "number" and key % 1 == 0 then
      indices[#indices + 1] = key
    end
  end
  table.sort(indices)
  for place = 1, math.min(#indices, MOST_ITEMS) do
    reach(rawget(container, indices[place]), ("%s[%d]"):format(expression, indices[place]))
  end
end

-- A table is listed once, by names if any lead to it, since a place in a list may change.
function listing.each_number(report)
  local queue, is_seen, count = {}, {}, 0
  local function reach(value, expression)
    if type(value) == "number" then
      count = count + 1
      report(expression, value)
    elseif type(value) == "table" and not is_seen[value] then
      is_seen[value], queue[#queue + 1] = true, { value, expression }
    elseif POSITION_READERS[type(value)] and not is_seen[value] then
      is_seen[value] = true
      pcall(POSITION_READERS[type(value)], value, expression, reach)
    end
  end
  for _, library in next, LIBRARIES do
    is_seen[library] = true
  end
  scope.each_variable(reach)
  local named, indexed = 0, 0
  while indexed < #queue and count < MOST_NUMBERS do
    if named < #queue then
      named = named + 1
      reach_fields(queue[named][1], queue[named][2], reach)
    else
      indexed = indexed + 1
      reach_items(queue[indexed][1], queue[indexed][2], reach)
    end
  end
end

return listing
