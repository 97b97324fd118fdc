-- The benchmark's maps: lists of rows in which "#" is a wall, "." costs 1 and a digit costs that much.
local Random = require "spec.support.random"
local mapfile = require "pathfind.mapfile"
local newTextbook = require "textbook"
local pathfind = require "pathfind"

local maps = {}

maps.costs = { ["#"] = false, ["."] = 1, ["2"] = 2, ["3"] = 3, ["4"] = 4, ["5"] = 5 }

---Smooth noise from 0 to 1, with features about `scale` cells across.
local function noise(random, scale)
  local heights = setmetatable({}, {
    __index = function(known, key)
      known[key] = random:between(0, 1000) / 1000
      return known[key]
    end,
  })
  return function(x, y)
    local u, v = x % scale / scale, y % scale / scale
    local key = math.floor(y / scale) * 4096 + math.floor(x / scale)
    local top = heights[key] * (1 - u) + heights[key + 1] * u
    return top * (1 - v) + (heights[key + 4096] * (1 - u) + heights[key + 4097] * u) * v
  end
end

---Each gives a function from a cell to its tile.
---@type table<string, fun(random: table, size: integer): fun(x: integer, y: integer): string>
local kinds = {}

function kinds.empty()
  return function() return "." end
end

function kinds.caves(random)
  local coarse, fine = noise(random, 24), noise(random, 5)
  return function(x, y) return coarse(x, y) + fine(x, y) / 8 > 0.66 and "#" or "." end
end

function kinds.rooms(random, size)
  local doors = {}
  for i = 0, (math.floor(size / 16) + 1) ^ 2 * 2 do
    doors[i] = random:between(1, 18)
  end
  return function(x, y)
    local room = 2 * (math.floor(y / 16) * (math.floor(size / 16) + 1) + math.floor(x / 16))
    local shut = x % 16 == 0 and y % 16 ~= doors[room] or y % 16 == 0 and x % 16 ~= doors[room + 1]
    return shut and "#" or "."
  end
end

function kinds.scatter(random)
  return function() return random:chance(0.2) and "#" or "." end
end

-- Square rings, each with one gap, on alternate sides.
function kinds.spiral(_, size)
  return function(x, y)
    local ring = math.min(x, y, size + 1 - x, size + 1 - y)
    local gap = y == math.floor(size / 2) and (x < size / 2) == (ring % 8 == 0)
    return ring % 4 == 0 and not gap and "#" or "."
  end
end

function kinds.checkerboard()
  return function(x, y) return (x + y) % 2 == 0 and "." or "3" end
end

local function overCaves(paint)
  return function(random, size)
    local caves, ground = kinds.caves(random, size), paint(random)
    return function(x, y) return caves(x, y) == "#" and "#" or ground(x, y) end
  end
end

kinds.puddles = overCaves(function(random)
  local depth = noise(random, 12)
  return function(x, y) return depth(x, y) > 0.92 and "3" or "." end
end)

kinds.regions = overCaves(function(random)
  local depth, tiles = noise(random, 48), { [0] = "5", "2", ".", ".", "3", "3" }
  return function(x, y) return tiles[math.floor(depth(x, y) * 5)] end
end)

kinds.noise = overCaves(function(random)
  return function() return random:pick { ".", "2", "3", "4" } end
end)

maps.kinds = { "caves", "rooms", "scatter", "spiral", "empty", "puddles", "regions", "noise", "checkerboard" }

local generated = {}

---@param kind string
---@param size integer
---@return string[]
function maps.generate(kind, size)
  local name = kind .. size
  if generated[name] then return generated[name] end
  local tileAt, rows = kinds[kind](Random.new(size), size), {}
  for y = 1, size do
    local row = {}
    for x = 1, size do
      row[x] = tileAt(x, y)
    end
    rows[y] = table.concat(row)
  end
  generated[name] = rows
  return rows
end

---Reads a Moving AI map. Swamp costs 3.
---@param file string
---@return string[]
function maps.read(file)
  local handle = assert(io.open(file, "rb"))
  local rows = mapfile.parse(handle:read "*a") --[[@as string[] ]]
  handle:close()
  for y, row in ipairs(rows) do
    rows[y] = row:gsub("[^.GS]", "#"):gsub("[GS]", { G = ".", S = "3" })
  end
  return rows
end

---@param rows string[]
---@param options? table
---@return userdata
function maps.grid(rows, options)
  options = options or { diagonal = true }
  options.costs = options.costs or maps.costs
  return pathfind.grid(rows, options)
end

---Random pairs of open cells that reach each other by straight steps.
---@param rows string[]
---@param count integer
---@return integer[][]
function maps.queries(rows, count)
  local grid, random, queries = maps.grid(rows, {}), Random.new(count), {}
  while #queries < count do
    local x1, y1 = random:between(1, #rows[1]), random:between(1, #rows)
    local x2, y2 = random:between(1, #rows[1]), random:between(1, #rows)
    if grid:isWalkable(x1, y1) and grid:isReachable(x1, y1, x2, y2) then
      queries[#queries + 1] = { x1, y1, x2, y2 }
    end
  end
  grid:release()
  return queries
end

---The textbook search on a map: see textbook.c.
---@param rows string[]
---@return fun(x1: integer, y1: integer, x2: integer, y2: integer, moves: integer): number?
function maps.textbook(rows)
  local bytes = {}
  for tile, cost in pairs(maps.costs) do
    bytes[tile] = string.char(cost or 0)
  end
  return newTextbook(#rows[1], #rows, (table.concat(rows):gsub(".", bytes)))
end

return maps
