local drawn = require "spec.support.drawn"
local pathfind = require "pathfind"

local astar, raises, route, walls = pathfind.astar, drawn.raises, drawn.route, drawn.walls

describe("a grid is made", function()
  it("from lists of tiles, strings, or one string", function()
    for _, rows in ipairs {
      { { 0, 1, 0 }, { 0, 0, 1 } },
      { { "0", "1", "0" }, { ".", ".", "#" } },
      { "010", "001" },
      { ".#.", { 0, 0, 1 } },
      ".#.\n..#",
    } do
      assert.equal(".#./..#", walls(pathfind.grid(rows)))
    end
  end)

  it("from a width and a height, filled with 0 or with `fill`", function()
    local grid = pathfind.grid(3, 2)
    assert.same({ ".../...", 0 }, { walls(grid), grid:get(3, 2) })
    assert.same({ 3, 2 }, { grid:getDimensions() })
    assert.equal("###/###", walls(pathfind.grid(3, 2, { fill = "#" })))
  end)

  it("with numbers, strings and booleans as tiles, which it gives back as they were", function()
    local tiles = { 7, -2.5, "grass", true, false }
    local grid = pathfind.grid(
      { tiles },
      { costs = { [7] = 2, [-2.5] = 3, grass = true, [true] = 4, [false] = false } }
    )
    for x, cost in ipairs { 2, 3, 1, 4, false } do
      assert.same({ tiles[x], cost }, { grid:get(x, 1), grid:getCost(x, 1) })
    end
  end)

  it("with one tile for each UTF-8 character", function()
    local grid = pathfind.grid({ "·█🌲" }, { costs = { ["·"] = 1, ["█"] = false, ["🌲"] = 3 } })
    assert.same({ ".#.", "🌲" }, { walls(grid), grid:get(3, 1) })
  end)

  it("with costs that replace the default ones whole", function()
    assert.equal("#.", walls(pathfind.grid({ { 0, 1 } }, { costs = { [0] = false, [1] = 1 } })))
    raises({ "#", "2", "1" }, pathfind.grid, { ".#" }, { costs = { ["."] = 1 } })
  end)

  it("with a costs function, which is asked once about each tile", function()
    local asked = {}
    local grid = pathfind.grid({ { 3, 0, 3 }, { 2, 3, 0 } }, {
      costs = function(tile)
        asked[#asked + 1] = tile
        return tile > 0 and tile
      end,
    })
    grid:set(1, 1, 8)
    grid:fill(2, 1, 2, 1, 8)
    grid:set(3, 2, 3)
    assert.same({ 3, 0, 2, 8 }, asked)
    assert.equal("888/233", drawn.costs(grid, grid))
  end)
end)

describe("editing a grid", function()
  local grid
  before_each(function() grid = drawn.grid "..../.~~./...." end)

  it("sets one tile or fills a rectangle", function()
    grid:set(1, 3, "#")
    grid:fill(3, 1, 2, 2, "#")
    assert.equal("..##/.~##/#...", drawn.picture(grid, function(x, y) return grid:get(x, y) end))
    assert.equal("blocked", route(astar(grid, 1, 1, 4, 1)))
  end)

  it("changes what the listed tiles cost, and no others", function()
    assert.equal(5, astar(grid, 1, 2, 4, 2).cost)
    grid:setCosts { ["~"] = 0.5, ["*"] = 7 }
    assert.equal(2, astar(grid, 1, 2, 4, 2).cost)
    grid:setCosts { ["~"] = false }
    grid:set(1, 1, "*")
    assert.equal("7111/1--1/1111", drawn.costs(grid, grid))
  end)

  it("puts an obstacle over a tile, and lifts it to restore the terrain", function()
    grid:setBlocked(2, 2, true)
    assert.same({ true, false, "~" }, { grid:isBlocked(2, 2), grid:getCost(2, 2), grid:get(2, 2) })
    grid:set(2, 2, "=")
    assert.is_false(grid:isWalkable(2, 2))
    grid:setBlocked(2, 2, false)
    assert.same({ false, 0.1 }, { grid:isBlocked(2, 2), grid:getCost(2, 2) })
  end)

  it("does not take a wall for an obstacle", function()
    grid:set(1, 1, "#")
    grid:setBlocked(1, 1, false)
    assert.same({ false, false }, { grid:isBlocked(1, 1), grid:isWalkable(1, 1) })
  end)

  it("adds a penalty to an open cell, until 0 clears it", function()
    grid:setPenalty(2, 1, 9)
    grid:setPenalty(2, 1, 2.5)
    assert.same({ 2.5, 3.5, 0 }, { grid:getPenalty(2, 1), grid:getCost(2, 1), grid:getPenalty(3, 1) })
    assert.equal(5.5, astar(grid, 1, 1, 4, 1).cost)
    grid:set(2, 1, "#")
    assert.is_false(grid:getCost(2, 1))
    grid:set(2, 1, "~")
    assert.equal(7.5, grid:getCost(2, 1))
    grid:setPenalty(2, 1, 0)
    assert.equal(5, grid:getCost(2, 1))
  end)
end)

describe("isReachable", function()
  it("follows a door as it shuts and opens", function()
    local grid = drawn.grid "..#../...../..#.."
    for _, shut in ipairs { true, false, true, false } do
      grid:setBlocked(3, 2, shut)
      assert.equal(not shut, grid:isReachable(1, 1, 5, 3))
    end
  end)

  it("lets a unit out of a wall on either side, without joining the sides", function()
    local grid = drawn.grid ".#."
    assert.same({ true, true }, { grid:isReachable(2, 1, 1, 1), grid:isReachable(2, 1, 3, 1) })
    assert.same({ false, false }, { grid:isReachable(1, 1, 2, 1), grid:isReachable(1, 1, 3, 1) })
  end)
end)

describe("wouldBlock", function()
  local grid
  before_each(function()
    grid = drawn.grid [[
      .....#.
      .###.#.
      .....#.
    ]]
  end)

  it("is false while one way is left, and true when all are taken", function()
    assert.is_false(grid:wouldBlock({ { 3, 1 } }, { { 1, 2 } }, { { 5, 2 } }))
    assert.is_true(grid:wouldBlock({ { 3, 1 }, { 3, 3 } }, { { 1, 2 } }, { { 5, 2 } }))
  end)

  it("is true for a cell on any `from`, or on the only `to`", function()
    assert.is_true(grid:wouldBlock({ { 3, 1 } }, { { 1, 2 }, { 3, 1 } }, { { 5, 2 } }))
    assert.is_true(grid:wouldBlock({ { 5, 2 } }, { { 1, 2 } }, { { 5, 2 } }))
  end)

  it("is content with any one `to`", function()
    local exits = { { 5, 2 }, { 2, 1 } }
    assert.is_false(grid:wouldBlock({ { 3, 1 }, { 3, 3 } }, { { 1, 2 } }, exits))
  end)

  it(
    "does not blame the cells for a `from` that is cut off already",
    function() assert.is_false(grid:wouldBlock({ { 7, 2 } }, { { 7, 1 } }, { { 5, 2 } })) end
  )

  it("changes nothing", function()
    grid:wouldBlock({ { 3, 1 }, { 3, 3 }, { 2, 2 } }, { { 1, 2 } }, { { 5, 2 } })
    assert.equal(".....#./.###.#./.....#.", walls(grid))
    assert.equal(6, astar(grid, 1, 2, 5, 2).cost)
  end)
end)

describe("nearestWalkable", function()
  it("gives the cell itself, or the nearest open one in a straight line", function()
    local grid = drawn.grid ".####/#####/#####/#####/###.#"
    assert.same({ 1, 1 }, { grid:nearestWalkable(1, 1) })
    assert.same({ 1, 1 }, { grid:nearestWalkable(3, 2) })
    assert.same({ 4, 5 }, { grid:nearestWalkable(4, 2) })
    assert.same({ 4, 5 }, { grid:nearestWalkable(900, 900) })
  end)

  it("gives nil where all is wall", function() assert.is_nil((drawn.grid("##/##"):nearestWalkable(1, 1))) end)
end)

describe("lineOfSight", function()
  it("is stopped by walls and obstacles, the two ends aside", function()
    local grid = drawn.grid "#.~.#/..#../....."
    assert.is_true(grid:lineOfSight(1, 1, 5, 1))
    assert.is_false(grid:lineOfSight(1, 2, 5, 2))
    assert.is_false(grid:lineOfSight(1, 3, 5, 1))
    grid:setBlocked(2, 1, true)
    assert.is_false(grid:lineOfSight(1, 1, 5, 1))
  end)

  it(
    "does not slip between two walls that meet at a corner",
    function() assert.is_false(drawn.grid(".#/#."):lineOfSight(1, 1, 2, 2)) end
  )

  it("is stopped by a cut, from both sides", function()
    local grid = drawn.grid "...."
    grid:cut(2, 1, 3, 1)
    assert.same({ false, false }, { grid:lineOfSight(1, 1, 4, 1), grid:lineOfSight(4, 1, 1, 1) })
  end)

  it("crosses water for a profile that does", function()
    local grid = drawn.grid(".~.", { costs = { ["."] = 1, ["~"] = false } })
    assert.is_false(grid:lineOfSight(1, 1, 3, 1))
    assert.is_true(grid:profile({ costs = { ["~"] = 1 } }):lineOfSight(1, 1, 3, 1))
  end)
end)

describe("prepare", function()
  local function withWall()
    local grid = pathfind.grid(40, 40)
    grid:fill(20, 1, 1, 39, 1)
    return grid
  end

  it("does it all at once, or a slice at a time", function()
    assert.is_true(withWall():prepare())
    local grid, slices = withWall(), 1
    while not grid:prepare(500) do
      slices = slices + 1
      assert.equal(117, astar(grid, 1, 1, 40, 1).cost)
      assert.is_true(slices < 1000)
    end
    assert.is_true(slices > 1)
  end)

  it("hides no short cut that opens afterwards", function()
    for cost, edit in pairs {
      [39] = function(grid) grid:set(20, 1, 0) end,
      [40] = function(grid) grid:setCosts { [1] = 2 } end,
      [3] = function(grid) grid:link(2, 1, 39, 1) end,
    } do
      local grid = withWall()
      grid:prepare()
      edit(grid)
      assert.equal(cost, astar(grid, 1, 1, 40, 1).cost)
    end
  end)

  it("hides no link whose end was blocked when the link was made", function()
    local grid = pathfind.grid(20, 20)
    grid:setBlocked(2, 2, true)
    grid:link(2, 2, 19, 19)
    grid:prepare()
    grid:setBlocked(2, 2, false)
    for x = 1, 10 do
      assert.equal(math.abs(x - 2) + 4, astar(grid, x, 1, 20, 20).cost)
      assert.equal(math.abs(x - 2) + 4, astar(grid, 20, 20, x, 1).cost)
    end
  end)

  it("copes with a map that has no open cell", function() assert.is_true(drawn.grid("##/##"):prepare()) end)
end)

describe("render", function()
  it("draws the map a row to a line, and marks only the path's cells", function()
    local grid = drawn.grid ".#./.../.#."
    assert.equal(".#.\n...\n.#.", (grid:render():gsub("\n$", "")))
    local marked = grid:render(astar(grid, 1, 1, 3, 1)):gsub("\n$", ""):gsub("[^.#\n]", "*")
    assert.equal("*#*\n***\n.#.", marked)
  end)
end)

describe("getMemory", function()
  it("counts what is made from a grid, until it is released", function()
    local grid = pathfind.grid(64, 64)
    local function use()
      local field = pathfind.field(grid, { { 1, 1 } })
      assert.equal(126, field:getCost(64, 64))
      local held = grid:getMemory()
      field:release()
      return held
    end
    local held, left = use(), grid:getMemory()
    assert.is_true(held > left + 64 * 64)
    assert.same({ held, left }, { use(), grid:getMemory() })
  end)
end)
