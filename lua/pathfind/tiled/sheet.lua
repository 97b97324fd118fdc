-- The rows of tiles that layers and objects are painted on, and that become the grid.

local root = (...):gsub("%.tiled%.sheet$", "")
local pathfind = require(root)
local data = require(root .. ".tiled.data")
local objects = require(root .. ".tiled.objects")
local Raster = require(root .. ".tiled.raster")

local OPEN, WALL = 0, "#"

---@class pathfind.tiled.Sheet
---@field space pathfind.tiled.Space
---@field tilesets pathfind.tiled.Tilesets
---@field raster pathfind.tiled.Raster
---@field blank table stands for every row not yet painted, since an infinite map can be mostly empty
---@field rows table[]
---@field borders integer[][] pairs of neighbours with a wall's outline between them
local Sheet = { OPEN = OPEN, WALL = WALL }
Sheet.__index = Sheet

---@param tile any
---@param width integer
---@return table
local function newRow(tile, width)
  local row = {}
  for x = 1, width do
    row[x] = tile
  end
  return row
end

---Calls `visit(i, x, y, dx, dy, last)` for each run of a block's tiles i, i + 2, ... up to `last`. The run
---starts on cell (x, y) and moves by (dx, dy): every other tile makes a straight line in any orientation.
---@param space pathfind.tiled.Space
---@param block pathfind.tiled.Block
---@param offsetX number
---@param offsetY number
---@param visit function
local function eachRun(space, block, offsetX, offsetY, visit)
  local function cellOf(column, row, shiftX, shiftY)
    local x, y = space:centre(block.column + column, block.row + row)
    return space.ruler:toCell(x + shiftX, y + shiftY)
  end
  local x0, y0 = cellOf(0, 0, 0, 0)
  local x2, y2 = cellOf(2, 0, 0, 0)
  -- An offset of half a cell puts centres on borders; the nudge sends them all the same way.
  offsetX, offsetY = offsetX + 1e-4, offsetY + 3e-4
  for row = 0, block.height - 1 do
    for column = 0, math.min(1, block.width - 1) do
      local x, y = cellOf(column, row, offsetX, offsetY)
      visit(row * block.width + column + 1, x, y, x2 - x0, y2 - y0, (row + 1) * block.width)
    end
  end
end

---@param space pathfind.tiled.Space
---@param tilesets pathfind.tiled.Tilesets
---@return pathfind.tiled.Sheet
function Sheet.new(space, tilesets)
  local blank, rows = newRow(OPEN, space.width), {}
  for y = 1, space.height do
    rows[y] = space.orientation == "staggered" and newRow(WALL, space.width) or blank
  end
  if space.orientation == "staggered" then -- the corners of the grid round it stay walls
    eachRun(space, space.area, 0, 0, function(first, x, y, dx, dy, last)
      for _ = first, last, 2 do
        rows[y][x], x, y = OPEN, x + dx, y + dy
      end
    end)
  end
  local sheet = { space = space, tilesets = tilesets, blank = blank, rows = rows, borders = {} }
  sheet.raster = Raster.new(space)
  return setmetatable(sheet, Sheet)
end

---@param x integer
---@param y integer
---@return boolean open whether the cell is on the sheet and no wall
function Sheet:isOpen(x, y)
  local tile = self.rows[y] and self.rows[y][x]
  return tile ~= nil and tile ~= WALL
end

---Walls stay, whatever is painted over them.
---@param x integer
---@param y integer
---@param tile any
function Sheet:paint(x, y, tile)
  local row = self.rows[y]
  local old = row and row[x]
  if old == nil or old == WALL then return end
  if row == self.blank then
    row = newRow(OPEN, #row)
    self.rows[y] = row
  end
  row[x] = tile
end

---Paints each of a layer's tiles on the cell under its centre.
---@param layer pathfind.tiled.Layer
---@param tileFor fun(gid: integer): any what to paint, or nil for nothing
function Sheet:paintTiles(layer, tileFor)
  local known, paint = { [0] = false }, self.paint
  for _, block in ipairs(layer.blocks) do
    local gids = data.read(layer, block)
    eachRun(self.space, block, layer.offsetX, layer.offsetY, function(first, x, y, dx, dy, last)
      for i = first, last, 2 do
        local tile = known[gids[i]]
        if tile == nil then
          local gid = data.gid(gids[i], layer.label)
          tile = gid ~= 0 and tileFor(gid) or false
          known[gids[i]] = tile
        end
        if tile then paint(self, x, y, tile) end
        x, y = x + dx, y + dy
      end
    end)
  end
end

---@param layer pathfind.tiled.Layer
---@param object table
---@param tile any
function Sheet:paintObject(layer, object, tile)
  if not objects.hasShape(object) then return end
  local points, closed = objects.outline(object, layer, self.space, self.tilesets)
  self.raster:trace(points, closed, function(x, y) self:paint(x, y, tile) end, function(...)
    if tile == WALL then self.borders[#self.borders + 1] = { ... } end
  end)
end

---@param options table for `pathfind.grid`
---@return pathfind.Grid
function Sheet:toGrid(options)
  local grid = pathfind.grid(self.rows, options)
  local function cut(x1, y1, x2, y2)
    if self:isOpen(x1, y1) and self:isOpen(x2, y2) then grid:cut(x1, y1, x2, y2) end
  end
  -- A line snapped to the borders of cells overlaps none of them, but is a wall all the same.
  for _, pair in ipairs(self.borders) do
    local x1, y1, x2, y2 = pair[1], pair[2], pair[3], pair[4]
    cut(x1, y1, x2, y2)
    if options.diagonal == "squeeze" then -- the one rule whose diagonals slip past cut straight steps
      cut(x1, y1, x2 + (y2 - y1), y2 + (x2 - x1))
      cut(x1, y1, x2 - (y2 - y1), y2 - (x2 - x1))
    end
  end
  return grid
end

return Sheet
