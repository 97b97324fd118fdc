-- Groups, teams, packs and queues.
local Scene = require "spec.support.crowds"
local pathfind = require "pathfind"

local RULES = { ["4-way"] = {}, ["8-way"] = { diagonal = true }, hexagons = { hex = "odd-r" } }
local DT = 0.083

local function block(scene, left, top, side, spacing)
  local agents = {}
  for i = 0, side * side - 1 do
    agents[i + 1] = scene:add(left + i % side * spacing, top + math.floor(i / side) * spacing)
  end
  return agents
end

describe("crowd:send", function()
  it("finds each of thousands an open cell of its own, among walls #long", function()
    local grid = pathfind.grid(120, 120)
    grid:fill(55, 58, 11, 1, 1)
    grid:fill(55, 62, 11, 1, 1)
    local crowd, agents, taken = pathfind.crowd(grid), {}, {}
    for i = 0, 2999 do
      agents[i + 1] = crowd:agent(1 + i % 60, 1 + math.floor(i / 60))
    end
    assert.is_true(crowd:send(agents, 60, 60))
    for _, agent in ipairs(agents) do
      local x, y = agent:getTarget()
      assert.is_true(grid:isWalkable(x, y) and not taken[y * 120 + x] and grid:distance(x, y, 60, 60) < 50)
      taken[y * 120 + x] = true
    end
  end)

  it("closes a group up, and keeps its arrangement", function()
    local scene = Scene.open(40, 20, { diagonal = true })
    local agents = block(scene, 1, 2, 5, 3)
    assert.is_true(scene.crowd:send(agents, 30, 10))
    for i, agent in ipairs(agents) do
      assert.same({ 28 + (i - 1) % 5, 8 + math.floor((i - 1) / 5) }, { agent:getTarget() })
    end
    assert.is_true(scene:settle(DT, 60) < 36)
  end)

  it("changes nothing when it is repeated", function()
    local function run(again)
      local scene = Scene.open(30, 12)
      local agents = block(scene, 1, 1, 4, 2)
      for frame = 1, 200 do
        if again or frame == 1 then scene.crowd:send(agents, 20, 9) end
        scene:update(DT)
      end
      return scene.crowd:getWorldPositions()
    end
    assert.same(run(false), run(true))
  end)

  it("deals no cell across a wall, or that another rests on", function()
    local scene = Scene.open(30, 20)
    scene.grid:fill(21, 1, 1, 19, "#")
    local agents, idler = block(scene, 1, 4, 5, 1), scene:add(19, 6)
    scene.crowd:send(agents, 20, 6)
    scene:settle(DT, 60)
    for _, agent in ipairs(agents) do
      assert.is_true(agent.x < 21 and agent.x > 14 and agent.state == "arrived" and not agent.partial)
    end
    assert.same({ 19, 6 }, { idler:getCell() })
  end)

  it("says why there is no way, and takes the options of setTarget", function()
    local scene = Scene.new { "....#.", "....#.", "....#." }
    local agents = block(scene, 1, 1, 2, 1)
    assert.same({ nil, "unreachable" }, { scene.crowd:send(agents, 6, 2) })
    assert.is_true(scene.crowd:send(agents, 6, 2, { closest = true }))
    scene:settle(DT, 20)
    assert.is_truthy(scene.crowd:at(4, 2))
    assert.is_true(scene.crowd:send({}, 1, 1))
  end)

  it("lets one whose cell is built over be pushed aside, and stay blocked", function()
    local scene = Scene.new { "......", "##.###", "......" }
    local member, passer = scene:add(3, 2), scene:add(3, 1)
    scene.crowd:send({ member }, 6, 3)
    scene.grid:set(6, 3, "#")
    passer:setTarget(1, 3)
    scene:settle(DT, 20)
    assert.same({ "blocked", "arrived" }, { member.state, passer.state })
  end)

  it("refuses strangers and repeats before it orders anyone", function()
    local scene = Scene.open(5, 5)
    local agent, stranger = scene:add(1, 1), pathfind.agent(scene.grid, 2, 2)
    assert.error_matches(function() scene.crowd:send({ agent, stranger }, 4, 4) end, "agents%[2%] must be")
    assert.error_matches(function() scene.crowd:send({ agent, agent }, 4, 4) end, "once")
    assert.equal("idle", agent.state)
  end)
end)

