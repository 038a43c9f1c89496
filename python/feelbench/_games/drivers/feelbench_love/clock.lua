-- The game's time, which only frames and sleeps move on.

local clock = {}

local EPOCH_S = 1700000000
-- A game that reads the time so often in one frame is waiting for it to pass.
local READS_BEFORE_SPIN = 5000
local SPIN_STEP_S = 1e-5
local FPS_WINDOW_S = 1

local frames_s = 0
local ahead_s = 0 -- How far sleeps have taken the game past the end of its frames.
local reads = 0

-- Kept apart from frames_s, so that a delta is the frame's length to the last bit.
local unstepped_s, ahead_at_step_s = 0, 0
local delta_s, average_delta_s = 0, 0
local window_s, window_steps = 0, 0

local function now()
  reads = reads + 1
  if reads > READS_BEFORE_SPIN then
    ahead_s = ahead_s + SPIN_STEP_S
  end
  return frames_s + ahead_s
end

local function sleep(seconds)
  ahead_s = ahead_s + math.max(seconds, 0)
end

local function step()
  delta_s = unstepped_s + (ahead_s - ahead_at_step_s)
  unstepped_s, ahead_at_step_s = 0, ahead_s
  window_s, window_steps = window_s + delta_s, window_steps + 1
  if window_s > FPS_WINDOW_S then
    average_delta_s = window_s / window_steps
    window_s, window_steps = 0, 0
  end
  return delta_s
end

local function fps()
  return average_delta_s > 0 and math.floor(1 / average_delta_s + 0.5) or 0
end

-- Sleeps while the game loads hold back no frame.
function clock.start()
  frames_s, ahead_at_step_s, ahead_s = frames_s + ahead_s, ahead_at_step_s - ahead_s, 0
end

function clock.advance(frame_s)
  frames_s, unstepped_s = frames_s + frame_s, unstepped_s + frame_s
  ahead_s, reads = math.max(ahead_s - frame_s, 0), 0
end

function clock.busy_s()
  return ahead_s
end

function clock.replace_timer()
  love.timer.getTime, love.timer.sleep, love.timer.step = now, sleep, step
  love.timer.getFPS = fps
  love.timer.getDelta = function() return delta_s end
  love.timer.getAverageDelta = function() return average_delta_s end
end

-- The date depends on the seed, since games seed themselves from it.
function clock.replace_system_time(seed)
  local time, date, load_socket = os.time, os.date, package.preload["socket.core"]
  local function since_epoch() return EPOCH_S + seed + now() end

  os.clock = now
  os.time = function(fields) return fields and time(fields) or math.floor(since_epoch()) end
  os.date = function(format, at) return date(format or "%c", at or os.time()) end
  package.preload["socket.core"] = function(...)
    local socket = load_socket(...)
    socket.gettime, socket.sleep = since_epoch, sleep
    return socket
  end
end

return clock
