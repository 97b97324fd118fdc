-- Finds the cells that a tile of a tile layer stands on, where its image is large or has an offset.

local root = (...):gsub("%.tiled%.footprint$", "")
local data = require(root .. ".tiled.data")

local floor, ceil, min, max = math.floor, math.ceil, math.min, math.max

---In cells, from the one that the tile is placed on.
---@class pathfind.tiled.Footprint
---@field x integer the tile's own cell: the others are its overhang
---@field y integer
---@field left integer
---@field top integer
---@field right integer
---@field bottom integer

---The cell that holds a position; on a border, the one nearer to cell 0.
---@param position number in pixels from the start of cell 0
---@param cell number its length
---@return integer
local function cellAt(position, cell)
  return position > 0 and ceil(position / cell) - 1 or floor(position / cell)
end

---Along one axis, an image no longer than a cell has just its own.
---@param own integer
---@param start number in pixels from the start of cell 0
---@param length number
---@param cell number
---@param margin number
---@return integer first
---@return integer last
local function span(own, start, length, cell, margin)
  if length <= cell + margin then return own, own end
  return floor((start + margin) / cell), ceil((start + length - margin) / cell) - 1
end

---An image has its bottom left corner on its cell's.
---@param image pathfind.tiled.Image
---@param layer pathfind.tiled.Layer
---@param space pathfind.tiled.Space
---@param margin number
---@return pathfind.tiled.Footprint
local function orthogonal(image, layer, space, margin)
  local width, height = space.tileWidth, space.tileHeight
  -- The whole cells of the layer's offset have moved the tile already.
  local left = image.offsetX + (layer.offsetX + width / 2) % width - width / 2
  local bottom = image.offsetY + (layer.offsetY + height / 2) % height + height / 2
  local cells = { x = cellAt(left + width / 2, width), y = cellAt(bottom - height / 2, height) }
  cells.left, cells.right = span(cells.x, left, image.width, width, margin)
  cells.top, cells.bottom = span(cells.y, bottom - image.height, image.height, height, margin)
  return cells
end

---An isometric image's height is that of the thing drawn, so its base is the diamond as wide as the image.
---@param image pathfind.tiled.Image
---@param space pathfind.tiled.Space
---@return pathfind.tiled.Footprint?
local function isometric(image, space)
  local side = floor(min(image.width / space.tileWidth, image.height / space.tileHeight) + 0.5)
  if side < 2 then return nil end
  -- From the centre of the cell to that of the base, in tiles across and down the screen.
  local across = (image.offsetX + image.width / 2) / space.tileWidth - 0.5
  local down = image.offsetY / space.tileHeight + 0.5 - side / 2
  local x, y = down + across, down - across
  local left, top, right, bottom =
    ceil(x - side / 2), ceil(y - side / 2), floor(x + side / 2), floor(y + side / 2)
  local ownX, ownY = max(left, min(right, 0)), max(top, min(bottom, 0))
  return { x = ownX, y = ownY, left = left, top = top, right = right, bottom = bottom }
end

---@param placed integer a gid with its flip flags
---@param layer pathfind.tiled.Layer
---@param painter pathfind.tiled.Painter
---@return pathfind.tiled.Footprint? footprint nil for just the cell that the tile is placed on
return function(placed, layer, painter)
  local space, gid = painter.space, data.gid(placed, layer.label)
  -- Hexagons' art overhangs its cell as a rule. Simple Tiled Implementation never scales a tile to the grid.
  if space.hexSide or painter.tilesets:owner(gid).source.tilerendersize == "grid" and not space.sti then
    return nil
  end
  local image = painter.tilesets:image(gid, space.tileWidth, space.tileHeight)
  if data.isTransposed(placed) then
    image.width, image.height = image.height, image.width
  end
  if space.orientation ~= "orthogonal" then return isometric(image, space) end
  local cells = orthogonal(image, layer, space, painter.sheet.raster.margin)
  return (cells.left ~= 0 or cells.right ~= 0 or cells.top ~= 0 or cells.bottom ~= 0) and cells or nil
end
