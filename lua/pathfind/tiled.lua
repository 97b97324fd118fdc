-- Makes a grid from a Tiled map: a Lua export, decoded JSON, or a Simple Tiled Implementation map.

local root = (...):gsub("[./]tiled$", "")
local pathfind = require(root)
local check = require(root .. ".tiled.check")
local layers = require(root .. ".tiled.layers")
local properties = require(root .. ".tiled.properties")
local Sheet = require(root .. ".tiled.sheet")
local Space = require(root .. ".tiled.space")
local Tilesets = require(root .. ".tiled.tilesets")

local tiled = {}

---Other keys go to `pathfind.grid`.
---@class pathfind.TiledOptions
---@field walls? string|string[] layers whose tiles and objects are walls
---@field ground? string|string[] tile layers whose gids become the grid's tiles
---@field costs? table<integer, number|boolean>|fun(gid: integer): number|boolean by gid
---@field [string] any

local GROUND_LAYERS, WALL_LAYERS = { tilelayer = true }, { tilelayer = true, objectgroup = true }

local function wall() return Sheet.WALL end
local function same(gid) return gid end

---@param costs table|function what the ground's gids cost
---@return table|function costs the same, and the wall tile
local function withWall(costs)
  if type(costs) == "function" then
    return function(tile) return tile ~= Sheet.WALL and costs(tile) end
  end
  local all = { [Sheet.WALL] = false }
  for tile, cost in pairs(costs) do
    all[tile] = cost
  end
  return all
end

---The map's layout with the caller's options over it, tried on one cell so that a misspelt key is
---reported before anything that follows from it.
---@param layout table
---@param options pathfind.TiledOptions
---@return table
local function gridOptions(layout, options)
  local merged = {}
  for _, source in ipairs { layout, options } do
    for key, value in pairs(source) do
      merged[key] = value
    end
  end
  merged.walls, merged.ground, merged.costs = nil, nil, nil
  local ok, problem = pcall(pathfind.grid, 1, 1, merged)
  if not ok then check.fail('options other than "walls" and "ground" go to pathfind.grid: %s', problem) end
  return merged
end

---@param sheet pathfind.tiled.Sheet
---@param all pathfind.tiled.Layer[]
---@param options pathfind.TiledOptions
local function paintNamedLayers(sheet, all, options)
  for _, layer in ipairs(layers.named(all, options.ground, "ground", GROUND_LAYERS)) do
    sheet:paintTiles(layer, same)
  end
  for _, layer in ipairs(layers.named(all, options.walls, "walls", WALL_LAYERS)) do
    sheet:paintTiles(layer, wall)
    for _, object in ipairs(layer.objects) do
      sheet:paintObject(layer, object, Sheet.WALL)
    end
  end
end

---Makes a grid whose `toCell` and `toWorld` work in the map's pixels. Walls are the tile `"#"`.
---@param map table a Lua export, decoded JSON, or a Simple Tiled Implementation map
---@param options? pathfind.TiledOptions
---@return pathfind.Grid
function tiled.grid(map, options)
  if options == nil then options = {} end
  check.map(map)
  check.options(options)
  local all, tilesets = layers.flatten(map), Tilesets.new(map)
  local space = Space.new(map, all)
  local settings = gridOptions(space.layout, options)
  local sheet = Sheet.new(space, tilesets)
  if options.walls == nil and options.ground == nil then
    settings.costs = properties.paint(sheet, all, tilesets)
  else
    paintNamedLayers(sheet, all, options)
    settings.costs = options.costs and withWall(options.costs)
  end
  return sheet:toGrid(settings)
end

return tiled
