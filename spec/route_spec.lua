local drawn = require "spec.support.drawn"
local pathfind = require "pathfind"

local raises, route = drawn.raises, pathfind.route

--- A route's points to three decimals, with `>` before the end of a link; or why there is none.
local function shown(found, reason)
  if not found then return reason end
  local points = {}
  for i, x, y in found:points() do
    local point = ("%g,%g"):format(math.floor(x * 1000 + 0.5) / 1000, math.floor(y * 1000 + 0.5) / 1000)
    points[i] = (found:isLink(i) and ">" or "") .. point
  end
  return table.concat(points, " ") .. (found.partial and " partial" or "")
end

describe("pathfind.route", function()
  it("goes straight across open ground, from and to exactly the given positions", function()
    local found = route(pathfind.grid(9, 9, { cellSize = 7.3, origin = { 0.1, -3 } }), 0.7, 1.1, 50.3, 9.9)
    assert.same({ 0.7, 1.1, 50.3, 9.9 }, found:toArray())
    assert.near(math.sqrt(49.6 ^ 2 + 8.8 ^ 2), found.length, 1e-9)
    assert.equal("1.5,1.5", shown(route(pathfind.grid(3, 3), { 1.5, 1.5 }, { x = 1.5, y = 1.5 })))
    assert.same({ 0, 0, 3, 3 }, route(pathfind.grid(3, 3), 0, 0, 3, 3):toArray())
  end)

  it("bends at the corners of walls, and not at the centres of cells", function()
    local grid = drawn.grid "..#.../..#.../..#.#./....#."
    assert.equal("0.5,0.5 2,3 3,3 4,2 5,2 5.5,3.5", shown(route(grid, 0.5, 0.5, 5.5, 3.5)))
  end)

  it("passes an obstacle on the side that is shorter from where in its cell it starts", function()
    local grid = drawn.grid ".../.#./..."
    assert.equal("0.5,1.2 1,1 2,1 2.5,1.2", shown(route(grid, 0.5, 1.2, 2.5, 1.2)))
    assert.equal("0.5,1.8 1,2 2,2 2.5,1.8", shown(route(grid, 0.5, 1.8, 2.5, 1.8)))
  end)

  it("never passes between walls that meet at a corner", function()
    for _, diagonal in ipairs { false, true, "cut", "squeeze" } do
      assert.equal(
        "unreachable",
        shown(route(drawn.grid(".#/#.", { diagonal = diagonal }), 0.5, 0.5, 1.5, 1.5))
      )
    end
  end)

  it("takes the gap that its square fits, whatever the profile's size", function()
    local grid = drawn.grid "......../......../#.####../......../........"
    for _, view in ipairs { grid, grid:profile { size = 2, diagonal = true } } do
      assert.equal("1.5,1 1.5,4", shown(route(view, 1.5, 1, 1.5, 4, { radius = 0.5 })))
      assert.is_true(route(view, 1.5, 1, 1.5, 4, { radius = 0.51 }).length > 10)
    end
    assert.equal("unreachable", shown(route(grid, 1.5, 1, 1.5, 4, { radius = 1.01 })))
  end)

  it("rounds a corner on about the circle's arc", function()
    for _, radius in ipairs { 0.25, 0.5, 1 } do
      local grid = drawn.grid "...../...../###../###../###.."
      local found = route(grid, 1, 2 - radius, 3 + radius, 4, { radius = radius })
      assert.near(4 + math.pi / 2 * radius, found.length, 0.09 * radius)
    end
  end)

  it("goes round the end of a cut, and over a ledge only downward", function()
    local grid = drawn.grid "../.."
    grid:cut(1, 2, 1, 1, { oneWay = true })
    assert.equal("0.5,0.5 0.5,1.5", shown(route(grid, 0.5, 0.5, 0.5, 1.5, { radius = 0.4 })))
    assert.equal("0.5,1.5 1,1 1,1 0.5,0.5", shown(route(grid, 0.5, 1.5, 0.5, 0.5)))
    assert.equal("0.5,1.5 0.5,0.5", shown(route(grid:profile { ignore = { "cuts" } }, 0.5, 1.5, 0.5, 0.5)))
  end)

  it("goes tight round dear ground, unless crossing is cheaper", function()
    assert.equal("0.5,0.5 2,2 3,2 4.5,0.5", shown(route(drawn.grid "..~../..~../.....", 0.5, 0.5, 4.5, 0.5)))
    assert.equal("0.5,0.5 2.5,0.5", shown(route(drawn.grid ".~./.~./.~./.~./...", 0.5, 0.5, 2.5, 0.5)))
  end)

  it("keeps to a road", function()
    local grid = drawn.grid "====/...=/...=/...="
    assert.equal("0.5,0.5 3,1 3.5,3.5", shown(route(grid, 0.5, 0.5, 3.5, 3.5)))
  end)

  it("takes a link, which adds no length", function()
    local grid = drawn.grid "..#../..#.."
    grid:link(2, 1, 4, 2, { oneWay = true })
    local found = route(grid, 0.5, 0.5, 4.5, 1.5)
    assert.equal("0.5,0.5 1.5,0.5 >3.5,1.5 4.5,1.5", shown(found))
    assert.same({ 2, 1.25, 0.5 }, { found.length, found:getPosition(0.75) })
    assert.same({ 3.5, 1.5 }, { found:getPosition(1) })
    assert.equal("1.5,0.5 >3.5,1.5", shown(route(grid, 1.5, 0.5, 3.5, 1.5)))
    assert.equal("unreachable", shown(route(grid, 4.5, 1.5, 0.5, 0.5)))
  end)

  it("follows edits, and the prices of its own profile as they change", function()
    local grid = drawn.grid ".~."
    local walker = grid:profile { costs = { ["~"] = false, new = false } }
    assert.equal("unreachable", shown(route(walker, 0.5, 0.5, 2.5, 0.5)))
    walker:setCosts { ["~"] = 1 }
    assert.equal(2, route(walker, 0.5, 0.5, 2.5, 0.5).length)
    grid:setCosts { new = 1 }
    grid:set(2, 1, "new")
    assert.equal("unreachable", shown(route(walker, 0.5, 0.5, 2.5, 0.5)))
    assert.equal(2, route(grid, 0.5, 0.5, 2.5, 0.5).length)
  end)

  it("frees its hidden profiles with the grid", function()
    local grid = pathfind.grid(64, 64)
    route(grid, 2, 2, 60, 60)
    local before, profile = grid:getMemory(), grid:profile {}
    route(profile, 2, 2, 60, 60, { radius = 1 })
    assert.is_true(grid:getMemory() > before + 64 * 64)
    profile:release()
    assert.is_true(grid:getMemory() < before + 64 * 64)
  end)

  it("first moves out an end that is in a wall or too near one", function()
    local grid = drawn.grid "#...#"
    assert.equal("1.25,0.5 3.75,0.5", shown(route(grid, 0.9, 0.5, 3.9, 0.5, { radius = 0.25 })))
    assert.equal("2,0.5 3.75,0.5 partial", shown(route(grid, 2, 0.5, 4.2, 0.5, { radius = 0.25 })))
  end)

  it("says why there is none", function()
    local grid = drawn.grid "...#."
    assert.equal("outside", shown(route(grid, -1, 0.5, 2, 0.5)))
    assert.equal("outside", shown(route(grid, 1, 0.5, 1e300, 0.5)))
    assert.equal("unreachable", shown(route(grid, 1, 0.5, 4.5, 0.5)))
    assert.equal("limit", shown(route(grid, 0.5, 0.5, 2.5, 0.5, { maxCost = 1 })))
    assert.equal("blocked", shown(route(grid, 0.5, 0.5, 2.5, 0.5, { avoid = { { 3, 1 } } })))
  end)

  it("goes as near as it can with closest", function()
    local grid, options = drawn.grid "...#.", { closest = true, radius = 0.25 }
    assert.equal("1,0.5 2.75,0.5 partial", shown(route(grid, 1, 0.5, 4.5, 0.5, options)))
    assert.equal("1,0.5 0.25,0.5 partial", shown(route(grid, 1, 0.5, -7, 0.5, options)))
    options.maxCost = 1
    assert.equal("0.5,0.5 1.75,0.5 partial", shown(route(grid, 0.5, 0.5, 2.5, 0.5, options)))
  end)

  it("ends within a distance, on the line to the goal, or across a wall from it", function()
    assert.equal("0.5,0.5 8.5,6.5", shown(route(pathfind.grid(20, 20), 0.5, 0.5, 12.5, 9.5, { within = 5 })))
    local grid = drawn.grid "...#."
    assert.equal("0.5,0.5 2.8,0.5", shown(route(grid, 0.5, 0.5, 4.5, 0.5, { within = 1.7 })))
    assert.equal("0.5,0.5 2.4,0.5", shown(route(grid, 0.5, 0.5, 3.4, 0.5, { within = 1 })))
    assert.equal("unreachable", shown(route(grid, 0.5, 0.5, 4.5, 0.5, { within = 1.4 })))
  end)

  it("goes tight round avoided cells", function()
    local options = { avoid = { { 2, 1 } } }
    assert.equal("0.5,0.5 1,1 2,1 2.5,0.5", shown(route(drawn.grid ".../...", 0.5, 0.5, 2.5, 0.5, options)))
  end)

  it("measures across the screen where cells are not square", function()
    local flat = pathfind.grid(9, 9, { cellSize = { 32, 16 } })
    assert.same({ 64, 64 }, { route(flat, 16, 8, 80, 8).length, route(flat, 16, 8, 16, 40).length })
    local isometric = pathfind.grid(9, 9, { cellSize = { 64, 32 }, isometric = true })
    assert.near(128, route(isometric, -64, 144, 64, 144).length, 1e-9)
    assert.near(128, route(isometric, 0, 100, 0, 164).length, 1e-9)
    assert.equal("-64,144 54,144", shown(route(isometric, -64, 144, 64, 144, { within = 10 })))
  end)

  it("refuses bad arguments", function()
    local grid = pathfind.grid(9, 9, { cellSize = 10 })
    raises({ "route", "hex" }, route, pathfind.grid(9, 9, { hex = "odd-r" }), 1, 1, 2, 2)
    raises({ "y of the goal", "finite", "NaN" }, route, grid, 1, 1, 2, 0 / 0)
    raises({ "the start", "pathfind.agent" }, route, grid, pathfind.agent(grid, 1, 1), 2, 2)
    for _, radius in ipairs { -1, 0 / 0, math.huge, "1" } do
      raises({ "radius must be a finite number" }, route, grid, 1, 1, 2, 2, { radius = radius })
    end
    raises({ "at most 8 cells, which is 80, got 81" }, route, grid, 1, 1, 2, 2, { radius = 81 })
    raises({ "within" }, route, grid, 1, 1, 2, 2, { within = -1 })
    raises({ 'unknown option "smooth"' }, route, grid, 1, 1, 2, 2, { smooth = true })
  end)
end)

