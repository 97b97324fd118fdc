-- Dijkstra's algorithm on a binary heap, over the model's graphs.
local dijkstra = {}

function dijkstra.push(heap, entry)
  local i = #heap + 1
  while i > 1 and heap[math.floor(i / 2)].cost > entry.cost do
    heap[i] = heap[math.floor(i / 2)]
    i = math.floor(i / 2)
  end
  heap[i] = entry
end

function dijkstra.pop(heap)
  local first, last = heap[1], table.remove(heap)
  local i, count = 1, #heap
  while 2 * i <= count do
    local child = 2 * i < count and heap[2 * i + 1].cost < heap[2 * i].cost and 2 * i + 1 or 2 * i
    if heap[child].cost >= last.cost then break end
    heap[i] = heap[child]
    i = child
  end
  if count > 0 then heap[i] = last end
  return first
end

local push, pop = dijkstra.push, dijkstra.pop

local function spread(sources, stepsOf, fixedCost)
  local costs, heap = {}, {}
  for cell, cost in pairs(sources) do
    costs[cell] = cost
    push(heap, { cell = cell, cost = cost })
  end
  while heap[1] do
    local entry = pop(heap)
    if entry.cost == costs[entry.cell] then
      for other, step in pairs(stepsOf(entry.cell)) do
        local cost = entry.cost + (fixedCost or step)
        if cost < (costs[other] or math.huge) then
          costs[other] = cost
          push(heap, { cell = other, cost = cost })
        end
      end
    end
  end
  return costs
end

--- By cell, the cost of getting there from (x, y). With `fixedCost`, every step costs that.
function dijkstra.from(graph, x, y, fixedCost)
  if not graph.grid:contains(x, y) then return {} end
  return spread({ [graph.grid:cell(x, y)] = 0 }, function(cell) return graph:stepsFrom(cell) end, fixedCost)
end

--- By cell, the cost of getting from there to the best of `ends`, which gives each an offset. No step
--- enters a cell that is `closed`.
function dijkstra.to(graph, ends, closed)
  local into = {}
  for cell = 1, #graph.map.tiles do
    into[cell] = {}
  end
  for cell = 1, #graph.map.tiles do
    for other, cost in pairs(graph:stepsFrom(cell)) do
      if not (closed and closed[other]) then into[other][cell] = cost end
    end
  end
  return spread(ends, function(cell) return into[cell] end)
end

return dijkstra
