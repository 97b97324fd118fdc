-- Refuses what is not a readable map, naming what to change.

local check = {}

---@param message string a format string
---@param ... any
function check.fail(message, ...) error("pathfind.tiled: " .. message:format(...), 0) end

---@param value any
---@return string
function check.show(value)
  if type(value) == "string" then return '"' .. value:sub(1, 80) .. '"' end
  return type(value) == "table" and "a table" or tostring(value)
end

---@param owner table
---@param key string
---@param where string names `owner` in a message
---@param default? number
---@return number
function check.number(owner, key, where, default)
  local value = owner[key]
  if value == nil then value = default end
  -- The comparison is false for NaN too.
  if type(value) == "number" and math.abs(value) < 2 ^ 32 then return value end
  check.fail("%s of %s must be a number below 2^32, got %s", key, where, check.show(value))
  return 0
end

---@param owner table
---@param key string
---@param where string
---@param least? integer
---@return integer
function check.whole(owner, key, where, least)
  local value = check.number(owner, key, where)
  if value % 1 ~= 0 then check.fail("%s of %s must be a whole number, got %s", key, where, value) end
  if least and value < least then
    check.fail("%s of %s must be at least %d, got %s", key, where, least, value)
  end
  return math.floor(value)
end

---@param owner table
---@param key string
---@param where string
---@return table[] list empty if the key is missing
function check.list(owner, key, where)
  local list = owner[key] or {}
  if type(list) ~= "table" then
    check.fail("%s of %s must be a list, got %s", key, where, check.show(list))
  end
  for i = 1, #list do
    if type(list[i]) ~= "table" then
      check.fail("%s[%d] of %s must be a table, got %s", key, i, where, check.show(list[i]))
    end
  end
  return list
end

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

---@param options any
function check.options(options)
  if type(options) ~= "table" then check.fail("options must be a table, got %s", check.show(options)) end
  local kind = type(options.costs)
  if options.ground ~= nil and kind ~= "table" and kind ~= "function" then
    check.fail(
      "options.ground needs options.costs, a table or function from gid to cost, got %s",
      check.show(options.costs)
    )
  elseif options.ground == nil and kind ~= "nil" then
    check.fail("options.costs needs options.ground, the layer whose gids it prices")
  end
end

return check
