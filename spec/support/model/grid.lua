-- A grid or profile in plain Lua. It takes the same edits as the real one, and only stores them.
local Graph = require "spec.support.model.graph"
local merged = require("spec.support.tables").merged

local Grid = {}
Grid.__index = Grid

-- The fraction that the module documents as its √2, so that costs can be compared to 11 digits.
local ROOT_TWO = 8119 / 5741

--- `rows` are strings of one-byte tiles. `stepCosts` is a table here, with a key such as ".~" for a pair.
function Grid.new(rows, options)
  local map = { width = #rows[1], height = #rows, hex = options.hex, costs = merged(options.costs) }
  map.tiles, map.obstacles, map.penalties, map.links, map.cuts, map.graphs = {}, {}, {}, {}, {}, {}
  map.edges = {}
  for tile in table.concat(rows):gmatch "." do
    map.tiles[#map.tiles + 1] = tile
  end
  local plain = { map = map, costs = {}, diagonal = false, diagonalCost = ROOT_TWO, size = 1, ignore = {} }
  map.grid = Grid.profile(
    plain,
    { diagonal = options.diagonal, diagonalCost = options.diagonalCost, stepCosts = options.stepCosts }
  )
  return map.grid
end

function Grid:profile(options)
  local profile = merged(self, options, { costs = merged(self.costs, options.costs), ignores = {} })
  for _, name in ipairs(profile.ignore) do
    profile.ignores[name] = true
  end
  return setmetatable(profile, Grid)
end

function Grid:contains(x, y) return x >= 1 and y >= 1 and x <= self.map.width and y <= self.map.height end

--- Cells of the map are numbered from 1, row by row.
function Grid:cell(x, y) return (y - 1) * self.map.width + x end

function Grid:position(cell)
  return (cell - 1) % self.map.width + 1, math.floor((cell - 1) / self.map.width) + 1
end

--- The map, to be changed: whatever was worked out from it is forgotten.
function Grid:edit()
  self.map.graphs = {}
  return self.map
end

function Grid:set(x, y, tile) self:edit().tiles[self:cell(x, y)] = tile end
function Grid:setBlocked(x, y, blocked) self:edit().obstacles[self:cell(x, y)] = blocked end
function Grid:setPenalty(x, y, extra) self:edit().penalties[self:cell(x, y)] = extra end

--- A profile's costs are its own; the grid's are everyone's.
function Grid:setCosts(costs)
  local map = self:edit()
  local owner = self == map.grid and map or self
  owner.costs = merged(owner.costs, costs)
end

function Grid:fill(left, top, width, height, tile)
  for y = top, top + height - 1 do
    for x = left, left + width - 1 do
      self:set(x, y, tile)
    end
  end
end

local function join(pairsOfCells, from, to, value, oneWay)
  pairsOfCells[from] = merged(pairsOfCells[from])
  pairsOfCells[from][to] = value
  if not oneWay then join(pairsOfCells, to, from, value, true) end
end

function Grid:link(x1, y1, x2, y2, options)
  options = options or {}
  join(
    self:edit().links,
    self:cell(x1, y1),
    self:cell(x2, y2),
    options.tile or options.cost or 1,
    options.oneWay
  )
end

function Grid:cut(x1, y1, x2, y2, options)
  join(self:edit().cuts, self:cell(x1, y1), self:cell(x2, y2), true, options and options.oneWay)
end

function Grid:setEdge(x1, y1, x2, y2, tile)
  join(self:edit().edges, self:cell(x1, y1), self:cell(x2, y2), tile)
end

function Grid:restore(x1, y1, x2, y2)
  join(self:edit().links, self:cell(x1, y1), self:cell(x2, y2), nil)
  join(self:edit().cuts, self:cell(x1, y1), self:cell(x2, y2), nil)
end

--- The legal steps as the map now stands, with the cells of `avoid` as walls.
function Grid:graph(avoid)
  if avoid then return Graph.new(self, avoid) end
  self.map.graphs[self] = self.map.graphs[self] or Graph.new(self, {})
  return self.map.graphs[self]
end

return Grid
