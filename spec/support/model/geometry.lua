-- Where cells lie. `hex` is a grid's option of that name: nil for square cells.
local geometry = {}

local HEX_PITCH = math.sqrt(3) / 2
local SLACK = 1e-9

--- A cell's centre, in a plane where neighbours with a common side are 1 apart.
local function centre(hex, x, y)
  if not hex then return x, y end
  local shifted = (hex == "odd-r" or hex == "odd-q") and 0 or 1
  if hex == "odd-r" or hex == "even-r" then return x + (y % 2 == shifted and 0.5 or 0), y * HEX_PITCH end
  return x * HEX_PITCH, y + (x % 2 == shifted and 0.5 or 0)
end

geometry.centre = centre

function geometry.distance(hex, x1, y1, x2, y2)
  local ax, ay = centre(hex, x1, y1)
  local bx, by = centre(hex, x2, y2)
  return math.sqrt((ax - bx) ^ 2 + (ay - by) ^ 2)
end

function geometry.shareSide(hex, x1, y1, x2, y2)
  return math.abs(geometry.distance(hex, x1, y1, x2, y2) - 1) < SLACK
end

function geometry.areNeighbours(hex, x1, y1, x2, y2)
  if hex then return geometry.shareSide(hex, x1, y1, x2, y2) end
  return math.max(math.abs(x1 - x2), math.abs(y1 - y2)) == 1
end

--- The neighbour that lies exactly on the line to another cell, if there is one.
function geometry.straightOn(hex, x, y, toX, toY)
  local whole = geometry.distance(hex, x, y, toX, toY)
  for nextY = y - 1, y + 1 do
    for nextX = x - 1, x + 1 do
      local parts = geometry.distance(hex, x, y, nextX, nextY)
        + geometry.distance(hex, nextX, nextY, toX, toY)
      if parts < whole + SLACK and geometry.areNeighbours(hex, x, y, nextX, nextY) then
        return nextX, nextY
      end
    end
  end
end

--- Each change of line also moves half a cell along the lines, for nothing.
local function hexSteps(hex, x1, y1, x2, y2)
  local ax, ay = centre(hex, x1, y1)
  local bx, by = centre(hex, x2, y2)
  local lines, along = math.abs(y1 - y2), math.abs(ax - bx)
  if hex:sub(-1) == "q" then
    lines, along = math.abs(x1 - x2), math.abs(ay - by)
  end
  return lines + math.max(0, along - lines / 2)
end

function geometry.measure(hex, metric, x1, y1, x2, y2)
  if hex then return hexSteps(hex, x1, y1, x2, y2) end
  local dx, dy = math.abs(x1 - x2), math.abs(y1 - y2)
  if metric == "manhattan" then return dx + dy end
  if metric == "chebyshev" then return math.max(dx, dy) end
  return math.sqrt(dx * dx + dy * dy)
end

--- The fractions of the way from a to b between which it is in cell (x, y), grown by `margin`.
local function clip(hex, ax, ay, bx, by, x, y, margin)
  local cx, cy = centre(hex, x, y)
  local enter, leave = 0, 1
  for ny = y - 1, y + 1 do
    for nx = x - 1, x + 1 do
      if geometry.shareSide(hex, x, y, nx, ny) then
        local ox, oy = centre(hex, nx, ny)
        local room = 0.5 + margin - ((ax - cx) * (ox - cx) + (ay - cy) * (oy - cy))
        local speed = (bx - ax) * (ox - cx) + (by - ay) * (oy - cy)
        if math.abs(speed) < 1e-12 then
          if room < 0 then return 1, 0 end
        elseif speed > 0 then
          leave = math.min(leave, room / speed)
        else
          enter = math.max(enter, room / speed)
        end
      end
    end
  end
  return enter, leave
end

local function cellsOnLine(hex, x1, y1, x2, y2, margin)
  local ax, ay = centre(hex, x1, y1)
  local bx, by = centre(hex, x2, y2)
  local length = geometry.distance(hex, x1, y1, x2, y2)
  local cells = {}
  for y = math.min(y1, y2) - 1, math.max(y1, y2) + 1 do
    for x = math.min(x1, x2) - 1, math.max(x1, x2) + 1 do
      local cx, cy = centre(hex, x, y)
      if math.abs((cx - ax) * (by - ay) - (cy - ay) * (bx - ax)) <= 0.75 * length then
        local enter, leave = clip(hex, ax, ay, bx, by, x, y, margin)
        if enter < leave then
          cells[#cells + 1] = { x, y, enter = enter, length = (leave - enter) * length }
        end
      end
    end
  end
  table.sort(cells, function(a, b) return a.enter < b.enter end)
  return cells
end

--- The cells, in order, through whose inside the line between two centres goes, each with the
--- `length` of the line in it.
function geometry.crossed(hex, x1, y1, x2, y2) return cellsOnLine(hex, x1, y1, x2, y2, -SLACK) end

--- The same, with those whose corner or side it only grazes.
function geometry.touched(hex, x1, y1, x2, y2) return cellsOnLine(hex, x1, y1, x2, y2, SLACK) end

return geometry
