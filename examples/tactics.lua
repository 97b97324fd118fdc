-- Tactics: units move through allies and round enemies, then strike what they can see. A step beside an
-- enemy ends a move, and any points that are left pay for a step into hills (^) or over the stream (|).
local pathfind = require "pathfind"

local grid = pathfind.grid(
  [[
    ....~~......
    ....~~..#...
    ........#...
    .^^.........
    .^^.....^^..
    ........^^..
  ]],
  { costs = { ["."] = 1, ["^"] = 2, ["|"] = 3, ["~"] = false, ["#"] = false } }
)
for y = 4, 6 do
  grid:setEdge(5, y, 6, y, "|")
end
-- Arrows and wings cross water, but not walls.
local air = grid:profile { costs = { ["~"] = 1, ["^"] = 1 }, ignore = { "edges" } }

-- Units have an x and a y, so a list of them is a list of cells.
local yours = {
  { name = "Knight", x = 2, y = 3, ground = grid, move = 4, reach = 1, health = 9, damage = 3 },
  { name = "Archer", x = 1, y = 3, ground = grid, move = 3, reach = 4, health = 5, damage = 2 },
}
local theirs = {
  { name = "orc", x = 11, y = 3, ground = grid, move = 3, reach = 1, health = 7, damage = 2 },
  { name = "harpy", x = 12, y = 6, ground = air, move = 5, reach = 1, health = 4, damage = 1 },
}

local function nameAt(units, x, y)
  local _, index = pathfind.nearest(air, x, y, units, { maxCost = 0 })
  return units[index] and units[index].name:sub(1, 1)
end

--- Shows where the unit can go. Returns the path that the player picks, or nil if they leave it to the unit.
local function choose(unit, rules)
  local range, width, height = pathfind.range(unit.ground, unit, unit.move, rules), grid:getDimensions()
  for y = 1, height do
    for x = 1, width do
      local mark = nameAt(yours, x, y) or nameAt(theirs, x, y) or range:has(x, y) and "+"
      io.write((mark or grid:get(x, y)) .. (grid:getEdge(x, y, x + 1, y) or " "))
    end
    print(y)
  end
  while true do
    print(("%s (health %d) moves to?"):format(unit.name, unit.health))
    local x, y = (io.read() or ""):match "^%s*(%d+)[%s,]+(%d+)%s*$"
    local path = x and range:getPath(tonumber(x), tonumber(y))
    if path or not x then return path end
    print "That cell is out of range."
  end
end

local function takeTurn(unit, allies, enemies)
  local rules = { passOnly = allies, avoid = enemies, stopOn = pathfind.cells(grid), overspend = true }
  for _, enemy in ipairs(enemies) do
    rules.stopOn:addAll(pathfind.view(air, enemy, 1))
  end
  local path = allies == yours and choose(unit, rules)
  rules.movePoints, rules.within, rules.sight, rules.closest = unit.move, unit.reach, air, true
  path = path or pathfind.nearest(unit.ground, unit, enemies, rules):truncateTurns()
  unit.x, unit.y = path:get(#path)
  if #path > 1 then print(("%s moves to %d %d."):format(unit.name, unit.x, unit.y)) end

  -- With nothing to spend, a search finds only an enemy that can be hit from here.
  local _, index = pathfind.nearest(air, unit, enemies, { within = unit.reach, sight = true, maxCost = 0 })
  local victim = enemies[index]
  if not victim then return end
  victim.health = victim.health - unit.damage
  if victim.health <= 0 then table.remove(enemies, index) end
  print(("%s %s %s."):format(unit.name, victim.health > 0 and "hits" or "fells", victim.name))
end

print 'Type "x y" to move to a cell marked +, or press Enter to advance on the enemy.'
local allies, enemies = yours, theirs
while #allies > 0 do
  for _, unit in ipairs(allies) do
    if #enemies > 0 then takeTurn(unit, allies, enemies) end
  end
  allies, enemies = enemies, allies
end
print(#yours > 0 and "You win." or "You lose.")
