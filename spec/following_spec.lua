-- Agents, crowds and movers that keep their distance, or follow a field with offsets or threats.
local drawn = require "spec.support.drawn"
local movers = require "spec.support.movers"
local pathfind = require "pathfind"

local INTERVALS = { 1 / 60, 1 / 30, 0.05, 1 / 144 }

--- Each makes a unit on a cell, and returns it with the function that moves it on.
local KINDS = {
  ["an agent"] = function(grid, x, y)
    local agent = pathfind.agent(grid, x, y, { speed = 3.7 })
    return agent, function(dt) agent:update(dt) end
  end,
  ["a smooth agent"] = function(grid, x, y)
    local agent = pathfind.agent(grid, x, y, { speed = 3.7, smooth = true })
    return agent, function(dt) agent:update(dt) end
  end,
  ["a member of a crowd"] = function(grid, x, y)
    local crowd = pathfind.crowd(grid)
    return crowd:agent(x, y, { speed = 3.7 }), function(dt) crowd:update(dt) end
  end,
  ["a mover"] = function(grid, x, y)
    local mover = pathfind.mover(grid, x - 0.5, y - 0.5, { speed = 3.7, acceleration = 20 })
    return mover, function(dt) mover:update(dt) end
  end,
  ["a member of a swarm"] = function(grid, x, y)
    local swarm = pathfind.swarm(grid)
    return swarm:mover(x - 0.5, y - 0.5, { speed = 3.7 }), function(dt) swarm:update(dt) end
  end,
}

local function where(unit) return table.concat({ unit:getCell() }, ",") end

--- Plays some seconds of uneven frames, and returns the set of the cells that the unit was on.
local function play(unit, update, seconds, each)
  local trail = {}
  for frame = 1, seconds * 38 do
    if each then each(frame) end
    update(INTERVALS[frame % 4 + 1])
    trail[where(unit)] = true
  end
  return trail
end

local function gap(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2) end

local DEAD_END = [[
  .....#########################
  ..............................
  .....#########################
]]

for name, make in pairs(KINDS) do
  describe(name, function()
    it("walks over one goal to a better one, and comes back when that changes", function()
      local grid, goals = pathfind.grid(20, 1, { diagonal = true }), { { 5, 1 }, { 15, 1 } }
      local field = pathfind.field(grid, goals, { offsets = { 2, -9.5 } })
      local unit, update = make(grid, 1, 1)
      unit:setTarget(field)
      play(unit, update, 6)
      assert.same({ "arrived", "15,1" }, { unit.state, where(unit) })
      field:setGoals(goals, { -20, -9.5 })
      play(unit, update, 6)
      assert.same({ "arrived", "5,1" }, { unit.state, where(unit) })
    end)

    it("does not stop where a field's cost is 0 on the way", function()
      local grid = pathfind.grid(9, 1, { diagonal = true })
      local unit, update = make(grid, 1, 1)
      unit:setTarget(pathfind.field(grid, { { 9, 1 } }, { offsets = { -4 } }))
      play(unit, update, 4)
      assert.same({ "arrived", "9,1" }, { unit.state, where(unit) })
    end)

    it("goes round the cells that its field avoids", function()
      local grid, avoid =
        pathfind.grid(12, 5, { diagonal = true }), { { 6, 1 }, { 6, 2 }, { 6, 3 }, { 6, 4 } }
      local unit, update = make(grid, 1, 2)
      unit:setTarget(pathfind.field(grid, { { 12, 2 } }, { avoid = avoid }))
      local trail = play(unit, update, 6)
      assert.same({ "arrived", "12,2" }, { unit.state, where(unit) })
      assert.is_nil(trail["6,1"] or trail["6,2"] or trail["6,3"] or trail["6,4"])
    end)

    for _, diagonal in ipairs { false, true } do
      it("flees past a threat out of a dead end, and never onto it", function()
        local grid = drawn.grid(DEAD_END, { diagonal = diagonal })
        local unit, update = make(grid, 1, 2)
        unit:setTarget(pathfind.field(grid, { { 3, 2 } }, { flee = 1.5 }))
        assert.is_nil(play(unit, update, 12)["3,2"])
        assert.same({ "arrived", "30,2" }, { unit.state, where(unit) })
      end)
    end

    it("keeps away from a threat that comes after it", function()
      local grid = pathfind.grid(24, 24, { diagonal = true })
      grid:fill(7, 7, 12, 12, 1)
      local hunter, field =
        pathfind.agent(grid, 2, 2, { speed = 2 }), pathfind.field(grid, {}, { flee = true })
      local unit, update = make(grid, 4, 4)
      play(unit, function(dt)
        hunter:setTarget(unit:getCell())
        hunter:update(dt)
        field:setGoals { hunter }
        unit:setTarget(field)
        update(dt)
        assert.is_true(grid:distance(hunter, unit) > 1)
      end, 30)
    end)

    it("stops in a field's ring, from inside it and from outside", function()
      local grid = pathfind.grid(21, 21, { diagonal = true })
      local field = pathfind.field(grid, { { 11, 11 } }, { beyond = 4, within = 5 })
      for _, x in ipairs { 1, 10 } do
        local unit, update = make(grid, x, 11)
        unit:setTarget(field)
        play(unit, update, 4)
        assert.same({ "arrived", x == 1 and "6,11" or "7,11" }, { unit.state, where(unit) })
      end
    end)

    it("backs off from a quarry that comes too near, round a wall, and follows one that leaves", function()
      local grid = pathfind.grid(30, 9, { diagonal = true })
      grid:fill(10, 3, 1, 5, 1)
      local unit, update = make(grid, 8, 5)
      local quarry, updateQuarry = make(grid, 2, 5)
      local rims = unit.radius and 0.8 or 0
      for _, x in ipairs { 9, 2, 28 } do
        quarry:setTarget(x - (unit.radius and 0.5 or 0), 5 - (unit.radius and 0.5 or 0))
        play(unit, function(dt)
          unit:setTarget(quarry, { beyond = 4, within = 6 })
          updateQuarry(dt)
          update(dt)
        end, 12)
        assert.equal("arrived", unit.state)
        assert.is_near(5, gap(unit, quarry) - rims, 1.06)
      end
    end)
  end)
