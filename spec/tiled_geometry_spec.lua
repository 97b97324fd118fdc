local pathfind = require "pathfind"
local tiled = require "pathfind.tiled"
local maps = require "spec.tiled.maps"

local map, tiles, shape, poly = maps.map, maps.tiles, maps.shape, maps.poly

local function walls(source, options)
  options = options or {}
  options.walls = "A"
  return tiled.grid(source, options)
end

-- Each has tiles of 32 x 24, and says where Tiled draws the centre of a tile of a map 5 rows high.
local ORIENTATIONS = {
  orthogonal = { orientation = "orthogonal", centre = function(c, r) return c * 32 + 16, r * 24 + 12 end },
  isometric = {
    orientation = "isometric",
    centre = function(c, r) return 80 + (c - r) * 16, (c + r + 1) * 12 end,
  },
}
for orientation, side in pairs { staggered = 0, hexagonal = 10 } do
  for index, parity in pairs { odd = 1, even = 0 } do
    local centres = {
      x = function(c, r) return c * (32 + side) / 2 + 16, r * 24 + (c % 2 == parity and 24 or 12) end,
      y = function(c, r) return c * 32 + (r % 2 == parity and 32 or 16), r * (24 + side) / 2 + 12 end,
    }
    for axis, centre in pairs(centres) do
      ORIENTATIONS[("%s %s %s"):format(orientation, index, axis)] = {
        orientation = orientation,
        staggeraxis = axis,
        staggerindex = index,
        hexsidelength = side,
        centre = centre,
      }
    end
  end
end
for _, settings in pairs(ORIENTATIONS) do
  settings.tileheight = 24
end

describe("pathfind.tiled's layout", function()
  local GIDS = "1234/5678/9123/4567/8912"

  local function assertTilesInPlace(settings, layer, column, row)
    local costs = function(gid) return gid > 0 and gid end
    local grid = tiled.grid(map(4, 5, { layer }, settings), { ground = "A", costs = costs })
    for i, gid in ipairs(maps.chunk(0, 0, GIDS).data) do
      local pixelX, pixelY = settings.centre(column + (i - 1) % 4, row + math.floor((i - 1) / 4))
      local x, y = grid:toCell(pixelX, pixelY)
      assert.equal(gid, grid:get(x, y))
      assert.same({ pixelX, pixelY }, { grid:toWorld(x, y) })
    end
    assert.equal(20, select(2, maps.picture(grid):gsub("[^#/]", "")))
  end

  for name, settings in pairs(ORIENTATIONS) do
    it("puts each tile where Tiled draws it: " .. name, function()
      assertTilesInPlace(settings, tiles("A", GIDS), 0, 0)
      for _, corner in ipairs { { -16, -16 }, { -3, 5 }, { 2, -7 } } do
        local layer = maps.chunks("A", { maps.chunk(corner[1], corner[2], GIDS) })
        assertTilesInPlace(settings, layer, corner[1], corner[2])
      end
    end)
  end

  it("numbers the cells of staggered maps as the docs say", function()
    local floor, ceil = math.floor, math.ceil
    for width = 4, 5 do
      local formulas = {
        ["odd y"] = function(c, r) return 1 + c + ceil(r / 2), width - c + floor(r / 2) end,
        ["even y"] = function(c, r) return 1 + c + floor(r / 2), width - c + ceil(r / 2) end,
        ["odd x"] = function(c, r) return 1 + r + ceil(c / 2), ceil(width / 2) + r - floor(c / 2) end,
        ["even x"] = function(c, r) return 1 + r + floor(c / 2), 1 + floor(width / 2) + r - ceil(c / 2) end,
      }
      for name, formula in pairs(formulas) do
        local settings = ORIENTATIONS["staggered " .. name]
        local grid = walls(map(width, 5, { maps.objects("A", {}) }, settings))
        for i = 0, width * 5 - 1 do
          local column, row = i % width, floor(i / width)
          assert.same({ formula(column, row) }, { grid:toCell(settings.centre(column, row)) })
          assert.is_true(grid:isWalkable(formula(column, row)))
        end
        assert.equal(width * 5, select(2, maps.picture(grid):gsub("%.", "")))
      end
    end
  end)

  it("rounds odd hexagons as Tiled does", function()
    local settings = { orientation = "hexagonal", staggeraxis = "y", staggerindex = "odd", hexsidelength = 7 }
    settings.tilewidth, settings.tileheight = 15, 12
    assert.same({ 140, 86.5 }, { walls(map(10, 10, { maps.objects("A", {}) }, settings)):toWorld(10, 10) })
  end)

  it("spans the chunks of every layer of an infinite map", function()
    local layers = {
      maps.chunks("A", { maps.chunk(-2, -1, "1./.."), maps.chunk(2, -1, "../.1") }),
      maps.chunks("B", { maps.chunk(0, 1, "11") }),
    }
    local grid = walls(map(30, 30, layers))
    assert.equal("#...../.....#/......", maps.picture(grid))
    assert.same({ 3, 2 }, { grid:toCell(0, 0) })
  end)

  it("adds up offsets, and puts a tile on the cell under its centre", function()
    local layer = tiles("A", "1..1/....", { offsetx = 35, offsety = 12 })
    local source = map(4, 2, { maps.group("G", { layer }, { offsetx = 32, offsety = 12 }) })
    assert.equal("..../..#.", maps.picture(walls(source)))
  end)

  it("keeps all of an infinite layer that has an offset", function()
    local grid = walls(map(1, 1, { maps.chunks("A", { maps.chunk(0, 0, ".1") }, { offsetx = 320 }) }))
    assert.equal(".#", maps.picture(grid))
    assert.same({ 2, 1 }, { grid:toCell(360, 5) })
  end)
end)

