local ldtk = require "pathfind.ldtk"
local merged = require("spec.support.tables").merged
local picture = require("spec.tiled.maps").picture
local projects = require "spec.ldtk.projects"
local raises = require("spec.support.drawn").raises

local project, level, layer, intGrid, entity =
  projects.project, projects.level, projects.layer, projects.intGrid, projects.entity

local function oneLevel(layers, values) return project({ level("Cave", layers) }, values) end

local function draws(expected, source, options)
  local grid = ldtk.grid(source, options)
  assert.equal(expected, picture(grid))
end

local function room(name, text, x, y, extra)
  return level(name, { intGrid("Walls", text) }, merged({ worldX = x, worldY = y }, extra))
end

-- What a project lists for a level that is saved separately.
local function stub(whole, null)
  local listed = merged(whole, { externalRelPath = "game/" .. whole.identifier .. ".ldtkl" })
  listed.layerInstances = null
  return listed
end

describe("ldtk.grid", function()
  local terrain = oneLevel(
    { intGrid("Roads", "..3/..."), intGrid("Rocks", "1../..."), intGrid("Terrain", "122/.1.") },
    { Terrain = { "grass", "mud" }, Roads = { "path", "bridge", "road" } }
  )

  it("works in the level's own pixels", function()
    local grid = ldtk.grid(project { room("Hall", ".1./...", 320, -64) }, { diagonal = true })
    assert.equal(".#./...", picture(grid))
    assert.same({ 2, 1 }, { grid:toCell(16, 15.9) })
    assert.same({ 40, 24 }, { grid:toWorld(3, 2) })
    assert.matches("8-way", tostring(grid), 1, true)
  end)

  it("takes a decoder's results as they come, and leaves them as they were", function()
    local json = require "dkjson"
    local text = json.encode(
      project({ room("Hall", ".1", 0, 0, { externalRelPath = json.null }) }, { Walls = { json.null } })
    )
    assert.equal(".#", picture(ldtk.grid(json.decode(text))))
    local withNulls = json.decode(text, 1, json.null)
    draws(".2", withNulls, { ground = "Walls", costs = { [0] = 1, 2 } })
    assert.same(json.decode(text, 1, json.null), withNulls)
  end)

  it("guesses the walls only where there is one IntGrid value", function()
    raises({ "options.walls", "several", '"Terrain", "Rocks", "Roads"' }, ldtk.grid, terrain)
    raises({ "several" }, ldtk.grid, oneLevel({ intGrid("A", "12") }, { A = { "wall", "ladder" } }))
    raises({ "no IntGrid layer" }, ldtk.grid, oneLevel { layer("Tiles", "Art", 1, 1) })
  end)

  it("prices the ground by number or identifier, topmost first", function()
    local costs = { [0] = false, grass = 1, [2] = 4, road = 2 }
    local grid = ldtk.grid(terrain, { ground = { "Roads", "Terrain" }, walls = "Rocks", costs = costs })
    assert.equal("#42/#.#", picture(grid))
    assert.same({ "#", 2, 0 }, { grid:get(1, 1), grid:get(2, 1), grid:get(1, 2) })
  end)

  it("gives a costs function the number and the identifier", function()
    local function costs(value, name) return name == "mud" and 7 or value + 1 end
    draws("#77/.2.", terrain, { ground = "Terrain", walls = "Rocks", costs = costs })
  end)

  it("names what is wrong with the costs", function()
    local function priced(ground, costs) return ldtk.grid(terrain, { ground = ground, costs = costs }) end
    raises({ '"mudd"', '"mud", "grass"' }, priced, "Terrain", { mudd = 2 })
    raises({ "tile 0", "no cost" }, priced, "Terrain", { grass = 1, mud = 2 })
    raises({ '2 and "mud"' }, priced, "Terrain", { [2] = 1, mud = 2 })
    raises({ '"mud" and "bridge"', "value 2" }, priced, { "Terrain", "Roads" }, { mud = 5, bridge = 1 })
    raises({ "needs options.costs" }, priced, "Terrain")
  end)

  it("makes walls of tiles, but not of an IntGrid layer's art", function()
    local source = oneLevel {
      layer("Tiles", "Trees", 3, 2, { gridTiles = { { px = { 32, 0 }, t = 0 } } }),
      layer("AutoLayer", "Cliffs", 3, 2, { autoLayerTiles = { { px = { 3, 14 } }, { px = { -16, 0 } } } }),
      intGrid("Walls", "1../...", { autoLayerTiles = { { px = { 16, 0 } } } }),
    }
    draws("#.#/#..", source, { walls = { "Trees", "Cliffs", "Walls" } })
    raises({ "IntGrid layer", '"Trees"' }, ldtk.grid, source, { ground = "Trees", costs = {} })
  end)

  it("makes walls of entities, by layer or by kind", function()
    local placed = { entity("Crate", 24, 32, 32, 16, { 0.5, 1 }), entity("Hero", 40, 0, 17, 16) }
    local things = layer("Entities", "Things", 4, 2, { entityInstances = placed, __pxTotalOffsetX = 8 })
    local source = oneLevel { things, intGrid("Walls", "1.../....") }
    draws("#..#/.##.", source, { walls = { "Walls", "Things" } })
    draws("#.../.##.", source, { walls = { "Walls", "Crate", "Things.Door" } })
    draws("..##/....", source, { walls = "Things.Hero" })
  end)

  it("has the smallest cells of its layers, and none outside the level", function()
    local fine = intGrid("Walls", "1../...", { __gridSize = 8 })
    local source = oneLevel { fine, intGrid("Terrain", "23") }
    local grid = ldtk.grid(source, { walls = "Walls", ground = "Terrain", costs = { 1, 2, 3 } })
    assert.equal("#23/223", picture(grid))
    assert.same({ 20, 4 }, { grid:toWorld(3, 1) })
  end)

  it("lies where its layers are drawn", function()
    local moved = intGrid("Walls", "1./.1", { __pxTotalOffsetX = 21, __pxTotalOffsetY = -3 })
    local source = oneLevel { moved, intGrid("Floor", "../1.") }
    assert.same({ 29, 5 }, { ldtk.grid(source, { walls = "Walls" }):toWorld(1, 1) })
    draws("#./.#", source, { walls = "Walls" })
    draws(".#./#.#", source, { walls = { "Walls", "Floor" } })
  end)

  it("finds a level by its identifier or iid, in any world", function()
    local worlds = {
      { identifier = "Day", levels = { room("Hall", "1.", 0, 0), room("Yard", ".1", 32, 0) } },
      { identifier = "Night", levels = { room("Hall", "11", 0, 0, { iid = "dark" }) } },
    }
    local source = project({}, nil, { worlds = worlds })
    draws(".#", source, { level = "Yard" })
    draws("##", source, { level = "dark" })
    draws("#.", source, { level = "Hall", world = "Day" })
    draws("##", source, { world = "Night" })
    raises({ "options.level", '"Hall", "Yard"', "ldtk.world" }, ldtk.grid, source)
    raises({ '"Hall"', "options.world" }, ldtk.grid, source, { level = "Hall" })
    raises({ '"yard"', '"Yard"' }, ldtk.grid, source, { level = "yard" })
    raises({ '"Dusk"', '"Day", "Night"' }, ldtk.grid, source, { world = "Dusk" })
    raises({ "options.level", "got 1" }, ldtk.grid, source, { level = 1 })
  end)

  it("takes a level that is saved separately, or names its file", function()
    local hall = room("Hall", ".1", 0, 0)
    for _, null in ipairs { false, {}, io.stdout, print } do
      local source = project { stub(hall, null or nil) }
      draws(".#", source, { level = hall })
      raises({ "game/Hall.ldtkl", "options.level" }, ldtk.grid, source)
      raises({ "game/Hall.ldtkl" }, ldtk.grid, source, { level = source.levels[1] })
    end
  end)

  it("says what to do with something that it cannot read", function()
    raises({ "decode" }, ldtk.grid, "game.ldtk")
    raises({ "options.level" }, ldtk.grid, room("Hall", "1", 0, 0))
    raises({ "no levels" }, ldtk.grid, { layers = {} })
    raises({ "no levels" }, ldtk.grid, project {})
    raises({ '"wall"', '"walls"' }, ldtk.grid, terrain, { wall = "Rocks" })
    raises({ '"rocks"', '"Rocks"' }, ldtk.grid, terrain, { walls = "rocks" })
    local function spoilt(extra) return ldtk.grid(oneLevel { intGrid("A", "1.", extra) }) end
    raises({ 'layer "A" of level "Cave"', "holds 1 values" }, spoilt, { intGridCsv = { 1 } })
    raises({ '"x"', "IntGrid value" }, spoilt, { intGridCsv = { 1, "x" } })
    raises({ "LDtk 1.0" }, spoilt, { intGridCsv = false })
    raises({ "__gridSize", "at least 1" }, spoilt, { __gridSize = 0 })
    raises({ "100000 x 100000", "limit" }, spoilt, { __cWid = 1e5, __cHei = 1e5 })
  end)
end)

