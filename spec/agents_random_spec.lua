local Random = require "spec.support.random"
local Scene = require "spec.support.crowds"
local pathfind = require "pathfind"

local RULES = {
  {},
  { diagonal = true },
  { diagonal = "cut" },
  { diagonal = "squeeze", diagonalCost = 1 },
  { hex = "odd-r" },
  { hex = "even-q" },
}
local TILES = { ".", ".", ".", ".", ".", ".", ".", "~", "#", "#" }
local SIDE = 14

local function cell(random) return { random:between(1, SIDE), random:between(1, SIDE) } end

local function newScene(random, rules)
  local rows = random:list(SIDE, SIDE, function()
    return random:list(SIDE, SIDE, function() return random:pick(TILES) end)
  end)
  return Scene.new(rows, rules)
end

local function edit(random, grid, withLinks)
  local kind, x, y = random:between(1, 12), random:between(1, SIDE - 1), random:between(1, SIDE - 1)
  if kind <= 8 then
    grid:set(x, y, random:pick(TILES))
  elseif kind == 9 then
    grid:setPenalty(x, y, random:between(0, 2))
  elseif kind == 10 then
    grid:cut(x, y, x + 1, y, { oneWay = random:chance(0.5) })
  elseif kind == 11 and withLinks then
    grid:link(
      x,
      y,
      SIDE,
      random:between(1, SIDE),
      { cost = random:between(1, 3), oneWay = random:chance(0.5) }
    )
  else
    grid:fill(x, y, 2, 2, ".")
  end
end

local function targetOptions(random)
  local within = random:maybe(0.3, random:between(0, 3))
  return {
    closest = random:chance(0.3),
    within = within,
    sight = within and random:chance(0.5),
    avoid = random:maybe(0.3, { cell(random), cell(random) }),
    passOnly = random:maybe(0.2, { cell(random) }),
  }
end

--- Calls `move`, and sees that none of the agents goes further than its speed allows.
local function withoutJumps(agents, dt, move)
  local before = {}
  for i, agent in ipairs(agents) do
    before[i] = { agent:getWorldPosition() }
  end
  move()
  for i, agent in ipairs(agents) do
    local x, y = agent:getWorldPosition()
    local distance = math.sqrt((x - before[i][1]) ^ 2 + (y - before[i][2]) ^ 2)
    if distance > dt * (agent.data or agent.speed) + 1e-6 then error("an agent jumped by " .. distance) end
  end
end

