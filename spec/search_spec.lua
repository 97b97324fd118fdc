local drawn = require "spec.support.drawn"
local pathfind = require "pathfind"

local route = drawn.route

local ALGORITHMS = { "astar", "dijkstra", "greedy", "bfs", "dfs" }
local MARSH = [[
  .......
  .~~~~~.
  .~~~~~.
  ...#...
]]

local function finished(...)
  local search = pathfind.search(...)
  search:step()
  return search
end

describe("a search", function()
  it("goes a few nodes at a time, and has no path until it is found", function()
    local search = pathfind.search(drawn.grid "......", 1, 1, 6, 1, { algorithm = "astar" })
    assert.equal(0, search.expanded)
    assert.same({ "searching", 2 }, { search:step(2), search.expanded })
    assert.is_nil((search:getPath()))
    assert.same({ "found", "found" }, { search:step(), search:step(1) })
    assert.equal(5, search:getPath().cost)
  end)

  it("fails with the reason that astar gives", function()
    for x, reason in pairs { [2] = "blocked", [3] = "unreachable", [4] = "outside" } do
      local search = pathfind.search(drawn.grid ".#.", 1, 1, x, 1)
      assert.equal("failed", search:step())
      assert.same({ nil, reason }, { search:getPath() })
    end
  end)

  it("shows each node's g, h and state, and the tree", function()
    local search = pathfind.search(drawn.grid ".~../####", 1, 1, 4, 1, { algorithm = "astar" })
    search:step(2)
    assert.same({ 0, 3, "closed" }, { search:getNode(1, 1) })
    assert.same({ 5, 2, "closed" }, { search:getNode(2, 1) })
    assert.same({ 6, 1, "open" }, { search:getNode(3, 1) })
    assert.is_nil(search:getNode(4, 1))
    assert.is_nil(search:getNode(0, 9))
    local edges = {}
    for x, y, parentX, parentY in search:edges() do
      edges[x] = { y, parentX, parentY }
    end
    assert.same({ [2] = { 1, 1, 1 }, [3] = { 1, 2, 1 } }, edges)
  end)

  it("is not disturbed by others on the same grid", function()
    local grid, searches = drawn.grid(MARSH), {}
    for i, algorithm in ipairs(ALGORITHMS) do
      searches[i] = pathfind.search(grid, 1, 4, 7, 4, { algorithm = algorithm })
    end
    for _ = 1, 40 do
      for _, search in ipairs(searches) do
        search:step(1)
        pathfind.astar(grid, 7, 1, 1, 1, { avoid = { { 4, 1 } } })
      end
    end
    for i, algorithm in ipairs(ALGORITHMS) do
      assert.equal("7,4", drawn.ending(searches[i]:getPath()))
      assert.equal(
        route(finished(grid, 1, 4, 7, 4, { algorithm = algorithm }):getPath()),
        route(searches[i]:getPath())
      )
    end
  end)

  it("never returns a path that an edit has blocked", function()
    for _, options in ipairs { {}, { algorithm = "astar" }, { algorithm = "dfs" } } do
      for steps = 1, 12 do
        local grid = drawn.grid "......../.######./........"
        local search = pathfind.search(grid, 1, 1, 8, 1, options)
        search:step(steps)
        grid:set(3, 1, "#")
        assert.equal("found", search:step())
        assert.equal("8,1", drawn.ending(search:getPath()))
        assert.not_matches("3,1", route(search:getPath()))
      end
    end
  end)

  it("ends even if the grid is edited before every step", function()
    for _, options in ipairs { {}, { algorithm = "astar" }, { algorithm = "bfs" } } do
      local grid = pathfind.grid(12, 12)
      grid:fill(6, 1, 1, 11, 1)
      local search, steps = pathfind.search(grid, 1, 1, 12, 1, options), 0
      repeat
        steps = steps + 1
        grid:setBlocked(2 + steps % 3, 1 + steps % 11, steps % 2 == 0)
        assert.is_true(steps < 20000)
      until search:step(1) ~= "searching"
      assert.equal("found", search:step())
    end
  end)

  it("stays in slices after an edit, and getPath never searches", function()
    local grid = pathfind.grid(40, 40)
    local search = pathfind.search(grid, 1, 1, 40, 1, { algorithm = "dijkstra" })
    search:step()
    grid:fill(20, 1, 1, 39, 1)
    local expanded = search.expanded
    assert.same({ nil, "searching" }, { search:getPath() })
    assert.equal(expanded, search.expanded)
    local slices = 1
    while search:step(50) == "searching" do
      slices = slices + 1
    end
    assert.is_true(slices > 20)
    assert.equal(39 * 3, search:getPath().cost)
  end)
end)

