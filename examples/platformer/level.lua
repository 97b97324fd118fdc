-- A side-view level as a walker knows it: it can stand only on floors, and links join those.
local pathfind = require "pathfind"

local JUMP_ACROSS, JUMP_UP = 3, 2 -- in cells

-- A link's tile costs this much for each cell of its length, and takes as long as walking that far.
local COSTS = { ["#"] = false, ["."] = false, H = false, floor = 1, fall = 0.6, jump = 1, climb = 1.6 }
local OPTIONS = { costs = COSTS, cellSize = 32 }

local MAP = [[
  ########################
  #......................#
  #......................#
  #..............###H###.#
  #.....##..###.....H....#
  #.................H....#
  ####..............H....#
  #.................H....#
  #....###......####H##..#
  #.................H....#
  #........##.......H....#
  #.................H....#
  ########################
]]

local level, drawing = pathfind.grid(MAP, OPTIONS), pathfind.grid(MAP, OPTIONS)
local width, height = level:getDimensions()

local function isRock(x, y) return drawing:get(x, y) == "#" end
local function isLadder(x, y) return drawing:get(x, y) == "H" end

local function isFloor(x, y)
  if isRock(x, y) then return false end
  -- A ladder bears a walker at its top, and where it passes a platform's surface.
  return isRock(x, y + 1) or isLadder(x, y + 1) and (isRock(x - 1, y + 1) or isRock(x + 1, y + 1))
end

---The row of the first floor below a cell.
local function floorBelow(x, y)
  repeat
    y = y + 1
  until isFloor(x, y)
  return y
end

---Is there no rock in the box with these two corners?
local function isClear(x1, y1, x2, y2)
  for y = math.min(y1, y2), math.max(y1, y2) do
    for x = math.min(x1, x2), math.max(x1, x2) do
      if isRock(x, y) then return false end
    end
  end
  return true
end

local function link(x, y, toX, toY, tile, oneWay)
  local length = math.max(math.abs(toX - x), math.abs(toY - y)) + 1
  level:link(x, y, toX, toY, { tile = tile, length = length, oneWay = oneWay })
end

local function jumpFrom(x, y, side)
  for toX = x + side, x + side * JUMP_ACROSS, side do
    for toY = y - JUMP_UP, y + 1 do
      local top = math.min(y, toY) - 1
      local isLedge = level:isWalkable(toX, toY) and not isFloor(toX - side, toY)
      if isLedge and isClear(x, y, toX - side, top) and isClear(toX, toY, toX, top) then
        link(x, y, toX, toY, "jump", true)
      end
    end
  end
end

local floors = pathfind.cells(level)
for y = 2, height - 1 do
  for x = 2, width - 1 do
    if isFloor(x, y) then
      level:set(x, y, "floor")
      floors:add(x, y)
    end
  end
end

for x, y in floors:cells() do
  if isLadder(x, y + 1) then link(x, y, x, floorBelow(x, y), "climb") end
  for side = -1, 1, 2 do
    jumpFrom(x, y, side)
    if not isFloor(x + side, y) and not isRock(x + side, y) then
      link(x, y, x + side, floorBelow(x + side, y), "fall", true)
    end
  end
end

return { walker = level, drawing = drawing }
