-- What the scenes of agents and of movers share: choices that are read from the input's bytes, the
-- edits to the map, and the orders that both kinds of unit take.
local pathfind = require "pathfind"

local scene = {}

local bytes, cursor

--- From 1 to `limit`.
function scene.draw(limit)
  cursor = cursor + 1
  return (bytes:byte(cursor) or 0) % limit + 1
end

local draw = scene.draw

function scene.pick(list) return #list > 0 and list[draw(#list)] or nil end
function scene.rarely() return draw(4) == 4 end
function scene.cell() return { draw(scene.width), draw(scene.height) } end

local pick, rarely, cell = scene.pick, scene.rarely, scene.cell

function scene.fieldOptions()
  local within = rarely() and draw(4) or nil
  return {
    within = within,
    beyond = within and rarely() and within - 1 or nil,
    sight = within and rarely(),
    avoid = rarely() and { cell(), cell() } or nil,
    maxCost = rarely() and draw(9) or nil,
    flee = draw(2) == 1,
  }
end

function scene.anyone() return pick(rarely() and scene.loners or scene.members) end

--- An action that is done to some unit, if there is one.
function scene.withUnit(act)
  return function()
    local unit = scene.anyone()
    if unit then act(unit) end
  end
end

local function takeMember()
  return #scene.members > 0 and table.remove(scene.members, draw(#scene.members)) or nil
end

local ACTIONS = {
  function()
    local member = takeMember()
    if member then scene.group:remove(member) end
    scene.loners[#scene.loners + 1] = member
  end,
  function()
    local member = takeMember()
    if member then member:release() end
  end,
  function() scene.grid:set(cell(), pick { 0, 0, 1, 1, 2 }) end,
  function() scene.grid:setBlocked(cell(), draw(2) == 1) end,
  function() scene.field:setGoals { cell() } end,
  function() scene.field:setGoals({ cell(), cell() }, { draw(9) - 5, draw(9) / 2 }) end,
  function() scene.field = pathfind.field(scene.grid, { cell() }, scene.fieldOptions()) end,
  function()
    local from, to = cell(), cell()
    if from[1] ~= to[1] or from[2] ~= to[2] then
      scene.grid:link(from, to, { cost = draw(3), oneWay = rarely() })
    end
  end,
  function()
    local x, y = draw(scene.width - 1), draw(scene.height)
    if rarely() then return scene.grid:restore(x, y, x + 1, y) end
    if rarely() then return scene.grid:setEdge(x, y, x + 1, y, draw(3) - 1) end
    scene.grid:cut(x, y, x + 1, y, { oneWay = rarely() })
  end,
  scene.withUnit(function(unit) unit:stop() end),
  scene.withUnit(function(unit) unit.team = draw(2) end),
  scene.withUnit(function(unit) unit.pinned = rarely() end),
}

--- Starts to read an input, with the size of a map of up to `side` cells each way.
function scene.begin(input, side)
  bytes, cursor = input, 0
  scene.width, scene.height = 1 + draw(side), draw(side)
end

--- Reads the rest of the input as the actions above and those given. `group` is a crowd or a swarm.
function scene.play(grid, group, field, actions)
  scene.grid, scene.group, scene.field, scene.members, scene.loners = grid, group, field, {}, {}
  while cursor < #bytes do
    local choice = draw(#ACTIONS + #actions)
    local action = actions[choice] or ACTIONS[choice - #actions]
    action()
  end
end

return scene
