-- Searches and surveys, and what they return.
local cases = require "calls.cases"
local pathfind = require "pathfind"

local case, drain, members = cases.add, cases.drain, cases.members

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
astar("beyond", -5, -4, function() return { beyond = 4 } end)
astar("movePoints", 2, -3, function() return { movePoints = 4 } end)
astar("bendCost", 2, -3, function() return { bendCost = 1 } end)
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
  return function()
    local field = newField(grid, m)
    field:getCost(m + 1, m)
    field:release()
  end
end)
case("range of 6", function(grid, m)
  return function() newRange(grid, m):release() end
end)
case("field that flees, maxCost 6", function(grid, m)
  local threats, options = { { m, m } }, { flee = true, maxCost = 6 }
  return function()
    local field = pathfind.field(grid, threats, options)
    field:getCost(m + 1, m)
    field:release()
  end
end)
case("field repair after a tower", function(grid, m)
  local field = pathfind.field(grid, { { m, m } })
  return function(i)
    grid:setBlocked(m - 9, m + 4, i % 2 == 0)
    field:getCost(m, m)
  end
end)

local reused = {}
members("path", function(grid, m) return pathfind.astar(grid, m - 6, m - 4, m + 2, m - 3) end, {
  { ": #path, path.cost", function(path) return #path + path.cost end },
  { ":get, getCost, isLink", function(path) return path:get(5), path:getCost(5), path:isLink(5) end },
  { ":getLink, getTurn", function(path) return path:getLink(5), path:getTurn(5) end },
  { ":corners", function(path) path:corners() end },
  { ":points", function(path) drain(path:points()) end },
  { ":toTable", function(path) path:toTable() end },
  { ":toArray", function(path) path:toArray(reused) end },
  { ":truncate", function(path) path:truncate(4) end },
  { ":smooth", function(path) path:smooth() end },
})
members(
  "path",
  function(grid, m) return pathfind.astar(grid, m - 6, m - 4, m + 2, m - 3, { movePoints = 5 }) end,
  {
    { ":truncateTurns", function(path) path:truncateTurns() end },
  }
)
members("search:", function(grid, m) return finishedSearch(grid, m, "astar") end, {
  { "getPath", function(search) search:getPath() end },
  { "getNode", function(search, m) search:getNode(m - 5, m - 4) end },
  { "edges", function(search) drain(search:edges()) end },
})
members("field:", newField, {
  { "getCost", function(field, m) field:getCost(m - 1, m + 1) end },
  { "next", function(field, m) field:next(m - 1, m + 1) end },
  { "getGoal", function(field, m) field:getGoal(m - 1, m + 1) end },
  { "getDirection", function(field, m) field:getDirection(m - 1, m + 1, 0.4) end },
  { "getPath", function(field, m) field:getPath(m - 1, m + 1) end },
  {
    "setGoals, then getCost",
    function(field, m, i)
      field:setGoals { { m + i % 2, m } }
      field:getCost(m, m)
    end,
  },
})
members("range:", newRange, {
  { "has, getCost", function(range, m) return range:has(m, m), range:getCost(m - 1, m + 1) end },
  { "getPath", function(range, m) range:getPath(m - 1, m + 1) end },
  { "cells", function(range) drain(range:cells()) end },
})

local ROUND = { radius = 0.4 }
local function newRoute(grid, m) return pathfind.route(grid, m - 6, m - 4, m + 2, m - 3, ROUND) end
case("route", function(grid, m)
  return function() newRoute(grid, m) end
end)
members("route:", newRoute, {
  { "get, isLink", function(route) return route:get(2), route:isLink(2) end },
  { "points", function(route) drain(route:points()) end },
  { "toArray", function(route) route:toArray(reused) end },
  { "getPosition", function(route) route:getPosition(5) end },
})

case("view of 8", function(grid, m)
  return function() pathfind.view(grid, m, m, 8):release() end
end)
case("nearby, maxCost 3", function(grid, m)
  local options = { maxCost = 3 }
  return function() drain(pathfind.nearby(grid, m, m, options)) end
end)
local FEW = { { 1, 1 }, { 2, 1 }, { 9, 9 } }
case("cells of 3", function(grid)
  return function() pathfind.cells(grid, FEW):release() end
end)
members("set of 100:", function(grid, m) return pathfind.cells(grid, newRange(grid, m)) end, {
  { "has, get", function(set, m) return set:has(m, m), set:get(9) end },
  { "add or remove", function(set, _, i) set[i % 2 == 0 and "add" or "remove"](set, 1, 1) end },
  {
    "addAll or removeAll of 3",
    function(set, _, i) set[i % 2 == 0 and "addAll" or "removeAll"](set, FEW) end,
  },
  { "cells", function(set) drain(set:cells()) end },
  { "clear, addAll of 3", function(set) return set:clear(), set:addAll(FEW) end },
})
