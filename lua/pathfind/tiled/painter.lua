-- Paints a Tiled map's tiles and objects on a sheet.

local root = (...):gsub("%.tiled%.painter$", "")
local data = require(root .. ".tiled.data")
local footprintOf = require(root .. ".tiled.footprint")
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

---Paints each of a layer's tiles on the cell under its centre, or on all that a large one stands on.
---@param layer pathfind.tiled.Layer
---@param tileFor fun(gid: integer): any what to paint, or nil for nothing
function Painter:paintTiles(layer, tileFor)
  local sheet, paint = self.sheet, self.sheet.paint
  local tiles, footprints, overhangs = { [0] = false }, {}, false

  local function learn(placed)
    local gid = data.gid(placed, layer.label)
    tiles[placed] = gid ~= 0 and tileFor(gid) or false
    footprints[placed] = tiles[placed] and footprintOf(placed, layer, self)
    overhangs = overhangs or footprints[placed] and tiles[placed] ~= Sheet.WALL
    return tiles[placed]
  end

  local function paintAll(ownCellsOnly)
    for _, block in ipairs(layer.blocks) do
      local gids = data.read(layer, block)
      eachRun(self.space, block, layer.offsetX, layer.offsetY, function(first, x, y, dx, dy, last)
        for i = first, last, 2 do
          local tile = tiles[gids[i]]
          if tile == nil then tile = learn(gids[i]) end
          if tile then
            local cells = footprints[gids[i]]
            if not cells then
              paint(sheet, x, y, tile)
            elseif ownCellsOnly then
              paint(sheet, x + cells.x, y + cells.y, tile)
            else
              sheet:paintBox(x + cells.left, y + cells.top, x + cells.right, y + cells.bottom, tile)
            end
          end
          x, y = x + dx, y + dy
        end
      end)
    end
  end

  paintAll(false)
  -- Ground that overhangs its cell must not take the place of the tile next to it.
  if overhangs then paintAll(true) end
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