describe("a route", function()
  local found
  before_each(function() found = route(pathfind.grid(9, 9, { cellSize = 10 }), 10, 10, 40, 50) end)

  it("has points, and positions between them", function()
    assert.same({ 2, 50, false }, { #found, found.length, found.partial })
    assert.same({ { 40, 50 }, {}, {} }, { { found:get(2) }, { (found:get(3)) }, { (found:get(0)) } })
    assert.near(30, select(2, found:getPosition(25)), 1e-9)
    assert.same({ { 10, 10 }, { 40, 50 } }, { { found:getPosition(-1) }, { found:getPosition(math.huge) } })
    assert.same({ 10, 10, 40, 50 }, found:toArray { 1, 2, 3, 4, 5, 6 })
    assert.equal("pathfind.route (2 points; length 50)", tostring(found))
  end)

  it("can be longer than any buffer, and outlives its grid", function()
    local grid = pathfind.grid(1201, 3)
    for x = 2, 1200, 2 do
      grid:fill(x, x % 4 == 0 and 2 or 1, 1, 2, 1)
    end
    local long = route(grid, 0.5, 0.5, 1200.5, 0.5)
    grid:release()
    assert.same({ 1201, 1200.5, 0.5 }, { #long, long:get(#long) })
  end)

  it("refuses bad arguments", function()
    raises({ "not a list" }, function() return found[1] end)
    raises({ "whole number" }, found.get, found, 1.5)
    raises({ "distance", "NaN" }, found.getPosition, found, 0 / 0)
    raises({ "no options" }, found.getPosition, found, 1, { loop = true })
    raises({ "a route was expected" }, found.get, pathfind.grid(1, 1), 1)
  end)
end)
