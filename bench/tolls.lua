-- Step costs and edge tiles, each set against plain costs on the same caves.
local Random = require "spec.support.random"
local maps = require "maps"
local pathfind = require "pathfind"
local timing = require "timing"

local heights = { ["."] = 1, ["2"] = 2, ["3"] = 3, ["4"] = 4, ["#"] = 0 }

local function plain(rows, diagonal) return maps.grid(rows, { diagonal = diagonal }) end

-- The tiles of the cost noise stand for heights, and each level climbed adds 1 to a step.
local function slopes(rows, diagonal)
  return maps.grid(rows, {
    diagonal = diagonal,
    costs = function(tile) return tile ~= "#" and 1 end,
    stepCosts = function(from, to) return 1 + math.max(heights[to] - heights[from], 0) end,
  })
end

---Caves with five features. `draw` is called for the open cells of each, which wander down the map.
local function features(width, length, draw, stepCosts)
  return function(rows, diagonal)
    local costs = { ["#"] = false, ["."] = 1, water = 3, road = 1 }
    local grid = maps.grid(rows, { diagonal = diagonal, costs = costs, stepCosts = stepCosts })
    local random = Random.new(5)
    for _ = 1, 5 do
      local left, top = random:between(50, 450), random:between(1, 400)
      for y = top, top + length - 1 do
        left = left + (random:chance(0.2) and random:pick { -1, 1 } or 0)
        for x = left, left + width - 1 do
          if grid:isWalkable(x, y) then draw(grid, x, y) end
        end
      end
    end
    return grid
  end
end

local function flood(grid, x, y) grid:set(x, y, "water") end
local function bank(grid, x, y) grid:setEdge(x, y, x + 1, y, "water") end
local function pave(grid, x, y) grid:set(x, y, "road") end
local function alongRoads(from, to) return from == "road" and to == "road" and 0.5 or nil end

local scenes = {
  { "cost noise", "noise", plain },
  { "slopes on every cell", "noise", slopes },
  { "caves, left alone", "caves", plain },
  { "five puddles of 10 x 10", "caves", features(10, 10, flood) },
  { "five rivers of 100 edges", "caves", features(1, 100, bank) },
  { "five roads of 100 cells, at half the cost", "caves", features(1, 100, pave, alongRoads) },
}

local function row(rows, make)
  local queries = maps.queries(rows, 100)
  local function searchTime(grid)
    return timing.queries(queries, function(x1, y1, x2, y2) assert(pathfind.astar(grid, x1, y1, x2, y2)) end)
  end
  local grid, straight, start = make(rows, true), make(rows, false), queries[1]
  local cells = { searchTime(grid), 0, searchTime(straight) }
  cells[4] = timing.each(function()
    local field = pathfind.field(grid, { { start[1], start[2] } })
    for _, far in ipairs(queries) do
      field:getCost(far[3], far[4])
    end
    field:release()
  end)
  cells[5] = grid:getMemory() / 512 ^ 2
  grid:prepare()
  cells[2], cells[6] = searchTime(grid), grid:getMemory() / 512 ^ 2
  grid:release()
  straight:release()
  return cells
end

return function()
  timing.heading(
    "Tolls, microseconds; bytes a cell",
    { "8-way", "prepared", "4-way", "field", "bytes", "prepared" }
  )
  for _, scene in ipairs(scenes) do
    timing.row(scene[1], row(maps.generate(scene[2], 512), scene[3]))
  end
end
