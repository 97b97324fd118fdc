-- Reads walls and costs from the `collidable` and `cost` properties of layers, tiles and objects.

local root = (...):gsub("%.tiled%.properties$", "")
local check = require(root .. ".tiled.check")
local data = require(root .. ".tiled.data")
local layers = require(root .. ".import.layers")
local objects = require(root .. ".tiled.objects")
local Sheet = require(root .. ".import.sheet")

local properties = {}

---@class pathfind.tiled.Rule
---@field collidable? boolean
---@field cost? number

-- A new property in Tiled is a string unless its author picks another type.
local FLAGS = { ["true"] = true, ["false"] = false, ["1"] = true, ["0"] = false }
local MIN_COST, MAX_COST = 0.001, 10000

---@param owner table
---@param name string
---@return any
local function property(owner, name)
  local all = owner.properties
  if type(all) ~= "table" then return nil end
  local found, spelling
  for index, entry in pairs(all) do
    local key, value = index, entry
    if type(key) == "number" and type(value) == "table" then -- JSON lists them; Lua has them by name
      key, value = value.name, value.value == nil and "" or value.value
    end
    -- Names are typed by hand. Of several spellings, the choice must not depend on the table's order.
    local matches = type(key) == "string" and key:lower():match("^%s*(%a+)%s*$") == name
    if matches and (key == name or spelling ~= name and key > (spelling or "")) then
      found, spelling = value, key
    end
  end
  return found
end

---@param owner table a layer, a tile or an object
---@param where string
---@return pathfind.tiled.Rule
local function ownRule(owner, where)
  local flag, price = property(owner, "collidable"), property(owner, "cost")
  local collidable, cost =
    FLAGS[tonumber(flag) and ("%g"):format(flag) or tostring(flag):lower()], tonumber(price)
  if flag ~= nil and collidable == nil then
    check.fail("collidable of %s must be a bool, got %s", where, check.show(flag))
  end
  if price ~= nil and not (cost and cost >= MIN_COST and cost <= MAX_COST) then
    check.fail(
      "cost of %s must be a number from %s to %s, got %s",
      where,
      MIN_COST,
      MAX_COST,
      check.show(price)
    )
  end
  return { collidable = collidable, cost = cost }
end

---@param rule pathfind.tiled.Rule
---@param base pathfind.tiled.Rule fills in what `rule` leaves unsaid
---@return pathfind.tiled.Rule
local function over(rule, base)
  local collidable = rule.collidable
  if collidable == nil then collidable = base.collidable end
  return { collidable = collidable, cost = rule.cost or base.cost }
end

---@param layer? pathfind.tiled.Layer
---@return pathfind.tiled.Rule
local function layerRule(layer)
  return layer and over(ownRule(layer.source, layer.label), layerRule(layer.group)) or {}
end

---@param tile table
---@param gid integer
---@return pathfind.tiled.Rule
local function tileRule(tile, gid)
  local where = "the tile with gid " .. gid
  local rule = ownRule(tile, where)
  for _, shape in ipairs(check.list(tile.objectGroup or tile.objectgroup or {}, "objects", where)) do
    rule = over(rule, { collidable = ownRule(shape, where).collidable or nil })
  end
  return rule
end

---@param owner table
---@return any truthy if it has either property
local function declares(owner) return property(owner, "collidable") ~= nil or property(owner, "cost") end

---@param all pathfind.tiled.Layer[]
---@param tilesets pathfind.tiled.Tilesets
---@return boolean
local function anyDeclares(all, tilesets)
  for _, tile in pairs(tilesets.tiles) do
    if declares(tile) then return true end
  end
  for _, layer in ipairs(all) do
    if next(layerRule(layer)) then return true end
    for _, object in ipairs(layer.objects) do
      if objects.hasShape(object) and declares(object) then return true end
    end
  end
  return false
end

---@param all pathfind.tiled.Layer[]
---@param tilesets pathfind.tiled.Tilesets
local function refuseOpenMap(all, tilesets)
  local advice = "If a class sets them, turn on Edit > Preferences > Resolve object types and properties"
  if #tilesets.external > 0 then
    advice = "They may be in a tileset that is not embedded: "
      .. table.concat(tilesets.external, ", ")
      .. ". In Tiled, turn on Edit > Preferences > Embed tilesets and export again"
  end
  check.fail(
    'nothing on the map has a "collidable" or "cost" property. Add them, or name a layer in options.walls '
      .. "or options.ground; %s. %s",
    layers.describe(check, all),
    advice
  )
end

---Paints every layer, bottom first. A cell with a cost other than 1 gets that cost as its tile.
---@param painter pathfind.tiled.Painter
---@param all pathfind.tiled.Layer[]
---@param tilesets pathfind.tiled.Tilesets
---@return table costs for `pathfind.grid`
function properties.paint(painter, all, tilesets)
  local costs, painted = { [Sheet.OPEN] = 1, [Sheet.WALL] = false }, false

  local function tileFor(rule)
    if not rule.collidable and not rule.cost then return nil end
    painted = true
    if rule.collidable then return Sheet.WALL end
    if rule.cost == 1 then return Sheet.OPEN end
    costs[rule.cost] = rule.cost
    return rule.cost
  end

  for _, layer in ipairs(all) do
    local base = layerRule(layer)
    local function placed(gid)
      local rule = over(tileRule(tilesets.tiles[gid] or {}, gid), base)
      -- Tilesets often carry an unticked `collidable` on every tile, which must not open a wall layer.
      rule.collidable = rule.collidable or base.collidable
      return rule
    end
    painter:paintTiles(layer, function(gid) return tileFor(placed(gid)) end)
    for _, object in ipairs(layer.objects) do
      if objects.hasShape(object) then
        local label = objects.label(object, layer)
        local own = ownRule(object, label)
        if own.collidable == nil then objects.refuseTemplate(object, layer) end
        local tile = tileFor(over(own, object.gid and placed(data.gid(object.gid, label)) or base))
        if tile then painter:paintObject(layer, object, tile) end
      end
    end
  end
  if not painted and (#tilesets.external > 0 or not anyDeclares(all, tilesets)) then
    refuseOpenMap(all, tilesets)
  end
  return costs
end

return properties
