local maps = require "spec.tiled.maps"
local merged = require("spec.support.tables").merged
local tiled = require "pathfind.tiled"

local tiles = maps.tiles
local ISOMETRIC = { orientation = "isometric", tilewidth = 64, tileheight = 32 }

local function tileset(width, height, extra)
  return merged({ firstgid = 1, tilewidth = width, tileheight = height }, extra)
end

local function offset(x, y) return { tileoffset = { x = x, y = y } } end

describe("a tile of another size than its cell", function()
  -- The tile is on cell (2,3) of a map of 4 x 4.
  local function covers(expected, set, settings, layer)
    local source = maps.map(4, 4, { tiles("A", "..../..../.1../....", layer) }, settings)
    source.tilesets = { set }
    assert.equal(expected, maps.picture(tiled.grid(source, { walls = "A" })))
  end
  local OWN = "..../..../.#../...."

  it("covers the cells that it is drawn over, up and to the right", function()
    covers("..../.##./.##./....", tileset(64, 64))
    covers("..../.#../.#../....", tileset(32, 48))
    covers(".###/.###/.###/....", tileset(1e9, 1e9))
    covers(OWN, tileset(16, 16))
  end)

  it("does not cover a cell with a border of one pixel", function()
    covers(OWN, tileset(34, 34, offset(-1, 1)))
    covers(OWN, tileset(33, 33))
  end)

  it("moves with the offsets of its tileset and its layer", function()
    covers("..../..../##../##..", tileset(64, 64, offset(-32, 32)))
    covers("..../..../###./....", tileset(64, 32, offset(-16, 4)))
    covers("..../..../..##/....", tileset(64, 32, offset(-8, 0)), nil, { offsetx = 40 })
    covers("..../..#./..../....", tileset(32, 32, offset(32, -32)))
    covers(OWN, tileset(32, 32, offset(16, -16)))
  end)

  it("turns with its flags", function()
    local data = maps.chunk(0, 0, "..../..../.1../....").data
    data[10] = 0xA0000001
    covers("..../.#../.#../....", tileset(64, 32), nil, { data = data })
  end)

  it("has its own size in a collection of images, and the cell's if it is scaled to the grid", function()
    covers(
      "..../..../.##./....",
      tileset(96, 96, { tiles = { { id = 0, image = "a", width = 64, height = 32 } } })
    )
    local json = { { id = 0, image = "a", imagewidth = 32, imageheight = 64 } }
    covers("..../.#../.#../....", tileset(96, 96, { tiles = json }))
    covers(OWN, tileset(64, 64, { tilerendersize = "grid" }))
  end)

  it("covers only its base on an isometric map", function()
    covers(OWN, tileset(64, 128), ISOMETRIC)
    covers("..../##../##../....", tileset(128, 200, offset(-32, 0)), ISOMETRIC)
    covers("..../##../##../....", tileset(128, 200, offset(-32, 8)), ISOMETRIC)
  end)

  it("as ground, spreads only to cells that have no tile of their own", function()
    local source = maps.map(2, 3, { tiles("A", "2./33/.2") }, { tilesets = { tileset(32, 64) } })
    assert.equal("23/33/.2", maps.picture(tiled.grid(source, { ground = "A", costs = { [0] = 1, 1, 2, 3 } })))
  end)
end)

describe("under Simple Tiled Implementation, the grid", function()
  local function layer(name, gid, extra)
    local tile = { gid = gid }
    return tiles(
      name,
      ".../.../...",
      merged({ data = { { tile, tile, tile }, { tile, { gid = 9 } }, {} } }, extra)
    )
  end

  local function loaded(layers, settings, set)
    local source = maps.map(3, 3, layers, settings)
    source.tileInstances = {}
    source.tilesets = { set or tileset(64, 64), tileset(64, 32, { firstgid = 9 }) }
    return source
  end

  local function firstCentre(source) return { tiled.grid(source, { walls = "A" }):toWorld(1, 1) } end

  it("lies under the bases of ground tiles that are taller than the map's", function()
    local grid = tiled.grid(loaded({ layer("A", 1) }, ISOMETRIC), { walls = "A" })
    assert.same({ 1, 1 }, { grid:toCell(96, 48) })
    assert.same({ 96, 48 }, { grid:toWorld(1, 1) })
    assert.equal("###/##./...", maps.picture(grid))
  end)

  it("does so on staggered and hexagonal maps, and needs not on orthogonal ones", function()
    local stagger = merged(ISOMETRIC, { staggeraxis = "y", staggerindex = "odd", hexsidelength = 16 })
    local staggered =
      tiled.grid(loaded({ layer("A", 1) }, merged(stagger, { orientation = "staggered" })), { walls = "A" })
    assert.same({ 32, 48 }, { staggered:toWorld(1, 3) })
    assert.same(
      { 32, 48 },
      firstCentre(loaded({ layer("A", 1) }, merged(stagger, { orientation = "hexagonal" })))
    )
    assert.same({ 16, 16 }, firstCentre(loaded { layer("A", 1) }))
  end)

  it("follows the lowest visible layer", function()
    assert.same({ 96, 16 }, firstCentre(loaded({ layer("Floor", 9), layer("A", 1) }, ISOMETRIC)))
    assert.same(
      { 96, 48 },
      firstCentre(loaded({ layer("A", 9, { visible = false }), layer("Floor", 1) }, ISOMETRIC))
    )
  end)

  it("follows an offset that lifts the ground, but not one that makes room for a block's side", function()
    assert.same(
      { 96, 16 },
      firstCentre(loaded({ layer("A", 1) }, ISOMETRIC, tileset(64, 64, offset(0, -32))))
    )
    assert.same({ 96, 48 }, firstCentre(loaded({ layer("A", 1) }, ISOMETRIC, tileset(64, 64, offset(0, 16)))))
  end)

  it("keeps objects on the cells that they have in Tiled", function()
    -- The library has turned the line's points into pixels.
    local line = maps.poly("polyline", 80, 16, { 158, 48, 162, 48 }, { layer = {} })
    local props = maps.objects("A", { maps.shape("rectangle", 0, 32, 32, 32), line })
    assert.equal(
      "..#/#../...",
      maps.picture(tiled.grid(loaded({ layer("Floor", 1), props }, ISOMETRIC), { walls = "A" }))
    )
  end)
end)
