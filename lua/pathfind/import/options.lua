-- Reads the options that every importer has: `walls`, `ground`, `costs` and those for `pathfind.grid`.

local root = (...):gsub("%.import%.options$", "")
local pathfind = require(root)
local Sheet = require(root .. ".import.sheet")

local options = {}

---@param check pathfind.import.Check
---@param given any
---@return table
local function asTable(check, given)
  -- In `grid(json.decode(text))`, some decoders add the position at which they stopped.
  if given == nil or type(given) == "number" then return {} end
  if type(given) ~= "table" then check.fail("options must be a table, got %s", check.show(given)) end
  return given
end

---For a call that has options of its own alone.
---@param check pathfind.import.Check
---@param given any
---@param keys string[]
---@return table options
function options.only(check, given, keys)
  local known = {}
  for _, key in ipairs(keys) do
    known[key] = true
  end
  given = asTable(check, given)
  for key in pairs(given) do
    if not known[key] then
      check.fail("unknown option %s: the options are %s", check.show(key), check.showAll(keys))
    end
  end
  return given
end

---@param check pathfind.import.Check
---@param given any
---@return table options
function options.read(check, given)
  given = asTable(check, given)
  local kind = type(given.costs)
  if given.ground ~= nil and kind ~= "table" and kind ~= "function" then
    check.fail(
      "options.ground needs options.costs, a table or function from tile to cost, got %s",
      check.show(given.costs)
    )
  elseif given.ground == nil and kind ~= "nil" then
    check.fail("options.costs needs options.ground, the layer whose tiles it prices")
  end
  return given
end

---@param check pathfind.import.Check
---@param value any an option that is a name or a list of names
---@param option string
---@return string[] names empty for nil
function options.names(check, value, option)
  if value == nil then return {} end
  local names = type(value) == "table" and #value > 0 and value or { value }
  for _, name in ipairs(names) do
    if type(name) ~= "string" then
      check.fail("options.%s must be a name or a list of names, got %s", option, check.show(name))
    end
  end
  return names
end

---The map's layout with the caller's options over it, tried on one cell so that a misspelt key is
---reported before anything that follows from it.
---@param check pathfind.import.Check
---@param layout table
---@param given table
---@param ownKeys string[] the importer's own options
---@return table options for `pathfind.grid`, without costs
function options.forGrid(check, layout, given, ownKeys)
  local merged = {}
  for _, source in ipairs { layout, given } do
    for key, value in pairs(source) do
      merged[key] = value
    end
  end
  for _, key in ipairs(ownKeys) do
    merged[key] = nil
  end
  local ok, problem = pcall(pathfind.grid, 1, 1, merged)
  if not ok then
    check.fail("options other than %s go to pathfind.grid: %s", check.showAll(ownKeys), problem)
  end
  return merged
end

---@param costs table|function what the ground's tiles cost
---@return table|function costs the same, and the wall tile
function options.withWall(costs)
  if type(costs) == "function" then
    return function(tile) return tile ~= Sheet.WALL and costs(tile) end
  end
  local all = { [Sheet.WALL] = false }
  for tile, cost in pairs(costs) do
    all[tile] = cost
  end
  return all
end

return options
