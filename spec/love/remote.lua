-- Runs inside LÖVE, after a game's own main.lua. It replaces the main loop with one that runs the
-- commands of spec/love/game.lua, so the game advances by frames of fixed length and never by the clock.

local remote = { seen = {} }
local PATIENCE = 120 -- seconds; it runs out only when a spec is failing

local function serialise(value)
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) == "string" then return (("%q"):format(value):gsub("\n", "n")) end
  if type(value) ~= "table" then
    return type(value) == "userdata" and serialise(tostring(value)) or tostring(value)
  end
  local entries = {}
  for key, entry in pairs(value) do
    entries[#entries + 1] = ("[%s]=%s"):format(serialise(key), serialise(entry))
  end
  return "{" .. table.concat(entries, ",") .. "}"
end

local function reply(ok, ...)
  io.stdout:write("\nreply ", serialise { ok = ok, count = select("#", ...), ... }, "\n")
  io.stdout:flush()
end

local function handleEvents()
  love.event.pump()
  for name, a, b, c, d, e, f in love.event.poll() do
    remote.seen[name] = (remote.seen[name] or 0) + 1
    if name ~= "quit" then love.handlers[name](a, b, c, d, e, f) end
  end
end

local function render()
  love.graphics.origin()
  love.graphics.clear(love.graphics.getBackgroundColor())
  if love.draw then love.draw() end
end

-- Runs `count` updates, and draws the last.
function remote.frames(count)
  for _ = 1, count do
    handleEvents()
    if love.update then love.update(1 / 30) end
  end
  love.timer.step()
  render()
  love.graphics.present()
end

function remote.updateUntil(condition, limit)
  for _ = 1, limit do
    if condition() then return remote.frames(1) end
    love.update(1 / 30)
  end
  error("still false after " .. limit .. " updates")
end

-- Has the X server send real input, and waits until the game has handled it.
local function xdotool(command, hasArrived)
  assert(os.execute("xdotool " .. command) == 0, "xdotool failed: is it installed?")
  local deadline = love.timer.getTime() + PATIENCE
  handleEvents()
  while not hasArrived() do
    assert(love.timer.getTime() < deadline, "the window never saw: " .. command)
    love.timer.sleep(0.005)
    handleEvents()
  end
  remote.frames(1)
end

function remote.input(command, event)
  local before = remote.seen[event]
  xdotool(command, function() return remote.seen[event] ~= before end)
end

function remote.moveMouse(x, y)
  local left, top = love.window.getPosition()
  x, y = math.floor(x), math.floor(y)
  xdotool(("mousemove %d %d"):format(left + x, top + y), function()
    local mouseX, mouseY = love.mouse.getPosition()
    return mouseX == x and mouseY == y
  end)
end

function remote.screenshot()
  local pixels
  render()
  love.graphics.captureScreenshot(function(data) pixels = data end)
  love.graphics.present()
  return pixels
end

function love.errorhandler(problem)
  reply(false, debug.traceback(tostring(problem)))
  os.exit(1)
end

function love.run()
  if love.load then love.load({}) end
  remote.frames(1)
  reply(true)
  local commands, line = assert(io.open(love.filesystem.getSource() .. "/commands")), ""
  local scope = setmetatable({ remote = remote }, { __index = _G })
  return function()
    line = line .. commands:read("*a")
    if not line:find("\n") then return love.timer.sleep(0.002) end
    local code = assert(loadstring("return " .. line))() -- a quoted string, or nil to quit
    if not code then return 0 end
    line = ""
    reply(pcall(setfenv(assert(loadstring(code)), scope)))
  end
end
