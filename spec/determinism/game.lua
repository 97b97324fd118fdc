-- One scripted game that uses every part of the engine. Returns a function from the module to a
-- line of hashes, one for each part. All its own arithmetic is exact in doubles, on any Lua.
local SIDE = 64
local PRIME = 2147483647
local COSTS = { ["."] = 1, ["#"] = false, ["~"] = 3.7, ["="] = 0.35 }
local TILES = { "#", "#", ".", ".", "~", "=" }
local RULES = {
  {},
  { diagonal = true },
  { diagonal = "cut", diagonalCost = 1.5 },
  { diagonal = "squeeze", isometric = true },
  { hex = "odd-r" },
}

local pathfind, seed, hash

local function random(limit)
  seed = seed * 48271 % PRIME
  return seed % limit + 1
end

local function cell() return { random(SIDE), random(SIDE) } end
local function mix(whole) hash = (hash * 65599 + whole % PRIME + 1) % PRIME end

--- Hashes every bit of a number, since runtimes do not all print the last digit alike.
local function record(...)
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    if type(value) == "number" then
      for _ = 1, 4 do
        local whole = math.floor(value)
        mix(whole)
        value = (value - whole) * 2 ^ 24
      end
    else
      for character in tostring(value):gmatch "." do
        mix(character:byte())
      end
    end
  end
end

local function recordPath(path, reason)
  if not path then return record(reason) end
  record(path.cost, path.partial)
  for _, x, y in path:points() do
    record(x, y)
  end
end

