-- Guarded doors and narrow gaps, where a swarm has to get through or stop in good time.
local Random = require "spec.support.random"
local drawn = require "spec.support.drawn"
local movers = require "spec.support.movers"
local pathfind = require "pathfind"

local distance, settle = movers.distance, movers.settle

local function unevenly(seed)
  local random = Random.new(seed)
  return function() return (0.5 + random:fraction()) / 20 end
end

describe("a throng at a door that another team guards #long", function()
  local function march(kind, options, hasOtherDoor)
    local grid = pathfind.grid(50, 31, { fill = "." })
    grid:fill(22, 1, 1, 31, "#")
    grid:fill(22, 12, 1, 3, ".")
    if hasOtherDoor then grid:fill(22, 28, 1, 3, ".") end
    local swarm = pathfind.swarm(grid)
    local guards = movers.block(swarm, 22, 12, 1, 3, { team = 1, speed = 3.7 })
    local throng = movers.block(swarm, 3, 6, 8, 8, options)
    local target = kind == "field" and pathfind.field(grid, { { 42, 12 } })
      or kind == "mover" and swarm:mover(41.5, 11.5)
      or { 41.5, 11.5 }
    for _, mover in ipairs(throng) do
      assert(mover:setTarget(target))
    end
    settle(grid, swarm, hasOtherDoor and 45 or 15, unevenly(1))
    for i, guard in ipairs(guards) do
      assert.same({ 21.5, 10.5 + i }, { guard:getWorldPosition() })
    end
    return throng, guards, grid, swarm
  end

  for _, kind in ipairs { "position", "field", "mover" } do
    for name, options in pairs {
      ["small movers"] = { speed = 3.7, radius = 0.3 },
      ["movers with acceleration"] = { speed = 3.7, acceleration = 20 },
    } do
      it(("takes another door, as %s bound for a %s"):format(name, kind), function()
        for _, mover in ipairs((march(kind, options, true))) do
          assert.is_true(mover.state == "arrived" and distance(mover, 41.5, 11.5) < 7)
        end
      end)
    end

    it("stands, and goes on to its " .. kind .. " when the guards leave", function()
      local throng, guards, grid, swarm = march(kind, { speed = 3.7 }, false)
      for _, mover in ipairs(throng) do
        assert.equal("blocked", mover.state)
      end
      for _, guard in ipairs(guards) do
        guard:release()
      end
      settle(grid, swarm, 25, unevenly(2))
      assert.equal(#throng, #swarm:near(41.5, 11.5, 7) - (kind == "mover" and 1 or 0))
    end)
  end
end)

describe("movers in narrow places #long", function()
  --- Each trip is a cell to start on and one to go to.
  local function arrive(rows, options, trips, limit)
    local grid = drawn.grid(rows)
    local swarm = pathfind.swarm(grid)
    for _, trip in ipairs(trips) do
      local mover = swarm:mover(trip[1] - 0.5, trip[2] - 0.5, options)
      mover.data = { trip[3], trip[4] }
      mover:setTarget(grid:toWorld(mover.data))
    end
    settle(grid, swarm, limit, unevenly(1))
    for mover in swarm:movers() do
      assert.same(mover.data, { mover:getCell() })
    end
  end

  for _, acceleration in ipairs { 4, 10, 30 } do
    it("change places in a dead end, at an acceleration of " .. acceleration, function()
      local options = { radius = 0.5, speed = 3.7, acceleration = acceleration }
      arrive("######.### ..........", options, { { 5, 2, 2, 2 }, { 3, 2, 4, 2 } }, 20)
    end)
  end

  it("all arrive in mazes, with any acceleration and size", function()
    local first, last = Random.seeds(12)
    for seed = first, last do
      local random = Random.new(seed)
      local grid, cells = movers.maze(21, random), {}
      local swarm = pathfind.swarm(grid)
      for x, y in pathfind.nearby(grid, 2, 2) do
        cells[#cells + 1] = { grid:toWorld(x, y) }
      end
      local function pick() return table.remove(cells, random:between(1, #cells)) end
      local options = { radius = random:pick { 0.3, 0.4, 0.5 }, speed = 3.7 }
      options.acceleration = random:pick { 4, 10, 30 }
      for _ = 1, 12 do
        swarm:mover(pick(), options):setTarget(pick())
      end
      settle(grid, swarm, 150, function() return 0.1 + random:fraction() / 10 end)
      for mover in swarm:movers() do
        assert.is_true(distance(mover, mover:getTarget()) < 0.1, "seed " .. seed)
      end
    end
  end)
end)
