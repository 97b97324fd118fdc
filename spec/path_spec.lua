local drawn = require "spec.support.drawn"
local pathfind = require "pathfind"

local astar, raises, route = pathfind.astar, drawn.raises, drawn.route

describe("a path", function()
  local grid, path
  before_each(function()
    grid = drawn.grid ".~./##."
    path = astar(grid, 1, 1, 3, 2)
  end)

  it("holds every cell, with the cost up to it", function()
    assert.same({ 4, 7, false }, { #path, path.cost, path.partial })
    assert.equal("1,1 2,1 3,1 3,2", route(path))
    assert.same({ 3, 1 }, { path:get(3) })
    assert.same({ 7, 0, 6, 5 }, { path:getCost(4), path:getCost(1), path:getCost(3), path:getCost(2) })
  end)

  it("turns into tables", function()
    assert.same({ { x = 1, y = 1 }, { x = 2, y = 1 }, { x = 3, y = 1 }, { x = 3, y = 2 } }, path:toTable())
    assert.same({ 1, 1, 2, 1, 3, 1, 3, 2 }, path:toArray())
  end)

  it("fills an array that is given, and leaves nothing of a longer path in it", function()
    local into = path:toArray()
    assert.equal(into, astar(grid, 3, 2, 3, 1):toArray(into))
    assert.same({ 3, 2, 3, 1 }, into)
  end)

  it("cannot be indexed, and says what to use", function()
    raises({ "get", "points" }, function() return path[1] end)
  end)

  it("cannot be written to", function()
    assert.has_error(function() path.cost = 1 end)
  end)

  it("is a snapshot that outlasts edits and its grid", function()
    grid:fill(1, 1, 3, 2, "#")
    grid:release()
    assert.same({ "1,1 2,1 3,1 3,2", 7 }, { route(path), path.cost })
    assert.equal("1,1 2,1", route(path:truncate(5)))
  end)

  it("can be walked by two loops at once", function()
    local count = 0
    for i, x in path:points() do
      for _ in path:points() do
        count = count + 1
      end
      assert.equal(x, (path:get(i)))
    end
    assert.equal(16, count)
  end)
end)

describe("truncate", function()
  it("gives a new path as far as the budget goes", function()
    local path = astar(drawn.grid "..~..", 1, 1, 5, 1)
    for budget, length in pairs { [0] = 1, [1] = 2, [5.999] = 2, [6] = 3, [8] = 5, [math.huge] = 5 } do
      local part = path:truncate(budget)
      assert.same({ length, path:getCost(length) }, { #part, part.cost })
    end
    assert.equal(5, #path)
  end)

  it("backs off cells where the unit may not stop, a second time too", function()
    local path = astar(drawn.grid "......", 1, 1, 6, 1, { passOnly = { { 3, 1 }, { 4, 1 } } })
    assert.equal("1,1 2,1", route(path:truncate(3)))
    assert.equal("1,1 2,1", route(path:truncate(4):truncate(2)))
  end)

  it(
    "fits three steps of 0.1 in 0.3",
    function() assert.equal(4, #astar(drawn.grid "======", 1, 1, 6, 1):truncate(0.3)) end
  )
end)

describe("smooth", function()
  it("leaves two points on open ground, at their true distance", function()
    for _, options in ipairs { {}, { diagonal = true }, { diagonal = "cut", diagonalCost = 1 } } do
      local smooth = astar(pathfind.grid(13, 6, options), 1, 1, 13, 6):smooth()
      assert.equal("1,1 13,6", route(smooth))
      assert.near(13, smooth.cost, 1e-6)
    end
    assert.equal(2, #astar(pathfind.grid(13, 9, { hex = "odd-q" }), 2, 2, 12, 5):smooth())
    assert.equal(2, #astar(pathfind.grid(9, 9, { hex = "odd-r" }), 1, 1, 1, 9):smooth(), "along the rim")
  end)

  it(
    "charges each cell for the length of line in it",
    function() assert.near(0.5 + 5 + 0.05, astar(drawn.grid ".~=", 1, 1, 3, 1):smooth().cost, 1e-6) end
  )

  it("does not straighten a path through dearer ground", function()
    local smooth = astar(drawn.grid ".~~~./.~~~./.....", 1, 1, 5, 1):smooth()
    assert.is_true(#smooth > 2 and smooth.cost <= 8)
  end)

  it("goes round cuts and avoided cells as round walls", function()
    local grid = drawn.grid "...../....."
    assert.is_true(#astar(grid, 1, 1, 5, 1, { avoid = { { 3, 1 } } }):smooth() > 2)
    grid:cut(2, 1, 3, 1)
    assert.is_true(#astar(grid, 1, 1, 5, 1):smooth() > 2)
  end)

  it("keeps both ends of a link", function()
    local grid = drawn.grid "...#..."
    grid:link(3, 1, 5, 1, { cost = 3 })
    local smooth = astar(grid, 1, 1, 7, 1):smooth()
    assert.same({ "1,1 3,1 5,1 7,1", true }, { route(smooth), smooth:isLink(3) })
    assert.near(7, smooth.cost, 1e-6)
  end)

  it("leaves a path of one cell, or one already smoothed, as it is", function()
    local grid = drawn.grid "..../.##./...."
    assert.equal("1,1", route(astar(grid, 1, 1, 1, 1):smooth()))
    local smooth = astar(grid, 1, 1, 4, 3):smooth()
    assert.equal(route(smooth), route(smooth:smooth()))
  end)

  it(
    "keeps a path partial",
    function() assert.is_true(astar(drawn.grid "...#", 1, 1, 4, 1, { closest = true }):smooth().partial) end
  )
end)
