-- Calls any public function, with arguments that are right or that have one spoiled. Nothing here
-- may change the map: edits are made only with an argument that must be refused.
local Random = require "spec.support.random"
local expect = require "spec.support.scenario.expect"
local pathfind = require "pathfind"
local tables = require "spec.support.tables"

local monkey = {}

-- Each function's parameters, as `argument` knows them; `->` names the kind of object it returns.
local CALLS = [[
  pathfind.grid rows gridOptions; pathfind.grid count count gridOptions
  pathfind.astar grid x y x y options -> path; pathfind.nearest grid x y cells options -> path
  pathfind.search grid x y x y method -> search; pathfind.field grid cells fieldOptions -> field
  pathfind.range grid x y amount lists -> range; pathfind.agent grid x y agentOptions -> agent
  pathfind.save agents; pathfind.save movers; pathfind.load rows array; grid:clone
  pathfind.crowd grid -> crowd; pathfind.astar grid x y x y turns -> path
  pathfind.search grid x y x y bends -> search; agent:setTarget x y bends
  grid:getDimensions; grid:getLayout; grid:getMemory; grid:links; grid:cuts; grid:neighbours x y
  grid:get x y; grid:getCost x y; grid:isWalkable cell; grid:isBlocked x y; grid:getPenalty x y
  grid:toCell amount amount; grid:toWorld x y; grid:isReachable cell cell; grid:nearestWalkable x y
  grid:wouldBlock cells cells cells; grid:lineOfSight x y x y; grid:prepare count; grid:render path
  grid:profile rules -> profile; grid:edges; grid:getEdge x y x y
  path:get count; path:getCost count; path:isLink count; path:getLink count; path:getTurn count
  path:points; path:toTable; path:toArray array
  path:truncate amount -> path; path:smooth -> path; path:smooth amount -> path; path:corners -> path
  pathfind.route grid amount amount x y routeOptions -> route; grid:raycast x y amount amount amount
  grid:slide amount amount x y amount; field:getDirection x y amount; route:get count; route:points
  route:isLink count; route:toArray array; route:getPosition amount
  search:step count; search:getPath -> path; search:edges; search:getNode x y; search:release
  field:getCost x y; field:next x y; field:getPath x y -> path; field:setGoals cells; field:release
  field:getGoal x y; field:setGoals cells offsets; pathfind.nearest grid x y cells desires -> path
  pathfind.cells grid cells -> set; pathfind.view grid x y amount measure -> set; grid:regions
  pathfind.nearby grid x y nearbyOptions; grid:distance x y x y metric; grid:isReachable x y x y ring
  set:add x y; set:remove cell; set:has x y; set:addAll set; set:removeAll cells; set:get count
  set:cells; set:clear; set:release; pathfind.nearest grid x y set options -> path; field:setGoals set
  range:cells; range:getCost x y; range:getPath x y -> path; range:release; profile:release
  agent:setTarget x y options; agent:setTarget cell smooth; agent:setTarget field
  agent:setTarget agent options; agent:update amount; agent:update amount; agent:step; agent:stop
  agent:teleport x y; agent:getCell; agent:getWorldPosition; agent:getDirection; agent:getTarget
  agent:getPath -> path; agent:release; agent:setTarget path; agent:getLink
  crowd:agent x y memberOptions -> agent; crowd:agent cell -> agent; crowd:update amount
  crowd:update amount; crowd:step; crowd:remove agent; crowd:agents; crowd:at x y
  crowd:getWorldPositions array; crowd:release; crowd:near x y amount; crowd:send agents x y options
  pathfind.mover grid amount amount moverOptions -> mover; pathfind.swarm grid -> swarm
  mover:setTarget x y reach; mover:setTarget field; mover:setTarget mover reach; mover:update amount
  mover:stop; mover:setPosition x y; mover:push x y amount; mover:getRoute -> route; mover:getLink
  mover:getCell; mover:getWorldPosition; mover:getVelocity; mover:getTarget; mover:release
  swarm:mover x y moverOptions -> mover; swarm:update amount; swarm:remove mover; swarm:movers
  swarm:near x y amount; swarm:send movers x y reach; swarm:getWorldPositions array; swarm:release
]]
local EDITS = [[
  grid:set x y tile; grid:fill x y count count tile; grid:setCosts costs; grid:setBlocked x y flag
  grid:setPenalty x y amount; grid:link x y x y oneWay; grid:cut x y x y oneWay; grid:restore x y x y
  grid:setEdge x y x y tile
]]