describe("a Tiled object", function()
  local function gridOf(object, settings, options)
    return walls(map(4, 4, { maps.objects("A", { object }) }, settings), options)
  end

  local function blocks(expected, object, settings)
    assert.equal(expected, maps.picture(gridOf(object, settings)))
  end

  it("blocks the cells that it overlaps, and not those that it touches", function()
    blocks("..../.##./..../....", shape("rectangle", 32, 32, 64, 32))
    blocks("##../##../..../....", shape("rectangle", 31.9, 31.9, 0.2, 0.2))
    blocks("#.../##../###./....", poly("polygon", 0, 0, { 0, 0, 96, 96, 0, 96 }))
    blocks("..../.#../..../....", shape("ellipse", 32, 32, 32, 32))
  end)

  it("leaves open a cell that it reaches a pixel or less into", function()
    blocks("..../.##./..../....", shape("rectangle", 31.75, 31, 64.5, 34))
    blocks("..../.###/..../....", shape("rectangle", 32, 32, 65.5, 32))
    blocks("..../.#../..../....", shape("ellipse", 31.5, 31.5, 33, 33))
    blocks(".##./####/####/.##.", shape("rectangle", 64, 0, 90.51, 90.51, { rotation = 45 }))
    blocks("..../##../..../....", poly("polyline", 0, 40, { 0, 0, 64.25, 0 }))
    blocks("#.../.#../..../....", poly("polyline", 0, 0.01, { 0, 0, 64, 64 }))
    blocks("..../..../..../....", shape("rectangle", -32, 0, 32.5, 128))
    blocks("..../.##./..../....", shape("rectangle", 23.6, 23.6, 48.8, 24.8), ORIENTATIONS.isometric)
    blocks("#.../..../..../....", shape("rectangle", 10, 8, 22.5, 8), ORIENTATIONS["hexagonal odd y"])
    local fence = gridOf(poly("polyline", 64, 0, { 0, 0, 0, 96.25 }))
    assert.equal(7, pathfind.astar(fence, 2, 1, 3, 1).cost)
  end)

  it(
    "measures that pixel as an eighth of a cell where cells are tiny",
    function()
      blocks("##../..../..../....", shape("rectangle", 0, 0, 3, 2.2), { tilewidth = 2, tileheight = 2 })
    end
  )

  it("is never lost, nor any thin part of it, for reaching so little", function()
    blocks(".##./.##./..../....", shape("rectangle", 63.5, 0, 1, 64.25))
    blocks("..#./..#./..#./..#.", poly("polyline", 64.25, 0, { 0, 0, 0, 128 }))
    blocks("##../..#./..#./..#.", poly("polyline", 0, 16, { 0, 0, 64.25, 0, 64.25, 112 }))
    blocks("..#./..../..../....", shape("rectangle", 64.25, 10, 0.5, 0.5))
    local flag = { 0, 0, 32, 0, 32, 31.5, 128, 31.5, 128, 32, 0, 32 }
    blocks("####/..../..../....", poly("polygon", 0, 0, flag))
  end)

  for name, settings in pairs(ORIENTATIONS) do
    it("lets no path through a line that wavers about the cells' borders #long: " .. name, function()
      local random = require("spec.support.random").new(1)
      for _ = 1, 100 do
        local line, x = { 96, -400 }, 96
        for y = 48, 144, 6 do
          x = math.max(80, math.min(112, x + random:between(-1, 1) * 8))
          line[#line + 1] = x + random:between(-4, 4) / 4
          line[#line + 1] = y + random:between(-4, 4) / 4
        end
        line[#line + 1], line[#line + 2] = 96, 600
        local grid = walls(map(13, 9, { maps.objects("A", { poly("polyline", 0, 0, line) }) }, settings))
        local west, east = { grid:toCell(20, 100) }, { grid:toCell(180, 100) }
        if settings.orientation == "isometric" then
          west, east = { 1, 4 }, { 9, 4 }
        end
        assert.is_true(grid:isWalkable(west) and grid:isWalkable(east))
        assert.is_false(grid:isReachable(west, east))
      end
    end)
  end

  it("turns clockwise about its position", function()
    blocks("..../.#../.#../....", shape("rectangle", 64, 32, 64, 32, { rotation = 90 }))
    blocks("##../..../..../....", shape("rectangle", 64, 32, 64, 32, { rotation = -180 }))
  end)

  it("leaves the corners of an ellipse or a capsule open", function()
    blocks(".##./####/####/.##.", shape("ellipse", 20, 20, 88, 88))
    blocks(".##./####/####/.##.", { x = 20, y = 20, width = 88, height = 88, ellipse = true })
    blocks("####/####/####/####", shape("capsule", 0, 30, 128, 68))
    blocks(".##./####/####/.##.", shape("capsule", 16, 30, 96, 68))
  end)

  it("leaves the hollow of a polygon open, and does not close a polyline", function()
    local hook = { 8, 8, 120, 8, 120, 120, 100, 120, 100, 20, 8, 20 }
    blocks("####/...#/...#/...#", poly("polygon", 0, 0, hook))
    blocks("####/...#/...#/...#", poly("polyline", 8, 8, { 0, 0, 100, 0, 100, 100 }))
  end)

  it("cuts the steps across a line that runs along the cells' borders", function()
    for _, line in ipairs { poly("polyline", 64, 0, { 0, 0, 0, 96 }), shape("rectangle", 64, 0, 0, 96) } do
      local grid = gridOf(line)
      assert.equal("..../..../..../....", maps.picture(grid))
      assert.equal(7, pathfind.astar(grid, 2, 1, 3, 1).cost)
    end
    for _, diagonal in ipairs { true, "cut", "squeeze" } do
      local grid = gridOf(poly("polyline", 64, 0, { 0, 0, 0, 128 }), nil, { diagonal = diagonal })
      assert.is_false(grid:isReachable(1, 1, 4, 4))
    end
    local hex = gridOf(poly("polyline", 32, 7, { 0, 0, 0, 10 }), ORIENTATIONS["hexagonal odd y"])
    assert.equal(2, pathfind.astar(hex, 1, 1, 2, 1).cost)
  end)

  it("blocks nothing as a point, as text, or with no size", function()
    local open = "..../..../..../...."
    blocks(open, shape("point", 40, 40, 0, 0))
    blocks(open, shape("text", 40, 40, 50, 20))
    blocks(open, { x = 40, y = 40, width = 50, height = 20, text = { text = "Inn" } })
    blocks(open, shape("rectangle", 40, 40, 0, 0))
  end)

  it("stands on its position as a tile, or as its tileset aligns it", function()
    local crate = shape("rectangle", 32, 64, 64, 32, { gid = 0x80000001 })
    blocks("..../.##./..../....", crate)
    blocks("..../..../##../....", crate, { tilesets = { { firstgid = 1, objectalignment = "top" } } })
    local shifted = { firstgid = 1, tilewidth = 32, tileheight = 32, tileoffset = { x = 16, y = 0 } }
    blocks("..../..##/..../....", crate, { tilesets = { shifted } })
  end)

  it("lies along the axes of an isometric map, but stands upright as a tile", function()
    blocks("..../.##./..../....", shape("rectangle", 24, 24, 48, 24), ORIENTATIONS.isometric)
    blocks("..../.#../..../....", shape("rectangle", 36, 36, 4, 4, { gid = 1 }), ORIENTATIONS.isometric)
  end)

  it("may reach far off the map", function()
    blocks("####/####/..../....", shape("rectangle", -1e9, -1e9, 2e9, 1e9 + 64))
    blocks("..../####/..../....", poly("polyline", 0, 40, { -1e9, 0, 1e9, 0 }))
  end)

  -- The cells under a fine mesh of points inside a shape that is `grow` pixels larger all round.
  local function sample(grid, settings, object, grow)
    local cells, cos, sin = {}, math.cos(math.rad(object.rotation)), math.sin(math.rad(object.rotation))
    local radiusX, radiusY = object.width / 2 + grow, object.height / 2 + grow
    local function project(x, y)
      if settings.orientation ~= "isometric" then return x, y end
      return (x - y) * 16 / 24, (x + y) / 2
    end
    local pivotX, pivotY = project(object.x, object.y)
    pivotX = pivotX + (settings.orientation == "isometric" and 80 or 0)
    for i = -40, 40 do
      for j = -40, 40 do
        if object.shape == "rectangle" or i * i + j * j <= 1600 then
          local x, y = project(object.width / 2 + radiusX * i / 40, object.height / 2 + radiusY * j / 40)
          local cellX, cellY = grid:toCell(pivotX + x * cos - y * sin, pivotY + x * sin + y * cos)
          cells[cellY * 100 + cellX] = true
        end
      end
    end
    return cells
  end

  for name, settings in pairs(ORIENTATIONS) do
    it("blocks the cells that points inside it fall in: " .. name, function()
      local empty = walls(map(4, 5, { maps.objects("A", {}) }, settings))
      local width, height = empty:getDimensions()
      for n = 1, 8 do
        local kind, turn = n % 2 == 0 and "rectangle" or "ellipse", { rotation = n * 47 }
        local object = shape(kind, 11 + n * 37 % 70, 7 + n * 23 % 60, 3 + n * 29 % 70, 3 + n * 17 % 50, turn)
        local grid = walls(map(4, 5, { maps.objects("A", { object }) }, settings))
        local inside, near = sample(grid, settings, object, -1.4), sample(grid, settings, object, 2)
        for y = 1, height do
          for x = 1, width do
            local blocked, key = not grid:isWalkable(x, y), y * 100 + x
            if empty:isWalkable(x, y) and (blocked and not near[key] or inside[key] and not blocked) then
              error(("shape %d is wrong at (%d,%d)"):format(n, x, y))
            end
          end
        end
      end
    end)
  end
end)
