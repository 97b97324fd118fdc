-- Reads the bytes as a scene of lone agents and a crowd on a changing map. Nothing may raise, nobody
-- may leave the map, and members of the crowd keep their distance.
local pathfind = require "pathfind"

local RULES = { {}, { diagonal = true }, { diagonal = "cut" }, { diagonal = "squeeze" }, { hex = "odd-r" } }
local SPEEDS = { 1, 1, 2, 0.3, 7.5, 0, 40 }
local INTERVALS = { 1, 1 / 60, 0.1, 0.37, 0, 5 }
local TILES = { 0, 0, 1, 1, 2 }
local CLOSEST_ALLOWED = 0.7

local bytes, cursor, rules, grid, width, height, crowd, members, loners, field

local function draw(limit)
  cursor = cursor + 1
  return (bytes:byte(cursor) or 0) % limit + 1
end

local function pick(list) return #list > 0 and list[draw(#list)] or nil end
local function rarely() return draw(4) == 4 end
local function cell() return { draw(width), draw(height) } end
local function anyone() return pick(rarely() and loners or members) end

local function profile()
  if not rarely() then return nil end
  return grid:profile { size = rules.hex and 1 or draw(3), costs = { [2] = draw(2) == 1 and 0.5 } }
end

local function checkPlaces()
  local places = crowd:getWorldPositions()
  for i = 1, #places, 2 do
    for j = 1, i - 2, 2 do
      local gap = math.sqrt((places[i] - places[j]) ^ 2 + (places[i + 1] - places[j + 1]) ^ 2)
      assert(gap >= CLOSEST_ALLOWED - 1e-9, "two agents are " .. gap .. " apart")
    end
  end
  for _, agents in ipairs { members, loners } do
    for _, agent in ipairs(agents) do
      local x, y = agent:getCell()
      assert(x >= 1 and x <= width and y >= 1 and y <= height, "an agent left the map")
    end
  end
end

local function join()
  local options = { speed = pick(SPEEDS), terrainSpeed = rarely(), profile = profile() }
  members[#members + 1] = crowd:agent(cell(), options)
end

local function update()
  local dt = pick(INTERVALS)
  for _ = 1, draw(8) do
    crowd:update(dt)
    for _, agent in ipairs(loners) do
      agent:update(dt)
    end
    checkPlaces()
  end
end

local function withAgent(act)
  return function()
    local agent = anyone()
    if agent then act(agent) end
  end
end

local send = withAgent(
  function(agent) agent:setTarget(cell(), { closest = rarely(), within = rarely() and 2 or nil }) end
)

local ACTIONS = {
  join,
  join,
  update,
  update,
  send,
  send,
  send,
  function() crowd:step() end,
  function()
    loners[#loners + 1] =
      pathfind.agent(profile() or grid, cell(), { speed = pick(SPEEDS), smooth = rarely() })
  end,
  function()
    if #members > 0 then crowd:remove(table.remove(members, draw(#members))) end
  end,
  function()
    if #members > 0 then table.remove(members, draw(#members)):release() end
  end,
  function()
    if #members > 0 then pick(members).pinned = rarely() end
  end,
  function() crowd:send({ members[1], members[2], members[3] }, cell(), { closest = rarely() }) end,
  function() crowd:near(cell(), draw(4)) end,
  withAgent(function(agent) agent.team = draw(2) end),
  function()
    local agent = #loners > 0 and pick(loners)
    local path = agent and pathfind.astar(grid, agent, cell())
    if path then agent:setTarget(pick { path, path:smooth(), path:corners() }) end
  end,
  function() grid:set(cell(), pick(TILES)) end,
  function() grid:setBlocked(cell(), draw(2) == 1) end,
  function() field:setGoals { cell() } end,
  function()
    local from, to = cell(), cell()
    if from[1] ~= to[1] or from[2] ~= to[2] then
      grid:link(from, to, { cost = draw(3), oneWay = rarely() })
    end
  end,
  function()
    local x, y = draw(width - 1), draw(height)
    if draw(2) == 1 then return grid:restore(x, y, x + 1, y) end
    grid:cut(x, y, x + 1, y, { oneWay = rarely() })
  end,
  -- A field is made for one kind of unit, and others may refuse it.
  withAgent(function(agent) pcall(agent.setTarget, agent, field) end),
  withAgent(function(agent)
    local quarry = anyone()
    if quarry and quarry ~= agent then agent:setTarget(quarry) end
  end),
  withAgent(function(agent) agent:teleport(cell()) end),
  withAgent(function(agent) agent:stop() end),
  withAgent(function(agent) agent:getPath() end),
  withAgent(function(agent) agent.speed = pick(SPEEDS) end),
}

return function(input)
  bytes, cursor = input, 0
  width, height, rules = 1 + draw(10), draw(10), pick(RULES)
  grid = pathfind.grid(width, height, {
    costs = { [0] = 1, [1] = false, [2] = 3 },
    diagonal = rules.diagonal,
    hex = rules.hex,
    -- Regular hexagons, their centres 1 apart.
    cellSize = rules.hex and { 1, 2 / math.sqrt(3) },
  })
  crowd, members, loners, field = pathfind.crowd(grid), {}, {}, pathfind.field(grid, { cell() })
  while cursor < #bytes do
    pick(ACTIONS)()
  end
  checkPlaces()
end
