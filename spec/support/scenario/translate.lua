-- Arguments as the module takes them, and as the model does.
local merged = require("spec.support.tables").merged
local pathfind = require "pathfind"

local translate = {}

--- A list that has `asSet` goes to the module as a set, which drops repeats and cells off the map.
local function cells(view, list)
  if not (list and list.asSet) then return list, list end
  local set, kept = pathfind.cells(view.real), {}
  for _, at in ipairs(list) do
    if view.model:contains(at[1], at[2]) and not set:has(at) then
      set:add(at)
      kept[#kept + 1] = at
    end
  end
  return set, kept
end

--- Also the offsets, if any goal has an `offset`.
function translate.goals(view, list)
  local goals, kept = cells(view, list)
  local offsets, hasAny = {}, false
  for i, goal in ipairs(kept) do
    offsets[i], hasAny = goal.offset or 0, hasAny or goal.offset
  end
  return goals, kept, hasAny and offsets or nil
end

--- A scenario gives `sight` as true or as the number of a view. The model borrows lineOfSight, which is
--- checked by itself.
local function searchOptions(_, scene, view, given)
  local options = merged(given, { avoid = (cells(view, given.avoid)) })
  if not given.sight then return options, given end
  local other = scene.views[given.sight]
  local eyes = (other or view).real
  local function sees(...) return eyes:lineOfSight(...) end
  return merged(options, { sight = other and eyes or true }), merged(given, { sees = sees })
end

return setmetatable(translate, { __call = searchOptions })
