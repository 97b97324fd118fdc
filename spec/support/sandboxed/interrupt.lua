-- Runs in the sandbox: has a finalizer meddle with the world at each point in one operation where
-- the collector can run.
local _, name = ...
local finalizer = require "spec.support.finalizer"
local operations = require "spec.support.operations"
local pathfind = require "pathfind"

if jit then jit.off() end

local function releaseAll(world)
  for key in
    ("grid giant search textbook field range agent quarry crowd mover swarm maze walker"):gmatch "%a+"
  do
    if world[key] then world[key]:release() end
  end
  for _, member in ipairs(world.members) do
    member:release()
  end
end

--- Makes most of the world's arrays grow, and so move.
local function churn(world)
  for x = 1, 14 do
    world.grid:link(x, 8, x, 7)
    world.grid:setCosts { [x] = x }
    world.crowd:agent(x, 8)
  end
  world.textbook:step()
  world.field:setGoals(world.many)
  world.agent:setTarget(1, 8)
  pathfind.astar(world.grid, 14, 8, 1, 1, { avoid = world.many })
  for i = #world.many, 100, -1 do
    world.many[i] = nil
  end
end

--- Only what is then wrong with the arguments may be refused.
local function checkRefusal(meddle, message)
  local expected = meddle == releaseAll and "released" or meddle == churn and "nil"
  assert(message:find(expected, 1, true), message)
end

local function checkConsistent(world)
  local field = pathfind.field(world.grid, { { 14, 8 } })
  for y = 1, 8 do
    local path = pathfind.astar(world.grid, 1, y, 14, 8)
    assert(field:getCost(1, y) == (path and path.cost), "a search and a field disagree")
  end
  operations.outcome(world)
end

local function collectEagerly(eager)
  if _VERSION == "Lua 5.5" then
    collectgarbage("param", "pause", eager and 0 or 200)
    collectgarbage("param", "stepmul", eager and 0 or 200)
  elseif _VERSION == "Lua 5.4" then
    -- The last number is the logarithm of a step's size: a whole cycle fits in one.
    collectgarbage("incremental", eager and 4 or 200, 400, eager and 30 or 13)
  else
    collectgarbage("setpause", eager and 0 or 200)
    collectgarbage("setstepmul", eager and 1e6 or 200)
  end
  if eager then collectgarbage() end
end

--- Returns whether the collector ran as often as `n` times during the operation.
local function try(call, meddle, n)
  local world, inside, over, meddled = operations.world(true, name), false, false, false
  local function onCollection()
    n = n - (inside and 1 or 0)
    if over then return end
    if n > 0 then return finalizer(onCollection) end
    meddled = true
    meddle(world)
  end
  finalizer(onCollection)
  collectEagerly(true)
  inside = true
  local passed, message = pcall(call, world)
  over = true
  collectEagerly(false)
  if not passed then checkRefusal(meddled and meddle, message) end
  if meddle == churn then checkConsistent(world) end
  return meddled
end

local function allocateThrice() return { {}, {} } end
assert(try(allocateThrice, releaseAll, 2), "the collector does not run at each chance")

for _, meddle in ipairs { releaseAll, churn } do
  local n = 1
  while try(operations.calls[name], meddle, n) do
    n = n + 1
  end
end
