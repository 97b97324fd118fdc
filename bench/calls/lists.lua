-- The calls that grow with a list, a path or a group, on a map of 400 x 400 with puddles.
local Random = require "spec.support.random"
local cases = require "calls.cases"
local mapfile = require "pathfind.mapfile"
local maps = require "maps"
local pathfind = require "pathfind"

local case, drain = cases.addList, cases.drain
local SIDE = 400
local reused = {}

---The map, an open cell near its middle, and as many others from the `3 * count` cells nearest to that.
local function scene(count)
  local grid, random = maps.grid(maps.generate("puddles", SIDE)), Random.new(count)
  local start, cells = { grid:nearestWalkable(SIDE / 2, SIDE / 2) }, {}
  for x, y, cost in pathfind.nearby(grid, start) do
    if cost > 0 and random:chance(1 / 3) then cells[#cells + 1] = { x, y } end
    if #cells == count then return grid, start, cells end
  end
  error "the cave is too small"
end

local function onCells(name, work)
  case(name, function(count)
    local grid, start, cells = scene(count)
    return function() work(grid, start, cells) end
  end)
end

onCells("nearest, goals", pathfind.nearest)
onCells(
  "astar, avoid",
  function(grid, start, cells) pathfind.astar(grid, start, start, { avoid = cells }) end
)
onCells(
  "nearby, goals",
  function(grid, start, cells) drain(pathfind.nearby(grid, start, { goals = cells })) end
)
onCells("cells", function(grid, _, cells) pathfind.cells(grid, cells):release() end)
onCells("field, goals", function(grid, start, cells)
  local field = pathfind.field(grid, cells)
  field:getCost(start)
  field:release()
end)
onCells(
  "range, passOnly",
  function(grid, start, cells) pathfind.range(grid, start, 3, { passOnly = cells }):release() end
)
onCells(
  "grid:wouldBlock, cells",
  function(grid, start, cells) grid:wouldBlock(cells, { start }, { { 1, 1 } }) end
)
onCells(
  "grid:wouldBlock, from",
  function(grid, start, cells) grid:wouldBlock({ { 1, 1 } }, cells, { start }) end
)

case("field:setGoals, one moves", function(count)
  local grid, start, cells = scene(count)
  local field, first = pathfind.field(grid, cells), cells[1]
  return function(i)
    cells[1] = i % 2 == 0 and start or first
    field:setGoals(cells)
    field:getCost(start)
  end
end)
case("set:addAll, removeAll of a set", function(count)
  local grid, _, cells = scene(count)
  local set, other = pathfind.cells(grid), pathfind.cells(grid, cells)
  return function() return set:addAll(other), set:removeAll(other) end
end)
case("set:cells", function(count)
  local grid, _, cells = scene(count)
  local set = pathfind.cells(grid, cells)
  return function() drain(set:cells()) end
end)
case("view, cells in its square", function(count)
  local grid, start = scene(1)
  return function() pathfind.view(grid, start, math.sqrt(count) / 2):release() end
end)

for _, kind in ipairs { { "links", "link" }, { "cuts", "cut" }, { "edges", "setEdge" } } do
  case("grid:" .. kind[1], function(count)
    local grid, _, cells = scene(count)
    for _, cell in ipairs(cells) do
      grid[kind[2]](grid, cell, cell[1] % SIDE + 1, cell[2], kind[1] == "edges" and "2" or { oneWay = true })
    end
    return function() drain(grid[kind[1]](grid)) end
  end)
end

---A path of about `count` points, that winds through a spiral.
local function onPath(name, work)
  case("path:" .. name, function(count)
    local grid = maps.grid(maps.generate("spiral", 300), {})
    local path = assert(pathfind.astar(grid, 1, 1, 151, 151, { closest = true }))
    path = path:truncate(count - 1)
    assert(#path == count, #path)
    return function() work(path) end
  end)
end

onPath("points", function(path) drain(path:points()) end)
onPath("toTable", function(path) path:toTable() end)
onPath("toArray", function(path) path:toArray(reused) end)
onPath("truncate", function(path) path:truncate(path.cost - 1) end)
onPath("corners", function(path) path:corners() end)
onPath("smooth", function(path) path:smooth() end)

for _, kind in ipairs { { "crowd", "agent", "agents", 0 }, { "swarm", "mover", "movers", 0.5 } } do
  local function onGroup(name, work)
    case(kind[1] .. name, function(count)
      local grid, start, cells = scene(count)
      local group, units = pathfind[kind[1]](grid), {}
      for i, cell in ipairs(cells) do
        units[i] = group[kind[2]](group, cell[1] - kind[4], cell[2] - kind[4])
      end
      return function(i) work(group, units, start, i) end
    end)
  end
  onGroup(":" .. kind[3], function(group) drain(group[kind[3]](group)) end)
  onGroup(":getWorldPositions", function(group) group:getWorldPositions(reused) end)
  onGroup(":near, all", function(group, _, start) group:near(start, SIDE) end)
  onGroup(
    ":send",
    function(group, units, start, i) group:send(units, start[1] + i % 2, start[2], { closest = true }) end
  )
  onGroup(":send, the same again", function(group, units, start) group:send(units, start) end)
  onGroup(", save and load", function(group) pathfind.load((pathfind.save { group }))[1]:release() end)
  onGroup(", filled and emptied", function(group, units)
    for i, unit in ipairs(units) do
      local x, y = unit.x, unit.y
      unit:release()
      units[i] = group[kind[2]](group, x, y)
    end
  end)
end

case("mapfile.scenarios", function(count)
  local text = "version 1\n" .. ("7\tmaps/wood.map\t512\t512\t91\t402\t118\t387\t33.21320344\n"):rep(count)
  return function() mapfile.scenarios(text) end
end)
