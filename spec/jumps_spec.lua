-- Ground on which a search must not go cell by cell, and questions that need no search.
local Random = require "spec.support.random"
local drawn = require "spec.support.drawn"
local pathfind = require "pathfind"

local function solved(grid, options)
  local search = pathfind.search(grid, 10, 100, 190, 100, options)
  assert.equal("found", search:step())
  return search
end

describe("a search round a long wall jumps", function()
  local function jumps(rules, options)
    return function()
      local grid = pathfind.grid(200, 200, rules)
      grid:fill(100, 10, 1, 180, 1)
      local search = solved(grid, options)
      local textbook = solved(grid, { algorithm = "dijkstra", within = options and options.within })
      assert.equal(textbook:getPath().cost, search:getPath().cost)
      assert.is_true(search.expanded * 20 < textbook.expanded)
    end
  end

  for _, hex in ipairs { "odd-r", "even-r", "odd-q", "even-q" } do
    it("on " .. hex .. " hexagons", jumps { hex = hex })
  end
  for _, diagonal in ipairs { true, "cut", "squeeze" } do
    it(
      "with diagonalCost = 2 and diagonal = " .. tostring(diagonal),
      jumps { diagonal = diagonal, diagonalCost = 2 }
    )
  end
  it("to within a distance of its goal", jumps({ diagonal = true }, { within = 9 }))
end)

describe("the jump table #long", function()
  local function rubble(diagonal)
    local grid, random = pathfind.grid(200, 60, { diagonal = diagonal }), Random.new(5)
    for _ = 1, 120 do
      grid:fill(random:between(2, 195), random:between(2, 55), random:between(1, 5), random:between(1, 5), 1)
    end
    return grid
  end

  for _, diagonal in ipairs { false, true, "cut", "squeeze" } do
    it("changes no path with diagonal = " .. tostring(diagonal), function()
      local resting, edited, random = rubble(diagonal), rubble(diagonal), Random.new(6)
      for i = 1, 1000 do
        -- An edit voids the table, so only one of the grids gets it.
        edited:setBlocked(1, 1, true)
        edited:setBlocked(1, 1, false)
        local from = { random:between(1, 200), random:between(1, 60) }
        local to = { random:between(1, 200), random:between(1, 60) }
        local options = { within = i % 3 == 0 and 4 or nil }
        local expected, path =
          pathfind.astar(edited, from, to, options), pathfind.astar(resting, from, to, options)
        assert.same(expected and expected:toArray(), path and path:toArray())
      end
      assert.is_true(resting:getMemory() > edited:getMemory() + 10000)
    end)
  end
end)

describe("jumps beside tolls", function()
  for _, diagonal in ipairs { false, true, "cut" } do
    it("find the costs that a field does with diagonal = " .. tostring(diagonal), function()
      local random = Random.new(3)
      local grid = pathfind.grid(60, 60, {
        diagonal = diagonal,
        costs = { [0] = 1, false, 1, 1, river = 10 },
        stepCosts = function(from, to)
          return from ~= to and ({ 0.5, 4, 1, 9 })[(from + 2 * to) % 4 + 1] or nil
        end,
      })
      for _ = 1, 30 do
        local x, y = random:between(1, 58), random:between(1, 58)
        grid:fill(x, y, 2, 2, random:between(1, 3))
        grid:setEdge(y, x, y + 1, x, "river")
      end
      grid:set(30, 30, 0)
      local field = pathfind.field(grid, { { 30, 30 } })
      for _ = 1, 2 do
        for _ = 1, 200 do
          local x, y = random:between(1, 60), random:between(1, 60)
          assert.equal(field:getCost(x, y), pathfind.astar(grid, x, y, 30, 30).cost)
        end
        grid:prepare()
      end
    end)
  end
end)

describe("with diagonalCost = 2", function()
  it("a path still squeezes where there is no way round", function()
    local grid = drawn.grid("..#../..#../...#./...#.", { diagonal = "squeeze", diagonalCost = 2 })
    assert.equal(7, pathfind.astar(grid, 1, 4, 5, 1).cost)
  end)
end)

describe("reachability", function()
  it("follows a chain of ledges and links one way only", function()
    local grid = drawn.grid "....#..#.."
    grid:cut(3, 1, 2, 1, { oneWay = true })
    grid:link(4, 1, 6, 1, { oneWay = true })
    grid:link(9, 1, 7, 1, { oneWay = true })
    local function from(x)
      return drawn.picture(grid, function(to) return grid:isReachable(x, 1, to, 1) and "+" or "-" end)
    end
    assert.same(
      { "++++-++---", "--++-++---", "-----++---", "-----++-++" },
      { from(1), from(3), from(6), from(10) }
    )
    grid:link(6, 1, 1, 1, { oneWay = true })
    assert.equal("++++-++-++", from(10))
  end)
end)

describe("prepare once a frame", function()
  local function prepared()
    local grid = pathfind.grid(40, 40, { diagonal = true })
    grid:fill(20, 2, 1, 39, 1)
    grid:set(20, 30, 0)
    grid:prepare()
    return grid
  end

  local function framesOfWork(grid, frames)
    local count = 0
    for _ = 1, frames do
      count = count + (grid:prepare(100) and 0 or 1)
    end
    return count
  end

  it("has nothing to do once a door is back as it was", function()
    local grid = prepared()
    grid:setBlocked(20, 30, true)
    assert.equal(0, framesOfWork(grid, 10))
    grid:setBlocked(20, 30, false)
    assert.equal(0, framesOfWork(grid, 1000))
    assert.equal(10, pathfind.astar(grid, 15, 30, 25, 30).cost)
  end)

  it("keeps no landmarks for a map without detours, until it has some", function()
    local grid = pathfind.grid(100, 100, { diagonal = true })
    assert.is_true(grid:prepare())
    assert.is_true(grid:getMemory() < 40 * 100 * 100)
    assert.equal(0, framesOfWork(grid, 1000))
    grid:fill(20, 2, 60, 99, 1)
    assert.is_true(grid:prepare())
    assert.is_true(grid:getMemory() > 64 * 100 * 100)
  end)

  it("takes up a change that lasts, and then rests", function()
    local grid = prepared()
    grid:setBlocked(20, 30, true)
    assert.is_true(framesOfWork(grid, 1000) > 0)
    assert.equal(0, framesOfWork(grid, 1000))
  end)
end)

it("a 4-way search among scattered walls keeps near the diagonal, and does not back up much", function()
  local grid, random = pathfind.grid(200, 400), Random.new(1)
  for _ = 1, 8000 do
    grid:set(random:between(1, 200), random:between(4, 396), 1)
  end
  local expanded = 0
  for x = 100, 200, 10 do
    local search = pathfind.search(grid, 1, 1, x, 400)
    search:step()
    assert.equal(x - 1 + 399, search:getPath().cost)
    expanded = expanded + search.expanded
  end
  assert.is_true(expanded < 11 * 500)
end)
