-- Times agents and crowds at 60 frames a second. bench/run.lua calls it; it also runs alone.
local pathfind = require "pathfind"

local SIDE, DT, FRAMES, SPEED = 512, 1 / 60, 1200, 4
local FRAMES_PER_EDIT = 6

local seed = 1

---@param limit integer
---@return integer # from 1 to the limit
local function random(limit)
  seed = seed * 48271 % 2147483647
  return seed % limit + 1
end

---@type { name: string, paint: fun(grid: pathfind.Grid) }[]
local MAPS = {
  {
    name = "town",
    paint = function(grid)
      for _ = 1, 700 do
        grid:fill(random(SIDE - 20), random(SIDE - 20), random(20), random(20), 1)
      end
    end,
  },
  {
    name = "rubble",
    paint = function(grid)
      for _ = 1, SIDE * SIDE / 4 do
        grid:set(random(SIDE), random(SIDE), 1)
      end
    end,
  },
}

--- A grid, and a function that picks cells from which its middle can be reached.
---@param map table
---@param diagonal boolean
---@return pathfind.Grid, fun(): integer, integer
local function build(map, diagonal)
  seed = 1
  local grid = pathfind.grid(SIDE, SIDE, { diagonal = diagonal })
  map.paint(grid)
  grid:fill(SIDE / 2 - 15, SIDE / 2 - 15, 30, 30, 0)
  return grid,
    function()
      while true do
        local x, y = random(SIDE), random(SIDE)
        if grid:isWalkable(x, y) and grid:isReachable(x, y, SIDE / 2, SIDE / 2) then return x, y end
      end
    end
end

--- Returns a function that builds a wall or takes the last one down, by turns.
---@param grid pathfind.Grid
---@param pick fun(): integer, integer
---@return function
local function builder(grid, pick)
  local wall
  return function()
    local cell = wall or { pick() }
    grid:setBlocked(cell, not wall)
    wall = not wall and cell or nil
  end
end

---@param update function
---@param edit function?
---@return number mean, number slowest # in milliseconds
local function timeFrames(update, edit)
  local total, slowest = 0, 0
  collectgarbage()
  for frame = 1, FRAMES do
    if edit and frame % FRAMES_PER_EDIT == 0 then edit() end
    local start = os.clock()
    update()
    local seconds = os.clock() - start
    total, slowest = total + seconds, math.max(slowest, seconds)
  end
  return total / FRAMES * 1e3, slowest * 1e3
end

---@param grid pathfind.Grid
---@param pick fun(): integer, integer
---@param count integer
---@param field pathfind.Field? # without one, each agent gets a target of its own
---@return pathfind.Crowd
local function newCrowd(grid, pick, count, field)
  local crowd = pathfind.crowd(grid)
  while #crowd < count do
    local agent = crowd:agent({ pick() }, { speed = SPEED })
    if agent then assert(agent:setTarget(field or { pick() })) end
  end
  return crowd
end

---@param name string
---@param grid pathfind.Grid
---@param mean number
---@param slowest number
local function report(name, grid, mean, slowest)
  print(("%-58s %9.3f %9.3f %7.1f"):format(name, mean, slowest, grid:getMemory() / 2 ^ 20))
end

---@param map table
---@param diagonal boolean
local function timeMap(map, diagonal)
  local where = ("%s, %d-way: "):format(map.name, diagonal and 8 or 4)
  local grid, pick = build(map, diagonal)
  local crowd = newCrowd(grid, pick, 1000)
  local function updateCrowd() crowd:update(DT) end
  report(where .. "crowd of 1,000, ten edits a second", grid, timeFrames(updateCrowd, builder(grid, pick)))

  for _, count in ipairs { 1000, 10000 } do
    grid, pick = build(map, diagonal)
    crowd = newCrowd(grid, pick, count, pathfind.field(grid, { { SIDE / 2, SIDE / 2 } }))
    report(("%scrowd of %d,000 on one field"):format(where, count / 1000), grid, timeFrames(updateCrowd))
  end

  grid, pick = build(map, diagonal)
  local loners = {}
  for i = 1, 1000 do
    loners[i] = assert(pathfind.agent(grid, { pick() }, { speed = SPEED }))
    assert(loners[i]:setTarget(pick()))
  end
  local function updateLoners()
    for i = 1, #loners do
      loners[i]:update(DT)
    end
  end
  report(
    where .. "1,000 lone agents, ten edits a second",
    grid,
    timeFrames(updateLoners, builder(grid, pick))
  )
end

local function timeReading()
  local grid, pick = build(MAPS[1], false)
  local crowd, into = newCrowd(grid, pick, 1000), {}
  crowd:update(0.1)
  local agent = crowd:agents()()
  local calls = {
    { "agent.x and agent.y", 1, function() return agent.x, agent.y end },
    { "agent:getCell()", 1, function() return agent:getCell() end },
    { "agent:getWorldPosition()", 1, function() return agent:getWorldPosition() end },
    { "crowd:getWorldPositions(into), for each agent", #crowd, function() crowd:getWorldPositions(into) end },
  }
  print(("\n%-58s %9s"):format("reading a position", "ns"))
  for _, call in ipairs(calls) do
    local read, start = call[3], os.clock()
    for _ = 1, 1e6 / call[2] do
      read()
    end
    print(("%-58s %9.1f"):format(call[1], (os.clock() - start) * 1e3))
  end
end

local function run()
  local title = ("agents on %d x %d at %d cells a second, ms an update"):format(SIDE, SIDE, SPEED)
  print(("\n%-58s %9s %9s %7s"):format(title, "mean", "slowest", "MB"))
  for _, map in ipairs(MAPS) do
    timeMap(map, false)
    timeMap(map, true)
  end
  timeReading()
end

if not ... then run() end
return run
