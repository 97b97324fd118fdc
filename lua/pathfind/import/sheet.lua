-- The rows of tiles that layers and objects are painted on, and that become the grid.

local root = (...):gsub("%.import%.sheet$", "")
local pathfind = require(root)
local coverage = require(root .. ".import.coverage")
local Raster = require(root .. ".import.raster")

local OPEN, WALL = 0, "#"

---@class pathfind.import.Sheet
---@field width integer
---@field height integer
---@field raster pathfind.import.Raster
---@field blank table stands for every row not yet painted, since a map can be mostly empty
---@field rows table[]
---@field borders integer[][] pairs of neighbours with a wall's outline between them
local Sheet = { OPEN = OPEN, WALL = WALL }
Sheet.__index = Sheet

---@param layout table the options for `pathfind.grid` that place the cells among the map's pixels
---@param width integer
---@param height integer
---@param background any the tile that every cell starts with
---@return pathfind.import.Sheet
function Sheet.new(layout, width, height, background)
  local blank, rows = {}, {}
  for x = 1, width do
    blank[x] = background
  end
  for y = 1, height do
    rows[y] = blank
  end
  local sheet = { width = width, height = height, blank = blank, rows = rows, borders = {} }
  sheet.raster = Raster.new(layout, width, height)
  return setmetatable(sheet, Sheet)
end

---@param y integer
---@return table row that can be written to
function Sheet:ownRow(y)
  local row = self.rows[y]
  if row ~= self.blank then return row end
  local copy = {}
  for x = 1, #row do
    copy[x] = row[x]
  end
  self.rows[y] = copy
  return copy
end

---Opens a rectangle that lies on the sheet, walls included.
---@param left integer
---@param top integer
---@param right integer
---@param bottom integer
function Sheet:open(left, top, right, bottom)
  for y = top, bottom do
    local row = self:ownRow(y)
    for x = left, right do
      row[x] = OPEN
    end
  end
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
  if row == self.blank then row = self:ownRow(y) end
  row[x] = tile
end

---@param left integer
---@param top integer
---@param right integer
---@param bottom integer
---@param tile any
function Sheet:paintBox(left, top, right, bottom, tile)
  for y = math.max(1, top), math.min(self.height, bottom) do
    for x = math.max(1, left), math.min(self.width, right) do
      self:paint(x, y, tile)
    end
  end
end

---@param left number
---@param top number
---@param width number
---@param height number
---@return number[][] outline of a rectangle
function Sheet.box(left, top, width, height)
  return { { left, top }, { left + width, top }, { left + width, top + height }, { left, top + height } }
end

---@param points number[][] in pixels
---@param closed boolean
---@param tile any
function Sheet:paintOutline(points, closed, tile)
  coverage.each(self.raster, points, closed, function(x, y) self:paint(x, y, tile) end, function(...)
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
