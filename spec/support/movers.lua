-- Plays movers frame by frame, and checks in each frame what must always hold.
local movers = {}

movers.FRAME = 1 / 60

function movers.distance(a, x, y) return math.sqrt((a.x - x) ^ 2 + (a.y - y) ^ 2) end

--- On a grid whose cells are 1 wide.
function movers.checkWalls(grid, mover)
  local x, y, radius = mover.x, mover.y, mover.radius
  for row = math.floor(y - radius), math.floor(y + radius) do
    for column = math.floor(x - radius), math.floor(x + radius) do
      if not grid:isWalkable(column + 1, row + 1) then
        local dx = math.max(math.abs(x - column - 0.5) - 0.5, 0)
        local dy = math.max(math.abs(y - row - 0.5) - 0.5, 0)
        if math.sqrt(dx * dx + dy * dy) < radius - 1e-6 then error(tostring(mover) .. " is in a wall") end
      end
    end
  end
end

--- The deepest overlap, as a share of the smaller diameter.
function movers.overlap(swarm)
  local deepest, near = 0, {}
  for mover in swarm:movers() do
    for _, other in ipairs(swarm:near(mover, 2 * mover.radius, { into = near })) do
      if other ~= mover then
        local depth = mover.radius + other.radius - movers.distance(mover, other.x, other.y)
        deepest = math.max(deepest, depth / (2 * math.min(mover.radius, other.radius)))
      end
    end
  end
  return deepest
end

--- Returns the time that a lone mover takes to arrive. `each` is called before every frame.
function movers.walk(grid, mover, each)
  for frame = 1, 6000 do
    if each then each(frame) end
    local state = mover:update(movers.FRAME)
    movers.checkWalls(grid, mover)
    if state == "arrived" then return frame * movers.FRAME end
  end
  error(tostring(mover) .. " never arrives")
end

local function isStill(swarm)
  for mover in swarm:movers() do
    local dx, dy = mover:getVelocity()
    if dx ~= 0 or dy ~= 0 or mover.state == "moving" or mover.state == "waiting" then return false end
  end
  return true
end

--- Returns the time after which nothing moves any more. `each` is called before every update, and
--- may return its `dt`.
function movers.settle(grid, swarm, limit, each)
  local time, stillFor, frame = 0, 0, 0
  while stillFor < 1 do
    frame = frame + 1
    local dt = each and each(frame) or 3 * movers.FRAME
    swarm:update(dt)
    time, stillFor = time + dt, isStill(swarm) and stillFor + dt or 0
    for mover in swarm:movers() do
      movers.checkWalls(grid, mover)
      if time - stillFor > limit and mover.state ~= "arrived" and mover:getTarget() then
        error(("%s is not there after %g s"):format(tostring(mover), limit))
      end
    end
    local overlap = movers.overlap(swarm)
    if overlap > 0.15 then error("two movers overlap by " .. overlap) end
    if time - stillFor > limit then error(("the swarm still moves after %g s"):format(limit)) end
  end
  return time - stillFor
end

--- A list of new movers, one on each cell of a block.
function movers.block(swarm, left, top, columns, rows, options)
  local list = {}
  for y = top, top + rows - 1 do
    for x = left, left + columns - 1 do
      list[#list + 1] = assert(swarm:mover(x - 0.5, y - 0.5, options or { speed = 3.7 }))
    end
  end
  return list
end

--- Corridors one cell wide, with a few loops. The side is odd.
function movers.maze(side, random)
  local grid = require("pathfind").grid(side, side, { fill = "#" })
  local function carve(x, y)
    grid:set(x, y, ".")
    local steps = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
    while #steps > 0 do
      local step = table.remove(steps, random:between(1, #steps))
      local toX, toY = x + 2 * step[1], y + 2 * step[2]
      local isNew = grid:get(toX, toY) == "#"
      if isNew or grid:get(toX, toY) and random:chance(0.08) then grid:set(x + step[1], y + step[2], ".") end
      if isNew then carve(toX, toY) end
    end
  end
  carve(2, 2)
  return grid
end

return movers
