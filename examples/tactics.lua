-- Tactics: units move within a range, through allies and round enemies, then strike what they can see.
-- On each of your units' turns, type a cell marked + ("4 2"), or press Enter to have it advance itself.
local pathfind = require "pathfind"

local grid = pathfind.grid(
  [[
    ....~~......
    ....~~..#...
    ........#...
    .^^.~~......
    .^^.~~..^^..
    ....~~..^^..
  ]],
  { costs = { ["."] = 1, ["^"] = 2, ["~"] = false, ["#"] = false } }
)
-- Arrows and wings cross water, but not walls.
local air = grid:profile { costs = { ["~"] = 1, ["^"] = 1 } }

local units = {
  { name = "Knight", yours = true, x = 2, y = 3, ground = grid, move = 4, reach = 1, health = 9, damage = 3 },
  { name = "Archer", yours = true, x = 1, y = 3, ground = grid, move = 3, reach = 4, health = 5, damage = 2 },
  { name = "orc", x = 11, y = 3, ground = grid, move = 3, reach = 1, health = 7, damage = 2 },
  { name = "harpy", x = 12, y = 6, ground = air, move = 5, reach = 1, health = 4, damage = 1 },
}

--- Units have an x and a y, so a list of them is a list of cells.
local function side(yours)
  local living = {}
  for _, unit in ipairs(units) do
    if unit.health > 0 and (unit.yours or false) == yours then living[#living + 1] = unit end
  end
  return living
end

local function draw(range)
  local width, height = grid:getDimensions()
  local marks = {}
  for x, y in range:cells() do
    marks[y * width + x] = "+"
  end
  for _, unit in ipairs(units) do
    if unit.health > 0 then marks[unit.y * width + unit.x] = unit.name:sub(1, 1) end
  end
  for y = 1, height do
    for x = 1, width do
      io.write(marks[y * width + x] or grid:get(x, y))
    end
    print(" " .. y)
  end
end

--- The path to the cell that the player picks, or nil if they leave it to the unit.
local function choose(unit, allies, enemies)
  local range = pathfind.range(unit.ground, unit, unit.move, { passOnly = allies, avoid = enemies })
  draw(range)
  while true do
    print(("%s (health %d) moves to?"):format(unit.name, unit.health))
    local x, y = (io.read() or ""):match "^%s*(%d+)[%s,]+(%d+)%s*$"
    if not x then return nil end
    local path = range:getPath(tonumber(x), tonumber(y))
    if path then return path end
    print "That cell is out of range."
  end
end

local function takeTurn(unit)
  local allies, enemies = side(unit.yours or false), side(not unit.yours)
  local attack = { within = unit.reach, sight = air, passOnly = allies, avoid = enemies, closest = true }
  local path = unit.yours and choose(unit, allies, enemies)
    or pathfind.nearest(unit.ground, unit, enemies, attack):truncate(unit.move)
  unit.x, unit.y = path:get(#path)
  if #path > 1 then print(("%s moves to %d %d."):format(unit.name, unit.x, unit.y)) end

  -- With nothing to spend, a search finds only an enemy that can be hit from here.
  local inReach, index =
    pathfind.nearest(unit.ground, unit, enemies, { within = unit.reach, sight = air, maxCost = 0 })
  if not inReach then return end
  local victim = enemies[index]
  victim.health = victim.health - unit.damage
  print(("%s %s %s."):format(unit.name, victim.health > 0 and "hits" or "fells", victim.name))
end

local function isOver() return #side(true) == 0 or #side(false) == 0 end

print 'Type "x y" to move to a cell marked +, or press Enter to advance on the enemy.'
while not isOver() do
  for _, unit in ipairs(units) do
    if unit.health > 0 and not isOver() then takeTurn(unit) end
  end
end
print(#side(true) > 0 and "You win." or "You lose.")
