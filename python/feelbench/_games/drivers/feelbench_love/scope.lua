-- The names that a watch sees: the locals of main.lua, the globals, then other files' locals.
-- A file's locals live on as the upvalues of its functions, which is where they are found.

local order = require("feelbench_love.order")

local debug = debug -- Many games have a global of their own by this name.

local scope = {}

local MOST_SEARCHED_ITEMS = 16 -- Of a list, whose items mostly share their functions.
local LONGEST_PAUSE_FRAMES = 32

local files, paths = {}, {} -- files[path][name] reads a local.
local main_loop
local pause_frames, frames_to_search = 1, 0

-- Nil for C, for LÖVE's own Lua and for the driver.
local function path_of(closure)
  local path = debug.getinfo(closure, "S").source:match("^@(.+)")
  return path and not path:find("feelbench_love", 1, true) and path or nil
end

local function note_local(path, name, closure, index)
  if not files[path] then
    files[path] = {}
  end
  if not files[path][name] then
    files[path][name] = function() return (select(2, debug.getupvalue(closure, index))) end
  end
end

local function search_closure(closure, reach)
  local path = path_of(closure)
  for index = 1, path and debug.getinfo(closure, "u").nups or 0 do
    local name, value = debug.getupvalue(closure, index)
    note_local(path, name, closure, index)
    reach(value)
  end
end

local function search_table(container, reach)
  for _, name in ipairs(order.names_in(container)) do
    reach(rawget(container, name))
  end
  for index = 1, MOST_SEARCHED_ITEMS do
    reach(rawget(container, index))
  end
  reach(debug.getmetatable(container))
end

local function search_all()
  local queue, is_seen = {}, {}
  local function reach(value)
    if (type(value) == "table" or type(value) == "function") and not is_seen[value] then
      is_seen[value], queue[#queue + 1] = true, value
    end
  end
  for _, name in ipairs(order.names_in(package.loaded)) do
    is_seen[package.loaded[name]] = name:find("^feelbench_love") and true
  end
  files = {}
  reach(love)
  reach(main_loop)
  reach(_G)
  for _, value in ipairs(queue) do
    local search = type(value) == "table" and search_table or search_closure
    search(value, reach)
  end
  paths = order.names_in(files)
end

-- A search is slow, so a name that stays missing is sought less and less often.
local function search_if_due()
  if frames_to_search <= 0 then
    search_all()
    frames_to_search = pause_frames
    pause_frames = math.min(2 * pause_frames, LONGEST_PAUSE_FRAMES)
  end
end

local function local_in(path, name)
  local read = files[path] and files[path][name]
  return read and read()
end

local function look_up(name)
  local value = local_in("main.lua", name)
  if value == nil then
    value = rawget(_G, name)
  end
  for index = 1, #paths do
    if value ~= nil then
      break
    end
    value = local_in(paths[index], name)
  end
  return value
end

local function view_through(find)
  return setmetatable({}, {
    __index = function(_, name)
      if #paths == 0 or find(name) == nil then
        search_if_due()
      end
      return find(name)
    end,
  })
end

scope.names = view_through(look_up)

function scope.names.locals_of(path)
  return view_through(function(name) return local_in(path, name) end)
end

function scope.note_frame(caller)
  main_loop, frames_to_search = caller, frames_to_search - 1
end

local function is_ambiguous(name, own_path)
  for _, path in ipairs(paths) do
    if path ~= own_path and files[path][name] then
      return true
    end
  end
  return rawget(_G, name) ~= nil
end

-- Calls back with each variable's value, and the expression that reads it.
function scope.each_variable(visit)
  local function visit_file(path)
    for _, name in ipairs(order.names_in(files[path] or {})) do
      local is_plain = path == "main.lua" or not is_ambiguous(name, path)
      if name ~= "self" then -- It belongs to one closure, which may not outlive this frame.
        visit(local_in(path, name), is_plain and name or ("locals_of(%q).%s"):format(path, name))
      end
    end
  end
  search_all()
  visit_file("main.lua")
  for _, name in ipairs(order.names_in(_G)) do
    if name:find("^[%a_][%w_]*$") then
      visit(rawget(_G, name), local_in("main.lua", name) == nil and name or "_G." .. name)
    end
  end
  for _, path in ipairs(paths) do
    if path ~= "main.lua" then
      visit_file(path)
    end
  end
end

return scope
