-- Makes a grid from a Tiled map: a Lua export, decoded JSON, or a Simple Tiled Implementation map.

local root = (...):gsub("[./]tiled$", "")
local check = require(root .. ".tiled.check")
local commonOptions = require(root .. ".import.options")
local layers = require(root .. ".tiled.layers")
local namedLayers = require(root .. ".import.layers").named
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

---Makes a grid whose `toCell` and `toWorld` work in the map's pixels. Walls are the tile `"#"`.
---@param map table a Lua export, decoded JSON, or a Simple Tiled Implementation map
---@param options? pathfind.TiledOptions
---@return pathfind.Grid
function tiled.grid(map, options)
  check.map(map)
  options = commonOptions.read(check, options)
  local all, tilesets = layers.flatten(map), Tilesets.new(map, options.tilesets)
  local space = Space.new(map, all, sti.drop(map, all, tilesets))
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

return tiled
