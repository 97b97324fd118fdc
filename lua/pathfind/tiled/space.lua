-- Relates Tiled's tiles and pixels to the cells of a grid, for each orientation.

local root = (...):gsub("%.tiled%.space$", "")
local pathfind = require(root)
local check = require(root .. ".tiled.check")
local layers = require(root .. ".tiled.layers")

local floor, min, max = math.floor, math.min, math.max

---Pixels are those of Tiled's view of the map; columns and rows are Tiled's, counted from 0.
---@class pathfind.tiled.Space
---@field orientation string
---@field sti boolean whether Simple Tiled Implementation has loaded the map
---@field shiftX number where that library draws pixel (0, 0)
---@field shiftY number
---@field drop number the part of `shiftY` that comes from how it draws tall tiles
---@field tileWidth number
---@field tileHeight number
---@field stepX number from one column to the next, except on isometric maps
---@field stepY number from one row to the next
---@field tipX number the top tip of an isometric map
---@field staggerAxis? "x"|"y"
---@field staggerParity integer the parity of the shifted rows or columns
---@field hexSide? number
---@field area pathfind.tiled.Block the tiles that the grid covers
---@field width integer in cells
---@field height integer
---@field layout table options for `pathfind.grid`
---@field ruler pathfind.Grid one cell in that layout, for its `toCell` and `toWorld`
local Space = {}
Space.__index = Space

---@param column integer
---@param row integer
---@return number x
---@return number y
function Space:centre(column, row)
  local halfWidth, halfHeight = self.tileWidth / 2, self.tileHeight / 2
  local x, y = column * self.stepX + halfWidth, row * self.stepY + halfHeight
  if self.orientation == "isometric" then
    x, y = self.tipX + (column - row) * halfWidth, (column + row + 1) * halfHeight
  elseif self.staggerAxis == "y" and row % 2 == self.staggerParity then
    x = x + halfWidth
  elseif self.staggerAxis == "x" and column % 2 == self.staggerParity then
    y = y + halfHeight
  end
  return x + self.shiftX, y + self.shiftY
end

---Turns a distance in object coordinates into pixels. They differ only on isometric maps, where a
---tile is `tileHeight` long in both directions.
---@param x number
---@param y number
---@return number x
---@return number y
function Space:project(x, y)
  if self.orientation ~= "isometric" then return x, y end
  return (x - y) * self.tileWidth / self.tileHeight / 2, (x + y) / 2
end

---@param space pathfind.tiled.Space
---@param map table
---@param half fun(length: number): number
local function readStagger(space, map, half)
  local axis, index = map.staggeraxis, map.staggerindex
  if axis ~= "x" and axis ~= "y" or index ~= "odd" and index ~= "even" then
    local got = check.show(axis) .. " and " .. check.show(index)
    check.fail('staggeraxis must be "x" or "y" and staggerindex "odd" or "even", got %s', got)
  end
  space.staggerAxis, space.staggerParity = axis, index == "odd" and 1 or 0
  if map.orientation == "hexagonal" then space.hexSide = check.whole(map, "hexsidelength", "the map", 0) end
  local sideX, sideY = axis == "x" and space.hexSide or 0, axis == "y" and space.hexSide or 0
  local slopeX, slopeY = half(space.tileWidth - sideX), half(space.tileHeight - sideY)
  if slopeX < 0 or slopeY < 0 then
    check.fail("the hexagons' sides are longer than a tile: lower Map > Map Properties > Hex Side Length")
  end
  space.tileWidth, space.tileHeight = 2 * slopeX + sideX, 2 * slopeY + sideY
  space.stepX = axis == "x" and slopeX + sideX or space.tileWidth
  space.stepY = axis == "y" and slopeY + sideY or space.tileHeight
end

---@param space pathfind.tiled.Space
---@param layer pathfind.tiled.Layer
---@return integer columns the layer's offset, to the nearest tile
---@return integer rows
local function offsetInTiles(space, layer)
  local x, y = layer.offsetX / space.stepX, layer.offsetY / space.stepY
  if space.orientation == "isometric" then
    x, y = y + x, y - x
  end
  return floor(x + 0.5), floor(y + 0.5)
