-- Maps at the module's limits and past them. limits_spec.lua runs each of these in a process of its
-- own, under a cap on memory and time.
local expect = require "spec.support.scenario.expect"
local pathfind = require "pathfind"

local limits = { past = {}, at = {} }

local function refuses(limit, call, ...)
  local passed, message = pcall(call, ...)
  expect.that(
    not passed and message:gsub(",(%d%d%d)", "%1"):find(limit, 1, true),
    "the limit is not named",
    limit,
    message
  )
end

local function repeated(value, count)
  local list = {}
  for i = 1, count do
    list[i] = value
  end
  return list
end

limits.past["a side of 32,767"] = function()
  for _, side in ipairs { 32768, 2 ^ 31, 2 ^ 32 + 1, 2 ^ 53, 1e300 } do
    refuses("32767", pathfind.grid, side, 1)
    refuses("32767", pathfind.grid, 1, side)
  end
  refuses("32767", pathfind.grid, ("."):rep(32768))
  refuses("32767", pathfind.grid, (".\n"):rep(32768))
  refuses("32767", pathfind.grid, { repeated(0, 32768) })
  refuses("32767", pathfind.grid, repeated({ 0 }, 32768))
end

limits.past["2^26 cells"] = function()
  refuses("67108864", pathfind.grid, 8193, 8192)
  refuses("67108864", pathfind.grid, 32767, 32767)
  refuses("67108864", pathfind.grid, repeated(("."):rep(32767), 32767))
  refuses("67108864", pathfind.grid, repeated(repeated(0, 32767), 32767))
end

local function numbered(count)
  local rows = {}
  for i = 0, 65535 do
    local y = math.floor(i / 256) + 1
    rows[y] = rows[y] or {}
    rows[y][i % 256 + 1] = i % count
  end
  return rows, { costs = function(tile) return 1 + tile / 1000 end }
end

limits.past["65,535 tiles"] = function()
  refuses("65535", pathfind.grid, numbered(65536))
  local grid = pathfind.grid(numbered(65535))
  refuses("65535", grid.set, grid, 1, 1, 65535)
  expect.equal(1, grid:getCost(1, 1), "a refused edit")
end

limits.past["costs from 0.001 to 10,000"] = function()
  local grid = pathfind.grid(2, 2)
  for limit, cost in pairs { ["0.001"] = 0.0004, ["10000"] = 10000.001 } do
    refuses(limit, pathfind.grid, 2, 2, { costs = { [0] = cost } })
    refuses(limit, grid.setCosts, grid, { [0] = cost })
    refuses(limit, grid.profile, grid, { costs = { [0] = cost } })
    refuses(limit, grid.link, grid, 1, 1, 2, 2, { cost = cost })
  end
  refuses("10000", grid.setPenalty, grid, 1, 1, 10000.001)
end

limits.past["a unit size of 16"] = function()
  local grid = pathfind.grid(20, 20)
  refuses("16", grid.profile, grid, { size = 17 })
  refuses("16", grid.profile, grid, { size = 2 ^ 40 })
end

limits.at["8,192 by 8,192 cells"] = function()
  local grid =
    pathfind.grid(8192, 8192, { diagonal = true, diagonalCost = 2, costs = { [0] = 10000, [1] = false } })
  grid:fill(8191, 1, 1, 8191, 1)
  expect.equal(3 * 8191 * 10000, pathfind.astar(grid, 1, 1, 8192, 1).cost, "round the wall")
  grid:setBlocked(8191, 8192, true)
  expect.equal(false, grid:isReachable(1, 1, 8192, 1), "sealed")
  expect.equal(3, #pathfind.range(grid, 8192, 8192, 20000), "a range in the last corner")
end

limits.at["32,767 cells in a line, either way"] = function()
  for _, far in ipairs { { 32767, 1 }, { 1, 32767 } } do
    for _, options in ipairs { {}, { diagonal = true }, { hex = "odd-r" } } do
      local grid = pathfind.grid(far[1], far[2], options)
      for _ = 1, 2 do
        local path = pathfind.astar(grid, far, 1, 1)
        expect.that(#path == 32767 and path.cost == 32766, "the path", #path, path.cost)
        expect.that(options.hex or #path:smooth() == 2, "smoothed")
        grid:prepare()
      end
      expect.equal(32766, pathfind.field(grid, { far }):getCost(1, 1), "the field")
      expect.equal(32767, #pathfind.range(grid, 1, 1, math.huge), "the range")
      expect.equal(true, grid:lineOfSight(1, 1, far), "sight")
    end
  end
end

limits.at["a maze of two million steps at cost 10,000"] = function()
  local SIDE = 2001
  local grid = pathfind.grid(SIDE, SIDE, { costs = { [0] = 10000, [1] = false } })
  for y = 2, SIDE, 2 do
    grid:fill(y % 4 == 2 and 1 or 2, y, SIDE - 1, 1, 1)
  end
  local steps = 1001 * (SIDE - 1) + (SIDE - 1)
  local function check(what, path)
    expect.that(#path == steps + 1 and path.cost == steps * 10000, what, #path, path.cost)
  end
  check("astar", pathfind.astar(grid, 1, 1, SIDE, SIDE))
  check("field", pathfind.field(grid, { { SIDE, SIDE } }):getPath(1, 1))
  local search = pathfind.search(grid, 1, 1, SIDE, SIDE, { algorithm = "dfs" })
  search:step()
  check("depth-first search", search:getPath())
  search:release()
  grid:prepare()
  check("prepared", pathfind.astar(grid, SIDE, SIDE, 1, 1))
  expect.equal(true, grid:wouldBlock({ { 1000, 1001 } }, { { 1, 1 } }, { { SIDE, SIDE } }), "wouldBlock")

  local agent = pathfind.agent(grid, 1, 1, { speed = steps })
  agent:setTarget(SIDE, SIDE)
  expect.equal("arrived", (agent:update()), "an agent")
  grid:setPenalty(1, 3, 0.001)
  expect.equal(steps * 10000 + 0.001, pathfind.astar(grid, 1, 1, SIDE, SIDE).cost, "the last thousandth")
end

limits.at["65,535 tiles, each with its own cost"] = function()
  local grid = pathfind.grid(numbered(65535))
  expect.equal(65534, grid:get(255, 256), "the last tile")
  expect.cost(66.534, grid:getCost(255, 256), "its cost")
  expect.cost(255 + 255 * 128 / 1000, pathfind.astar(grid, 1, 1, 256, 1).cost, "along the first row")
end

limits.at["a unit of size 16"] = function()
  local grid = pathfind.grid(60, 40)
  local giant = grid:profile { size = 16 }
  grid:fill(30, 1, 1, 24, 1)
  expect.equal(24 + 44 + 24, pathfind.astar(giant, 1, 1, 45, 1).cost, "through a gap of 16")
  grid:set(30, 25, 1)
  expect.equal(nil, (pathfind.astar(giant, 1, 1, 45, 1)), "through a gap of 15")
end

limits.at["a queue of 30,000 agents, each pushing the next"] = function()
  local crowd, last = pathfind.crowd(pathfind.grid(32767, 1)), nil
  local first = crowd:agent(1, 1)
  for x = 2, 30000 do
    last = crowd:agent(x, 1)
  end
  first:setTarget(3, 1)
  for _ = 1, 4 do
    crowd:update(1)
  end
  expect.that(first.x <= 3 and last.x - first.x >= 29999 and #crowd == 30000, "the queue", first.x, last.x)
end

return limits
