-- Searches and what it costs to set them up, map by map.
local Random = require "spec.support.random"
local maps = require "maps"
local pathfind = require "pathfind"
local timing = require "timing"

local function searchTime(grid, queries)
  return timing.queries(queries, function(x1, y1, x2, y2) assert(pathfind.astar(grid, x1, y1, x2, y2)) end)
end

---Times the textbook A*, and checks pathfind against it.
local function textbookTime(map)
  local textbook, grid, few = maps.textbook(map.rows), maps.grid(map.rows), {}
  for i = 1, 20 do
    local q = map.queries[i]
    local expected = textbook(q[1], q[2], q[3], q[4], 8)
    assert(math.abs(pathfind.astar(grid, q[1], q[2], q[3], q[4]).cost - expected) <= 1e-6 * expected)
    few[i] = q
  end
  grid:release()
  return timing.queries(few, function(x1, y1, x2, y2) textbook(x1, y1, x2, y2, 8) end)
end

local function searchRow(map)
  local cells = { textbookTime(map) }
  for _, rule in ipairs {
    { { diagonal = true }, prepare = true },
    { {}, prepare = true },
    { { diagonal = "cut" } },
    { { diagonal = "squeeze" } },
    { { diagonal = true, diagonalCost = 1 } },
    { { diagonal = true, diagonalCost = 2 } },
    { { hex = "odd-r" } },
  } do
    local grid = maps.grid(map.rows, rule[1])
    cells[#cells + 1] = searchTime(grid, map.queries)
    if rule.prepare then
      grid:prepare()
      cells[#cells + 1] = searchTime(grid, map.queries)
    end
    grid:release()
  end
  return cells
end

---Blocks random open cells and frees them again, with a search of one cell after each edit.
local function editTime(map, grid)
  local random, cells, start = Random.new(7), {}, map.queries[1]
  while #cells < 2000 do
    local x, y = random:between(1, #map.rows[1]), random:between(1, #map.rows)
    if grid:isWalkable(x, y) then cells[#cells + 1] = { x, y } end
  end
  return timing.each(function(i)
    local cell = cells[i % #cells + 1]
    grid:setBlocked(cell[1], cell[2], not grid:isBlocked(cell[1], cell[2]))
    pathfind.astar(grid, start[1], start[2], start[1], start[2])
  end, 2 * #cells)
end

local function slowestSlice(grid)
  local slowest, done = 0, false
  while not done do
    local start = os.clock()
    done = grid:prepare(10000)
    slowest = math.max(slowest, os.clock() - start)
  end
  return slowest * 1e6
end

local function setUpRow(map)
  local q, area = map.queries[1], #map.rows * #map.rows[1]
  local function newGrid() return maps.grid(map.rows) end
  local build = timing.each(function()
    local grid = newGrid()
    pathfind.astar(grid, q[1], q[2], q[3], q[4])
    grid:release()
  end)
  local prepare = timing.fresh(newGrid, function(grid) grid:prepare() end)

  local grid, textbook = newGrid(), maps.textbook(map.rows)
  searchTime(grid, map.queries)
  local bytes = grid:getMemory() / area
  -- A field is lazy, so it is asked about cells all over the map.
  local fill = timing.each(function()
    local field = pathfind.field(grid, { { q[1], q[2] } })
    for _, far in ipairs(map.queries) do
      field:getCost(far[1], far[2])
      field:getCost(far[3], far[4])
    end
    field:release()
  end)
  local dijkstra = timing.each(function() textbook(q[1], q[2], 0, 0, 8) end)
  local edit = editTime(map, grid)
  grid:release()

  grid = newGrid()
  local slice = slowestSlice(grid)
  searchTime(grid, map.queries)
  local preparedBytes = grid:getMemory() / area
  local cells = { build, prepare, slice, edit, editTime(map, grid), fill, dijkstra, bytes, preparedBytes }
  grid:release()
  return cells
end

local function listMaps(folder)
  local list = {}
  if folder then
    local listing = assert(io.popen("ls '" .. folder:gsub("'", [['\'']]) .. "'"))
    for file in listing:lines() do
      if file:match "%.map$" then
        list[#list + 1] = { name = file, rows = maps.read(folder .. "/" .. file) }
      end
    end
    listing:close()
    assert(#list > 0, "no .map files in " .. folder)
  else
    for i, kind in ipairs(maps.kinds) do
      list[i] = { name = kind, rows = maps.generate(kind, 512) }
    end
  end
  for _, map in ipairs(list) do
    map.name = ("%s, %d x %d"):format(map.name, #map.rows[1], #map.rows)
    map.queries = maps.queries(map.rows, 60)
  end
  return list
end

---@param folder? string
return function(folder)
  local list = listMaps(folder)
  timing.heading(
    "Searches, microseconds",
    { "textbook", "8-way", "prepared", "4-way", "prepared", "cut", "squeeze", "cost 1", "cost 2", "hex" }
  )
  for _, map in ipairs(list) do
    timing.row(map.name, searchRow(map))
  end
  timing.heading(
    "Set-up, microseconds; bytes a cell",
    { "build", "prepare", "slice", "edit", "prepared", "field", "textbook", "bytes", "prepared" }
  )
  for _, map in ipairs(list) do
    timing.row(map.name, setUpRow(map))
  end
end
