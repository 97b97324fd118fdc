-- The list of calls to time, and the map that they are made on.
local pathfind = require "pathfind"

local cases = {}

---An empty map but for a sealed cell and a short wall near its middle, which is (m, m).
function cases.scene(size)
  local grid, m = pathfind.grid(size, size, { diagonal = true, costs = { [0] = 1, false, 3 } }), size / 2
  grid:fill(m + 3, m + 3, 3, 3, 1)
  grid:set(m + 4, m + 4, 0)
  grid:fill(m - 3, m - 6, 1, 5, 1)
  grid:set(m + 8, m - 8, 2)
  return grid, m
end

function cases.drain(...)
  for _ in ... do
    local _ = nil
  end
end

---`make` takes a fresh scene and returns the work to time.
function cases.add(name, make) cases[#cases + 1] = { name = name, make = make } end

---Calls on an object that is made once.
function cases.members(kind, new, calls)
  for _, call in ipairs(calls) do
    cases.add(kind .. call[1], function(grid, m)
      local object, use = new(grid, m), call[2]
      return function(i) use(object, m, i) end
    end)
  end
end

return cases