describe("ldtk.world", function()
  local function joins(expected, source, options)
    local grid = ldtk.world(source, options)
    assert.equal(expected, picture(grid))
  end
  local hall, yard = room("Hall", ".1/..", -32, 16), room("Yard", "../1.", 0, 32)

  it("puts levels where they lie, with walls round them", function()
    local grid = ldtk.world(project { hall, yard })
    assert.equal(".###/..../###.", picture(grid))
    assert.same({ -24, 24 }, { grid:toWorld(1, 1) })
    assert.is_true(grid:isReachable(1, 1, 4, 3))
    joins("2###/2222/###2", project { hall, yard }, { ground = "Walls", costs = { [0] = 2, false } })
  end)

  it("puts the levels of a linear layout edge to edge", function()
    local rooms = { room("A", "1.", -1, -1), room("B", "./.", -1, -1), room("C", ".1", -1, -1) }
    joins("#...#/##.##", project(rooms, nil, { worldLayout = "LinearHorizontal" }))
    local tower = project(rooms, nil, { worldLayout = "LinearVertical" })
    joins("#./.#/.#/.#", tower)
    assert.same({ 8, 56 }, { ldtk.world(tower, { levels = { "C" } }):toWorld(1, 1) })
  end)

  it("moves a level that is out of line to the nearest cells", function()
    local grid = ldtk.world(project { room("Shed", ".", -13, 5), room("Hall", ".1/..", 0, 0) })
    assert.equal("..#/#..", picture(grid))
    assert.same({ -8, 8 }, { grid:toWorld(1, 1) })
  end)

  it(
    "keeps the walls of levels that overlap",
    function() joins("###", project { room("A", "11", 0, 0), room("B", ".1", 16, 0) }) end
  )

  it("has the levels in which an entity named in walls is not placed", function()
    local door = layer("Entities", "Things", 2, 1, { entityInstances = { entity("Door", 0, 0, 16, 16) } })
    local rooms = { level("A", { door }), level("B", { layer("Entities", "Things", 2, 1) }) }
    joins("#...", project(rooms, nil, { worldLayout = "LinearHorizontal" }), { walls = "Door" })
  end)

  it("joins one world, and one floor", function()
    local cellar = room("Cellar", "1.", 0, 32, { worldDepth = -1 })
    local worlds =
      { { identifier = "Day", levels = { yard, cellar } }, { identifier = "Night", levels = { hall } } }
    local source = project({}, nil, { worlds = worlds })
    joins("#.", source, { world = "Day", depth = -1 })
    joins(".#/..", source, { levels = { "Hall" } })
    raises({ "options.world", '"Day", "Night"' }, ldtk.world, source)
    raises({ "options.depth", "-1, 0" }, ldtk.world, source, { world = "Day" })
    raises({ "options.depth", "got 3" }, ldtk.world, source, { world = "Night", depth = 3 })
    raises({ "options.levels", "a list" }, ldtk.world, source, { levels = "Hall" })
  end)

  it("takes levels that are saved separately", function()
    local source = project { stub(hall), stub(yard) }
    joins(".###/..../###.", source, { levels = { yard, hall } })
    raises({ "game/Hall.ldtkl", "options.levels" }, ldtk.world, source)
  end)

  it(
    "refuses levels that lie too far apart, before building anything",
    function() raises({ "limit" }, ldtk.world, project { hall, room("Far", "1", 1e9, 1e9) }) end
  )
end)