end

---@param space pathfind.tiled.Space
---@param all pathfind.tiled.Layer[]
---@return pathfind.tiled.Block? area the box round an infinite map's chunks
local function chunkArea(space, all)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, layer in ipairs(all) do
    local dx, dy = offsetInTiles(space, layer)
    for _, block in ipairs(layer.source.chunks and layer.blocks or {}) do
      left, right = min(left, block.column + dx), max(right, block.column + dx + block.width)
      top, bottom = min(top, block.row + dy), max(bottom, block.row + dy + block.height)
    end
  end
  if left >= right or top >= bottom then return nil end
  return { column = left, row = top, width = right - left, height = bottom - top }
end

---Lays the grid out so that cell (1,1) has its centre at a pixel.
---@param space pathfind.tiled.Space
---@param x number
---@param y number
local function setLayout(space, x, y)
  local layout = { cellSize = { space.tileWidth, space.tileHeight } }
  if space.hexSide then
    local first = space.staggerAxis == "y" and space.area.row or space.area.column
    local shifted = first % 2 == space.staggerParity and "even" or "odd"
    layout.hex, layout.hexSide = shifted .. (space.staggerAxis == "y" and "-r" or "-q"), space.hexSide
  elseif space.orientation ~= "orthogonal" then
    layout.isometric = true
  end
  layout.origin = { layout.isometric and x or x - space.tileWidth / 2, y - space.tileHeight / 2 }
  space.layout, space.ruler = layout, pathfind.grid(1, 1, layout)
end

---A staggered map's diamonds touch as an isometric map's do, so it becomes the isometric grid round it.
---@param space pathfind.tiled.Space
local function encloseStaggered(space)
  local area = space.area
  local left, top, right, bottom = 1, 1, 1, 1
  -- Either of the two outermost lines can be the one that sticks out.
  local function outermost(count) return { 0, min(1, count - 1), max(0, count - 2), count - 1 } end
  for _, column in ipairs(outermost(area.width)) do
    for _, row in ipairs(outermost(area.height)) do
      local x, y = space.ruler:toCell(space:centre(area.column + column, area.row + row))
      left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    end
  end
  space.width, space.height = right - left + 1, bottom - top + 1
  check.size(space.width, space.height)
  setLayout(space, space.ruler:toWorld(left, top))
end

---@param map table
---@param all pathfind.tiled.Layer[]
---@param drop number
---@return pathfind.tiled.Space
function Space.new(map, all, drop)
  local space = setmetatable({ orientation = map.orientation, sti = layers.isSti(map), tipX = 0 }, Space)
  local columns, rows = check.whole(map, "width", "the map", 1), check.whole(map, "height", "the map", 1)
  space.tileWidth = check.whole(map, "tilewidth", "the map", 1)
  space.tileHeight = check.whole(map, "tileheight", "the map", 1)
  space.stepX, space.stepY = space.tileWidth, space.tileHeight
  space.shiftX = check.number(map, "offsetx", "the map", 0)
  space.shiftY, space.drop = check.number(map, "offsety", "the map", 0) + drop, drop

  -- The grid has to match what the player sees. Tiled halves in whole pixels and places an isometric
  -- map by its height; Simple Tiled Implementation halves exactly and places it by its width.
  local function half(length) return space.sti and length / 2 or floor(length / 2) end
  if map.orientation == "isometric" then
    space.tipX = half((space.sti and columns or rows) * space.tileWidth)
  elseif map.orientation == "staggered" or map.orientation == "hexagonal" then
    readStagger(space, map, half)
  elseif map.orientation ~= "orthogonal" then
    check.fail(
      "orientation %s cannot be read: set Map > Map Properties > Orientation to Orthogonal, Isometric, "
        .. "Isometric (Staggered) or Hexagonal",
      check.show(map.orientation)
    )
  end

  space.area = chunkArea(space, all) or { column = 0, row = 0, width = columns, height = rows }
  space.width, space.height = space.area.width, space.area.height
  check.size(space.width, space.height)
  setLayout(space, space:centre(space.area.column, space.area.row))
  if map.orientation == "staggered" then encloseStaggered(space) end
  return space
end

return Space