describe("the textbook methods", function()
  it("find what each is known for", function()
    local function path(algorithm)
      return finished(drawn.grid(MARSH), 1, 3, 7, 3, { algorithm = algorithm }):getPath()
    end
    assert.same({ 10, 10 }, { path("astar").cost, path("dijkstra").cost })
    assert.same({ 7, 26 }, { #path "bfs", path("greedy").cost })
    assert.equal("7,3", drawn.ending(path "dfs"))
  end)

  for _, algorithm in ipairs(ALGORITHMS) do
    it("explore all they can reach of a hopeless map: " .. algorithm, function()
      local search = finished(drawn.grid "...#./...#.", 1, 1, 5, 1, { algorithm = algorithm })
      assert.same({ "unreachable", 6 }, { route(search:getPath()), search.expanded })
    end)
  end

  it("take the newest of equal A* candidates, and so cross open ground without spreading", function()
    assert.is_true(finished(pathfind.grid(20, 20), 1, 1, 20, 20, { algorithm = "astar" }).expanded <= 39)
    assert.is_true(finished(pathfind.grid(20, 20), 1, 1, 20, 20, { algorithm = "dijkstra" }).expanded >= 399)
  end)

  it("head straight for the goal when greedy, whatever cheap ground lies about", function()
    local grid = pathfind.grid(25, 25, { costs = { [0] = 1, [2] = 0.5 } })
    grid:fill(5, 12, 16, 1, 2)
    assert.equal(37, finished(grid, 4, 4, 22, 22, { algorithm = "greedy" }).expanded)
  end)

  it("estimate by the heuristic named, or by the tightest exact one", function()
    local function estimate(diagonal, heuristic)
      local search = pathfind.search(
        pathfind.grid(5, 4, { diagonal = diagonal }),
        1,
        1,
        5,
        4,
        { algorithm = "astar", heuristic = heuristic }
      )
      search:step(1)
      return (select(2, search:getNode(1, 1)))
    end
    local octile = 1 + 3 * math.sqrt(2)
    for heuristic, h in pairs { manhattan = 7, euclidean = 5, octile = octile, chebyshev = 4 } do
      assert.near(h, estimate(true, heuristic), 1e-3)
    end
    assert.equal(7, estimate(false))
    assert.near(octile, estimate(true), 1e-7)
  end)

  it("keep to the weight's bound beside a few very cheap cells", function()
    local grid = pathfind.grid(8, 23, { hex = "odd-q", costs = { [0] = 1, [2] = 0.001 } })
    grid:fill(8, 17, 1, 3, 2)
    assert.is_true(finished(grid, 7, 15, 2, 23, { weight = 1.2 }):getPath().cost <= 1.2 * 9.003)
  end)

  it("trade cost for speed with a weight, by no more than it", function()
    local grid = pathfind.grid(40, 40, { diagonal = true })
    grid:fill(20, 8, 1, 25, 1)
    local exact = finished(grid, 1, 20, 40, 20, { algorithm = "astar" })
    local hasty = finished(grid, 1, 20, 40, 20, { algorithm = "astar", weight = 2 })
    assert.is_true(hasty.expanded < exact.expanded)
    assert.is_true(hasty:getPath().cost <= 2 * exact:getPath().cost)
  end)
end)
