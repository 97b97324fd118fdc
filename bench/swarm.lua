-- Times a horde that chases a running player round walls. Alone: `make bench ONLY=swarm`.
local Random = require "spec.support.random"
local pathfind = require "pathfind"
local timing = require "timing"

local DT, FRAMES, CELLS_EACH = 1 / 60, 1200, 13

--- A square map with a block of walls in every 16 x 16 cells, and a function that picks positions.
---@param count integer
---@return any grid, fun(): number, number
local function build(count)
  local side, random = math.ceil(math.sqrt(count * CELLS_EACH)), Random.new(1)
  local grid = pathfind.grid(side, side)
  for y = 5, side - 10, 16 do
    for x = 5, side - 10, 16 do
      grid:fill(x, y, random:between(2, 9), random:between(2, 9), "#")
    end
  end
  return grid, function() return random:fraction() * side, random:fraction() * side end
end

--- The player is a lone mover, so the horde cannot hem it in.
---@param label string
---@param count integer
---@param byField boolean
local function timeChase(label, count, byField)
  local grid, pick = build(count)
  local swarm, player = pathfind.swarm(grid), assert(pathfind.mover(grid, { pick() }, { speed = 6 }))
  local field = byField and pathfind.field(grid, { player })
  for _ = 1, count do
    assert(swarm:mover({ pick() }, { speed = 4 })):setTarget(field or player)
  end
  swarm:update(1)
  local total, slowest, frames = 0, 0, count > 10000 and FRAMES / 4 or FRAMES
  for _ = 1, frames do
    local start = os.clock()
    if player:update(DT) ~= "moving" then player:setTarget(pick()) end
    if field then field:setGoals { player } end
    swarm:update(DT)
    local seconds = os.clock() - start
    total, slowest = total + seconds, math.max(slowest, seconds)
  end
  timing.row(label, { total / frames * 1e3, slowest * 1e3, grid:getMemory() / 2 ^ 20 })
end

return function()
  timing.heading("movers after a running player: ms a frame", { "mean", "slowest", "MB" })
  timeChase("5,000 that chase it", 5000, false)
  timeChase("5,000 on a field that follows it", 5000, true)
  timeChase("50,000 that chase it", 50000, false)
end
