local drawn = require "spec.support.drawn"
local pathfind = require "pathfind"

local costs, route = drawn.costs, drawn.route

describe("a field", function()
  it("knows the cheapest way from every cell to the nearest goal", function()
    local grid = drawn.grid "..~...."
    local field = pathfind.field(grid, { { 1, 1 }, { 7, 1 } })
    assert.equal("0123210", costs(grid, field))
    assert.same({ 5, 1 }, { field:next(4, 1) })
    assert.equal("3,1 2,1 1,1", route(field:getPath(3, 1)))
  end)

  it("has no next cell on a goal, and nothing at all where there is no way", function()
    local field = pathfind.field(drawn.grid "..#.", { { 1, 1 } })
    assert.is_nil(field:next(1, 1))
    assert.equal("1,1", route(field:getPath(1, 1)))
    assert.is_nil(field:next(4, 1))
    assert.is_nil(field:getCost(4, 1))
    assert.same({ nil, "unreachable" }, { field:getPath(4, 1) })
  end)

  it("leads out of a wall", function()
    local grid = drawn.grid "..##"
    assert.equal("012-", costs(grid, pathfind.field(grid, { { 1, 1 } })))
  end)

  it("follows edits", function()
    local grid = drawn.grid ".../..."
    local field = pathfind.field(grid, { { 1, 1 } })
    assert.equal("012/123", costs(grid, field))
    grid:set(2, 1, "~")
    assert.equal("014/123", costs(grid, field))
    grid:link(3, 2, 1, 1, { oneWay = true })
    assert.equal("012/121", costs(grid, field))
    grid:setCosts { ["."] = 2 }
    assert.equal("023/231", costs(grid, field))
  end)

  it("is made even for goals that cannot be had, and counts one once it opens", function()
    local grid = drawn.grid "..#"
    local field = pathfind.field(grid, { { 3, 1 }, { 9, 9 } })
    assert.is_nil(field:getCost(1, 1))
    grid:set(3, 1, ".")
    assert.equal("210", costs(grid, field))
    assert.equal("---", costs(grid, pathfind.field(grid, {})))
  end)

  it("is right about one-way moves", function()
    local grid = drawn.grid "..."
    grid:cut(1, 1, 2, 1, { oneWay = true })
    assert.equal("012", costs(grid, pathfind.field(grid, { { 1, 1 } })))
    assert.equal("-10", costs(grid, pathfind.field(grid, { { 3, 1 } })))
  end)

  it("ends at maxCost, and begins within reach of a goal", function()
    local grid = drawn.grid "#......"
    local field = pathfind.field(grid, { { 1, 1 } }, { within = 2, maxCost = 3 })
    assert.equal("00123-", costs(grid, field):sub(2))
  end)

  it("takes new goals", function()
    local grid = drawn.grid "...."
    local field = pathfind.field(grid, { { 1, 1 } }, { maxCost = 2 })
    assert.equal("012-", costs(grid, field))
    field:setGoals { { 4, 1 } }
    assert.equal("-210", costs(grid, field))
  end)

  it("answers alike whatever it was asked before", function()
    local grid = pathfind.grid(60, 60, { diagonal = true })
    grid:fill(20, 5, 1, 50, 1)
    local asked, untouched = pathfind.field(grid, { { 3, 30 } }), pathfind.field(grid, { { 3, 30 } })
    asked:getCost(10, 30)
    grid:fill(10, 20, 11, 1, 1)
    asked:getCost(60, 60)
    assert.equal(route(untouched:getPath(25, 31)), route(asked:getPath(25, 31)))
    assert.equal(pathfind.astar(grid, 25, 31, 3, 30).cost, asked:getCost(25, 31))
  end)

  it("follows one of many goals as it moves", function()
    local grid, goals = pathfind.grid(100, 1), {}
    for i = 1, 20 do
      goals[i] = { i * 5, 1 }
    end
    local field = pathfind.field(grid, goals, { within = 1 })
    assert.equal("1000110001100011", costs(grid, field):sub(3, 18))
    goals[2] = { 7, 1 }
    field:setGoals(goals)
    assert.equal("1000001232100011", costs(grid, field):sub(3, 18))
  end)

  it("keeps the last thousandth beside the highest costs", function()
    local grid = pathfind.grid(40, 9, { costs = { [0] = 0.001, 10000 }, diagonal = true })
    grid:fill(11, 1, 20, 9, 1)
    local field = pathfind.field(grid, { { 1, 5 } })
    assert.equal(200000.019, field:getCost(40, 5))
    assert.equal(200000.019, pathfind.range(grid, 1, 5, math.huge):getCost(40, 5))
  end)

  it("takes little memory with a small maxCost", function()
    local grid = pathfind.grid(500, 500)
    grid:isReachable(1, 1, 2, 2)
    local before = grid:getMemory()
    assert.equal(6, pathfind.field(grid, { { 250, 250 } }, { maxCost = 6 }):getCost(253, 253))
    assert.is_true(grid:getMemory() - before < 20000)
  end)

  it("catches up with any number of edits", function()
    local grid = pathfind.grid(30, 30)
    local field = pathfind.field(grid, { { 1, 1 } })
    assert.equal(29, field:getCost(30, 1))
    grid:fill(15, 1, 1, 29, 1)
    for i = 1, 5000 do
      grid:setBlocked(5, 20, i % 2 == 1)
    end
    assert.equal(87, field:getCost(30, 1))
  end)
end)

describe("a range", function()
  it("holds where a unit can end its move, its own cell included", function()
    local grid = drawn.grid "..#./.~../...."
    local range = pathfind.range(grid, 1, 1, 4)
    assert.same({ 6, "01--/1---/234-" }, { #range, costs(grid, range) })
    assert.equal("1,1 1,2 1,3 2,3", route(range:getPath(2, 3)))
    assert.is_nil((range:getPath(4, 3)))
    local total = 0
    for x, y, cost in range:cells() do
      assert.equal(range:getCost(x, y), cost)
      total = total + cost
    end
    assert.equal(11, total)
  end)

  it(
    "is the unit's own cell alone for a budget of 0, even in a wall",
    function() assert.equal(1, #pathfind.range(drawn.grid "#..", 1, 1, 0)) end
  )

  it("goes through allies and round enemies", function()
    local grid = drawn.grid "..../...."
    local range = pathfind.range(grid, 1, 1, 3, { passOnly = { { 2, 1 }, { 1, 1 } }, avoid = { { 1, 2 } } })
    assert.equal("0-23/-23-", costs(grid, range))
    assert.equal("1,1 2,1 3,1", route(range:getPath(3, 1)))
  end)

  it(
    "fits ten steps at 0.1 in a budget of 1",
    function() assert.equal(11, #pathfind.range(drawn.grid "=============", 1, 1, 1)) end
  )

  it("is a snapshot", function()
    local grid = drawn.grid "...."
    local range = pathfind.range(grid, 1, 1, 2)
    grid:set(2, 1, "#")
    assert.same({ "012-", "1,1 2,1 3,1" }, { costs(grid, range), route(range:getPath(3, 1)) })
  end)
end)
