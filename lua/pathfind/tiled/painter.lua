-- Paints a Tiled map's tiles and objects on a sheet.

local root = (...):gsub("%.tiled%.painter$", "")
local data = require(root .. ".tiled.data")
local objects = require(root .. ".tiled.objects")
local Sheet = require(root .. ".import.sheet")

---@class pathfind.tiled.Painter
---@field space pathfind.tiled.Space
---@field tilesets pathfind.tiled.Tilesets
---@field sheet pathfind.import.Sheet
local Painter = {}
Painter.__index = Painter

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
---@return pathfind.tiled.Painter
function Painter.new(space, tilesets)
  local staggered = space.orientation == "staggered"
  local sheet = Sheet.new(space.layout, space.width, space.height, staggered and Sheet.WALL or Sheet.OPEN)
  if staggered then -- the corners of the grid round it stay walls
    eachRun(space, space.area, 0, 0, function(first, x, y, dx, dy, last)
      for _ = first, last, 2 do
        sheet:open(x, y, x, y)
        x, y = x + dx, y + dy
      end
    end)
  end
  return setmetatable({ space = space, tilesets = tilesets, sheet = sheet }, Painter)
end

---Paints each of a layer's tiles on the cell under its centre.
---@param layer pathfind.tiled.Layer
---@param tileFor fun(gid: integer): any what to paint, or nil for nothing
function Painter:paintTiles(layer, tileFor)
  local known, sheet, paint = { [0] = false }, self.sheet, self.sheet.paint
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
        if tile then paint(sheet, x, y, tile) end
        x, y = x + dx, y + dy
      end
    end)
  end
end

---@param layer pathfind.tiled.Layer
---@param object table
---@param tile any
function Painter:paintObject(layer, object, tile)
  if not objects.hasShape(object) then return end
  local points, closed = objects.outline(object, layer, self.space, self.tilesets)
  self.sheet:paintOutline(points, closed, tile)
end

return Painter
