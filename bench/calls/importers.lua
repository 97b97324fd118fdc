-- pathfind.tiled and pathfind.ldtk, on the same caves as the other calls that grow with the map.
local cases = require "calls.cases"
local ldtk = require "pathfind.ldtk"
local maps = require "maps"
local tiled = require "pathfind.tiled"

local case = cases.addWholeMap

---The map row by row, as numbers.
local function values(side, byTile)
  local list = {}
  for tile in table.concat(maps.generate("regions", side)):gmatch "." do
    list[#list + 1] = byTile[tile] or 0
  end
  return list
end

local GROUND, WALLS = { ["."] = 1, ["#"] = 1, ["2"] = 2, ["3"] = 3, ["5"] = 4 }, { ["#"] = 5 }
local COSTS = { 1, 2, 3, 5 }

local function tiledMap(side, orientation)
  local function layer(name, byTile)
    return { type = "tilelayer", name = name, width = side, height = side, data = values(side, byTile) }
  end
  local tiles = { { id = 1, properties = { cost = 2 } }, { id = 4, properties = { collidable = true } } }
  return {
    orientation = orientation,
    width = side,
    height = side,
    tilewidth = 32,
    tileheight = 32,
    staggeraxis = "y",
    staggerindex = "odd",
    hexsidelength = 16,
    tilesets = { { firstgid = 1, tiles = tiles } },
    layers = { layer("Ground", GROUND), layer("Walls", WALLS) },
  }
end

for _, orientation in ipairs { "orthogonal", "hexagonal", "staggered" } do
  case("tiled.grid, " .. orientation, function(side)
    local map = tiledMap(side, orientation)
    return function() tiled.grid(map):release() end
  end)
end
case("tiled.grid, walls and ground", function(side)
  local map, options = tiledMap(side, "orthogonal"), { walls = "Walls", ground = "Ground", costs = COSTS }
  return function() tiled.grid(map, options):release() end
end)

local function withObjects(count, shape)
  local map, objects = tiledMap(32, "orthogonal"), {}
  for i = 1, count do
    objects[i] = { id = i, shape = shape, x = i * 37 % 950, y = i * 91 % 950, width = 60, height = 45 }
  end
  map.layers =
    { { type = "objectgroup", name = "Props", properties = { collidable = true }, objects = objects } }
  return map
end

for _, shape in ipairs { "rectangle", "ellipse" } do
  cases.addList(("tiled.grid, %ss"):format(shape), function(count)
    local map = withObjects(count, shape)
    return function() tiled.grid(map):release() end
  end)
end

cases.addList("tiled.objects", function(count)
  local map = withObjects(count, "rectangle")
  return function() tiled.objects(map) end
end)

local function ldtkProject(side, levels)
  local function layer(name, byTile)
    local cells = values(side, byTile)
    return {
      __identifier = name,
      __type = "IntGrid",
      __gridSize = 16,
      __cWid = side,
      __cHei = side,
      intGridCsv = cells,
    }
  end
  local project, layers =
    { worldLayout = "Free", levels = {} }, { layer("Walls", WALLS), layer("Ground", GROUND) }
  for i = 1, levels do
    project.levels[i] = { identifier = "L" .. i, worldX = i * side * 16, worldY = 0, layerInstances = layers }
  end
  return project
end

local LDTK_OPTIONS = { walls = "Walls", ground = "Ground", costs = COSTS }
case("ldtk.grid", function(side)
  local project = ldtkProject(side, 1)
  return function() ldtk.grid(project, LDTK_OPTIONS):release() end
end)
case("ldtk.world of 4 levels", function(side)
  local project = ldtkProject(math.floor(side / 2), 4)
  return function() ldtk.world(project, LDTK_OPTIONS):release() end
end)
