local Scene = require "spec.support.crowds"
local garbage = require "spec.support.garbage"
local pathfind = require "pathfind"

local function members(crowd)
  local list = {}
  for agent in crowd:agents() do
    list[#list + 1] = agent
  end
  return list
end

describe("a crowd", function()
  local grid, crowd
  before_each(function()
    grid = pathfind.grid({ "......", ".....#" }, { cellSize = 10 })
    crowd = pathfind.crowd(grid)
  end)

  it("holds the very agents that it gave out, in order", function()
    crowd:agent(3, 1).data = "first"
    local second = crowd:agent(1, 2)
    collectgarbage()
    assert.equal(2, #crowd)
    assert.equal("first", crowd:at(3, 1).data)
    assert.equal(second, members(crowd)[2])
    assert.is_nil(crowd:at(2, 2))
    assert.is_nil(crowd:at(0, 0))
    assert.same({ 25, 5, 5, 15 }, crowd:getWorldPositions())
    assert.same({ 25, 5, 5, 15 }, crowd:getWorldPositions { 1, 2, 3, 4, 5, 6 })
    assert.equal("pathfind.crowd (2 agents)", tostring(crowd))
  end)

  it("says why an agent cannot be put somewhere", function()
    local agent = crowd:agent(1, 1)
    crowd:agent(3, 1, { profile = grid:profile { size = 2 } })
    for reason, cell in pairs { occupied = { 4, 2 }, blocked = { 6, 2 }, outside = { 7, 1 } } do
      assert.same({ nil, reason }, { crowd:agent(cell) })
      assert.same({ nil, reason }, { agent:teleport(cell) })
    end
    assert.equal(2, #crowd)
    assert.is_true(agent:teleport(1, 1))
  end)

  it("lets a removed agent live on alone, and forgets a released one", function()
    local removed, released = crowd:agent(1, 1), crowd:agent(2, 1)
    removed:setTarget(5, 1)
    crowd:remove(removed)
    released:release()
    assert.same({ 0, "idle" }, { #crowd, removed.state })
    assert.truthy(crowd:agent(1, 1))
    removed:setTarget(3, 1)
    assert.equal("arrived", (removed:update(2)))
  end)

  it("leaves its agents alone when it is released", function()
    local agent = crowd:agent(1, 1)
    crowd:release()
    assert.equal("idle", (agent:update()))
    assert.error_matches(function() crowd:update() end, "released")
  end)

  it("can lose agents while they are being listed", function()
    for x = 1, 6 do
      crowd:agent(x, 1)
    end
    local seen = {}
    for agent in crowd:agents() do
      seen[#seen + 1] = agent.x
      if agent.x == 2 then crowd:remove(crowd:at(3, 1)) end
      crowd:remove(agent)
    end
    assert.same({ 1, 2, 4, 5, 6 }, seen)
  end)

  it("names a mistake", function()
    local agent = crowd:agent(1, 1)
    assert.error_matches(function() agent:update() end, "crowd:update")
    assert.error_matches(function() agent:step() end, "crowd:step")
    assert.error_matches(function() agent:setTarget(2, 1, { smooth = true }) end, "lone")
    assert.error_matches(function() crowd:update(-1) end, "dt")
    assert.error_matches(function() crowd:agent(2, 1, { profile = pathfind.grid(6, 2) }) end, "another map")
    assert.error_matches(function() crowd:remove(pathfind.agent(grid, 1, 1)) end, "not in this crowd")
  end)

  it("makes no garbage in an update", function()
    crowd:agent(1, 1):setTarget(6, 1)
    local into = crowd:getWorldPositions()
    local function frame()
      crowd:update(1 / 60)
      crowd:getWorldPositions(into)
    end
    assert.is_true(garbage(20, frame) <= 0)
  end)
end)

describe("the agents of a crowd", function()
  it("follow nose to tail, a cell a tick", function()
    local scene = Scene.open(8, 1)
    for x = 1, 3 do
      scene:add(x, 1, { x + 5, 1 })
    end
    assert.equal(5, scene:settle(1, 5))
  end)

  it("turn as a ring where there is no free cell", function()
    local scene, ring = Scene.open(2, 2), { { 1, 1 }, { 2, 1 }, { 2, 2 }, { 1, 2 } }
    for i, cell in ipairs(ring) do
      scene:add(cell[1], cell[2], ring[i % 4 + 1])
    end
    assert.equal(1, scene:settle(0.25, 1))
  end)

  it("arrive at the same time as lone ones, at any dt", function()
    for _, dt in ipairs { 1 / 60, 0.25, 3, 1e300 } do
      local scene = Scene.open(13, 1)
      scene:add(1, 1, { 13, 1 }, { speed = 4 })
      assert.near(math.max(3, dt), scene:settle(dt, 4), 1e-9)
    end
  end)

  it("take a cheapest way when nobody is in it", function()
    local scene = Scene.new { ".~...", "...~." }
    scene:add(1, 1, { 5, 2 }, { terrainSpeed = true })
    assert.equal(7, scene:settle(1, 7))
  end)

  it("overtake slower ones", function()
    local scene = Scene.open(30, 3)
    scene:add(3, 2, { 30, 2 }, { speed = 0.5 })
    local fast = scene:add(1, 2, { 29, 2 }, { speed = 4 })
    for _ = 1, 100 do
      scene:update(0.1)
    end
    assert.equal("arrived", fast.state)
  end)

  it("freeze in mid-step at speed 0, are walked round, and go on", function()
    local scene = Scene.open(9, 3)
    local frozen = scene:add(4, 2, { 6, 2 })
    scene:update(0.5)
    frozen.speed = 0
    local walker = scene:add(1, 2, { 9, 2 })
    for _ = 1, 14 do
      scene:update(1)
    end
    assert.near(4.5, frozen.x, 1e-9)
    assert.equal("arrived", walker.state)
    frozen.speed = 1
    assert.equal(1.5, scene:settle(0.5, 2))
  end)

  it("back out together when a wall is built in front of them", function()
    local scene = Scene.open(6, 1)
    local first, second = scene:add(2, 1, { 6, 1 }), scene:add(1, 1, { 5, 1 })
    scene:update(0.75)
    scene.grid:setBlocked(3, 1, true)
    scene:update(0.25)
    assert.same({ 2.5, 1.5 }, { first.x, second.x })
    scene:settle(0.25, 2)
    assert.same({ 2, "blocked", 1, "blocked" }, { first.x, first.state, second.x, second.state })
    scene.grid:setBlocked(3, 1, false)
    scene:settle(0.25, 5)
    assert.equal(0, scene:strays())
  end)

  it("walk out of a wall that is built on them", function()
    local scene = Scene.open(4, 1)
    scene:add(1, 1, { 4, 1 })
    scene:update(1)
    scene.grid:setBlocked(2, 1, true)
    assert.equal(2, scene:settle(1, 2))
  end)

  it("take a cheaper way that opens, and ignore other edits", function()
    local scene = Scene.new { "..#..", "..#..", "..#..", "....." }
    local agent = scene:add(1, 1, { 5, 1 })
    scene.grid:set(3, 1, ".")
    scene:update(1)
    scene.grid:set(3, 4, "#")
    assert.equal(3, scene:settle(1, 3))
    assert.equal(2, agent.plans)
  end)

  it("do not lose heart on a long way round", function()
    local scene = Scene.open(100, 3)
    scene.grid:fill(2, 2, 98, 1, "#")
    scene:add(3, 1, { 3, 3 })
    scene:update(1)
    scene.grid:set(1, 2, "#")
    scene:settle(1, 200)
    assert.equal(0, scene:strays())
  end)

  it("go through a link one by one, both ways", function()
    local scene = Scene.new { "...#...", "...#...", "...#..." }
    scene.grid:link(3, 2, 5, 2, { cost = 2 })
    for y = 1, 3 do
      scene:add(1, y, { 7, y })
      scene:add(7, y, { 1, y })
    end
    scene:settle(0.3, 100)
    assert.equal(0, scene:strays())
  end)

  it("are not pushed off a ledge, or onto a cell that they avoid", function()
    local scene = Scene.new { ".....", "##.##" }
    scene.grid:cut(3, 2, 3, 1, { oneWay = true })
    local idler = scene:add(3, 1)
    scene:add(1, 1, { 4, 1 })
    scene:settle(1, 200)
    assert.equal(1, idler.y)

    scene = Scene.open(5, 3)
    local careful = scene:add(3, 2, { 3, 2 }, { avoid = { { 3, 1 }, { 3, 3 } } })
    scene:add(1, 2, { 5, 2 })
    for _ = 1, 12 do
      scene:update(1)
      assert.is_false(careful.x == 3 and careful.y ~= 2)
    end
    assert.equal(0, scene:strays())
  end)

  it("get a target on which an idler stands, and stop beside a pinned one", function()
    for _, pinned in ipairs { false, true } do
      local scene = Scene.open(5, 3)
      scene:add(4, 2, nil, { pinned = pinned })
      local agent = scene:add(1, 2, { 4, 2 })
      scene:settle(1, 10)
      assert.same({ pinned and 3 or 4, "arrived", pinned }, { agent.x, agent.state, agent.partial })
    end
  end)

  it("spread over the cells within range of one target", function()
    local scene = Scene.open(15, 9)
    for y = 1, 9 do
      scene:add(1, y, { 11, 5 }, { within = 2 })
    end
    scene:settle(1, 40)
    for agent in scene.crowd:agents() do
      assert.is_false(agent.partial)
      assert.is_true((agent.x - 11) ^ 2 + (agent.y - 5) ^ 2 <= 4)
    end
  end)

  it("move up as those on the goal are removed", function()
    local scene = Scene.open(12, 5)
    local field = pathfind.field(scene.grid, { { 9, 3 } })
    for i = 0, 19 do
      scene:add(i % 4 + 1, math.floor(i / 4) + 1):setTarget(field)
    end
    scene:settle(1, 60)
    for _ = 1, 60 do
      local agent = scene.crowd:at(9, 3)
      if agent and agent.state == "arrived" then scene.crowd:remove(agent) end
      scene:update(1)
    end
    assert.equal(0, #scene.crowd)
  end)

  it("follow a field round pinned ones, and to its new goals", function()
    local scene = Scene.open(7, 3)
    local field, agent = pathfind.field(scene.grid, { { 7, 1 } }), scene:add(1, 1)
    scene:add(4, 1, nil, { pinned = true })
    scene:add(4, 2, nil, { pinned = true })
    agent:setTarget(field)
    scene:settle(1, 12)
    assert.same({ 7, 1 }, { agent:getCell() })
    field:setGoals { { 1, 3 } }
    scene:settle(1, 12)
    assert.same({ 1, 3 }, { agent:getCell() })
  end)

  it("surround one that they chase, and turn idle when it is removed", function()
    local scene = Scene.open(12, 7)
    local prey, pack = scene:add(6, 4, { 10, 4 }), {}
    for y = 1, 4 do
      pack[y] = scene:add(1, y, nil, { speed = 1.5 })
      pack[y]:setTarget(prey)
    end
    scene:settle(0.2, 13)
    for _, hunter in ipairs(pack) do
      assert.equal(1, math.abs(hunter.x - 10) + math.abs(hunter.y - 4))
    end
    scene.crowd:remove(prey)
    scene:update(1)
    assert.equal("idle", pack[1].state)
  end)

  it("leave one that they chase in peace, however many they are", function()
    local scene = Scene.open(20, 12)
    local prey = scene:add(14, 6)
    for i = 0, 29 do
      scene:add(i % 3 + 1, math.floor(i / 3) + 1):setTarget(prey)
    end
    scene:settle(1, 80)
    assert.same({ 14, 6, 0 }, { prey.x, prey.y, prey.plans })
  end)

  it("are not upset by an order that is repeated every frame", function()
    local scene = Scene.open(12, 6)
    for y = 1, 6 do
      scene:add(1, y, { 9, 3 })
    end
    scene:settle(1, 30)
    for agent in scene.crowd:agents() do
      assert.is_true(agent:setTarget(9, 3))
      assert.equal("arrived", agent.state)
    end
  end)

  it("pack round a cell although each is pinned once it stands", function()
    local scene = Scene.open(20, 12)
    for i = 0, 29 do
      scene:add(i % 3 + 1, math.floor(i / 3) + 1, { 14, 6 }, { pinned = true })
    end
    scene:settle(1, 100)
    for agent in scene.crowd:agents() do
      assert.equal("arrived", agent.state)
      assert.is_true(math.abs(agent.x - 14) + math.abs(agent.y - 6) <= 7)
    end
  end)

  it("pass in a long corridor, wherever its pocket is", function()
    for _, pocket in ipairs { 2, 150, 599 } do
      for _, idles in ipairs { false, true } do
        local scene = Scene.open(600, 2)
        scene.grid:fill(1, 2, 600, 1, "#")
        scene.grid:set(pocket, 2, ".")
        scene:add(1, 1, { 600, 1 }, { speed = 3 })
        scene:add(idles and 300 or 600, 1, not idles and { 1, 1 } or nil)
        scene:settle(10, 3000)
        assert.equal(0, scene:strays())
      end
    end
  end)

  it("sort themselves into a dead end, from any order", function()
    local scene = Scene.new { "....######", "..........", "....######" }
    for i, depth in ipairs { 3, 6, 1, 5, 2, 4 } do
      scene:add(4 + i, 2, { 4 + depth, 2 })
    end
    scene:settle(1, 600)
    assert.equal(0, scene:strays())
  end)

  it("get round a ring of three that is too tight to turn", function()
    local scene, ring =
      Scene.new({ "..#", "...", "###" }, { hex = "even-r" }), { { 1, 1 }, { 2, 1 }, { 2, 2 } }
    scene.grid:set(1, 2, "#")
    for i, cell in ipairs(ring) do
      scene:add(cell[1], cell[2], ring[i % 3 + 1])
    end
    scene:settle(1, 80)
    assert.equal(0, scene:strays())
  end)

  it("try again after giving up, once there is room", function()
    local scene = Scene.new { ".......", "#######" }
    local east, west = scene:add(1, 1, { 7, 1 }), scene:add(7, 1, { 1, 1 })
    scene:settle(1, 100)
    assert.is_true(east.state == "blocked" or west.state == "blocked")
    scene.grid:set(4, 2, ".")
    scene:settle(1, 40)
    assert.equal(0, scene:strays())
  end)

  it("give the way that lies ahead", function()
    local scene = Scene.open(5, 1)
    local agent = scene:add(1, 1, { 5, 1 })
    scene:update(2)
    assert.same({ 3, 1, 4, 1, 5, 1 }, agent:getPath():toArray())
    agent:stop()
    assert.is_nil(agent:getPath())
  end)

  it("push a line of any length #slow", function()
    local crowd = pathfind.crowd(pathfind.grid(30001, 1))
    for x = 2, 30000 do
      crowd:agent(x, 1)
    end
    local agent = crowd:agent(1, 1)
    agent:setTarget(2, 1)
    crowd:update(1)
    assert.equal("arrived", agent.state)
  end)
end)
