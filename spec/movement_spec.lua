-- One unit as a player sees it, whatever moves it.
local pathfind = require "pathfind"

local SPEED, DT = 3.7, 1 / 47
local MAPS = { ["4-way"] = {}, ["8-way"] = { diagonal = true }, hexagons = { hex = "odd-q" } }

local DRIVERS = {
  ["a lone agent"] = function(grid, x, y) return pathfind.agent(grid, x, y, { speed = SPEED }) end,
  ["a smooth agent"] = function(grid, x, y)
    return pathfind.agent(grid, x, y, { speed = SPEED, smooth = true })
  end,
  ["a member of a crowd"] = function(grid, x, y)
    local crowd = pathfind.crowd(grid)
    return crowd:agent(x, y, { speed = SPEED }), crowd
  end,
}

local function behaviours(rules, make)
  local grid, agent, crowd
  before_each(function()
    grid = pathfind.grid(60, 15, rules)
    agent, crowd = make(grid, 5, 8)
  end)

  --- Plays for as long as walking `cells` takes, and calls `each` after every frame.
  local function walk(cells, each)
    for frame = 1, math.ceil(cells / SPEED / DT) do
      (crowd or agent):update(DT)
      if each then each(frame) end
    end
  end

  it("walks the same way when its order is repeated, and searches once", function()
    local twin, twinCrowd = make(grid, 5, 8)
    twin:setTarget(30, 14)
    agent:setTarget(30, 14)
    walk(32, function()
      (twinCrowd or twin):update(DT)
      assert.same({ twin.x, twin.y }, { agent.x, agent.y })
      assert.is_true(agent:setTarget(30, 14))
    end)
    assert.same({ "arrived", 1 }, { agent.state, agent.plans })
  end)

  it("has the state that goes with the answer to a repeated order", function()
    local field = pathfind.field(grid, { { 30, 14 } })
    grid:fill(40, 1, 1, 15, 1)
    agent:setTarget(field)
    walk(1)
    field:setGoals { { 50, 14 } }
    assert.same({ nil, "unreachable" }, { agent:setTarget(field) })
    assert.equal("blocked", agent.state)
    field:setGoals { { 30, 14 } }
    assert.is_true(agent:setTarget(field))
    assert.equal("moving", agent.state)
  end)

  it("gets there although its target flickers", function()
    walk(34, function(frame) agent:setTarget(30 + frame % 2, 14) end)
    assert.is_true(agent.x >= 30 and agent.y >= 13)
  end)

  it("turns round in mid-step", function()
    agent:setTarget(60, 8)
    walk(0.2)
    local furthest = agent.x
    agent:setTarget(1, 8)
    walk(5, function() assert.is_true(agent.x < furthest) end)
    assert.equal("arrived", agent.state)
  end)

  it("keeps pace with a slower quarry without a stop", function()
    local quarry = pathfind.agent(grid, 8, 8, { speed = SPEED * 0.6 })
    quarry:setTarget(60, 8)
    agent:setTarget(quarry, { within = 1 })
    walk(12, function() quarry:update(DT) end)
    local x, y = agent.x, agent.y
    walk(30, function()
      quarry:update(DT)
      assert.is_true(agent.x ~= x or agent.y ~= y)
      assert.equal("arrived", agent.state)
      x, y = agent.x, agent.y
    end)
    assert.is_true(quarry.x - agent.x < 2.2)
  end)

  it("walks out from under a building, with or without a target", function()
    grid:fill(2, 4, 9, 9, 1)
    walk(5)
    assert.is_true(grid:isWalkable(agent))
    grid:fill(1, 4, 12, 9, 1)
    assert.is_true(agent:setTarget(20, 8))
    walk(40)
    assert.same({ 20, 8, "arrived" }, { agent.x, agent.y, agent.state })
  end)

  it("never steps into a wall that shuts before or behind it", function()
    for tenths = 1, 19 do
      for gate = 5, 7 do
        grid:fill(1, 1, 60, 15, 0)
        agent:teleport(5, 8)
        agent:setTarget(12, 14);
        (crowd or agent):update(tenths / 10 / SPEED)
        grid:fill(gate, 1, 1, 15, 1)
        local isFree = grid:isWalkable(agent)
        walk(2, function()
          assert.is_true(grid:isWalkable(agent) or not isFree)
          isFree = grid:isWalkable(agent)
        end)
        assert.is_true(isFree)
      end
    end
  end)

  it("finishes a link, and tells how far it has got", function()
    grid:link(5, 8, 50, 8, { cost = 4 })
    agent:setTarget(50, 8)
    assert.is_nil(agent:getLink());
    (crowd or agent):update(1 / SPEED)
    agent:setTarget(5, 9)
    local x1, y1, x2, y2, progress = agent:getLink()
    assert.same({ 5, 8, 50, 8 }, { x1, y1, x2, y2 })
    assert.near(0.25, progress, 1e-9);
    (crowd or agent):update(3 / SPEED)
    assert.same({ 50, 8 }, { agent:getCell() })
  end)

  it("shows a path without a search", function()
    agent:setTarget(50, 3)
    walk(10, function() assert.same({ 50, 3 }, { agent:getPath():get(#agent:getPath()) }) end)
    assert.equal(1, agent.plans)
  end)
end

for mapName, rules in pairs(MAPS) do
  for driverName, make in pairs(DRIVERS) do
    describe(("on %s, %s #long"):format(mapName, driverName), function() behaviours(rules, make) end)
  end
end

describe("a given path", function()
  local grid, agent, path
  before_each(function()
    grid = pathfind.grid(6, 3)
    agent = pathfind.agent(grid, 1, 1)
    path = pathfind.astar(grid, 1, 1, 6, 1, { avoid = { { 3, 1 }, { 3, 2 } } })
  end)

  it("is walked point by point, though there is a shorter one", function()
    agent:setTarget(path)
    for i = 2, #path do
      agent:setTarget(path)
      agent:step()
      assert.same({ path:get(i) }, { agent:getCell() })
    end
    assert.same({ "arrived", 0 }, { agent.state, agent.plans })
    assert.equal(path, agent:getTarget())
  end)

  it("blocks the agent for as long as its next step is closed", function()
    agent:setTarget(path)
    grid:setBlocked(3, 3, true)
    assert.equal("blocked", (agent:update(20)))
    assert.same({ 2, 3 }, { agent:getCell() })
    grid:setBlocked(3, 3, false)
    assert.equal("arrived", (agent:update(20)))
  end)

  it("takes as long as it is long, as corners or smoothed too", function()
    for _, given in ipairs { path, path:corners(), path:smooth() } do
      agent:teleport(1, 1)
      agent:setTarget(given)
      assert.equal("moving", (agent:update(given.cost - 0.01)))
      assert.equal("arrived", (agent:update(0.02)))
    end
  end)

  it("must start at a lone agent's cell, on its map", function()
    assert.error_matches(function() pathfind.agent(grid, 2, 2):setTarget(path) end, "must start at")
    assert.error_matches(
      function() pathfind.agent(pathfind.grid(6, 3), 1, 1):setTarget(path) end,
      "agent's map"
    )
    assert.error_matches(function() pathfind.crowd(grid):agent(1, 1):setTarget(path) end, "lone agents")
    assert.error_matches(function() agent:setTarget(path, { smooth = true }) end, "no options")
  end)
end)

describe("clearance", function()
  it("keeps a smooth walk off a corner, along a field too", function()
    local grid = pathfind.grid(17, 3, { diagonal = true })
    grid:set(10, 1, 1)
    for _, target in ipairs { { 17, 2 }, pathfind.field(grid, { { 17, 2 } }) } do
      for _, clearance in ipairs { 0, 0.2, 0.5 } do
        local agent, least = pathfind.agent(grid, 1, 1), math.huge
        agent:setTarget(target, { smooth = clearance })
        while agent:update(0.01) ~= "arrived" do
          local dx, dy = math.max(math.abs(agent.x - 10) - 0.5, 0), math.max(agent.y - 1.5, 0)
          least = math.min(least, math.sqrt(dx * dx + dy * dy))
        end
        assert.is_true(least >= clearance - 1e-9 and (clearance > 0 or least < 0.1))
      end
    end
  end)

  it("is at most half a cell", function()
    local path = pathfind.astar(pathfind.grid(3, 3), 1, 1, 3, 3)
    assert.error_matches(function() path:smooth(0.6) end, "clearance must be")
    assert.error_matches(
      function() pathfind.agent(pathfind.grid(3, 3), 1, 1, { smooth = 1 }) end,
      "smooth must be"
    )
  end)
end)

describe("the budget", function()
  it("spreads searches over frames, the urgent first, and nobody walks into the wall", function()
    local rows = {}
    for y = 1, 200 do
      rows[y] = {}
      for x = 1, 200 do
        rows[y][x] = (x * 7 + y * 13 + x * y) % 4 + 1
      end
    end
    local grid, agents = pathfind.grid(rows, { costs = { 1, 2, 3, 4 } }), {}
    for i = 1, 101 do
      agents[i] = pathfind.agent(grid, i <= 100 and 1 or 99, i, { speed = SPEED })
      agents[i]:setTarget(200, i)
    end
    for x = 100, 101 do
      for y = 1, 199 do
        grid:setBlocked(x, y, true)
      end
    end
    local frames = {}
    for frame = 1, 600 do
      for i, agent in ipairs(agents) do
        agent:update(DT)
        frames[i] = frames[i] or agent.plans > 1 and frame
        assert(grid:isWalkable(agent))
      end
    end
    assert.equal(#agents, #frames)
    assert.is_true(frames[100] > 20 and frames[101] < frames[100] / 4)
  end)
end)
