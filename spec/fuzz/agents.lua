-- Reads the bytes as a scene of lone agents and a crowd on a changing map. Nothing may raise, nobody
-- may leave the map, and members of the crowd keep their distance.
local pathfind = require "pathfind"
local scene = require "spec.fuzz.scene"

local RULES = { {}, { diagonal = true }, { diagonal = "cut" }, { diagonal = "squeeze" }, { hex = "odd-r" } }
local SPEEDS = { 1, 1, 2, 0.3, 7.5, 0, 40 }
local INTERVALS = { 1, 1 / 60, 0.1, 0.37, 0, 5 }
local CLOSEST_ALLOWED = 0.7

local draw, pick, rarely, cell, withUnit = scene.draw, scene.pick, scene.rarely, scene.cell, scene.withUnit

local rules

local function profile()
  if not rarely() then return nil end
  return scene.grid:profile { size = rules.hex and 1 or draw(3), costs = { [2] = draw(2) == 1 and 0.5 } }
end

local function checkPlaces()
  local places = scene.group:getWorldPositions()
  for i = 1, #places, 2 do
    for j = 1, i - 2, 2 do
      local gap = math.sqrt((places[i] - places[j]) ^ 2 + (places[i + 1] - places[j + 1]) ^ 2)
      assert(gap >= CLOSEST_ALLOWED - 1e-9, "two agents are " .. gap .. " apart")
    end
  end
  for _, agents in ipairs { scene.members, scene.loners } do
    for _, agent in ipairs(agents) do
      local x, y = agent:getCell()
      assert(x >= 1 and x <= scene.width and y >= 1 and y <= scene.height, "an agent left the map")
    end
  end
end

local function join()
  local options = { speed = pick(SPEEDS), terrainSpeed = rarely(), profile = profile() }
  scene.members[#scene.members + 1] = scene.group:agent(cell(), options)
end

local function update()
  local dt = pick(INTERVALS)
  for _ = 1, draw(8) do
    scene.group:update(dt)
    for _, agent in ipairs(scene.loners) do
      agent:update(dt)
    end
    checkPlaces()
  end
end

local send = withUnit(
  function(agent)
    agent:setTarget(
      cell(),
      { closest = rarely(), within = rarely() and 2 or nil, beyond = rarely() and draw(2) or nil }
    )
  end
)

local ACTIONS = {
  join,
  join,
  update,
  update,
  send,
  send,
  send,
  function() scene.group:step() end,
  function()
    scene.loners[#scene.loners + 1] =
      pathfind.agent(profile() or scene.grid, cell(), { speed = pick(SPEEDS), smooth = rarely() })
  end,
  function()
    scene.group:send({ scene.members[1], scene.members[2], scene.members[3] }, cell(), { closest = rarely() })
  end,
  function() scene.group:near(cell(), draw(4)) end,
  function()
    local agent = #scene.loners > 0 and pick(scene.loners)
    local path = agent and pathfind.astar(scene.grid, agent, cell())
    if path then agent:setTarget(pick { path, path:smooth(), path:corners() }) end
  end,
  -- A field is made for one kind of unit, and others may refuse it.
  withUnit(function(agent) pcall(agent.setTarget, agent, scene.field) end),
  withUnit(function(agent)
    local quarry = scene.anyone()
    if quarry and quarry ~= agent then agent:setTarget(quarry, { beyond = rarely() and draw(3) or nil }) end
  end),
  withUnit(function(agent) agent:teleport(cell()) end),
  withUnit(function(agent) agent:getPath() end),
  withUnit(function(agent) agent.speed = pick(SPEEDS) end),
}

return function(input)
  scene.begin(input, 10)
  rules = pick(RULES)
  local grid = pathfind.grid(scene.width, scene.height, {
    costs = { [0] = 1, [1] = false, [2] = 3 },
    diagonal = rules.diagonal,
    hex = rules.hex,
    -- Regular hexagons, their centres 1 apart.
    cellSize = rules.hex and { 1, 2 / math.sqrt(3) },
  })
  scene.play(grid, pathfind.crowd(grid), pathfind.field(grid, { cell() }), ACTIONS)
  checkPlaces()
end
