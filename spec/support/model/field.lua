-- What a field should answer, word for word.
local Query = require "spec.support.model.query"
local dijkstra = require "spec.support.model.dijkstra"

local field = {}

local function within(costs, maxCost)
  for cell, cost in pairs(costs) do
    if not Query.fits(cost - 1e-9, maxCost) then costs[cell] = nil end
  end
  return costs
end

local function toGoals(grid, goals, options)
  local graph, offsets = grid:graph(options.avoid), {}
  for _, at in ipairs(Query.ends(grid, goals, options)) do
    local cell = grid:cell(at[1], at[2])
    if graph:cost(at[1], at[2]) then offsets[cell] = math.min(at.offset, offsets[cell] or math.huge) end
  end
  return { graph = graph, offsets = offsets, costs = within(dijkstra.to(graph, offsets), options.maxCost) }
end

--- The `graph`, and by cell the `offsets` of goal cells, the `costs`, and which are `closed`. One that
--- flees has the field to its `threats` too.
function field.new(grid, goals, options)
  local plain = toGoals(grid, goals, options)
  if not options.flee then return plain end
  local fleeing = { graph = plain.graph, offsets = {}, closed = {}, threats = plain }
  for cell = 1, #grid.map.tiles do
    local x, y = grid:position(cell)
    local cost = plain.graph:cost(x, y) and plain.costs[cell]
    fleeing.offsets[cell] = cost and -(options.flee == true and 1.2 or options.flee) * cost or nil
    fleeing.closed[cell] = not cost or Query.covers(grid, x, y, goals)
  end
  fleeing.costs = dijkstra.to(plain.graph, fleeing.offsets, fleeing.closed)
  for cell in pairs(fleeing.costs) do
    local isSafe = plain.graph:cost(grid:position(cell)) and not plain.costs[cell]
    if isSafe then fleeing.costs[cell] = nil end
  end
  return fleeing
end

return field
