-- Finds the cells that an outline meets, and those inside it.
--
-- The work is done in lattice coordinates (u, v), where the cells' centres are the whole-numbered points.
-- Squares, diamonds and hexagons then differ only in the convex shape that stands round each point.

local root = (...):gsub("%.import%.raster$", "")
local pathfind = require(root)

local floor, ceil, min, max, abs = math.floor, math.ceil, math.min, math.max, math.abs

-- In cells. It absorbs the rounding of a rotation, so that touching a border is never taken for overlap.
local TOUCH = 1e-7

---@class pathfind.import.Side the cell lies where `nu * u + nv * v < 1`
---@field nu number
---@field nv number
---@field du integer the step to the neighbour across this side
---@field dv integer

---@class pathfind.import.Raster
---@field ruler pathfind.Grid
---@field originX number the centre of cell (1,1)
---@field originY number
---@field axes number[] the pixels of one step in u, then of one in v
---@field sides pathfind.import.Side[]
---@field margin number how many pixels a shape can reach into a cell and only graze it
---@field innerSides pathfind.import.Side[] of the cell less that margin
---@field reach number how far a cell extends from its centre in u or v
---@field bounds number[] the least u and v on the grid or next to it, then the greatest
local Raster = {}
Raster.__index = Raster

---@param x number
---@param y number
---@return number
local function length(x, y) return math.sqrt(x * x + y * y) end

---@param layout table
---@return number[] axes
---@return number[][] corners half of a cell's corners and the one after them, in pixels from its centre
local function cellShape(layout)
  local w, h, side = layout.cellSize[1], layout.cellSize[2], layout.hexSide
  if layout.isometric then
    return { w / 2, h / 2, -w / 2, h / 2 }, { { 0, -h / 2 }, { w / 2, 0 }, { 0, h / 2 } }
  elseif not layout.hex then
    return { w, 0, 0, h }, { { -w / 2, -h / 2 }, { w / 2, -h / 2 }, { w / 2, h / 2 } }
  elseif layout.hex:sub(-1) == "r" then
    return { w, 0, w / 2, (h + side) / 2 }, {
      { 0, -h / 2 },
      { w / 2, -side / 2 },
      { w / 2, side / 2 },
      { 0, h / 2 },
    }
  end
  return { (w + side) / 2, h / 2, 0, h }, {
    { w / 2, 0 },
    { side / 2, h / 2 },
    { -side / 2, h / 2 },
    { -w / 2, 0 },
  }
end

---@param x number
---@param y number
---@return number u
---@return number v
function Raster:toLattice(x, y)
  local ux, uy, vx, vy = self.axes[1], self.axes[2], self.axes[3], self.axes[4]
  local area = ux * vy - uy * vx
  x, y = x - self.originX, y - self.originY
  return (x * vy - y * vx) / area, (y * ux - x * uy) / area
end

---@param points number[][] in pixels
---@return number[] us
---@return number[] vs
function Raster:toLatticeAll(points)
  local us, vs = {}, {}
  for i, point in ipairs(points) do
    us[i], vs[i] = self:toLattice(point[1], point[2])
  end
  return us, vs
end

---@param u number
---@param v number
---@return integer x
---@return integer y
function Raster:toCell(u, v)
  local axes = self.axes
  return self.ruler:toCell(self.originX + u * axes[1] + v * axes[3], self.originY + u * axes[2] + v * axes[4])
end

