-- What model_spec.lua cannot say about views, loops and fields: pictures, lifetimes and the work done.
local drawn = require "spec.support.drawn"
local pathfind = require "pathfind"

local function seen(grid, ...)
  local view = pathfind.view(grid, ...)
  return drawn.picture(grid, function(x, y) return view:has(x, y) and grid:get(x, y) or "?" end)
end

local function listed(...)
  local items = {}
  for x, y, cost, index in pathfind.nearby(...) do
    items[#items + 1] = ("%d,%d=%g%s"):format(x, y, cost, index and "#" .. index or "")
  end
  return table.concat(items, " ")
end

describe("a view", function()
  it("shows a room's walls and corners from every cell of it, and nothing behind them", function()
    local grid = drawn.grid "######. #....#. #....#. ######."
    for i = 0, 7 do
      assert.equal("######?/#....#?/#....#?/######?", seen(grid, 2 + i % 4, 2 + math.floor(i / 4), 20))
    end
  end)

  it("ends at its radius, by its metric", function()
    local grid = drawn.grid "... ... ..."
    assert.equal(".../..?/.??", seen(grid, 1, 1, 2))
    assert.equal("..?/..?/???", seen(grid, 1, 1, 1, { metric = "chebyshev" }))
    assert.equal(9, #pathfind.view(grid, 1, 1, math.huge))
    assert.equal(0, #pathfind.view(grid, 0, 1, 5))
  end)

  it("agrees with lineOfSight far across a field of pillars", function()
    local grid = pathfind.grid(200, 150)
    for i = 1, 300 do
      grid:set(i * 37 % 200 + 1, i * i % 149 + 1, 1)
    end
    local view = pathfind.view(grid, 70, 64, 300)
    for y = 1, 150 do
      for x = 1, 200 do
        if grid:isWalkable(x, y) and view:has(x, y) ~= grid:lineOfSight(70, 64, x, y) then
          error(("wrong at %d, %d"):format(x, y))
        end
      end
    end
  end)
end)

describe("nearby", function()
  it("gives each of two goals on one cell, and leaves out those that it cannot reach", function()
    local goals = { { 3, 1 }, { 5, 1 }, { 9, 9 }, { 3, 1 }, { 1, 1 } }
    assert.equal("1,1=0#5 3,1=6#1 3,1=6#4", listed(drawn.grid ".~.#.", 1, 1, { goals = goals }))
    assert.equal("", listed(drawn.grid "..", 1, 1, { goals = {} }))
    assert.equal("", listed(drawn.grid "..", 3, 1))
  end)

  it("searches only as far as the loop goes", function()
    local grid = pathfind.grid(1000, 1000)
    grid:isReachable(1, 1, 2, 2)
    local before, step = grid:getMemory(), pathfind.nearby(grid, 500, 500)
    for _ = 1, 100 do
      step()
    end
    assert.is_true(grid:getMemory() - before < 100000)
  end)

  it("goes on with the new map after an edit, and after its grid is released", function()
    local grid = drawn.grid "... ..."
    local step = pathfind.nearby(grid, 1, 1)
    assert.same({ 1, 1, 0 }, { step() })
    grid:set(2, 1, "#")
    grid:release()
    assert.same({ { 1, 2, 1 }, { 2, 2, 2 }, { 3, 2, 3 }, { 3, 1, 4 }, {}, {} }, {
      { step() },
      { step() },
      { step() },
      { step() },
      { step() },
      { step() },
    })
  end)
end)

describe("a field", function()
  it("ends a way on a goal unless a better one lies past it", function()
    local grid, goals = drawn.grid ".....", { { 2, 1 }, { 5, 1 } }
    assert.equal("2,1", drawn.ending(pathfind.field(grid, goals, { offsets = { 0, -3 } }):getPath(1, 1)))
    assert.equal("5,1", drawn.ending(pathfind.field(grid, goals, { offsets = { 0, -3.001 } }):getPath(1, 1)))
  end)

  it("keeps thirds of an offset exact", function()
    local field = pathfind.field(drawn.grid "...", { { 1, 1 } }, { offsets = { -1 / 3 } })
    assert.equal(5 / 3, field:getCost(3, 1))
  end)

  it("that flees stays put where it is cornered, and has no way where no threat can come", function()
    local grid = drawn.grid "....#."
    local field = pathfind.field(grid, { { 2, 1 } }, { flee = 2 })
    assert.same({ -2, -2, -3 }, { field:getCost(1, 1), field:getCost(2, 1), (field:getCost(3, 1)) })
    assert.is_nil(field:next(1, 1))
    assert.is_nil(field:getCost(6, 1))
    assert.equal(1, field:getGoal(4, 1))
  end)

  it("gives paths that are not smoothed over what it avoids or flees", function()
    local grid = pathfind.grid(30, 3, { diagonal = true })
    local around = pathfind.field(grid, { { 30, 2 } }, { avoid = { { 3, 2 } } }):getPath(1, 2)
    local past = pathfind.field(grid, { { 3, 2 } }, { flee = 3 }):getPath(2, 2)
    assert.is_true(#around:smooth(0) > 2)
    assert.is_true(#past:smooth(0) > 2)
  end)
end)
