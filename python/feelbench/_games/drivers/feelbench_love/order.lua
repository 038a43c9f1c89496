-- LuaJIT hashes strings differently in each run, so the order of `pairs` would not repeat.

local order = {}

local next, rawget, type, unordered_pairs = next, rawget, type, pairs
local known_names = setmetatable({}, { __mode = "k" })

-- The keys that are strings, sorted.
function order.names_in(container)
  local names = {}
  for key in next, container do
    if type(key) == "string" then
      names[#names + 1] = key
    end
  end
  table.sort(names)
  return names
end

local function has_all(container, names)
  for index = 1, #names do
    if rawget(container, names[index]) == nil then
      return false
    end
  end
  return true
end

-- Nil if any key is not a string. Sorting in every frame would slow the game.
local function current_names(container)
  local count = 0
  for key in next, container do
    if type(key) ~= "string" then
      return nil
    end
    count = count + 1
  end
  local names = known_names[container]
  if not (names and #names == count and has_all(container, names)) then
    names = order.names_in(container)
    known_names[container] = names
  end
  return names
end

-- LuaJIT 2.1 can hang if a loop that it has compiled for `next` itself gets another iterator.
local function next_in_any_order(container, key)
  return next(container, key)
end

function order.pairs(container)
  if type(container) ~= "table" then
    return unordered_pairs(container)
  end
  local names = next(container) and current_names(container)
  if not names then
    return next_in_any_order, container, nil
  end
  local index = 0
  local function next_pair()
    while index < #names do
      index = index + 1
      local value = rawget(container, names[index])
      if value ~= nil then
        return names[index], value
      end
    end
  end
  return next_pair, container, nil
end

return order
