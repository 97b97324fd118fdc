local pathfind = require "pathfind"
local tiled = require "pathfind.tiled"
local maps = require "spec.tiled.maps"

local map, tiles, objects, group, shape = maps.map, maps.tiles, maps.objects, maps.group, maps.shape
local SOLID = { properties = { collidable = true } }

local function picture(source, options) return maps.picture(tiled.grid(source, options)) end

local function refuses(words, source, options)
  local ok, message = pcall(tiled.grid, source, options)
  assert.is_false(ok)
  for _, word in ipairs(words) do
    assert.matches(word, message, 1, true)
  end
end

local function withTiles(properties)
  local list = {}
  for gid, each in pairs(properties) do
    list[#list + 1] = { id = gid - 1, properties = each }
  end
  return { tilesets = { { name = "tiles", firstgid = 1, tiles = list } } }
end

describe("pathfind.tiled", function()
  describe("on Tiled's exports", function()
    local KEEP = "...#....../...#..##../...#....../...#....../2.52.5...###../2.52.52.5......."

    local function json()
      local file = assert(io.open("spec/tiled/keep.json"))
      local text = file:read("*a")
      file:close()
      return (require("dkjson").decode(text))
    end

    it("reads Lua", function() assert.equal(KEEP, picture(dofile "spec/tiled/keep.lua")) end)

    it("reads JSON", function() assert.equal(KEEP, picture(json())) end)

    it(
      "ignores the position that a JSON decoder returns after the map",
      function() assert.equal(KEEP, maps.picture(tiled.grid(json(), 465))) end
    )

    it("leaves the map and the options as they were", function()
      local source, options = json(), { ground = "Ground", walls = { "Walls", "Props" }, costs = { 1, 3 } }
      tiled.grid(source, options)
      assert.same(json(), source)
      assert.same({ ground = "Ground", walls = { "Walls", "Props" }, costs = { 1, 3 } }, options)
    end)
  end)

  describe("with named layers", function()
    local ground, rocks, trees =
      tiles("Ground", "122/11."), tiles("Rocks", "5../..."), tiles("Trees", ".../.7.")
    local source = map(3, 2, { ground, group("Props", { rocks, trees }) })

    it("takes a layer, a list, a group or a dotted name for walls", function()
      assert.equal("#../...", picture(source, { walls = "Rocks" }))
      assert.equal("#../.#.", picture(source, { walls = { "Rocks", "Trees" } }))
      assert.equal("#../.#.", picture(source, { walls = "Props" }))
      assert.equal(".../.#.", picture(source, { walls = "Props.Trees" }))
    end)

    it("prices the ground's gids, which become the tiles", function()
      local grid = tiled.grid(source, { ground = "Ground", walls = "Rocks", costs = { [0] = false, 1, 4 } })
      assert.equal("#44/..#", maps.picture(grid))
      assert.same({ "#", "2" }, { grid:get(1, 1), tostring(grid:get(2, 1)) })
      grid:setCosts { [2] = 3 }
      assert.equal("#33/..#", maps.picture(grid))
    end)

    it("asks a costs function about gids alone", function()
      local options =
        { ground = { "Trees", "Ground" }, walls = "Rocks", costs = function(gid) return gid + 1 end }
      assert.equal("#33/28.", picture(source, options))
    end)

    it("drops all four flip flags", function()
      local data = { 0x80000002, 0x40000002, 0x20000002, 0x10000002, 0xF0000000 }
      local flipped = map(5, 1, { tiles("A", ".....", { data = data }) })
      assert.equal("3333.", picture(flipped, { ground = "A", costs = { [0] = 1, [2] = 3 } }))
    end)

    it(
      "counts hidden layers",
      function()
        assert.equal("#.", picture(map(2, 1, { tiles("A", "1.", { visible = false }) }), { walls = "A" }))
      end
    )

    it("hands other options to pathfind.grid", function()
      local grid = tiled.grid(source, { walls = "Rocks", diagonal = true, diagonalCost = 1.5 })
      assert.near(1.5, pathfind.astar(grid, 2, 1, 3, 2).cost, 1e-6)
      refuses({ "wall", '"walls"' }, source, { wall = "Rocks" })
    end)

    it("names what is wrong with an option", function()
      refuses({ '"rocks"', '"Ground", "Props.Rocks", "Props.Trees"' }, source, { walls = "rocks" })
      refuses({ "options.walls", "a table" }, source, { walls = {} })
      refuses({ "options.walls", "got 2" }, source, { walls = 2 })
      refuses({ "needs options.costs" }, source, { ground = "Ground" })
      refuses({ "needs options.ground" }, source, { walls = "Rocks", costs = { 1 } })
      refuses({ "options must be a table" }, source, "Rocks")
      refuses(
        { "a tile layer", "objectgroup" },
        map(1, 1, { objects("A", {}) }),
        { ground = "A", costs = {} }
      )
      refuses({ "imagelayer" }, map(1, 1, { { type = "imagelayer", name = "A" } }), { walls = "A" })
    end)
  end)

  describe("with properties", function()
    it("takes them from groups, unless a layer has its own", function()
      local open = tiles("B", ".1.", { properties = { collidable = false } })
      assert.equal("#..", picture(map(3, 1, { group("G", { tiles("A", "1.."), open }, SOLID) })))
    end)

    it("gives a cell the topmost cost, and keeps a wall under anything", function()
      local swamp, road = { properties = { cost = 5 } }, { properties = { cost = 1 } }
      local layers = { tiles("W", "...1", SOLID), tiles("S", "1121", swamp), tiles("R", ".1.1", road) }
      assert.equal("5.3#", picture(map(4, 1, layers, withTiles { [2] = { cost = 3 } })))
    end)

    it(
      "keeps a wall layer solid where its tiles are unticked",
      function()
        assert.equal(
          "#.",
          picture(map(2, 1, { tiles("A", "1.", SOLID) }, withTiles { { collidable = false } }))
        )
      end
    )

    it("lets an object overrule its tile and its layer", function()
      local open, mud = { properties = { collidable = false } }, { properties = { cost = 3 } }
      local layers = {
        objects("A", { shape("rectangle", 0, 0, 32, 32), shape("rectangle", 32, 0, 32, 32, open) }, SOLID),
        objects(
          "B",
          { shape("rectangle", 64, 0, 32, 32, mud), shape("rectangle", 96, 32, 32, 32, { gid = 1 }) }
        ),
      }
      assert.equal("#.3#", picture(map(4, 1, layers, withTiles { SOLID.properties })))
    end)

    it("finds a tile by its tileset's first gid, and by a collidable collision shape", function()
      local outlined = { id = 1, objectGroup = objects("", { shape("rectangle", 0, 0, 8, 8, SOLID) }) }
      local tilesets = { { firstgid = 1, tiles = {} }, { firstgid = 5, tiles = { outlined } } }
      assert.equal("..#", picture(map(3, 1, { tiles("A", "256") }, { tilesets = tilesets })))
    end)

    it("reads values that were left as strings", function()
      local typed =
        withTiles { { collidable = "True" }, { collidable = "false", cost = "2" }, { collidable = 1.0 } }
      assert.equal("#2#", picture(map(3, 1, { tiles("A", "123") }, typed)))
    end)

    it("reads names typed with capitals or stray spaces", function()
      local typed =
        withTiles { { Collidable = true }, { { name = " cost ", value = 2 } }, { COST = 9, cost = 3 } }
      assert.equal("#23", picture(map(3, 1, { tiles("A", "123") }, typed)))
    end)

    it("names a value that makes no sense", function()
      refuses(
        { "collidable", "gid 1", '"yes"' },
        map(1, 1, { tiles("A", "1") }, withTiles { { collidable = "yes" } })
      )
      refuses({ "cost", 'layer "A"', "got 0" }, map(1, 1, { tiles("A", "1", { properties = { cost = 0 } }) }))
    end)

    it("refuses a map that has none, listing its layers", function()
      refuses({ "collidable", '"A", "B"', "options.walls" }, map(1, 1, { tiles("A", "1"), objects("B", {}) }))
      local shop = shape("point", 1, 1, 0, 0, { properties = { cost = 50000 } })
      refuses({ "collidable" }, map(1, 1, { objects("B", { shop }) }))
    end)

    it("takes a cost that no step can have for a price, on an object", function()
      local tilesets = withTiles { { cost = 0 } }
      for _, price in ipairs { 0, -5, 50000, "free", "1,000" } do
        local shop = shape("rectangle", 0, 0, 32, 32, { properties = { cost = price } })
        local item = shape("rectangle", 32, 32, 32, 32, { gid = 1 })
        local layers =
          { objects("A", { shop, item }), objects("B", { shape("rectangle", 64, 0, 32, 32) }, SOLID) }
        assert.equal("..#", picture(map(3, 1, layers, tilesets)))
      end
      local mud = shape("rectangle", 0, 0, 32, 32, { properties = { cost = "2,5" } })
      refuses({ "object 1", '"2,5"' }, map(1, 1, { objects("A", { mud }) }))
      refuses({ "gid 1", "got 0" }, map(1, 1, { tiles("A", "1") }, tilesets))
      assert.equal(
        "#",
        picture(map(1, 1, { tiles("A", "1") }, withTiles { { collidable = true, cost = 0 } }))
      )
    end)

    it("reads the tiles of JSON from Tiled 1.1", function()
      local outline = { objectgroup = objects("", { shape("rectangle", 0, 0, 8, 8, SOLID) }) }
      local tileset = { firstgid = 2, tiles = { ["0"] = { probability = 0.5 }, ["2"] = outline } }
      tileset.tileproperties =
        { ["0"] = { cost = 3 }, ["1"] = { collidable = true }, ["2"] = { name = "rock" } }
      assert.equal(".3##", picture(map(4, 1, { tiles("A", "1234") }, { tilesets = { tileset } })))
    end)

    describe("of other names", function()
      local marked = withTiles {
        { is_solid = true },
        { ["Deep Water "] = "true", is_solid = false },
        { collidable = true },
        { cost = 50, effort = 2 },
      }
      local source = map(5, 1, { tiles("A", "12345"), tiles("B", "....5") }, marked)

      it("reads them in place of collidable and cost", function()
        assert.equal("#..50.", picture(source, { property = "is_solid" }))
        assert.equal(
          "##...",
          picture(source, { property = { "deep water", "is_solid" }, costProperty = false })
        )
        assert.equal("..#2.", picture(source, { costProperty = "effort" }))
      end)

      it("adds their walls to named layers", function()
        local options = { property = "is_solid", walls = "B", ground = "A", costs = { 1, 2, 3, 4, 5 } }
        assert.equal("#234#", picture(source, options))
      end)

      it("names what is wrong with the option", function()
        refuses({ 'a "soild" property' }, source, { property = "soild", costProperty = false })
        refuses({ "options.property", "got true" }, source, { property = true })
        refuses({ "options.shapes", '"yes"' }, source, { shapes = "yes" })
        refuses({ "options.costProperty", "got 1" }, source, { costProperty = 1 })
        refuses({ "leave one out" }, source, { costProperty = "effort", ground = "A", costs = {} })
      end)
    end)

    it("takes any collision shape for a wall when asked to, but no point", function()
      local function outlined(id, ...)
        return { id = id, properties = { collidable = false }, objectGroup = objects("", { ... }) }
      end
      local list =
        { outlined(0, shape("ellipse", 8, 8, 4, 4)), outlined(1, shape("point", 8, 8, 0, 0)), outlined(2) }
      local layers = { tiles("A", "123."), objects("B", { shape("rectangle", 96, 32, 32, 32, { gid = 1 }) }) }
      local source = map(4, 1, layers, { tilesets = { { firstgid = 1, tiles = list } } })
      assert.equal("#..#", picture(source, { shapes = true }))
      assert.equal("....", picture(source))
    end)

    it("accepts a map whose wall tiles are not placed yet", function()
      local source = map(1, 1, { tiles("A", "2") }, withTiles { SOLID.properties })
      assert.equal(".", picture(source))
    end)
  end)

  describe("on a tileset that is not embedded", function()
    local FORMS = {
      Lua = { firstgid = 5, name = "cave", filename = "../sets/cave.tsx" },
      JSON = { firstgid = 5, source = "../sets/cave.tsx" },
    }

    for form, tileset in pairs(FORMS) do
      local function withCave(layer)
        return map(3, 1, { layer, tiles("Walls", "5..", SOLID) }, { tilesets = { tileset } })
      end
      local source = withCave(tiles("A", ".56"))

      it("refuses a " .. form .. " map on which it could hide walls", function()
        local remedies = { "cave.tsx", "Embed tilesets", 'tilesets = { ["cave"] =' }
        refuses(remedies, source)
        refuses(remedies, source, { tilesets = { forest = false } })
        refuses(remedies, withCave(objects("A", { shape("rectangle", 32, 32, 32, 32, { gid = 5 }) })))
        assert.equal("#..", picture(withCave(tiles("A", "..."))))
        assert.equal(".##", picture(source, { walls = "A" }))
      end)

      it("takes the tileset, or word that it has no walls, for a " .. form .. " map", function()
        local cave = { name = "cave", tiles = { { id = 1, properties = { collidable = true } } } }
        assert.equal("#.#", picture(source, { tilesets = { cave = cave } }))
        assert.equal("#..", picture(source, { tilesets = { cave = false } }))
        assert.equal("#..", picture(source, { tilesets = { ["../sets/cave.tsx"] = false } }))
        assert.equal("#..", picture(source, { tilesets = false }))
        for _, wrong in ipairs { true, { cave }, { cave = "cave.lua" }, { cave = {} } } do
          refuses({ "options.tilesets" }, source, { tilesets = wrong })
        end
      end)
    end
  end)

  describe("on encoded layers", function()
    local options = { ground = "A", costs = { [0] = 1, [1] = 2, [300] = 3, [70000] = 4 } }

    it("decodes base64, zlib and gzip #codecs", function()
      for compression in pairs(maps.ENCODED) do
        assert.equal(".3./2.4", picture(maps.encoded(compression), options))
      end
    end)

    it("refuses damaged data #codecs", function()
      refuses({ 'layer "A"', "damaged zlib" }, maps.encoded("zlib", maps.ENCODED[""]), options)
      refuses({ "holds 3 tiles, but is 3 x 2" }, maps.encoded("", maps.ENCODED[""]:sub(1, 16)), options)
    end)

    it("refuses zstd, naming the setting, unless the layer is not needed", function()
      local source = maps.encoded("zstd", "AAAA")
      refuses({ "zstd", "Tile Layer Format" }, source, options)
      source.layers[2] = tiles("B", "1../...")
      assert.equal("#../...", picture(source, { walls = "B" }))
    end)
  end)

  it("reads a map as Simple Tiled Implementation leaves it", function()
    local layer = tiles("House.Walls", ".../...", { encoding = "base64", offsetx = 32, offsety = 0 })
    layer.data = { { { gid = 0x80000001 } }, {} }
    local fence = maps.poly("polyline", 10, 40, { 110, 40, 120, 40 }, { layer = {} })
    local source =
      map(3, 2, { layer, objects("Fence", { fence }), { type = "customlayer", name = "Sprites" } })
    source.tileInstances, source.offsetx, source.offsety = {}, 100, 0
    local grid = tiled.grid(source, { walls = { "Walls", "Fence" } })
    assert.equal(".#./#..", maps.picture(grid))
    assert.same({ 116, 16 }, { grid:toWorld(1, 1) })
  end)

  it("says what to do with something that is no readable map", function()
    refuses({ ".tmx", "Export As" }, "maps/level.TMX")
    refuses({ "love.filesystem.load" }, "maps/level.lua")
    refuses({ "got nil" }, nil)
    refuses({ 'layer "A"', '"tiles"' }, map(1, 1, { tiles("A", "1", { type = "tiles" }) }))
    refuses({ "no layers" }, { name = "tiles", tiles = {} })
    refuses({ '"oblique"', "Orientation" }, map(1, 1, {}, { orientation = "oblique" }))
    refuses({ "tilewidth", "at least 1" }, map(1, 1, {}, { tilewidth = 0 }))
    refuses({ '"x"', "gid" }, map(1, 1, { tiles("A", "1", { data = { "x" } }) }), { walls = "A" })
    refuses({ "rows and gids" }, map(1, 2, { tiles("A", "1/1", { data = { {}, 1 } }) }), { walls = "A" })
    local instance = { id = 7, x = 0, y = 0, template = "crate.tx" }
    refuses({ "object 7", "crate.tx", "Detach templates" }, map(1, 1, { objects("A", { instance }) }))
  end)

  it("refuses a map past the limits before building anything", function()
    refuses({ "32767" }, map(1e9, 1e9, {}))
    local far = maps.chunks("A", { maps.chunk(-20000, 0, "1"), maps.chunk(20000, 0, "1") })
    refuses({ "40001 x 1" }, map(1, 1, { far }), { walls = "A" })
  end)

  it("finds the module beside itself when it is required as lib.pathfind.tiled", function()
    local loaded = { ["lib.pathfind"] = pathfind }
    local scope = setmetatable({}, { __index = _G })
    function scope.require(name)
      if not loaded[name] then
        local path = "lua/" .. assert(name:match("^lib%.(.*)"), name):gsub("%.", "/") .. ".lua"
        local chunk = assert(loadfile(path, "t", scope))
        loaded[name] = (rawget(_G, "setfenv") or assert)(chunk, scope)(name)
      end
      return loaded[name]
    end
    assert.equal(
      "#.",
      maps.picture(scope.require("lib.pathfind.tiled").grid(map(2, 1, { tiles("A", "1.", SOLID) })))
    )
    assert.is_function(scope.require("lib.pathfind.ldtk").world)
    assert.is_function(scope.require("lib.pathfind.draw").grid)
  end)
end)

describe("tiled.objects", function()
  local function places(level, options)
    local found = {}
    for i, object in ipairs(tiled.objects(level, options)) do
      found[i] = ("%s/%s %g,%g"):format(object.name, object.type, object.x, object.y)
    end
    return found
  end

  it("gives the middle of each object, after offsets and whatever its anchor", function()
    local level = map(4, 4, {
      maps.objects("Units", { maps.shape("point", 10, 20, 0, 0, { name = "hero" }) }, { offsetx = 5 }),
      maps.objects("Items", {
        maps.shape("rectangle", 32, 64, 32, 32, { gid = 2, type = "" }),
        maps.shape("rectangle", 32, 64, 32, 32, { class = "trap" }),
      }),
    })
    level.tilesets[1].tiles = { { id = 1, type = "chest" } }
    assert.same({ "hero/ 15,20", "/chest 48,48", "/trap 48,80" }, places(level))
    assert.same({ "hero/ 15,20" }, places(level, { layers = "Units" }))
    assert.error_matches(function() places(level, { layer = "Units" }) end, 'unknown option "layer"')
    assert.error_matches(function() places(level, { layers = "Orcs" }) end, 'no layer "Orcs"')
  end)

  it("puts an isometric map's objects on their cells", function()
    local layer = maps.objects("Units", { maps.shape("point", 80, 16, 0, 0) })
    local level = map(4, 4, { layer }, { orientation = "isometric", tilewidth = 64 })
    assert.same({ 3, 1 }, { tiled.grid(level, { walls = "Units" }):toCell(tiled.objects(level)[1]) })
  end)
end)
