-- Times agents and crowds at 60 frames a second. Alone: `make bench ONLY=crowd`.
local Random = require "spec.support.random"
local maps = require "maps"
local pathfind = require "pathfind"
local timing = require "timing"

local SIDE, DT, FRAMES, SPEED = 512, 1 / 60, 1200, 4
local FRAMES_PER_EDIT = 6

--- A grid, a cell near its middle, and a function that picks cells from which that can be reached.
---@param kind string
---@param diagonal boolean
---@return any grid, integer[] middle, fun(): integer[] pick
local function build(kind, diagonal)
  local rows, random = maps.generate(kind, SIDE), Random.new(1)
  local grid = maps.grid(rows, { diagonal = diagonal }) --[[@as any]]
  local ends = maps.queries(rows, 1)[1]
  local path = assert(pathfind.astar(grid, ends[1], ends[2], SIDE / 2, SIDE / 2, { closest = true }))
  local middle = { path:get(#path) }
  local function pick()
    while true do
      local cell = { random:between(1, SIDE), random:between(1, SIDE) }
      if grid:isWalkable(cell) and grid:isReachable(cell, middle) then return cell end
    end
  end
  return grid, middle, pick
end

--- Returns a function that builds a wall or takes the last one down, by turns.
---@param grid any
---@param pick fun(): integer[]
---@return function
local function builder(grid, pick)
  local wall
  return function()
    local cell = wall or pick()
    grid:setBlocked(cell, not wall)
    wall = not wall and cell or nil
  end
end

--- Prints the mean and the slowest frame, and the memory in use at the end.
---@param label string
---@param grid any
---@param update function
---@param edit function?
local function timeFrames(label, grid, update, edit)
  local total, slowest = 0, 0
  collectgarbage()
  for frame = 1, FRAMES do
    if edit and frame % FRAMES_PER_EDIT == 0 then edit() end
    local start = os.clock()
    update()
    local seconds = os.clock() - start
    total, slowest = total + seconds, math.max(slowest, seconds)
  end
  timing.row(label, { total / FRAMES * 1e3, slowest * 1e3, grid:getMemory() / 2 ^ 20 })
end

---@param grid any
---@param pick fun(): integer[]
---@param count integer
---@param field any # without one, each agent gets a target of its own
---@return any
local function newCrowd(grid, pick, count, field)
  local crowd = pathfind.crowd(grid)
  while #crowd < count do
    local agent = crowd:agent(pick(), { speed = SPEED })
    if agent then assert(agent:setTarget(field or pick())) end
  end
  return crowd
end

---@param kind string
---@param diagonal boolean
local function timeMap(kind, diagonal)
  local title = ("%s, %d-way: ms an update"):format(kind, diagonal and 8 or 4)
  timing.heading(title, { "mean", "slowest", "MB" })
  local grid, _, pick = build(kind, diagonal)
  local crowd = newCrowd(grid, pick, 1000)
  local function updateCrowd() crowd:update(DT) end
  timeFrames("crowd of 1,000, ten edits a second", grid, updateCrowd, builder(grid, pick))

  for _, thousands in ipairs { 1, 10 } do
    local middle
    grid, middle, pick = build(kind, diagonal)
    crowd = newCrowd(grid, pick, thousands * 1000, pathfind.field(grid, { middle }))
    timeFrames(("crowd of %d,000 on one field"):format(thousands), grid, updateCrowd)
  end

  grid, _, pick = build(kind, diagonal)
  local loners = {}
  for i = 1, 1000 do
    loners[i] = assert(pathfind.agent(grid, pick(), { speed = SPEED }))
    assert(loners[i]:setTarget(pick()))
  end
  local function updateLoners()
    for i = 1, #loners do
      loners[i]:update(DT)
    end
  end
  timeFrames("1,000 lone agents, ten edits a second", grid, updateLoners, builder(grid, pick))
end

local function timeReading()
  local grid, _, pick = build("caves", false)
  local crowd, into = newCrowd(grid, pick, 1000), {}
  crowd:update(0.1)
  local agent = crowd:agents()()
  local function row(label, read) timing.row(label, { timing.each(read) }) end
  timing.heading("reading positions", { "us" })
  row("agent.x and agent.y", function() return agent.x, agent.y end)
  row("agent:getCell()", function() return agent:getCell() end)
  row("agent:getWorldPosition()", function() return agent:getWorldPosition() end)
  row("crowd:getWorldPositions(into), 1,000 agents", function() crowd:getWorldPositions(into) end)
  local options = { into = {} }
  row("crowd:near(agent, 8, {into})", function() crowd:near(agent, 8, options) end)
end

local function timeOrders()
  timing.heading("orders to 1,000, caves, 8-way: ms a frame", { "mean", "slowest", "MB" })
  for _, kind in ipairs { "the same cell again", "a running quarry", "one send, repeated" } do
    local grid, middle, pick = build("caves", true)
    local crowd, agents = pathfind.crowd(grid), {}
    for x, y in pathfind.range(grid, pick(), 60):cells() do
      if #agents < 1000 then agents[#agents + 1] = crowd:agent(x, y, { speed = SPEED }) end
    end
    local quarry = assert(pathfind.agent(grid, middle, { speed = SPEED }))
    quarry:setTarget(pick())
    local function order()
      if kind == "one send, repeated" then return crowd:send(agents, middle) end
      for i = 1, #agents do
        agents[i]:setTarget(kind == "a running quarry" and quarry or middle)
      end
    end
    order()
    timeFrames(kind, grid, function()
      order()
      quarry:update(DT)
      crowd:update(DT)
    end)
  end
end

--- A block of 1,000 walks about 100 cells to one target. Prints the time until all rest, as a multiple of
--- the longest walk, and the slowest update.
---@param label string
---@param options table
---@param rocks integer
local function timeThrong(label, options, rocks)
  local grid, random = pathfind.grid(150, 100, options), Random.new(1)
  for _ = 1, rocks do
    grid:fill(random:between(45, 100), random:between(1, 97), random:between(1, 3), random:between(1, 3), 1)
  end
  local crowd, agents, walk = pathfind.crowd(grid), {}, 0
  for i = 1, 1000 do
    agents[i] = assert(crowd:agent(5 + i % 32, 34 + math.floor(i / 32), { speed = SPEED }))
    assert(agents[i]:setTarget(115, 50))
    walk = math.max(walk, agents[i]:getPath().cost)
  end
  local frames, slowest = 0, 0
  repeat
    local start, resting = os.clock(), 0
    crowd:update(DT)
    frames, slowest = frames + 1, math.max(slowest, os.clock() - start)
    while resting < #agents and agents[resting + 1].state == "arrived" do
      resting = resting + 1
    end
  until resting == #agents
  timing.row(label, { frames * DT * SPEED / walk, slowest * 1e3 })
end

local function timeThrongs()
  timing.heading("a block of 1,000 to one cell", { "of walk", "slowest" })
  for _, rocks in ipairs { 0, 60 } do
    local ground = rocks > 0 and ", among rocks" or ""
    timeThrong("4-way" .. ground, {}, rocks)
    timeThrong("8-way" .. ground, { diagonal = true }, rocks)
    timeThrong("hexagons" .. ground, { hex = "odd-r" }, rocks)
  end
end

local function run()
  print(("\nAgents at %d cells a second, on maps of %d x %d"):format(SPEED, SIDE, SIDE))
  timeMap("caves", false)
  timeMap("caves", true)
  timeMap("rooms", false)
  timeMap("scatter", true)
  timeMap("noise", true)
  timeOrders()
  timeThrongs()
  timeReading()
end

if not ... then run() end
return run
