local Random = require "spec.support.random"
local drawn = require "spec.support.drawn"
local movers = require "spec.support.movers"
local pathfind = require "pathfind"

local FRAME, distance, walk = movers.FRAME, movers.distance, movers.walk
local BEND = "........ .######. ......#. ......#."

describe("a lone mover", function()
  it("walks its route at its speed, and ends exactly on its target", function()
    local grid = drawn.grid(BEND)
    local mover = pathfind.mover(grid, 3.3, 3.1, { speed = 3.7 })
    assert.is_true(mover:setTarget(7.55, 3.3))
    local length = pathfind.route(grid, 3.3, 3.1, 7.55, 3.3, { radius = 0.4 }).length
    assert.near(length, mover:getRoute().length, 1e-9)
    assert.near(length / 3.7, walk(grid, mover), FRAME)
    assert.same({ 7.55, 3.3, false, 1 }, { mover.x, mover.y, mover.partial, mover.plans })
    assert.same({ "arrived", false }, { mover:update(1) })
    assert.same({ 0, 0 }, { mover:getVelocity() })
  end)

  it("gets as far in one long update as in many short ones", function()
    local grid = drawn.grid(BEND)
    local long, short = pathfind.mover(grid, 3.5, 3.5), pathfind.mover(grid, 3.5, 3.5)
    long:setTarget(7.5, 3.5)
    short:setTarget(7.5, 3.5)
    long:update(9)
    for _ = 1, 900 do
      short:update(0.01)
    end
    assert.near(0, distance(long, short.x, short.y), 1e-6)
    assert.equal("arrived", (long:update(1e300)))
  end)

  it("works in world units", function()
    local mover = pathfind.mover(pathfind.grid(9, 9, { cellSize = { 32, 16 }, isometric = true }), 0, 30)
    assert.near(0.4 * 32 / math.sqrt(2), mover.radius, 1e-9)
    mover.speed = 20
    mover:setTarget(30, 70)
    assert.equal("arrived", (mover:update(10)))
    assert.same({ 30, 70 }, { mover:getWorldPosition() })
  end)

  it("searches once for an order that is repeated, or moves within a cell", function()
    local grid = drawn.grid(BEND)
    local mover = pathfind.mover(grid, 3.5, 3.5, { speed = 4 })
    walk(grid, mover, function(frame) assert(mover:setTarget(7.5, 3.2 + math.min(frame, 30) / 100)) end)
    assert.same({ 3.5, 1 }, { mover.y, mover.plans })
  end)

  it("is blocked until a way opens, and goes round what is built in its way", function()
    local grid = drawn.grid "...#... ...#... ...#..."
    local mover = pathfind.mover(grid, 0.5, 0.5, { speed = 4 })
    assert.same({ nil, "unreachable" }, { mover:setTarget(6.5, 0.5) })
    assert.same({ "blocked", 0.5 }, { mover:update(1), mover.x })
    grid:fill(4, 1, 1, 3, ".")
    assert.is_true(walk(grid, mover, function(frame) grid:setBlocked(4, 1, frame > 30) end) < 2)
    assert.same({ nil, "outside" }, { mover:setTarget(-3, 1) })
    assert.is_true(mover:setTarget(-3, 1, { closest = true }))
    walk(grid, mover)
    assert.is_true(mover.partial and mover.x < 0.5)
  end)

  it("gets out of a building that is put on it", function()
    local grid = pathfind.grid(9, 9)
    local mover = pathfind.mover(grid, 4.2, 4.5)
    grid:fill(3, 3, 5, 5, "#")
    mover:update(FRAME)
    assert.near(0, distance(mover, 1.6, 4.5), 1e-6)
  end)

  it("takes no gap that is too narrow, and passes one of its own width", function()
    local grid = drawn.grid "....#.... ......... ....#.... ....#...."
    assert.same({ nil, "unreachable" }, { pathfind.mover(grid, 1, 3, { radius = 0.6 }):setTarget(8, 3) })
    for _, target in ipairs { { 8.5, 3.5 }, pathfind.field(grid, { { 9, 4 } }) } do
      local mover = pathfind.mover(grid, 3.5, 3.5, { radius = 0.5, speed = 3.7 })
      mover:setTarget(target)
      assert.is_true(walk(grid, mover) < 2.5)
    end
  end)

  it("goes round dear ground, and is slowed by it with terrainSpeed", function()
    local grid = drawn.grid ".~~. ...."
    local mover = pathfind.mover(grid, 0.5, 0.5, { terrainSpeed = true })
    mover:setTarget(3.5, 0.5)
    assert.is_true(walk(grid, mover) < 5)
    grid:fill(1, 2, 4, 1, "#")
    mover:setTarget(0.5, 0.5)
    assert.near(11, walk(grid, mover), 0.05)
  end)

  it("finishes a link that it has begun, by route or by field", function()
    local grid = drawn.grid "..#.."
    grid:link(2, 1, 4, 1, { cost = 4 })
    for _, target in ipairs { { 4.5, 0.5 }, pathfind.field(grid, { { 5, 1 } }) } do
      local mover = pathfind.mover(grid, 0.5, 0.5)
      mover:setTarget(target)
      mover:update(2)
      assert.near(0.25, select(5, mover:getLink()), 1e-9)
      mover:stop()
      mover:update(9)
      assert.same({ 3.5, 0.5, "idle" }, { mover.x, mover.y, mover.state })
    end
  end)

  it("stops within range, and in sight if asked", function()
    local grid = drawn.grid "......... ....#.... ....#...."
    local archer = pathfind.mover(grid, 0.5, 2.5, { within = 4, speed = 5 })
    archer:setTarget(5.5, 2.5)
    walk(grid, archer)
    assert.near(4, distance(archer, 5.5, 2.5), 1e-6)
    archer:setTarget(5.5, 2.5, { sight = true })
    walk(grid, archer)
    assert.is_true(grid:lineOfSight(archer, 6, 3) and distance(archer, 5.5, 2.5) <= 4.001)
  end)

  it("follows a field to its new goals", function()
    local grid = drawn.grid(BEND)
    local field, mover = pathfind.field(grid, { { 8, 4 } }), pathfind.mover(grid, 3.5, 3.5, { speed = 5 })
    mover:setTarget(field)
    walk(grid, mover)
    assert.same({ 8, 4 }, { mover:getCell() })
    field:setGoals { { 1, 4 } }
    assert.equal("moving", (mover:update(FRAME)))
    assert.is_true(mover:getRoute().length > 9)
    walk(grid, mover)
    assert.same({ 0, 1, 4 }, { mover.plans, mover:getCell() })
  end)

  it("chases another to its rim, keeps pace, and turns idle when that is gone", function()
    local grid = drawn.grid(BEND)
    local dog, master = pathfind.mover(grid, 3.5, 3.5, { speed = 4 }), pathfind.mover(grid, 3.5, 0.5)
    dog:setTarget(master, { within = 0.5 })
    walk(grid, dog)
    assert.near(1.3, distance(dog, master.x, master.y), 1e-6)
    master:setTarget(7.5, 0.5)
    walk(grid, master, function() assert.equal("arrived", (dog:update(FRAME))) end)
    assert.near(1.3, distance(dog, master.x, master.y), 0.1)
    master:release()
    assert.equal("idle", (dog:update(FRAME)))
  end)

  it("changes its velocity no faster than its acceleration, and brakes in time", function()
    local grid = pathfind.grid(20, 3)
    local mover, speed = pathfind.mover(grid, 1, 1, { speed = 4, acceleration = 8 }), 0
    mover:setTarget(11, 1)
    local time = walk(grid, mover, function()
      assert.is_true(math.abs(mover:getVelocity() - speed) <= 8 * FRAME + 1e-9 and mover.x <= 11 + 1e-9)
      speed = mover:getVelocity()
    end)
    assert.near(3, time, 0.1)
  end)

  it("is knocked back along walls", function()
    local mover = pathfind.mover(drawn.grid "...#. ...#. ...#.", 0.5, 0.5)
    mover:push(100, 1)
    mover:update(FRAME)
    assert.near(0, distance(mover, 2.6, 1.5), 1e-6)
    mover:push(-2, 0, 0.5)
    mover:update(0.25)
    assert.near(-4, mover:getVelocity(), 1e-6)
    mover:update(9)
    assert.near(0.6, mover.x, 1e-6)
  end)

  it("searches again after setPosition only if that took it off its route", function()
    local grid = drawn.grid(BEND)
    local mover, x, y = pathfind.mover(grid, 3.5, 3.5, { speed = 4 }), 3.5, 3.5
    mover:setTarget(7.5, 3.5)
    walk(grid, mover, function()
      local dx, dy = mover:getVelocity()
      x, y = grid:slide(x, y, dx * FRAME * 0.9, dy * FRAME * 0.9, 0.4)
      mover:setPosition(x, y)
    end)
    assert.equal(1, mover.plans)
    mover:setPosition(3.5, 3.5)
    assert.is_true(walk(grid, mover) > 3)
    assert.same({ nil, "outside" }, { mover:setPosition(-1, 1) })
  end)

  it("refuses bad input", function()
    local grid = pathfind.grid(3, 3)
    for _, name in ipairs { "radius", "speed", "acceleration", "mass", "within" } do
      drawn.raises({ name }, pathfind.mover, grid, 1, 1, { [name] = -1 })
      drawn.raises({ name }, pathfind.mover, grid, 1, 1, { [name] = 0 / 0 })
    end
    drawn.raises({ "hex" }, pathfind.mover, pathfind.grid(3, 3, { hex = "odd-r" }), 1, 1)
    local mover = pathfind.mover(grid, 1, 1)
    drawn.raises({ "dt" }, mover.update, mover, math.huge)
    drawn.raises({ "itself" }, mover.setTarget, mover, mover)
    drawn.raises({ "own grid" }, mover.setTarget, mover, pathfind.field(pathfind.grid(3, 3), {}))
    drawn.raises({ "setPosition" }, function() mover.x = 2 end)
    assert.same({ nil, "blocked" }, { pathfind.mover(grid, 1, 1, { radius = 2 }) })
  end)

  it("arrives in about the time that its route takes, after edits and pushes at any moment", function()
    local first, last = Random.seeds(150)
    for seed = first, last do
      local random, grid = Random.new(seed), pathfind.grid(24, 24, { costs = drawn.COSTS, fill = "." })
      local function edit()
        grid:fill(random:between(1, 23), random:between(1, 23), 2, 1, random:pick { "#", "#", "." })
      end
      local function place() return 1 + random:fraction() * 22, 1 + random:fraction() * 22 end
      for _ = 1, 30 do
        edit()
      end
      local x, y = place()
      local options = { radius = random:pick { 0.1, 0.4, 0.4, 0.5, 0.8 }, speed = 3.7 }
      options.acceleration = random:maybe(0.3, 20)
      local mover = pathfind.mover(grid, x, y, options)
      x, y = place()
      for _ = 1, 60 do
        mover:setTarget(x, y)
        if random:chance(0.3) then edit() end
        if random:chance(0.05) then mover:push(random:between(-2, 2), random:between(-2, 2)) end
        mover:update(random:fraction() / 20)
        movers.checkWalls(grid, mover)
      end
      local route = pathfind.route(grid, mover.x, mover.y, x, y, { radius = mover.radius })
      mover:update(route and route.length / 3.7 * 1.3 + 1.5 or 1)
      assert.equal(route and "arrived" or "blocked", mover.state, "seed " .. seed)
    end
  end)
end)