---@param layout table options for `pathfind.grid`
---@param width integer
---@param height integer
---@return pathfind.import.Raster
function Raster.new(layout, width, height)
  local ruler = pathfind.grid(1, 1, layout)
  local axes, corners = cellShape(layout)
  local self = setmetatable({ ruler = ruler, axes = axes, sides = {}, innerSides = {}, reach = 0 }, Raster)
  self.margin = min(1, layout.cellSize[1] / 8, layout.cellSize[2] / 8)
  self.originX, self.originY = ruler:toWorld(1, 1)
  for i = 2, #corners do
    local x1, y1, x2, y2 = corners[i - 1][1], corners[i - 1][2], corners[i][1], corners[i][2]
    local u1, v1 = self:toLattice(self.originX + x1, self.originY + y1)
    local u2, v2 = self:toLattice(self.originX + x2, self.originY + y2)
    local cross = u1 * v2 - u2 * v1
    self.reach = max(self.reach, abs(u2), abs(v2))
    -- Each side has its mirror image opposite. A hexagon's side can have no length.
    for sign = -1, cross == 0 and -2 or 1, 2 do
      local nu, nv = sign * (v2 - v1) / cross, sign * (u1 - u2) / cross
      local du, dv = sign * floor(u1 + u2 + 0.5), sign * floor(v1 + v2 + 0.5)
      local inner = 1 - self.margin * length(x2 - x1, y2 - y1) / abs(x1 * y2 - x2 * y1)
      self.sides[#self.sides + 1] = { nu = nu, nv = nv, du = du, dv = dv }
      self.innerSides[#self.sides] = { nu = nu / inner, nv = nv / inner, du = du, dv = dv }
    end
  end
  local left, top, right, bottom = 0, 0, 0, 0
  for _, cell in ipairs { { width, 1 }, { 1, height }, { width, height } } do
    local u, v = self:toLattice(ruler:toWorld(cell[1], cell[2]))
    left, top, right, bottom = min(left, u), min(top, v), max(right, u), max(bottom, v)
  end
  self.bounds = { floor(left) - 1, floor(top) - 1, ceil(right) + 1, ceil(bottom) + 1 }
  return self
end

---Clips a segment to the cell round (0, 0).
---@param sides pathfind.import.Side[]
---@return number first the part of it, from 0 to 1, that is inside the cell or runs along a side
---@return number last no greater than `first` if there is none
---@return pathfind.import.Side? along that side
local function clip(sides, u1, v1, u2, v2)
  local first, last, along = 0, 1, nil
  for i = 1, #sides do
    local side = sides[i]
    -- How far outside this side each end lies.
    local from, to = side.nu * u1 + side.nv * v1 - 1 + TOUCH, side.nu * u2 + side.nv * v2 - 1 + TOUCH
    if from >= 0 and to >= 0 then
      if along or max(from, to) > 2 * TOUCH then return 0, 0 end
      along = side
    elseif from >= 0 then
      first = max(first, from / (from - to))
    elseif to >= 0 then
      last = min(last, from / (from - to))
    end
  end
  return first, last, along
end

---@alias pathfind.import.Meeting "enters"|"grazes"|"borders" borders: it runs exactly along a side

---How a segment meets the cell round (0, 0).
---@return pathfind.import.Meeting? how
---@return pathfind.import.Side? side that it grazes or borders
---@return number? share of its length that does
function Raster:meet(u1, v1, u2, v2)
  local first, last, along = clip(self.sides, u1, v1, u2, v2)
  if first >= last then return nil end
  if along then return "borders", along, last - first end
  local innerFirst, innerLast, alongInner = clip(self.innerSides, u1, v1, u2, v2)
  if innerFirst < innerLast and not alongInner then return "enters", nil, last - first end

  local u, v = u1 + (u2 - u1) * (first + last) / 2, v1 + (v2 - v1) * (first + last) / 2
  local nearest, outermost = 1, -math.huge
  for i, side in ipairs(self.innerSides) do
    local outward = side.nu * u + side.nv * v
    if outward > outermost then
      nearest, outermost = i, outward
    end
  end
  return "grazes", self.sides[nearest], last - first
end

---Visits the cells that a segment meets.
---@param onMeeting function as for `trace`
function Raster:traceEdge(u1, v1, u2, v2, onMeeting)
  local axes = self.axes
  local pixels = length((u2 - u1) * axes[1] + (v2 - v1) * axes[3], (u2 - u1) * axes[2] + (v2 - v1) * axes[4])
  local bounds, reach = self.bounds, self.reach + TOUCH
  for v = max(bounds[2], ceil(min(v1, v2) - reach)), min(bounds[4], floor(max(v1, v2) + reach)) do
    local from, to = u1, u2
    if abs(v2 - v1) > TOUCH then -- only the stretch that this row can reach
      from = u1 + (u2 - u1) * min(1, max(0, (v - reach - v1) / (v2 - v1)))
      to = u1 + (u2 - u1) * min(1, max(0, (v + reach - v1) / (v2 - v1)))
    end
    for u = max(bounds[1], ceil(min(from, to) - reach)), min(bounds[3], floor(max(from, to) + reach)) do
      local how, side, share = self:meet(u1 - u, v1 - v, u2 - u, v2 - v)
      if how then onMeeting(how, u, v, side, share * pixels) end
    end
  end
end

---Visits the cells whose centres are inside a polygon, by the even-odd rule that Tiled fills with.
---@param us number[]
---@param vs number[]
---@param onCell fun(u: integer, v: integer)
function Raster:fill(us, vs, onCell)
  local bounds, rows = self.bounds, {}
  for i = 1, #us do
    local j = i % #us + 1
    for v = max(bounds[2], ceil(min(vs[i], vs[j]))), min(bounds[4], ceil(max(vs[i], vs[j])) - 1) do
      rows[v] = rows[v] or {}
      table.insert(rows[v], us[i] + (us[j] - us[i]) * (v - vs[i]) / (vs[j] - vs[i]))
    end
  end
  for v, crossings in pairs(rows) do
    table.sort(crossings)
    for i = 1, #crossings - 1, 2 do
      for u = max(bounds[1], ceil(crossings[i])), min(bounds[3], floor(crossings[i + 1])) do
        onCell(u, v)
      end
    end
  end
end

---Is a point more than the margin inside the cell round (u, v)?
---@return boolean
function Raster:isWellInside(u, v, pointU, pointV)
  local sides = self.innerSides
  for i = 1, #sides do
    if sides[i].nu * (pointU - u) + sides[i].nv * (pointV - v) >= 1 - TOUCH then return false end
  end
  return true
end

---Visits each cell that an outline meets. A graze or border comes once for each edge, with its length there.
---@param us number[]
---@param vs number[]
---@param closed boolean
---@param onMeeting fun(how: pathfind.import.Meeting, u: integer, v: integer, side: table, pixels: number)
function Raster:trace(us, vs, closed, onMeeting)
  local enteredU, enteredV -- the cell that the last traced edge ended well inside
  for i = 1, closed and #us or #us - 1 do
    local j = i % #us + 1
    -- Most of a curve's short edges stay in that cell, and add nothing.
    local stays = enteredU and self:isWellInside(enteredU, enteredV, us[j], vs[j])
    if not stays and abs(us[j] - us[i]) + abs(vs[j] - vs[i]) > TOUCH then
      self:traceEdge(us[i], vs[i], us[j], vs[j], onMeeting)
      local u, v = floor(us[j] + 0.5), floor(vs[j] + 0.5)
      enteredU, enteredV = self:isWellInside(u, v, us[j], vs[j]) and u or nil, v
    end
  end
end

return Raster
