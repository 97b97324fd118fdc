-- Where Simple Tiled Implementation draws a map lower than Tiled does.
--
-- Tiled stands a tile's image on the bottom of its cell. Except on orthogonal maps, that library hangs it
-- from the top, so ground tiles taller than the map's are drawn too low by the difference.

local root = (...):gsub("%.tiled%.sti$", "")
local check = require(root .. ".tiled.check")
local data = require(root .. ".tiled.data")
local layers = require(root .. ".tiled.layers")

local sti = {}

---@param layer pathfind.tiled.Layer
---@param tilesets pathfind.tiled.Tilesets
---@param tileHeight number the map's
---@return number? drop that of most of the layer's tiles; nil if it has none
local function commonestDrop(layer, tilesets, tileHeight)
  local drops, counts, commonest = { [0] = false }, {}, nil
  for _, block in ipairs(layer.blocks) do
    for _, gid in ipairs(data.read(layer, block)) do
      if drops[gid] == nil then
        local image = tilesets:image(data.gid(gid, layer.label), 1, tileHeight)
        -- A downward offset makes room for the side of a block, in Tiled too. An upward one lifts the ground.
        drops[gid] = image.height - tileHeight + math.min(0, image.offsetY)
      end
      local drop = drops[gid]
      if drop then
        counts[drop] = (counts[drop] or 0) + 1
        if not commonest or counts[drop] > counts[commonest] then commonest = drop end
      end
    end
  end
  return commonest
end

---The ground is the lowest layer with tiles, leaving aside hidden ones such as a layer of collision marks.
---@param map table
---@param all pathfind.tiled.Layer[]
---@param tilesets pathfind.tiled.Tilesets
---@return number pixels by which the ground is drawn lower; 0 unless that library has loaded the map
function sti.drop(map, all, tilesets)
  if not layers.isSti(map) or map.orientation == "orthogonal" then return 0 end
  local tileHeight = check.whole(map, "tileheight", "the map", 1)
  for _, hidden in ipairs { false, true } do
    for _, layer in ipairs(all) do
      local drop = (layer.source.visible == false) == hidden and commonestDrop(layer, tilesets, tileHeight)
      if drop then return drop end
    end
  end
  return 0
end

return sti