describe("a mover of radius 0", function()
  it("stays on the map when it is knocked into a corner", function()
    for tenths = 1, 30 do
      local swarm = pathfind.swarm(pathfind.grid(5, 4))
      local mover = swarm:mover(3, tenths / 10, { radius = 0 })
      mover:push(-4, -4)
      swarm:update(0.1)
      assert.is_true(mover.x > 0 and mover.y > 0 and mover.radius == 0)
    end
  end)
end)

describe("a mover as an argument", function()
  it("stands for its position wherever one is asked for", function()
    local grid = pathfind.grid({ "...#.", "....." }, { cellSize = 32 })
    local mover, field = pathfind.mover(grid, 70, 15), pathfind.field(grid, { { 5, 1 } })
    assert.same({ 3, 1 }, { grid:toCell(mover) })
    assert.same({ grid:raycast(70, 15, 150, 15) }, { grid:raycast(mover, 150, 15) })
    assert.same({ grid:slide(70, 15, 90, 5, 4) }, { grid:slide(mover, 90, 5, 4) })
    assert.same({ field:getDirection(70, 15) }, { field:getDirection(mover) })
    assert.same({ 70, 15 }, { pathfind.route(grid, 10, 10, mover):get(2) })
    assert.error_matches(function() mover:push(mover) end, "the push must be")
  end)
end)
