-- Two empires on hexagons: scouts lift the fog, settlers found cities, roads (=) join them, and each cell
-- belongs to the city that it is cheapest to reach. A river runs between cells. Its argument is the turns.
local pathfind = require "pathfind"

local land = pathfind.grid(
  [[
    ~~....ff.....^^.....~~
    ~.....fff...^^^......~
    ...^...f.....^..ff....
    ..^^.....~~.....fff...
    ........~~~~.....f....
    .ff......~~...^.......
    .fff.........^^^....f.
    ~.f....^^.....^....ff~
    ~~.....^^^..........~~
  ]],
  {
    hex = "odd-r",
    costs = { ["."] = 1, f = 2, ["^"] = 3, ["~"] = false, ["="] = 1, river = 3 },
    stepCosts = function(from, to) return from == "=" and to == "=" and 1 / 3 or nil end,
  }
)
local WIDTH, HEIGHT = land:getDimensions()
for y = 1, HEIGHT do
  for x, otherY in land:neighbours(6, y) do
    if x > 6 then land:setEdge(6, y, x, otherY, "river") end
  end
end
local eyes = land:profile { costs = { ["~"] = 1, ["^"] = false } }
local dryLand = pathfind.range(land, 3, 5, math.huge)

---@class Empire
---@field name string
---@field fog pathfind.Set
---@field cities { x: integer, y: integer }[]
---@field scout { x: integer, y: integer }
---@field settler { x: integer, y: integer }

---@return Empire
local function newEmpire(name, x, y)
  return {
    name = name,
    fog = pathfind.cells(land, dryLand),
    cities = { { x = x, y = y } },
    scout = { x = x, y = y },
    settler = { x = x, y = y },
  }
end

local empires = { newEmpire("Amber", 3, 5), newEmpire("Basalt", 20, 5) }

--- One turn's move towards the soonest of some goals. Returns whether the unit stands on one.
---@param unit { x: integer, y: integer }
---@param goals pathfind.Set
---@param movePoints number
---@param rival Empire its scout's zone of control ends a move
---@return boolean
local function advance(unit, goals, movePoints, rival)
  local path = pathfind.nearest(land, unit, goals, {
    movePoints = movePoints,
    overspend = true,
    avoid = { rival.scout, rival.settler },
    stopOn = pathfind.view(eyes, rival.scout, 1),
  })
  if not path then return false end
  local move = path:truncateTurns()
  unit.x, unit.y = move:get(#move)
  return goals:has(unit)
end

--- The plains that an empire has seen and that lie far enough from every city.
---@param empire Empire
---@return pathfind.Set
local function sitesOf(empire)
  local sites = pathfind.cells(land)
  for x, y in dryLand:cells() do
    if land:get(x, y) == "." and not empire.fog:has(x, y) then sites:add(x, y) end
  end
  for _, each in ipairs(empires) do
    for _, city in ipairs(each.cities) do
      for x, y in pathfind.nearby(land, city, { within = 3 }) do
        sites:remove(x, y)
      end
    end
  end
  return sites
end

---@param empire Empire
---@param turn integer
local function foundCity(empire, turn)
  local city = { x = empire.settler.x, y = empire.settler.y }
  local road = assert(pathfind.nearest(land, city, empire.cities, { bendCost = 0.5 }))
  for _, x, y in road:points() do
    land:set(x, y, "=")
  end
  table.insert(empire.cities, city)
  empire.settler.x, empire.settler.y = empire.cities[1].x, empire.cities[1].y
  print(("Turn %d: %s founds a city at %d %d."):format(turn, empire.name, city.x, city.y))
end

for turn = 1, tonumber(arg[1]) or 30 do
  for i, empire in ipairs(empires) do
    local rival = empires[3 - i]
    empire.fog:removeAll(pathfind.view(eyes, empire.scout, 2))
    advance(empire.scout, empire.fog, 3, rival)
    if advance(empire.settler, sitesOf(empire), 2, rival) then foundCity(empire, turn) end
  end
end

local cities, owners = {}, {}
for _, empire in ipairs(empires) do
  for _, city in ipairs(empire.cities) do
    cities[#cities + 1], owners[#cities + 1] = city, empire.name:sub(1, 1)
  end
  print(("%s: %d cities. Cells in the fog: %d."):format(empire.name, #empire.cities, #empire.fog))
end
local territory = pathfind.field(land, cities, { maxCost = 2 })
for y = 1, HEIGHT do
  local row = { y % 2 == 0 and " " or "" }
  for x = 1, WIDTH do
    local owner = land:isWalkable(x, y) and owners[territory:getGoal(x, y)] or " "
    row[x + 1] = land:get(x, y) .. (territory:getCost(x, y) == 0 and owner or owner:lower()) .. " "
  end
  print(table.concat(row))
end
