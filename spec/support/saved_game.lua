-- A random game with every kind of object, all kept in one table that `pathfind.save` takes. A turn
-- depends only on its seed and on the objects, so two copies of a game can be played side by side.
local Random = require "spec.support.random"
local merged = require("spec.support.tables").merged
local pathfind = require "pathfind"

local game = {}

local COSTS = { ["."] = 1, ["#"] = false, ["~"] = 3.7, ["="] = 0.35, ["^"] = 2, jump = 1.5 }
local TILES = { "#", "#", ".", ".", ".", "~", "=", "^" }
local RULES = {
  {},
  {},
  { diagonal = true },
  { diagonal = "cut", diagonalCost = 1.5 },
  { diagonal = "squeeze", isometric = true },
  { hex = "odd-r" },
  { hex = "even-q" },
}

local function anyTile(tile) return tile ~= "#" and #tostring(tile) end
local function slope(from, to) return from ~= to and (to == "^" and 2.9 or from == "=" and 1 / 3) or nil end

--- Every function that a game may need to be loaded.
game.FUNCTIONS = { anyTile, slope }

local function cell(objects, random)
  local width, height = objects.grid:getDimensions()
  return { random:between(1, width), random:between(1, height) }
end

local function cells(objects, random, most)
  return random:list(1, most, function() return cell(objects, random) end)
end

local function position(objects, random)
  local at = cell(objects, random)
  return { objects.grid:toWorld(at[1] + random:fraction() / 2, at[2] - random:fraction() / 3) }
end

local function view(objects, random) return objects[random:pick { "grid", "grid", "giant", "climber" }] end
local function isHex(objects) return objects.grid:getLayout().hex end

local function searchOptions(objects, random)
  local within = random:maybe(0.25, random:pick { 1, 2.5, 6 })
  return {
    closest = random:chance(0.5),
    within = within,
    beyond = within and random:maybe(0.3, 1),
    sight = within and random:maybe(0.3, objects.climber),
    maxCost = random:maybe(0.1, 60),
    avoid = random:maybe(0.2, random:pick { objects.set, cells(objects, random, 3) }),
    passOnly = random:maybe(0.1, cells(objects, random, 9)),
  }
end

