-- Copying tables, and writing them out as Lua.
local tables = {}

tables.unpack = table.unpack or unpack

--- A new table with the entries of all those given; later ones win, and nil is skipped.
function tables.merged(...)
  local result = {}
  for i = 1, select("#", ...) do
    for key, value in pairs(select(i, ...) or {}) do
      result[key] = value
    end
  end
  return result
end

function tables.sortedKeys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
  return keys
end

function tables.show(value)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for i, item in ipairs(value) do
    parts[i] = tables.show(item)
  end
  local listed = #parts
  for _, key in ipairs(tables.sortedKeys(value)) do
    if type(key) ~= "number" or key < 1 or key > listed then
      local name = tostring(key):match "^%a+$" or "[" .. tables.show(key) .. "]"
      parts[#parts + 1] = name .. "=" .. tables.show(value[key])
    end
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

return tables
