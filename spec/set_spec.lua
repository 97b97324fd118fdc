local Random = require "spec.support.random"
local drawn = require "spec.support.drawn"
local pathfind = require "pathfind"

local function text(set)
  local cells = {}
  for x, y in set:cells() do
    cells[#cells + 1] = x .. "," .. y
  end
  return table.concat(cells, " ")
end

local function listOf(set)
  local cells = {}
  for x, y in set:cells() do
    cells[#cells + 1] = { x, y }
  end
  return cells
end

local function column(grid, x, first, last)
  local set = pathfind.cells(grid)
  for y = first, last do
    set:add(x, y)
  end
  return set
end

describe("a set", function()
  it("holds each cell once, in the order added, and fills a gap with its last cell", function()
    local set = pathfind.cells(pathfind.grid(9, 9), { { 3, 1 }, { x = 1, y = 2 }, { 3, 1 } })
    set:add { 9, 9 }
    assert.equal("3,1 1,2 9,9", text(set))
    set:remove(3, 1)
    set:remove(0, 40)
    assert.equal("9,9 1,2", text(set))
    assert.same({ 1, 2 }, { set:get(2) })
    assert.is_nil(set:get(3))
    assert.is_false(set:has(-1, 2))
    assert.equal("pathfind.set (2 cells)", tostring(set))
    set:addAll(set)
    assert.equal(2, #set)
    set:removeAll(set)
    assert.equal("", text(set))
  end)

  it("agrees with a plain table through random changes", function()
    local random, set, plain, count = Random.new(1), pathfind.cells(pathfind.grid(200, 9)), {}, 0
    for step = 1, 6000 do
      local x, y = random:between(1, 200), random:between(1, 9)
      local key, adds = y * 1000 + x, random:chance(step % 2000 < 1000 and 0.9 or 0.1)
      assert(set:has(x, y) == (plain[key] or false))
      if adds ~= (plain[key] or false) then count = count + (adds and 1 or -1) end
      plain[key] = adds
      set[adds and "add" or "remove"](set, x, y)
      assert(#set == count)
    end
    for x, y in set:cells() do
      assert(plain[y * 1000 + x])
    end
  end)

  it("refuses cells off the map and sets of another map, and changes nothing", function()
    local grid = pathfind.grid(3, 3)
    local set, foreign = pathfind.cells(grid), pathfind.cells(pathfind.grid(3, 3))
    assert.error_matches(function() set:addAll { { 1, 1 }, { 4, 1 } } end, "outside the map")
    assert.equal(0, #set)
    assert.error_matches(function() set:addAll(foreign) end, "cells must be cells of the same map")
    assert.error_matches(
      function() pathfind.astar(grid, 1, 1, 2, 2, { avoid = foreign }) end,
      "avoid must be cells of"
    )
    assert.truthy(pathfind.astar(grid:profile {}, 1, 1, 2, 2, { avoid = set }))
    set:release()
    assert.error_matches(function() pathfind.nearest(grid, 1, 1, set) end, "this set has been released")
  end)

  it("takes little memory on a huge map", function()
    local grid = pathfind.grid(2000, 2000)
    local before = grid:getMemory()
    local set = pathfind.cells(grid, { { 1, 1 }, { 2000, 2000 } })
    assert.is_true(set:has(2000, 2000) and grid:getMemory() - before < 1000)
  end)

  it("may be changed by a loop over it", function()
    local set, seen = column(pathfind.grid(9, 9), 1, 1, 4), 0
    for x, y in set:cells() do
      seen = seen + 1
      set:remove(x, y)
      set:add(x + 1, y)
    end
    assert.same({ 4, 4, true, false }, { seen, #set, set:has(2, 4), set:has(1, 4) })
  end)

  it("is kept as it was by a search, a field and an agent, until it is given again", function()
    local grid = pathfind.grid(5, 40)
    local wall = column(grid, 3, 1, 39)
    local search, field = pathfind.search(grid, 1, 1, 5, 1, { avoid = wall }), pathfind.field(grid, wall)
    local agent = pathfind.agent(grid, 1, 1)
    agent:setTarget(5, 1, { avoid = wall })
    search:step(3)
    wall:remove(3, 1)
    search:step()
    assert.same({ 82, 82, 2 }, { search:getPath().cost, agent:getPath().cost, field:getCost(1, 1) })
    agent:setTarget(5, 1, { avoid = wall })
    field:setGoals(wall)
    wall:release()
    assert.same({ 4, 3 }, { agent:getPath().cost, field:getCost(1, 1) })
  end)

  it("can be a range, cheapest first", function()
    local grid = drawn.grid "~..../....."
    local range = pathfind.range(grid, 2, 1, 3)
    local last = 0
    for _, _, cost in range:cells() do
      assert(cost >= last)
      last = cost
    end
    assert.equal(text(range), text(pathfind.cells(grid, range)))
    assert.is_true(grid:wouldBlock(pathfind.range(grid, 3, 1, 1), { { 1, 1 } }, { { 5, 1 } }))
  end)

  it("gives the answers of the list of its cells", function()
    local function outcome(way, reason)
      if not way then return reason end
      return (way.cost or way.length) .. (way.partial and " partial" or "")
    end
    local first, last = Random.seeds(40)
    for seed = first, last do
      local random = Random.new(seed)
      local hex = random:maybe(0.2, "odd-r")
      local rules = hex and { hex = hex } or { diagonal = random:pick { false, true, "cut", "squeeze" } }
      local grid = pathfind.grid(90, 40, rules):profile { size = hex and 1 or random:pick { 1, 1, 2 } }
      local function cell() return { random:between(1, 90), random:between(1, 40) } end
      for _ = 1, random:between(0, 80) do
        grid:setPenalty(cell(), 2)
        grid:setBlocked(cell(), true)
      end
      if random:chance(0.3) then grid:link(cell(), cell()) end
      local sets, lists = {}, {}
      for _, name in ipairs { "avoid", "passOnly", "goals" } do
        sets[name] = pathfind.cells(grid, random:list(25, random:pick { 30, 300 }, cell))
        lists[name] = listOf(sets[name])
      end
      for _ = 1, 10 do
        local from, to, closest, within = cell(), cell(), random:chance(0.3), random:maybe(0.3, 2)
        local maxCost = random:maybe(0.3, random:between(0, 30))
        local function ask(cells)
          local options = { avoid = cells.avoid, passOnly = cells.passOnly }
          local answers = { text(pathfind.range(grid, from, 9, options)) }
          options.closest, options.within, options.maxCost = closest, within, maxCost
          local path, reason = pathfind.astar(grid, from, to, options)
          answers[2] = outcome(path, reason)
          answers[3] = path and outcome(path:truncate(path.cost / 2)) .. outcome(path:smooth())
          answers[4] = outcome(pathfind.nearest(grid, from, cells.goals, options))
          options.passOnly = nil
          answers[5] = not hex
            and outcome(pathfind.route(grid, from[1] - 0.5, from[2] - 0.5, to[1] - 0.5, to[2] - 0.5, options))
          return answers
        end
        assert.same(ask(lists), ask(sets), "seed " .. seed)
      end
    end
  end)
end)
