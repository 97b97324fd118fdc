local Random = require "spec.support.random"
local drawn = require "spec.support.drawn"
local finalizer = require "spec.support.finalizer"
local inSandbox = require "spec.support.in_sandbox"
local operations = require "spec.support.operations"
local pathfind = require "pathfind"
local sortedKeys = require("spec.support.tables").sortedKeys

local function collect()
  collectgarbage()
  collectgarbage()
end

describe("what is made from a grid", function()
  it("keeps it alive", function()
    local function made(make) return make(drawn.grid "..../....") end
    local field = made(function(grid) return pathfind.field(grid, { { 4, 2 } }) end)
    local search = made(
      function(grid) return pathfind.search(grid, 1, 1, 4, 2, { within = 1, sight = grid:profile {} }) end
    )
    local path = made(function(grid) return pathfind.astar(grid, 1, 1, 4, 2) end)
    local profile = made(function(grid) return grid:profile { size = 2 } end)
    local agent = made(function(grid)
      local follower = pathfind.agent(grid, 1, 1)
      follower:setTarget(pathfind.field(grid, { { 4, 2 } }))
      return follower
    end)
    collect()
    assert.same({ 4, "found", 2 }, { field:getCost(1, 1), search:step(), #path:smooth() })
    assert.same({ "...#/####", "arrived" }, { drawn.walls(profile), (agent:update(9)) })
  end)

  it("is collected with it, through cycles too", function()
    local weak = setmetatable({}, { __mode = "k" })
    local function makeCycle()
      local world = {}
      world.grid = pathfind.grid(3, 3, { costs = function() return world and 1 end })
      world.crowd = pathfind.crowd(world.grid)
      world.crowd:agent(1, 1).data = world
      weak[world] = true
    end
    -- On a stack of its own, so that no stale register holds the world.
    coroutine.wrap(makeCycle)()
    collect()
    assert.is_nil(next(weak))
  end)
end)

describe(
  "objects can be released, collected and resurrected in any order",
  function()
    it("without a crash, a leak or a wrong answer", inSandbox("discard", ("%d %d"):format(Random.seeds(40))))
  end
)

describe("a finalizer can edit or release everything in the middle of", function()
  for _, name in ipairs(sortedKeys(operations.calls)) do
    it(name, inSandbox("interrupt", name))
  end
end)

describe("a finalizer", function()
  it("can make objects of its own", function()
    local cost
    local function drop()
      finalizer(function() cost = pathfind.astar(pathfind.grid(200, 200), 1, 1, 200, 1).cost end)
    end
    coroutine.wrap(drop)()
    collect()
    assert.equal(199, cost)
  end)
end)

describe("a costs function", function()
  local grid, meddle
  before_each(function()
    meddle = nil
    grid = pathfind.grid({ "...." }, {
      costs = function(tile)
        local action = meddle
        meddle = nil
        if action then action() end
        return tile == "." and 1 or 3
      end,
    })
  end)

  it("can search and edit the grid, with new tiles too", function()
    meddle = function()
      assert.equal(3, pathfind.astar(grid, 1, 1, 4, 1).cost)
      grid:set(3, 1, "a")
      for tile = 1, 100 do
        grid:set(4, 1, tile)
      end
    end
    grid:set(2, 1, "a")
    assert.same({ "a", "a", 100 }, { grid:get(2, 1), grid:get(3, 1), grid:get(4, 1) })
    grid:setCosts { a = 2 }
    assert.equal("1223", drawn.costs(grid, grid))
  end)

  it("can release the grid, and the edit then raises", function()
    meddle = function()
      grid:release()
      collect()
    end
    drawn.raises({ "released" }, grid.fill, grid, 1, 1, 4, 1, "a")
  end)

  it("can raise or yield, and is asked again", function()
    meddle = function() error "not yet" end
    drawn.raises({ "not yet" }, grid.set, grid, 2, 1, "a")
    meddle = coroutine.yield
    assert.is_false((coroutine.resume(coroutine.create(function() grid:set(2, 1, "a") end))))
    assert.equal("1111", drawn.costs(grid, grid))
    grid:set(2, 1, "a")
    assert.equal("1311", drawn.costs(grid, grid))
  end)

  it("can empty the rows that are being read", function()
    local rows = { "ab", "cd", { "e", "f" } }
    local made, result = pcall(pathfind.grid, rows, {
      costs = function()
        rows[1], rows[2], rows[3] = nil, nil, nil
        collect()
        return 1
      end,
    })
    assert.matches(made and "^ab\ncd\nef$" or "row", made and result:render() or result)
  end)
end)

describe("a cell's __index", function()
  it("can release the grid in mid-call, and the call then raises", function()
    for _, call in ipairs {
      function(grid, at) return pathfind.astar(grid, 1, 1, at) end,
      function(grid, at) return pathfind.nearest(grid, 1, 1, { at }) end,
      function(grid, at) return pathfind.search(grid, 1, 1, 3, 1, { avoid = { at } }) end,
      function(grid, at) return pathfind.field(grid, { at }) end,
      function(grid, at) return pathfind.range(grid, at, 3) end,
      function(grid, at) return pathfind.agent(grid, at) end,
      function(grid, at) return grid:wouldBlock({ { 2, 1 } }, { { 1, 1 } }, { at }) end,
      function(grid, at) return grid:link({ 3, 1 }, at) end,
      function(grid, at) return grid:set(at, "#") end,
      function(grid, at) return grid:getCost(at) end,
    } do
      local grid = drawn.grid "..."
      local function releaseAndAnswer()
        grid:release()
        return 1
      end
      drawn.raises({ "released" }, call, grid, setmetatable({}, { __index = releaseAndAnswer }))
    end
  end)
end)

describe("in the middle of a loop", function()
  it("every link and cut can be removed", function()
    local grid = pathfind.grid(40, 2)
    for x = 1, 39 do
      grid:link(x, 1, x + 1, 2)
      grid:cut(x, 1, x, 2)
    end
    for _, iterate in ipairs { grid.links, grid.cuts } do
      for x1, y1, x2, y2 in iterate(grid) do
        grid:restore(x1, y1, x2, y2)
      end
      for _ in iterate(grid) do
        error "one was skipped"
      end
    end
    assert.equal(40, pathfind.astar(grid, 1, 1, 40, 2).cost)
  end)

  it("a search can be stepped while its edges are read", function()
    local search, seen = pathfind.search(pathfind.grid(30, 30), 1, 1, 30, 30, { algorithm = "bfs" }), {}
    search:step(3)
    for x, y, parentX, parentY in search:edges() do
      assert.equal(1, math.abs(x - parentX) + math.abs(y - parentY))
      assert.is_nil(seen[x .. "," .. y])
      seen[x .. "," .. y] = search:step(50)
    end
    assert.is_truthy(seen["2,1"])
  end)

  it("the map can be walled up while a range is read", function()
    local grid, count = pathfind.grid(9, 9), 0
    for x, y in pathfind.range(grid, 5, 5, 2):cells() do
      grid:set(x, y, 1)
      collect()
      count = count + 1
    end
    assert.equal(13, count)
  end)

  it("the object can be released, and the loop then raises", function()
    for key, method in pairs { textbook = "edges", range = "cells", grid = "cuts" } do
      local object = operations.world(true)[key]
      drawn.raises({ "released" }, function()
        for _ in object[method](object) do
          object:release()
        end
      end)
    end
  end)
end)
