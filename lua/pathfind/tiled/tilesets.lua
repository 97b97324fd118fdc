-- Finds the tileset and the tile that a gid stands for.

local root = (...):gsub("%.tiled%.tilesets$", "")
local check = require(root .. ".tiled.check")

---@class pathfind.tiled.Tileset
---@field first integer its first gid
---@field label string names it in a message
---@field source table as the map or the caller has it
---@field missing? string if nothing is known of its tiles: its key in the option `tilesets`

---@class pathfind.tiled.Image how a tile is drawn
---@field width number
---@field height number
---@field offsetX number
---@field offsetY number

---@class pathfind.tiled.Tilesets
---@field list pathfind.tiled.Tileset[]
---@field tiles table<integer, table> by gid; Tiled lists only tiles with something to say
local Tilesets = {}
Tilesets.__index = Tilesets

local NONE = { first = 0, label = "no tileset", source = {} }

---@param given any the option `tilesets`
local function checkOption(given)
  if given == nil or given == false then return end
  for name, tileset in pairs(type(given) == "table" and given or { given }) do
    local isTileset = type(tileset) == "table" and (tileset.tiles or tileset.tilewidth)
    if type(name) ~= "string" or tileset and not isTileset then
      check.fail(
        "options.tilesets must be false, or a table from each tileset's name to its export or false, got %s",
        check.show(tileset)
      )
    end
  end
end

---@param source table an entry of the map's tilesets
---@param given? table|false the option `tilesets`
---@return pathfind.tiled.Tileset
local function readTileset(source, given)
  local file = source.source or source.filename
  local label = "tileset " .. check.show(source.name or file)
  local tileset = { first = check.whole(source, "firstgid", label, 1), label = label, source = source }
  -- Up to Tiled 1.2, a Lua export named the file and held the tiles as well.
  if type(file) ~= "string" or source.tiles then return tileset end

  -- JSON has only the file's name.
  local stem = file:match("^.*[/\\](.*)") or file
  stem = stem:match("^(.+)%.") or stem
  for _, name in ipairs { source.name or stem, stem, file } do
    if given == false or given and given[name] ~= nil then
      tileset.source = given and given[name] or {}
      return tileset
    end
  end
  tileset.missing = source.name or stem
  tileset.label = ("tileset %s (%s)"):format(check.show(tileset.missing), file)
  return tileset
end

---JSON from Tiled 1.1 and before keys its tiles by their ids, and keeps their properties apart.
---@param tileset pathfind.tiled.Tileset
---@param key "tiles"|"tileproperties"
---@return table<integer, table> entries by gid
local function keyedById(tileset, key)
  local entries = {}
  for id, entry in pairs(check.list(tileset.source, key, tileset.label)) do
    if type(id) == "string" then
      if not id:find "^%d+$" or type(entry) ~= "table" then
        check.fail("%s of %s has an entry %s that is no tile", key, tileset.label, check.show(id))
      end
      entries[tileset.first + tonumber(id)] = entry
    end
  end
  return entries
end

---@param tiles table<integer, table> by gid
---@param tileset pathfind.tiled.Tileset
local function addTiles(tiles, tileset)
  for _, tile in ipairs(check.list(tileset.source, "tiles", tileset.label)) do
    tiles[tileset.first + check.whole(tile, "id", "a tile of " .. tileset.label, 0)] = tile
  end
  for gid, tile in pairs(keyedById(tileset, "tiles")) do
    tiles[gid] = tile
  end
  for gid, properties in pairs(keyedById(tileset, "tileproperties")) do
    tiles[gid] = setmetatable({ properties = properties }, { __index = tiles[gid] })
  end
end

---@param map table
---@param given any the option `tilesets`
---@return pathfind.tiled.Tilesets
function Tilesets.new(map, given)
  checkOption(given)
  local list, tiles = {}, {}
  for i, source in ipairs(check.list(map, "tilesets", "the map")) do
    list[i] = readTileset(source, given)
    addTiles(tiles, list[i])
  end
  return setmetatable({ list = list, tiles = tiles }, Tilesets)
end

---@param gid integer
---@return pathfind.tiled.Tileset tileset an empty one if none has the gid
function Tilesets:owner(gid)
  local owner = NONE
  for _, tileset in ipairs(self.list) do
    if tileset.first <= gid and tileset.first > owner.first then owner = tileset end
  end
  return owner
end

---Raises if the tile's properties are unknown, since it may be a wall.
---@param gid integer
---@param user string the layer or object that has the tile
function Tilesets:refuseMissing(gid, user)
  local tileset = self:owner(gid)
  if not tileset.missing then return end
  check.fail(
    "%s uses %s, which is not embedded, so any walls in it cannot be seen. In Tiled, turn on Edit > "
      .. "Preferences > Embed tilesets and export again. Or pass the option tilesets = { [%s] = x }, where "
      .. "x is the tileset's own export, or false if it has no walls or costs",
    user,
    tileset.label,
    check.show(tileset.missing)
  )
end

---@param gid integer
---@param width number the map's tile size, for an image whose own is unknown
---@param height number
---@return pathfind.tiled.Image
function Tilesets:image(gid, width, height)
  local tileset, tile = self:owner(gid), self.tiles[gid] or {}
  local function size(key, default)
    -- The tile size of a collection of images is only that of the largest.
    local shared = not tile.image and tileset.source["tile" .. key] or nil
    local own = { [key] = tile[key] or tile["image" .. key] or shared }
    local pixels = check.number(own, key, "a tile of " .. tileset.label, default)
    return pixels > 0 and pixels or default
  end
  local offset = check.list(tileset.source, "tileoffset", tileset.label)
  return {
    width = size("width", width),
    height = size("height", height),
    offsetX = check.number(offset, "x", "the tileoffset of " .. tileset.label, 0),
    offsetY = check.number(offset, "y", "the tileoffset of " .. tileset.label, 0),
  }
end

return Tilesets
