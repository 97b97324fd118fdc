-- Decides which cells a shape covers. Editors round their numbers and hands slip, so a cell that the
-- shape only grazes is left open, unless that part of the shape would be lost.

local coverage = {}

-- Gives each lattice point of the largest grid a key of its own.
local STRIDE = 2 ^ 18
-- In margins. An outline that only clips a cell's corner, or ends just inside it, is shorter there.
local STUB = 3

---@class pathfind.import.Contact how much of an outline runs by one side of a cell
---@field u integer
---@field v integer
---@field side pathfind.import.Side
---@field length number in pixels

---@param contacts table a list of contacts, with an index by side and cell
---@param u integer
---@param v integer
---@param side pathfind.import.Side
---@param length number
local function addContact(contacts, u, v, side, length)
  contacts[side] = contacts[side] or {}
  local contact = contacts[side][v * STRIDE + u]
  if not contact then
    contact = { u = u, v = v, side = side, length = 0 }
    contacts[side][v * STRIDE + u], contacts[#contacts + 1] = contact, contact
  end
  contact.length = contact.length + length
end

---@param contact pathfind.import.Contact
---@return number key of the neighbour across its side
local function across(contact) return (contact.v + contact.side.dv) * STRIDE + contact.u + contact.side.du end

---Cells may be visited more than once, and some lie just off the grid.
---@param raster pathfind.import.Raster
---@param points number[][] in pixels
---@param closed boolean
---@param onCell fun(x: integer, y: integer) for a cell that the shape covers
---@param onBorder fun(x1: integer, y1: integer, x2: integer, y2: integer) for neighbours that it runs between
function coverage.each(raster, points, closed, onCell, onBorder)
  local covered, grazes, borders, found = {}, {}, {}, false
  local function cover(u, v)
    found = true
    onCell(raster:toCell(u, v))
  end
  local function part(border)
    local x, y = raster:toCell(border.u, border.v)
    found = true
    onBorder(x, y, raster:toCell(border.u + border.side.du, border.v + border.side.dv))
  end

  local us, vs = raster:toLatticeAll(points)
  raster:trace(us, vs, closed, function(how, u, v, side, length)
    if how ~= "enters" then return addContact(how == "grazes" and grazes or borders, u, v, side, length) end
    covered[v * STRIDE + u] = true
    cover(u, v)
  end)
  -- Of a large shape's inside, only the cells next to a graze are remembered.
  for _, graze in ipairs(grazes) do
    covered[across(graze)] = covered[across(graze)] or false
  end
  if closed then
    raster:fill(us, vs, function(u, v)
      if covered[v * STRIDE + u] == false then covered[v * STRIDE + u] = true end
      cover(u, v)
    end)
  end

  -- A thin part of the shape that runs beside no covered cell has only the grazed ones to stand for it.
  for _, graze in ipairs(grazes) do
    if graze.length > STUB * raster.margin and not covered[across(graze)] then cover(graze.u, graze.v) end
  end
  for _, border in ipairs(borders) do
    if border.length > raster.margin then part(border) end
  end
  if found then return end

  -- The whole shape is a speck on a border.
  for _, graze in ipairs(grazes) do
    cover(graze.u, graze.v)
  end
  for _, border in ipairs(borders) do
    part(border)
  end
end

return coverage