local function eachSeed(name, count, test)
  local first, last = Random.seeds(count)
  for seed = first, last do
    it(("%s (seed %d)"):format(name, seed), function() test(Random.new(seed), RULES[seed % #RULES + 1]) end)
  end
end

describe("a lone agent among random edits #long", function()
  eachSeed("always has a way as cheap as a new search finds", 24, function(random, rules)
    local grid = newScene(random, rules).grid
    if not rules.hex and random:chance(0.3) then grid = grid:profile { size = 2 } end
    local agent = pathfind.agent(grid, cell(random))
    for _ = 1, 12 do
      local target, options = cell(random), targetOptions(random)
      options.passOnly = nil -- a new search may always stop where it starts
      agent:setTarget(target, options)
      for _ = 1, 12 do
        edit(random, grid, true)
        local fresh, kept = pathfind.astar(grid, agent, target, options), agent:getPath()
        local isBuiltOver = not grid:isWalkable(agent) -- then its way begins where it gets out
        agent:step()
        if not isBuiltOver then
          assert.equal(fresh and fresh.cost, kept and kept.cost)
          assert.equal(fresh == nil, agent.state == "blocked")
        end
      end
    end
  end)

  eachSeed("does so among many others, which spare each other searches", 12, function(random, rules)
    local grid, agents = newScene(random, rules).grid, {}
    for i = 1, 40 do
      local options = { within = random:maybe(0.3, 2) }
      agents[i] = pathfind.agent(grid, cell(random), options)
      agents[i].data = options
      agents[i]:setTarget(cell(random))
    end
    for _ = 1, 12 do
      for _ = 1, random:between(1, 3) do
        edit(random, grid, true)
      end
      for _, agent in ipairs(agents) do
        local fresh, kept = pathfind.astar(grid, agent, { agent:getTarget() }, agent.data), agent:getPath()
        if grid:isWalkable(agent) then assert.equal(fresh and fresh.cost, kept and kept.cost) end
      end
    end
  end)

  eachSeed("neither jumps nor enters a wall, and arrives", 24, function(random, rules)
    local grid = newScene(random, rules).grid
    local smooth = random:chance(0.6)
    local agent = pathfind.agent(grid, cell(random), { speed = 3, smooth = smooth, closest = true })
    for _ = 1, 400 do
      local dt = random:fraction() / 8
      if random:chance(0.1) then edit(random, grid, false) end
      local wasFree = grid:isWalkable(agent)
      withoutJumps({ agent }, dt, function()
        if random:chance(0.05) then agent:setTarget(cell(random)) end
        agent:update(dt)
      end)
      assert.is_true(grid:isWalkable(agent) or not wasFree)
    end
    agent:setTarget(cell(random))
    assert.equal("arrived", (agent:update(1000)))
    assert.same({ agent:getCell() }, { agent.x, agent.y })
  end)
end)

local function play(random, rules)
  local scene, agents, withLinks = newScene(random, rules), {}, random:chance(0.4)
  local field = pathfind.field(scene.grid, { cell(random), cell(random) })
  local meeting = cell(random)

  local function send(agent)
    local kind, other = random:between(1, 10), random:pick(agents)
    if kind == 1 and scene.sizes[agent] == 1 then
      agent:setTarget(field)
    elseif kind == 2 and other ~= agent then
      agent:setTarget(other)
    elseif kind <= 8 then
      agent:setTarget(kind <= 4 and meeting or cell(random), targetOptions(random))
    end
  end

  local function add()
    local at = cell(random)
    local agent = scene:add(at[1], at[2], nil, {
      speed = random:pick { 1, 1, 2.3, 4 },
      terrainSpeed = random:chance(0.3),
      pinned = random:chance(0.05),
      size = not rules.hex and random:maybe(0.15, random:between(2, 3)) or 1,
    })
    if not agent then return end
    agents[#agents + 1] = agent
    send(agent)
  end

  local events = {
    add,
    add,
    function() edit(random, scene.grid, withLinks) end,
    function() edit(random, scene.grid, withLinks) end,
    function() send(random:pick(agents)) end,
    function() random:pick(agents):teleport(cell(random)) end,
    function() random:pick(agents):stop() end,
    function()
      local agent = random:pick(agents)
      agent.speed = random:pick { 0, 0.5, 1, 4 }
      agent.data = 4 -- the top speed, as slowing down may wait for the next step
    end,
    function() random:pick(agents).pinned = random:chance(0.2) end,
    function() field:setGoals { cell(random) } end,
    function() random:pick(agents).team = random:between(0, 1) end,
    function() scene.crowd:send({ agents[1], agents[2], agents[3], agents[4], agents[5] }, cell(random)) end,
    function() scene.crowd:remove(table.remove(agents, random:between(1, #agents))) end,
  }
  for _ = 1, 70 do
    add()
  end
  for _ = 1, 200 do
    if random:chance(0.5) then random:pick(events)() end
    local dt = random:pick { 1 / 60, 0.05, 0.1, 0.25, random:fraction(), 1, "step" }
    local wasFree = {}
    for _, agent in ipairs(agents) do
      wasFree[agent] = scene:isOnOpenCells(agent)
    end
    withoutJumps((withLinks or dt == "step") and {} or agents, dt, function() scene:update(dt) end)
    for _, agent in ipairs(agents) do
      assert.is_true(scene:isOnOpenCells(agent) or not wasFree[agent], "an agent walked into a wall")
    end
  end
  return scene, agents
end

describe("a crowd among random edits and orders #long", function()
  eachSeed("never collides, jumps or enters a wall, and comes to rest", 12, function(random, rules)
    local scene, agents = play(random, rules)
    for _, agent in ipairs(agents) do
      agent.speed = math.max(agent.speed, 1)
      if type(agent:getTarget()) == "userdata" and tostring(agent:getTarget()):find "agent" then
        agent:stop()
      end
    end
    -- One that comes to rest may open a way for another, which sets off in the next update.
    local calm = 0
    for _ = 1, 2000 do
      scene:update(5)
      calm = scene:isAtRest() and calm + 1 or 0
      if calm == 3 then break end
    end
    scene:settle(5, 0)
  end)

  it("runs the same way twice", function()
    local function run() return play(Random.new(1), RULES[2]).crowd:getWorldPositions() end
    assert.same(run(), run())
  end)

  eachSeed("brings everyone to a target of its own", 12, function(random, rules)
    local scene = newScene(random, rules)
    local middle, cells = { scene.grid:nearestWalkable(7, 7) }, {}
    for x, y in pathfind.range(scene.grid, middle, 1000):cells() do
      table.insert(cells, random:between(1, #cells + 1), { x, y })
    end
    local count = math.floor(#cells / 4)
    for i = 1, count do
      scene:add(
        cells[i][1],
        cells[i][2],
        cells[i + math.floor(count / 2)],
        { speed = random:pick { 1, 1.6 } }
      )
    end
    scene:settle(0.7, 1500)
    assert.equal(0, scene:strays())
  end)
end)
