-- A small world with one of every object, and each public call as an operation on it. The specs of
-- memory and lifetimes interrupt these at every point that they can.
local envelope = require "spec.support.envelope"
local pathfind = require "pathfind"
local tables = require "spec.support.tables"

local operations = {}

local ROWS = {
  "......#.......",
  ".~~...#.......",
  ".~~...........",
  "......#...##..",
  "......#...#.#.",
  "###.###....#..",
  "..............",
  "..............",
}
local COSTS = { ["."] = 1, ["#"] = false, ["~"] = 3, ["^"] = 7 }
local SEALED = { 12, 5 }

local function manyCells()
  local cells = {}
  for i = 0, 199 do
    cells[i + 1] = { 8 + i % 7, 1 + i % 2 }
  end
  return cells
end

--- One winding corridor whose cost changes at every step: its paths outgrow any first buffer.
local function newMaze(rich)
  local rows = {}
  for y = 1, 49 do
    rows[y] = y % 2 == 1 and (".~"):rep(25) or y % 4 == 2 and ("#"):rep(49) .. "." or "." .. ("#"):rep(49)
  end
  local maze = pathfind.grid(rows, { costs = COSTS })
  if rich then maze:isReachable(1, 1, 50, 49) end
  return maze
end

local function saveable(world)
  local objects = {}
  for key, value in pairs(world) do
    objects[key] = type(value) == "userdata" and value or nil
  end
  return objects
end

local function withSaves(world, operation)
  if not (operation or ""):find "^load" then return world end
  world.bytes, world.values = pathfind.save(saveable(world))
  world.older = operation:find "release" and envelope.fromAnotherRelease(world.bytes)
  return world
end