describe("crowd:near", function()
  it("agrees with a look at everyone, for few cells and for many", function()
    for _, rules in pairs(RULES) do
      local scene = Scene.open(24, 24, rules)
      local agents, into = block(scene, 1, 1, 12, 2), {}
      for i, agent in ipairs(agents) do
        agent.team = i % 2
        agent:setTarget(25 - agent.x, agent.y)
      end
      scene:update(1.4)
      local x, y = scene.grid:toWorld(9, 14)
      local function distance(agent)
        local px, py = agent:getWorldPosition()
        return math.sqrt((px - x) ^ 2 + (py - y) ^ 2)
      end
      for _, reach in ipairs { 30, 6.1, 1.9, 0 } do
        local count = 0
        for _, agent in ipairs(agents) do
          if agent.team == 1 and distance(agent) <= reach then count = count + 1 end
        end
        assert.equal(into, scene.crowd:near(9, 14, reach, { team = 1, into = into }))
        assert.equal(count, #into)
        for i = 2, count do
          assert.is_true(distance(into[i - 1]) <= distance(into[i]) + 1e-9)
        end
      end
    end
  end)
end)

for name, rules in pairs(RULES) do
  describe("#long on " .. name, function()
    it("another team is walked round, and stays where it is", function()
      local scene = Scene.open(15, 9, rules)
      for y = 1, 8 do
        scene:add(8, y, nil, { team = 1 })
      end
      local walker, follower = scene:add(1, 1, { 15, 1 }), scene:add(1, 3)
      follower:setTarget(pathfind.field(scene.grid, { { 15, 3 } }))
      for _ = 1, 400 do
        scene:update(DT)
        assert.equal(8, #scene.crowd:near(8, 5, 4, { team = 1 }))
        for _, guard in ipairs(scene.crowd:near(8, 5, 9, { team = 1 })) do
          assert.equal("idle", guard.state)
        end
      end
      assert.same({ 15, 15 }, { walker.x, follower.x })
    end)

    it("an arrival is seen before the next one pushes it on", function()
      local scene = Scene.new({ "..........", "########.#" }, rules)
      local first = scene:add(2, 1, { 5, 1 })
      scene:add(1, 1, { 10, 1 })
      for _ = 1, math.ceil(3 / DT) do
        scene:update(DT)
      end
      assert.equal("arrived", first.state)
    end)

    it("those who wait for one cell get it in the order that they came", function()
      local scene, agents = Scene.open(30, 15, rules), {}
      for i = 1, 7 do
        agents[i] = scene:add(1, 2 * i)
        agents[i]:setTarget(20, 8)
        scene:settle(DT, 40)
      end
      for i, agent in ipairs(agents) do
        assert.same({ 20, 8 }, { agent:getCell() })
        agent:setTarget(30, 2 * i)
        scene:settle(DT, 30)
      end
    end)

    it("eight share a dock at the end of a shaft", function()
      local scene, dock, trips = Scene.open(24, 11, rules), { 1, 6 }, {}
      scene.grid:fill(1, 1, 5, 11, "#")
      scene.grid:fill(1, 6, 5, 1, ".")
      for y = 1, 8 do
        scene:add(20, y, dock).data = y
      end
      for _ = 1, 1500 do
        scene:update(0.37)
        for agent in scene.crowd:agents() do
          if agent.state == "arrived" and not agent.partial then
            if agent.x == 1 then trips[agent.data] = (trips[agent.data] or 0) + 1 end
            agent:setTarget(agent.x == 1 and { 20, agent.data } or dock)
          end
        end
      end
      for y = 1, 8 do
        assert.is_true(trips[y] >= 4) -- there is time for about 45 in all
      end
    end)

    it("a queue drains at about a step each, as those who arrive are removed", function()
      local scene = Scene.open(40, 20, rules)
      for _, agent in ipairs(block(scene, 1, 1, 14, 1)) do
        agent:setTarget(35, 10)
      end
      for _ = 1, 30 + 196 * 2 do
        scene.crowd:update(1)
        local agent = scene.crowd:at(35, 10)
        if agent and agent.state == "arrived" then scene.crowd:remove(agent) end
      end
      assert.equal(0, #scene.crowd)
    end)

    it("two groups take turns at a long pass", function()
      local scene = Scene.open(44, 15, rules)
      scene.grid:fill(17, 1, 12, 15, "#")
      scene.grid:fill(17, 8, 12, 1, ".")
      for _, agent in ipairs(block(scene, 5, 6, 3, 1)) do
        agent:setTarget(40, 8)
      end
      for _, agent in ipairs(block(scene, 37, 6, 3, 1)) do
        agent:setTarget(4, 8)
      end
      assert.is_true(scene:settle(DT, 200) < 90) -- one group alone takes about 45
    end)

    it("one update of any length brings 600 to rest round one cell", function()
      local scene = Scene.open(60, 60, rules)
      for _, agent in ipairs(block(scene, 1, 1, 25, 2)) do
        agent:setTarget(30, 30)
      end
      scene:update(1e9)
      assert.is_true(scene:isAtRest())
      assert.equal(625, #scene.crowd:near(30, 30, 18)) -- a disc of them has radius 14
    end)

    it("a block marches as fast whichever end is ordered first", function()
      local times = {}
      for _, step in ipairs { 1, -1 } do
        local scene = Scene.open(40, 40, rules)
        local agents = block(scene, 2, 2, 7, 1)
        for i = step > 0 and 1 or #agents, step > 0 and #agents or 1, step do
          agents[i]:setTarget(agents[i].x + 26, agents[i].y + 20)
        end
        times[step] = scene:settle(DT, 200)
      end
      local alone = pathfind.astar(pathfind.grid(40, 40, rules), 2, 2, 28, 22).cost
      assert.is_true(math.max(times[1], times[-1]) < 1.15 * alone)
    end)
  end)
end

describe("a unit", function()
  it("overtakes a rank of slow ones", function()
    local scene = Scene.open(40, 13, { diagonal = true })
    for y = 5, 9 do
      scene:add(6, y, { 40, y }, { speed = 0.2 })
    end
    local fast = scene:add(1, 7, { 30, 7 })
    scene:update(36)
    assert.equal("arrived", fast.state)
  end)

  it("that is large drives idlers out of a pass, and they go back", function()
    local scene = Scene.open(26, 10)
    scene.grid:fill(10, 1, 6, 10, "#")
    scene.grid:fill(10, 5, 6, 2, ".")
    block(scene, 12, 5, 2, 1)
    scene:add(1, 5, { 24, 5 }, { size = 2 })
    assert.is_true(scene:settle(DT, 100) < 40)
    assert.equal(0, scene:strays())
  end)
end)

describe("a member that follows a field", function()
  it("gives its path at every step, and once it has arrived", function()
    local grid = pathfind.grid(5, 1)
    local crowd, field = pathfind.crowd(grid), pathfind.field(grid, { { 5, 1 } })
    local agent = crowd:agent(1, 1)
    agent:setTarget(field)
    for _ = 1, 6 do
      crowd:step()
      assert.equal(6 - agent.x, #agent:getPath())
    end
  end)
end)

describe("crowd:near an agent", function()
  it("measures from where that agent is in mid-step", function()
    local crowd = pathfind.crowd(pathfind.grid(9, 1))
    local archer, orc = crowd:agent(1, 1), crowd:agent(5, 1)
    archer:setTarget(3, 1)
    crowd:update(0.4)
    assert.same({ archer }, crowd:near(archer, 0))
    assert.same({ archer, orc }, crowd:near(archer, 3.7))
  end)
end)
