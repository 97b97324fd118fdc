-- Reads what the custom properties of one layer, tile or object say: whether it is a wall, and its cost.

local root = (...):gsub("%.tiled%.rules$", "")
local check = require(root .. ".tiled.check")
local commonOptions = require(root .. ".import.options")
local objects = require(root .. ".tiled.objects")

---@class pathfind.tiled.Rule
---@field collidable? boolean
---@field cost? number

---@class pathfind.tiled.Rules
---@field wallNames string[] the properties that mark a wall
---@field costName? string
---@field shapes boolean whether any collision shape makes its tile a wall
local Rules = {}
Rules.__index = Rules

-- A new property in Tiled is a string unless its author picks another type.
local FLAGS = { ["true"] = true, ["false"] = false, ["1"] = true, ["0"] = false }
local MIN_COST, MAX_COST = 0.001, 10000

---@param options pathfind.TiledOptions
---@return pathfind.tiled.Rules
function Rules.new(options)
  local shapes, costName = options.shapes, options.costProperty
  if shapes ~= nil and type(shapes) ~= "boolean" then
    check.fail("options.shapes must be true or false, got %s", check.show(shapes))
  elseif costName and type(costName) ~= "string" then
    check.fail("options.costProperty must be a name or false, got %s", check.show(costName))
  elseif costName and options.ground ~= nil then
    check.fail("options.costProperty and options.ground both give the costs: leave one out")
  end
  if costName == nil and options.ground == nil then costName = "cost" end
  local wallNames =
    commonOptions.names(check, options.property == nil and "collidable" or options.property, "property")
  return setmetatable({ wallNames = wallNames, costName = costName or nil, shapes = shapes == true }, Rules)
end

---Names are typed by hand.
---@param name string
---@return string
local function normalName(name) return name:lower():match(".*%S", name:find "%S" or #name + 1) or "" end

---@param owner table
---@param name? string
---@return any
local function property(owner, name)
  local all = owner.properties
  if not name or type(all) ~= "table" then return nil end
  local found, spelling
  for index, entry in pairs(all) do
    local key, value = index, entry
    if type(key) == "number" and type(value) == "table" then -- JSON lists them; Lua has them by name
      key, value = value.name, value.value == nil and "" or value.value
    end
    -- Of several spellings, the choice must not depend on the table's order.
    local matches = type(key) == "string" and normalName(key) == normalName(name)
    if matches and (key == name or spelling ~= name and key > (spelling or "")) then
      found, spelling = value, key
    end
  end
  return found
end

---@param owner table
---@param where string
---@return boolean? collidable true if any of the wall properties is; nil if it has none of them
function Rules:flag(owner, where)
  local collidable
  for _, name in ipairs(self.wallNames) do
    local value = property(owner, name)
    if value ~= nil then
      local flag = FLAGS[tonumber(value) and ("%g"):format(value) or tostring(value):lower()]
      if flag == nil then check.fail("%s of %s must be a bool, got %s", name, where, check.show(value)) end
      collidable = collidable or flag
    end
  end
  return collidable
end

---On an object, a value that cannot be the cost of a step is taken for something else, such as a price in
---a shop. A decimal comma is a slip even there.
---@param owner table
---@param where string
---@param onObject? boolean
---@return pathfind.tiled.Rule
function Rules:own(owner, where, onObject)
  local rule, value = { collidable = self:flag(owner, where) }, property(owner, self.costName)
  local cost = tonumber(value)
  if cost and cost >= MIN_COST and cost <= MAX_COST then
    rule.cost = cost
  elseif value ~= nil and not rule.collidable and (not onObject or tostring(value):find "^%d+,%d%d?$") then
    local range = ("a number from %s to %s"):format(MIN_COST, MAX_COST)
    check.fail("%s of %s must be %s, got %s", self.costName, where, range, check.show(value))
  end
  return rule
end

---@param tile table
---@param gid integer
---@param onObject? boolean
---@return pathfind.tiled.Rule
function Rules:ofTile(tile, gid, onObject)
  local where = "the tile with gid " .. gid
  local rule = self:own(tile, where, onObject)
  local group = check.list(tile, tile.objectGroup and "objectGroup" or "objectgroup", where)
  for _, shape in ipairs(check.list(group, "objects", where)) do
    if self.shapes and objects.hasShape(shape) or self:flag(shape, where) then rule.collidable = true end
  end
  return rule
end

---@return string what the rules look for, for a message
function Rules:describe()
  local names = check.showAll(self.wallNames) .. (self.costName and " or " .. check.show(self.costName) or "")
  return ("a %s property%s"):format(names, self.shapes and " or a collision shape" or "")
end

return Rules
