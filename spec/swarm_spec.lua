local Random = require "spec.support.random"
local drawn = require "spec.support.drawn"
local garbage = require "spec.support.garbage"
local movers = require "spec.support.movers"
local pathfind = require "pathfind"

local FRAME, block, distance, settle = movers.FRAME, movers.block, movers.distance, movers.settle

local function open(width, height)
  local grid = pathfind.grid(width, height, { costs = drawn.COSTS, fill = "." })
  return grid, pathfind.swarm(grid)
end

local function shift(list, dx, dy)
  for _, mover in ipairs(list) do
    assert(mover:setTarget(mover.x + dx, mover.y + dy))
  end
end

local function farthest(list, x, y)
  local most = 0
  for _, mover in ipairs(list) do
    most = math.max(most, distance(mover, x, y))
  end
  return most
end

describe("a swarm #long", function()
  it("moves the same whether or not its routes are looked at", function()
    local function play(looks)
      local random, grid = Random.new(5), pathfind.grid(30, 30)
      local swarm, field, list = pathfind.swarm(grid), pathfind.field(grid, { { 15, 15 } }), {}
      local function anywhere() return random:between(1, 29), random:between(1, 29) end
      for i = 1, 20 do
        list[i] = swarm:mover(i + 0.5, 0.5, { speed = 3.7 })
      end
      for frame = 1, 200 do
        local mover = list[random:between(2, #list)]
        if frame % 3 == 0 then mover:setTarget(anywhere()) end
        if frame % 7 == 0 then mover:setTarget(frame % 2 == 0 and field or list[1]) end
        local x, y = anywhere()
        grid:setBlocked(x, y, frame % 4 > 0)
        for _, each in ipairs(looks and list or {}) do
          each:getRoute()
        end
        swarm:update(1 / 20)
      end
      return swarm:getWorldPositions()
    end
    assert.same(play(false), play(true))
  end)

  it("lists its movers in order, while they come and go", function()
    local _, swarm = open(60, 3)
    for x = 1, 50 do
      swarm:mover(x, 1, { team = x % 3 }).data = x
    end
    for mover in swarm:movers() do
      if mover.data % 2 == 0 then swarm:remove(mover) end
      if mover.data < 20 then swarm:mover(mover.data, 2).data = 101 end
    end
    assert.same({ 44, 88, 3 }, { #swarm, #swarm:getWorldPositions(), swarm:getWorldPositions()[3] })
    local near = swarm:near(36, 1, 5, { team = 1 })
    assert.same({ 2, 37, 31 }, { #near, near[1].data, near[2].data })
    drawn.raises({ "swarm:update" }, near[1].update, near[1])
    swarm:release()
    assert.equal("idle", (near[1]:update()))
  end)

  it("keeps that order, and saves exactly, when it is large enough to sort its bodies", function()
    local _, swarm = open(200, 200)
    for i = 1, 10000 do
      local mover = swarm:mover(i * 37 % 199 + 0.5, i * 91 % 197 + 0.5)
      mover:push(1, 0, 9)
      if i % 9 == 0 then swarm:remove(mover) end
    end
    swarm:update(FRAME)
    swarm:near(50, 50, 3)[1]:release()
    local copy = pathfind.load(pathfind.save { swarm })[1]
    swarm:update(FRAME)
    copy:update(FRAME)
    local expected = {}
    for mover in swarm:movers() do
      expected[#expected + 1], expected[#expected + 2] = mover.x, mover.y
    end
    assert.same(expected, swarm:getWorldPositions())
    assert.same(expected, copy:getWorldPositions())
  end)

  it("can be saved with a mover at a speed that is almost 0", function()
    local _, swarm = open(9, 3)
    shift(block(swarm, 1, 2, 1, 1, { speed = 1e-320 }), 7, 0)
    shift(block(swarm, 2, 2, 1, 1), -1, 0)
    swarm:update(1)
    assert.same(swarm:getWorldPositions(), pathfind.load(pathfind.save { swarm })[1]:getWorldPositions())
  end)

  it("lets two pass head on, hardly slowed", function()
    local grid, swarm = open(20, 5)
    shift(block(swarm, 2, 3, 1, 1), 15, 0)
    shift(block(swarm, 17, 3, 1, 1), -15, 0)
    settle(grid, swarm, 15 / 3.7 + 0.3)
  end)

  it("has one back out of a corridor for another", function()
    local grid = drawn.grid "...######... ............ ...######..."
    local swarm = pathfind.swarm(grid)
    shift(block(swarm, 1, 2, 1, 1), 11, 0)
    shift(block(swarm, 12, 2, 1, 1), -11, 0)
    settle(grid, swarm, 10)
  end)

  it("gets one round a narrow bend in which another is at rest", function()
    local grid = drawn.grid "....... ######. ######. ....... ....###"
    local swarm = pathfind.swarm(grid)
    swarm:mover(6.5, 3.5, { speed = 4 }):setTarget(6.5, 3.5)
    local walker = swarm:mover(0.5, 0.5, { speed = 4 })
    walker:setTarget(0.5, 4.5)
    settle(grid, swarm, 20)
    assert.same({ 0.5, 4.5 }, { walker.x, walker.y })
  end)

  for door, limit in pairs { [1] = 90, [2] = 50, [4] = 35 } do
    it(("gets two groups through a door %d wide, at uneven frame times"):format(door), function()
      local grid, swarm = open(41, 16)
      local random = Random.new(door)
      grid:fill(21, 1, 1, 16, "#")
      grid:fill(21, 7, 1, door, ".")
      for x = 4, 12, 2 do
        for y = 4, 12, 2 do
          shift(block(swarm, x, y, 1, 1), 26, 0)
          shift(block(swarm, x + 26, y, 1, 1), -26, 0)
        end
      end
      settle(grid, swarm, limit, function() return random:fraction() / 8 end)
    end)
  end

  for _, kind in ipairs { "position", "field", "mover" } do
    it("packs round one " .. kind .. " that is ordered in every frame, and comes to rest", function()
      local grid, swarm = open(50, 30)
      grid:fill(20, 8, 1, 14, "#")
      local list = block(swarm, 2, 10, 10, 10)
      local target = kind == "field" and pathfind.field(grid, { { 36, 16 } })
        or kind == "mover" and swarm:mover(35.5, 15.5)
        or { 35.5, 15.5 }
      settle(grid, swarm, 16, function()
        for _, mover in ipairs(list) do
          mover:setTarget(target)
        end
      end)
      assert.is_true(farthest(list, 35.5, 15.5) < 6.5)
    end)
  end

  it("brings most of a large pack within range", function()
    local grid, swarm = open(50, 30)
    for _, mover in ipairs(block(swarm, 1, 1, 10, 10)) do
      mover:setTarget(35, 15, { within = 6 })
    end
    settle(grid, swarm, 12)
    assert.is_true(#swarm:near(35, 15, 6.1) > 85)
  end)

  it("keeps a large pack beyond a distance", function()
    local grid, swarm = open(50, 30)
    for _, mover in ipairs(block(swarm, 1, 1, 10, 10)) do
      mover:setTarget(35, 15, { within = 6, beyond = 2 })
    end
    settle(grid, swarm, 18)
    assert.equal(0, #swarm:near(35, 15, 1.9))
  end)

  it("brings a large group to its places in the time of the walk", function()
    local grid, swarm = open(50, 30)
    assert(swarm:send(block(swarm, 1, 1, 10, 10), 35, 15))
    settle(grid, swarm, 10.5)
    for mover in swarm:movers() do
      assert.is_true(distance(mover, mover:getTarget()) < 0.1)
    end
  end)

  it("brings a large pack to rest among walls that leave no room for a disc", function()
    local grid, swarm = open(60, 6)
    local list = block(swarm, 1, 1, 50, 6)
    for _, mover in ipairs(list) do
      mover:setTarget(58, 3)
    end
    swarm:update(10)
    settle(grid, swarm, 5)
    assert.is_true(farthest(list, 58, 3) < 45)
  end)

  it("brings a small pack to rest soon at the end of a corridor", function()
    local grid, swarm = open(30, 2)
    local list = block(swarm, 1, 1, 6, 2)
    for _, mover in ipairs(list) do
      mover:setTarget(29.5, 1.5)
    end
    settle(grid, swarm, 9)
    assert.is_true(farthest(list, 29.5, 1.5) < 7)
  end)

  describe("in a winding corridor", function()
    local WINDING = [[
      ......#...#...#
      #.###.#.#.#.#.#
      #.###...#...#..
    ]]

    local function arrive(trips, limit)
      local grid = drawn.grid(WINDING, { diagonal = true })
      local swarm, list = pathfind.swarm(grid), {}
      for i, trip in ipairs(trips) do
        list[i] = swarm:mover(trip[1] - 0.5, trip[2] - 0.5, { speed = 3.7 })
        list[i]:setTarget(trip[3] - 0.5, trip[4] - 0.5)
      end
      settle(grid, swarm, limit)
      for _, mover in ipairs(list) do
        assert.is_true(distance(mover, mover:getTarget()) < 0.1)
      end
    end

    it("has one back out round the bends", function() arrive({ { 1, 1, 15, 3 }, { 15, 3, 1, 1 } }, 30) end)

    it(
      "has two whose places lie beyond each other pass at a fork",
      function() arrive({ { 5, 1, 8, 2 }, { 10, 2, 6, 2 } }, 30) end
    )
  end)

  it("gets one past two that rest at the end of a long dead end", function()
    local grid, swarm = open(60, 3)
    grid:fill(4, 1, 57, 1, "#")
    grid:fill(4, 3, 57, 1, "#")
    shift(block(swarm, 57, 2, 2, 1), 0, 0)
    shift(block(swarm, 50, 2, 1, 1), 10, 0)
    settle(grid, swarm, 110)
    for mover in swarm:movers() do
      assert.is_true(distance(mover, mover:getTarget()) < 0.1)
    end
  end)

  for _, kind in ipairs { "position", "field" } do
    it("brings 60 through a maze one mover wide, each to its own " .. kind, function()
      local first, last = Random.seeds(3)
      for seed = first, last do
        local random = Random.new(seed)
        local grid = movers.maze(41, random)
        local swarm, starts, goals = pathfind.swarm(grid), {}, {}
        for x, y in pathfind.nearby(grid, 2, 2) do
          starts[#starts + 1], goals[#goals + 1] = { grid:toWorld(x, y) }, { x, y }
        end
        for _ = 1, 60 do
          local mover = swarm:mover(table.remove(starts, random:between(1, #starts)), { speed = 3.7 })
          mover.data = table.remove(goals, random:between(1, #goals))
          mover:setTarget(
            kind == "field" and pathfind.field(grid, { mover.data }) or { grid:toWorld(mover.data) }
          )
        end
        swarm:update(12)
        local copy = pathfind.load(pathfind.save { swarm })[1]
        swarm:update(5)
        copy:update(5)
        assert.same(swarm:getWorldPositions(), copy:getWorldPositions())
        settle(grid, swarm, 240, function() return 0.7 end)
        for mover in swarm:movers() do
          assert.same(mover.data, { mover:getCell() }, "seed " .. seed)
        end
      end
    end)
  end

  for _, kind in ipairs { "pack", "group" } do
    it(("brings a %s to rest in a maze, with or without acceleration"):format(kind), function()
      for seed = 1, 12 do
        local grid = movers.maze(21, Random.new(seed))
        local swarm, list = pathfind.swarm(grid), {}
        local options = { speed = 3.7, acceleration = seed % 2 == 0 and 12 or nil }
        for y = 2, 20, 4 do
          for x = 2, 20, 4 do
            list[#list + 1] = swarm:mover(x - 0.5, y - 0.5, options)
            list[#list]:setTarget(9.5, 9.5)
          end
        end
        if kind == "group" then assert(swarm:send(list, 9.5, 9.5)) end
        settle(grid, swarm, 40)
        for _, mover in ipairs(list) do
          assert.equal("arrived", mover.state, "seed " .. seed)
        end
      end
    end)
  end

  it("lets the first of a pack brake onto its target", function()
    for _, acceleration in ipairs { 4, 12, 30 } do
      local grid, swarm = open(40, 20)
      for _, mover in ipairs(block(swarm, 2, 8, 4, 5, { speed = 3.7, acceleration = acceleration })) do
        mover:setTarget(24.5, 9.5)
      end
      local walk = 20 / 3.7 + 3.7 / acceleration
      swarm:update(walk + 0.5)
      assert.equal("arrived", swarm:near(24.5, 9.5, 0.1)[1].state)
      settle(grid, swarm, walk)
    end
  end)

  it("has two whose fields end beyond each other pass at a fork", function()
    for speed = 2.5, 6, 0.3 do
      local grid, swarm = open(12, 2)
      grid:fill(1, 2, 12, 1, "#")
      grid:set(9, 2, ".")
      local west, east = swarm:mover(3.5, 0.5, { speed = speed }), swarm:mover(11.5, 0.5, { speed = speed })
      west:setTarget(pathfind.field(grid, { { 5, 1 } }))
      east:setTarget(pathfind.field(grid, { { 4, 1 } }))
      settle(grid, swarm, 60 / speed)
      assert.same({ 5, 4 }, { west:getCell(), (east:getCell()) })
    end
  end)

  describe("in a stalemate", function()
    --- Two that would have to pass each other in a corridor with no side passage.
    local function deadlock()
      local grid, swarm = open(30, 1)
      local east, west = swarm:mover(10.5, 0.5, { speed = 3.7 }), swarm:mover(20.5, 0.5, { speed = 3.7 })
      east:setTarget(29.5, 0.5)
      west:setTarget(0.5, 0.5)
      settle(grid, swarm, 90, function() west:setTarget(0.5, 0.5) end)
      assert.equal("blocked", west.state)
      return grid, swarm, east, west
    end

    it("gives up, and goes on when the other is removed", function()
      local grid, swarm, east, west = deadlock()
      swarm:remove(east)
      settle(grid, swarm, 10)
      assert.same({ "arrived", 0.5 }, { west.state, west.x })
    end)

    it("goes on when the other leaves, also after a save", function()
      local _, swarm, east, west = deadlock()
      local copy = pathfind.load(pathfind.save { swarm = swarm, east = east, west = west })
      for _, game in ipairs { { swarm = swarm, east = east, west = west }, copy } do
        game.swarm:update(1)
        assert.equal("blocked", game.west.state)
        game.east:setPosition(0.5, 0.5)
        game.east:stop()
        game.swarm:update(15)
        assert.is_true(game.west.x < 2)
      end
      assert.same(swarm:getWorldPositions(), copy.swarm:getWorldPositions())
    end)

    it("goes on when the game lets a guard make way", function()
      local grid, swarm = open(40, 21)
      grid:fill(20, 1, 1, 21, "#")
      grid:set(20, 11, ".")
      local guard = swarm:mover(19.5, 10.5, { speed = 3.7, pinned = true })
      local mover = swarm:mover(2.5, 4.5, { speed = 3.7 })
      mover:setTarget(pathfind.field(grid, { { 34, 11 } }))
      settle(grid, swarm, 60, function() return 0.1 end)
      assert.equal("blocked", mover.state)
      guard.pinned = false
      swarm:update(30)
      assert.same({ 34, 11 }, { mover:getCell() })
    end)

    it("comes to rest though three groups need one dead end", function()
      local grid, swarm = open(24, 1)
      for i, mover in ipairs(block(swarm, 10, 1, 12, 1)) do
        mover:setTarget(i % 3 * 2 + 0.5, 0.5)
      end
      settle(grid, swarm, 300)
    end)

    it("does not give up at the back of a queue that drains slowly", function()
      local grid, swarm = open(120, 11)
      grid:fill(1, 1, 100, 5, "#")
      grid:fill(1, 7, 100, 5, "#")
      local list = block(swarm, 1, 6, 80, 1)
      table.insert(list, (swarm:mover(80.5, 5.5, { speed = 0.15, mass = 10 })))
      for i, mover in ipairs(list) do
        mover:setTarget(105.5 + i % 14, 0.5 + 2 * math.floor(i / 14))
      end
      settle(grid, swarm, 400, function()
        assert.are_not.equal("blocked", list[1].state)
        return 0.5
      end)
    end)

    it("does not give up on a quarry that keeps its distance", function()
      local _, swarm = open(300, 1)
      local quarry, chaser = swarm:mover(8, 0.5, { speed = 3.7 }), swarm:mover(1, 0.5, { speed = 3.7 })
      quarry:setTarget(299, 0.5)
      chaser:setTarget(quarry)
      swarm:update(75)
      assert.near(7, quarry.x - chaser.x, 0.5)
    end)
  end)

  it("lets a chaser with acceleration keep up with a quarry of its own speed", function()
    local _, swarm = open(90, 3)
    local quarry = swarm:mover(8, 1.5, { speed = 4 })
    local chaser = swarm:mover(1, 1.5, { speed = 4, acceleration = 20 })
    quarry:setTarget(89, 1.5)
    chaser:setTarget(quarry)
    swarm:update(15)
    assert.near(7.4, quarry.x - chaser.x, 0.3)
  end)

  it("brings movers as wide as a cell through scattered walls", function()
    local first, last = Random.seeds(6)
    for seed = first, last do
      local random, grid, swarm = Random.new(seed), open(24, 24)
      for _ = 1, 150 do
        grid:set(random:between(1, 24), random:between(1, 24), "#")
      end
      for _ = 1, 12 do
        local mover = swarm:mover(random:between(1, 23), random:between(1, 23), { radius = 0.5, speed = 3.7 })
        mover:setTarget(random:between(1, 24) - 0.5, random:between(1, 24) - 0.5, { closest = true })
      end
      swarm:update(60)
      settle(grid, swarm, 1)
    end
  end)

  it("closes up a pack when the one on the target leaves", function()
    local grid, swarm = open(20, 9)
    for _, mover in ipairs(block(swarm, 1, 3, 3, 3)) do
      mover:setTarget(14, 5)
    end
    settle(grid, swarm, 10)
    swarm:near(14, 5, 1)[1]:release()
    settle(grid, swarm, 5)
    assert.is_true(#swarm:near(14, 5, 0.4) == 1)
  end)

  it("sends a group to places of their own, arranged as it was", function()
    local grid, swarm = open(40, 20)
    grid:fill(33, 1, 1, 18, "#")
    local list = block(swarm, 2, 6, 6, 6)
    settle(grid, swarm, 13, function() assert(swarm:send(list, 31, 9)) end)
    for _, mover in ipairs(list) do
      assert.is_true(mover.x < 32 and distance(mover, mover:getTarget()) < 0.1)
    end
    assert.is_true(list[1].x < list[6].x and list[1].y < list[31].y and farthest(list, 31, 9) < 4.5)
    drawn.raises({ "twice" }, swarm.send, swarm, { list[1], list[1] }, 1, 1)
  end)

  it("moves apart those that are put on one spot", function()
    local grid, swarm = open(20, 20)
    for _ = 1, 60 do
      swarm:mover(10, 10, { speed = 4 })
    end
    swarm:update(6)
    settle(grid, swarm, 6)
  end)

  it("has those at rest make way for their own team only", function()
    local grid = drawn.grid "...#... ....... ...#..."
    local swarm = pathfind.swarm(grid)
    local guard, thief = swarm:mover(3.5, 1.5, { team = 1 }), swarm:mover(0.5, 1.5, { speed = 3 })
    guard:setTarget(3.5, 1.5)
    thief:setTarget(6.5, 1.5)
    settle(grid, swarm, 3)
    assert.same({ "blocked", 3.5 }, { thief.state, guard.x })
    guard.team = 0
    swarm:update(15)
    assert.same({ "arrived", 6.5, 3.5 }, { thief.state, thief.x, guard.x })
  end)

  it("goes round a line of pinned movers", function()
    local grid, swarm = open(20, 20)
    local line = block(swarm, 10, 1, 1, 17, { pinned = true })
    shift(block(swarm, 3, 4, 1, 1), 14, 0)
    settle(grid, swarm, 14)
    assert.same({ 9.5, 3.5 }, { line[4]:getWorldPosition() })
  end)

  it("has a pushed mover shove others, the heavy ones less", function()
    local function shoved(mass)
      local _, swarm = open(20, 1)
      local ram, other = swarm:mover(1, 0.5), swarm:mover(2, 0.5, { mass = mass })
      ram:push(4, 0)
      swarm:update(FRAME)
      assert.is_true(movers.overlap(swarm) <= 0.15)
      return other.x - 2
    end
    assert.near(3.8, shoved(1), 0.05)
    assert.is_true(shoved(10) < 1)
  end)

  it("takes a link both ways", function()
    local grid, swarm = open(21, 7)
    grid:fill(11, 1, 1, 7, "#")
    grid:link(9, 4, 13, 4)
    shift(block(swarm, 2, 3, 3, 3), 16, 0)
    shift(block(swarm, 18, 3, 3, 3), -16, 0)
    settle(grid, swarm, 20)
  end)

  it("makes no garbage", function()
    local _, swarm = open(40, 20)
    local positions, options = {}, { into = {} }
    shift(block(swarm, 1, 1, 8, 8), 30, 10)
    local function frame()
      swarm:update(FRAME)
      swarm:getWorldPositions(positions)
      swarm:near(5, 5, 99, options)
    end
    assert.is_true(garbage(100, frame) <= 0)
  end)

  it("brings all sizes and speeds home among walls, at any frame time", function()
    local first, last = Random.seeds(12)
    for seed = first, last do
      local random, grid, swarm = Random.new(seed), open(32, 32)
      for y = 4, 28, 8 do
        for x = 4, 28, 8 do
          grid:fill(x, y, random:between(1, 3), random:between(1, 3), "#")
        end
      end
      for y = 1.5, 30, 8 do
        for x = 1.5, 30, 3 do
          local options = {
            radius = random:pick { 0.2, 0.4, 0.45, 0.9 },
            speed = 3 + random:fraction() * 3,
            mass = random:between(1, 2),
            acceleration = random:maybe(0.2, 30),
          }
          assert(swarm:mover(x, y, options):setTarget(random:between(2, 30), random:between(2, 30)))
        end
      end
      local passed, problem = pcall(
        settle,
        grid,
        swarm,
        40,
        function() return random:pick { 0, FRAME, 0.1, 0.7 } end
      )
      assert(passed, ("seed %d: %s"):format(seed, problem))
    end
  end)
end)
