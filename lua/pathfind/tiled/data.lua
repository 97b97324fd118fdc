-- Reads the gids of a tile layer, in whichever format it was saved.

local root = (...):gsub("%.tiled%.data$", "")
local check = require(root .. ".tiled.check")

local data = {}

local FLIP_FLAGS = 0x10000000 -- the lowest of the four flag bits
local USE_CSV = "in Tiled, set Map > Map Properties > Tile Layer Format to CSV"

---@param gid any
---@param where string
---@return integer gid without its flip flags
function data.gid(gid, where)
  if type(gid) ~= "number" or gid % 1 ~= 0 then
    check.fail("%s holds %s in place of a gid", where, check.show(gid))
  end
  return math.floor(gid % FLIP_FLAGS)
end

---@param gid integer with its flip flags
---@return boolean transposed whether it is flipped across its diagonal, as a quarter turn does
function data.isTransposed(gid) return gid % (4 * FLIP_FLAGS) >= 2 * FLIP_FLAGS end

---@param name string
---@param rock string
---@param label string
---@return table
local function library(name, rock, label)
  local ok, module = pcall(require, name)
  if not ok then check.fail('%s needs the module "%s": install %s or, %s', label, name, rock, USE_CSV) end
  return module
end

---@param text string
---@param compression? string
---@param label string
---@return boolean ok
---@return string? bytes
local function decode(text, compression, label)
  if love then
    local bytes = love.data.decode("string", "base64", text)
    if not compression then return true, bytes end
    return pcall(love.data.decompress, "string", compression, bytes)
  end
  local bytes = library("mime", "luasocket", label).unb64(text)
  if not compression then return true, bytes end
  return pcall(library("zlib", "lua-zlib", label).inflate(), bytes)
end

---@param text string
---@param layer pathfind.tiled.Layer
---@return integer[]
local function unpackBase64(text, layer)
  local compression = layer.source.compression ~= "" and layer.source.compression or nil
  if compression and compression ~= "zlib" and compression ~= "gzip" then
    local name = compression == "zstd" and "zstd (Zstandard)" or check.show(compression)
    check.fail("%s is compressed with %s, which cannot be read: %s", layer.label, name, USE_CSV)
  end
  local ok, bytes = decode(text, compression, layer.label)
  if not ok or not bytes or #bytes % 4 ~= 0 then
    check.fail("%s holds damaged %s data: export the map again", layer.label, compression or "base64")
  end
  ---@cast bytes string
  local gids, byte = {}, string.byte
  for i = 1, #bytes / 4 do
    local a, b, c, d = byte(bytes, i * 4 - 3, i * 4)
    gids[i] = a + b * 0x100 + c * 0x10000 + d * 0x1000000
  end
  return gids
end

---Simple Tiled Implementation keeps rows of tile objects, with holes where there is no tile.
---@param block pathfind.tiled.Block
---@param label string
---@return integer[]
local function unpackRows(block, label)
  local gids = {}
  for y = 1, block.height do
    local row, before = block.data[y] or {}, (y - 1) * block.width
    if type(row) ~= "table" then check.fail("%s holds both rows and gids: export the map again", label) end
    for x = 1, block.width do
      local tile = row[x]
      gids[before + x] = type(tile) == "table" and tile.gid or tile or 0
    end
  end
  return gids
end

---@param layer pathfind.tiled.Layer
---@param block pathfind.tiled.Block
---@return any[] gids row by row, each still to go through `data.gid`
function data.read(layer, block)
  local gids = block.data
  if type(gids) == "string" and layer.source.encoding == "base64" then
    gids = unpackBase64(gids, layer)
  elseif type(gids) ~= "table" then
    check.fail("%s has no readable tile data: %s", layer.label, USE_CSV)
  elseif type(gids[1]) == "table" then
    gids = unpackRows(block, layer.label)
  end
  if #gids ~= block.width * block.height then
    check.fail("%s holds %d tiles, but is %d x %d", layer.label, #gids, block.width, block.height)
  end
  return gids --[[@as any[] ]]
end

return data
