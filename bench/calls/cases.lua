-- The calls to time, and the maps that they are made on. Each case has a `make`, which returns the work.
local maps = require "maps"

local cases = { locals = {}, lists = {}, wholeMaps = {} }

local COSTS = { [0] = 1, false, 3 }
for tile, cost in pairs(maps.costs) do
  COSTS[tile] = cost
end

local function newScene(scene)
  local options = { costs = COSTS }
  for key, value in pairs(scene.options) do
    options[key] = value
  end
  local grid, m = maps.grid(maps.generate(scene.kind, scene.size), options), math.floor(scene.size / 2)
  for y = m - 12, m + 12 do
    for x = m - 12, m + 12 do
      if not grid:isWalkable(x, y) then grid:set(x, y, ".") end
    end
  end
  grid:fill(m + 3, m + 3, 3, 3, 1)
  grid:set(m + 4, m + 4, 0)
  grid:fill(m - 3, m - 6, 1, 5, 1)
  grid:set(m + 8, m - 8, 2)
  return grid
end

---A new copy of a scene's map. Round its middle, (m, m), the only walls are a short one and a sealed cell.
function cases.scene(scene)
  scene.original = scene.original or newScene(scene)
  return scene.original:clone(), math.floor(scene.size / 2)
end

---Leaves out of the timing what only the first call has to do.
function cases.warm(work)
  work(0)
  return work
end

function cases.drain(...)
  for _ in ... do
    local _ = nil
  end
end

local function adderTo(list)
  return function(name, make) list[#list + 1] = { name = name, make = make } end
end

---A call that should not grow with the map. `make` takes a scene's grid and `m`.
cases.add = adderTo(cases.locals)
---A call that grows with a list, a path or a group. `make` takes its length.
cases.addList = adderTo(cases.lists)
---A call that grows with the map. `make` takes its side.
cases.addWholeMap = adderTo(cases.wholeMaps)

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
