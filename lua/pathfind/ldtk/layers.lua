-- Reads the layers of some levels, and picks those that are walls and ground.

local root = (...):gsub("%.ldtk%.layers$", "")
local check = require(root .. ".ldtk.check")
local importLayers = require(root .. ".import.layers")

local layers = {}

local GROUND = { name = "ground", types = { IntGrid = true }, needs = "an IntGrid layer" }
local WALLS = {
  name = "walls",
  types = { IntGrid = true, Tiles = true, AutoLayer = true, Entities = true },
  needs = "an IntGrid, tile, auto or entity layer",
}

---An entity layer acts as a group, with a layer in it for each kind of entity.
---@class pathfind.ldtk.Layer: pathfind.import.Layer
---@field source table the layer instance
---@field level pathfind.ldtk.Level
---@field left number its top left corner, in the grid's pixels
---@field top number
---@field size integer of its cells, in pixels
---@field columns integer
---@field rows integer
---@field values table[] the definitions of an IntGrid layer's values
---@field entities table[]

---@param project table
---@param key string
---@return table[]
local function definitions(project, key)
  return check.list(check.list(project, "defs", "the project"), key, "defs")
end

---@param project table
---@param source table a layer instance
---@return table[]
local function valuesOf(project, source)
  for _, definition in ipairs(definitions(project, "layers")) do
    if
      definition.identifier == source.__identifier
      or source.layerDefUid and definition.uid == source.layerDefUid
    then
      return check.list(definition, "intGridValues", "a layer's definition")
    end
  end
  return {}
end

---@param project table
---@param level pathfind.ldtk.Level
---@param source table
---@return pathfind.ldtk.Layer
local function newLayer(project, level, source)
  local label = ("layer %s of %s"):format(check.show(source.__identifier), level.label)
  return {
    source = source,
    level = level,
    names = { tostring(source.__identifier) },
    label = label,
    type = tostring(source.__type),
    left = level.x + check.number(source, "__pxTotalOffsetX", label, 0),
    top = level.y + check.number(source, "__pxTotalOffsetY", label, 0),
    size = check.whole(source, "__gridSize", label, 1),
    columns = check.whole(source, "__cWid", label, 1),
    rows = check.whole(source, "__cHei", label, 1),
    values = valuesOf(project, source),
    entities = {},
  }
end

---@param all pathfind.ldtk.Layer[]
---@param layer pathfind.ldtk.Layer an entity layer
---@param kinds table[] definitions of entities, which can be named though none is placed
local function addEntityKinds(all, layer, kinds)
  local byKind = {}
  local function layerOf(kind)
    if not byKind[kind] then
      byKind[kind] = setmetatable({ names = { layer.names[1], kind }, entities = {} }, { __index = layer })
      all[#all + 1] = byKind[kind]
    end
    return byKind[kind]
  end
  for _, kind in ipairs(kinds) do
    layerOf(tostring(kind.identifier))
  end
  for _, entity in ipairs(check.list(layer.source, "entityInstances", layer.label)) do
    table.insert(layerOf(tostring(entity.__identifier)).entities, entity)
  end
end

---@param project table
---@param levels pathfind.ldtk.Level[]
---@return pathfind.ldtk.Layer[] layers level by level, bottom first
local function flatten(project, levels)
  local all = {}
  for _, level in ipairs(levels) do
    local sources = check.list(level.source, "layerInstances", level.label)
    for i = #sources, 1, -1 do
      local layer = newLayer(project, level, sources[i])
      all[#all + 1] = layer
      if layer.type == "Entities" then addEntityKinds(all, layer, definitions(project, "entities")) end
    end
  end
  return all
end

---With more layers or values than one, any of them could be water, a ladder or the floor.
---@param all pathfind.ldtk.Layer[]
---@return string name of the only IntGrid layer
local function obviousWalls(all)
  local name, obvious = nil, true
  for _, layer in ipairs(all) do
    if layer.type == "IntGrid" then
      name = name or layer.names[1]
      obvious = obvious and layer.names[1] == name and #layer.values <= 1
    end
  end
  if not (name and obvious) then
    check.fail(
      "name the layers that are walls in options.walls, or give options.ground and options.costs, since "
        .. "the map has %s; %s",
      name and "several IntGrid layers or values" or "no IntGrid layer",
      importLayers.describe(check, all)
    )
  end
  return name --[[@as string]]
end

---@param project table
---@param levels pathfind.ldtk.Level[]
---@param options pathfind.LdtkOptions
---@return pathfind.ldtk.Layer[] walls
---@return pathfind.ldtk.Layer[] ground bottom first
function layers.choose(project, levels, options)
  local all, walls = flatten(project, levels), options.walls
  if walls == nil and options.ground == nil then walls = obviousWalls(all) end
  return importLayers.named(check, all, walls, WALLS), importLayers.named(check, all, options.ground, GROUND)
end

return layers