local function newField(objects, random, on)
  local goals, options = cells(objects, random, 2), { maxCost = random:maybe(0.2, 40) }
  options.flee, options.within = random:maybe(0.15, true), random:maybe(0.2, 1.5)
  options.avoid = random:maybe(0.2, objects.set)
  options.offsets = random:maybe(0.2, { 3.5, #goals > 1 and -2 or nil })
  return pathfind.field(on, goals, options)
end

local function newSearch(objects, random)
  local options = searchOptions(objects, random)
  options.algorithm = random:maybe(0.4, random:pick { "astar", "dijkstra", "greedy", "bfs", "dfs" })
  options.bendCost = not options.algorithm and random:maybe(0.3, 1.5) or nil
  return pathfind.search(view(objects, random), cell(objects, random), cell(objects, random), options)
end

--- A unit is under a whole number: one in six is a lone agent, and one a lone mover.
local function addUnit(objects, random, key)
  local on, kind = view(objects, random), key % 6
  local options = { speed = random:between(5, 60) / 7, terrainSpeed = random:chance(0.2) }
  options.team = random:chance(0.1) and 1 or 0
  if kind >= 4 and not isHex(objects) then
    options.radius, options.speed = random:pick { 0, 5, 12, 12, 20 }, options.speed * 30
    options.acceleration, options.profile = random:maybe(0.2, 400), kind == 5 and on or nil
    local at = position(objects, random)
    objects[key] = kind == 5 and objects.swarm:mover(at, options)
      or kind == 4 and pathfind.mover(on, at, options)
  elseif kind == 0 then
    options.smooth, options.bendCost = random:chance(0.4), random:maybe(0.2, 2)
    objects[key] = pathfind.agent(on, cell(objects, random), options)
  else
    options.profile, options.pinned = random:maybe(0.15, on), random:chance(0.05)
    objects[key] = objects.crowd:agent(cell(objects, random), options)
  end
  objects[key] = objects[key] or pathfind.agent(objects.grid, 1, 1)
  objects[key].data = random:pick { key, key / 7, "unit", true, objects.field }
end

--- `kind` has the map's `side`, the share of it that is `varied`, and the number of `units`.
function game.new(seed, kind)
  local random = Random.new(seed)
  local rules = merged(random:pick(RULES), { costs = COSTS, fill = ".", cellSize = { 31, 17 } })
  local grid = pathfind.grid(kind.side, kind.side - random:between(0, 3), rules)
  local objects = { grid = grid, crowd = pathfind.crowd(grid) }
  local tiles = random:pick { TILES, TILES, { "#" } }
  for _ = 1, kind.side ^ 2 * kind.varied * (#tiles) ^ 0.4 do
    grid:set(cell(objects, random), random:pick(tiles))
  end
  objects.giant = grid:profile { size = rules.hex and 1 or 2, costs = { ["~"] = 0.8 }, ignore = { "cuts" } }
  objects.climber = grid:profile { costs = anyTile, stepCosts = slope }
  objects.swarm = not rules.hex and pathfind.swarm(grid) or nil
  objects.set = pathfind.cells(grid, cells(objects, random, kind.side * 3))
  objects.field, objects.search = newField(objects, random, grid), newSearch(objects, random)
  for key = 1, kind.units do
    addUnit(objects, random, key)
  end
  return objects
end

-- Each action returns what it saw. It may raise, as long as it does so in every copy.
local actions = {}

local function unit(objects, random) return objects[random:between(1, #objects)] end
local function isMover(object) return object.setPosition ~= nil end

local function placeFor(objects, random, object)
  return isMover(object) and position(objects, random) or cell(objects, random)
end

function actions.edit(objects, random)
  local grid, at = objects.grid, cell(objects, random)
  local beside, way = { at[1] % grid:getDimensions() + 1, at[2] }, { oneWay = random:chance(0.5) }
  return random:pick {
    function() grid:set(at, random:pick(TILES)) end,
    function() grid:set(at, ".") end,
    function() grid:fill(at, random:between(1, 3), random:between(1, 3), random:pick(TILES)) end,
    function() grid:setBlocked(at, not grid:isBlocked(at)) end,
    function() grid:setBlocked(unit(objects, random), random:chance(0.3)) end,
    function() grid:setPenalty(at, random:between(0, 30) / 10) end,
    function() grid:cut(at, beside, way) end,
    function() grid:setEdge(at, beside, random:maybe(0.8, random:pick(TILES))) end,
    function() grid:link(at, { 1, 1 }, merged(way, { tile = "jump", length = random:between(1, 9) })) end,
    function() grid:link(at, cell(objects, random), way) end,
    function() grid:restore(select(1, grid:links()())) end,
    function() view(objects, random):setCosts { [random:pick { "~", "new" }] = random:between(1, 9) / 4 } end,
    function() grid:set(at, random:chance(0.2) and "new" or ".") end,
    function() objects.set:add(at) end,
    function() objects.set:remove(objects.set:get(1)) end,
  }()
end

function actions.burst(objects, random)
  local at = cell(objects, random)
  for _ = 1, random:pick { 2, 300, 1200 } do
    objects.grid:setBlocked(at, not objects.grid:isBlocked(at))
  end
end

function actions.prepare(objects, random)
  return view(objects, random):prepare(random:maybe(0.9, random:pick { 7, 90, 900, 5000 }))
end

function actions.order(objects, random)
  local one, options = unit(objects, random), searchOptions(objects, random)
  if isMover(one) then
    options = { closest = options.closest, within = options.within and options.within * 20 }
  end
  local kind = random:between(1, 10)
  if kind == 1 then return one:setTarget(objects.field) end
  if kind == 2 then return one:setTarget(objects[random:between(1, math.min(#objects, 6))], options) end
  if kind > 3 or isMover(one) then return one:setTarget(placeFor(objects, random, one), options) end
  local path = pathfind.astar(objects.grid, one, cell(objects, random), { closest = true })
  return one:setTarget(random:chance(0.5) and path:smooth() or path)
end

function actions.orderAll(objects, random)
  local at, place, target = cell(objects, random), position(objects, random), random:between(1, 4)
  for key, one in ipairs(objects) do
    local quarry = objects[isMover(one) and 5 or 6]
    local common = isMover(one) and place or at
    local goal = ({ objects.field, quarry, placeFor(objects, random, one), common })[target]
    if key % 7 > 0 then pcall(one.setTarget, one, goal) end
  end
end

function actions.send(objects, random)
  local swarm, at = random:chance(0.4) and objects.swarm, position(objects, random)
  if swarm then return swarm:send(swarm:near(at[1], at[2], 300), position(objects, random)) end
  return objects.crowd:send(objects.crowd:near(cell(objects, random), 9), cell(objects, random))
end

function actions.meddle(objects, random)
  local key = random:between(1, #objects)
  local one = objects[key]
  return random:pick {
    function() one:stop() end,
    function() one.speed = random:between(0, 40) / 7 * (isMover(one) and 30 or 1) end,
    function() one.pinned = not one.pinned end,
    function() return (one.teleport or one.setPosition)(one, placeFor(objects, random, one)) end,
    function() one:push(random:between(-50, 50), random:between(-50, 50), random:pick { 0, 0.3 }) end,
    function() (isMover(one) and objects.swarm or objects.crowd):remove(one) end,
    function() return (one.getPath or one.getRoute)(one), one:getTarget() end,
    function()
      one:release()
      addUnit(objects, random, key)
    end,
  }()
end

function actions.search(objects, random)
  if random:chance(0.15) then objects.search = newSearch(objects, random) end
  local search, count = objects.search, 0
  local state = search:step(random:pick { 1, 7, 60 })
  for x, y, parentX in search:edges() do
    count = count * 3 % 100003 + x + y * parentX + select(2, search:getNode(x, y))
  end
  return state, search.expanded, count, search:getPath()
end

function actions.field(objects, random)
  if random:chance(0.1) then objects.field = newField(objects, random, objects.grid) end
  if random:chance(0.4) then objects.field:setGoals(cells(objects, random, 2)) end
  local at = cell(objects, random)
  local dx = not isHex(objects) and objects.field:getDirection(position(objects, random), 12)
  return dx, objects.field:getCost(at), objects.field:getGoal(at), objects.field:getPath(at)
end

function actions.keep(objects, random)
  local on, options = view(objects, random), searchOptions(objects, random)
  local lists = { avoid = options.avoid, passOnly = options.passOnly, overspend = random:chance(0.3) }
  options.movePoints, options.maxCost = random:maybe(0.3, 5), nil
  objects.path = pathfind.astar(on, cell(objects, random), cell(objects, random), options)
  objects.range = pathfind.range(on, cell(objects, random), random:pick { 0, 3, 9 }, lists)
  objects.route = pathfind.route(on, position(objects, random), position(objects, random), { radius = 9 })
end

function actions.recall(objects, random)
  local seen =
    { objects.route or false, objects.path or false, objects.path and objects.path:smooth() or false }
  for x, y, cost in (objects.range or objects.set):cells() do
    seen[#seen + 1] = objects.range and random:chance(0.1) and objects.range:getPath(x, y) or { x, y, cost }
  end
  return seen, pathfind.astar(view(objects, random), cell(objects, random), cell(objects, random))
end

function actions.frames(objects, random)
  local length = random:pick { 1 / 60, 1 / 60, 1 / 20, 0.3 }
  for _ = 1, random:between(1, 6) do
    local dt = length * (0.5 + random:fraction())
    if random:chance(0.02) then objects.crowd:step() end
    objects.crowd:update(dt)
    if objects.swarm then objects.swarm:update(dt) end
    for _, one in ipairs(objects) do
      pcall(one.update, one, dt)
    end
  end
  local seen = {}
  for key, one in ipairs(objects) do
    seen[key] =
      { one.x, one.y, one.state, one.partial, one.plans, (one.getDirection or one.getVelocity)(one) }
  end
  return seen
end

local WEIGHTS = [[
  frames 16, edit 6, order 5, meddle 3, search 3, field 2, prepare 2
  orderAll 1, send 1, keep 1, recall 1, burst 1
]]
local MIX = {}
for name, weight in WEIGHTS:gmatch "(%a+) (%d+)" do
  for _ = 1, tonumber(weight) do
    MIX[#MIX + 1] = name
  end
end

--- Every digit of a value, or of the points of a path or route.
local function exactly(value)
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) == "userdata" and tostring(value):find "released" then return "released" end
  if type(value) == "userdata" and value.toArray then
    local more = value.getLink and { value.cost, value:getTurn(#value), value:getLink(2) } or value.length
    return exactly { value:toArray(), value.partial, more }
  end
  if type(value) ~= "table" then return (tostring(value):gsub("^.-:%d+: ", "")) end
  local parts = {}
  for i = 1, math.max(#value, 4) do
    parts[i] = exactly(value[i])
  end
  return "{" .. table.concat(parts, " ") .. "}"
end

--- Plays one turn, and returns its name and all that it saw.
function game.play(objects, seed, name)
  local random = Random.new(seed)
  name = name or random:pick(MIX)
  local passed, first, second, third, fourth = pcall(actions[name], objects, random)
  return name
    .. (passed and " " or " raised ")
    .. exactly { first or false, second or false, third or false, fourth or false }
end

return game
