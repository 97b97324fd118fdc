local drawn = require "spec.support.drawn"
local pathfind = require "pathfind"

local show = require("spec.support.tables").show

local astar, route = pathfind.astar, drawn.route

local function everyObject()
  local grid = drawn.grid "..../...."
  return {
    grid = grid,
    search = pathfind.search(grid, 1, 1, 4, 2),
    field = pathfind.field(grid, { { 4, 2 } }),
    range = pathfind.range(grid, 1, 1, 2),
    agent = pathfind.agent(grid, 1, 1),
    crowd = pathfind.crowd(grid),
  }
end

describe("a cell", function()
  it("may be two numbers, a pair, a table with x and y, or an agent", function()
    local grid = drawn.grid "..../...."
    for _, start in ipairs { { 2, 1 }, { x = 2, y = 1 }, { 2.0, 1.0 }, pathfind.agent(grid, 2, 1) } do
      assert.equal("2,1 3,1 4,1", route(astar(grid, start, 4, 1)))
      assert.equal("4,1 3,1 2,1", route(astar(grid, 4, 1, start, {})))
      assert.equal("4,1 3,1 2,1", route(pathfind.nearest(grid, { 4, 1 }, { start })))
      assert.equal("blocked", route(astar(grid, 4, 1, 2, 1, { avoid = { start } })))
      grid:set(start, "~")
      assert.same({ "~", 5 }, { grid:get(start), grid:getCost(start) })
      grid:set(2, 1, ".")
    end
  end)

  it("may be a game's own object, whose x and y come from its class", function()
    local unit = setmetatable({ name = "scout" }, { __index = { x = 2, y = 1 } })
    assert.equal("2,1 3,1", route(astar(drawn.grid "...", unit, 3, 1)))
  end)

  it("comes back as whole numbers that print alike everywhere", function()
    local grid = pathfind.grid(4.0, 2.0, { cellSize = 32.0 })
    local path = astar(grid, 1.0, 1.0, 3.0, 1.0)
    local field = pathfind.field(grid, { { 3.0, 1.0 } })
    assert.equal("{4,2}", show { grid:getDimensions() })
    assert.equal("{3,1,2}", show { path.cost + 1, path:getCost(2), path:getCost(3) })
    assert.equal("{1,1,2,1,3,1}", show(path:toArray()))
    assert.equal("{x=3,y=1}", show(path:toTable()[3]))
    assert.equal("{2,1}", show { grid:toCell(40.5, 3.0) })
    assert.equal("{48,16}", show { grid:toWorld(2, 1) })
    assert.equal("{2,1}", show { field:next(1, 1) })
    assert.equal("{4,2}", show { grid:nearestWalkable(9.0, 9.0) })
  end)

  it("off the map is answered for as a wall is", function()
    local grid = drawn.grid "../.."
    local field, range = pathfind.field(grid, { { 1, 1 } }), pathfind.range(grid, 1, 1, 9)
    for _, at in ipairs { { 0, 1 }, { 3, 1 }, { 1, 0 }, { 1, 3 }, { -7, 40000 }, { 2 ^ 40, 1 } } do
      assert.is_false(grid:getCost(at))
      assert.is_false(grid:isWalkable(at))
      assert.is_false(grid:isReachable(1, 1, at))
      assert.is_nil(field:getCost(at))
      assert.is_nil(field:next(at))
      assert.is_nil(range:getCost(at))
      assert.equal("outside", route(astar(grid, 1, 1, at)))
      assert.equal("outside", route(astar(grid, at, 1, 1)))
      assert.equal("outside", route(field:getPath(at)))
      assert.equal("outside", route(range:getPath(at)))
    end
  end)
end)

describe("a step", function()
  it("costs what the cell entered does, and the start is free", function()
    local grid = drawn.grid "~.="
    assert.equal(1.1, astar(grid, 1, 1, 3, 1).cost)
    assert.equal(6, astar(grid, 3, 1, 1, 1).cost)
  end)

  it("costs √2 times that on a diagonal, or what diagonalCost says", function()
    assert.near(5 * math.sqrt(2), astar(drawn.grid(".~/~~", { diagonal = true }), 1, 1, 2, 2).cost, 1e-7)
    assert.equal(7.5, astar(drawn.grid(".~/~~", { diagonal = true, diagonalCost = 1.5 }), 1, 1, 2, 2).cost)
  end)

  it("leads out of a wall, but never through a second one", function()
    assert.equal("unreachable", route(astar(drawn.grid "##.", 1, 1, 3, 1)))
    assert.equal("1,1", route(astar(drawn.grid "##.", 1, 1, 1, 1)))
  end)
end)

