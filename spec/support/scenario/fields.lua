-- Fields, each checked against the model. These are called as searches.lua's are.
local Query = require "spec.support.model.query"
local expect = require "spec.support.scenario.expect"
local merged = require("spec.support.tables").merged
local modelField = require "spec.support.model.field"
local pathfind = require "pathfind"
local paths = require "spec.support.scenario.paths"
local translate = require "spec.support.scenario.translate"

local fields = {}

function fields.field(scene, view, slot, listed, given)
  local goals, modelGoals, offsets = translate.goals(view, listed)
  local options, modelOptions = translate(scene, view, merged(given, { offsets = offsets }))
  scene.fields[slot] = {
    field = pathfind.field(view.real, goals, options),
    view = view,
    goals = modelGoals,
    options = options,
    modelOptions = modelOptions,
  }
end

function fields.setGoals(scene, _, slot, listed)
  local held = scene.fields[slot]
  if not held then return end
  local goals, modelGoals, offsets = translate.goals(held.view, listed)
  held.field:setGoals(goals, offsets)
  held.goals, held.options = modelGoals, merged(held.options)
  held.options.offsets = offsets
end

--- Replaces one goal and keeps the others, so that the field is repaired and not filled again.
function fields.moveGoal(scene, _, slot, index, goal)
  if not scene.fields[slot] or #scene.fields[slot].goals == 0 then return end
  local goals = merged(scene.fields[slot].goals)
  goals[index % #goals + 1] = goal
  fields.setGoals(scene, nil, slot, goals)
end

--- A factor times a cost is rounded to what the module can count.
local function isSame(a, b) return a and b and math.abs(a - b) < 2e-7 + 1e-13 * math.abs(a) or a == b end

local function checkCell(held, expected, cell)
  local field, model, cost = held.field, held.view.model, expected.costs[cell]
  local x, y = model:position(cell)
  expect.that(isSame(cost, field:getCost(x, y)), "field cost", x, y, cost, field:getCost(x, y))
  local nextX, nextY = field:next(x, y)
  local goesOn = cost ~= nil and not isSame(cost, expected.offsets[cell])
  expect.equal(goesOn, nextX ~= nil, "field has a next cell", x, y)
  if not nextX then return end
  local next = model:cell(nextX, nextY)
  local step = not (expected.closed or {})[next] and expected.graph:stepsFrom(cell)[next]
  expect.that(step and isSame(cost, step + expected.costs[next]), "field step", x, y, nextX, nextY)
end

--- `getGoal` names a goal that the cell's own way ends at, with the offset that its cost counts.
local function checkGoal(held, start, path)
  local index = held.field:getGoal(start)
  expect.equal(path ~= nil, index ~= nil, "field has a goal", start)
  if not path then return end
  local goal, x, y = held.goals[index], path:get(#path)
  expect.that(Query.satisfies(held.view.model, x, y, goal, held.modelOptions), "getGoal", start, index)
  expect.that(isSame(held.field:getCost(start), path.cost + (goal.offset or 0)), "getGoal's offset", start)
end

--- Every cell of a field, and its paths from `starts`.
function fields.readField(scene, _, slot, starts)
  local held = scene.fields[slot]
  if not held then return end
  local field, model = held.field, held.view.model
  local expected = modelField.new(model, held.goals, held.modelOptions)
  for cell = 1, #model.map.tiles do
    checkCell(held, expected, cell)
  end
  for _, start in ipairs(starts) do
    local path = field:getPath(start)
    expect.equal(field:getCost(start) ~= nil, path ~= nil, "field has a path", start)
    if path then
      local x, y = path:get(#path)
      expect.that(isSame(field:getCost(start), path.cost + expected.offsets[model:cell(x, y)]), "field path")
      paths.checkSteps(expected.graph, path, start)
    end
    if not expected.threats then
      checkGoal(held, start, path)
      if path then paths.checkStraight(expected.graph, path) end
    end
  end
end

--- Makes a field catch up, so that its repairs build on each other between full readings.
function fields.touchField(scene, _, slot, at)
  if scene.fields[slot] then scene.fields[slot].field:getGoal(at) end
end

return fields
