-- Questions that ask for a path, each checked against the model. All take the scene, then a view:
-- `view.real` is the grid or profile, and `view.model` its twin.
local Query = require "spec.support.model.query"
local expect = require "spec.support.scenario.expect"
local merged = require("spec.support.tables").merged
local pathfind = require "pathfind"
local paths = require "spec.support.scenario.paths"
local translate = require "spec.support.scenario.translate"

local searches = {}

--- `slack` is the factor by which the path may be dearer than the cheapest.
local function checkAnswer(query, goals, options, slack, path, reason)
  local best = query:cheapest(goals, options, options.maxCost)
  local affordable = best ~= nil
  if not path then
    expect.that(not affordable, "no path", reason, best)
    expect.that(not options.closest or #goals == 0 or not next(query.costs), "no closest path", reason)
    return expect.that(query:reasons(goals, options)[reason], "wrong reason", reason)
  end

  paths.checkSteps(query.graph, path, query.start)
  local x, y = path:get(#path)
  expect.that(query:mayStop(x, y) and Query.fits(path.cost, options.maxCost), "forbidden end", x, y)
  expect.equal(not affordable, path.partial, "partial")
  if affordable then
    local offset = math.huge
    for _, goal in ipairs(goals) do
      if Query.satisfies(query.grid, x, y, goal, options) then offset = math.min(offset, goal.offset or 0) end
    end
    expect.that(offset < math.huge, "end is no goal", x, y)
    best = best - offset
  else
    expect.that(options.closest, "path to nowhere", x, y)
    local gap, cost = query:closest(goals, options)
    expect.cost(gap, query:gap(x, y, goals, options), "closest distance", x, y)
    best = cost
  end
  expect.that(
    slack == math.huge or Query.fits(path.cost, best * slack + 1e-9),
    "not cheapest",
    path.cost,
    best
  )
  if slack == 1 then paths.checkStraight(query.graph, path) end
end

local function checkAstar(scene, view, query, goal, exclusions)
  local options, modelOptions = translate(scene, view, merged(exclusions, goal.options))
  local start, at = query.start, { goal[1], goal[2] }
  local path, reason = pathfind.astar(view.real, start[1], start[2], at[1], at[2], next(options) and options)
  checkAnswer(query, { at }, modelOptions, 1, path, reason)
  if not exclusions.avoid then
    local reachable = false
    for _, cell in ipairs(Query.ends(view.model, { at }, {})) do
      reachable = reachable or query.costs[view.model:cell(cell[1], cell[2])]
    end
    expect.equal(reachable and true or false, view.real:isReachable(start, at), "isReachable", at)
  end
  if options.within and not next(exclusions) then
    local reach =
      { within = options.within, beyond = options.beyond, metric = options.metric, sight = options.sight }
    local reachable = query:cheapest({ at }, modelOptions) ~= nil
    expect.equal(reachable, view.real:isReachable(start, at, reach), "isReachable within", at)
  end
  if not path then return end

  scene.lastPath = path
  if goal.truncate then paths.checkTruncated(query, path, goal.truncate) end
  if goal.smooth then paths.checkSmoothed(query.graph, path) end
  if goal.exactBudget then
    local again = pathfind.astar(view.real, start, at, merged(options, { maxCost = path.cost }))
    expect.cost(path.cost, again and again.cost, "a path's own cost as maxCost", at)
  end
end

--- Several searches from one cell. Each goal may have `options`, and more to do with its path.
function searches.astar(scene, view, start, goals, exclusions)
  local query = Query.new(view.model, start, exclusions)
  for _, goal in ipairs(goals) do
    checkAstar(scene, view, query, goal, exclusions)
  end
end

--- A search between edits that is too cheap to need the model: it makes the grid repair itself after
--- each, and the module must at least agree with itself.
function searches.poke(_, view, from, to)
  expect.equal(view.real:isReachable(from, to), pathfind.astar(view.real, from, to) ~= nil, "poke")
end

function searches.nearest(scene, view, start, listed, given)
  local realGoals, goals, offsets = translate.goals(view, listed)
  local options, modelOptions = translate(scene, view, merged(given, { offsets = offsets }))
  local path, index = pathfind.nearest(view.real, start[1], start[2], realGoals, options)
  local query = Query.new(view.model, start, given)
  checkAnswer(query, goals, modelOptions, 1, path, index)
  if not path then return end
  local x, y = path:get(#path)
  if path.partial then
    return expect.cost(query:gap(x, y, goals, given), query:gap(x, y, { goals[index] }, given), "index")
  end
  expect.that(Query.satisfies(view.model, x, y, goals[index], modelOptions), "index", index)
  local best = query:cheapest(goals, modelOptions, given.maxCost)
  expect.that(math.abs(path.cost + (goals[index].offset or 0) - best) < 1e-6, "index's offset", index)
end

local function finish(view, search, slice)
  -- An estimate that is too high may have cells opened again, but not without end.
  for _ = 1, 200 * #view.model.map.tiles + 200 do
    local before = search.expanded
    local state = search:step(slice)
    expect.that(search.expanded - before <= slice, "expanded more than asked", search.expanded - before)
    if state ~= "searching" then return state end
  end
  expect.that(false, "search never ends")
end

local EXACT = { [false] = true, astar = true, dijkstra = true }

local function slackOf(options)
  if not EXACT[options.algorithm or false] or options.heuristic then return math.huge end
  -- Only the module's own method promises straight paths.
  return options.weight or options.algorithm and 1 + 1e-12 or 1
end

--- A search run to its end, `slice` nodes at a time.
function searches.search(scene, view, start, goal, given, slice)
  local options, modelOptions = translate(scene, view, given)
  local search = pathfind.search(view.real, start, goal, options)
  local state = finish(view, search, slice)
  local path, reason = search:getPath()
  expect.equal(path and "found" or "failed", state, "last state")
  local query = Query.new(view.model, start, given)
  checkAnswer(query, { goal }, modelOptions, slackOf(given), path, reason)
  if path and given.algorithm == "bfs" and not path.partial then
    expect.equal(
      Query.new(view.model, start, given, 1):cheapest({ goal }, modelOptions),
      #path - 1,
      "fewest steps"
    )
  end
  for x, y, parentX, parentY in search:edges() do
    expect.that(search:getNode(x, y) and search:getNode(parentX, parentY), "edge without nodes", x, y)
    if given.algorithm then
      local steps = query.graph:stepsFrom(view.model:cell(parentX, parentY))
      expect.that(steps[view.model:cell(x, y)], "edge is no step", x, y, parentX, parentY)
    end
  end
  search:release()
end

--- A search that is left under way while the map changes.
function searches.beginSearch(scene, view, slot, start, goal, given)
  local search = pathfind.search(view.real, start, goal, (translate(scene, view, given)))
  scene.searches[slot] = { search = search, view = view, start = start, goal = goal, options = given }
end

function searches.resumeSearch(scene, _, slot, slice, toEnd)
  local held = scene.searches[slot]
  if not held then return end
  local state = toEnd and finish(held.view, held.search, slice) or held.search:step(slice)
  local path = state == "found" and held.search:getPath()
  if not path then return end
  local graph = held.view.model:graph(held.options.avoid)
  local x, y = held.start[1], held.start[2]
  for i, toX, toY in path:points() do
    local legal = i == 1 or (path:isLink(i) and graph.linkCost or graph.stepCost)(graph, x, y, toX, toY)
    expect.that(legal, "a held search's path is blocked", x, y, toX, toY)
    x, y = toX, toY
  end
  local arrived = Query.satisfies(held.view.model, x, y, held.goal, held.options)
  expect.that(arrived or path.partial, "a held search ends elsewhere", x, y)
end

return searches
