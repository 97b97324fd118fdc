-- A roguelike chase over two floors: reach the amulet (*) before the monsters wear you down.
-- The rat cannot open doors. The ogre smashes them, but is 2 by 2 and fits no narrow way or stair.
local pathfind = require "pathfind"

-- The floors lie side by side on one grid, and a link joins their stairs. A shut door takes a turn more.
local grid = pathfind.grid(
  [[
    ##############################
    #......#..........#<....#....#
    #......+..........#.....#..*.#
    #......+....###...#.....#....#
    #......#....#>+...#.....##+###
    #......#....###...#..........#
    ##############################
  ]],
  { costs = { ["."] = 1, ["#"] = false, ["+"] = 2, ["'"] = 1, [">"] = 1, ["<"] = 1, ["*"] = 1 } }
)
local down, up, amulet = { 14, 5 }, { 20, 2 }, { 28, 3 }
grid:link(down, up)

local hero, health = pathfind.agent(grid, 6, 3), 8

local function newMonster(x, y, kind)
  local monster =
    pathfind.agent(grid:profile { size = kind.size, costs = kind.costs, ignore = kind.ignore }, x, y)
  monster.data = kind
  -- It follows the hero from now on, and waits as near as it can get while there is no way.
  monster:setTarget(hero, { within = 1, closest = true })
  return monster
end

local monsters = {
  newMonster(17, 2, { name = "rat", size = 1, costs = { ["+"] = false }, damage = 1, pace = 1 }),
  newMonster(2, 5, { name = "Ogre", size = 2, ignore = { "links" }, damage = 4, pace = 2 }),
}

local function monsterAt(x, y)
  for _, monster in ipairs(monsters) do
    local dx, dy, size = x - monster.x, y - monster.y, monster.data.size
    if dx >= 0 and dy >= 0 and dx < size and dy < size then return monster end
  end
end

local function walk(x, y)
  if grid:get(x, y) == "+" then
    grid:set(x, y, "'")
    print "You open the door."
  elseif grid:isWalkable(x, y) and not monsterAt(x, y) then
    hero:teleport(x, y)
  end
end

local commands = {
  w = function() walk(hero.x, hero.y - 1) end,
  a = function() walk(hero.x - 1, hero.y) end,
  s = function() walk(hero.x, hero.y + 1) end,
  d = function() walk(hero.x + 1, hero.y) end,
  ["."] = function() end,
}

commands[">"] = function()
  if grid:get(hero) == ">" then return walk(up[1], up[2]) end
  if grid:get(hero) == "<" then return walk(down[1], down[2]) end
end

function commands.c()
  for x, y in grid:neighbours(hero) do
    if grid:get(x, y) == "'" and not monsterAt(x, y) then
      grid:set(x, y, "+")
      print "You shut the door."
    end
  end
end

local function runOn()
  local path = pathfind.astar(grid, hero, amulet, { avoid = monsters, closest = true })
  if #path > 1 then walk(path:get(2)) end
end

local function act(monster)
  local kind, x, y = monster.data, monster.x, monster.y
  if monster:step() == "arrived" and not monster.partial and monster.x == x and monster.y == y then
    health = health - kind.damage
    print(("The %s hits you."):format(kind.name))
  end
  for doorY = monster.y, monster.y + kind.size - 1 do
    for doorX = monster.x, monster.x + kind.size - 1 do
      if grid:get(doorX, doorY) == "+" then
        grid:set(doorX, doorY, ".")
        print(("The %s smashes a door."):format(kind.name))
      end
    end
  end
end

local function draw()
  local width, height = grid:getDimensions()
  for y = 1, height do
    for x = 1, width do
      local monster = monsterAt(x, y)
      io.write(
        x == hero.x and y == hero.y and "@" or monster and monster.data.name:sub(1, 1) or grid:get(x, y)
      )
    end
    print()
  end
  print(("Health %d."):format(health))
end

print "Type w, a, s or d to walk, > for stairs, c to shut doors, . to wait, or press Enter to run on."
local turn = 0
while health > 0 and grid:get(hero) ~= "*" do
  draw()
  local command = commands[(io.read() or ""):match "%S"] or runOn
  command()
  turn = turn + 1
  for _, monster in ipairs(monsters) do
    if turn % monster.data.pace == 0 then act(monster) end
  end
end
print((health > 0 and "You take the amulet on turn %d." or "You die on turn %d."):format(turn))
