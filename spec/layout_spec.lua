local drawn = require "spec.support.drawn"
local pathfind = require "pathfind"

local geometry = require "spec.support.model.geometry"

local function neighbours(grid, x, y)
  local found = {}
  for toX, toY in grid:neighbours(x, y) do
    found[toX .. "," .. toY] = "o"
  end
  return drawn.picture(grid, function(atX, atY) return found[atX .. "," .. atY] or "-" end)
end

describe("square cells", function()
  it("own their top and left borders, off the map too", function()
    local grid = pathfind.grid(2, 2, { cellSize = 32 })
    assert.same({ 1, 2 }, { grid:toCell(31.9, 32) })
    assert.same({ 1, 0 }, { grid:toCell(0, -0.1) })
    assert.same({ -1, 11 }, { grid:toCell(-33, 320) })
  end)

  it("have their centres where cellSize and origin put them, for fractions too", function()
    local grid = pathfind.grid(2, 2, { cellSize = { 32, 16 }, origin = { 100, -8 } })
    assert.same({ 116, 0 }, { grid:toWorld(1, 1) })
    assert.same({ 132, 20 }, { grid:toWorld(1.5, 2.25) })
    assert.same({ 2, 1 }, { grid:toCell(132, 7) })
  end)
end)

describe("isometric cells", function()
  it("hang from the top tip, with x down to the right and y down to the left", function()
    local grid = pathfind.grid(4, 4, { isometric = true, cellSize = { 64, 32 }, origin = { 200, 10 } })
    assert.same({ 200, 26 }, { grid:toWorld(1, 1) })
    assert.same({ 232, 42 }, { grid:toWorld(2, 1) })
    assert.same({ 168, 42 }, { grid:toWorld(1, 2) })
    assert.same({ 1, 1 }, { grid:toCell(230, 26) })
    assert.same({ 1, 0 }, { grid:toCell(230, 12) })
  end)
end)

describe("hexagons", function()
  for hex, picture in pairs {
    ["odd-r"] = "-oo/o-o/-oo",
    ["even-r"] = "oo-/o-o/oo-",
    ["odd-q"] = "-o-/o-o/ooo",
    ["even-q"] = "ooo/o-o/-o-",
  } do
    it("have six neighbours in " .. hex .. ", each one step away", function()
      local grid = pathfind.grid(3, 3, { hex = hex })
      assert.equal(picture, neighbours(grid, 2, 2))
      assert.equal(7, #pathfind.range(grid, 2, 2, 1))
    end)

    it("hold just the points nearest their centres in " .. hex, function()
      local across, along = math.sqrt(3), 2
      local grid = pathfind.grid(
        3,
        3,
        { hex = hex, cellSize = hex:find "r$" and { across, along } or { along, across } }
      )
      for i = 0, 399 do
        local px, py = i % 20 * 0.371 - 2, math.floor(i / 20) * 0.419 - 2
        local x, y = grid:toCell(px, py)
        local function gap(cellX, cellY) return geometry.distance(nil, px, py, grid:toWorld(cellX, cellY)) end
        for direction = 0, 8 do
          assert.is_true(gap(x, y) <= gap(x + direction % 3 - 1, y + math.floor(direction / 3) - 1) + 1e-9)
        end
      end
    end)
  end

  it("are spaced by hexSide, which is half the box unless given", function()
    assert.same({ 32, 40 }, { pathfind.grid(3, 3, { hex = "odd-r", cellSize = 32 }):toWorld(1, 2) })
    assert.same(
      { 0, 36 },
      { pathfind.grid(3, 3, { hex = "even-r", cellSize = 32, hexSide = 8 }):toWorld(1, 2) }
    )
    assert.same(
      { 36, 32 },
      { pathfind.grid(3, 3, { hex = "odd-q", cellSize = 32, hexSide = 8 }):toWorld(2, 1) }
    )
  end)
end)

describe("every layout", function()
  it("finds each cell again from its centre, and reports its options", function()
    for _, options in ipairs {
      {},
      { isometric = true },
      { hex = "odd-r", hexSide = 0 },
      { hex = "even-q", hexSide = 30 },
    } do
      options.cellSize, options.origin = { 30, 17 }, { -4.5, 9 }
      local grid = pathfind.grid(2, 2, options)
      for i = 0, 48 do
        local x, y = i % 7 - 3, math.floor(i / 7) - 3
        assert.same({ x, y }, { grid:toCell(grid:toWorld(x, y)) })
      end
      for key, value in pairs(options) do
        assert.same(value, grid:getLayout()[key])
      end
    end
  end)
end)
