local drawn = require "spec.support.drawn"
local pathfind = require "pathfind"

local astar, route, walls = pathfind.astar, drawn.route, drawn.walls

describe("a profile", function()
  it("overrides costs tile by tile, and follows the grid for the rest", function()
    local grid = drawn.grid ".~#"
    local ghost = grid:profile { costs = { ["#"] = 2, ["~"] = false } }
    grid:setCosts { ["."] = 3, ["#"] = 9 }
    assert.same({ "359", "3-2" }, { drawn.costs(grid, grid), drawn.costs(ghost, ghost) })
  end)

  it("takes a costs function, which leaves a tile to the grid by giving nil", function()
    local grid = pathfind.grid({ { 1, 2, 3 } }, { costs = function(tile) return tile end })
    local wader = grid:profile { costs = function(tile) return tile % 2 == 0 and 1 or nil end }
    local child = wader:profile { costs = function(tile) return tile == 3 and 9 or nil end }
    assert.same({ "113", "119" }, { drawn.costs(wader, wader), drawn.costs(child, child) })
    grid:set(1, 1, 8)
    child:set(2, 1, 7)
    assert.equal("873", drawn.costs(grid, grid))
    assert.same({ "173", "179" }, { drawn.costs(wader, wader), drawn.costs(child, child) })
  end)

  it("keeps a change of its costs to itself", function()
    local grid = drawn.grid ".~"
    local swimmer = grid:profile {}
    swimmer:setCosts { ["~"] = 2 }
    assert.same({ "15", "12" }, { drawn.costs(grid, grid), drawn.costs(swimmer, swimmer) })
  end)

  it("shares edits with its grid, both ways", function()
    local grid = drawn.grid "...."
    local other = grid:profile {}
    assert.is_true(other:isReachable(1, 1, 4, 1))
    grid:set(2, 1, "#")
    other:setBlocked(3, 1, true)
    assert.same({ ".##.", ".##." }, { walls(grid), walls(other) })
    assert.is_false(other:isReachable(1, 1, 4, 1))
  end)

  it("keeps the grid's diagonal rule unless it has its own", function()
    local grid = drawn.grid("../..", { diagonal = true, diagonalCost = 1.5 })
    assert.equal(1.5, astar(grid:profile {}, 1, 1, 2, 2).cost)
    assert.equal(1, astar(grid:profile { diagonalCost = 1 }, 1, 1, 2, 2).cost)
    assert.equal(2, astar(grid:profile { diagonal = false }, 1, 1, 2, 2).cost)
  end)

  it("ignores only what it lists", function()
    local grid = drawn.grid "...../.###./....."
    local function costs(ignored) return astar(grid:profile { ignore = { ignored } }, 1, 1, 5, 1).cost end
    grid:setBlocked(3, 1, true)
    assert.same({ 4, 8 }, { costs "obstacles", costs "cuts" })
    grid:setBlocked(3, 1, false)
    grid:cut(2, 1, 3, 1)
    assert.same({ 4, 8 }, { costs "cuts", costs "penalties" })
    grid:restore(2, 1, 3, 1)
    grid:setPenalty(3, 1, 2)
    assert.same({ 4, 6 }, { costs "penalties", costs "links" })
    grid:link(1, 1, 5, 1)
    assert.same({ 6, 1 }, { costs "links", costs "obstacles" })
  end)
end)

describe("a big unit", function()
  it("stands where all its cells are open, and pays the dearest", function()
    local giant = drawn.grid("..~./..../#..."):profile { size = 2 }
    assert.equal("155-/-11-/----", drawn.costs(giant, giant))
  end)

  it("passes only gaps as wide as it is", function()
    local grid = drawn.grid [[
      ......
      ..##..
      ......
      ..#...
    ]]
    local giant = grid:profile { size = 2 }
    assert.equal("unreachable", route(astar(giant, 1, 1, 5, 1)))
    grid:set(3, 4, ".")
    assert.equal("1,1 1,2 1,3 2,3 3,3 4,3 5,3 5,2 5,1", route(astar(giant, 1, 1, 5, 1)))
  end)

  it("is held by a cut before any of its cells, and cannot stand across one", function()
    local grid = drawn.grid "..../...."
    local giant = grid:profile { size = 2 }
    grid:cut(2, 2, 3, 2)
    assert.equal(".#.#/####", walls(giant))
    assert.equal("unreachable", route(astar(giant, 1, 1, 3, 1)))
  end)

  it("goes down a ledge, but not up", function()
    local grid = drawn.grid "../../../.."
    local giant = grid:profile { size = 2 }
    grid:cut(2, 3, 2, 2, { oneWay = true })
    assert.same({ true, false }, { giant:isReachable(1, 1, 1, 3), giant:isReachable(1, 3, 1, 1) })
  end)

  it("measures from its nearest cell", function()
    local giant = drawn.grid("....../......"):profile { size = 2 }
    assert.equal("4,1", drawn.ending(astar(giant, 1, 1, 6, 2, { within = 1 })))
    assert.equal("5,1", drawn.ending(astar(giant, 1, 1, 6, 2, { closest = true })))
  end)

  it("keeps all its cells off those it must avoid", function()
    local giant = drawn.grid("...../....."):profile { size = 2 }
    assert.equal("unreachable", route(astar(giant, 1, 1, 4, 1, { avoid = { { 3, 2 } } })))
  end)

  it("sails a prepared map with a portal, a ledge and cells to avoid", function()
    local grid = drawn.grid [[
      ~~~~~~.~~~~~
      ~~~~~~.~~~~~
      ~~~~~~.~~~~~
      ~~~~~~.~~~~~
    ]]
    local boat = grid:profile { size = 2, costs = { ["~"] = 1, ["."] = false } }
    grid:link(5, 3, 8, 1, { cost = 2 })
    grid:cut(10, 1, 11, 1, { oneWay = true })
    boat:prepare()
    local path = astar(boat, 1, 3, 11, 1, { avoid = { { 3, 4 } } })
    assert.equal("1,3 1,2 2,2 3,2 4,2", route(path):sub(1, 19))
    assert.equal(6 + 2 + 5, path.cost)
  end)
end)
