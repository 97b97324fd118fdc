local drawn = require "spec.support.drawn"
local pathfind = require "pathfind"

local astar, ending, route = pathfind.astar, drawn.ending, drawn.route

describe("astar says why there is no path:", function()
  for reason, call in pairs {
    outside = { 6 },
    blocked = { 4 },
    unreachable = { 5 },
    limit = { 3, { maxCost = 1.999 } },
  } do
    it(
      reason,
      function() assert.same({ nil, reason }, { astar(drawn.grid "...#.", 1, 1, call[1], 1, call[2]) }) end
    )
  end
end)

describe("closest", function()
  it("answers each of the four reasons with a partial path", function()
    local grid = drawn.grid "...#."
    for x, maxCost in pairs { [9] = 99, [4] = 99, [5] = 99 } do
      local path = astar(grid, 1, 1, x, 1, { closest = true, maxCost = maxCost })
      assert.same({ "1,1 2,1 3,1", true }, { route(path), path.partial })
    end
    local path = astar(grid, 1, 1, 3, 1, { closest = true, maxCost = 1 })
    assert.same({ "1,1 2,1", true }, { route(path), path.partial })
  end)

  it(
    "changes nothing when the goal can be had",
    function() assert.is_false(astar(drawn.grid "...", 1, 1, 3, 1, { closest = true }).partial) end
  )

  it("stops at the foot of a plateau that ledges guard", function()
    local grid = pathfind.grid(60, 60)
    for i = 20, 40 do
      for _, ledge in ipairs { { 19, i, 20, i }, { 41, i, 40, i }, { i, 19, i, 20 }, { i, 41, i, 40 } } do
        grid:cut(ledge[1], ledge[2], ledge[3], ledge[4], { oneWay = true })
      end
    end
    local path = astar(grid, 1, 30, 33, 30, { closest = true })
    assert.same({ 62, true, 41, 30 }, { path.cost, path.partial, path:get(#path) })
    assert.equal(3, astar(grid, 30, 30, 33, 30).cost)
  end)

  it("stops outside a ring of enemies on a wide map", function()
    local grid = pathfind.grid(200, 200, { diagonal = true, diagonalCost = 2 })
    local ring = { { 99, 100 }, { 101, 100 }, { 100, 99 }, { 100, 101 } }
    assert.same({ nil, "unreachable" }, { astar(grid, 90, 90, 100, 100, { avoid = ring }) })
    assert.equal(18, astar(grid, 90, 90, 100, 100, { avoid = ring, closest = true }).cost)
    assert.equal(20, astar(grid, 90, 90, 100, 100).cost)
  end)

  it("goes by the straight line, however long the walk", function()
    local grid = drawn.grid [[
      ..##.#.
      .#####.
      .......
    ]]
    assert.equal("7,1", ending(astar(grid, 1, 1, 6, 1, { closest = true })))
  end)

  it("takes the cheapest of cells that are equally near", function()
    local grid = drawn.grid ".../.#~/..."
    assert.equal("2,3", ending(astar(grid, 3, 3, 2, 2, { closest = true })))
  end)

  it(
    "stays put when that is best",
    function() assert.equal("1,1", route(astar(drawn.grid ".#.", 1, 1, 3, 1, { closest = true }))) end
  )
end)

describe("within", function()
  it("stops beside a goal that may be blocked, and at its corner from 1.5", function()
    local grid = drawn.grid ".../.../..#"
    assert.equal(3, astar(grid, 1, 1, 3, 3, { within = 1 }).cost)
    assert.equal("2,2", ending(astar(grid, 1, 1, 3, 3, { within = 1.5 })))
    assert.is_false(astar(grid, 1, 1, 3, 3, { within = 1 }).partial)
  end)

  it(
    "does not move a unit that is near enough",
    function() assert.equal("1,1", route(astar(drawn.grid ".#.", 1, 1, 3, 1, { within = 2 }))) end
  )

  it("measures by the metric", function()
    local grid = pathfind.grid(9, 9)
    for metric, cost in pairs { manhattan = 13, euclidean = 12, chebyshev = 10 } do
      assert.equal(cost, astar(grid, 1, 1, 9, 9, { within = 3, metric = metric }).cost)
    end
  end)

  it("counts steps on hexagons", function()
    local grid = pathfind.grid(9, 9, { hex = "odd-r" })
    assert.equal(astar(grid, 1, 1, 9, 9).cost - 7, astar(grid, 1, 1, 9, 9, { within = 7 }).cost)
  end)

  it("also needs a clear line with `sight`, as a profile may judge it", function()
    local grid = drawn.grid "..#../..#../....."
    local overWalls = grid:profile { costs = { ["#"] = 1 } }
    assert.equal(0, astar(grid, 2, 1, 4, 1, { within = 2, sight = overWalls }).cost)
    assert.equal("4,3", ending(astar(grid, 2, 1, 4, 1, { within = 2, sight = true })))
  end)
end)

describe("maxCost", function()
  it("allows a path of exactly that cost", function()
    assert.equal(0.3, astar(drawn.grid "====", 1, 1, 4, 1, { maxCost = 0.3 }).cost)
    assert.equal(0, astar(drawn.grid "..", 1, 1, 1, 1, { maxCost = 0 }).cost)
    assert.equal(1, astar(drawn.grid "..", 1, 1, 2, 1, { maxCost = math.huge }).cost)
  end)
end)

describe("avoid", function()
  it("blocks cells for one search only", function()
    local grid = drawn.grid ".../..."
    assert.equal(4, astar(grid, 1, 1, 3, 1, { avoid = { { 2, 1 } } }).cost)
    assert.equal("unreachable", route(astar(grid, 1, 1, 3, 1, { avoid = { { 2, 1 }, { 2, 2 } } })))
    assert.equal(2, astar(grid, 1, 1, 3, 1).cost)
  end)

  it(
    "gives them corners",
    function()
      assert.equal(
        4,
        astar(drawn.grid(".../...", { diagonal = true }), 1, 1, 3, 1, { avoid = { { 2, 1 } } }).cost
      )
    end
  )

  it("may list the start, a cell twice, and cells off the map", function()
    local grid = drawn.grid ".../..."
    assert.equal(4, astar(grid, 1, 1, 3, 1, { avoid = { { 1, 1 }, { 2, 1 }, { 2, 1 }, { 0, 9 } } }).cost)
    assert.equal(".../...", drawn.walls(grid))
  end)
end)

describe("passOnly", function()
  it("lets a unit through an ally, but not stop on it", function()
    local grid, ally = drawn.grid "....", { { 3, 1 } }
    assert.equal(3, astar(grid, 1, 1, 4, 1, { passOnly = ally }).cost)
    assert.equal("blocked", route(astar(grid, 1, 1, 3, 1, { passOnly = ally })))
    assert.equal("2,1", ending(astar(grid, 1, 1, 3, 1, { passOnly = ally, closest = true })))
    assert.equal("4,1", ending(astar(grid, 1, 1, 4, 1, { passOnly = ally, within = 1 })))
  end)
end)

describe("nearest", function()
  it("gives the path to the cheapest goal, and its index", function()
    local path, index =
      pathfind.nearest(drawn.grid ".~....#.", 3, 1, { { 1, 1 }, { 8, 1 }, { 6, 1 }, { 7, 1 }, { 0, 0 } })
    assert.same({ "3,1 4,1 5,1 6,1", 3 }, { route(path), index })
  end)

  it("takes the options of astar", function()
    local path, index = pathfind.nearest(drawn.grid "#....#", 4, 1, { { 1, 1 }, { 6, 1 } }, { within = 1 })
    assert.same({ "4,1 5,1", 2 }, { route(path), index })
  end)

  it("finds nothing among no goals, or goals that are cut off", function()
    assert.same({ nil, "unreachable" }, { pathfind.nearest(drawn.grid ".#.", 1, 1, {}) })
    assert.same({ nil, "unreachable" }, { pathfind.nearest(drawn.grid ".#.", 1, 1, { { 2, 1 }, { 3, 1 } }) })
  end)

  it("copes with every cell being a goal", function()
    local goals = {}
    for i = 0, 2999 do
      goals[i + 1] = { 100 - i % 60, 1 + math.floor(i / 60) }
    end
    assert.equal(60, select(2, pathfind.nearest(pathfind.grid(100, 50), 1, 1, goals)))
  end)
end)

describe("a large unit's goal", function()
  it("is covered where its top left corner does not fit", function()
    local grid = pathfind.grid { "......", "......", "......", "######" }
    local ogre = grid:profile { size = 2 }
    local field = pathfind.field(ogre, { { 5, 3 } })
    local path = pathfind.astar(ogre, 1, 1, 5, 3)
    assert.same({ false, 4, 2 }, { path.partial, path:get(#path) })
    assert.same({ 4, true }, { field:getCost(1, 1), ogre:isReachable(1, 1, 5, 3) })
    assert.same({ nil, "blocked" }, { pathfind.astar(ogre, 1, 1, 5, 4) })
    grid:fill(1, 4, 6, 1, ".")
    assert.same({ 6, 6 }, { field:getCost(1, 1), pathfind.astar(ogre, 1, 1, 5, 3).cost })
  end)
end)

describe("a path over hexagons", function()
  it("keeps to the straight line between its ends", function()
    for _, hex in ipairs { "odd-r", "even-r" } do
      local grid = pathfind.grid(15, 15, { hex = hex })
      for _, column in ipairs { 1, 8, 15 } do
        for _, path in ipairs {
          pathfind.astar(grid, column, 1, column, 15),
          pathfind.field(grid, { { column, 15 } }):getPath(column, 1),
          pathfind.range(grid, column, 1, 14):getPath(column, 15),
        } do
          assert.equal(14, path.cost)
          for _, x in path:points() do
            assert.near(column, x, 1)
          end
        end
      end
    end
  end)
end)

describe("costs in thirds and sixths", function()
  it("add up exactly, while others are rounded to a thousandth", function()
    for cost, total in pairs { [2 / 3] = 4, [1 / 6] = 1, [0.1234] = 0.738 } do
      local grid = pathfind.grid(9, 1, { costs = { [0] = cost } })
      assert.equal(total, pathfind.astar(grid, 1, 1, 7, 1).cost)
      assert.equal(7, #pathfind.range(grid, 1, 1, total))
    end
  end)
end)
