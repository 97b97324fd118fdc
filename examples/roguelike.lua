-- A roguelike chase over two floors: find the amulet (*) before the monsters wear you down.
-- The rat cannot open doors, and runs off after each bite. The ogre smashes doors, but is 2 by 2.
local pathfind = require "pathfind"

-- The floors lie side by side on one grid, and a link joins their stairs. A shut door takes a turn more.
local grid = pathfind.grid(
  [[
    ###############################
    #......#..........##<....#....#
    #......+..........##.....#..*.#
    #......+....###...##.....#....#
    #......#....#>+...##.....##+###
    #......#....###...##..........#
    ###############################
  ]],
  { costs = { ["."] = 1, ["#"] = false, ["+"] = 2, ["'"] = 1, [">"] = 1, ["<"] = 1, ["*"] = 1 } }
)
local stairsTo, amulet = { [">"] = { 21, 2 }, ["<"] = { 14, 5 } }, { 29, 3 }
grid:link(stairsTo["<"], stairsTo[">"])

local shut = grid:profile { costs = { ["+"] = false } } -- for eyes and for rats
local giant = grid:profile { size = 2, ignore = { "links" } }
local hero, health, known = pathfind.agent(grid, 6, 3), 8, pathfind.cells(grid)
local rat, ogre = pathfind.agent(shut, 17, 2), pathfind.agent(giant, 2, 5)
local fear, fearUntil = pathfind.field(shut, {}, { flee = true }), 0
local STEPS = { w = { 0, -1 }, a = { -1, 0 }, s = { 0, 1 }, d = { 1, 0 }, ["."] = { 0, 0 } }

local function monsterAt(x, y)
  return shut:distance(rat, x, y) == 0 and "r" or giant:distance(ogre, x, y) == 0 and "O"
end

local function walk(x, y)
  if grid:get(x, y) == "+" then
    grid:set(x, y, "'")
    print "You open the door."
  elseif grid:isWalkable(x, y) and not monsterAt(x, y) then
    hero:teleport(x, y)
  end
end

local function shutDoors()
  for x, y in grid:neighbours(hero) do
    if grid:get(x, y) == "'" and not monsterAt(x, y) then
      grid:set(x, y, "+")
      print "You shut the door."
    end
  end
end

local function obey(key)
  local step, stairs = STEPS[key], stairsTo[grid:get(hero)]
  if step then return walk(hero.x + step[1], hero.y + step[2]) end
  if key == ">" then return stairs and walk(stairs[1], stairs[2]) end
  if key == "c" then return shutDoors() end
  local path = pathfind.astar(grid, hero, amulet, { avoid = { rat, ogre }, closest = true })
  if #path > 1 then walk(path:get(2)) end
end

--- It steps towards the hero, or as near as it can get. Returns whether it could then strike.
local function attack(monster, ground, name, damage)
  monster:setTarget(hero, { within = 1, closest = true })
  monster:step()
  if ground:distance(monster, hero) > 1 then return false end
  health = health - damage
  print(("The %s hits you."):format(name))
  return true
end

local function draw()
  local view, width, height = pathfind.view(shut, hero, 9), grid:getDimensions()
  known:addAll(view)
  for y = 1, height do
    for x = 1, width do
      local creature = grid:distance(hero, x, y) == 0 and "@" or view:has(x, y) and monsterAt(x, y)
      io.write(creature or known:has(x, y) and grid:get(x, y) or " ")
    end
    print()
  end
  print(("Health %d."):format(health))
end

print "Type w, a, s or d to walk, > for stairs, c to shut doors, . to wait, or press Enter to run on."
local turn = 0
while health > 0 and grid:get(hero) ~= "*" do
  draw()
  obey((io.read() or ""):match "%S")
  turn = turn + 1
  if turn <= fearUntil then
    fear:setGoals { hero }
    rat:setTarget(fear)
    rat:step()
  elseif attack(rat, shut, "rat", 1) then
    fearUntil = turn + 3
  end
  if turn % 2 == 0 then attack(ogre, giant, "Ogre", 4) end
  for x, y in pathfind.view(grid, ogre, 1.5):cells() do
    if grid:get(x, y) == "+" and monsterAt(x, y) then
      grid:set(x, y, ".")
      print "The Ogre smashes a door."
    end
  end
end
print((health > 0 and "You take the amulet on turn %d." or "You die on turn %d."):format(turn))
