local pathfind = require "pathfind"

local COSTS = { ["."] = 1, ["#"] = false, ["~"] = 5 }

local function newGrid(text, options)
  options = options or {}
  options.costs = COSTS
  return pathfind.grid(text, options)
end

local function position(agent) return { agent.x, agent.y } end

--- How many updates it takes to stop moving.
local function walk(agent, dt)
  for updates = 1, 10000 do
    if agent:update(dt) ~= "moving" then return updates end
  end
  error "the agent never stops"
end

local function sent(grid, x, y, targetX, targetY, options)
  local agent = pathfind.agent(grid, x, y, options)
  assert(agent:setTarget(targetX, targetY))
  return agent
end

describe("an agent", function()
  it("starts idle, with no target and no path", function()
    local agent = pathfind.agent(newGrid "...", 2, 1)
    assert.same({ "idle", 1, false, 0 }, { agent.state, agent.speed, agent.partial, agent.plans })
    assert.same({ "idle", false }, { agent:update() })
    assert.same({ 2, 1 }, position(agent))
    assert.is_nil(agent:getTarget())
    assert.is_nil(agent:getPath())
    assert.same({ 0, 0 }, { agent:getDirection() })
    assert.equal("pathfind.agent (idle at 2, 1)", tostring(agent))
  end)

  it("takes one step an update, and reports its arrival once", function()
    local grid = newGrid { ".....", ".##..", "...#.", ".#...", "....." }
    local agent = sent(grid, 1, 1, 5, 5)
    for _ = 1, 7 do
      assert.same({ "moving", false }, { agent:update() })
    end
    assert.same({ "arrived", true }, { agent:update() })
    assert.same({ "arrived", false }, { agent:update() })
    assert.same({ 5, 5 }, position(agent))
  end)

  it("lands exactly on its target at any speed", function()
    for speed, updates in pairs { [0.1] = 40, [0.3] = 14, [2] = 2, [7] = 1, [1e300] = 1 } do
      local agent = sent(newGrid ".....", 1, 1, 5, 1, { speed = speed })
      assert.equal(updates, walk(agent))
      assert.same({ 5, 1 }, position(agent))
    end
    assert.equal(60, walk(sent(newGrid ".....", 1, 1, 5, 1, { speed = 4 }), 1 / 60))
    assert.equal(1, walk(sent(newGrid ".....", 1, 1, 5, 1, { speed = 1e300 }), 1e300))
  end)

  it("stands still at speed 0 and for no time", function()
    local agent = sent(newGrid "...", 1, 1, 3, 1)
    agent:update(0)
    agent.speed = 0
    agent:update(5)
    assert.same({ 1, 1, "moving" }, { agent.x, agent.y, agent.state })
  end)

  it("is between cells, and counts as on the nearer", function()
    local agent = sent(newGrid("...", { cellSize = 10 }), 1, 1, 3, 1)
    assert.same({ 1, 0 }, { agent:getDirection() })
    agent:update(0.25)
    assert.same({ 1.25, 1 }, position(agent))
    assert.same({ 1, 1 }, { agent:getCell() })
    assert.same({ 7.5, 5 }, { agent:getWorldPosition() })
    agent:update(0.5)
    assert.same({ 2, 1 }, { agent:getCell() })
    assert.same({ 1, 0 }, { agent:getDirection() })
  end)

  it("serves as a cell", function()
    local grid = newGrid "...."
    assert.equal(2, pathfind.astar(grid, pathfind.agent(grid, 2, 1), 4, 1).cost)
  end)

  it("takes a diagonal's true length, whatever that costs", function()
    local agent = sent(pathfind.grid(3, 3, { diagonal = true, diagonalCost = 1 }), 1, 1, 3, 3)
    agent:update(math.sqrt(2))
    assert.same({ 2, 2 }, position(agent))
  end)

  it("makes one step of any length a turn", function()
    local agent = sent(pathfind.grid(3, 3, { diagonal = true }), 1, 1, 3, 3, { speed = 0.01 })
    assert.same({ "moving", false }, { agent:step() })
    assert.same({ 2, 2 }, position(agent))
    agent:update()
    assert.same({ "arrived", true }, { agent:step() })
  end)

  it("is slowed by tiles with terrainSpeed, but not by penalties", function()
    local grid = newGrid ".~.."
    grid:setPenalty(3, 1, 9)
    assert.equal(3, walk(sent(grid, 1, 1, 4, 1)))
    assert.equal(7, walk(sent(grid, 1, 1, 4, 1, { terrainSpeed = true })))
  end)

  it("walks out of a wall", function() assert.equal(2, walk(sent(newGrid "#..", 1, 1, 3, 1))) end)

  it(
    "has arrived at once on its own cell",
    function() assert.equal("arrived", sent(newGrid "...", 2, 1, 2, 1).state) end
  )

  it("gives the way that lies ahead", function()
    local agent = sent(newGrid ".....", 1, 1, 5, 1)
    assert.equal(5, #agent:getPath())
    agent:update(2)
    assert.same({ 3, 1, 4, 1, 5, 1 }, agent:getPath():toArray())
    assert.equal(2, agent:getPath().cost)
    assert.same({ 5, 1 }, { agent:getTarget() })
  end)

  it("says why a target cannot be had, and stops", function()
    for reason, x in pairs { outside = 9, blocked = 4, unreachable = 5 } do
      local agent = sent(newGrid "...#.", 1, 1, 3, 1)
      agent:update(0.5)
      assert.same({ nil, reason }, { agent:setTarget(x, 1) })
      assert.same({ "blocked", false }, { agent:update() })
      assert.same({ 1.5, 1 }, position(agent))
    end
  end)

  it("turns round in mid-step without a jump", function()
    local agent = sent(newGrid ".....", 3, 1, 5, 1)
    agent:update(0.25)
    agent:setTarget(1, 1)
    assert.equal(3.25, agent.x)
    agent:update(0.5)
    assert.equal(2.75, agent.x)
  end)

  it("stops where it is, and goes on from there", function()
    local agent = sent(newGrid ".....", 1, 1, 5, 1)
    agent:update(1.5)
    agent:stop()
    agent:update()
    assert.same({ 2.5, "idle" }, { agent.x, agent.state })
    agent:setTarget(4, 1)
    assert.equal(3, walk(agent, 0.5))
  end)

  it("keeps its target when teleported, but not into a wall or off the map", function()
    local agent = sent(newGrid "....#", 1, 1, 4, 1)
    assert.same({ nil, "blocked" }, { agent:teleport(5, 1) })
    assert.same({ nil, "outside" }, { agent:teleport(6, 1) })
    assert.is_true(agent:teleport(3, 1))
    assert.equal(1, walk(agent))
    assert.same({ nil, "outside" }, { pathfind.agent(newGrid ".", 2, 1) })
  end)

  it("waits at a link, then appears at its far end", function()
    local grid = newGrid ".#."
    grid:link(1, 1, 3, 1, { cost = 6 })
    local agent = sent(grid, 1, 1, 3, 1, { speed = 2 })
    agent:update(2.5)
    agent:setTarget(3, 1)
    assert.same({ 1, 1, 1 }, { agent.x, agent:getCell() })
    assert.equal("arrived", (agent:update(0.5)))
    assert.equal(3, agent.x)
  end)

  it("moves evenly over hexagons", function()
    local grid = pathfind.grid(5, 5, { hex = "odd-r", cellSize = { math.sqrt(3), 2 } })
    local agent = sent(grid, 1, 1, 3, 5)
    for _ = 1, 16 do
      local x, y = agent:getWorldPosition()
      agent:update(0.25)
      local newX, newY = agent:getWorldPosition()
      assert.near(math.sqrt(3) / 4, math.sqrt((newX - x) ^ 2 + (newY - y) ^ 2), 1e-9)
    end
    assert.equal("arrived", agent.state)
  end)

  it("needs room for its size, and is drawn at its middle", function()
    local grid = newGrid { "..#..", ".....", "..#..", ".....", "....." }
    local agent = sent(grid:profile { size = 2 }, 1, 1, 4, 1)
    assert.same({ 1, 1 }, { agent:getWorldPosition() })
    assert.equal(9, walk(agent))
  end)

  it("holds any value of the game's", function()
    local agent, data = pathfind.agent(newGrid ".", 1, 1), {}
    assert.is_nil(agent.data)
    agent.data = data
    assert.equal(data, agent.data)
  end)

  it("names a mistake, and is unchanged by it", function()
    local grid = newGrid "..."
    local agent = sent(grid, 1, 1, 3, 1)
    local function refuses(pattern, call) assert.error_matches(call, pattern) end
    refuses("speed", function() pathfind.agent(grid, 1, 1, { speed = -1 }) end)
    refuses("sped", function() pathfind.agent(grid, 1, 1, { sped = 1 }) end)
    refuses("speed", function() agent.speed = math.huge end)
    refuses("dt", function() agent:update(0 / 0) end)
    refuses("teleport", function() agent.x = 2 end)
    refuses("toCell", function() agent:setTarget(1.5, 1) end)
    refuses("closest", function() agent:setTarget(1, 1, { closest = 1 }) end)
    refuses("itself", function() agent:setTarget(agent) end)
    refuses("same map", function() agent:setTarget(pathfind.agent(newGrid ".", 1, 1)) end)
    refuses("own grid", function() agent:setTarget(pathfind.field(grid:profile {}, { { 1, 1 } })) end)
    assert.equal(2, walk(agent))
    agent:release()
    refuses("released", function() return agent.x end)
  end)
end)

describe("an agent's options", function()
  it("stop it short with closest, until a way opens", function()
    local grid = newGrid "..#.."
    local agent = sent(grid, 1, 1, 5, 1, { closest = true })
    walk(agent)
    assert.same({ 2, "arrived", true }, { agent.x, agent.state, agent.partial })
    grid:set(3, 1, ".")
    assert.same({ "moving", true }, { agent:update() })
    walk(agent)
    assert.same({ 5, false }, { agent.x, agent.partial })
  end)

  it("are defaults that one target can override", function()
    local agent = sent(newGrid "......", 1, 1, 6, 1, { within = 2, maxCost = 3 })
    walk(agent)
    assert.equal(4, agent.x)
    assert.same({ nil, "limit" }, { agent:setTarget(1, 1, { within = 0, maxCost = 2 }) })
    agent:setTarget(1, 1)
    walk(agent)
    assert.equal(3, agent.x)
  end)

  it("hold for every new plan", function()
    local grid = newGrid { "...", "...", "..." }
    local agent = pathfind.agent(grid, 1, 1)
    agent:setTarget(3, 1, { avoid = { { 2, 2 } } })
    grid:setBlocked(2, 1, true)
    assert.equal(6, walk(agent))
  end)

  it("make it move again when its line of sight is lost", function()
    local grid = pathfind.grid(5, 3)
    local agent = sent(grid, 1, 2, 5, 2, { within = 4, sight = true })
    assert.equal("arrived", agent.state)
    grid:setBlocked(3, 2, true)
    walk(agent)
    assert.is_true(grid:lineOfSight(agent, 5, 2))
  end)

  it("send it in a straight line with smooth", function()
    local agent = sent(pathfind.grid(9, 9), 1, 1, 7, 9, { smooth = true })
    agent:update(5)
    assert.near(4, agent.x, 1e-9)
    assert.near(5, agent.y, 1e-9)
    assert.same({ 4, 5 }, { agent:getCell() })
    assert.equal(5, walk(agent))
    assert.same({ 7, 9 }, position(agent))
  end)
end)

describe("an agent whose way closes while it crosses a passOnly cell", function()
  local function crossing(width, passOnly, options)
    local grid = newGrid(("."):rep(width))
    options.passOnly = {}
    for x = passOnly[1], passOnly[2] do
      table.insert(options.passOnly, { x, 1 })
    end
    local agent = sent(grid, 1, 1, width, 1, options)
    agent:update(passOnly[2] - 1)
    grid:setBlocked(passOnly[2] + 1, 1, true)
    agent:update(100)
    return agent, grid
  end

  it("is blocked if it can stop nowhere in range, until a way opens", function()
    local agent, grid = crossing(6, { 4, 4 }, { within = 2 })
    assert.same({ "blocked", false, 4 }, { agent.state, agent.partial, agent.x })
    grid:setBlocked(5, 1, false)
    assert.same({ "arrived", 5 }, { agent:update(100), agent.x })
  end)

  it("goes back to a stand-in with closest, however far that is", function()
    local agent = crossing(40, { 4, 30 }, { closest = true })
    assert.same({ "arrived", true, 3 }, { agent.state, agent.partial, agent.x })
  end)
end)

describe("an agent on a changing map", function()
  local grid
  before_each(function() grid = newGrid { ".......", ".#####.", "......." } end)

  it("finds a new way when its own is blocked", function()
    local agent = sent(grid, 1, 1, 7, 1)
    agent:update()
    grid:setBlocked(5, 1, true)
    assert.equal(11, walk(agent))
  end)

  it("turns back when the cell it is entering closes", function()
    local agent = sent(grid, 1, 1, 7, 1)
    agent:update(0.75)
    grid:setBlocked(2, 1, true)
    agent:update(0.5)
    assert.same({ 1.25, 1 }, position(agent))
    grid:setBlocked(1, 2, true)
    assert.same({ "blocked", true }, { agent:update() })
    assert.same({ 1, 1 }, position(agent))
  end)

  it("takes a cheaper way that opens, by a link too", function()
    grid:setBlocked(4, 1, true)
    local agent = sent(grid, 1, 1, 7, 1)
    grid:setBlocked(4, 1, false)
    assert.equal(6, walk(agent))
    agent:setTarget(1, 1)
    grid:link(7, 2, 1, 2)
    assert.equal(3, walk(agent))
  end)

  it("sets off when its blocked target opens", function()
    local agent = pathfind.agent(grid, 1, 1)
    agent:setTarget(2, 2)
    grid:set(2, 2, ".")
    assert.equal(2, walk(agent))
  end)

  it("does not search for an edit that cannot affect it", function()
    local open = pathfind.grid(40, 40)
    open:fill(30, 1, 1, 40, 1)
    local walker, stuck = sent(open, 1, 5, 20, 5), pathfind.agent(open, 1, 1)
    stuck:setTarget(35, 1)
    for _, cell in ipairs { { 10, 30 }, { 10, 6 }, { 1, 5 }, { 35, 20 } } do
      for _, blocked in ipairs { true, false } do
        walker:update()
        open:setBlocked(cell, blocked)
        walker:update()
        stuck:update()
      end
    end
    assert.same({ 1, 1, 17 }, { walker.plans, stuck.plans, walker.x })
  end)

  it("mostly does not search, in a throng, for an opening that only looks like a short cut", function()
    local maze = pathfind.grid(40, 9)
    maze:fill(1, 3, 39, 1, 1)
    maze:fill(1, 7, 39, 1, 1)
    maze:set(5, 5, 1)
    local agents, plans = {}, 0
    for i = 1, 1000 do
      agents[i] = sent(maze, 5, 1, 5, 9)
    end
    maze:set(5, 5, 0)
    for _, agent in ipairs(agents) do
      agent:update()
      plans = plans + agent.plans - 1
    end
    assert.is_true(plans < 200)
  end)

  it("misses no edit, however many come between two updates", function()
    local agent = sent(grid, 1, 1, 7, 1)
    grid:setBlocked(4, 1, true)
    for i = 1, 20000 do
      grid:setPenalty(4, 3, i % 2)
    end
    assert.equal(10, walk(agent))
  end)
end)

describe("an agent that follows a field", function()
  it("goes by its edits and its new goals, without a search", function()
    local grid = newGrid "......."
    local field, agent = pathfind.field(grid, { { 7, 1 } }), pathfind.agent(grid, 3, 1)
    assert.is_true(agent:setTarget(field))
    assert.equal(field, agent:getTarget())
    assert.equal(5, #agent:getPath())
    grid:setBlocked(5, 1, true)
    assert.equal("blocked", (agent:update()))
    grid:setBlocked(5, 1, false)
    assert.equal(4, walk(agent))
    field:setGoals { { 1, 1 } }
    assert.equal(6, walk(agent))
    assert.same({ 1, 0 }, { agent.x, agent.plans })
  end)

  it("outlasts the field's and the grid's release", function()
    local grid = newGrid "...."
    local field, agent = pathfind.field(grid, { { 4, 1 } }), pathfind.agent(grid, 1, 1)
    agent:setTarget(field)
    field:release()
    grid:release()
    assert.equal(3, walk(agent))
  end)
end)

describe("an agent that chases", function()
  it("arrives, sets off again, and turns idle when its quarry is released", function()
    local grid = newGrid "........."
    local cat, mouse = pathfind.agent(grid, 1, 1), pathfind.agent(grid, 4, 1)
    assert.is_true(cat:setTarget(mouse, { within = 1 }))
    assert.equal(mouse, cat:getTarget())
    assert.equal(2, walk(cat))
    mouse:teleport(9, 1)
    assert.same({ "moving", true }, { cat:update() })
    mouse:release()
    assert.same({ "idle", true }, { cat:update() })
    assert.is_nil(cat:getTarget())
  end)

  it("catches a slower one that runs, along smooth lines too", function()
    for _, smooth in ipairs { false, true } do
      local grid = pathfind.grid(60, 60)
      local cat, mouse = pathfind.agent(grid, 1, 1, { speed = 3 }), sent(grid, 10, 5, 60, 50)
      cat:setTarget(mouse, { smooth = smooth })
      for _ = 1, 600 do
        mouse:update(1 / 60)
        if cat:update(1 / 60) == "arrived" then break end
      end
      assert.same({ mouse:getCell() }, position(cat))
    end
  end)

  it("is collected with the one that chases it back", function()
    local grid = newGrid "..."
    local kept = setmetatable({ pathfind.agent(grid, 1, 1), pathfind.agent(grid, 3, 1) }, {})
    kept[1]:setTarget(kept[2])
    kept[2]:setTarget(kept[1])
    setmetatable(kept, { __mode = "v" })
    collectgarbage()
    collectgarbage()
    assert.is_nil(next(kept))
  end)
end)

describe("an agent that is walking out of a building", function()
  it("walks a path that it is given meanwhile", function()
    local grid = pathfind.grid(20, 7)
    local agent = pathfind.agent(grid, 4, 4)
    grid:fill(3, 3, 3, 3, "#")
    agent:step()
    agent:setTarget(pathfind.astar(grid, agent, 20, 1):smooth())
    for _ = 1, 80 do
      agent:update(0.3)
    end
    assert.same({ "arrived", 20, 1, 0 }, { agent.state, agent.x, agent.y, agent.plans })
  end)
end)