local function newGrid(rules)
  local options = { costs = COSTS, fill = ".", cellSize = { 31, 17 } }
  for key, value in pairs(rules) do
    options[key] = value
  end
  local grid = pathfind.grid(SIDE, SIDE, options)
  for _ = 1, 150 do
    grid:fill(random(SIDE - 4), random(SIDE - 4), random(4), random(4), TILES[random(#TILES)])
  end
  return grid
end

local function edit(grid)
  local kind, x, y = random(10), random(SIDE - 1), random(SIDE)
  if kind <= 5 then
    grid:set(x, y, TILES[random(#TILES)])
  elseif kind <= 7 then
    grid:setBlocked(x, y, random(2) == 1)
  elseif kind == 8 then
    grid:setPenalty(x, y, random(30) / 10)
  elseif kind == 9 then
    grid:cut(x, y, x + 1, y, { oneWay = random(2) == 1 })
  else
    grid:link(x, y, SIDE, random(SIDE), { cost = random(20), oneWay = random(2) == 1 })
  end
end

local function searches(grid, rules)
  local views = { grid, grid:profile { costs = { ["~"] = 0.8 }, size = rules.hex and 1 or 2 } }
  for round = 1, 40 do
    if round > 10 then edit(grid) end
    local view = views[random(2)]
    recordPath(pathfind.astar(view, cell(), cell()))
    recordPath(pathfind.astar(view, cell(), cell(), { within = 2.5, avoid = { cell(), cell() } }))
    recordPath(pathfind.nearest(view, cell(), { cell(), cell(), cell() }))
    local path = pathfind.astar(view, cell(), cell(), { closest = true })
    recordPath(path and path:smooth())
    local search = pathfind.search(view, cell(), cell(), { algorithm = "astar", heuristic = "euclidean" })
    record(search:step(200), search.expanded)
  end
end

local function slope(from, to) return from ~= to and (to == "~" and 2.9 or from == "=" and 1 / 3) or nil end

local function turns(grid)
  local views = { grid, grid:profile { stepCosts = slope } }
  for _ = 1, 20 do
    edit(grid)
    local view, x, y = views[random(2)], random(SIDE - 1), random(SIDE)
    grid:setEdge(x, y, x + 1, y, TILES[random(#TILES)])
    grid:link(x, y, SIDE, random(SIDE), { tile = "~" })
    recordPath(pathfind.astar(view, cell(), cell()))
    recordPath(pathfind.astar(view, x, y, cell(), { bendCost = random(30) / 10, facing = { x + 1, y } }))
    local options = { movePoints = 3 + random(5), overspend = random(2) == 1, stopOn = { cell(), cell() } }
    local path = pathfind.astar(view, cell(), cell(), options)
    recordPath(path)
    record(path and path:getTurn(#path))
  end
end

local function prepared(grid)
  grid:prepare()
  for round = 1, 60 do
    if round > 20 then edit(grid) end
    if round > 30 then record(grid:prepare(5000)) end
    recordPath(pathfind.astar(grid, cell(), cell()))
  end
end

local function fields(grid)
  local field = pathfind.field(grid, { cell(), cell() })
  for _ = 1, 40 do
    edit(grid)
    record(field:getCost(cell()), field:next(cell()))
    recordPath(field:getPath(cell()))
    for x, y, cost in pathfind.range(grid, cell(), 4):cells() do
      record(x, y, cost)
    end
  end
end

local function surveys(grid)
  local goals, offsets = { cell(), cell(), cell() }, { -7.3, 0, 11 / 7 }
  local desires = pathfind.field(grid, goals, { offsets = offsets, within = 3, beyond = 2, sight = true })
  local fear = pathfind.field(grid, {}, { flee = 1.37, avoid = { cell() }, maxCost = 40 })
  local agent, known = pathfind.agent(grid, cell(), { speed = 3.7 }), pathfind.cells(grid)
  for _ = 1, 12 do
    edit(grid)
    goals[random(3)] = cell()
    desires:setGoals(goals, offsets)
    fear:setGoals(goals)
    record(desires:getCost(cell()), desires:getGoal(cell()), fear:getCost(cell()))
    recordPath(fear:getPath(cell()))
    record(agent:setTarget(random(2) == 1 and fear or desires), agent:update(2.3), agent.x, agent.y)
    known:addAll(pathfind.view(grid, cell(), 6.5))
    record(#known, known:get(random(#known)))
    recordPath(pathfind.nearest(grid, cell(), known))
    recordPath(pathfind.nearest(grid, cell(), goals, { offsets = offsets, beyond = 5, within = 7 }))
    for x, y, cost, index in pathfind.nearby(grid, cell(), { goals = known, maxCost = 9 }) do
      record(x, y, cost, index)
    end
  end
  for x, y, size in grid:regions() do
    record(x, y, size, grid:distance(x, y, cell()))
  end
end

--- Plays five seconds at 60 frames a second, while the map and the targets change.
local function frames(grid, agents, update)
  local field = pathfind.field(grid, { cell() })
  for i, agent in ipairs(agents) do
    record(agent:setTarget(i % 4 == 0 and field or cell()))
  end
  for frame = 1, 300 do
    update(1 / 60)
    if frame % 10 == 0 then
      edit(grid)
      record(agents[random(#agents)]:setTarget(cell(), { closest = true }))
      for _, agent in ipairs(agents) do
        record(agent.x, agent.y, agent.state, agent:getWorldPosition())
      end
    end
  end
end

local function loners(grid)
  local agents = {}
  for i = 1, 12 do
    local options = { speed = random(90) / 7, terrainSpeed = i % 2 == 0, smooth = i % 3 == 0 }
    agents[i] = pathfind.agent(grid, cell(), options)
  end
  frames(grid, agents, function(dt)
    for _, agent in ipairs(agents) do
      agent:update(dt)
    end
  end)
end

local function crowds(grid)
  local crowd, agents = pathfind.crowd(grid), {}
  for _ = 1, 100 do
    agents[#agents + 1] =
      crowd:agent(cell(), { speed = 2 + random(60) / 7, team = random(9) == 1 and 1 or 0 })
  end
  frames(grid, agents, function(dt) crowd:update(dt) end)
  for _, options in ipairs { { closest = true }, { closest = true, within = 2 } } do
    crowd:send(agents, cell(), options)
    crowd:update(9.7)
    for _, agent in ipairs(crowd:near(cell(), 30)) do
      record(agent.x, agent.y)
    end
  end
end

local function position(grid) return grid:toWorld(random(SIDE * 7) / 7, random(SIDE * 7) / 7) end

local function recordRoute(route, reason)
  if not route then return record(reason) end
  record(route.length, route.partial, route:getPosition(route.length / 3))
  for _, x, y in route:points() do
    record(x, y)
  end
end

local function routes(grid, rules)
  local field = pathfind.field(grid, { cell() })
  for _ = 1, rules.hex and 0 or 40 do
    edit(grid)
    local radius, x, y = (random(9) - 1) * 3.875, position(grid)
    local toX, toY = position(grid)
    record(grid:raycast(x, y, toX, toY, radius))
    record(grid:slide(x, y, toX - x, toY - y, radius))
    local options = { radius = radius, closest = true, within = random(3) == 1 and 70 or nil }
    recordRoute(pathfind.route(grid, x, y, toX, toY, options))
    for _ = 1, 30 do
      local dx, dy = field:getDirection(x, y, radius)
      x, y = grid:slide(x, y, (dx or 1) * 5, (dy or 1) * 5, radius)
    end
    record(x, y)
  end
end

local function swarms(grid, rules)
  if rules.hex then return end
  local swarm, field, movers = pathfind.swarm(grid), pathfind.field(grid, { cell() }), {}
  for i = 1, 80 do
    local options = { radius = random(9) * 2.25, speed = 60 + random(900) / 7, terrainSpeed = i % 7 == 0 }
    options.acceleration, options.team = i % 5 == 0 and 400 or nil, i % 2
    movers[i] = swarm:mover({ grid:toWorld(cell()) }, options)
    record(movers[i]:setTarget(i % 4 == 0 and field or i % 4 == 2 and movers[1] or { position(grid) }))
  end
  for frame = 1, 300 do
    swarm:update(1 / 60)
    if frame % 10 == 0 then
      edit(grid)
      movers[random(80)]:push(random(99) - 50, random(99) - 50, 0.125)
      record(swarm:send(swarm:near(movers[random(80)], 100), position(grid)))
      for _, mover in ipairs(movers) do
        record(mover.state, mover:getWorldPosition())
      end
    end
  end
end

--- The game goes on from each of its saves. Their checksums are hashed, so wherever the hashes are
--- the same, so were the bytes that were loaded.
local function saves(grid, rules)
  local game = { grid = grid, crowd = pathfind.crowd(grid), field = pathfind.field(grid, { cell() }) }
  game.swarm = not rules.hex and pathfind.swarm(grid) or nil
  game.search = pathfind.search(grid, cell(), cell(), { closest = true })
  game.range = pathfind.range(grid, cell(), 5)
  for i = 1, 45 do
    local speed = 1 + random(40) / 7
    game[i] = i % 3 == 0 and game.swarm and game.swarm:mover({ grid:toWorld(cell()) }, { speed = speed * 30 })
      or i % 3 == 1 and game.crowd:agent(cell(), { speed = speed })
      or pathfind.agent(grid, cell(), { speed = speed, smooth = i % 2 == 0 })
    game[i]:setTarget(i % 4 == 0 and game.field or game[i].radius and { position(grid) } or cell())
  end
  for frame = 1, 120 do
    for _, each in ipairs { game.crowd, game.swarm } do
      each:update(1 / 60)
    end
    for i = 2, #game, 3 do
      game[i]:update(1 / 60)
    end
    record(game.search:step(3), frame > 70 and game.grid:prepare(200))
    if frame % 10 == 0 then edit(game.grid) end
    if frame % 30 == 0 then
      local bytes = pathfind.save(game)
      record(bytes:sub(1, 32))
      game = pathfind.load(bytes)
    end
  end
  for _, unit in ipairs(game) do
    record(unit.state, unit:getWorldPosition())
  end
end

local PARTS = {
  { "searches", searches },
  { "prepared", prepared },
  { "fields", fields },
  { "agents", loners },
  { "crowds", crowds },
  { "routes", routes },
  { "swarms", swarms },
  { "turns", turns },
  { "saves", saves },
  { "surveys", surveys },
}

return function(module)
  pathfind = module
  local hashes = {}
  for i, part in ipairs(PARTS) do
    seed, hash = 2027 + i, 0
    for _, rules in ipairs(RULES) do
      part[2](newGrid(rules), rules)
    end
    hashes[i] = ("%s=%08x"):format(part[1], hash)
  end
  return table.concat(hashes, " ")
end