describe("a path between two cells in line", function()
  local function turns(path)
    local count, points = 0, path:toTable()
    for i = 3, #points do
      local a, b, c = points[i - 2], points[i - 1], points[i]
      if b.x - a.x ~= c.x - b.x or b.y - a.y ~= c.y - b.y then count = count + 1 end
    end
    return count
  end

  local WAYS = {
    astar = astar,
    ["a search"] = function(...)
      local search = pathfind.search(...)
      search:step()
      return search:getPath()
    end,
    ["a field"] = function(grid, from, to) return pathfind.field(grid, { to }):getPath(from) end,
    ["a range"] = function(grid, from, to) return pathfind.range(grid, from, 99):getPath(to) end,
    ["astar with a cell to avoid"] = function(grid, from, to)
      return astar(grid, from, to, { avoid = { { 1, 2 } } })
    end,
    ["nearest"] = function(grid, from, to) return pathfind.nearest(grid, from, { to, { 99, 99 } }) end,
  }

  for name, find in pairs(WAYS) do
    it("is straight, from " .. name, function()
      for _, diagonalCost in ipairs { 1, 1.5, 2 } do
        local grid = pathfind.grid(21, 21, { diagonal = true, diagonalCost = diagonalCost })
        for round = 1, 3 do
          for direction = 0, 8 do
            local to = { 11 + 8 * (direction % 3 - 1), 11 + 8 * (math.floor(direction / 3) - 1) }
            assert.equal(0, turns(find(grid, { 11, 11 }, to)), show { diagonalCost, round, to })
          end
          -- Puddles beside the lines make the search step cell by cell.
          for _, at in ipairs { { 14, 10 }, { 7, 12 }, { 12, 15 }, { 10, 6 } } do
            grid:setPenalty(at, 2)
          end
          if round == 2 then grid:prepare() end
        end
      end
    end)

    it("is straight out of a wall, from " .. name, function()
      local grid = drawn.grid("...../...../..#../...../.....", { diagonal = "cut", diagonalCost = 2 })
      for _, corner in ipairs { { 1, 1 }, { 5, 1 }, { 1, 5 }, { 5, 5 } } do
        assert.equal(3, #find(grid, { 3, 3 }, corner))
      end
    end)

    it("is straight where a detour round dear ground costs the same, from " .. name, function()
      assert.equal(
        "1,3 2,3 3,3",
        route(find(drawn.grid(".../.../.^./...", { costs = { ["."] = 1, ["^"] = 3 } }), { 1, 3 }, { 3, 3 }))
      )
      local hexagons = drawn.grid(".../.^./...", { hex = "odd-r", costs = { ["."] = 1, ["^"] = 2 } })
      assert.equal("2,1 2,2 3,3", route(find(hexagons, { 2, 1 }, { 3, 3 })))
    end)
  end
end)

describe("the caller's tables", function()
  it("are neither changed nor kept", function()
    local rows, options =
      { { 0, 0, 0 }, { 0, 1, 0 } }, { costs = { [0] = 1, [1] = false }, origin = { 0, 0 } }
    local goals, avoid = { { 3, 1 } }, { { 2, 1 } }
    local before = show { rows, options, goals, avoid }
    local grid = pathfind.grid(rows, options)
    local field, search = pathfind.field(grid, goals), pathfind.search(grid, 1, 1, 3, 1, { avoid = avoid })
    grid:set(1, 2, 1)
    grid:setCosts { [0] = 2 }
    assert.equal(before, show { rows, options, goals, avoid })

    rows[1][2], options.costs[0], options.origin[1], goals[1][1], avoid[1][2] = 1, 9, 50, 1, 2
    assert.equal(4, field:getCost(1, 1))
    assert.equal("failed", search:step())
    assert.same({ 0.5, 0.5 }, { grid:toWorld(1, 1) })
  end)
end)

describe("every object", function()
  local USES = {
    grid = "getDimensions",
    search = "step",
    field = "getCost",
    range = "cells",
    agent = "update",
    crowd = "update",
  }

  it("is userdata that describes itself in one line", function()
    local objects = everyObject()
    objects.path = astar(objects.grid, 1, 1, 4, 2)
    for name, object in pairs(objects) do
      assert.equal("userdata", type(object))
      assert.matches("^[^\n]*" .. name .. "[^\n]*$", tostring(object))
    end
  end)

  it("can be released, twice too, and then refuses to be used", function()
    for name, method in pairs(USES) do
      local object = everyObject()[name]
      local use = object[method]
      object:release()
      object:release()
      drawn.raises({ name, "released" }, use, object, 1, 1)
      assert.matches("released", tostring(object))
    end
  end)

  if _VERSION >= "Lua 5.4" then
    it("is released at the end of a <close> variable's scope", function()
      for name, method in pairs(USES) do
        local object = everyObject()[name]
        load "local object <close> = ..."(object)
        drawn.raises({ name, "released" }, object[method], object, 1, 1)
      end
    end)
  end
end)
