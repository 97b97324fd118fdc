-- The calls that grow with the map, on caves with several kinds of ground.
local cases = require "calls.cases"
local mapfile = require "pathfind.mapfile"
local maps = require "maps"
local pathfind = require "pathfind"

local case = cases.addWholeMap

local function rowsOf(side) return maps.generate("regions", side) end

local function onGrid(name, work)
  case(name, function(side)
    local grid = maps.grid(rowsOf(side))
    return function() work(grid, side) end
  end)
end

local function loading(name, spell, costs)
  case("grid from " .. name, function(side)
    local source, options = spell(rowsOf(side)), { costs = costs or maps.costs }
    return function() pathfind.grid(source, options):release() end
  end)
end

local function asText(rows) return table.concat(rows, "\n") end
local function asLists(rows)
  local lists = {}
  for y, row in ipairs(rows) do
    lists[y] = { row:byte(1, -1) }
  end
  return lists
end
local function asCsv(rows)
  local lines = asLists(rows)
  for y, list in ipairs(lines) do
    lines[y] = table.concat(list, ",")
  end
  return asText(lines)
end
local function isOpenByte(tile) return tile ~= ("#"):byte() end

loading("strings", function(rows) return rows end)
loading("one text", asText)
loading("lists", asLists, isOpenByte)
loading("CSV", asCsv, isOpenByte)

local function parsing(name, spell)
  case("mapfile.parse, " .. name, function(side)
    local text = spell(rowsOf(side))
    return function() mapfile.parse(text) end
  end)
end

parsing("a drawing", asText)
parsing("CSV", asCsv)
parsing("CSV of 0 and 1", function(rows) return (asCsv(rows):gsub("35", "1"):gsub("%d%d", "0")) end)
parsing(
  "Moving AI",
  function(rows) return ("type octile\nheight %d\nwidth %d\nmap\n%s"):format(#rows, #rows, asText(rows)) end
)

local function crossing(grid, side)
  local x, y = grid:nearestWalkable(math.floor(side / 2), math.floor(side / 2))
  local outward = pathfind.astar(grid, x, y, 1, 1, { closest = true })
  return pathfind.astar(grid, { outward:get(#outward) }, side, side, { closest = true })
end

onGrid("grid:profile, then two searches", function(grid, side)
  local profile = grid:profile()
  crossing(profile, side)
  profile:release()
end)
onGrid("grid:profile, prepare", function(grid)
  local profile = grid:profile()
  profile:prepare()
  profile:release()
end)
case("field, asked from across the map", function(side)
  local grid = maps.grid(rowsOf(side))
  local path = crossing(grid, side)
  return function()
    local field = pathfind.field(grid, { { path:get(1) } })
    field:getCost(path:get(#path))
    field:release()
  end
end)
onGrid("range without limit", function(grid, side)
  local x, y = grid:nearestWalkable(math.floor(side / 2), math.floor(side / 2))
  pathfind.range(grid, x, y, math.huge):release()
end)
onGrid("grid:regions", function(grid) cases.drain(grid:regions()) end)
onGrid("grid:render", function(grid) grid:render() end)
onGrid("grid:clone", function(grid) grid:clone():release() end)
onGrid("save", function(grid) pathfind.save { grid } end)
case("load", function(side)
  local bytes = pathfind.save { maps.grid(rowsOf(side)) }
  return function() pathfind.load(bytes)[1]:release() end
end)
case("grid:fill, then two searches", function(side)
  local grid = maps.grid(rowsOf(side))
  return function(i)
    grid:fill(1, 1, side, side, i % 2 == 0 and "." or "2")
    crossing(grid, side)
  end
end)
case("grid:setCosts of a common tile, two searches", function(side)
  local grid = maps.grid(rowsOf(side))
  return function(i)
    grid:setCosts { ["3"] = 3 + i % 2 }
    crossing(grid, side)
  end
end)