end

describe("a chaser of a large unit", function()
  it("keeps its distance from all of it", function()
    local grid = pathfind.grid(20, 3)
    local giant, agent = pathfind.agent(grid:profile { size = 3 }, 5, 1), pathfind.agent(grid, 8, 2)
    agent:setTarget(giant, { beyond = 3, within = 4, metric = "chebyshev" })
    agent:update(10)
    assert.equal(10, agent.x)
  end)
end)

describe("a member of a crowd on a field", function()
  it("goes round one that is pinned, where its only other step forward is avoided", function()
    local grid = pathfind.grid(5, 5)
    local crowd = pathfind.crowd(grid)
    local agent = crowd:agent(2, 2)
    crowd:agent(3, 2, { pinned = true })
    agent:setTarget(pathfind.field(grid, { { 5, 5 } }, { avoid = { { 2, 3 } } }))
    crowd:update(15)
    assert.same({ "arrived", "5,5" }, { agent.state, where(agent) })
  end)
end)

describe("many that flee together #long", function()
  local threat = { 6, 2 }
  local ROOM = [[
    .........#####################
    ..............................
    ..............................
    .........#####################
  ]]

  it("in a crowd never push each other onto the threat, and come to rest far off", function()
    local grid = drawn.grid(ROOM, { diagonal = true })
    local crowd, field = pathfind.crowd(grid), pathfind.field(grid, { threat }, { flee = 3 })
    crowd:agent(15, 2, { pinned = true })
    for i = 0, 15 do
      crowd:agent(1 + i % 4, 1 + math.floor(i / 4), { speed = 3 + i % 3 }):setTarget(field)
    end
    for frame = 1, 1500 do
      crowd:update(INTERVALS[frame % 4 + 1])
      assert.is_nil(crowd:at(threat))
    end
    for agent in crowd:agents() do
      assert(agent.pinned or (agent.state == "arrived" and agent.x > 20), tostring(agent))
    end
  end)

  it("in a swarm pass the threat, and come to rest far off", function()
    local grid = drawn.grid(ROOM, { diagonal = true })
    local swarm, field = pathfind.swarm(grid), pathfind.field(grid, { threat }, { flee = 3 })
    local flock = movers.block(swarm, 1, 1, 3, 4)
    for _, mover in ipairs(flock) do
      mover:setTarget(field)
    end
    for frame = 1, 600 do
      swarm:update(INTERVALS[frame % 4 + 1])
      assert.equal(0, #swarm:near(5.5, 1.5, 0.5))
    end
    movers.settle(grid, swarm, 4)
    for _, mover in ipairs(flock) do
      assert(mover.x > 20, tostring(mover))
    end
  end)
end)

describe("a route with beyond", function()
  local function distanceAtEnd(route, x, y)
    local endX, endY = route:get(#route)
    return movers.distance({ x = endX, y = endY }, x, y)
  end

  it("leads straight back from too near, and stops at within from too far", function()
    local grid, ring = pathfind.grid(30, 30, { cellSize = 16 }), { beyond = 80, within = 96, radius = 6 }
    local back = pathfind.route(grid, 252, 256, 240, 240, ring)
    assert.is_near(60, back.length, 1e-6)
    assert.is_near(80, distanceAtEnd(back, 240, 240), 1e-6)
    assert.is_near(96, distanceAtEnd(pathfind.route(grid, 20, 30, 240, 240, ring), 240, 240), 1e-6)
    assert.equal(0, pathfind.route(grid, 330, 240, 240, 240, ring).length)
  end)

  it("passes the goal where there is no room behind, and fails where there is none at all", function()
    local route = pathfind.route(drawn.grid "..........", 1.5, 0.5, 2.5, 0.5, { beyond = 4, radius = 0.4 })
    assert.is_near(6.5, route:get(#route), 1e-6)
    assert.is_false(route.partial)
    assert.same(
      { nil, "unreachable" },
      { pathfind.route(drawn.grid "....", 1.5, 0.5, 2.5, 0.5, { beyond = 4 }) }
    )
  end)
end)
