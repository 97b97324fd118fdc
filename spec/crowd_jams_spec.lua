-- Doors, dead ends and mazes, where everyone has to get through in the end.
local Random = require "spec.support.random"
local Scene = require "spec.support.crowds"
local pathfind = require "pathfind"

describe("haulers that share one door", function()
  it("all get in, long after they have queued for the store #long", function()
    local scene, random = Scene.open(48, 30, { diagonal = true }), Random.new(1)
    scene.grid:fill(20, 20, 9, 9, "#")
    scene.grid:fill(21, 21, 7, 7, ".")
    scene.grid:set(24, 20, ".")
    local store = pathfind.field(scene.grid, { { 24, 24 }, { 25, 24 } }, { within = 1 })
    local errands, longest = {}, 0
    for i = 1, 30 do
      local agent = scene:add(18 + i % 10, 8 + math.floor(i / 10), nil, { speed = 2.3 + i % 5 * 0.37 })
      agent:setTarget(store)
      errands[i] = { agent = agent, began = 0, hauls = true }
    end
    scene.crowd:update(20)
    for time = 0, 400, 0.1 do
      scene.crowd:update(0.1)
      for _, errand in ipairs(errands) do
        local agent = errand.agent
        longest = math.max(longest, time - errand.began)
        if agent.state == "arrived" and not agent.partial then
          errand.began, errand.hauls = time, not errand.hauls
          agent:setTarget(errand.hauls and store or { random:between(1, 48), random:between(1, 6) })
        end
      end
    end
    assert.is_true(longest < 100, "an errand took " .. longest)
  end)
end)

describe("two miners whose ways end on one cell of a tunnel", function()
  it("do not let each other go first for ever", function()
    local scene = Scene.open(20, 5, { diagonal = true })
    scene.grid:fill(6, 1, 15, 5, "#")
    scene.grid:fill(6, 3, 12, 1, ".")
    local first, second = scene:add(2, 3), scene:add(1, 3)
    first:setTarget(16, 2, { within = 1.5 })
    second:setTarget(16, 4, { within = 1.5 })
    for _ = 1, 30 do
      scene:update(1)
    end
    assert.same({ "arrived", "arrived" }, { first.state, second.state })
  end)
end)

describe("a dozen units in a maze", function()
  local ROOMS = 8

  --- A maze one unit wide, perhaps with a few loops. Also lists its rooms.
  local function maze(random, size, hasLoops)
    local function corner(room) return 1 + room * (size + 1) end
    local side = corner(ROOMS) - 2
    local scene, rooms, seen = Scene.open(side, side), {}, {}
    scene.grid:fill(1, 1, side, side, "#")
    local function dig(x, y)
      seen[y * ROOMS + x], rooms[#rooms + 1] = true, { corner(x), corner(y) }
      local ways = { { x + 1, y }, { x, y + 1 }, { x - 1, y }, { x, y - 1 } }
      while #ways > 0 do
        local way = table.remove(ways, random:between(1, #ways))
        local u, v = way[1], way[2]
        local isInside = math.min(u, v) >= 0 and math.max(u, v) < ROOMS
        if isInside and (not seen[v * ROOMS + u] or hasLoops and random:between(1, 20) == 1) then
          local width, height = size + math.abs(u - x) * (size + 1), size + math.abs(v - y) * (size + 1)
          scene.grid:fill(corner(math.min(x, u)), corner(math.min(y, v)), width, height, ".")
          if not seen[v * ROOMS + u] then dig(u, v) end
        end
      end
    end
    dig(0, 0)
    return scene, rooms
  end

  local function sentThroughMaze(seed, size, hasLoops)
    local random = Random.new(seed)
    local scene, rooms = maze(random, size, hasLoops)
    local function pick() return table.remove(rooms, random:between(1, #rooms)) end
    for _ = 1, 12 do
      local start = pick()
      assert(scene:add(start[1], start[2], pick(), { size = size, speed = 3.7 }))
    end
    return scene
  end

  it("go on alike from a save that is made while large ones pass #long", function()
    local crowd, copy = sentThroughMaze(1, 2, true).crowd, sentThroughMaze(1, 2, true).crowd
    for _ = 1, 200 do
      copy = pathfind.load(pathfind.save { copy })[1]
      crowd:update(0.2)
      copy:update(0.2)
      assert.same(crowd:getWorldPositions(), copy:getWorldPositions())
    end
  end)

  for _, kind in ipairs {
    { name = "large, with loops", size = 2, hasLoops = true, seeds = 6 },
    { name = "large, without loops", size = 2, seeds = 40 },
    { name = "small, without loops", size = 1, seeds = 80 },
  } do
    it(("all get through: %s #long"):format(kind.name), function()
      local first, last = Random.seeds(kind.seeds)
      for seed = first, last do
        local scene = sentThroughMaze(seed, kind.size, kind.hasLoops)
        scene:settle(kind.hasLoops and 0.2 or 2.3, kind.hasLoops and 200 or 1000)
        assert.equal(0, scene:strays(), "seed " .. seed)
      end
    end)
  end
end)
