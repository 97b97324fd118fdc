local drawn = require "spec.support.drawn"
local pathfind = require "pathfind"

local astar, route = pathfind.astar, drawn.route

describe("a link", function()
  local grid
  before_each(function() grid = drawn.grid "..#~." end)

  it("is one step, both ways, that costs 1 whatever it lands on", function()
    grid:link(2, 1, 4, 1)
    local path = astar(grid, 1, 1, 5, 1)
    assert.same({ "1,1 2,1 4,1 5,1", 3 }, { route(path), path.cost })
    assert.same(
      { false, false, true, false },
      { path:isLink(1), path:isLink(2), path:isLink(3), path:isLink(4) }
    )
    assert.equal(7, astar(grid, 5, 1, 1, 1).cost)
  end)

  it("takes a cost, and a later one replaces it", function()
    grid:link(2, 1, 4, 1, { cost = 0.25 })
    grid:link(2, 1, 4, 1, { cost = 8 })
    assert.equal(8, astar(grid, 2, 1, 4, 1).cost)
  end)

  it("can be one-way", function()
    grid:link(2, 1, 4, 1, { oneWay = true })
    assert.same({ true, false }, { grid:isReachable(1, 1, 5, 1), grid:isReachable(5, 1, 1, 1) })
    assert.equal("unreachable", route(astar(grid, 5, 1, 1, 1)))
  end)

  it("leads nowhere while its far end is blocked", function()
    grid:link(2, 1, 4, 1)
    grid:setBlocked(4, 1, true)
    assert.equal("unreachable", route(astar(grid, 1, 1, 5, 1)))
  end)

  it("is undone by restore, from either end", function()
    grid:link(2, 1, 4, 1)
    assert.is_true(grid:isReachable(1, 1, 5, 1))
    grid:restore(4, 1, 2, 1)
    assert.is_false(grid:isReachable(1, 1, 5, 1))
  end)

  it("is found when it lies behind the start", function()
    local open = pathfind.grid(100, 100, { diagonal = true })
    open:link(1, 50, 100, 50)
    assert.equal(19, astar(open, 10, 50, 91, 50).cost)
  end)
end)

describe("a cut", function()
  it("is a thin wall, until it is restored", function()
    local grid = drawn.grid "../.."
    grid:cut(1, 1, 2, 1)
    assert.equal("1,1 1,2 2,2 2,1", route(astar(grid, 1, 1, 2, 1)))
    assert.equal(3, astar(grid, 2, 1, 1, 1).cost)
    grid:restore(1, 1, 2, 1)
    assert.equal(1, astar(grid, 1, 1, 2, 1).cost)
  end)

  it("is a ledge when it is one-way", function()
    local grid = drawn.grid "./."
    grid:cut(1, 2, 1, 1, { oneWay = true })
    assert.equal("1,1 1,2", route(astar(grid, 1, 1, 1, 2)))
    assert.equal("unreachable", route(astar(grid, 1, 2, 1, 1)))
  end)

  it("has corners, as a wall has", function()
    for diagonal, length in pairs { [true] = 3, cut = 2 } do
      local grid = drawn.grid("../..", { diagonal = diagonal })
      grid:cut(1, 1, 2, 1)
      assert.equal(length, #astar(grid, 1, 1, 2, 2))
      grid:cut(1, 2, 2, 2)
      assert.equal("unreachable", route(astar(grid, 1, 1, 2, 2)))
    end
  end)

  it("can forbid a diagonal step alone", function()
    local grid = drawn.grid("../..", { diagonal = "squeeze" })
    grid:cut(1, 1, 2, 2)
    assert.same({ 3, 2 }, { #astar(grid, 1, 1, 2, 2), #astar(grid, 2, 1, 1, 2) })
  end)

  it("does not stop a link between the same cells", function()
    local grid = drawn.grid ".."
    grid:cut(1, 1, 2, 1)
    grid:link(1, 1, 2, 1, { cost = 4 })
    assert.equal(4, astar(grid, 1, 1, 2, 1).cost)
  end)
end)

describe("a loop over links, cuts or edges", function()
  local grid = pathfind.grid(40, 9)
  for _, x in ipairs { 1, 5, 8, 39 } do
    grid:link(x, 3, x + 1, 3, { oneWay = true })
    grid:cut(x, 3, x + 1, 3, { oneWay = true })
    grid:setEdge(x, 3, x + 1, 3, 0)
  end

  for _, name in ipairs { "links", "cuts", "edges" } do
    it("can be limited to the " .. name .. " with an end in a rectangle", function()
      local function starts(...)
        local found, nextEntry = {}, grid[name](grid, ...)
        for x in nextEntry do
          found[#found + 1] = x
        end
        return table.concat(found, " ")
      end
      assert.equal("1 5 8 39", starts())
      assert.equal("1 5 8 39", starts(-50, -50, 500, 500))
      assert.equal("5 8", starts(6, 3, 3, 1))
      assert.equal("", starts(6, 4, 3, 6) .. starts(6, 3, 0, 1) .. starts(99, 3, 5, 1) .. starts(-9, 3, 5, 1))
    end)
  end
end)
