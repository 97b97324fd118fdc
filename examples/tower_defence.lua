-- Tower defence: 200 creeps follow one field, which bends as towers go up.
-- Each line of input builds a tower ("12 4") or, if empty, lets the battle run for a while.
local pathfind = require "pathfind"

local CREEPS, CREEP_HEALTH = 200, 5
local TOWER_PRICE, TOWER_REACH = 10, 3.5
local TICK, TICKS_A_TURN = 0.25, 20

local grid = pathfind.grid(
  [[
    ........#...............
    ........#.......~~~.....
    ................~~~.....
    ........#...............
    ........#.......#.......
    ........#.......#.......
    ...~~...#.......#.......
  ]],
  { costs = { ["."] = 1, ["~"] = 3, ["#"] = false }, diagonal = true }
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
  towers[#towers + 1] = { x = x, y = y }
  gold = gold - TOWER_PRICE
  return ("Built. The way to the castle now costs %.1f."):format(field:getCost(gate))
end

local function spawn()
  local creep = pathfind.agent(grid, gate, { speed = 2 + waiting % 3, terrainSpeed = true })
  creep.data = { health = CREEP_HEALTH }
  creep:setTarget(field)
  creeps[#creeps + 1], waiting = creep, waiting - 1
end

local function shoot(tower)
  for i, creep in ipairs(creeps) do
    local near = (creep.x - tower.x) ^ 2 + (creep.y - tower.y) ^ 2 <= TOWER_REACH ^ 2
    if near and grid:lineOfSight(tower, creep) then
      creep.data.health = creep.data.health - 1
      if creep.data.health == 0 then
        table.remove(creeps, i):release()
        gold, slain = gold + 1, slain + 1
      end
      return
    end
  end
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
  local width, height = grid:getDimensions()
  local marks = { [gate[2] * width + gate[1]] = ">", [castle[2] * width + castle[1]] = "C" }
  for _, creep in ipairs(creeps) do
    local x, y = creep:getCell()
    marks[y * width + x] = "c"
  end
  for y = 1, height do
    for x = 1, width do
      io.write(marks[y * width + x] or grid:isBlocked(x, y) and "T" or grid:get(x, y))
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
