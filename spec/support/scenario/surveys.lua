-- Questions about cells and areas, each checked against the model. They are called as searches.lua's are.
local Query = require "spec.support.model.query"
local expect = require "spec.support.scenario.expect"
local geometry = require "spec.support.model.geometry"
local merged = require("spec.support.tables").merged
local pathfind = require "pathfind"
local paths = require "spec.support.scenario.paths"
local translate = require "spec.support.scenario.translate"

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

--- Every cell of the map against lineOfSight, which is checked by itself.
function surveys.view(_, view, eye, radius, metric)
  local real, model, graph = view.real, view.model, view.model:graph()
  local set, count = pathfind.view(real, eye, radius, { metric = metric }), 0
  local function isNear(x, y)
    return model:contains(x, y) and geometry.measure(model.map.hex, metric, eye[1], eye[2], x, y) <= radius
  end
  local function isLit(x, y)
    local isEye = x == eye[1] and y == eye[2]
    return isNear(x, y) and (isEye or graph:cellCost(x, y)) and real:lineOfSight(eye, x, y)
  end
  for cell = 1, #model.map.tiles do
    local x, y = model:position(cell)
    local isSeen = isLit(x, y)
    for i = 0, isNear(x, y) and not graph:cellCost(x, y) and 8 or -1 do
      local nextX, nextY = x + i % 3 - 1, y + math.floor(i / 3) - 1
      isSeen = isSeen or (geometry.areNeighbours(model.map.hex, x, y, nextX, nextY) and isLit(nextX, nextY))
    end
    expect.equal(isSeen or false, set:has(x, y), "in view", x, y)
    count = count + (isSeen and 1 or 0)
  end
  expect.equal(count, #set, "cells in view")
end

--- By the index of a goal, or without goals by cell: the cost that `nearby` should give.
local function nearbyCosts(model, start, goals, options)
  local query, costs = Query.new(model, start, options), {}
  for i, goal in ipairs(goals or {}) do
    costs[i] = query:cheapest({ goal }, options, options.maxCost)
  end
  for cell in pairs(goals and {} or query.costs) do
    local x, y = model:position(cell)
    if not (options.within or options.beyond) or Query.satisfies(model, x, y, start, options) then
      costs[cell] = query:costOf(x, y, options.maxCost)
    end
  end
  return costs
end

--- After the loop's third turn, it flips the obstacle on the cell `flipped`, if there is one.
function surveys.nearby(scene, view, start, listed, given, flipped)
  local realGoals, goals = nil, nil
  if listed then
    realGoals, goals = translate.goals(view, listed)
  end
  local options, modelOptions = translate(scene, view, merged(given, { goals = realGoals }))
  local costs, seen, turns, last = nearbyCosts(view.model, start, goals, modelOptions), {}, 0, 0
  for x, y, cost, index in pathfind.nearby(view.real, start, options) do
    local key = index or view.model:cell(x, y)
    expect.that(not seen[key] and cost >= last, "nearby out of order", x, y)
    expect.cost(costs[key], cost, "nearby cost", x, y, index)
    expect.that(not goals or (goals[index][1] == x and goals[index][2] == y), "nearby goal", x, y, index)
    seen[key], turns, last = true, turns + 1, cost
    if turns == 3 and flipped then
      scene:perform { "setBlocked", 1, flipped[1], flipped[2], not view.real:isBlocked(flipped) }
      costs, last = nearbyCosts(view.model, start, goals, modelOptions), 0
    end
  end
  for key in pairs(costs) do
    expect.that(seen[key], "nearby left out", key)
  end
end

function surveys.regions(_, view)
  local model, graph, joined = view.model, view.model:graph(), {}
  for cell = 1, #model.map.tiles do
    joined[cell] = graph:cost(model:position(cell)) and {}
  end
  for cell, others in ipairs(joined) do
    for other in pairs(others and graph:stepsFrom(cell) or {}) do
      others[other], joined[other][cell] = true, true
    end
  end
  local expected, got, seen = {}, {}, {}
  for first, others in ipairs(joined) do
    local area = { others and not seen[first] and first or nil }
    seen[first] = true
    for _, cell in ipairs(area) do
      for other in pairs(joined[cell]) do
        area[#area + 1], seen[other] = not seen[other] and other or nil, true
      end
    end
    if #area > 0 then expected[#expected + 1] = ("%d:%d"):format(first, #area) end
  end
  for x, y, size in view.real:regions() do
    got[#got + 1] = ("%d:%d"):format(model:cell(x, y), size)
  end
  expect.equal(table.concat(expected, " "), table.concat(got, " "), "regions")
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
  local nearX, nearY = Query.nearestCovered(model, from[1], from[2], to)
  for _, metric in ipairs { "euclidean", "manhattan", "chebyshev" } do
    local distance = geometry.measure(model.map.hex, metric, nearX, nearY, to[1], to[2])
    expect.cost(distance, view.real:distance(from, to, metric), "distance", metric)
  end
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
