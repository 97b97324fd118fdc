-- Routes, directions and movers under step costs, edge tiles and link tiles.
local Random = require "spec.support.random"
local drawn = require "spec.support.drawn"
local movers = require "spec.support.movers"
local pathfind = require "pathfind"

local COSTS = { ["."] = 1, ["^"] = 1, ["#"] = false, fence = false, river = 20, ferry = 2 }

--- Each makes something that goes from `x, y` to the centre of a cell, and returns a function that
--- moves it on a little and gives its position, and whether it is there.
local WAYS = {}

function WAYS.route(grid, x, y, goalX, goalY)
  local route, walked = pathfind.route(grid, x, y, goalX - 0.5, goalY - 0.5, { radius = 0.4 }), 0
  return route
    and function()
      walked = walked + 0.1
      x, y = route:getPosition(walked)
      return x, y, walked >= route.length
    end
end

function WAYS.getDirection(grid, x, y, goalX, goalY)
  local field = pathfind.field(grid, { { goalX, goalY } })
  return field:getDirection(x, y, 0.4)
    and function()
      local dx, dy = field:getDirection(x, y, 0.4)
      x, y = grid:slide(x, y, dx * 0.1, dy * 0.1, 0.4)
      return x, y, dx == 0 and dy == 0
    end
end

local function walker(mover, target)
  return mover:setTarget(target)
    and function()
      local state = mover:update(0.1)
      return mover.x, mover.y, state == "arrived"
    end
end

WAYS["a mover"] = function(grid, x, y, goalX, goalY)
  return walker(pathfind.mover(grid, x, y), { goalX - 0.5, goalY - 0.5 })
end

WAYS["a mover on a field"] = function(grid, x, y, goalX, goalY)
  return walker(pathfind.mover(grid, x, y), pathfind.field(grid, { { goalX, goalY } }))
end

--- Goes the whole way, and calls `step` with the two cells whenever it goes from one to the next.
local function follow(advance, grid, x, y, step)
  local column, row = grid:toCell(x, y)
  for _ = 1, 2000 do
    local nextX, nextY, isThere = advance()
    local nextColumn, nextRow = grid:toCell(nextX, nextY)
    if nextColumn ~= column or nextRow ~= row then step(column, row, nextColumn, nextRow) end
    column, row = nextColumn, nextRow
    if isThere then return end
  end
  error "it never arrives"
end

local function cliff(from, to) return not (from == "." and to == "^") and nil end

--- A map of 12 x 9, with an edge tile between its halves in all rows but the last.
local function divided(tile)
  local grid = pathfind.grid(12, 9, { costs = COSTS, fill = "." })
  for y = 1, 8 do
    grid:setEdge(6, y, 7, y, tile)
  end
  return grid
end

