-- The calls that grow with the map.
local cases = require "calls.cases"
local pathfind = require "pathfind"

local case = cases.add

case("whole map: grid, then a search", function(_, m)
  return function()
    local grid = cases.scene(2 * m)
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

case("whole map: grid:clone", function(grid)
  return function() grid:clone():release() end
end)
case("whole map: save, load", function(grid)
  return function() pathfind.load((pathfind.save { grid }))[1]:release() end
end)
