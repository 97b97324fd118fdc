-- Makes a grid from the decoded JSON of an LDtk project: of one level, or of a whole world.

local root = (...):gsub("[./]ldtk$", "")
local check = require(root .. ".ldtk.check")
local commonOptions = require(root .. ".import.options")
local costs = require(root .. ".ldtk.costs")
local layers = require(root .. ".ldtk.layers")
local levels = require(root .. ".ldtk.levels")
local Painter = require(root .. ".ldtk.painter")

local ldtk = {}

---Other keys go to `pathfind.grid`.
---@class pathfind.LdtkOptions
---@field world? string a world's identifier, where the project has several
---@field walls? string|string[] layers, or kinds of entity, that are walls
---@field ground? string|string[] IntGrid layers whose values become the grid's tiles
---@field costs? table<integer|string, number|boolean>|fun(value: integer, name?: string): number|boolean
---@field [string] any

---@class pathfind.LdtkGridOptions: pathfind.LdtkOptions
---@field level? string|table a level's identifier or iid, or a decoded external level

---@class pathfind.LdtkWorldOptions: pathfind.LdtkOptions
---@field levels? (string|table)[] the levels to join, each as for `level`; by default, all
---@field depth? integer which floor to join, where levels are stacked

local GRID_KEYS = { "level", "world", "walls", "ground", "costs" }
local WORLD_KEYS = { "levels", "depth", "world", "walls", "ground", "costs" }

---@param project table
---@param options any
---@param ownKeys string[]
---@param chooseLevels fun(project: table, options: table): pathfind.ldtk.Level[]
---@return pathfind.Grid
local function build(project, options, ownKeys, chooseLevels)
  check.project(project)
  options = commonOptions.read(check, options)
  local settings = commonOptions.forGrid(check, {}, options, ownKeys)
  local walls, ground = layers.choose(project, chooseLevels(project, options), options)
  settings.costs = options.costs and commonOptions.withWall(costs.byValue(options.costs, ground))

  local painter = Painter.new(walls, ground)
  settings.cellSize = settings.cellSize or painter.layout.cellSize
  settings.origin = settings.origin or painter.layout.origin
  for _, layer in ipairs(ground) do
    painter:paintIntGrid(layer)
  end
  for _, layer in ipairs(walls) do
    painter:paintWalls(layer)
  end
  return painter.sheet:toGrid(settings)
end

---Makes a grid of one level, in that level's pixels. Walls are the tile `"#"`.
---@param project table a decoded .ldtk file
---@param options? pathfind.LdtkGridOptions
---@return pathfind.Grid
function ldtk.grid(project, options) return build(project, options, GRID_KEYS, levels.one) end

---Joins the levels of a world into one grid, in world pixels. Cells outside every level are walls.
---@param project table a decoded .ldtk file
---@param options? pathfind.LdtkWorldOptions
---@return pathfind.Grid
function ldtk.world(project, options) return build(project, options, WORLD_KEYS, levels.joined) end

return ldtk
