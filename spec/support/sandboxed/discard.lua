-- Runs in the sandbox: gets rid of a world's objects one by one, in a seeded order and manner. After
-- each, every other must still answer as it did, or say that something was released.
local _, seeds = ...
local Random = require "spec.support.random"
local finalizer = require "spec.support.finalizer"
local operations = require "spec.support.operations"
local pathfind = require "pathfind"
local tables = require "spec.support.tables"

local function moves(agent) return agent:update(0.1) and agent:getCell() and true end

local USES = {
  grid = function(grid) return pathfind.astar(grid, 1, 1, 14, 8).cost end,
  giant = function(giant) return giant:isReachable(8, 1, 8, 7) end,
  search = function(search) return search:step() end,
  textbook = function(search) return search:step() end,
  field = function(field) return field:getPath(1, 1).cost end,
  range = function(range) return range:getPath(9, 3).cost end,
  path = function(path) return path:smooth().cost end,
  agent = moves,
  quarry = moves,
  crowd = function(crowd) return crowd:update(0.1) or #crowd:getWorldPositions() % 2 end,
  member = function(member) return member:setTarget(1, 1) or member.state == "blocked" end,
}

local function newWorld()
  local world = operations.world(true)
  world.agent:setTarget(world.quarry)
  world.quarry:setTarget(world.field)
  world.members[2]:setTarget(world.members[1])
  world.members[3]:setTarget(world.field)
  world.member, world.members = world.members[1], nil
  return world
end

local DISCARDS = {
  function(world, key)
    if key ~= "path" then world[key]:release() end
  end,
  function(world, key) world[key] = nil end,
  -- The object's own finalizer runs in the same cycle as the one that brings it back.
  function(world, key)
    local object = world[key]
    world[key] = nil
    finalizer(function() world[key] = object end)
  end,
}

local expected = {}
for key, use in pairs(USES) do
  expected[key] = use(newWorld()[key])
end

local first, last = seeds:match "(%d+) (%d+)"
for seed = tonumber(first), tonumber(last) do
  local random, world, keys = Random.new(seed), newWorld(), tables.sortedKeys(USES)
  while #keys > 0 do
    random:pick(DISCARDS)(world, table.remove(keys, random:between(1, #keys)))
    if random:chance(0.5) then collectgarbage() end
    for _, key in ipairs(tables.sortedKeys(USES)) do
      local object = world[key]
      if object and tostring(object) then
        local passed, answer = pcall(USES[key], object)
        local refused = not passed and (answer:find "released" or answer:find "removed")
        assert(refused or answer == expected[key], ("SEED=%d %s: %s"):format(seed, key, tostring(answer)))
      end
    end
  end
end
