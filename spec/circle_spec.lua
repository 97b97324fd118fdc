local drawn = require "spec.support.drawn"
local pathfind = require "pathfind"

local raises = drawn.raises

--- Numbers to three decimals.
local function shown(...)
  local parts = {}
  for i = 1, select("#", ...) do
    local number = select(i, ...)
    parts[i] = number and ("%g"):format(math.floor(number * 1000 + 0.5) / 1000 + 0) or "nil"
  end
  return table.concat(parts, " ")
end

describe("grid:raycast", function()
  it("gives the stop, the normal and the cell, at a face, a corner and the edge", function()
    local grid = drawn.grid "..../..#./...."
    assert.equal("2 1.5 -1 0 3 2", shown(grid:raycast(0.5, 1.5, 3.5, 1.5)))
    assert.equal("1.6 0.7 -0.8 -0.6 3 2", shown(grid:raycast(0.5, 0.7, 3.5, 0.7, 0.5)))
    assert.equal("0.5 2.75 0 -1 1 4", shown(grid:raycast(0.5, 0.5, 0.5, 1e300, 0.25)))
  end)

  it("may graze a face or a corner", function()
    local grid = drawn.grid ".#./..."
    assert.is_nil(grid:raycast(0.5, 1.5, 2.5, 1.5, 0.5))
    assert.is_nil(grid:raycast(0.5, 0.5, 1.5, 1.5))
    assert.is_nil(grid:raycast(0.5, 1, 2.5, 1))
    assert.is_nil(grid:raycast(0.5, 0.5, 1, 0.5))
    assert.is_nil(drawn.grid("..../...#"):raycast(0.5, 1 - 1e-8, 3.5, 1))
  end)

  it("stops between walls that meet at a corner", function()
    for _, diagonal in ipairs { false, true, "cut", "squeeze" } do
      local x, y = drawn.grid(".#/#.", { diagonal = diagonal }):raycast(0.5, 0.5, 1.5, 1.5)
      assert.equal("1 1", shown(x, y))
    end
  end)

  it("stops at a cut even when it ends on it, and at a ledge from one side", function()
    local grid = drawn.grid "..."
    grid:cut(1, 1, 2, 1)
    grid:cut(3, 1, 2, 1, { oneWay = true })
    assert.equal("1 0.5 -1 0 2 1", shown(grid:raycast(0.5, 0.5, 1, 0.5)))
    for _, radius in ipairs { 0, 0.25 } do
      assert.is_nil(grid:raycast(1.5, 0.5, 2.5, 0.5, radius))
      assert.equal(shown(2 + radius, 0.5, 1, 0, 2, 1), shown(grid:raycast(2.5, 0.5, 1.5, 0.5, radius)))
    end
  end)

  it("sees a profile's walls cell by cell, and the latest edits", function()
    local grid = drawn.grid "..~."
    local giant = grid:profile { size = 3, costs = { ["~"] = false } }
    assert.is_nil(grid:raycast(0.5, 0.5, 3.5, 0.5))
    assert.equal("1.75 0.5 -1 0 3 1", shown(giant:raycast(0.5, 0.5, 3.5, 0.5, 0.25)))
    grid:setBlocked(2, 1, true)
    assert.equal("1 0.5 -1 0 2 1", shown(giant:raycast(0.5, 0.5, 3.5, 0.5)))
  end)

  it("gives a normal at right angles to an isometric wall as it is drawn", function()
    local grid = drawn.grid(".#", { isometric = true, cellSize = { 64, 32 } })
    assert.equal("16 24 -0.447 -0.894 2 1", shown(grid:raycast(0, 16, 32, 32)))
  end)

  it(
    "is stopped at once where the circle fits nowhere",
    function() assert.equal("1 0.5 -1 0 2 1", shown(drawn.grid("..."):raycast(1, 0.5, 2, 0.5, 0.6))) end
  )
end)

