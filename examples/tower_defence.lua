-- Tower defence: 200 creeps follow one field, which bends as towers go up.
-- Each line of input builds a tower ("12 4") or, if empty, lets the battle run for a while.
local pathfind = require "pathfind"

local CREEPS, CREEP_HEALTH, TOWER_PRICE = 200, 5, 10
local TICK, TICKS_A_TURN = 0.25, 20

local grid = pathfind.grid(
  [[
    ........#...............
    ........#.......~~~.....
    ................~~~.....
    >.......#..............C
    ........#.......#.......
    ........#.......#.......
    ...~~...#.......#.......
  ]],
  { costs = { ["."] = 1, ["~"] = 3, ["#"] = false, [">"] = 1, C = 1 }, diagonal = true }
)
local gate, castle = { 1, 4 }, { 24, 4 }
local field = pathfind.field(grid, { castle })
local creeps, towers = {}, {}
local gold, lives, waiting, slain = 60, 20, CREEPS, 0

local function build(x, y)
  if gold < TOWER_PRICE then return "Not enough gold." end
  if not grid:isWalkable(x, y) then return "There is no room there." end
  -- An agent serves as its cell, so the creeps are a list of cells that must keep a way out.
  local cells, exits = { { x, y } }, { castle }
  if grid:wouldBlock(cells, { gate }, exits) or grid:wouldBlock(cells, creeps, exits) then
    return "That would block the creeps."
  end
  grid:setBlocked(x, y, true)
  towers[#towers + 1] = { x, y }
  gold = gold - TOWER_PRICE
  return ("Built. The way to the castle now costs %.1f."):format(field:getCost(gate))
end

local function spawn()
  local creep = pathfind.agent(grid, gate, { speed = 2 + waiting % 3, terrainSpeed = true })
  creep.data = CREEP_HEALTH
  creep:setTarget(field)
  creeps[#creeps + 1], waiting = creep, waiting - 1
end

-- With nothing to spend, a search finds only a creep that can be hit from here: the oldest.
local function shoot(tower)
  local inReach, index = pathfind.nearest(grid, tower, creeps, { within = 3.5, sight = true, maxCost = 0 })
  if not inReach then return end
  creeps[index].data = creeps[index].data - 1
  if creeps[index].data > 0 then return end
  table.remove(creeps, index):release()
  gold, slain = gold + 1, slain + 1
end

local function isOver() return lives <= 0 or waiting + #creeps == 0 end

local function tick()
  if waiting > 0 then spawn() end
  for i = #creeps, 1, -1 do
    if creeps[i]:update(TICK) == "arrived" then
      table.remove(creeps, i):release()
      lives = math.max(lives - 1, 0)
    end
  end
  for _, tower in ipairs(towers) do
    shoot(tower)
  end
end

local function draw()
  local swarming, width, height = pathfind.cells(grid, creeps), grid:getDimensions()
  for y = 1, height do
    for x = 1, width do
      io.write(swarming:has(x, y) and "c" or grid:isBlocked(x, y) and "T" or grid:get(x, y))
    end
    print(" " .. y)
  end
  print(("Gold %d, lives %d, creeps to come %d."):format(gold, lives, waiting))
end

print 'Type "x y" to build a tower, or press Enter to fight on.'
draw()
while not isOver() do
  local x, y = (io.read() or ""):match "^%s*(%d+)[%s,]+(%d+)%s*$"
  if x then
    print(build(tonumber(x), tonumber(y)))
  else
    for _ = 1, TICKS_A_TURN do
      if not isOver() then tick() end
    end
  end
  draw()
end
print(
  ("The castle %s. You slew %d of %d creeps."):format(lives > 0 and "stands" or "has fallen", slain, CREEPS)
)
