-- Free movement the slow and plain way: a map is a list of solid boxes, and every question looks at
-- all of them. Cells have size 1, and cell (1, 1) runs from 0, 0 to 1, 1.
local pathfind = require "pathfind"

local Plane = {}
Plane.__index = Plane

local FAR = 1e7

local function length(dx, dy) return math.sqrt(dx * dx + dy * dy) end
local function clamp(value, low, high) return math.max(low, math.min(value, high)) end

--- A random map. `settings.walls` and `settings.cuts` are shares of its cells, and the rest are
--- options for its grid.
function Plane.random(random, settings)
  local width, height = random:between(5, settings.side or 16), random:between(5, settings.side or 16)
  local grid = pathfind.grid(width, height, { diagonal = random:pick { false, true, "cut", "squeeze" } })
  local boxes = {
    { -FAR, -FAR, FAR, 0 },
    { -FAR, -FAR, 0, FAR },
    { -FAR, height, FAR, FAR },
    { width, -FAR, FAR, FAR },
  }
  for y = 1, height do
    for x = 1, width do
      if random:chance(settings.walls) then
        boxes[#boxes + 1] = { x - 1, y - 1, x, y }
        if random:chance(0.5) then
          grid:set(x, y, 1)
        else
          grid:setBlocked(x, y, true)
        end
      end
      local dx = random:between(0, 1)
      if random:chance(settings.cuts or 0) and x + dx <= width and y + 1 - dx <= height then
        boxes[#boxes + 1] = { x - 1 + dx, y - dx, x, y }
        grid:cut(x, y, x + dx, y + 1 - dx)
      end
    end
  end
  return setmetatable({ grid = grid, width = width, height = height, boxes = boxes }, Plane)
end

--- Often on a centre, a border or a corner of a cell, where rounding matters most.
function Plane:anywhere(random)
  if random:chance(0.4) then
    return random:between(0, 2 * self.width) / 2, random:between(0, 2 * self.height) / 2
  end
  return random:fraction() * self.width, random:fraction() * self.height
end

local function pointToBox(x, y, box)
  local dx, dy = x - clamp(x, box[1], box[3]), y - clamp(y, box[2], box[4])
  return length(dx, dy)
end

local function pointToLine(x, y, x1, y1, x2, y2)
  local dx, dy = x2 - x1, y2 - y1
  local t = (dx ~= 0 or dy ~= 0) and clamp(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy), 0, 1) or 0
  return length(x1 + dx * t - x, y1 + dy * t - y)
end

local function crosses(box, x1, y1, x2, y2)
  if math.max(x1, x2) < box[1] or math.min(x1, x2) > box[3] then return false end
  if math.max(y1, y2) < box[2] or math.min(y1, y2) > box[4] then return false end
  local least, most = math.huge, -math.huge
  for corner = 0, 3 do
    local x, y = box[1 + corner % 2 * 2], box[corner < 2 and 2 or 4]
    local side = (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)
    least, most = math.min(least, side), math.max(most, side)
  end
  return least <= 0 and most >= 0
end

--- The distance from a position, or from a line between two, to the nearest solid.
function Plane:clearance(x1, y1, x2, y2)
  x2, y2 = x2 or x1, y2 or y1
  local least = math.huge
  local left, right, top, bottom = math.min(x1, x2), math.max(x1, x2), math.min(y1, y2), math.max(y1, y2)
  for _, box in ipairs(self.boxes) do
    if math.max(box[1] - right, left - box[3], box[2] - bottom, top - box[4]) < least then
      if crosses(box, x1, y1, x2, y2) then return 0 end
      least = math.min(least, pointToBox(x1, y1, box), pointToBox(x2, y2, box))
      for corner = 0, 3 do
        local x, y = box[1 + corner % 2 * 2], box[corner < 2 and 2 or 4]
        least = math.min(least, pointToLine(x, y, x1, y1, x2, y2))
      end
    end
  end
  return least
end

--- Can a circle go along a line? A point must not so much as touch a solid.
function Plane:isClear(radius, x1, y1, x2, y2)
  return self:clearance(x1, y1, x2, y2) > math.max(radius - 1e-8, 0)
end

--- A position where a circle fits, or nil if some tries find none.
function Plane:freePosition(random, radius)
  for _ = 1, 30 do
    local x, y = self:anywhere(random)
    if self:clearance(x, y) >= math.max(radius, 1e-3) then return x, y end
  end
  return nil
end

--- Where a shortest way may bend: the corners of a regular polygon round each corner of a solid.
local function bends(plane, radius)
  local sides, found, seen = radius > 0 and 16 or 4, {}, {}
  local reach = math.max(radius, 1e-6) / math.cos(math.pi / sides)
  for index = 5, #plane.boxes do
    for corner = 0, 3 do
      local box = plane.boxes[index]
      local x, y = box[1 + corner % 2 * 2], box[corner < 2 and 2 or 4]
      for side = 1, seen[x * 1000 + y] and 0 or sides do
        local angle = (side - 0.5) * 2 * math.pi / sides
        local bx, by = x + reach * math.cos(angle), y + reach * math.sin(angle)
        if plane:isClear(radius, bx, by) then found[#found + 1] = { bx, by } end
      end
      seen[x * 1000 + y] = true
    end
  end
  return found
end

--- The length of the shortest way, by A* on the visibility graph; nil if there is none.
function Plane:shortest(radius, x1, y1, x2, y2)
  local open = bends(self, radius)
  open[#open + 1] = { x2, y2, goal = true }
  local from = { x1, y1, cost = 0 }
  while not from.goal do
    local best, least = nil, math.huge
    for i, to in ipairs(open) do
      local cost = from.cost + length(to[1] - from[1], to[2] - from[2])
      if cost < (to.cost or math.huge) and self:isClear(radius, from[1], from[2], to[1], to[2]) then
        to.cost = cost
      end
      local total = (to.cost or math.huge) + length(x2 - to[1], y2 - to[2])
      if total < least then
        best, least = i, total
      end
    end
    if not best then return nil end
    from = table.remove(open, best)
  end
  return from.cost
end

return Plane
