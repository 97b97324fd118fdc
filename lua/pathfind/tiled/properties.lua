-- Paints the walls and costs that the properties of layers, tiles and objects give between them.

local root = (...):gsub("%.tiled%.properties$", "")
local check = require(root .. ".tiled.check")
local data = require(root .. ".tiled.data")
local layers = require(root .. ".import.layers")
local objects = require(root .. ".tiled.objects")
local Sheet = require(root .. ".import.sheet")

local properties = {}

---@param rule pathfind.tiled.Rule
---@param base pathfind.tiled.Rule fills in what `rule` leaves unsaid
---@return pathfind.tiled.Rule
local function over(rule, base)
  local collidable = rule.collidable
  if collidable == nil then collidable = base.collidable end
  return { collidable = collidable, cost = rule.cost or base.cost }
end

---@param rules pathfind.tiled.Rules
---@param layer? pathfind.tiled.Layer
---@return pathfind.tiled.Rule
local function layerRule(rules, layer)
  return layer and over(rules:own(layer.source, layer.label), layerRule(rules, layer.group)) or {}
end

---@param rules pathfind.tiled.Rules
---@param all pathfind.tiled.Layer[]
---@param tilesets pathfind.tiled.Tilesets
---@return boolean declares whether anything has a rule, placed on the map or not
local function anyDeclares(rules, all, tilesets)
  for gid, tile in pairs(tilesets.tiles) do
    if next(rules:ofTile(tile, gid, true)) then return true end
  end
  for _, layer in ipairs(all) do
    if next(layerRule(rules, layer)) then return true end
    for _, object in ipairs(layer.objects) do
      if objects.hasShape(object) and next(rules:own(object, objects.label(object, layer), true)) then
        return true
      end
    end
  end
  return false
end

---@param rules pathfind.tiled.Rules
---@param all pathfind.tiled.Layer[]
local function refuseOpenMap(rules, all)
  check.fail(
    "nothing on the map has %s. Add one, or mark the walls by options.property, options.shapes or a layer "
      .. "in options.walls; %s. If a class sets the property, turn on Edit > Preferences > Resolve object "
      .. "types and properties",
    rules:describe(),
    layers.describe(check, all)
  )
end

---@param rules pathfind.tiled.Rules
---@param tilesets pathfind.tiled.Tilesets
---@param gid integer
---@param base pathfind.tiled.Rule that of the tile's layer
---@param onObject? boolean
---@return pathfind.tiled.Rule
local function placedRule(rules, tilesets, gid, base, onObject)
  local rule = over(rules:ofTile(tilesets.tiles[gid] or {}, gid, onObject), base)
  -- Tilesets often carry an unticked `collidable` on every tile, which must not open a wall layer.
  rule.collidable = rule.collidable or base.collidable
  return rule
end

---@param rules pathfind.tiled.Rules
---@param tilesets pathfind.tiled.Tilesets
---@param object table
---@param layer pathfind.tiled.Layer
---@param base pathfind.tiled.Rule that of the layer
---@return pathfind.tiled.Rule
local function objectRule(rules, tilesets, object, layer, base)
  local label = objects.label(object, layer)
  local own = rules:own(object, label, true)
  if own.collidable == nil then objects.refuseTemplate(object, layer) end
  if not object.gid then return over(own, base) end
  local gid = data.gid(object.gid, label)
  if own.collidable == nil and not base.collidable then tilesets:refuseMissing(gid, label) end
  return over(own, placedRule(rules, tilesets, gid, base, true))
end

---Paints every layer, bottom first. A cell with a cost other than 1 gets that cost as its tile.
---@param painter pathfind.tiled.Painter
---@param all pathfind.tiled.Layer[]
---@param rules pathfind.tiled.Rules
---@return table costs for `pathfind.grid`
function properties.paint(painter, all, rules)
  local costs, painted, tilesets = { [Sheet.OPEN] = 1, [Sheet.WALL] = false }, false, painter.tilesets

  local function tileFor(rule)
    if not rule.collidable and not rule.cost then return nil end
    painted = true
    if rule.collidable then return Sheet.WALL end
    if rule.cost == 1 then return Sheet.OPEN end
    costs[rule.cost] = rule.cost
    return rule.cost
  end

  for _, layer in ipairs(all) do
    local base = layerRule(rules, layer)
    painter:paintTiles(layer, function(gid)
      if not base.collidable then tilesets:refuseMissing(gid, layer.label) end
      return tileFor(placedRule(rules, tilesets, gid, base))
    end)
    for _, object in ipairs(layer.objects) do
      local tile = objects.hasShape(object) and tileFor(objectRule(rules, tilesets, object, layer, base))
      if tile then painter:paintObject(layer, object, tile) end
    end
  end
  if not painted and not anyDeclares(rules, all, tilesets) then refuseOpenMap(rules, all) end
  return costs
end

return properties
