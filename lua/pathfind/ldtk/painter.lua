-- Lays a grid over LDtk's layers, which can differ in cell size and offset, and paints them on a sheet.

local root = (...):gsub("%.ldtk%.painter$", "")
local check = require(root .. ".ldtk.check")
local Sheet = require(root .. ".import.sheet")

local floor, ceil, min, max = math.floor, math.ceil, math.min, math.max

---@class pathfind.ldtk.Painter
---@field size integer of a cell, in pixels
---@field x number the top left corner of cell (1,1)
---@field y number
---@field layout table options for `pathfind.grid`
---@field sheet pathfind.import.Sheet
local Painter = {}
Painter.__index = Painter

---Entities go anywhere, so their layer shapes the grid only in a level that has no other.
---@param walls pathfind.ldtk.Layer[]
---@param ground pathfind.ldtk.Layer[]
---@return pathfind.ldtk.Layer[]
local function shapingLayers(walls, ground)
  local shaping, hasCells = {}, {}
  for _, list in ipairs { ground, walls } do
    for _, layer in ipairs(list) do
      if layer.type ~= "Entities" then
        shaping[#shaping + 1], hasCells[layer.level] = layer, true
      end
    end
  end
  for _, layer in ipairs(walls) do
    if not hasCells[layer.level] then shaping[#shaping + 1] = layer end
  end
  return shaping
end

---@param shaping pathfind.ldtk.Layer[]
---@return pathfind.ldtk.Layer layer one with the smallest cells, which most such cells are in line with
local function referenceLayer(shaping)
  local size, cells, most, reference = math.huge, {}, 0, nil
  for _, layer in ipairs(shaping) do
    size = min(size, layer.size)
  end
  for _, layer in ipairs(shaping) do
    if layer.size == size then
      local phase = layer.left % size .. " " .. layer.top % size
      cells[phase] = (cells[phase] or 0) + layer.columns * (layer.rows + 0.0)
      if cells[phase] > most then
        most, reference = cells[phase], layer
      end
    end
  end
  return reference --[[@as pathfind.ldtk.Layer]]
end

---The cells whose centres are in a box of pixels.
---@return integer left
---@return integer top
---@return integer right
---@return integer bottom
function Painter:cellsUnder(x, y, width, height)
  x, y = (x - self.x) / self.size - 0.5, (y - self.y) / self.size - 0.5
  return ceil(x) + 1, ceil(y) + 1, ceil(x + width / self.size), ceil(y + height / self.size)
end

---A layer's last cells can stick out of its level, but by no more than the grid's own would.
---@param layer pathfind.ldtk.Layer
---@return integer left
---@return integer top
---@return integer right
---@return integer bottom
function Painter:cellsOf(layer)
  local function extent(count, key)
    local own = count * (layer.size + 0.0)
    local level = layer.level.source[key] and check.whole(layer.level.source, key, layer.level.label, 1)
      or own
    return min(own, ceil(level / self.size) * self.size)
  end
  return self:cellsUnder(layer.left, layer.top, extent(layer.columns, "pxWid"), extent(layer.rows, "pxHei"))
end

---@param walls pathfind.ldtk.Layer[]
---@param ground pathfind.ldtk.Layer[]
---@return pathfind.ldtk.Painter painter with a sheet that is open wherever one of the layers lies
function Painter.new(walls, ground)
  local shaping = shapingLayers(walls, ground)
  local reference = referenceLayer(shaping)
  local self = setmetatable({ size = reference.size, x = reference.left, y = reference.top }, Painter)
  local left, top, right, bottom = 1, 1, 1, 1
  for _, layer in ipairs(shaping) do
    local x1, y1, x2, y2 = self:cellsOf(layer)
    left, top, right, bottom = min(left, x1), min(top, y1), max(right, x2), max(bottom, y2)
  end
  local width, height = right - left + 1, bottom - top + 1
  check.size(width, height)
  self.x, self.y = self.x + (left - 1) * self.size, self.y + (top - 1) * self.size
  self.layout = { cellSize = { self.size, self.size }, origin = { self.x, self.y } }
  self.sheet = Sheet.new(self.layout, width, height, Sheet.WALL)
  for _, layer in ipairs(shaping) do
    self.sheet:open(self:cellsOf(layer))
  end
  return self
end

---@param layer pathfind.ldtk.Layer
---@return any[] values row by row
local function intGridOf(layer)
  local values = layer.source.intGridCsv
  if type(values) ~= "table" then
    check.fail("%s has no intGridCsv: save the project with LDtk 1.0 or later", layer.label)
  elseif #values ~= layer.columns * layer.rows then
    check.fail("%s holds %d values, but is %d x %d", layer.label, #values, layer.columns, layer.rows)
  end
  return values
end

---Gives each cell the value under its centre, unless that is empty.
---@param layer pathfind.ldtk.Layer
---@param tile? any to paint in place of the values
function Painter:paintIntGrid(layer, tile)
  local values, sheet, paint, tiles = intGridOf(layer), self.sheet, self.sheet.paint, { [0] = false }
  local left, top, right, bottom = self:cellsOf(layer)
  local columns = {}
  for x = left, right do
    columns[x] = floor((self.x + (x - 0.5) * self.size - layer.left) / layer.size) + 1
  end
  for y = top, bottom do
    local before = floor((self.y + (y - 0.5) * self.size - layer.top) / layer.size) * layer.columns
    for x = left, right do
      local value = values[before + columns[x]]
      if tiles[value] == nil then
        if type(value) ~= "number" or value % 1 ~= 0 or value < 0 then
          check.fail("%s holds %s in place of an IntGrid value", layer.label, check.show(value))
        end
        tiles[value] = tile or value
      end
      if tiles[value] then paint(sheet, x, y, tiles[value]) end
    end
  end
end

---@param owner table
---@param key string
---@param where string
---@return number x
---@return number y
local function pair(owner, key, where)
  local both = owner[key]
  if type(both) ~= "table" then
    check.fail("%s of %s must be [x, y], got %s", key, where, check.show(both))
  end
  local point, label = { x = both[1], y = both[2] }, key .. " of " .. where
  return check.number(point, "x", label), check.number(point, "y", label)
end

---@param layer pathfind.ldtk.Layer
---@param key string of its list of tiles
function Painter:paintTiles(layer, key)
  local where = "a tile of " .. layer.label
  for _, tile in ipairs(check.list(layer.source, key, layer.label)) do
    local x, y = pair(tile, "px", where)
    local left, top, right, bottom = self:cellsUnder(layer.left + x, layer.top + y, layer.size, layer.size)
    self.sheet:paintBox(left, top, right, bottom, Sheet.WALL)
  end
end

---@param layer pathfind.ldtk.Layer
function Painter:paintEntities(layer)
  local where = "an entity of " .. layer.label
  for _, entity in ipairs(layer.entities) do
    local width, height = check.number(entity, "width", where), check.number(entity, "height", where)
    local x, y = pair(entity, "px", where)
    local pivotX, pivotY = pair(entity, "__pivot", where)
    x, y = layer.left + x - pivotX * width, layer.top + y - pivotY * height
    self.sheet:paintOutline(Sheet.box(x, y, width, height), true, Sheet.WALL)
  end
end

---The auto-tiles of an IntGrid layer are only its art, and can lie beside its values.
---@param layer pathfind.ldtk.Layer
function Painter:paintWalls(layer)
  if layer.type == "IntGrid" then
    self:paintIntGrid(layer, Sheet.WALL)
  elseif layer.type == "Entities" then
    self:paintEntities(layer)
  else
    self:paintTiles(layer, layer.type == "Tiles" and "gridTiles" or "autoLayerTiles")
  end
end

return Painter
