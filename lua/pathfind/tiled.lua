-- Makes a grid from a Tiled map: a Lua export, decoded JSON, or a Simple Tiled Implementation map.

local root = (...):gsub("[./]tiled$", "")
local check = require(root .. ".tiled.check")
local commonOptions = require(root .. ".import.options")
local layers = require(root .. ".tiled.layers")
local namedLayers = require(root .. ".import.layers").named
local objects = require(root .. ".tiled.objects")
local Painter = require(root .. ".tiled.painter")
local properties = require(root .. ".tiled.properties")
local Rules = require(root .. ".tiled.rules")
local Sheet = require(root .. ".import.sheet")
local Space = require(root .. ".tiled.space")
local sti = require(root .. ".tiled.sti")
local Tilesets = require(root .. ".tiled.tilesets")

local tiled = {}

---Other keys go to `pathfind.grid`.
---@class pathfind.TiledOptions
---@field walls? string|string[] layers whose tiles and objects are walls
---@field ground? string|string[] tile layers whose gids become the grid's tiles
---@field costs? table<integer, number|boolean>|fun(gid: integer): number|boolean by gid
---@field property? string|string[] the properties that mark a wall, in place of `collidable`
---@field costProperty? string|false the property that gives a cost, in place of `cost`; false for none
---@field shapes? boolean a tile with any collision shape is a wall
---@field tilesets? table<string, table|false>|false by name, those that are not embedded
---@field [string] any

local OWN_KEYS = { "walls", "ground", "costs", "property", "costProperty", "shapes", "tilesets" }
local GROUND = { name = "ground", types = { tilelayer = true }, needs = "a tile layer" }
local WALLS =
  { name = "walls", types = { tilelayer = true, objectgroup = true }, needs = "a tile or object layer" }
local OBJECTS = { name = "layers", types = { objectgroup = true }, needs = "an object layer" }

local function wall() return Sheet.WALL end
local function same(gid) return gid end

---@param painter pathfind.tiled.Painter
---@param all pathfind.tiled.Layer[]
---@param options pathfind.TiledOptions
local function paintNamedLayers(painter, all, options)
  for _, layer in ipairs(namedLayers(check, all, options.ground, GROUND)) do
    painter:paintTiles(layer, same)
  end
  for _, layer in ipairs(namedLayers(check, all, options.walls, WALLS)) do
    painter:paintTiles(layer, wall)
    for _, object in ipairs(layer.objects) do
      painter:paintObject(layer, object, Sheet.WALL)
    end
  end
end

---@param map table
---@param externalTilesets any the option `tilesets`
---@return pathfind.tiled.Layer[]
---@return pathfind.tiled.Tilesets
---@return pathfind.tiled.Space
local function read(map, externalTilesets)
  local all, tilesets = layers.flatten(map), Tilesets.new(map, externalTilesets)
  return all, tilesets, Space.new(map, all, sti.drop(map, all, tilesets))
end

---Makes a grid whose `toCell` and `toWorld` work in the map's pixels. Walls are the tile `"#"`.
---@param map table a Lua export, decoded JSON, or a Simple Tiled Implementation map
---@param options? pathfind.TiledOptions
---@return pathfind.Grid
function tiled.grid(map, options)
  check.map(map)
  options = commonOptions.read(check, options)
  local all, tilesets, space = read(map, options.tilesets)
  local settings = commonOptions.forGrid(check, space.layout, options, OWN_KEYS)
  local rules, painter = Rules.new(options), Painter.new(space, tilesets)
  paintNamedLayers(painter, all, options)
  local namesLayers = options.walls ~= nil or options.ground ~= nil
  if not namesLayers or options.property or options.costProperty or options.shapes then
    settings.costs = properties.paint(painter, all, rules)
  end
  if options.costs then settings.costs = commonOptions.withWall(options.costs) end
  return painter.sheet:toGrid(settings)
end

---@class pathfind.TiledObject
---@field x number its middle, in the grid's world units
---@field y number
---@field name string
---@field type string what Tiled calls its type or class
---@field source table the object as the map has it

---@class pathfind.TiledObjectsOptions
---@field layers? string|string[] the object layers to list; by default, all
---@field tilesets? table<string, table|false>|false as for `tiled.grid`

---Lists where a map's objects are, for placing units, doors and items.
---@param map table as for `tiled.grid`
---@param options? pathfind.TiledObjectsOptions
---@return pathfind.TiledObject[]
function tiled.objects(map, options)
  check.map(map)
  options = commonOptions.only(check, options, { "layers", "tilesets" })
  local all, tilesets, space = read(map, options.tilesets)
  local found = {}
  for _, layer in ipairs(options.layers and namedLayers(check, all, options.layers, OBJECTS) or all) do
    for _, object in ipairs(layer.objects) do
      local x, y = objects.middle((objects.outline(object, layer, space, tilesets)))
      local kind = objects.typeOf(object, layer, tilesets)
      found[#found + 1] = { x = x, y = y, name = object.name or "", type = kind, source = object }
    end
  end
  return found
end

return tiled
