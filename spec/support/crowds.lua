-- Runs a crowd, and checks its promises after every update.
local pathfind = require "pathfind"

local Scene = {}
Scene.__index = Scene

local COSTS = { ["."] = 1, ["#"] = false, ["~"] = 3 }
local LEAST_DISTANCE = 0.7
local NONE = {}

--- World units are cells, with neighbouring hexagons 1 apart.
function Scene.new(rows, rules)
  local options = { costs = COSTS }
  for key, value in pairs(rules or {}) do
    options[key] = value
  end
  if options.hex then
    local long = 2 / math.sqrt(3)
    options.cellSize = options.hex:sub(-1) == "r" and { 1, long } or { long, 1 }
  end
  local grid = pathfind.grid(rows, options)
  return setmetatable(
    { grid = grid, crowd = pathfind.crowd(grid), profiles = {}, sizes = {}, homes = {} },
    Scene
  )
end

function Scene.open(width, height, rules) return Scene.new((("."):rep(width) .. "\n"):rep(height), rules) end

function Scene:profile(size)
  self.profiles[size] = self.profiles[size] or self.grid:profile { size = size }
  return self.profiles[size]
end

--- An agent that should end on `home`, or where it began. `options.size` stands for a profile.
function Scene:add(x, y, home, options)
  local given, size = {}, options and options.size or 1
  for key, value in pairs(options or {}) do
    given[key] = value
  end
  given.size, given.profile = nil, size > 1 and self:profile(size) or nil
  local agent, reason = self.crowd:agent(x, y, given)
  if not agent then return nil, reason end
  self.sizes[agent], self.homes[agent] = size, home or { x, y }
  if home then agent:setTarget(home) end
  return agent
end

local function key(x, y) return y * 65536 + x end

function Scene:checkCells()
  local taken = {}
  for agent in self.crowd:agents() do
    local left, top = agent:getCell()
    for y = top, top + self.sizes[agent] - 1 do
      for x = left, left + self.sizes[agent] - 1 do
        if taken[key(x, y)] then error(("two agents share %d, %d"):format(x, y)) end
        if self.crowd:at(x, y) ~= agent then error(("crowd:at is wrong at %d, %d"):format(x, y)) end
        taken[key(x, y)] = true
      end
    end
  end
end

function Scene:isOnOpenCells(agent)
  local left, top = agent:getCell()
  for y = top, top + self.sizes[agent] - 1 do
    for x = left, left + self.sizes[agent] - 1 do
      if not self.grid:isWalkable(x, y) then return false end
    end
  end
  return true
end

function Scene:checkDistances()
  local at, near = self.crowd:getWorldPositions(), {}
  for i = 1, #at, 2 do
    local column, row = math.floor(at[i]), math.floor(at[i + 1])
    for y = row - 1, row + 1 do
      for x = column - 1, column + 1 do
        for _, j in ipairs(near[key(x, y)] or NONE) do
          local distance = math.sqrt((at[i] - at[j]) ^ 2 + (at[i + 1] - at[j + 1]) ^ 2)
          if distance < LEAST_DISTANCE then error(("two agents are %g apart"):format(distance)) end
        end
      end
    end
    near[key(column, row)] = near[key(column, row)] or {}
    table.insert(near[key(column, row)], i)
  end
end

--- One update; or for "step", one turn.
function Scene:update(dt)
  if dt == "step" then
    self.crowd:step()
  else
    self.crowd:update(dt)
  end
  self:checkCells()
  self:checkDistances()
end

function Scene:isAtRest()
  for agent in self.crowd:agents() do
    if agent.state == "moving" or agent.state == "waiting" then return false end
  end
  return true
end

--- Runs until all rest, for at most `time`, and sees that they then stand still. Returns the time.
function Scene:settle(dt, time)
  local elapsed, tick = 0, dt == "step" and 1 or dt
  repeat
    if elapsed > time then error("the crowd is still busy after " .. time) end
    self:update(dt)
    elapsed = elapsed + tick
  until self:isAtRest()
  self.crowd:update(1) -- those that were stopped in mid-step finish it
  local before = table.concat(self.crowd:getWorldPositions(), " ")
  for _ = 1, 10 do
    self.crowd:update(0.7)
    if table.concat(self.crowd:getWorldPositions(), " ") ~= before then error "the crowd jitters" end
  end
  return elapsed
end

--- How many agents are not where they should end.
function Scene:strays()
  local count = 0
  for agent in self.crowd:agents() do
    local home = self.homes[agent]
    if agent.x ~= home[1] or agent.y ~= home[2] then count = count + 1 end
  end
  return count
end

return Scene
