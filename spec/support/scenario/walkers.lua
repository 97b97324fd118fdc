-- Lone agents that take a turn now and then while the map changes. Whatever plans they have kept,
-- each step must be the first of a cheapest path on the map as it is.
local Query = require "spec.support.model.query"
local expect = require "spec.support.scenario.expect"
local pathfind = require "pathfind"
local translate = require "spec.support.scenario.translate"

local walkers = {}

function walkers.sendAgent(scene, view, slot, start, goal, given)
  local options, modelOptions = translate(scene, view, given)
  local agent = pathfind.agent(view.real, start)
  agent:setTarget(goal, options)
  scene.walkers[slot] = { agent = agent, view = view, goals = { goal }, options = modelOptions }
end

--- What is left to pay from (x, y), and how far from the goal the way ends; nothing if there is none.
local function prospect(held, x, y)
  local query = Query.new(held.view.model, { x, y }, held.options)
  local cost = query:cheapest(held.goals, held.options)
  if cost or not held.options.closest then return cost, -1, query end
  local gap, partialCost = query:closest(held.goals, held.options)
  return partialCost, gap, query
end

function walkers.stepAgent(scene, _, slot)
  local held = scene.walkers[slot]
  if not held or (held.agent.state == "arrived" and not held.agent.partial) then return end
  local agent, model = held.agent, held.view.model
  local x, y = agent.x, agent.y
  local cost, gap, query = prospect(held, x, y)
  local state = agent:step()
  -- The model lets a unit stay where it is, but an agent that is crossing a pass-only cell goes on.
  expect.that(held.options.closest or not agent.partial, "agent took a stand-in unasked", x, y)
  if Query.covers(model, x, y, held.options.passOnly) then return end
  -- From deep in a wall it walks to the nearest open cell first, which agent_spec.lua tries.
  held.isEscaping = not query.graph:cost(x, y) and (held.isEscaping or not cost or cost == 0)
  if held.isEscaping then return end
  if not cost or cost == 0 then
    expect.equal(cost and "arrived" or "blocked", state, "agent's state", x, y)
    return expect.that(agent.x == x and agent.y == y, "agent moved for nothing", x, y)
  end

  local step = query.graph:stepsFrom(model:cell(x, y))[model:cell(agent.x, agent.y)]
  expect.that(step, "agent's step is not legal", state, x, y, agent.x, agent.y)
  expect.equal(gap >= 0, agent.partial, "agent is partial", x, y)
  local rest, restGap = prospect(held, agent.x, agent.y)
  if not query:mayStop(agent.x, agent.y) then return end
  expect.cost(gap, restGap, "agent lost its way", x, y, agent.x, agent.y)
  expect.cost(cost, step + rest, "agent's step is not the cheapest", x, y, agent.x, agent.y)
end

return walkers
