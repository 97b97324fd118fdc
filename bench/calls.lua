-- Every public call on three sizes of map. All but the last few are local, and should not grow.
local pathfind = require "pathfind"
local timing = require "timing"

local SIZES = { 32, 512, 2048 }

---An empty map but for a sealed cell and a short wall near its middle, which is (m, m).
local function scene(size)
  local grid, m = pathfind.grid(size, size, { diagonal = true, costs = { [0] = 1, false, 3 } }), size / 2
  grid:fill(m + 3, m + 3, 3, 3, 1)
  grid:set(m + 4, m + 4, 0)
  grid:fill(m - 3, m - 6, 1, 5, 1)
  grid:set(m + 8, m - 8, 2)
  return grid, m
end

local function drain(...)
  for _ in ... do
    local _ = nil
  end
end

---Each case takes a fresh scene and returns the work to time.
local cases = {}
local function case(name, make) cases[#cases + 1] = { name = name, make = make } end

---A method of the grid, at the middle cell or across the wall.
local function method(name, ...)
  local a, b, c, d = ...
  case("grid:" .. name, function(grid, m)
    local call = grid[name]
    if not a then
      return function() call(grid) end
    elseif not c then
      return function() call(grid, m + a, m + b) end
    end
    return function() call(grid, m + a, m + b, m + c, m + d) end
  end)
end

for _, name in ipairs { "getDimensions", "getLayout", "getMemory" } do
  method(name)
end
for _, name in ipairs { "get", "getCost", "isWalkable", "isBlocked", "getPenalty", "toCell", "toWorld" } do
  method(name, 0, 0)
end
method("nearestWalkable", 3, 3)
method("isReachable", -6, -4, 2, -3)
method("lineOfSight", -6, 0, 2, 1)
case("grid:neighbours", function(grid, m)
  return function() drain(grid:neighbours(m, m)) end
end)
case("grid:links, grid:cuts", function(grid, m)
  grid:link(m, m, m + 9, m)
  grid:cut(m, m, m + 1, m)
  return function()
    drain(grid:links())
    drain(grid:cuts())
  end
end)

---An edit that is made and undone in turn, with a short search after each.
local function edit(name, apply)
  case(name .. ", then a search", function(grid, m)
    return function(i)
      apply(grid, m, i % 2 == 0)
      pathfind.astar(grid, m, m + 1, m + 1, m + 1)
    end
  end)
end

edit("grid:set", function(grid, m, on) grid:set(m - 8, m + 8, on and 1 or 0) end)
edit("grid:fill 4 x 4", function(grid, m, on) grid:fill(m - 12, m + 8, 4, 4, on and 1 or 0) end)
edit("grid:setBlocked", function(grid, m, on) grid:setBlocked(m - 8, m + 8, on) end)
edit("grid:setPenalty", function(grid, m, on) grid:setPenalty(m - 8, m + 8, on and 5 or 0) end)
edit("grid:setCosts", function(grid, _, on) grid:setCosts { [2] = on and 4 or 3 } end)
edit(
  "grid:link or restore",
  function(grid, m, on) grid[on and "link" or "restore"](grid, m - 8, m, m + 9, m) end
)
edit(
  "grid:cut or restore",
  function(grid, m, on) grid[on and "cut" or "restore"](grid, m - 8, m, m - 9, m) end
)

case("grid:wouldBlock", function(grid, m)
  local cells, from, to = { { m - 8, m + 8 } }, { { 1, 1 } }, { { 2 * m, 2 * m } }
  return function() grid:wouldBlock(cells, from, to) end
end)
case("grid:profile", function(grid)
  return function() grid:profile({ size = 2 }):release() end
end)

local function astar(name, x, y, options)
  case("astar, " .. name, function(grid, m)
    local given = options and options(m)
    return function() pathfind.astar(grid, m - 6, m - 4, m + x, m + y, given) end
  end)
end

astar("9 steps", 2, -3)
astar("unreachable", 4, 4)
astar("closest", 4, 4, function() return { closest = true } end)
astar("within, sight", 2, -3, function() return { within = 3, sight = true } end)
astar("maxCost", 2, -3, function() return { maxCost = 5 } end)
astar("avoid, passOnly", 2, -3, function(m) return { avoid = { { m, m - 2 } }, passOnly = { { m, m } } } end)
case("nearest of 3", function(grid, m)
  local goals = { { m + 2, m - 3 }, { m - 6, m + 9 }, { 1, 1 } }
  return function() pathfind.nearest(grid, m - 6, m - 4, goals) end
end)

local function finishedSearch(grid, m, algorithm)
  local search = pathfind.search(grid, m - 6, m - 4, m + 2, m - 3, { algorithm = algorithm })
  search:step()
  return search
end
for _, algorithm in ipairs { false, "astar", "dijkstra" } do
  case("search to its end" .. (algorithm and ", " .. algorithm or ""), function(grid, m)
    return function() finishedSearch(grid, m, algorithm or nil):release() end
  end)
end

local function newField(grid, m) return pathfind.field(grid, { { m, m } }, { maxCost = 6 }) end
local function newRange(grid, m) return pathfind.range(grid, m, m, 6) end
case("field, maxCost 6", function(grid, m)
  return function() newField(grid, m):release() end
end)
case("range of 6", function(grid, m)
  return function() newRange(grid, m):release() end
end)
case("field repair after a tower", function(grid, m)
  local field = pathfind.field(grid, { { m, m } })
  return function(i)
    grid:setBlocked(m - 9, m + 4, i % 2 == 0)
    field:getCost(m, m)
  end
end)

---Calls on an object that is made once.
local function members(kind, new, calls)
  for _, call in ipairs(calls) do
    case(kind .. call[1], function(grid, m)
      local object, use = new(grid, m), call[2]
      return function(i) use(object, m, i) end
    end)
  end
end

local reused = {}
members("path", function(grid, m) return pathfind.astar(grid, m - 6, m - 4, m + 2, m - 3) end, {
  { ": #path, path.cost", function(path) return #path + path.cost end },
  { ":get, getCost, isLink", function(path) return path:get(5), path:getCost(5), path:isLink(5) end },
  { ":points", function(path) drain(path:points()) end },
  { ":toTable", function(path) path:toTable() end },
  { ":toArray", function(path) path:toArray(reused) end },
  { ":truncate", function(path) path:truncate(4) end },
  { ":smooth", function(path) path:smooth() end },
})
members("search:", function(grid, m) return finishedSearch(grid, m, "astar") end, {
  { "getPath", function(search) search:getPath() end },
  { "getNode", function(search, m) search:getNode(m - 5, m - 4) end },
  { "edges", function(search) drain(search:edges()) end },
})
members("field:", newField, {
  { "getCost", function(field, m) field:getCost(m - 4, m + 2) end },
  { "next", function(field, m) field:next(m - 4, m + 2) end },
  { "getPath", function(field, m) field:getPath(m - 4, m + 2) end },
  {
    "setGoals, then getCost",
    function(field, m, i)
      field:setGoals { { m + i % 2, m } }
      field:getCost(m, m)
    end,
  },
})
members("range:", newRange, {
  { "getCost", function(range, m) range:getCost(m - 4, m + 2) end },
  { "getPath", function(range, m) range:getPath(m - 4, m + 2) end },
  { "cells", function(range) drain(range:cells()) end },
})

local agentCalls = {
  { ".x, .y, .state", function(agent) return agent.x, agent.y, agent.state end },
  { ":getCell, getWorldPosition", function(agent) return agent:getCell(), agent:getWorldPosition() end },
  { ":getDirection, getTarget", function(agent) return agent:getDirection(), agent:getTarget() end },
  { ":getPath", function(agent) agent:getPath() end },
  { ":update", function(agent) agent:update(1e-9) end },
  { ":setTarget", function(agent, m, i) agent:setTarget(m + 2, m - 3 + i % 2) end },
  {
    ":teleport, step",
    function(agent, m)
      agent:teleport(m - 6, m - 4)
      agent:step()
    end,
  },
  { ":stop", function(agent) agent:stop() end },
}
members("agent", function(grid, m)
  local agent = pathfind.agent(grid, m - 6, m - 4)
  agent:setTarget(m + 2, m - 3)
  return agent
end, agentCalls)
case("agent, made and released", function(grid, m)
  return function() pathfind.agent(grid, m, m):release() end
end)

members("crowd of 10:", function(grid, m)
  local crowd = pathfind.crowd(grid)
  for i = 1, 10 do
    crowd:agent(m - 8, m - 5 + i):setTarget(m + 10, m + 5 - i)
  end
  return crowd
end, {
  { "update", function(crowd) crowd:update(1e-9) end },
  { "step", function(crowd) crowd:step() end },
  { "agent, remove", function(crowd, m) crowd:remove(crowd:agent(m, m)) end },
  { "at", function(crowd, m) crowd:at(m - 8, m) end },
  { "agents", function(crowd) drain(crowd:agents()) end },
  { "getWorldPositions", function(crowd) crowd:getWorldPositions(reused) end },
})

case("whole map: grid, then a search", function(_, m)
  return function()
    local grid = scene(2 * m)
    pathfind.astar(grid, 1, 1, m, m)
    grid:release()
  end
end)
case("whole map: field", function(grid, m)
  return function()
    local field = pathfind.field(grid, { { m, m } })
    field:getCost(1, 1)
    field:release()
  end
end)
case("whole map: grid:render", function(grid)
  return function() grid:render() end
end)

return function()
  timing.heading("Calls, microseconds", SIZES)
  for _, each in ipairs(cases) do
    local cells = {}
    for i, size in ipairs(SIZES) do
      local grid, m = scene(size)
      local work = each.make(grid, m)
      work(0)
      cells[i] = timing.each(work, 2)
      grid:release()
      collectgarbage()
    end
    timing.row(each.name, cells)
  end
end
