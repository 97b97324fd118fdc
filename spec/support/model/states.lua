-- Turns and bends, word for word: Dijkstra's algorithm over every cell, heading and number of points left.
local Query = require "spec.support.model.query"
local dijkstra = require "spec.support.model.dijkstra"
local geometry = require "spec.support.model.geometry"

local states = {}

-- Sums of thousandths are not exact here, as they are in the module.
local ROUNDING = 1e-7

local function angleOf(graph, x, y, toX, toY)
  local fromAcross, fromDown = geometry.centre(graph.map.hex, x, y)
  local across, down = geometry.centre(graph.map.hex, toX, toY)
  return math.floor(math.deg((math.atan2 or math.atan)(down - fromDown, across - fromAcross)) + 0.5)
end

function states.first(query, options)
  local x, y, faced = query.start[1], query.start[2], options.facing
  local angle = faced and angleOf(query.graph, x, y, faced[1], faced[2])
  return { x = x, y = y, angle = angle, paid = 0, turn = 1, left = options.pointsLeft or options.movePoints }
end

--- The state after a step that costs `cost`, in this turn or with `waits` in the next; nil if it cannot be.
function states.after(query, options, state, x, y, cost, isLink, waits)
  local graph = query.graph
  local angle = options.bendCost and not isLink and angleOf(graph, state.x, state.y, x, y) or nil
  if angle and state.angle then
    local smallest = graph.map.hex and 60 or graph.grid.diagonal and 45 or 90
    cost = cost + options.bendCost * math.abs((angle - state.angle + 180) % 360 - 180) / smallest
  end
  local next =
    { x = x, y = y, angle = angle, paid = state.paid + cost, turn = state.turn + (waits and 1 or 0) }
  if not options.movePoints then return next end
  if waits and not query:mayStop(state.x, state.y) then return nil end
  local left = waits and options.movePoints or state.left
  if options.overspend and left < ROUNDING or not options.overspend and cost > left + ROUNDING then
    return nil
  end
  next.left = Query.covers(graph.grid, x, y, options.stopOn) and 0 or math.max(left - cost, 0)
  return next
end

--- Lower is better.
function states.rank(state, options)
  if not options.movePoints or options.oneTurn then return state.paid end
  return state.turn * 2 * math.max(options.movePoints, options.pointsLeft or 0) - state.left
end

--- By cell, the best rank with which the unit can end its move there.
function states.explore(query, options)
  local graph, grid, best, seen, heap = query.graph, query.grid, {}, {}, {}
  local function offer(state)
    if not state or not Query.fits(state.paid, options.maxCost) then return end
    state.cost = states.rank(state, options)
    dijkstra.push(heap, state)
  end
  offer(states.first(query, options))
  while heap[1] do
    local state = dijkstra.pop(heap)
    local cell, mayStop = grid:cell(state.x, state.y), query:mayStop(state.x, state.y)
    -- Where the unit may not wait, a later turn can be worth more for the points that it has left.
    local key, worth = cell .. " " .. tostring(state.angle), not mayStop and state.left or 0
    if worth > (seen[key] or -1) + ROUNDING then
      seen[key] = worth
      best[cell] = best[cell] or mayStop and state.cost or nil
      for other in pairs(graph:stepsFrom(cell)) do
        local x, y = grid:position(other)
        for isLink, costOf in pairs { [false] = graph.stepCost, [true] = graph.linkCost } do
          local cost = costOf(graph, state.x, state.y, x, y)
          offer(cost and states.after(query, options, state, x, y, cost, isLink))
          offer(
            cost
              and options.movePoints
              and not options.oneTurn
              and states.after(query, options, state, x, y, cost, isLink, true)
          )
        end
      end
    end
  end
  return best
end

return states
