-- What every drawing function does first and last: check its arguments, and restore the graphics state.

local root = (...):gsub("%.draw%.calls$", "")
local View = require(root .. ".draw.view")

local calls = {}

---@param name string the drawing function
---@param message string a format string
---@param ... any
local function fail(name, message, ...) error("pathfind.draw." .. name .. ": " .. message:format(...), 0) end

---@param kind string one of the library's types, such as "path"
---@param value any
---@return boolean
function calls.is(kind, value)
  local metatable = getmetatable(value)
  return type(metatable) == "table" and metatable.__name == "pathfind." .. kind
end

---@param name string
---@param kind string
---@param value any
---@param wanted? string what the error asks for, if more than that kind
function calls.expect(name, kind, value, wanted)
  if calls.is(kind, value) then return end
  fail(name, "expected %s, got %s", wanted or (kind == "agent" and "an " or "a ") .. kind, tostring(value))
end

---@param name string
---@param x any
---@param y any
function calls.expectNumbers(name, x, y)
  if type(x) ~= "number" or type(y) ~= "number" then
    fail(name, "x and y must be numbers, got %s and %s", type(x), type(y))
  end
end

---@param name string
---@param options any
---@param allowed table<string, string> the types of each option
local function checkOptions(name, options, allowed)
  if type(options) ~= "table" then fail(name, "options must be a table, got %s", tostring(options)) end
  for key, value in pairs(options) do
    if not allowed[key] then
      local keys = {}
      for known in pairs(allowed) do
        keys[#keys + 1] = known
      end
      table.sort(keys)
      fail(name, 'unknown option "%s"; the options are %s', tostring(key), table.concat(keys, ", "))
    elseif not allowed[key]:find(type(value), 1, true) then
      fail(name, "options.%s must be a %s, got %s", key, allowed[key], tostring(value))
    end
  end
end

---@param name string
---@param grid pathfind.Grid
---@param options? table
---@param allowed table<string, string>
---@param paint fun(view: pathfind.draw.View, options: table)
function calls.run(name, grid, options, allowed, paint)
  calls.expect(name, "grid", grid, "a grid as the first argument")
  if options == nil then options = {} end
  checkOptions(name, options, allowed)
  local view = View.new(grid)
  love.graphics.push("all")
  love.graphics.setLineJoin("miter")
  local ok, problem = pcall(paint, view, options)
  love.graphics.pop()
  if not ok then error(problem, 0) end
end

return calls