for name, way in pairs(WAYS) do
  describe(name, function()
    local function rowsCrossed(grid)
      local rows = {}
      follow(way(grid, 1.5, 1.5, 11, 2), grid, 1.5, 1.5, function(x1, _, x2, y2)
        if x1 + x2 == 13 then rows[#rows + 1] = y2 end
      end)
      return rows
    end

    it("goes round a fence and a dear river, unless the profile's costs say otherwise", function()
      assert.same({ 9 }, rowsCrossed(divided "fence"))
      assert.same({ 9 }, rowsCrossed(divided "river"))
      local swimmer = divided("river"):profile { costs = { river = 1.5 } }
      assert.same({ 2 }, rowsCrossed(swimmer))
      swimmer:setCosts { river = false }
      assert.same({ 9 }, rowsCrossed(swimmer))
    end)

    it("goes round the end of a river from anywhere", function()
      local grid = divided "river"
      for y = 1, 8 do
        for x = 1, 6 do
          follow(
            way(grid, x - 0.5, y - 0.5, 13 - x, y),
            grid,
            x - 0.5,
            y - 0.5,
            function(x1, y1, x2, y2) assert.is_true(x1 + x2 ~= 13 or y1 == 9 or y2 == 9) end
          )
        end
      end
    end)

    it("climbs where the step is cheap", function()
      local grid = drawn.grid(("......^^^^^^ "):rep(8) .. "......=^^^^^", {
        stepCosts = function(from, to) return from == "." and to == "^" and 30 or 1 end,
        costs = { ["."] = 1, ["^"] = 1, ["="] = 1 },
      })
      assert.same({ 9 }, rowsCrossed(grid))
    end)

    it("takes no forbidden step on random maps, and arrives wherever a path does", function()
      local first, last = Random.seeds(40)
      for seed = first, last do
        local random = Random.new(seed)
        local grid = pathfind.grid(10, 10, { costs = COSTS, fill = ".", stepCosts = cliff })
        local function cell() return random:between(1, 9), random:between(1, 9) end
        for _ = 1, 25 do
          local x, y = cell()
          local dx = random:between(0, 1)
          grid:setEdge(x, y, x + dx, y + 1 - dx, random:pick { "fence", "river" })
          if random:chance(0.4) then grid:set({ cell() }, "^") end
        end
        local start, goal = { cell() }, { cell() }
        local x, y = start[1] - 0.5, start[2] - 0.5
        local advance = way(grid, x, y, goal[1], goal[2])
        assert.equal(grid:isReachable(start, goal), advance ~= nil, "seed " .. seed)
        if advance then
          follow(advance, grid, x, y, function(x1, y1, x2, y2)
            local path = pathfind.astar(grid, x1, y1, x2, y2, { maxCost = 40 })
            local isOpen = x1 ~= x2 and y1 ~= y2 and path
              or grid:getEdge(x1, y1, x2, y2) ~= "fence"
                and cliff(grid:get(x1, y1), grid:get(x2, y2)) == nil
            assert(isOpen, "seed " .. seed)
          end)
        end
      end
    end)
  end)
end

describe("a mover", function()
  it("sees through a fence, and is not knocked through it", function()
    local grid = divided "fence"
    local archer = pathfind.mover(grid, 1.5, 1.5, { within = 3, sight = true })
    archer:setTarget(7.5, 1.5)
    movers.walk(grid, archer)
    assert.near(4.5, archer.x, 1e-6)
    archer:stop()
    archer:push(9, 0)
    archer:update()
    assert.near(5.6, archer.x, 1e-6)
  end)

  it("goes round a fence that is put up in its way", function()
    local grid = divided "river"
    grid:setEdge(6, 2, 7, 2, nil)
    local mover = pathfind.mover(grid, 1.5, 1.5, { speed = 3.7 })
    mover:setTarget(10.5, 1.5)
    mover:update(0.5)
    grid:setEdge(6, 2, 7, 2, "fence")
    assert.is_true(movers.walk(grid, mover) > 14 / 3.7)
  end)

  it("is slowed by a step as an agent is, with terrainSpeed", function()
    local grid = pathfind.grid(5, 1, { costs = COSTS, fill = "." })
    grid:setEdge(2, 1, 3, 1, "river")
    local mover = pathfind.mover(grid, 0.5, 0.5, { terrainSpeed = true })
    mover:setTarget(4.5, 0.5)
    assert.near(pathfind.astar(grid, 1, 1, 5, 1).cost, movers.walk(grid, mover), 0.05)
  end)

  it("takes a link only if its profile can pay for the tile", function()
    local grid = drawn.grid("..#..", { costs = COSTS })
    grid:link(2, 1, 4, 1, { tile = "ferry" })
    local mover = pathfind.mover(grid, 0.5, 0.5)
    assert(mover:setTarget(4.5, 0.5))
    mover:update(2)
    assert.same({ 0.5, "ferry" }, { select(5, mover:getLink()) })
    local cart = grid:profile { costs = { ferry = false } }
    assert.same({ nil, "unreachable" }, { pathfind.mover(cart, 0.5, 0.5):setTarget(4.5, 0.5) })
    assert.is_nil(pathfind.route(cart, 0.5, 0.5, 4.5, 0.5))
    assert.is_nil(pathfind.field(cart, { { 5, 1 } }):getDirection(0.5, 0.5))
  end)
end)

describe("a horde #long", function()
  it("chases round a fence, and none is pressed through it", function()
    local grid = divided "fence"
    local swarm, quarry = pathfind.swarm(grid), pathfind.mover(grid, 10.5, 1.5)
    local horde, sides = movers.block(swarm, 1, 1, 5, 4), {}
    for _, mover in ipairs(horde) do
      mover:setTarget(quarry)
    end
    movers.settle(grid, swarm, 20, function()
      for i, mover in ipairs(horde) do
        assert.is_true((sides[i] or false) == (mover.x > 6) or mover.y > 8)
        sides[i] = mover.x > 6
      end
    end)
    assert.equal(20, #swarm:near(quarry, 4))
  end)
end)