--- With `rich`, the map has a link, a cut and a penalty, and all that is made lazily has been made.
--- The maze is there only for an operation whose name speaks of it.
function operations.world(rich, operation)
  local grid = pathfind.grid(ROWS, { costs = COSTS, diagonal = true })
  local world = { grid = grid, giant = grid:profile { size = 2, costs = { ["~"] = 1 } }, many = manyCells() }
  world.asker = grid:profile { costs = string.len }
  if operation and operation:find "step costs" then
    world.climber = grid:profile { stepCosts = function(from, to) return from == to or #to + 1 end }
    if rich then world.climber:isReachable(1, 1, 8, 1) end
  end
  world.search = pathfind.search(grid, 1, 1, 14, 8)
  world.textbook = pathfind.search(grid, 1, 1, 14, 8, { algorithm = "dijkstra", avoid = { { 4, 4 } } })
  world.field = pathfind.field(grid, { { 14, 1 } })
  world.agent, world.quarry = pathfind.agent(grid, 1, 1), pathfind.agent(grid, 14, 3)
  world.crowd = pathfind.crowd(grid)
  world.members = { world.crowd:agent(5, 3), world.crowd:agent(9, 3), world.crowd:agent(7, 3) }
  if operation and (operation:find "mover" or operation:find "swarm") then
    world.mover, world.swarm = pathfind.mover(grid, 0.5, 0.5), pathfind.swarm(grid)
    world.flock = {}
    -- The next to join makes the swarm grow.
    for i = 1, 16 do
      world.flock[i] = world.swarm:mover(7 + i * 0.4, 0.5 + i % 2, { radius = 0.2 })
      if rich then world.flock[i]:setTarget(world.mover, { within = 3 }) end
    end
    if rich then world.mover:setTarget(5.5, 0.5) end
  end
  if operation and operation:find "set of" then
    world.set = pathfind.cells(grid, pathfind.range(grid, 9, 2, 6))
  end
  if operation and operation:find "flee" then
    world.field = pathfind.field(
      grid,
      { { 9, 3 } },
      { flee = true, avoid = { { 4, 4 } }, within = 2, sight = true }
    )
  end
  if operation and operation:find "maze" then
    world.maze = newMaze(rich)
    world.walker = pathfind.agent(world.maze, 1, 1)
    world.mazeField = pathfind.field(world.maze, { { 1, 1 } }, { maxCost = 100 })
    world.mazeSearch = pathfind.search(world.maze, 1, 1, 50, 49)
  end
  if not rich then return withSaves(world, operation) end

  grid:link(1, 5, 14, 7, { cost = 4, oneWay = true })
  grid:cut(2, 7, 3, 7)
  grid:setPenalty(9, 7, 2)
  grid:prepare()
  world.giant:isReachable(1, 1, 8, 1)
  world.field:getCost(1, 1)
  world.path = pathfind.astar(grid, 1, 1, 14, 1, { passOnly = { { 7, 3 } } })
  world.range = pathfind.range(grid, 5, 3, 6)
  world.search:step(1)
  world.textbook:step(9)
  world.agent:setTarget(13, 1)
  world.members[1]:setTarget(10, 3)
  world.members[2]:setTarget(4, 3)
  world.agent:update(0.5)
  world.crowd:update(0.25)
  -- This leaves a repair owing everywhere.
  grid:setBlocked(5, 2, true)
  return withSaves(world, operation)
end

local function all(...)
  local count = 0
  for _ in ... do
    count = count + 1
  end
  return count
end

local function finished(search)
  search:step()
  return search:getPath()
end

--- Each makes at most one call that changes the world. Only a rich world has a path and a range.
operations.calls = {
  ["grid from rows"] = function() return pathfind.grid(ROWS, { costs = COSTS }) end,
  ["grid from CSV"] = function() return pathfind.grid '0,1.0,"."\r\n0,0,#\r\n' end,
  ["grid from text"] = function() return pathfind.grid " .#.\r\n ...\r\n" end,
  ["grid from numbers"] = function() return pathfind.grid({ { 2, 3 }, { 4, 5 } }, { costs = tonumber }) end,
  ["grid from a size"] = function() return pathfind.grid(9, 7, { hex = "odd-r" }) end,
  profile = function(w)
    return w.giant:profile { size = 3, costs = { ["#"] = 2, new = 4 }, ignore = { "links" } }
  end,
  ["profile with a costs function"] = function(w) return w.giant:profile { costs = string.len } end,
  ["set, with a new tile"] = function(w) return w.grid:set(7, 3, "^") end,
  ["profile with step costs"] = function(w) return w.giant:profile { stepCosts = rawequal } end,
  ["set, with a new tile and step costs"] = function(w) return w.grid:set(4, 2, "^") end,
  ["astar with step costs"] = function(w) return pathfind.astar(w.climber, 1, 1, 4, 4) end,
  setEdge = function(w) return w.grid:setEdge(7, 3, 8, 3, "^") end,
  ["link with a tile"] = function(w) return w.grid:link(1, 1, 12, 5, { tile = "^" }) end,
  set = function(w) return w.grid:set(7, 3, "#") end,
  fill = function(w) return w.grid:fill(7, 1, 5, 6, "~") end,
  setCosts = function(w)
    return w.grid:setCosts { ["~"] = 0.5, ["#"] = 9, a = 1, b = 2, c = 3, d = 4, e = 5, f = 6 }
  end,
  ["setCosts of a profile"] = function(w) return w.giant:setCosts { ["#"] = 2, ["."] = 3, a = 1, b = 2 } end,
  setBlocked = function(w) return w.grid:setBlocked(4, 6, true) end,
  setPenalty = function(w) return w.grid:setPenalty(7, 3, 20) end,
  link = function(w) return w.grid:link(1, 1, 12, 5) end,
  cut = function(w) return w.grid:cut(7, 3, 8, 3) end,
  restore = function(w) return w.grid:restore(1, 5, 14, 7) end,
  prepare = function(w) return w.giant:prepare() end,
  ["a slice of prepare"] = function(w) return w.grid:prepare(150) and nil end,
  isReachable = function(w) return w.grid:isReachable(1, 1, 14, 8) end,
  wouldBlock = function(w) return w.grid:wouldBlock({ { 7, 3 }, { 4, 6 } }, { { 1, 1 } }, w.many) end,
  nearestWalkable = function(w) return w.giant:nearestWalkable(7, 6) and true end,
  lineOfSight = function(w) return w.grid:lineOfSight(1, 3, 14, 3) end,
  neighbours = function(w) return all(w.grid:neighbours(1, 5)) end,
  ["links and cuts"] = function(w) return all(w.grid:links()) + all(w.grid:cuts()) end,
  clone = function(w) return w.giant:clone() end,
  ["save with step costs and a swarm"] = function(w) return #pathfind.save(saveable(w)) > 0 end,
  ["load with step costs and a swarm"] = function(w) return pathfind.load(w.bytes, w.values).grid end,
  ["load another release's save with a swarm"] = function(w) return pathfind.load(w.older, w.values).grid end,
  getLayout = function(w) return w.grid:getLayout() end,
  render = function(w) return w.grid:render(w.path) end,
  tostring = function(w)
    return #(tostring(w.grid) .. tostring(w.field) .. tostring(w.agent) .. tostring(w.crowd)) > 0
  end,

  astar = function(w) return pathfind.astar(w.grid, 1, 1, 14, 8) end,
  ["astar from both ends"] = function()
    local rows = { (".~~.^"):rep(14), ("~.^"):rep(23) .. ".", ("^."):rep(35) }
    return pathfind.astar(pathfind.grid(rows, { costs = COSTS }), 1, 1, 70, 3)
  end,
  ["astar past a road"] = function()
    local grid = pathfind.grid(60, 9, { costs = { [0] = 1, false, 0.5 } })
    grid:fill(20, 9, 20, 1, 2)
    return pathfind.astar(grid, 1, 1, 60, 2)
  end,
  ["astar with lists"] = function(w)
    return pathfind.astar(w.grid, 1, 1, 14, 8, { avoid = w.many, passOnly = w.many })
  end,
  ["astar with closest"] = function(w) return pathfind.astar(w.grid, 1, 1, SEALED, { closest = true }) end,
  ["astar with sight"] = function(w)
    return pathfind.astar(w.grid, 1, 1, 14, 8, { within = 3, sight = w.giant })
  end,
  ["astar with turns"] = function(w)
    return pathfind.astar(w.grid, 1, 1, 14, 8, { movePoints = 4, stopOn = w.many })
  end,
  ["range with turns"] = function(w) return #pathfind.range(w.grid, 1, 1, 9, { overspend = true }) end,
  ["search with bends"] = function(w)
    return finished(pathfind.search(w.grid, 1, 1, SEALED, { bendCost = 2, closest = true }))
  end,
  ["setTarget with bends"] = function(w) return w.agent:setTarget(14, 8, { bendCost = 1 }) end,
  nearest = function(w) return pathfind.nearest(w.grid, 1, 8, w.many) end,
  search = function(w) return finished(pathfind.search(w.grid, 1, 1, 14, 8, { avoid = w.many })) end,
  ["search:step"] = function(w) return w.search:step() end,
  ["search:step, textbook"] = function(w) return finished(w.textbook) end,
  ["search:edges"] = function(w) return all(w.textbook:edges()) end,
  field = function(w) return pathfind.field(w.giant, w.many, { within = 1, maxCost = 40 }):getCost(1, 7) end,
  ["field:getPath"] = function(w) return w.field:getPath(1, 8) end,
  ["field:setGoals"] = function(w) return w.field:setGoals(w.many) end,
  ["field with offsets"] = function(w)
    local options = { offsets = { -2.5, 1 }, avoid = w.many, within = 3, beyond = 2, sight = w.giant }
    return pathfind.field(w.grid, { { 1, 1 }, { 9, 7 } }, options):getGoal(4, 7)
  end,
  ["field:setGoals with offsets"] = function(w) return w.field:setGoals({ { 1, 1 } }, { -1.5 }) end,
  ["field:getGoal"] = function(w) return w.field:getGoal(1, 8) end,
  ["field that flees"] = function(w)
    return pathfind.field(w.giant, w.many, { flee = 2, maxCost = 6 }):getPath(4, 3)
  end,
  ["field:setGoals, fleeing"] = function(w) return w.field:setGoals(w.many) end,
  ["field:getPath, fleeing"] = function(w) return w.field:getPath(5, 3) end,
  ["field:getDirection, fleeing"] = function(w) return w.field:getDirection(4.5, 2.5, 0.4) end,
  ["setTarget, fleeing"] = function(w) return w.agent:setTarget(w.field, { smooth = true }) end,
  ["nearest with offsets"] = function(w)
    return pathfind.nearest(
      w.grid,
      1,
      8,
      { { 2, 8 }, { 14, 1 } },
      { offsets = { 0, -30 }, within = 2, sight = true }
    )
  end,
  ["nearest in a set of cells"] = function(w)
    return pathfind.nearest(w.grid, 1, 8, w.set, { avoid = w.many })
  end,
  ["nearby in a set of cells"] = function(w)
    return all(pathfind.nearby(w.grid, 1, 8, { goals = w.set, within = 1 }))
  end,
  ["adding to a set of cells"] = function(w) return w.set:addAll(pathfind.view(w.grid, 1, 8, 5)) end,
  ["removing from a set of cells"] = function(w) return w.set:removeAll(w.many) end,
  nearby = function(w)
    return all(pathfind.nearby(w.giant, 1, 1, { within = 2, sight = w.grid, avoid = w.many }))
  end,
  ["nearby in a maze"] = function(w) return all(pathfind.nearby(w.maze, 1, 1, { maxCost = 700 })) end,
  view = function(w) return #pathfind.view(w.giant, 5, 3, 9) end,
  regions = function(w) return all(w.giant:regions()) end,
  ["isReachable within"] = function(w)
    return w.grid:isReachable(1, 1, SEALED, { within = 2, sight = w.giant })
  end,
  range = function(w) return #pathfind.range(w.grid, 1, 1, 30, { passOnly = w.many }) end,
  ["range:cells"] = function(w) return w.range and all(w.range:cells()) end,
  ["range:getPath"] = function(w) return w.range and w.range:getPath(9, 3) end,
  ["path:smooth"] = function(w) return w.path and w.path:smooth() end,
  ["path:truncate"] = function(w) return w.path and w.path:truncate(6) end,
  ["path:truncate on a passOnly cell"] = function(w)
    return pathfind.astar(w.grid, 1, 8, 14, 8, { passOnly = { { 4, 8 }, { 5, 8 } } }):truncate(4)
  end,
  ["path:truncateTurns"] = function(w)
    local path = pathfind.astar(w.grid, 1, 1, 14, 8, { movePoints = 7 })
    return path and path:truncateTurns()
  end,
  ["path:toTable"] = function(w) return w.path and w.path:toTable() end,
  ["path:toArray"] = function(w) return w.path and w.path:toArray() end,

  raycast = function(w) return w.giant:raycast(0.5, 0.5, 13, 2, 0.4) end,
  slide = function(w) return w.asker:slide(6.5, 1.5, 9, 3, 0.7) end,
  route = function(w) return pathfind.route(w.asker, 0.5, 0.5, 13.5, 7.5, { radius = 0.3 }).length end,
  ["route with lists"] = function(w)
    local options = { radius = 0.6, avoid = w.many, within = 1, closest = true }
    return pathfind.route(w.grid, { 1, 1 }, { x = 13, y = 7 }, options):toArray()
  end,
  ["field:getDirection"] = function(w) return w.field:getDirection(0.5, 6.5) end,
  ["field:getDirection, hidden"] = function(w) return w.field:getDirection(9, 2, 0.8) end,
  ["route in a maze"] = function(w)
    return pathfind.route(w.maze, 0.5, 0.5, 49.5, 48.5, { radius = 0.4 }).length
  end,

  ["astar in a maze"] = function(w) return pathfind.astar(w.maze, 1, 1, 50, 49) end,
  ["smooth in a maze"] = function(w) return pathfind.astar(w.maze, 1, 1, 50, 49):smooth() end,
  ["closest in a maze"] = function(w)
    return pathfind.astar(w.maze, 1, 1, 50, 49, { avoid = { { 25, 9 } }, closest = true })
  end,
  ["search in a maze"] = function(w) return finished(w.mazeSearch) end,
  ["range in a maze"] = function(w) return pathfind.range(w.maze, 1, 1, 5000):getPath(50, 49) end,
  ["field in a maze"] = function(w) return pathfind.field(w.maze, { { 1, 1 } }):getPath(50, 49) end,
  ["prepare in a maze"] = function(w) return w.maze:prepare() end,
  ["splitting a maze"] = function(w) return w.maze:fill(25, 1, 1, 49, "#") end,
  ["opening a maze"] = function(w) return w.maze:fill(1, 1, 3, 49, ".") end,
  ["setTarget in a maze"] = function(w) return w.walker:setTarget(50, 49) end,

  agent = function(w) return pathfind.agent(w.giant, 1, 7, { speed = 2, avoid = w.many }).state end,
  setTarget = function(w) return w.agent:setTarget(14, 8, { avoid = w.many }) end,
  ["setTarget with smooth"] = function(w) return w.agent:setTarget(14, 8, { smooth = true }) end,
  ["setTarget to a field"] = function(w) return w.agent:setTarget(w.field) end,
  ["setTarget to an agent"] = function(w) return w.agent:setTarget(w.quarry, { within = 1 }) end,
  ["setTarget to a path"] = function(w)
    return w.quarry:setTarget(pathfind.astar(w.grid, w.quarry, 14, 8):corners():smooth())
  end,
  ["agent:update"] = function(w) return w.agent:update(3) end,
  ["agent:step"] = function(w) return w.agent:step() end,
  ["agent:teleport"] = function(w) return w.agent:teleport(1, 8) end,
  ["agent:getPath"] = function(w) return w.agent:getPath() and true end,
  crowd = function(w) return #pathfind.crowd(w.grid) end,
  ["crowd:agent"] = function(w) return w.crowd:agent(1, 7, { profile = w.giant }) and true end,
  ["setTarget in a crowd"] = function(w) return w.members[3]:setTarget(1, 8) end,
  ["teleport in a crowd"] = function(w) return w.members[1]:teleport(1, 8) end,
  ["crowd:update"] = function(w) return w.crowd:update(1) end,
  ["crowd:update of a throng"] = function()
    local crowd = pathfind.crowd(pathfind.grid(30, 6, { diagonal = true }))
    for i = 0, 35 do
      crowd:agent(1 + i % 6, 1 + math.floor(i / 6)):setTarget(30, 1)
    end
    crowd:update(4)
    return #crowd
  end,
  ["crowd:step"] = function(w) return w.crowd:step() end,
  ["crowd:remove"] = function(w) return w.crowd:remove(w.members[3]) end,
  ["crowd:near"] = function(w) return #w.crowd:near(7, 3, 5) end,
  ["crowd:agents"] = function(w) return all(w.crowd:agents()) end,
  mover = function(w) return pathfind.mover(w.asker, 2, 7, { radius = 0.7 }).state end,
  ["mover:setTarget"] = function(w) return w.mover:setTarget(13.5, 7.5, { within = 3, sight = true }) end,
  ["mover:setTarget to a field"] = function(w) return w.mover:setTarget(w.field) end,
  ["mover:setTarget to a mover"] = function(w) return w.mover:setTarget(w.flock[1]) end,
  ["mover:setPosition"] = function(w) return w.mover:setPosition(1, 7) end,
  ["mover:update"] = function(w) return w.mover:update(2) end,
  ["mover:getRoute"] = function(w) return w.mover:getRoute() and true end,
  swarm = function(w) return #pathfind.swarm(w.grid) end,
  ["swarm:mover"] = function(w) return w.swarm:mover(1, 7, { profile = w.giant }) and true end,
  ["swarm:update"] = function(w) return w.swarm:update(1) end,
  ["an update where two circles meet in a corridor"] = function()
    local swarm = pathfind.swarm(pathfind.grid { "..........", "######.###" })
    swarm:mover(0.5, 0.5, { radius = 0.4, speed = 4 }):setTarget(9.5, 0.5)
    swarm:mover(8.5, 0.5, { radius = 0.4, speed = 4 }):setTarget(0.5, 0.5)
    swarm:update(6)
    return #swarm
  end,
  ["an update where circles pile up"] = function()
    local swarm = pathfind.swarm(pathfind.grid(20, 9))
    for i = 0, 9 do
      swarm:mover(i + 0.5, 4.5, { radius = 0.4, speed = 4 }):setTarget(14.5, 4.5)
    end
    swarm:update(5)
    return #swarm
  end,
  ["swarm:send"] = function(w) return w.swarm:send({ w.flock[1], w.flock[2] }, 9, 7) end,
  ["swarm:near"] = function(w) return #w.swarm:near(9, 1, 2) end,
  ["swarm:remove"] = function(w) return w.swarm:remove(w.flock[3]) end,
  ["swarm:movers"] = function(w) return all(w.swarm:movers()) end,
  ["swarm:getWorldPositions"] = function(w) return w.swarm:getWorldPositions() end,
  ["crowd:getWorldPositions"] = function(w) return w.crowd:getWorldPositions() end,
}

--- An operation's result as text. Of a path only the cost is told, since ties may go either way.
function operations.describe(result)
  if type(result) ~= "userdata" then return tables.show(result) end
  return tostring(result):find "^[%a.]*grid" and result:render() or tables.show(result.cost)
end

--- Everything that the world's objects say about the map, and where its agents are.
function operations.answers(world)
  local said = { #world.crowd, all(world.grid:links()), all(world.grid:cuts()), world.agent.x, world.agent.y }
  said[#said + 1] = tostring(world.asker:getCost(7, 3))
  for y = 1, #ROWS do
    for x = 1, #ROWS[1] do
      local path, reason = pathfind.astar(x % 2 == 0 and world.giant or world.grid, 1, 1, x, y)
      said[#said + 1] = tostring(path and path.cost or reason)
      said[#said + 1] = tostring(world.giant:getCost(x, y)) .. tostring((world.field:getCost(x, y)))
    end
  end
  for y = 1, world.maze and 49 or 0, 8 do
    local path = pathfind.astar(world.maze, 1, 1, 30, y)
    said[#said + 1] = tables.show { path and path.cost or false, world.mazeField:getCost(2, y) }
  end
  return table.concat(said, " ")
end

--- Lets the searches and agents finish, and tells how they ended.
function operations.outcome(world)
  for _ = 1, 60 do
    world.agent:update(1)
    world.crowd:update(1)
  end
  local ends =
    { operations.describe((finished(world.search))), world.agent.state, world.agent.x, world.agent.y }
  for agent in world.crowd:agents() do
    ends[#ends + 1] = agent.state
  end
  if world.swarm then
    ends[#ends + 1] = world.mover:update(60) .. #world.swarm
    world.swarm:update(1)
  end
  return table.concat(ends, " ")
end

return operations
