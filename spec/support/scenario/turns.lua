-- Questions with turns or bends, each checked against the model. They take what searches.lua does.
local Query = require "spec.support.model.query"
local expect = require "spec.support.scenario.expect"
local merged = require("spec.support.tables").merged
local pathfind = require "pathfind"
local states = require "spec.support.model.states"
local translate = require "spec.support.scenario.translate"

local turns = {}

--- The state in which the path ends, if it takes each step in the turn that it names.
local function follow(query, options, path)
  local graph, state = query.graph, states.first(query, options)
  for i = 2, #path do
    local x, y = path:get(i)
    local cost = (path:isLink(i) and graph.linkCost or graph.stepCost)(graph, state.x, state.y, x, y)
    local waits = (path:getTurn(i) or 1) > state.turn
    state = cost and states.after(query, options, state, x, y, cost, path:isLink(i), waits)
    expect.that(state and state.turn == (path:getTurn(i) or 1), "step that cannot be paid for", i, x, y)
    expect.cost(state.paid, path:getCost(i), "cost with bends", i)
  end
  return state
end

local function bestEnd(query, ranks, goals, options)
  local best, bestGap = nil, math.huge
  for _, at in ipairs(Query.ends(query.grid, goals, options)) do
    local rank = ranks[query.grid:cell(at[1], at[2])]
    best = rank and math.min(rank + at.offset, best or math.huge) or best
  end
  if best or not options.closest then return best end
  for cell, rank in pairs(ranks) do
    local x, y = query.grid:position(cell)
    local gap = query:gap(x, y, goals, options)
    if gap < bestGap - 1e-9 or (gap < bestGap + 1e-9 and rank < best) then
      best, bestGap = rank, gap
    end
  end
  return best, bestGap
end

function turns.turnsAndBends(scene, view, start, listed, given, slice)
  local realGoals, goals, offsets = translate.goals(view, listed)
  local options, modelOptions = translate(scene, view, merged(given, { offsets = offsets }))
  local query = Query.new(view.model, start, given)
  local best, gap = bestEnd(query, states.explore(query, given), goals, modelOptions)
  local function check(path, index)
    expect.equal(best ~= nil, path ~= nil, "has a path with turns or bends")
    if not path then return end
    local last = follow(query, given, path)
    local offset = not gap and goals[index].offset or 0
    expect.cost(best, states.rank(last, given) + offset, "not the best way")
    expect.equal(gap ~= nil, path.partial, "partial with turns or bends")
    if gap then expect.cost(gap, query:gap(last.x, last.y, goals, given), "closest with turns or bends") end
    local half = path:truncate(path.cost / 2)
    expect.equal(path:getTurn(#half), half:getTurn(#half), "turn after truncate")
  end
  check(pathfind.nearest(view.real, start, realGoals, options))
  if given.movePoints or #goals ~= 1 or offsets then return end
  local search = pathfind.search(view.real, start, goals[1], options)
  repeat
    local state = search:step(slice)
  until state ~= "searching"
  check(search:getPath(), 1)
  for x, y, parentX, parentY in search:edges() do
    local steps = query.graph:stepsFrom(view.model:cell(parentX, parentY))
    expect.that(steps[view.model:cell(x, y)], "edge with bends is no step", x, y)
  end
end

function turns.oneTurn(_, view, start, budget, given)
  local options = merged(given, { movePoints = budget, oneTurn = true })
  local query, range = Query.new(view.model, start, given), pathfind.range(view.real, start, budget, given)
  local count = 0
  for cell, cost in pairs(states.explore(query, options)) do
    local x, y = view.model:position(cell)
    count = count + 1
    expect.cost(cost, range:getCost(x, y), "cost within one turn", x, y)
    expect.cost(cost, follow(query, options, range:getPath(x, y)).paid, "path within one turn", x, y)
  end
  expect.equal(count, #range, "cells within one turn")
end

return turns
