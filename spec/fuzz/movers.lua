-- Reads the bytes as a scene of lone movers and a swarm on a changing map. Nothing may raise, and no
-- update may leave a mover in a wall while there is room for it elsewhere.
local movers = require "spec.support.movers"
local pathfind = require "pathfind"

local RADII = { 0.4, 0.4, 0.5, 0, 0.05, 0.9, 1.5 }
local SPEEDS = { 1, 3.7, 0, 40, 1e300 }
local INTERVALS = { 1 / 60, 0.1, 0.37, 0, 1e-300, 2 }

local bytes, cursor, grid, width, height, swarm, members, loners, field

local function draw(limit)
  cursor = cursor + 1
  return (bytes:byte(cursor) or 0) % limit + 1
end

local function pick(list) return #list > 0 and list[draw(#list)] or nil end
local function rarely() return draw(4) == 4 end
local function cell() return { draw(width), draw(height) } end
local function place() return { (draw(width * 4 + 2) - 2) / 4, (draw(height * 4 + 2) - 2) / 4 } end
local function anyone() return pick(rarely() and loners or members) end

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
  return { closest = rarely(), within = within, sight = within and rarely() }
end

local function check(mover)
  if not pcall(movers.checkWalls, grid, mover) then
    assert(not pathfind.mover(grid, mover, { radius = mover.radius }), "a mover is in a wall")
  end
end

local function update()
  local dt = pick(INTERVALS)
  for _ = 1, draw(8) do
    swarm:update(dt)
    for _, mover in ipairs(members) do
      check(mover)
    end
    for _, mover in ipairs(loners) do
      mover:update(mover.speed > 100 and 0 or dt)
      check(mover)
    end
  end
end

local function withMover(act)
  return function()
    local mover = anyone()
    if mover then act(mover) end
  end
end

local function join() members[#members + 1] = swarm:mover(place(), options()) end
local send = withMover(function(mover) mover:setTarget(place(), orderOptions()) end)

local ACTIONS = {
  join,
  join,
  update,
  update,
  send,
  send,
  function() loners[#loners + 1] = pathfind.mover(grid, place(), options()) end,
  function()
    if #members > 0 then
      loners[#loners + 1] = table.remove(members, draw(#members))
      swarm:remove(loners[#loners])
    end
  end,
  function()
    if #members > 0 then table.remove(members, draw(#members)):release() end
  end,
  function() swarm:send(members, place(), orderOptions()) end,
  function() swarm:near(place(), draw(4)) end,
  function() grid:set(cell(), draw(3) - 1) end,
  function() grid:setBlocked(cell(), draw(2) == 1) end,
  function() field:setGoals { cell() } end,
  function()
    local from, to = cell(), cell()
    if from[1] ~= to[1] or from[2] ~= to[2] then grid:link(from, to, { oneWay = rarely() }) end
  end,
  function()
    local x, y = draw(width - 1), draw(height)
    grid:cut(x, y, x + 1, y, { oneWay = rarely() })
  end,
  withMover(function(mover) mover:setTarget(field) end),
  withMover(function(mover)
    local quarry = anyone()
    if quarry and quarry ~= mover then mover:setTarget(quarry, orderOptions()) end
  end),
  withMover(function(mover) mover:setPosition(place()) end),
  withMover(function(mover) mover:push(draw(9) - 5, draw(9) - 5, pick(INTERVALS)) end),
  withMover(function(mover) mover:stop() end),
  withMover(function(mover) mover:getRoute() end),
  withMover(function(mover)
    mover.speed, mover.pinned = pick(SPEEDS), rarely()
  end),
}

return function(input)
  bytes, cursor = input, 0
  width, height = 1 + draw(12), draw(12)
  grid = pathfind.grid(width, height, { costs = { [0] = 1, [1] = false, [2] = 3 }, diagonal = rarely() })
  swarm, members, loners, field = pathfind.swarm(grid), {}, {}, pathfind.field(grid, { cell() })
  while cursor < #bytes do
    pick(ACTIONS)()
  end
end
