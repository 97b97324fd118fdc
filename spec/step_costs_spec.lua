local pathfind = require "pathfind"

local function anyTile(tile) return tile ~= "#" end

--- Digits are heights. Climbing costs 2 more a level, and nobody climbs more than two.
local function climbing(from, to)
  local rise = (tonumber(to) or 0) - (tonumber(from) or 0)
  return rise <= 2 and 1 + 2 * math.max(rise, 0)
end

local function hills(rows, options)
  options = options or {}
  options.costs, options.stepCosts = anyTile, climbing
  return pathfind.grid(rows, options)
end

--- Open ground with a river to the right of column 5, and a bridge in the given row.
local function valley(tile, bridge, diagonal)
  local grid = pathfind.grid(10, 9, { costs = { [0] = 1, river = 20, fence = false }, diagonal = diagonal })
  for y = 1, 9 do
    if y ~= bridge then grid:setEdge(5, y, 6, y, tile) end
  end
  return grid
end

local function stepCost(grid, x, y, toX, toY)
  for otherX, otherY, cost in grid:neighbours(x, y) do
    if otherX == toX and otherY == toY then return cost end
  end
end

describe("stepCosts", function()
  it("price a step by both of its tiles, and add the penalty", function()
    local grid = hills { "0120" }
    assert.equal(7, pathfind.astar(grid, 1, 1, 4, 1).cost)
    assert.equal(7, pathfind.astar(grid, 4, 1, 1, 1).cost)
    grid:setPenalty(2, 1, 0.5)
    assert.equal(3.5, stepCost(grid, 1, 1, 2, 1))
  end)

  it("make a cliff one-way, and leave sight alone", function()
    local grid = hills { "030" }
    assert.is_false(grid:isReachable(1, 1, 2, 1))
    assert.is_true(grid:isReachable(2, 1, 1, 1))
    assert.is_true(grid:lineOfSight(1, 1, 3, 1))
  end)

  it("open no wall, and let a unit out of one", function()
    local grid = pathfind.grid({ ".#." }, { stepCosts = function(from) return from ~= "#" and 2 end })
    assert.same({ nil, "unreachable" }, { pathfind.astar(grid, 1, 1, 3, 1) })
    assert.equal(2, pathfind.astar(grid, 2, 1, 3, 1).cost)
  end)

  it("fit three steps at 2/3 into a budget of 2, and six at 1/6 into 1", function()
    for cost, budget in pairs { [2 / 3] = 2, [1 / 6] = 1 } do
      local grid = pathfind.grid(9, 1, { stepCosts = function() return cost end })
      assert.equal(math.floor(budget / cost + 1.5), #pathfind.range(grid, 1, 1, budget))
    end
  end)

  it("are asked once for each pair of tiles on cells, whoever inherits them", function()
    local asked = {}
    local grid = pathfind.grid({ "aba" }, {
      costs = anyTile,
      stepCosts = function(from, to) asked[#asked + 1] = from .. to end,
    })
    local heir = grid:profile { diagonal = true }
    grid:setEdge(1, 1, 2, 1, "river")
    grid:link(1, 1, 3, 1, { tile = "rope" })
    heir:set(3, 1, "c")
    grid:set(1, 1, "c")
    table.sort(asked)
    assert.same({ "aa", "ab", "ac", "ba", "bb", "bc", "ca", "cb", "cc" }, asked)
  end)

  it("pass to a profile, unless it has its own or none", function()
    local grid = hills { "01" }
    local goat = grid:profile { stepCosts = function(_, to) return to == "2" and 0.5 or nil end }
    local profiles = { grid:profile {}, goat, grid:profile { stepCosts = false } }
    local function costs()
      local all = {}
      for i, profile in ipairs(profiles) do
        all[i] = stepCost(profile, 1, 1, 2, 1)
      end
      return all
    end
    assert.same({ 3, 1, 1 }, costs())
    grid:set(2, 1, "2")
    assert.same({ 5, 0.5, 1 }, costs())
  end)

  it("that fail for a new tile leave the map as it was, and open to other tiles", function()
    local grid = pathfind.grid({ { 1, 1 } }, { costs = anyTile, stepCosts = function(a, b) return b / a end })
    assert.error_matches(
      function() grid:set(2, 1, -4) end,
      "stepCosts from tile %-4 to tile 1 must give a number"
    )
    assert.equal(1, grid:get(2, 1))
    grid:set(2, 1, 4)
    assert.equal(4, stepCost(grid, 1, 1, 2, 1))
  end)

  it("may put new tiles on the map while they are asked", function()
    local grid, seen = nil, {}
    grid = pathfind.grid({ { 1, 1, 1 } }, {
      costs = anyTile,
      stepCosts = function(from, to)
        if from == 2 and not seen[from] then
          seen[from] = true
          grid:set(3, 1, 3)
        end
        return from * 10 + to
      end,
    })
    grid:set(2, 1, 2)
    assert.equal(12 + 23, pathfind.astar(grid, 1, 1, 3, 1).cost)
    assert.equal(32 + 21, pathfind.astar(grid, 3, 1, 1, 1).cost)
  end)

  it("refuse a 2,049th tile #slow", function()
    local grid = pathfind.grid(1, 1, { costs = anyTile, stepCosts = function() end })
    for tile = 1, 2047 do
      grid:set(1, 1, tile)
    end
    assert.error_matches(function() grid:set(1, 1, 2048) end, "limit of 2048")
  end)

  it("slow an agent that has terrainSpeed, walking by cells or by lines", function()
    for _, smooth in ipairs { false, true } do
      local agent = pathfind.agent(hills { "0022" }, 1, 1, { terrainSpeed = true, smooth = smooth })
      agent:setTarget(4, 1)
      assert.equal("moving", agent:update(6.9))
      assert.equal("arrived", agent:update(0.2))
    end
  end)

  it("keep a route on a road", function()
    local grid = pathfind.grid({ "=.......=", "=.......=", "=========" }, {
      costs = anyTile,
      stepCosts = function(from, to) return from == "=" and to == "=" and 0.1 or nil end,
    })
    local route = pathfind.route(grid, 0.5, 0.5, 8.5, 0.5)
    assert.is_true(select(2, route:getPosition(route.length / 2)) >= 2)
  end)
end)

describe("an edge tile", function()
  it("is the same from both sides, and is listed once", function()
    local grid = pathfind.grid(3, 3, { hex = "odd-r" })
    grid:setEdge(2, 2, 3, 3, 1)
    assert.same({ 1, 1 }, { grid:getEdge(2, 2, 3, 3), grid:getEdge(3, 3, 2, 2) })
    assert.is_nil(grid:getEdge(2, 2, 2, 3))
    assert.is_nil(grid:getEdge(0, 1, 1, 1))
    local list = grid:edges()
    assert.same({ { 2, 2, 3, 3, 1 }, {} }, { { list() }, { list() } })
    grid:setEdge(3, 3, 2, 2, nil)
    assert.is_nil(grid:getEdge(2, 2, 3, 3))
  end)

  it("needs two cells that share a border", function()
    local grid = pathfind.grid(3, 3, { diagonal = true })
    assert.error_matches(function() grid:setEdge(1, 1, 2, 2, 1) end, "share a border")
    assert.error_matches(function() grid:setEdge(1, 1, 2, 1, "moat") end, "has no cost")
  end)

  it("costs the dearer of itself and the step, as each profile prices it", function()
    local grid = valley "river"
    local boat, bird = grid:profile { costs = { river = 0.5 } }, grid:profile { ignore = { "edges" } }
    assert.same(
      { 20, 1, 1 },
      { stepCost(grid, 5, 1, 6, 1), stepCost(boat, 5, 1, 6, 1), stepCost(bird, 5, 1, 6, 1) }
    )
    grid:setCosts { river = 3 }
    assert.equal(3, stepCost(grid, 6, 1, 5, 1))
  end)

  it("stops feet but not eyes, under every diagonal rule", function()
    for _, diagonal in ipairs { false, true, "cut", "squeeze" } do
      local grid = valley("fence", nil, diagonal)
      assert.is_false(grid:isReachable(1, 1, 10, 1))
      assert.is_true(grid:lineOfSight(1, 1, 10, 4))
    end
  end)

  it("is crossed diagonally by the cheaper way round that is open", function()
    local grid = valley("river", 5, "cut")
    assert.equal(1.414, math.floor(stepCost(grid, 5, 4, 6, 5) * 1000) / 1000)
    local around = pathfind.astar(grid, 5, 4, 6, 5, { avoid = { { 5, 5 } } })
    assert.equal(21, around.cost)
  end)

  it("keeps smooth paths and routes on the bridge", function()
    local grid = valley("river", 8, true)
    local line = pathfind.astar(grid, 1, 1, 10, 1):smooth()
    assert.is_true(#line > 2 and line.cost < 18)
    local route = pathfind.route(grid, 0.5, 0.5, 9.5, 0.5)
    assert.near(7.25, select(2, route:getPosition(route.length / 2)), 0.25)
    assert.near(2 * math.sqrt(4.5 ^ 2 + 6.5 ^ 2), route.length, 1)
  end)

  it("is paid in full by a line that clips the cell beyond it", function()
    local line = pathfind.astar(valley("river", nil, true), 1, 1, 10, 9):smooth()
    assert.near(math.sqrt(9 ^ 2 + 8 ^ 2) + 19, line.cost, 1.5)
  end)

  it("is solid to circles where it cannot be crossed", function()
    local grid = valley("fence", 8)
    assert.near(4.7, grid:slide(2, 2, 6, 0, 0.3), 1e-6)
    local mover = pathfind.mover(grid, 0.5, 0.5, { speed = 3.7 })
    mover:setTarget(9.5, 0.5)
    for _ = 1, 100 do
      local before = mover.x
      mover:update(0.05)
      assert.is_true(before > 5 or mover.x <= 5 or math.abs(mover.y - 7.5) < 0.25)
    end
    assert.equal("arrived", mover.state)
  end)

  it("leads a crowd over the bridge", function()
    local crowd, members = pathfind.crowd(valley("river", 8)), {}
    for y = 1, 6 do
      members[y] = crowd:agent(2, y)
      members[y]:setTarget(9, y)
    end
    for _ = 1, 40 do
      crowd:step()
      for _, member in ipairs(members) do
        member.data = member.data or (member.x == 6 and member.y)
      end
    end
    for _, member in ipairs(members) do
      assert.same({ "arrived", 8 }, { member.state, member.data })
    end
  end)
end)

describe("a link with a tile", function()
  local function chasm()
    local grid = pathfind.grid({ "..#.." }, { costs = { ["."] = 1, ["#"] = false, rope = 4 } })
    grid:link(2, 1, 4, 1, { tile = "rope" })
    return grid
  end

  it("costs each profile what the tile does, or is closed to it", function()
    local grid = chasm()
    local horse = grid:profile { costs = { rope = false } }
    assert.equal(6, pathfind.astar(grid, 1, 1, 5, 1).cost)
    assert.is_false(horse:isReachable(1, 1, 5, 1))
    assert.same({ 2, 1, 4, 1, math.huge, "rope" }, { horse:links()() })
    horse:setCosts { rope = 9 }
    assert.equal(11, pathfind.field(horse, { { 5, 1 } }):getCost(1, 1))
  end)

  it("takes no cost as well", function()
    assert.error_matches(
      function() chasm():link(1, 1, 5, 1, { tile = "rope", cost = 2 }) end,
      "a cost or a tile"
    )
  end)

  it("is named by an agent that takes it", function()
    local agent = pathfind.agent(chasm(), 2, 1)
    agent:setTarget(5, 1)
    agent:update(1)
    assert.same({ 2, 1, 4, 1, 0.25, "rope" }, { agent:getLink() })
  end)
end)
