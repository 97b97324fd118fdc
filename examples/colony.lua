-- A colony: workers fell trees (T), carry the wood to a store (S), and build huts with it, while the forest
-- grows back. Each minute the game is saved, and goes on from the save. Its argument is the minutes to play.
local pathfind = require "pathfind"

local WIDTH, HEIGHT, WORKERS, TICK = 72, 28, 30, 0.1
local STORE = { x = 36, y = 14 }
local NEXT_TO = { within = 1 }

local seed = 7
--- The same numbers on every Lua, which math.random does not give.
---@param count integer
---@return integer
local function roll(count)
  seed = seed * 16807 % 2147483647
  return seed % count + 1
end

---@return table<string, any> game all of it is the library's, so one call saves it
local function found()
  local costs = { ["."] = 1, ["~"] = 3, T = false, S = false, ["#"] = false }
  local grid = pathfind.grid(WIDTH, HEIGHT, { fill = ".", costs = costs, diagonal = true })
  grid:fill(18, 1, 2, HEIGHT, "~")
  grid:set(STORE, "S")
  local game =
    { grid = grid, crowd = pathfind.crowd(grid), toStore = pathfind.field(grid, { STORE }, NEXT_TO) }
  game.trees, game.plans, game.claimed = pathfind.cells(grid), pathfind.cells(grid), pathfind.cells(grid)
  for hut = 0, 7 do
    local left, top = 23 + hut % 4 * 7, hut < 4 and 5 or 19
    for i = 0, 24 do
      local x, y = i % 5, math.floor(i / 5)
      local isDoor = x == 2 and y == (hut < 4 and 4 or 0)
      if (x % 4 == 0 or y % 4 == 0) and not isDoor then game.plans:add(left + x, top + y) end
    end
  end
  for i = 1, WORKERS do
    game.crowd:agent(20 + i, 12, { speed = 2 + roll(20) / 10, terrainSpeed = true }).data = "resting"
  end
  return game
end

local game = found()
local tally = { felled = 0, wood = 0, built = 0 }

local function growTree()
  local x, y = roll(WIDTH), roll(HEIGHT)
  if math.abs(x - STORE.x) < 18 or game.grid:get(x, y) ~= "." or game.crowd:at(x, y) then return end
  game.grid:set(x, y, "T")
  game.trees:add(x, y)
end

--- Sends a worker to the nearest of some jobs that nobody else has.
---@param worker pathfind.Agent
---@param jobs pathfind.Set
---@param task string
---@return boolean
local function claim(worker, jobs, task)
  for x, y in pathfind.nearby(game.grid, worker, { goals = jobs, within = 1 }) do
    if not game.claimed:has(x, y) then
      game.claimed:add(x, y)
      worker.data = task
      return worker:setTarget(x, y, NEXT_TO) or false
    end
  end
  return false
end

---@param worker pathfind.Agent
local function rest(worker)
  if worker.data == "felling" or worker.data == "building" then game.claimed:remove(worker:getTarget()) end
  worker.data = "resting"
  worker:stop()
end

--- What a worker does on arriving, by its task.
---@type table<string, fun(worker: pathfind.Agent, x: integer, y: integer)>
local finish = {}

function finish.felling(worker, x, y)
  game.grid:set(x, y, ".")
  game.trees:remove(x, y)
  rest(worker)
  tally.felled, worker.data = tally.felled + 1, "carrying"
  worker:setTarget(game.toStore)
end

function finish.carrying(worker)
  tally.wood = tally.wood + 1
  rest(worker)
end

function finish.building(worker, x, y)
  if tally.wood >= 10 and not game.crowd:at(x, y) then
    game.grid:set(x, y, "#")
    game.plans:remove(x, y)
    tally.wood, tally.built = tally.wood - 10, tally.built + 1
  end
  rest(worker)
end

---@param worker pathfind.Agent
local function think(worker)
  if worker.data == "resting" then
    local _ = tally.wood >= 10 and claim(worker, game.plans, "building")
      or claim(worker, game.trees, "felling")
  elseif worker.state == "arrived" and not worker.partial then
    finish[worker.data](worker, worker:getTarget())
  elseif worker.state == "blocked" and worker.data ~= "carrying" then
    rest(worker)
  end
end

for _ = 1, 600 do
  growTree()
end
for minute = 1, tonumber(arg[1]) or 60 do
  for tick = 1, 60 / TICK do
    if tick % 3 == 0 then growTree() end
    for worker in game.crowd:agents() do
      think(worker)
    end
    game.crowd:update(TICK)
  end
  game = pathfind.load(pathfind.save(game))
  print(("Minute %d: %d trees felled, %d walls built."):format(minute, tally.felled, tally.built))
end
print(game.grid:render())
