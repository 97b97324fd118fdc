-- Finds the tileset and the tile that a gid stands for.

local root = (...):gsub("%.tiled%.tilesets$", "")
local check = require(root .. ".tiled.check")

---@class pathfind.tiled.Tilesets
---@field list table[]
---@field tiles table<integer, table> by gid; Tiled lists only tiles with something to say
---@field external string[] the tilesets that are not embedded, quoted
local Tilesets = {}
Tilesets.__index = Tilesets

---@param map table
---@return pathfind.tiled.Tilesets
function Tilesets.new(map)
  local list, tiles, external = check.list(map, "tilesets", "the map"), {}, {}
  for _, tileset in ipairs(list) do
    local name = check.show(tileset.name or tileset.source or tileset.filename)
    local where = "tileset " .. name
    local first = check.whole(tileset, "firstgid", where, 1)
    for _, tile in ipairs(check.list(tileset, "tiles", where)) do
      tiles[first + check.whole(tile, "id", "a tile of " .. where, 0)] = tile
    end
    -- JSON leaves an empty `tiles` out of an embedded tileset, but keeps its image.
    if not tileset.tiles and not tileset.image then
      local file = tileset.name and tileset.filename
      external[#external + 1] = file and ("%s (%s)"):format(name, file) or name
    end
  end
  return setmetatable({ list = list, tiles = tiles, external = external }, Tilesets)
end

---@param gid integer
---@return table tileset empty if no tileset has the gid
function Tilesets:owner(gid)
  local owner = { firstgid = 0 }
  for _, tileset in ipairs(self.list) do
    if tileset.firstgid <= gid and tileset.firstgid > owner.firstgid then owner = tileset end
  end
  return owner
end

return Tilesets
