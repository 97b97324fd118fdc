-- Turns a map's tree of layers into a flat list, and finds layers in it by name.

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

---@class pathfind.tiled.Layer
---@field source table the layer as the map has it
---@field group? pathfind.tiled.Layer
---@field names string[] the names of its groups, then its own
---@field label string names it in a message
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

---@param all pathfind.tiled.Layer[]
---@return string
function layers.describe(all)
  local names = {}
  for i, layer in ipairs(all) do
    names[i] = '"' .. table.concat(layer.names, ".") .. '"'
  end
  return #names > 0 and "its layers are " .. table.concat(names, ", ") or "it has no layers"
end

---A layer answers to its own name, its groups' names, and those joined by dots.
---@param layer pathfind.tiled.Layer
---@param name string
---@return boolean
local function answersTo(layer, name)
  for first = 1, #layer.names do
    for last = first, #layer.names do
      if table.concat(layer.names, ".", first, last) == name then return true end
    end
  end
  return false
end

---@param all pathfind.tiled.Layer[]
---@param names any the option's value
---@param option string
---@param kinds table<string, boolean> the layer types that the option can use
---@return pathfind.tiled.Layer[] layers in the map's order
function layers.named(all, names, option, kinds)
  if names == nil then return {} end
  local wanted = {}
  for _, name in ipairs(type(names) == "table" and #names > 0 and names or { names }) do
    if type(name) ~= "string" then
      check.fail("options.%s must be a layer's name or a list of names, got %s", option, check.show(name))
    end
    local usable, unusable = false, nil
    for _, layer in ipairs(all) do
      if answersTo(layer, name) and kinds[layer.source.type] then
        wanted[layer], usable = true, true
      elseif answersTo(layer, name) then
        unusable = layer
      end
    end
    if unusable and not usable then
      local needs = kinds.objectgroup and "a tile or object layer" or "a tile layer"
      local kind = check.show(unusable.source.type)
      check.fail("options.%s needs %s, but %s is of type %s", option, needs, unusable.label, kind)
    elseif not usable then
      check.fail('options.%s: the map has no layer "%s"; %s', option, name, layers.describe(all))
    end
  end
  local chosen = {}
  for _, layer in ipairs(all) do
    if wanted[layer] then chosen[#chosen + 1] = layer end
  end
  return chosen
end

return layers
