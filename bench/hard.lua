-- Ways in which games make a map hard, each set against the same caves left alone.
local Random = require "spec.support.random"
local maps = require "maps"
local pathfind = require "pathfind"
local tiled = require "pathfind.tiled"
local timing = require "timing"

local function openCells(grid, count)
  local random, cells, size = Random.new(count), {}, grid:getDimensions()
  while #cells < count do
    local x, y = random:between(2, size - 1), random:between(2, size - 1)
    if grid:isWalkable(x, y) then cells[#cells + 1] = { x, y } end
  end
  return cells
end

local function links(count)
  return function(grid)
    local cells = openCells(grid, 2 * count)
    for i = 1, count do
      grid:link(cells[i], cells[i + count])
    end
  end
end

local function patches(count, side, cost)
  return function(grid)
    grid:setCosts { ["5"] = cost }
    for _, cell in ipairs(openCells(grid, count)) do
      grid:fill(math.min(cell[1], 500), math.min(cell[2], 500), side, side, "5")
    end
  end
end

---Each edits the grid, and may return options for the searches.
local changes = {
  { "caves, left alone", function() end },
  { "one puddle", patches(1, 8, 5) },
  { "five puddles", patches(5, 8, 5) },
  { "one cell of cost 0.001", patches(1, 1, 0.001) },
  {
    "patches of cost 0.001 and 10,000",
    function(grid)
      patches(20, 8, 0.001)(grid)
      for _, cell in ipairs(openCells(grid, 500)) do
        grid:setPenalty(cell, 10000)
      end
    end,
  },
  { "five portals", links(5) },
  { "1,000 portals", links(1000) },
  {
    "five ledges",
    function(grid)
      for _, cell in ipairs(openCells(grid, 5)) do
        grid:cut(cell, { cell[1] + 1, cell[2] }, { oneWay = true })
      end
    end,
  },
  { "five avoided cells", function(grid) return { avoid = openCells(grid, 5) } end },
  { "within = 3", function() return { within = 3 } end },
  { "within = 8, in sight", function() return { within = 8, sight = true } end },
  { "within = 20, in sight", function() return { within = 20, sight = true } end },
  {
    "1,000 jumps that cost their length",
    function(grid)
      for _, cell in ipairs(openCells(grid, 1000)) do
        grid:link(cell, { cell[1] + (cell[1] > 3 and -3 or 3), cell[2] }, { cost = 3 })
      end
    end,
  },
}

local function searchRows()
  local rows = maps.generate("caves", 512)
  local queries = maps.queries(rows, 100)
  timing.heading("Searches on changed caves, microseconds", { "8-way", "prepared" })
  for _, change in ipairs(changes) do
    local grid = maps.grid(rows)
    local options = change[2](grid)
    local function ask(x1, y1, x2, y2) pathfind.astar(grid, x1, y1, x2, y2, options) end
    local plain = timing.queries(queries, ask)
    grid:prepare()
    timing.row(change[1], { plain, timing.queries(queries, ask) })
    grid:release()
  end
end

local function door(size)
  local grid, m = pathfind.grid(size, size, { diagonal = true }), size / 2
  grid:fill(m, 1, 1, size, 1)
  local function frame(i)
    grid:set(m, m, i % 2)
    assert((pathfind.astar(grid, m - 5, m - 3, m + 5, m + 2) ~= nil) == (i % 2 == 0))
  end
  frame(0)
  return grid, frame
end

local function profiles(size)
  local grid, views, m = maps.grid(maps.generate("rooms", size)), {}, size / 2
  for i = 1, 10 do
    views[i] = grid:profile { size = i % 3 + 1, diagonal = i % 2 == 0 }
  end
  local function frame(i)
    grid:setBlocked(m + 8, m + 8, i % 2 == 0)
    for _, view in ipairs(views) do
      pathfind.astar(view, m + 2, m + 2, m + 11, m + 11)
    end
  end
  frame(0)
  return grid, frame
end

local function frameRows()
  timing.heading("One frame, microseconds", { 32, 512, 2048 })
  for _, scene in ipairs {
    { "a door that splits the map, and a search", door },
    { "an edit, and a search on ten profiles", profiles },
  } do
    local cells = {}
    for i, size in ipairs { 32, 512, 2048 } do
      local grid, frame = scene[2](size)
      cells[i] = timing.each(frame, 2)
      grid:release()
    end
    timing.row(scene[1], cells)
    collectgarbage()
  end
end

local function tiledRow()
  local data = {}
  for tile in table.concat(maps.generate("caves", 500)):gmatch "." do
    data[#data + 1] = tile == "#" and 1 or 0
  end
  local layer = { type = "tilelayer", name = "walls", width = 500, height = 500, data = data }
  local map = { orientation = "orthogonal", width = 500, height = 500, tilewidth = 16, tileheight = 16 }
  map.layers, map.tilesets = { layer }, {}
  timing.heading("Loading, microseconds", {})
  timing.row(
    "a Tiled map of 500 x 500",
    { timing.each(function() tiled.grid(map, { walls = "walls" }):release() end) }
  )
end

return function()
  searchRows()
  frameRows()
  tiledRow()
end
