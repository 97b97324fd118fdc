-- Searches with turns and bends, each beside the plain search of the same map.
local maps = require "maps"
local pathfind = require "pathfind"
local timing = require "timing"

local OPTIONS = {
  {},
  { movePoints = 8 },
  { movePoints = 8, overspend = true },
  { bendCost = 0.5 },
  { bendCost = 5 },
}

return function()
  timing.heading("Turns and bends, microseconds", { "plain", "turns", "overspend", "bends 0.5", "bends 5" })
  for _, size in ipairs { 64, 256 } do
    for _, kind in ipairs { "caves", "rooms", "regions", "noise" } do
      local rows = maps.generate(kind, size)
      local grid, queries, cells = maps.grid(rows), maps.queries(rows, 20), {}
      for i, options in ipairs(OPTIONS) do
        cells[i] = timing.queries(
          queries,
          function(x1, y1, x2, y2) pathfind.astar(grid, x1, y1, x2, y2, options) end
        )
      end
      timing.row(("%s, %d x %d"):format(kind, size, size), cells)
      grid:release()
    end
  end
end
