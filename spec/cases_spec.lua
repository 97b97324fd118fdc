local drawn = require "spec.support.drawn"
local pathfind = require "pathfind"

local astar, route = pathfind.astar, drawn.route
local ROOT_TWO = math.sqrt(2)

describe("the first example", function()
  local rows =
    { { 0, 0, 0, 0, 0 }, { 0, 1, 1, 0, 0 }, { 0, 0, 0, 1, 0 }, { 0, 1, 0, 0, 0 }, { 0, 0, 0, 0, 0 } }

  it("crosses the map in 9 cells at cost 8", function()
    local path = astar(pathfind.grid(rows), 1, 1, 5, 5)
    assert.same({ 9, 8, false }, { #path, path.cost, path.partial })
  end)

  it("has a default agent arrive on its 8th update", function()
    local agent = pathfind.agent(pathfind.grid(rows), 1, 1)
    assert.is_true(agent:setTarget(5, 5))
    for _ = 1, 7 do
      assert.equal("moving", (agent:update()))
    end
    assert.same({ "arrived", true }, { agent:update() })
    assert.same({ 5, 5 }, { agent.x, agent.y })
  end)
end)

describe("where pathfinders often go wrong, this one", function()
  it("gets as close as it can", function()
    local path = astar(drawn.grid "..#", 1, 1, 3, 1, { closest = true })
    assert.same({ "1,1 2,1", true }, { route(path), path.partial })
  end)

  it("cuts corners only when told to", function()
    assert.equal(4, astar(drawn.grid(".#./.../...", { diagonal = true }), 1, 1, 3, 1).cost)
    assert.near(2 * ROOT_TWO, astar(drawn.grid(".#./.../...", { diagonal = "cut" }), 1, 1, 3, 1).cost, 1e-7)
  end)

  it("squeezes between walls only when told to", function()
    assert.equal("unreachable", route(astar(drawn.grid(".#/#.", { diagonal = true }), 1, 1, 2, 2)))
    assert.equal("unreachable", route(astar(drawn.grid(".#/#.", { diagonal = "cut" }), 1, 1, 2, 2)))
    assert.near(ROOT_TWO, astar(drawn.grid(".#/#.", { diagonal = "squeeze" }), 1, 1, 2, 2).cost, 1e-7)
  end)

  it("does not zigzag where diagonals cost no more", function()
    local grid = pathfind.grid(5, 3, { diagonal = true, diagonalCost = 1 })
    assert.equal("1,2 2,2 3,2 4,2 5,2", route(astar(grid, 1, 2, 5, 2)))
  end)

  it("never estimates too high", function()
    local grid = drawn.grid("..../.#.#/....", { diagonal = "cut" })
    assert.near(1 + 2 * ROOT_TWO, astar(grid, 1, 1, 4, 3).cost, 1e-7)
  end)

  it(
    "keeps a waypoint rather than clip a wall",
    function() assert.equal(3, #astar(drawn.grid ".../.#./...", 1, 1, 3, 2):smooth()) end
  )

  it("leaves nothing behind after a search", function()
    local grid = drawn.grid "..."
    assert.same({ 2, 2 }, { astar(grid, 1, 1, 3, 1).cost, astar(grid, 1, 1, 3, 1).cost })
  end)

  it("forgets the walls that a grid began with", function()
    local grid = drawn.grid "###/###/###"
    for y = 1, 3 do
      for x = 1, 3 do
        grid:set(x, y, ".")
      end
    end
    assert.equal(2, astar(grid, 1, 1, 3, 1).cost)
  end)

  it("walks out of a wall", function() assert.equal(2, astar(drawn.grid "#..", 1, 1, 3, 1).cost) end)

  it("gives one cell when the start is the goal", function()
    local path = astar(drawn.grid "...", 2, 1, 2, 1)
    assert.same({ "2,1", 0 }, { route(path), path.cost })
  end)

  it("takes x as the column and y as the row", function()
    local grid = drawn.grid "..../...."
    assert.equal("1,1 2,1 3,1 4,1", route(astar(grid, 1, 1, 4, 1)))
    assert.same({ nil, "outside" }, { astar(grid, 1, 1, 1, 4) })
  end)

  it(
    "goes round dear ground",
    function() assert.equal("1,1 1,2 2,2 3,2 3,1", route(astar(drawn.grid ".~./...", 1, 1, 3, 1))) end
  )

  it("goes out of its way for ground that costs less than 1", function()
    local path = astar(drawn.grid "...../=====", 1, 1, 5, 1)
    assert.same({ "1,1 1,2 2,2 3,2 4,2 5,2 5,1", 1.5 }, { route(path), path.cost })
  end)

  it("sums a range along the cheapest ways", function()
    local grid = drawn.grid ".~./..."
    local range = pathfind.range(grid, 1, 1, 4)
    assert.same({ 5, "0-4/123" }, { #range, drawn.costs(grid, range) })
  end)

  it("keeps two kinds of unit apart", function()
    local grid = drawn.grid ".~./..."
    local swimmer = grid:profile { costs = { ["~"] = 1 } }
    for _ = 1, 2 do
      assert.equal(4, astar(grid, 1, 1, 3, 1).cost)
      assert.equal(2, astar(swimmer, 1, 1, 3, 1).cost)
    end
  end)

  it("sees that a tower seals a diagonal gap", function()
    local grid = drawn.grid(".#./.../...", { diagonal = true })
    assert.is_true(grid:wouldBlock({ { 1, 2 } }, { { 1, 1 } }, { { 3, 3 } }))
  end)
end)
