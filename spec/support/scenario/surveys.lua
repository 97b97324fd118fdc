-- Questions about cells and areas, each checked against the model. They are called as searches.lua's are.
local Query = require "spec.support.model.query"
local dijkstra = require "spec.support.model.dijkstra"
local expect = require "spec.support.scenario.expect"
local geometry = require "spec.support.model.geometry"
local pathfind = require "pathfind"
local paths = require "spec.support.scenario.paths"

local surveys = {}

function surveys.range(_, view, start, budget, exclusions)
  local range = pathfind.range(view.real, start[1], start[2], budget, exclusions)
  local query, count, listed = Query.new(view.model, start, exclusions), 0, {}
  for cell in pairs(query.costs) do
    local x, y = view.model:position(cell)
    local cost = query:costOf(x, y, budget)
    expect.cost(cost, range:getCost(x, y), "range cost", x, y)
    count = count + (cost and 1 or 0)
  end
  expect.equal(count, #range, "range size")
  for x, y, cost in range:cells() do
    expect.cost(query:costOf(x, y, budget), cost, "range cell", x, y)
    expect.that(not listed[view.model:cell(x, y)], "range cell twice", x, y)
    listed[view.model:cell(x, y)], count = true, count - 1
    if count % 7 == 0 then
      local path = range:getPath(x, y)
      paths.checkSteps(query.graph, path, start)
      expect.cost(cost, path.cost, "range path", x, y)
      paths.checkStraight(query.graph, path)
    end
  end
  expect.equal(0, count, "range cells left out")
end

function surveys.field(scene, view, slot, goals, options)
  local field = pathfind.field(view.real, goals, options)
  scene.fields[slot] = { field = field, view = view, goals = goals, options = options }
end

function surveys.setGoals(scene, _, slot, goals)
  local held = scene.fields[slot]
  if not held then return end
  held.field:setGoals(goals)
  held.goals = goals
end

local function checkFieldCell(held, graph, costs, cell)
  local field, model = held.field, held.view.model
  local x, y = model:position(cell)
  local cost = costs[cell] and Query.fits(costs[cell], held.options.maxCost) and costs[cell] or nil
  expect.cost(cost, field:getCost(x, y), "field cost", x, y)
  local nextX, nextY = field:next(x, y)
  expect.equal(cost ~= nil and cost > 0, nextX ~= nil, "field has a next cell", x, y)
  if not nextX then return end
  local step = graph:stepsFrom(cell)[model:cell(nextX, nextY)]
  expect.cost(cost, step and step + costs[model:cell(nextX, nextY)], "field step", x, y, nextX, nextY)
end

--- Every cell of a field, and its paths from `starts`.
function surveys.readField(scene, _, slot, starts)
  local held = scene.fields[slot]
  if not held then return end
  local model, graph, ends = held.view.model, held.view.model:graph(), {}
  for _, at in ipairs(Query.ends(model, held.goals, held.options)) do
    if graph:cost(at[1], at[2]) then ends[#ends + 1] = model:cell(at[1], at[2]) end
  end
  local costs = dijkstra.to(graph, ends)
  for cell = 1, #model.map.tiles do
    checkFieldCell(held, graph, costs, cell)
  end
  for _, start in ipairs(starts) do
    local path = held.field:getPath(start)
    expect.cost(held.field:getCost(start), path and path.cost, "field path", start)
    if path then
      paths.checkSteps(graph, path, start)
      paths.checkStraight(graph, path)
    end
  end
end

--- Makes a field catch up, so that its repairs build on each other between full readings.
function surveys.touchField(scene, _, slot, at)
  if scene.fields[slot] then scene.fields[slot].field:getCost(at) end
end

--- A new profile is built from scratch, and a field on it takes no short cuts. Searches and repaired
--- fields must agree with it. That is much quicker than the model, so wide maps can take many rounds.
function surveys.rebuild(scene, view, goal, starts, avoid)
  local fresh = view.real:profile {}
  local field = pathfind.field(fresh, { goal })
  for _, start in ipairs(fresh:isWalkable(goal) and starts or {}) do
    local path = pathfind.astar(view.real, start, goal)
    expect.equal(field:getCost(start), path and path.cost, "search after repairs", start)
    expect.equal(path ~= nil, view.real:isReachable(start, goal), "isReachable after repairs", start)
  end
  field:release()

  local range = pathfind.range(fresh, goal, math.huge, { avoid = avoid })
  for _, at in ipairs(starts) do
    local path = pathfind.astar(view.real, goal, at, { avoid = avoid })
    -- A large unit covers a goal that it does not fit on, but a range lists only where it fits.
    if fresh:isWalkable(at) then
      expect.equal(range:getCost(at), path and path.cost, "search with avoid after repairs", at)
    end
  end
  range:release()
  fresh:release()

  for _, held in pairs(scene.fields) do
    fresh = held.view.real:profile {}
    field = pathfind.field(fresh, held.goals, held.options)
    for _, at in ipairs(starts) do
      expect.equal(field:getCost(at), held.field:getCost(at), "field after repairs", at)
    end
    field:release()
    fresh:release()
  end
end

local function reachesAny(model, avoid, from, to)
  return Query.new(model, from, { avoid = avoid }):cheapest(to, {}) ~= nil
end

function surveys.wouldBlock(_, view, cells, from, to)
  local model, blocks = view.model, false
  for _, at in ipairs(from) do
    blocks = blocks
      or (model:contains(at[1], at[2]) and Query.covers(model, at[1], at[2], cells))
      or (reachesAny(model, nil, at, to) and not reachesAny(model, cells, at, to))
  end
  expect.equal(blocks, view.real:wouldBlock(cells, from, to), "wouldBlock")
end

function surveys.nearestWalkable(_, view, at)
  local model, graph, best = view.model, view.model:graph(), nil
  local function gap(x, y) return geometry.distance(model.map.hex, x, y, at[1], at[2]) end
  for cell = 1, #model.map.tiles do
    local x, y = model:position(cell)
    if graph:cost(x, y) then best = math.min(gap(x, y), best or math.huge) end
  end
  local x, y = view.real:nearestWalkable(at[1], at[2])
  expect.cost(best, x and graph:cost(x, y) and gap(x, y), "nearestWalkable", x, y)
end

function surveys.lineOfSight(_, view, from, to)
  local model, graph = view.model, view.model:graph()
  local sees = view.real:lineOfSight(from, to)
  expect.equal(sees, view.real:lineOfSight(to, from), "sight is symmetric")
  if not model:contains(from[1], from[2]) or not model:contains(to[1], to[2]) then return end
  local function costOf(x, y) return graph:cellCost(x, y) end
  local function isCut(x, y, dx, dy)
    return graph:isCut(x, y, x + dx, y + dy) or graph:isCut(x + dx, y + dy, x, y)
  end
  expect.that(not sees or not paths.isLineBlocked(model.map.hex, from, to, costOf, isCut), "sees through")
  expect.that(sees or not paths.isLineClear(model.map.hex, from, to, costOf, isCut), "sees too little")
end

local function checkPairs(model, stored, label, ...)
  local count = 0
  for x1, y1, x2, y2, cost, tile in ... do
    expect.equal(
      (stored[model:cell(x1, y1)] or {})[model:cell(x2, y2)],
      tile or cost or true,
      label,
      x1,
      y1,
      x2,
      y2
    )
    count = count + 1
  end
  for _, others in pairs(stored) do
    for _ in pairs(others) do
      count = count - 1
    end
  end
  expect.equal(0, count, label)
end

--- All that can be read about one cell, and the map's links and cuts.
function surveys.read(_, view, at)
  local real, model, x, y = view.real, view.model, at[1], at[2]
  local graph, map, cell = model:graph(), model.map, model:cell(x, y)
  expect.cost(graph:cost(x, y), real:getCost(x, y), "getCost")
  expect.equal(graph:cost(x, y) ~= false, real:isWalkable(x, y), "isWalkable")
  checkPairs(model, map.links, "links", real:links())
  checkPairs(model, map.cuts, "cuts", real:cuts())
  for x1, y1, x2, y2, tile in real:edges() do
    expect.equal(map.edges[model:cell(x1, y1)][model:cell(x2, y2)], tile, "edges", x1, y1, x2, y2)
  end
  if not model:contains(x, y) then return end

  for other, tile in pairs(map.edges[cell] or {}) do
    expect.equal(tile, real:getEdge(x, y, model:position(other)), "getEdge")
  end
  expect.equal(map.tiles[cell], real:get(x, y), "get")
  expect.equal(map.obstacles[cell] or false, real:isBlocked(x, y), "isBlocked")
  expect.cost(map.penalties[cell] or 0, real:getPenalty(x, y), "getPenalty")
  local steps = {}
  for toX, toY, cost in real:neighbours(x, y) do
    local to = model:cell(toX, toY)
    steps[to] = math.min(cost, steps[to] or cost)
    expect.that(graph:stepsFrom(cell)[to], "neighbour too many", toX, toY)
  end
  for to, cost in pairs(graph:stepsFrom(cell)) do
    expect.cost(cost, steps[to], "neighbour", model:position(to))
  end
end

return surveys