describe("grid:slide", function()
  it("makes a free move exactly", function()
    local grid = pathfind.grid(9, 9, { cellSize = 7.3, origin = { 0.1, 0.2 } })
    assert.same({ 20.1 + 0.3, 30.7 - 0.1 }, { grid:slide(20.1, 30.7, 0.3, -0.1, 3) })
  end)

  it("slides along a wall without catching on its seams, and stops in a corner", function()
    local grid = drawn.grid "......#/#######"
    assert.equal("4.5 0.75", shown(grid:slide(0.5, 0.5, 4, 3, 0.25)))
    assert.equal("5.75 0.75", shown(grid:slide(0.5, 0.5, 1e9, 1e9, 0.25)))
  end)

  it("goes round a corner and on in its own direction", function()
    local x, y = drawn.grid("......../..#...../........"):slide(0.5, 0.8, 6, 0, 0.4)
    assert.near(0.6, y, 0.01)
    assert.near(6.32, x, 0.05) -- rounding the corner takes 0.4 ln cot 15°, and gains 0.35
  end)

  it("slips into a door of exactly its own width", function()
    local grid = drawn.grid ".../#.#/.../..."
    for _, step in ipairs { 0.003, 0.05, 0.3, 9 } do
      for start = 1.1, 1.95, 0.07 do
        local x, y = start, 0.5
        for _ = 1, 9 / step do
          x, y = grid:slide(x, y, 0, step, 0.5)
        end
        assert.equal("1.5 3.5", shown(x, y))
      end
    end
  end)

  it("takes no point across a cut or a corner, in steps that end on it", function()
    local grid = drawn.grid(".#./#..", { diagonal = "squeeze" })
    grid:cut(2, 2, 3, 2)
    local x, y, otherX = 0.5, 0.5, 1.5
    for _ = 1, 4 do
      x, y = grid:slide(x, y, 0.5, 0.5, 0)
      otherX = grid:slide(otherX, 1.5, 0.5, 0, 0)
    end
    assert.is_true(x < 1 and y < 1 and otherX < 2)
  end)

  it("moves out of deep walls, narrow places and the outside", function()
    assert.equal("4.25 1.5", shown(drawn.grid("####./####./####."):slide(1.5, 1.5, 0, 0, 0.25)))
    assert.equal("3.663 1.5", shown(drawn.grid("###.../....../###..."):slide(2.5, 1.5, 0, 0, 0.83066)))
    assert.equal("0.25 1.5", shown(pathfind.grid(3, 3):slide(-1e6, 1.5, 0, 0, 0.25)))
    assert.equal("0.5 0.5", shown(drawn.grid("#"):slide(0.5, 0.5, 1, 1, 0)))
  end)

  it(
    "is an ellipse where cells are not square",
    function()
      assert.equal("8 4", shown(pathfind.grid(3, 3, { cellSize = { 32, 16 } }):slide(48, 24, -99, -99, 8)))
    end
  )
end)

