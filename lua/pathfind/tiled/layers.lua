-- Turns a map's tree of layers into a flat list.

local root = (...):gsub("%.tiled%.layers$", "")
local check = require(root .. ".tiled.check")

local layers = {}

local TYPES = { tilelayer = true, objectgroup = true, imagelayer = true, group = true, customlayer = true }

---@class pathfind.tiled.Block a rectangle of Tiled's tiles, counted from 0
---@field column integer
---@field row integer
---@field width integer
---@field height integer
---@field data? string|table

---@class pathfind.tiled.Layer: pathfind.import.Layer
---@field source table the layer as the map has it
---@field group? pathfind.tiled.Layer
---@field offsetX number in pixels, its groups' offsets included
---@field offsetY number
---@field blocks pathfind.tiled.Block[]
---@field objects table[]

---@param map table
---@return boolean loaded whether Simple Tiled Implementation has loaded the map, which rewrites it
function layers.isSti(map) return map.tileInstances ~= nil end

---@param source table a finite layer or a chunk
---@param column integer
---@param row integer
---@param label string
---@return pathfind.tiled.Block
local function newBlock(source, column, row, label)
  local width, height = check.whole(source, "width", label, 0), check.whole(source, "height", label, 0)
  return { column = column, row = row, width = width, height = height, data = source.data }
end

---@param source table
---@param label string
---@return pathfind.tiled.Block[]
local function blocksOf(source, label)
  if source.type ~= "tilelayer" then return {} end
  if not source.chunks then return { newBlock(source, 0, 0, label) } end
  local blocks, where = {}, "a chunk of " .. label
  for i, chunk in ipairs(check.list(source, "chunks", label)) do
    blocks[i] = newBlock(chunk, check.whole(chunk, "x", where), check.whole(chunk, "y", where), where)
  end
  return blocks
end

---@param source table
---@param group? pathfind.tiled.Layer
---@param sti boolean
---@return pathfind.tiled.Layer
local function newLayer(source, group, sti)
  local names = {}
  for i, name in ipairs(group and group.names or {}) do
    names[i] = name
  end
  -- Simple Tiled Implementation dissolves groups, leaving names such as "House.Walls".
  for name in tostring(source.name or ""):gmatch(sti and "[^.]+" or ".+") do
    names[#names + 1] = name
  end
  local label = ('layer "%s"'):format(table.concat(names, "."))
  if not TYPES[source.type] then check.fail("%s has the unknown type %s", label, check.show(source.type)) end
  return {
    source = source,
    group = group,
    names = names,
    label = label,
    type = source.type,
    offsetX = check.number(source, "offsetx", label, 0) + (group and group.offsetX or 0),
    offsetY = check.number(source, "offsety", label, 0) + (group and group.offsetY or 0),
    blocks = blocksOf(source, label),
    objects = check.list(source, "objects", label),
  }
end

---@param map table
---@return pathfind.tiled.Layer[] layers all but the groups, bottom first
function layers.flatten(map)
  local all = {}
  local function collect(owner, group)
    for _, source in ipairs(check.list(owner, "layers", group and group.label or "the map")) do
      local layer = newLayer(source, group, layers.isSti(map))
      if source.type == "group" then
        collect(source, layer)
      else
        all[#all + 1] = layer
      end
    end
  end
  collect(map, nil)
  return all
end

return layers
