-- Hundreds with one target, and thousands that set off together.
local Scene = require "spec.support.crowds"
local pathfind = require "pathfind"

local SPEED, DT = 3.7, 0.11
local RULES = { ["4-way"] = {}, ["8-way"] = { diagonal = true }, hexagons = { hex = "odd-r" } }

local function block(scene, left, top, width, height)
  local agents = {}
  for y = top, top + height - 1 do
    for x = left, left + width - 1 do
      agents[#agents + 1] = assert(scene:add(x, y, nil, { speed = SPEED }))
    end
  end
  return agents
end

--- A block of 144 that has been on its way for long enough to share a field.
local function throng(rules, target)
  local scene = Scene.open(60, 20, rules)
  local agents = block(scene, 1, 5, 12, 12)
  for _, agent in ipairs(agents) do
    agent:setTarget(target and target(scene) or { 55, 10 })
  end
  scene.crowd:update(2)
  return scene, agents
end

local function count(agents, state)
  local found = 0
  for _, agent in ipairs(agents) do
    if agent.state == state then found = found + 1 end
  end
  return found
end

describe("a throng with one target #long", function()
  for name, rules in pairs(RULES) do
    it("takes little longer than the walk, and packs round it, on " .. name, function()
      local scene = Scene.open(110, 40, rules)
      local crowd, agents = scene.crowd, block(scene, 1, 11, 20, 20)
      for _, agent in ipairs(agents) do
        agent:setTarget(90, 20)
      end
      for _ = 1, 1.4 * 93 / SPEED / DT do
        crowd:update(DT)
      end
      assert.equal(400, count(agents, "arrived"))
      assert.equal(400, #crowd:near(90, 20, 14.5))
    end)
  end

  local EIGHT_WAY = RULES["8-way"]

  it("shows each its way, and finds a gap in a new wall", function()
    local scene, agents = throng(EIGHT_WAY)
    scene.grid:fill(35, 1, 1, 16, "#")
    scene:update(DT)
    for _, agent in ipairs(agents) do
      local path = agent:getPath()
      assert.near(pathfind.astar(scene.grid, { path:get(1) }, 55, 10).cost, path.cost, 1e-9)
    end
    scene:settle(DT, 60)
    assert.is_false(scene.crowd:at(55, 10).partial)
  end)

  it("is blocked by a whole wall, and goes on when that opens", function()
    local scene, agents = throng(EIGHT_WAY)
    scene.grid:fill(35, 1, 1, 20, "#")
    scene:settle(DT, 5)
    assert.equal(#agents, count(agents, "blocked"))
    scene.grid:fill(35, 1, 1, 20, ".")
    scene:settle(DT, 30)
    assert.equal(#agents, count(agents, "arrived"))
  end)

  local function chase()
    local quarry
    local scene, agents = throng(EIGHT_WAY, function(scene)
      quarry = quarry or pathfind.agent(scene.grid, 40, 10, { speed = 2 })
      return quarry
    end)
    quarry:setTarget(58, 18)
    return scene, agents, quarry
  end

  it("chases a quarry without a search for each of its steps, and idles when it is gone", function()
    local scene, agents, quarry = chase()
    local plans = agents[1].plans
    for _ = 1, 30 do
      quarry:update(DT)
      scene:update(DT)
    end
    assert.equal(plans, agents[1].plans)
    quarry:release()
    scene:settle(DT, 5)
    assert.equal(#agents, count(agents, "idle"))
  end)

  it("keeps after a quarry that outruns it", function()
    for _, width in ipairs { 2, 10 } do
      local scene = Scene.open(700, 8, EIGHT_WAY)
      local quarry, agents = pathfind.agent(scene.grid, 20, 4, { speed = 4.5 }), block(scene, 1, 3, width, 4)
      for _, agent in ipairs(agents) do
        agent:setTarget(quarry)
      end
      scene.crowd:update(20)
      quarry:setTarget(700, 4)
      while quarry:update(DT) ~= "arrived" do
        scene.crowd:update(DT)
        if quarry.x > 100 then assert(count(agents, "arrived") + count(agents, "blocked") == 0) end
      end
    end
  end)

  it("carries on the same from a save", function()
    local scene, _, quarry = chase()
    local game = { crowd = scene.crowd, quarry = quarry }
    local copy = game
    for frame = 1, 150 do
      if frame % 20 == 1 then copy = pathfind.load(pathfind.save(copy)) end
      for _, each in ipairs { game, copy } do
        each.quarry:update(DT)
        each.crowd:update(DT)
      end
    end
    assert.same(game.crowd:getWorldPositions(), copy.crowd:getWorldPositions())
  end)
end)

describe("hundreds at a narrow place #long", function()
  it("settle in a solid block, although the door has mixed them up", function()
    local scene = Scene.open(64, 24, RULES["8-way"])
    scene.grid:fill(28, 1, 2, 24, "#")
    scene.grid:fill(28, 11, 2, 3, ".")
    local agents = block(scene, 2, 4, 18, 18)
    for _, agent in ipairs(agents) do
      agent:setTarget(agent.x + 40, agent.y)
    end
    scene.crowd:update(800 / SPEED)
    assert.equal(#agents, count(agents, "arrived"))
  end)

  it("go both ways through a corridor in long turns, and none gives up", function()
    local scene = Scene.open(80, 30)
    scene.grid:fill(38, 1, 6, 30, "#")
    scene.grid:fill(38, 15, 6, 1, ".")
    for _, side in ipairs { { 2, { 70, 3 } }, { 48, { 10, 28 } } } do
      for _, agent in ipairs(block(scene, side[1], 14, 32, 3)) do
        agent:setTarget(side[2])
      end
    end
    for _ = 1, 400 / SPEED / DT do
      scene.crowd:update(DT)
    end
    assert.is_true(scene:isAtRest())
    assert.equal(2 * 96, #scene.crowd:near(70, 3, 11) + #scene.crowd:near(10, 28, 11))
  end)

  it("keep a lane open for those who come out of a corridor", function()
    local scene = Scene.open(130, 60)
    scene.grid:fill(50, 1, 6, 60, "#")
    scene.grid:fill(50, 30, 6, 1, ".")
    local agents = {}
    for _, side in ipairs { { 5, { 115, 12 } }, { 65, { 12, 48 } } } do
      for _, agent in ipairs(block(scene, side[1], 26, 30, 10)) do
        agent:setTarget(side[2])
        agents[#agents + 1] = agent
      end
    end
    scene.crowd:update(1100 / SPEED)
    assert.equal(600, count(agents, "arrived"))
  end)
end)

describe("thousands that set off together #long", function()
  local function sent()
    local crowd, agents = pathfind.crowd(pathfind.grid(20, 3000)), {}
    for y = 1, 3000 do
      agents[y] = crowd:agent(1, y, { speed = SPEED })
      agents[y]:setTarget(11, y)
    end
    return crowd, agents
  end

  it("end their steps in different frames, and lose less than a step by that", function()
    local crowd, agents = sent()
    local most, arrived = 0, 0
    for _ = 1, 11 / SPEED * 60 do
      crowd:update(1 / 60)
      local now = count(agents, "arrived")
      most, arrived = math.max(most, now - arrived), now
    end
    assert.equal(#agents, arrived)
    assert.is_true(most <= 1024)
  end)

  it("all make their step in a turn", function()
    local crowd, agents = sent()
    crowd:step()
    assert.equal(2, agents[#agents].x)
  end)
end)
