local drawn = require "spec.support.drawn"
local pathfind = require "pathfind"

local LAND = { costs = { ["."] = 1, f = 2, m = 5, ["="] = 1 / 3, ["#"] = false } }

local function turnsOf(path)
  local turns = {}
  for i = 1, #path do
    turns[i] = path:getTurn(i)
  end
  return table.concat(turns)
end

describe("movePoints", function()
  it("prefer a dearer path that takes fewer turns", function()
    local grid = drawn.grid(".fffff / .####. / .....f", LAND)
    assert.equal(10, pathfind.astar(grid, 1, 1, 6, 1).cost)
    local path = pathfind.astar(grid, 1, 1, 6, 1, { movePoints = 3 })
    assert.same({ 11, "1111222334" }, { path.cost, turnsOf(path) })
  end)

  it("spend thirds to the last", function()
    local path = pathfind.astar(drawn.grid(".=======", LAND), 1, 1, 8, 1, { movePoints = 2 })
    assert.equal("11111112", turnsOf(path))
  end)

  it("give a path that can be cut at the end of a turn", function()
    local grid = drawn.grid("..m......", LAND)
    local path = pathfind.astar(grid, 1, 1, 9, 1, { movePoints = 3, overspend = true, stopOn = { { 5, 1 } } })
    assert.equal("111223334", turnsOf(path))
    for turns, kept in pairs { [0] = "1", "111", "11122", "11122333", [9] = "111223334" } do
      local part = path:truncateTurns(turns)
      assert.same({ kept, turns < 4 }, { turnsOf(part), part.partial })
    end
    assert.equal(6, path:truncateTurns().cost)
    assert.equal(1, #pathfind.astar(grid, 1, 1, 1, 1, { movePoints = 3 }):truncateTurns())
    assert.error_matches(function() pathfind.astar(grid, 1, 1, 9, 1):truncateTurns() end, "movePoints")
  end)

  it("begin with pointsLeft", function()
    local grid = pathfind.grid(5, 1)
    assert.equal("11223", turnsOf(pathfind.astar(grid, 1, 1, 5, 1, { movePoints = 2, pointsLeft = 1 })))
    assert.equal("12233", turnsOf(pathfind.astar(grid, 1, 1, 5, 1, { movePoints = 2, pointsLeft = 0 })))
  end)

  it("take a step dearer than a turn only with overspend", function()
    local grid = drawn.grid("..m.", LAND)
    assert.same({ nil, "unreachable" }, { pathfind.astar(grid, 1, 1, 4, 1, { movePoints = 2 }) })
    assert.equal("1112", turnsOf(pathfind.astar(grid, 1, 1, 4, 1, { movePoints = 2, overspend = true })))
  end)

  it("stop on entering a zone of control, but not on leaving it", function()
    local grid = pathfind.grid(5, 1)
    for _, zone in ipairs { { { 1, 1 }, { 3, 1 } }, pathfind.cells(grid, { { 1, 1 }, { 3, 1 } }) } do
      assert.equal("11122", turnsOf(pathfind.astar(grid, 1, 1, 5, 1, { movePoints = 9, stopOn = zone })))
      assert.equal("012--", drawn.costs(grid, pathfind.range(grid, 1, 1, 9, { stopOn = zone })))
    end
  end)

  it("wait before cells that no turn may end on", function()
    local options = { movePoints = 2, passOnly = { { 3, 1 } } }
    assert.equal("1122", turnsOf(pathfind.astar(pathfind.grid(4, 1), 1, 1, 4, 1, options)))
  end)

  it("choose the goal that is reached soonest", function()
    local grid = drawn.grid("fff.......", LAND)
    local _, index = pathfind.nearest(grid, 4, 1, { { 1, 1 }, { 10, 1 } }, { movePoints = 3 })
    assert.equal(2, index)
  end)

  it(
    "leave other paths without turns",
    function() assert.is_nil(pathfind.astar(pathfind.grid(3, 1), 1, 1, 3, 1):getTurn(2)) end
  )
end)

describe("bendCost", function()
  it("is paid for each smallest angle of the grid", function()
    local function turningBack(rules)
      return pathfind.astar(pathfind.grid(3, 1, rules), 2, 1, 1, 1, { bendCost = 10, facing = { 3, 1 } }).cost
    end
    assert.equal(21, turningBack {})
    assert.equal(31, turningBack { hex = "odd-r" })
    assert.equal(41, turningBack { diagonal = true })
  end)

  it("makes a longer way with fewer bends the cheaper", function()
    local grid = drawn.grid "..#. / #..# / ##.. / ...."
    grid:fill(1, 1, 1, 4, ".")
    assert.equal("1,1 1,4 4,4", drawn.route(pathfind.astar(grid, 1, 1, 4, 4, { bendCost = 1 }):corners()))
  end)

  it("counts towards maxCost", function()
    local options = { bendCost = 3, maxCost = 6 }
    assert.same({ nil, "limit" }, { pathfind.astar(pathfind.grid(3, 3), 1, 1, 3, 3, options) })
  end)

  it("is not paid round a link", function()
    local grid = drawn.grid "..#. / ###."
    grid:link(2, 1, 4, 1)
    assert.equal(3, pathfind.astar(grid, 1, 1, 4, 2, { bendCost = 5 }).cost)
  end)

  it("keeps an agent straight when it has to plan again", function()
    local grid = pathfind.grid(30, 30)
    local agent = pathfind.agent(grid, 1, 1, { bendCost = 3, speed = 3.7 })
    local bends, last = 0, nil
    for frame = 1, 1200 do
      agent:setTarget(30, 25, { facing = agent.state == "idle" and { 2, 1 } or nil })
      if frame == 100 then grid:setBlocked(30, 9, true) end
      agent:update(frame % 2 == 0 and 1 / 50 or 1 / 70)
      local heading = table.concat({ agent:getDirection() }, " ")
      if agent.state == "moving" and heading ~= last then
        bends, last = bends + (last and 1 or 0), heading
      end
    end
    assert.same({ "arrived", 2 }, { agent.state, bends })
  end)
end)

describe("turns and bends raise", function()
  local grid = pathfind.grid(5, 5)
  local function astar(options) pathfind.astar(grid, 1, 1, 5, 5, options) end

  it("on values that make no sense", function()
    drawn.raises({ "movePoints", "0.001" }, astar, { movePoints = 0 })
    drawn.raises({ "pointsLeft", "-1" }, astar, { movePoints = 2, pointsLeft = -1 })
    drawn.raises({ "bendCost", "NaN" }, astar, { bendCost = 0 / 0 })
    drawn.raises({ "facing", "neighbour" }, astar, { bendCost = 1, facing = { 3, 1 } })
  end)

  it("on an option without the one that it needs", function()
    drawn.raises({ "stopOn", "movePoints" }, astar, { stopOn = {} })
    drawn.raises({ "pointsLeft", "movePoints" }, astar, { pointsLeft = 1 })
    drawn.raises({ "facing", "bendCost" }, astar, { facing = { 2, 1 } })
  end)

  it("on what cannot be answered exactly", function()
    drawn.raises({ "maxCost", "movePoints" }, astar, { movePoints = 2, maxCost = 9 })
    drawn.raises({ "bendCost" }, pathfind.search, grid, 1, 1, 5, 5, { bendCost = 1, algorithm = "bfs" })
    local crowd = pathfind.crowd(grid)
    drawn.raises({ "bendCost", "crowd" }, crowd.agent, crowd, 1, 1, { bendCost = 1 })
    drawn.raises({ "bendCost", "crowd" }, function() crowd:agent(2, 2):setTarget(1, 1, { bendCost = 1 }) end)
  end)
end)

describe("path:getLink", function()
  it("gives a link's tile, on every path that is made from it", function()
    local grid = pathfind.grid({ "...#..#.." }, { costs = { ["."] = 1, ["#"] = false, jump = 3 } })
    grid:link(3, 1, 5, 1, { tile = "jump" })
    grid:link(6, 1, 8, 1, { cost = 2 })
    local function tiles(path)
      local found = {}
      for i, x in path:points() do
        if path:isLink(i) then found[#found + 1] = x .. "=" .. tostring(path:getLink(i)) end
      end
      return table.concat(found, " ")
    end
    local path = pathfind.astar(grid, 1, 1, 9, 1)
    for _, other in ipairs {
      path,
      path:corners(),
      path:smooth(),
      path:truncate(8),
      pathfind.astar(grid, 1, 1, 9, 1, { movePoints = 3 }),
      pathfind.range(grid, 1, 1, 20):getPath(9, 1),
      pathfind.field(grid, { { 9, 1 } }):getPath(1, 1),
    } do
      assert.equal("5=jump 8=nil", tiles(other))
    end
    assert.is_nil(path:getLink(2))
  end)
end)

describe("a link's length", function()
  it("multiplies its tile's cost, for each profile and after setCosts, up to the limit", function()
    local grid = pathfind.grid({ ".#." }, { costs = { ["."] = 1, ["#"] = false, climb = 1.5 } })
    local monkey, cart = grid:profile { costs = { climb = 0.5 } }, grid:profile { costs = { climb = false } }
    local field = pathfind.field(grid, { { 3, 1 } })
    grid:link(1, 1, 3, 1, { tile = "climb", length = 4 })
    assert.same({ 6, 2 }, { field:getCost(1, 1), pathfind.astar(monkey, 1, 1, 3, 1).cost })
    assert.is_false(cart:isReachable(1, 1, 3, 1))
    grid:setCosts { climb = 1 / 3 }
    assert.equal(4 / 3, field:getCost(1, 1))
    grid:setCosts { climb = 9000 }
    assert.equal(10000, field:getCost(1, 1))
    drawn.raises({ "length", "tile" }, grid.link, grid, 1, 1, 3, 1, { length = 2 })
  end)
end)
