-- What a search should answer, found by trying every cell where it could end.
local dijkstra = require "spec.support.model.dijkstra"
local geometry = require "spec.support.model.geometry"

local Query = {}
Query.__index = Query

function Query.fits(cost, budget) return cost <= (budget or math.huge) * (1 + 1e-12) end

--- Of the cells that a unit at (x, y) covers, the one nearest `goal`.
function Query.nearestCovered(grid, x, y, goal)
  local reach = grid.size - 1
  return math.min(math.max(goal[1], x), x + reach), math.min(math.max(goal[2], y), y + reach)
end

function Query.covers(grid, x, y, cells)
  for _, at in ipairs(cells or {}) do
    local nearX, nearY = Query.nearestCovered(grid, x, y, at)
    if nearX == at[1] and nearY == at[2] then return true end
  end
  return false
end

local function keepsDistance(grid, x, y, goal, options)
  local nearX, nearY = Query.nearestCovered(grid, x, y, goal)
  return geometry.measure(grid.map.hex, options.metric, nearX, nearY, goal[1], goal[2])
    >= (options.beyond or 0)
end

--- May a search for `goal` end at (x, y)? `options.sees` stands for `sight`, as a function.
function Query.satisfies(grid, x, y, goal, options)
  if not grid:contains(goal[1], goal[2]) then return false end
  local nearX, nearY = Query.nearestCovered(grid, x, y, goal)
  if not options.within and not options.beyond then
    local mustCover = grid:graph():cellCost(goal[1], goal[2]) and not grid:graph():cost(goal[1], goal[2])
    if mustCover then return nearX == goal[1] and nearY == goal[2] end
    return x == goal[1] and y == goal[2]
  end
  local distance = geometry.measure(grid.map.hex, options.metric, nearX, nearY, goal[1], goal[2])
  return distance <= (options.within or math.huge)
    and keepsDistance(grid, x, y, goal, options)
    and (not options.sees or options.sees(nearX, nearY, goal[1], goal[2]))
end

--- The cells of the map, as positions with an `offset`, where a search for one of `goals` may end.
function Query.ends(grid, goals, options)
  local ends, reach = {}, math.ceil(options.within or options.beyond and 1000 or -1) + grid.size
  for _, goal in ipairs(goals) do
    for y = math.max(goal[2] - reach, 1), math.min(goal[2] + reach, grid.map.height) do
      for x = math.max(goal[1] - reach, 1), math.min(goal[1] + reach, grid.map.width) do
        if Query.satisfies(grid, x, y, goal, options) then
          ends[#ends + 1] = { x, y, offset = goal.offset or 0 }
        end
      end
    end
  end
  return ends
end

--- `exclusions` has the lists `avoid` and `passOnly`, or neither.
function Query.new(grid, start, exclusions, fixedCost)
  local graph = grid:graph(exclusions.avoid)
  local costs = dijkstra.from(graph, start[1], start[2], fixedCost)
  local query = { grid = grid, graph = graph, start = start, costs = costs, passOnly = exclusions.passOnly }
  return setmetatable(query, Query)
end

--- A unit may always stay where it is.
function Query:mayStop(x, y)
  if x == self.start[1] and y == self.start[2] then return true end
  return self.graph:cost(x, y) and not Query.covers(self.grid, x, y, self.passOnly)
end

--- The cost of ending the move at (x, y); nil if that cannot be done within the budget.
function Query:costOf(x, y, budget)
  local cost = self.grid:contains(x, y) and self.costs[self.grid:cell(x, y)]
  return cost and Query.fits(cost, budget) and self:mayStop(x, y) and cost or nil
end

--- The least cost with its goal's offset, of the ways that fit the budget.
function Query:cheapest(goals, options, budget)
  local best
  for _, at in ipairs(Query.ends(self.grid, goals, options)) do
    local cost = self:costOf(at[1], at[2], budget)
    if cost then best = math.min(cost + at.offset, best or math.huge) end
  end
  return best
end

--- A cell that is too near every goal is a stand-in only if it is the start, and then the worst.
function Query:gap(x, y, goals, options)
  local gap = x == self.start[1] and y == self.start[2] and 1e9 or 2e9
  for _, goal in ipairs(goals) do
    local nearX, nearY = Query.nearestCovered(self.grid, x, y, goal)
    if keepsDistance(self.grid, x, y, goal, options) then
      gap = math.min(gap, geometry.distance(self.grid.map.hex, nearX, nearY, goal[1], goal[2]))
    end
  end
  return gap
end

--- How near the unit can get to a goal in a straight line, and the least that this costs.
function Query:closest(goals, options)
  local bestGap, bestCost = math.huge, math.huge
  for cell, cost in pairs(self.costs) do
    local x, y = self.grid:position(cell)
    local gap = self:gap(x, y, goals, options)
    local better = gap < bestGap - 1e-9 or (gap < bestGap + 1e-9 and cost < bestCost)
    if better and self:costOf(x, y, options.maxCost) then
      bestGap, bestCost = gap, cost
    end
  end
  return bestGap, bestCost
end

--- The set of reasons that are true of a search that has no path.
function Query:reasons(goals, options)
  if not self.grid:contains(self.start[1], self.start[2]) then return { outside = true } end
  if self:cheapest(goals, options) then return { limit = true } end
  local reasons = { unreachable = #goals == 0 or nil }
  for _, goal in ipairs(goals) do
    local open = false
    for _, at in ipairs(Query.ends(self.grid, { goal }, options)) do
      open = open or self:mayStop(at[1], at[2])
    end
    local inside = self.grid:contains(goal[1], goal[2])
    if not open then reasons[inside and "blocked" or "outside"] = true end
    if open or options.within or options.beyond then
      -- The budget can run out before it is known that there is no way.
      reasons.unreachable, reasons.limit = true, options.maxCost and true
    end
  end
  return reasons
end

return Query
