-- Reads the bytes as a scene of lone movers and a swarm on a changing map. Nothing may raise, and no
-- update may leave a mover in a wall while there is room for it elsewhere.
local movers = require "spec.support.movers"
local pathfind = require "pathfind"
local scene = require "spec.fuzz.scene"

local RADII = { 0.4, 0.4, 0.5, 0, 0.05, 0.9, 1.5 }
local SPEEDS = { 1, 3.7, 0, 40, 1e300 }
local INTERVALS = { 1 / 60, 0.1, 0.37, 0, 1e-300, 2 }

local draw, pick, rarely, cell, withUnit = scene.draw, scene.pick, scene.rarely, scene.cell, scene.withUnit

local function along(cells) return (draw(cells * 4 + 2) - 2) / 4 end
local function place() return { along(scene.width), along(scene.height) } end

local function options()
  return {
    radius = pick(RADII),
    speed = pick(SPEEDS),
    acceleration = rarely() and 9 or nil,
    terrainSpeed = rarely(),
    pinned = rarely(),
    team = draw(2),
    mass = draw(2),
  }
end

local function orderOptions()
  local within = rarely() and draw(6) / 2 or nil
  return {
    closest = rarely(),
    within = within,
    beyond = within and rarely() and within / draw(2) or nil,
    sight = within and rarely(),
  }
end

local function check(mover)
  if not pcall(movers.checkWalls, scene.grid, mover) then
    assert(not pathfind.mover(scene.grid, mover, { radius = mover.radius }), "a mover is in a wall")
  end
end

local function update()
  local dt = pick(INTERVALS)
  for _ = 1, draw(8) do
    scene.group:update(dt)
    for _, mover in ipairs(scene.members) do
      check(mover)
    end
    for _, mover in ipairs(scene.loners) do
      mover:update(mover.speed > 100 and 0 or dt)
      check(mover)
    end
  end
end

local function join() scene.members[#scene.members + 1] = scene.group:mover(place(), options()) end
local send = withUnit(function(mover) mover:setTarget(place(), orderOptions()) end)

local ACTIONS = {
  join,
  join,
  update,
  update,
  send,
  send,
  function() scene.loners[#scene.loners + 1] = pathfind.mover(scene.grid, place(), options()) end,
  function() scene.group:send(scene.members, place(), orderOptions()) end,
  function() scene.group:near(place(), draw(4)) end,
  withUnit(function(mover) mover:setTarget(scene.field) end),
  withUnit(function(mover)
    local quarry = scene.anyone()
    if quarry and quarry ~= mover then mover:setTarget(quarry, orderOptions()) end
  end),
  withUnit(function(mover) mover:setPosition(place()) end),
  withUnit(function(mover) mover:push(draw(9) - 5, draw(9) - 5, pick(INTERVALS)) end),
  withUnit(function(mover) mover:getRoute() end),
  withUnit(function(mover) mover.speed = pick(SPEEDS) end),
}

return function(input)
  scene.begin(input, 12)
  local costs = { [0] = 1, [1] = false, [2] = 3 }
  local grid = pathfind.grid(scene.width, scene.height, { costs = costs, diagonal = rarely() })
  scene.play(grid, pathfind.swarm(grid), pathfind.field(grid, { cell() }), ACTIONS)
end
