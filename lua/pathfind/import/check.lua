-- Checks the fields of a level editor's tables. Returns a function that makes the checks for one importer.

local MAX_SIDE, MAX_CELLS = 32767, 2 ^ 26

---@param importer string starts each message
---@return pathfind.import.Check
return function(importer)
  ---@class pathfind.import.Check
  local check = {}

  ---@param message string a format string
  ---@param ... any
  function check.fail(message, ...) error(importer .. ": " .. message:format(...), 0) end

  ---@param value any
  ---@return string
  function check.show(value)
    if type(value) == "string" then return '"' .. value:sub(1, 80) .. '"' end
    return type(value) == "table" and "a table" or tostring(value)
  end

  ---@param names string[]
  ---@return string
  function check.showAll(names) return #names > 0 and '"' .. table.concat(names, '", "') .. '"' or "none" end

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

  ---Refuses a map that `pathfind.grid` would, before any rows are built for it.
  ---@param width number
  ---@param height number
  function check.size(width, height)
    if width > MAX_SIDE or height > MAX_SIDE or width * height > MAX_CELLS then
      check.fail("the map needs %.0f x %.0f cells; the limit is 32767 a side and 2^26 in all", width, height)
    end
  end

  return check
end
