-- Turns costs that name IntGrid values by their identifiers into costs by number.

local root = (...):gsub("%.ldtk%.costs$", "")
local check = require(root .. ".ldtk.check")
local Sheet = require(root .. ".import.sheet")

local costs = {}

---@param ground pathfind.ldtk.Layer[]
---@return table<integer, string[]> names by value: a value can have one in each layer
---@return table<string, boolean> known every identifier, as a list too
local function identifiersOf(ground)
  local names, known, seen = {}, {}, {}
  for _, layer in ipairs(ground) do
    for _, definition in ipairs(seen[layer.names[1]] and {} or layer.values) do
      local value, name =
        check.whole(definition, "value", "a value of " .. layer.label), check.text(definition.identifier)
      if name then
        names[value] = names[value] or {}
        table.insert(names[value], name)
        if not known[name] then
          known[name], known[#known + 1] = true, name
        end
      end
    end
    seen[layer.names[1]] = true
  end
  return names, known
end

---The grid knows a tile by its number alone, so all of its names must agree on the cost.
---@param value integer
---@param names (string|integer)[]
---@param costOf fun(name: string|integer): any
---@return any cost
local function agreedCost(value, names, costOf)
  local agreed, by
  for _, name in ipairs(names) do
    local cost = costOf(name)
    if cost == true then cost = 1 end
    if agreed == nil then
      agreed, by = cost, name
    elseif cost ~= nil and cost ~= agreed then
      check.fail(
        "options.costs differs for %s and %s, but both are the value %d",
        check.show(by),
        check.show(name),
        value
      )
    end
  end
  return agreed
end

---@param given table
---@param names table<integer, string[]>
---@param known table<string, boolean>
---@return table
local function fromTable(given, names, known)
  local byValue = {}
  for key, cost in pairs(given) do
    if type(key) ~= "string" or key == Sheet.WALL then
      byValue[key] = cost
    elseif not known[key] then
      check.fail(
        "options.costs: the ground has no value named %s; it has %s",
        check.show(key),
        check.showAll(known)
      )
    end
  end
  for value, own in pairs(names) do
    byValue[value] = agreedCost(
      value,
      { value, (table.unpack or unpack)(own) },
      function(name) return given[name] end
    )
  end
  return byValue
end

---@param given table|function the option `costs`
---@param ground pathfind.ldtk.Layer[]
---@return table|function costs for `pathfind.grid`
function costs.byValue(given, ground)
  local names, known = identifiersOf(ground)
  if type(given) == "table" then return fromTable(given, names, known) end
  return function(value)
    if not names[value] then return given(value) end
    return agreedCost(value, names[value], function(name) return given(value, name) end)
  end
end

return costs
