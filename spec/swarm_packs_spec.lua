local Random = require "spec.support.random"
local movers = require "spec.support.movers"
local pathfind = require "pathfind"

local CLOSEST = { closest = true }

--- Each sends the pack towards `from`, and returns the change after which it belongs at `to`.
local scenes = {
  ["its field gets a new goal"] = function(grid, _, order, from, to)
    local field = pathfind.field(grid, { from })
    order(field)
    return function() field:setGoals { to } end
  end,
  ["its quarry jumps"] = function(grid, swarm, order, from, to)
    local quarry = swarm:mover { grid:toWorld(from) }
    order(quarry)
    return function() quarry:setPosition(grid:toWorld(to)) end
  end,
  ["a door opens to its target"] = function(grid, _, order, from, to)
    grid:fill(22, 1, 1, 30, "#")
    order({ grid:toWorld(to) }, CLOSEST)
    return function() grid:fill(22, from[2], 1, 4, ".") end
  end,
  ["a door opens to its quarry"] = function(grid, swarm, order, from, to)
    grid:fill(22, 1, 1, 30, "#")
    order(swarm:mover { grid:toWorld(to) }, CLOSEST)
    return function() grid:fill(22, from[2], 1, 4, ".") end
  end,
  ["the building on its target is removed"] = function(grid, _, order, _, to)
    grid:fill(to[1] - 4, to[2] - 4, 9, 9, "#")
    order({ grid:toWorld(to) }, CLOSEST)
    return function() grid:fill(to[1] - 4, to[2] - 4, 9, 9, ".") end
  end,
  ["those at the goal of its field are removed"] = function(grid, swarm, order, _, to)
    order(pathfind.field(grid, { to }))
    return function()
      for _, mover in ipairs(swarm:near({ grid:toWorld(to) }, 1.5)) do
        swarm:remove(mover)
      end
    end
  end,
}

describe("a pack leaves nobody behind #long", function()
  for name, scene in pairs(scenes) do
    it("when " .. name, function()
      local first, last = Random.seeds(10)
      for seed = first, last do
        local random, grid = Random.new(seed), pathfind.grid(44, 30)
        local swarm = pathfind.swarm(grid)
        local options = { speed = 3.7, acceleration = random:maybe(0.3, 15) }
        local pack = movers.block(swarm, 2, 10, random:between(4, 6), 6, options)
        local function order(target, how)
          for _, mover in ipairs(pack) do
            assert(mover:setTarget(target, how))
          end
        end
        local from = { random:between(14, 20), random:between(8, 22) }
        local to = { random:between(30, 38), random:between(6, 24) }
        local change = scene(grid, swarm, order, from, to)
        swarm:update(random:between(30, 150) / 10)
        change()
        movers.settle(grid, swarm, 25)

        local nearest, farthest = math.huge, 0
        for mover in swarm:movers() do
          if mover:getTarget() then
            local distance = movers.distance(mover, grid:toWorld(to))
            nearest, farthest = math.min(nearest, distance), math.max(farthest, distance)
          end
        end
        assert(nearest < 1.5 and farthest < 6, ("seed %d: %g to %g away"):format(seed, nearest, farthest))
      end
    end)
  end
end)
