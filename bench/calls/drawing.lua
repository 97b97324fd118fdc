-- pathfind.draw, on a screen of 40 x 24 cells. LÖVE is replaced by functions that draw nothing, so these are
-- the times of the module's own work.
local cases = require "calls.cases"
local draw = require "pathfind.draw"
local pathfind = require "pathfind"

local ZOOM, left, top = 32, 0, 0

local function nothing() end
local graphics = setmetatable({
  getDimensions = function() return 40 * ZOOM, 24 * ZOOM end,
  getLineWidth = function() return 1 end,
  inverseTransformPoint = function(x, y) return x / ZOOM + left, y / ZOOM + top end,
}, {
  __index = function(known, name)
    known[name] = nothing
    return nothing
  end,
})
local STAND_IN = { graphics = graphics }

---`arguments` returns those after the grid.
local function case(name, arguments, detail)
  cases.add("draw." .. name .. (detail or ""), function(grid, m)
    local first, second = arguments(grid, m)
    left, top = grid:toWorld(m - 20, m - 12)
    return function()
      love = STAND_IN
      draw[name](grid, first, second)
      love = nil
    end
  end)
end

local function hundred(group, add)
  return function(grid, m)
    local units = pathfind[group](grid)
    for i = 0, 99 do
      units[add](units, m - 12 + i % 25, m + 8 + math.floor(i / 25))
    end
    return units
  end
end

case("grid", nothing)
case("grid", function(grid, m)
  for y = 1, 2 * m, 3 do
    for x = 1, 2 * m - 1, 7 do
      grid:setEdge(x, y, x + 1, y, 2)
    end
  end
end, ", with edges all over")
case("cell", function(_, m) return m, m end)
case("path", function(grid, m) return pathfind.astar(grid, m - 6, m - 4, m + 2, m - 3) end)
case("route", function(grid, m) return pathfind.route(grid, m - 6, m - 4, m + 2, m - 3) end)
case("search", function(grid, m)
  local search = pathfind.search(grid, m - 6, m - 4, m + 2, m - 3, { algorithm = "dijkstra" })
  search:step()
  return search
end)
case("field", function(grid, m) return pathfind.field(grid, { { m, m } }) end)
case("range", function(grid, m) return pathfind.range(grid, m, m, 6) end)
case("agent", function(grid, m) return pathfind.agent(grid, m, m) end)
case("mover", function(grid, m) return pathfind.mover(grid, m, m) end)
case("agents", hundred("crowd", "agent"), " of 100")
case("movers", hundred("swarm", "mover"), " of 100")
