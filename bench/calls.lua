-- Every public call on three sizes of map. All but the last few are local, and should not grow.
local cases = require "calls.cases"
local timing = require "timing"

require "calls.grid"
require "calls.queries"
require "calls.units"
require "calls.whole_map"

local SIZES = { 32, 512, 2048 }

return function()
  timing.heading("Calls, microseconds", SIZES)
  for _, each in ipairs(cases) do
    local cells = {}
    for i, size in ipairs(SIZES) do
      local grid, m = cases.scene(size)
      local work = each.make(grid, m)
      work(0)
      cells[i] = timing.each(work, 2)
      grid:release()
      collectgarbage()
    end
    timing.row(each.name, cells)
  end
end