describe("field:getDirection", function()
  it("points at the goal in plain view, is 0, 0 on it, and nil with no way", function()
    local field = pathfind.field(drawn.grid ".....#./.....#./.....#./.....#.", { { 5, 4 } })
    assert.equal("0.8 0.6", shown(field:getDirection(0.5, 0.5)))
    assert.same({ 0, 0 }, { field:getDirection(4.1, 3.9) })
    assert.same({}, { field:getDirection(6.5, 0.5), (field:getDirection(-1, 0.5)) })
  end)

  it("points at the next corner, however far that is", function()
    local grid = pathfind.grid(200, 60)
    grid:fill(161, 1, 1, 50, 1)
    local dx, dy = pathfind.field(grid, { { 162, 1 } }):getDirection(40, 0.5)
    assert.near(49.5 / 120, dy / dx, 1e-6)
  end)

  it("plans for its radius, and never between walls that meet at a corner", function()
    local field = pathfind.field(drawn.grid "......../......../#.####../......../........", { { 2, 5 } })
    assert.equal("0 1", shown(field:getDirection(1.5, 1, 0.5)))
    assert.is_true(field:getDirection(1.5, 1, 0.6) > 0.9)
    assert.is_nil(
      pathfind.field(drawn.grid(".#/#.", { diagonal = "squeeze" }), { { 2, 2 } }):getDirection(0.5, 0.5)
    )
  end)

  it("leads a wide circle onto the goal cell", function()
    local field = pathfind.field(pathfind.grid(9, 9), { { 5, 5 } })
    assert.equal("1 0", shown(field:getDirection(3.9, 4.5, 1.5)))
    assert.equal("0 0", shown(field:getDirection(4.1, 4.5, 1.5)))
  end)

  it("goes round dear ground, and to a link", function()
    local grid = drawn.grid "..~../..~../....."
    assert.equal("0.707 0.707", shown(pathfind.field(grid, { { 5, 1 } }):getDirection(0.5, 0.5)))
    grid = drawn.grid "..#./..#."
    grid:link(2, 2, 4, 2)
    local field = pathfind.field(grid, { { 4, 1 } })
    assert.equal("0.707 0.707", shown(field:getDirection(0.5, 0.5)))
    assert.equal("1 0", shown(field:getDirection(1.5, 1.5)))
  end)

  it("leads a body of any size down a ledge, and round it on the way back", function()
    local grid = pathfind.grid(16, 12)
    for x = 1, 11 do
      grid:cut(x, 7, x, 6, { oneWay = true })
    end
    for _, radius in ipairs { 0, 0.4, 0.5, 0.7, 1, 1.4 } do
      local x, y = 2.2, 2.7
      for _, leg in ipairs { { 8, 10, most = 10 }, { 3, 3, least = 13, most = 21 } } do
        local field, walked = pathfind.field(grid, { { leg[1], leg[2] } }), 0
        repeat
          local dx, dy = field:getDirection(x, y, radius)
          x, y = grid:slide(x, y, dx * 0.07, dy * 0.07, radius)
          walked = walked + 0.07
        until (dx == 0 and dy == 0) or walked > leg.most
        assert.same({ leg[1], leg[2] }, { grid:toCell(x, y) })
        assert.is_true(walked > (leg.least or 0))
      end
    end
  end)

  it("leads a circle wider than a cell between one-way cuts", function()
    for _, scene in ipairs {
      { radius = 1.2, from = { 3.5, 1.5 }, goal = { 6, 5 }, { 6, 2, 6, 3 }, { 7, 6, 6, 6 }, { 5, 3, 4, 3 } },
      { radius = 1.2, from = { 6.5, 5.5 }, goal = { 2, 2 }, { 6, 4, 6, 5 }, { 6, 3, 5, 3 }, { 2, 7, 2, 6 } },
      { radius = 1.2, from = { 2.5, 4.5 }, goal = { 3, 2 }, { 3, 5, 3, 4 }, { 4, 5, 5, 5 }, { 7, 3, 6, 3 } },
      { radius = 1.2, from = { 1.5, 3.5 }, goal = { 7, 2 }, { 4, 2, 4, 3 }, { 4, 2, 5, 2 }, { 5, 4, 5, 3 } },
    } do
      local grid = pathfind.grid(8, 8)
      for _, cut in ipairs(scene) do
        grid:cut(cut[1], cut[2], cut[3], cut[4], { oneWay = true })
      end
      local field, x, y = pathfind.field(grid, { scene.goal }), scene.from[1], scene.from[2]
      for _ = 1, 600 do
        local dx, dy = field:getDirection(x, y, scene.radius)
        x, y = grid:slide(x, y, dx * 0.07, dy * 0.07, scene.radius)
      end
      assert.same({ 0, 0 }, { field:getDirection(x, y, scene.radius) })
    end
  end)

  it("follows new goals and edits, also after its grid is released", function()
    local grid = drawn.grid "....."
    local field = pathfind.field(grid, { { 1, 1 } })
    for _ = 1, 5 do
      assert.equal(-1, (field:getDirection(2.5, 0.5)))
    end
    field:setGoals { { 1, 1 }, { 4, 1 } }
    assert.equal(1, (field:getDirection(2.5, 0.5)))
    grid:setBlocked(4, 1, true)
    grid:release()
    assert.equal(-1, (field:getDirection(2.5, 0.5)))
  end)

  it("has length 1 on an isometric screen", function()
    local grid = pathfind.grid(9, 9, { isometric = true, cellSize = { 64, 32 } })
    assert.equal("0.894 0.447", shown(pathfind.field(grid, { { 9, 1 } }):getDirection(grid:toWorld(1, 1))))
  end)
end)

describe("raycast, slide and getDirection", function()
  it("refuse hex grids, bad sizes and options", function()
    local grid, hex = pathfind.grid(3, 3), pathfind.grid(3, 3, { hex = "odd-q" })
    local calls = {
      raycast = function(on, ...) return on:raycast(1, 1, 2, ...) end,
      slide = function(on, ...) return on:slide(1, 1, 2, ...) end,
      getDirection = function(on, ...) return pathfind.field(on, { { 1, 1 } }):getDirection(1, ...) end,
    }
    for name, call in pairs(calls) do
      raises({ name, "hex" }, call, hex, 1, 0)
      raises({ "y of", "finite" }, call, grid, math.huge, 0)
      for _, radius in ipairs { -1, 0 / 0, math.huge, 9, { radius = 1 } } do
        raises({ "radius must be" }, call, grid, 1, radius)
      end
      raises({ "no options" }, call, grid, 1, 0, { closest = true })
    end
    raises({ "radius", "got nil" }, calls.slide, grid, 1)
  end)
end)
