-- A real grid and its model, side by side. A step is `{ name, view number, arguments... }`: an edit
-- is made to both, and a question's answers are compared.
local Model = require "spec.support.model.grid"
local fields = require "spec.support.scenario.fields"
local monkey = require "spec.support.scenario.monkey"
local pathfind = require "pathfind"
local searches = require "spec.support.scenario.searches"
local surveys = require "spec.support.scenario.surveys"
local tables = require "spec.support.tables"
local turns = require "spec.support.scenario.turns"
local walkers = require "spec.support.scenario.walkers"

local Scene = {}
Scene.__index = Scene

local actions = tables.merged(fields, searches, surveys, turns, walkers, monkey)

for name in ("set fill setCosts setBlocked setPenalty link cut restore setEdge"):gmatch "%S+" do
  actions[name] = function(_, view, ...)
    view.real[name](view.real, ...)
    view.model[name](view.model, ...)
  end
end

function actions.prepare(_, view, work) view.real:prepare(work) end

--- More edits than are worth repairing one by one, which leave the map as it was.
function actions.flicker(_, view, at, times)
  for _ = 1, 2 * times do
    view.real:setBlocked(at, not view.real:isBlocked(at))
  end
end

--- A scenario gives `stepCosts` as a table, so that it can be printed.
local function realOptions(options)
  local pairCosts = options.stepCosts
  return tables.merged(
    options,
    { stepCosts = pairCosts and function(from, to) return pairCosts[from .. to] end }
  )
end

function actions.profile(scene, view, number, options)
  scene.views[number] =
    { real = view.real:profile(realOptions(options)), model = view.model:profile(options) }
end

function Scene.new(rows, options)
  local view = { real = pathfind.grid(rows, realOptions(options)), model = Model.new(rows, options) }
  return setmetatable({ views = { view }, fields = {}, searches = {}, walkers = {}, objects = {} }, Scene)
end

--- A step on a view that was never made goes to the grid, so that any part of a scenario is one too.
function Scene:perform(step)
  actions[step[1]](self, self.views[step[2]] or self.views[1], tables.unpack(step, 3))
end

return Scene
