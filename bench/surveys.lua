-- Views, large sets, offsets and fleeing, on maps of 512 x 512.
local Random = require "spec.support.random"
local maps = require "maps"
local pathfind = require "pathfind"
local timing = require "timing"

local SIDE = 512
local KINDS = { "empty", "caves", "rooms", "scatter", "noise" }

local function openCells(grid, random, count)
  local list = {}
  while #list < count do
    local x, y = random:between(1, SIDE), random:between(1, SIDE)
    if grid:isWalkable(x, y) then list[#list + 1] = { x, y } end
  end
  return list
end

---Each sets a scene on a grid, and returns the work for a query from `maps.queries`.
local cases = {}
local function case(name, make) cases[#cases + 1] = { name = name, make = make } end

for _, radius in ipairs { 8, 40 } do
  case("view of radius " .. radius, function(grid)
    return function(x, y) pathfind.view(grid, x, y, radius) end
  end)
end

case("nearest in a set of 5,000", function(grid, random)
  local items = pathfind.cells(grid, openCells(grid, random, 5000))
  return function(x, y) pathfind.nearest(grid, x, y, items) end
end)

case("the first ten of them, by nearby", function(grid, random)
  local options = { goals = pathfind.cells(grid, openCells(grid, random, 5000)) }
  return function(x, y)
    local left = 10
    for _ in pathfind.nearby(grid, x, y, options) do
      left = left - 1
      if left == 0 then break end
    end
  end
end)

case("a few steps", function(grid)
  local options = { within = 1 }
  return function(x, y) pathfind.astar(grid, x, y, x + 5, y + 3, options) end
end)

case("the same, avoiding a set of 2,500", function(grid, random)
  local options = { within = 1, avoid = pathfind.cells(grid, openCells(grid, random, 2500)) }
  return function(x, y) pathfind.astar(grid, x, y, x + 5, y + 3, options) end
end)

case("a long way", function(grid)
  return function(x, y, toX, toY) pathfind.astar(grid, x, y, toX, toY) end
end)

case("the same, to within 20 and in sight", function(grid)
  local options = { within = 20, sight = true }
  return function(x, y, toX, toY) pathfind.astar(grid, x, y, toX, toY, options) end
end)

local function desires(grid, random, count)
  local offsets = {}
  for i = 1, count do
    offsets[i] = -random:between(0, 60) / 2
  end
  return openCells(grid, random, count), offsets
end

case("nearest of 20 with offsets", function(grid, random)
  local goals, offsets = desires(grid, random, 20)
  local options = { offsets = offsets }
  return function(x, y) pathfind.nearest(grid, x, y, goals, options) end
end)

---A field whose one goal is new each time, and which is asked about cells all over the map.
local function refills(options)
  return function(grid, random)
    local field, probes = pathfind.field(grid, {}, options), openCells(grid, random, 120)
    return function(x, y)
      field:setGoals { { x, y } }
      for _, probe in ipairs(probes) do
        field:getCost(probe)
      end
    end
  end
end

case("a whole field", refills {})
case("a whole field that flees", refills { flee = true })
case("a field that flees, with maxCost 30", refills { flee = true, maxCost = 30 })

case("one of 500 goals with offsets moves", function(grid, random)
  local goals, offsets = desires(grid, random, 500)
  local field, probes = pathfind.field(grid, goals, { offsets = offsets }), openCells(grid, random, 100)
  return function(x, y)
    goals[random:between(1, 500)] = { x, y }
    field:setGoals(goals, offsets)
    for _, probe in ipairs(probes) do
      field:getCost(probe)
    end
  end
end)

return function()
  timing.heading("Surveys, microseconds", KINDS)
  for _, each in ipairs(cases) do
    local cells = {}
    for i, kind in ipairs(KINDS) do
      local rows = maps.generate(kind, SIDE)
      local grid = maps.grid(rows)
      cells[i] = timing.queries(maps.queries(rows, 40), each.make(grid, Random.new(1)))
      grid:release()
      collectgarbage()
    end
    timing.row(each.name, cells)
  end
end