local function parse(text)
  local calls = {}
  for line in text:gmatch "[^;\n]+" do
    local owner, mark, name, rest = line:match "(%a+)([.:])(%a+)(.*)"
    local call = { owner = owner, name = name, result = rest:match "-> (%a+)", text = line }
    call[1] = mark == ":" and owner or nil
    for parameter in rest:gsub("->.*", ""):gmatch "%a+" do
      call[#call + 1] = parameter
    end
    calls[#calls + 1] = call
  end
  return calls
end
local calls, edits = parse(CALLS), parse(EDITS)

-- No parameter of an edit takes any of these.
local NEVER_VALID = { 0 / 0, type, io.stdout, coroutine.create(function() end), { unknown = {} } }
local ODD = {
  -1,
  0,
  2.5,
  1e308,
  -1e308,
  math.huge,
  2 ^ 31,
  2 ^ 53,
  1e-300,
  "3",
  "",
  "\0\255",
  true,
  false,
  {},
  { {} },
  { 1 },
}

local OPTIONS = {
  gridOptions = {
    diagonal = "flag",
    diagonalCost = "amount",
    cellSize = "count",
    origin = "cell",
    fill = "tile",
  },
  lists = { avoid = "cells", passOnly = "cells" },
  options = {
    closest = "flag",
    within = "amount",
    beyond = "amount",
    sight = "grid",
    maxCost = "amount",
    avoid = "cells",
    passOnly = "cells",
  },
  turns = { movePoints = "count", pointsLeft = "amount", overspend = "flag", stopOn = "cells" },
  bends = { bendCost = "amount", facing = "cell", closest = "flag" },
  routeOptions = {
    radius = "amount",
    closest = "flag",
    within = "amount",
    beyond = "amount",
    avoid = "cells",
  },
  method = { algorithm = "algorithm", weight = "count", closest = "flag", avoid = "cells" },
  fieldOptions = {
    maxCost = "amount",
    within = "amount",
    beyond = "amount",
    sight = "grid",
    avoid = "set",
    offsets = "offsets",
    flee = "flag",
  },
  desires = { offsets = "offsets", within = "amount", bendCost = "amount", closest = "flag" },
  nearbyOptions = { goals = "set", within = "amount", sight = "grid", maxCost = "amount", avoid = "cells" },
  ring = { within = "amount", beyond = "amount", metric = "metric" },
  measure = { metric = "metric" },
  rules = { costs = "costs", size = "count", diagonal = "flag" },
  smooth = { smooth = "flag", closest = "flag" },
  agentOptions = { speed = "amount", terrainSpeed = "flag", closest = "flag", avoid = "cells" },
  memberOptions = { speed = "amount", pinned = "flag", profile = "grid", closest = "flag", team = "count" },
  moverOptions = { radius = "amount", speed = "amount", acceleration = "amount", mass = "count" },
  reach = { closest = "flag", within = "amount", beyond = "amount", sight = "grid" },
  oneWay = { oneWay = "flag" },
}

local CHOICES = {
  count = { 1, 1, 2, 2, 3, 9 },
  amount = { 0, 1 / 60, 0.5, 1, 1, 1.5, 4, 30 },
  flag = { true, false },
  tile = { "#", "~", "." },
  metric = { "euclidean", "manhattan", "chebyshev" },
  offsets = { {}, { -3 }, { 0.5, -1e9 }, { 2, 1e9, 1 / 7 } },
  algorithm = { "astar", "dijkstra", "greedy", "bfs", "dfs" },
  rows = { "..\n.#", { "..", ".#" }, { { 0, 1 } } },
  costs = { { ["~"] = false }, { ["#"] = 2, ["."] = 0.5 } },
}

local function argument(session, kind)
  local random, map = session.random, session.view.model.map
  if CHOICES[kind] then return random:pick(CHOICES[kind]) end
  if kind == "x" or kind == "y" then return random:between(1, kind == "x" and map.width or map.height) end
  if kind == "cell" then return { argument(session, "x"), argument(session, "y") } end
  if kind == "cells" then
    return random:list(0, 3, function() return argument(session, "cell") end)
  end
  if kind == "agents" or kind == "movers" then
    return random:list(0, 2, function() return argument(session, kind:sub(1, -2)) end)
  end
  if kind == "array" then return { 1, 2, 3 } end
  if kind == "grid" then return random:chance(0.2) and argument(session, "profile") or session.view.real end
  if not OPTIONS[kind] then return random:pick(session.objects[kind] or {}) end
  local options = {}
  for _, key in ipairs(tables.sortedKeys(OPTIONS[kind])) do
    if random:chance(0.25) then options[key] = argument(session, OPTIONS[kind][key]) end
  end
  return options
end

--- Puts something odd in place of an entry of `list`, or of an entry of a table in it.
local function spoil(session, list, key)
  local random, value = session.random, list[key]
  if type(value) == "table" and next(value) and random:chance(0.7) then
    list[key] = tables.merged(value)
    return spoil(session, list[key], random:pick(tables.sortedKeys(value)))
  end
  local other = argument(
    session,
    random:pick { "path", "route", "search", "field", "range", "set", "agent", "crowd", "mover", "swarm" }
  )
  list[key] = random:chance(0.2) and other
    or random:maybe(0.9, random:pick(random:pick { ODD, ODD, NEVER_VALID }))
  -- Some calls write into a table that they are given.
  if type(list[key]) == "table" then list[key] = tables.merged(list[key]) end
end

local function drain(iterator, ...)
  if type(iterator) == "function" then
    for first in iterator, ... do
      expect.that(first, "an iterator's value")
    end
  end
  return iterator
end

local function perform(session, call, spoiler)
  local arguments = {}
  for i, kind in ipairs(call) do
    arguments[i] = argument(session, kind)
  end
  local owner = call.owner == "pathfind" and pathfind or arguments[1]
  if not owner then return false end
  local method = owner[call.name]
  expect.that(method, "missing function", call.text)
  spoiler(arguments)
  local passed, result = pcall(function() return drain(method(tables.unpack(arguments, 1, #call))) end)
  expect.that(
    passed or not result:find "memory" and not result:find "attempt to",
    "unclear error",
    call.text,
    result
  )
  return passed, result
end

local function checkAgents(session)
  local map = session.view.model.map
  for _, agent in ipairs(session.objects.agent or {}) do
    local alive, x, y = pcall(function() return agent.x, agent.y end)
    expect.that(
      not alive or (x >= 0.5 and y >= 0.5 and x <= map.width + 0.5 and y <= map.height + 0.5),
      "agent astray",
      x,
      y
    )
  end
end

local function callAny(session)
  local random, call = session.random, session.random:pick(calls)
  if call.name == "release" and random:chance(0.8) then return end
  local passed, result = perform(session, call, function(arguments)
    -- Released through another type's method, the scene's own grid would be lost.
    if call.name ~= "release" and random:chance(0.3) then
      spoil(session, arguments, random:between(1, #call))
    end
  end)
  if passed and result and call.result then
    local kept = session.objects[call.result] or {}
    session.objects[call.result], kept[math.min(#kept + 1, random:between(1, 5))] = kept, result
    expect.that(not tostring(result):find "\n", "tostring", tostring(result))
  end
end

--- Makes `count` calls. The objects that they return stay in the scene, for later ones to use.
function monkey.monkey(scene, view, seed, count)
  local random = Random.new(seed)
  local session = { random = random, view = view, objects = scene.objects }
  for _ = 1, count do
    callAny(session)
  end
  local edit = random:pick(edits)
  local passed = perform(
    session,
    edit,
    function(arguments) arguments[random:between(1, #edit)] = random:pick(NEVER_VALID) end
  )
  expect.that(not passed, "a bad edit was taken", edit.text)
  checkAgents(session)
end

return monkey
