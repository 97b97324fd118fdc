-- Finds the layers that an option names.

local root = (...):gsub("%.import%.layers$", "")
local options = require(root .. ".import.options")

local layers = {}

---@class pathfind.import.Layer
---@field names string[] the names of its groups, then its own
---@field label string names it in a message
---@field type string as the editor calls it

---@class pathfind.import.LayerOption
---@field name string
---@field types table<string, boolean> the types of layer that it can use
---@field needs string says so in a message

---@param check pathfind.import.Check
---@param all pathfind.import.Layer[]
---@return string
function layers.describe(check, all)
  local names, seen = {}, {}
  for _, layer in ipairs(all) do
    local name = table.concat(layer.names, ".")
    if not seen[name] then
      names[#names + 1], seen[name] = name, true
    end
  end
  return #names > 0 and "its layers are " .. check.showAll(names) or "it has no layers"
end

---A layer answers to its own name, its groups' names, and those joined by dots.
---@param layer pathfind.import.Layer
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

---@generic Layer: pathfind.import.Layer
---@param check pathfind.import.Check
---@param all Layer[]
---@param names any the option's value
---@param option pathfind.import.LayerOption
---@return Layer[] layers in the order of `all`
function layers.named(check, all, names, option)
  local wanted = {}
  for _, name in ipairs(options.names(check, names, option.name)) do
    local usable, unusable = false, nil
    for _, layer in
      ipairs(all --[[@as pathfind.import.Layer[] ]])
    do
      if answersTo(layer, name) and option.types[layer.type] then
        wanted[layer], usable = true, true
      elseif answersTo(layer, name) then
        unusable = layer
      end
    end
    if unusable and not usable then
      local kind = check.show(unusable.type)
      check.fail("options.%s needs %s, but %s is of type %s", option.name, option.needs, unusable.label, kind)
    elseif not usable then
      check.fail('options.%s: the map has no layer "%s"; %s', option.name, name, layers.describe(check, all))
    end
  end
  local chosen = {}
  for _, layer in ipairs(all) do
    if wanted[layer] then chosen[#chosen + 1] = layer end
  end
  return chosen
end

return layers
