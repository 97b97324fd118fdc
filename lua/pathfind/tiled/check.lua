-- Refuses what is not a readable map, naming what to change.

local root = (...):gsub("%.tiled%.check$", "")

---@class pathfind.tiled.Check: pathfind.import.Check
local check = require(root .. ".import.check")("pathfind.tiled")

---@param text string a path or a file's contents, given in place of a map
local function refuseText(text)
  if text:lower():find("%.tmx$") or text:find("<map", 1, true) then
    check.fail("a .tmx map cannot be read: in Tiled, choose File > Export As and Lua, then load that file")
  end
  check.fail(
    "map must be a table, got %s: load a Lua export with love.filesystem.load(path)() or dofile(path), "
      .. "or decode a JSON one",
    check.show(text)
  )
end

---@param map any
function check.map(map)
  if type(map) == "string" then refuseText(map) end
  if type(map) ~= "table" then check.fail("map must be a Tiled map's table, got %s", check.show(map)) end
  if not map.layers then check.fail("map has no layers: export the map, not a tileset or a world") end
end

return check
