-- Every public call: on small and large maps of several kinds, and with short and long lists.
local cases = require "calls.cases"
local timing = require "timing"

require "calls.grid"
require "calls.queries"
require "calls.units"
require "calls.drawing"
require "calls.lists"
require "calls.whole_map"
require "calls.importers"

local SCENES = {
  { label = "empty 32", kind = "empty", size = 32, options = { diagonal = true } },
  { label = "e. 2048", kind = "empty", size = 2048, options = { diagonal = true } },
  { label = "noise 500", kind = "noise", size = 500, options = { diagonal = true } },
  { label = "4-way 700", kind = "scatter", size = 700, options = {} },
  { label = "hex 300", kind = "regions", size = 300, options = { hex = "odd-r" } },
}
local LENGTHS = { 10, 300, 10000 }
local SIDES = { 32, 250, 1000 }

local function timeOnScene(make, scene)
  local grid, m = cases.scene(scene)
  local ran, result = pcall(function() return timing.each(cases.warm(make(grid, m)), 2) end)
  grid:release()
  assert(ran or result:find "got a hex grid", result)
  return ran and result or "-"
end

local function printTable(title, labels, rows, time)
  timing.heading(title, labels)
  for _, row in ipairs(rows) do
    if row.name:find(os.getenv "CALL" or "", 1, true) then
      local cells = {}
      for i = 1, #labels do
        cells[i] = time(row.make, i)
        collectgarbage()
      end
      timing.row(row.name, cells)
    end
  end
end

return function()
  local labels = {}
  for i, scene in ipairs(SCENES) do
    labels[i] = scene.label
  end
  printTable(
    "Local calls, microseconds",
    labels,
    cases.locals,
    function(make, i) return timeOnScene(make, SCENES[i]) end
  )
  printTable(
    "Lists, nanoseconds an item",
    LENGTHS,
    cases.lists,
    function(make, i) return timing.each(cases.warm(make(LENGTHS[i]))) * 1000 / LENGTHS[i] end
  )
  printTable(
    "Whole maps, nanoseconds a cell",
    SIDES,
    cases.wholeMaps,
    function(make, i) return timing.each(cases.warm(make(SIDES[i]))) * 1000 / SIDES[i] ^ 2 end
  )
end
