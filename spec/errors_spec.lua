local drawn = require "spec.support.drawn"
local pathfind = require "pathfind"

local astar, raises = pathfind.astar, drawn.raises
local NAN = 0 / 0

describe("a mistake raises an error that names it:", function()
  local grid
  before_each(function() grid = drawn.grid ".../.~./..." end)

  -- Whatever raised, the grid is as it was.
  after_each(function()
    assert.equal("111/151/111", drawn.costs(grid, grid))
    assert.equal("012/123/234", drawn.costs(grid, pathfind.field(grid, { { 1, 1 } })))
  end)

  it("a fraction for a cell, with the two ways to get a whole one", function()
    local words = { "2.5", "grid:toCell", "agent:getCell" }
    raises(words, astar, grid, 2.5, 1, 3, 3)
    raises(words, astar, grid, 1, 1, { x = 3, y = 2.5 })
    raises(words, astar, grid, 1, 1, 3, 3, { avoid = { { 1, 2 }, { 2.5, 1 } } })
    raises(words, grid.set, grid, 1, 2.5, "#")
    raises(words, grid.isWalkable, grid, 2.5, 1)
  end)

  it("NaN, infinity, a string or nothing for a coordinate", function()
    raises({ "x", "whole", "NaN" }, grid.getCost, grid, NAN, 1)
    raises({ "y", "whole" }, grid.getCost, grid, 1, math.huge)
    raises({ "x", '"3"' }, grid.getCost, grid, "3", 1)
    raises({ "y", '"3"' }, grid.getCost, grid, { 1, "3" })
    raises({ "goal", "y" }, astar, grid, 1, 1, 3)
  end)

  it("one cell where a list of cells belongs", function()
    raises({ "goals" }, pathfind.field, grid, { 3, 3 })
    raises({ "goals" }, pathfind.nearest, grid, 1, 1, { x = 3, y = 3 })
    raises({ "avoid" }, astar, grid, 1, 1, 3, 3, { avoid = { x = 2, y = 1 } })
    raises({ "from" }, grid.wouldBlock, grid, { { 2, 1 } }, { 1, 1 }, { { 3, 3 } })
  end)

  it(
    "a list of cells with a hole, which would lose those after it",
    function() raises({ "avoid" }, astar, grid, 1, 1, 3, 3, { avoid = { { 1, 2 }, [3] = { 2, 1 } } }) end
  )

  it("an unknown option, with those that are known", function()
    raises({ "diagonals", "diagonalCost" }, pathfind.grid, 3, 3, { diagonals = true })
    raises({ "maxcost", "maxCost" }, astar, grid, 1, 1, 3, 3, { maxcost = 3 })
    raises({ "algorithm" }, astar, grid, 1, 1, 3, 3, { algorithm = "bfs" })
    raises({ "near", "within" }, pathfind.nearest, grid, 1, 1, {}, { near = 1 })
    raises({ "method", "algorithm" }, pathfind.search, grid, 1, 1, 3, 3, { method = "bfs" })
    raises({ "closest", "maxCost" }, pathfind.field, grid, {}, { closest = true })
    raises({ "within", "passOnly" }, pathfind.range, grid, 1, 1, 3, { within = 1 })
    raises({ "hex", "size" }, grid.profile, grid, { hex = "odd-r" })
    raises({ "oneway", "oneWay" }, grid.link, grid, 1, 1, 3, 3, { oneway = true })
    raises({ "cost", "oneWay" }, grid.cut, grid, 1, 1, 2, 1, { cost = 2 })
  end)

  it("an unknown choice, with those that are allowed", function()
    raises({ "diagonal", "always", "squeeze" }, pathfind.grid, 3, 3, { diagonal = "always" })
    raises({ "hex", "pointy", "odd-r" }, pathfind.grid, 3, 3, { hex = "pointy" })
    raises({ "metric", "taxi", "manhattan" }, astar, grid, 1, 1, 3, 3, { within = 1, metric = "taxi" })
    raises({ "algorithm", "jps", "dijkstra" }, pathfind.search, grid, 1, 1, 3, 3, { algorithm = "jps" })
    raises({ "heuristic", "zero", "octile" }, pathfind.search, grid, 1, 1, 3, 3, { heuristic = "zero" })
    raises({ "ignore", "walls", "obstacles" }, grid.profile, grid, { ignore = { "walls" } })
  end)

  it("a flag that is missing, or is not a boolean", function()
    raises({ "blocked", "true", "false" }, grid.setBlocked, grid, 2, 1)
    raises({ "blocked", "1" }, grid.setBlocked, grid, 2, 1, 1)
    raises({ "closest", "yes" }, astar, grid, 1, 1, 3, 3, { closest = "yes" })
    raises({ "oneWay", "0" }, grid.cut, grid, 1, 1, 2, 1, { oneWay = 0 })
  end)

  it("a number out of its range", function()
    raises({ "diagonalCost", "2.5", "1", "2" }, pathfind.grid, 3, 3, { diagonal = true, diagonalCost = 2.5 })
    raises({ "width", "0" }, pathfind.grid, 0, 3)
    raises({ "height", "2.5" }, pathfind.grid, 3, 2.5)
    raises({ "cellSize", "0" }, pathfind.grid, 3, 3, { cellSize = 0 })
    raises({ "hexSide", "40", "32" }, pathfind.grid, 3, 3, { hex = "odd-r", cellSize = 32, hexSide = 40 })
    raises({ "within", "-1" }, astar, grid, 1, 1, 3, 3, { within = -1 })
    raises({ "maxCost", "NaN" }, astar, grid, 1, 1, 3, 3, { maxCost = NAN })
    raises({ "weight", "0.5" }, pathfind.search, grid, 1, 1, 3, 3, { weight = 0.5 })
    raises({ "budget", "-2" }, pathfind.range, grid, 1, 1, -2)
    raises({ "-1" }, grid.setPenalty, grid, 2, 1, -1)
    raises({ "cost", "0" }, grid.link, grid, 1, 1, 3, 3, { cost = 0 })
    raises({ "maxWork", "-5" }, grid.prepare, grid, -5)
    raises({ "NaN" }, grid.toCell, grid, NAN, 1)
  end)

  it("an edit off the map, with the cell and the map's size", function()
    raises({ "4", "3" }, grid.set, grid, 4, 1, "#")
    raises({ "0", "3" }, grid.setBlocked, grid, 1, 0, true)
    raises({ "9", "3" }, grid.setPenalty, grid, 9, 1, 2)
    raises({ "3" }, grid.fill, grid, 2, 1, 3, 1, "#")
    raises({ "7", "3" }, grid.link, grid, 1, 1, 7, 1)
    raises({ "0", "3" }, grid.cut, grid, 1, 1, 0, 1)
    raises({ "7", "3" }, grid.restore, grid, 1, 1, 7, 1)
  end)

  it("a tile without a cost, with its cell", function()
    raises({ '"T"', "3", "2" }, pathfind.grid, "...\n..T")
    raises(
      { "7", "2", "1" },
      pathfind.grid,
      { { 0, 7 } },
      { costs = function(tile) return tile == 0 or nil end }
    )
    raises({ '"T"' }, grid.set, grid, 2, 1, "T")
    raises({ '"T"' }, grid.fill, grid, 1, 1, 3, 3, "T")
  end)

  it("something that cannot be a tile", function()
    raises({ "tile", "table" }, pathfind.grid, { { 0, {} } })
    raises({ "tile", "table" }, grid.setCosts, grid, { [{}] = 1 })
    raises({ "tile" }, grid.set, grid, 2, 1)
    raises({ "tile", "NaN" }, grid.set, grid, 2, 1, NAN)
  end)

  it("one bad cost among good ones, of which none is then applied", function()
    for _, bad in ipairs { "cheap", 0, -1, NAN, math.huge } do
      raises({ "=" }, grid.setCosts, grid, { ["."] = 2, ["~"] = 3, ["="] = bad, ["#"] = 4 })
    end
  end)

  it("a costs function's own error, which is passed on", function()
    raises({ "no such terrain" }, pathfind.grid, 3, 3, { costs = function() error "no such terrain" end })
  end)

  it("a cut between cells that are not neighbours, or a link to the same cell", function()
    raises({ "neighbour" }, grid.cut, grid, 1, 1, 3, 1)
    raises({ "neighbour" }, grid.cut, pathfind.grid(3, 3, { hex = "odd-r" }), 1, 1, 2, 2)
    raises({ "link" }, grid.link, grid, 1, 1, 1, 1)
  end)

  it("options that make no sense together", function()
    local hexagons = pathfind.grid(3, 3, { hex = "odd-r" })
    raises({ "diagonal", "hex" }, pathfind.grid, 3, 3, { hex = "odd-r", diagonal = true })
    raises({ "isometric", "hex" }, pathfind.grid, 3, 3, { hex = "odd-r", isometric = true })
    raises({ "hexSide", "hex" }, pathfind.grid, 3, 3, { hexSide = 1 })
    raises({ "diagonal", "hex" }, hexagons.profile, hexagons, { diagonal = true })
    raises({ "size", "hex" }, hexagons.profile, hexagons, { size = 2 })
    raises({ "heuristic", "hex" }, pathfind.search, hexagons, 1, 1, 3, 3, { heuristic = "octile" })
    raises({ "sight", "within" }, astar, grid, 1, 1, 3, 3, { sight = true })
    raises({ "beyond", "within" }, astar, grid, 1, 1, 3, 3, { within = 1, beyond = 2 })
    raises({ "offsets", "2 goals" }, pathfind.field, grid, { { 1, 1 }, { 2, 2 } }, { offsets = { 1 } })
    raises({ "offsets[1]" }, pathfind.nearest, grid, 1, 1, { { 1, 1 } }, { offsets = { 0 / 0 } })
    raises(
      { "offsets", "movePoints" },
      pathfind.nearest,
      grid,
      1,
      1,
      { { 1, 1 } },
      { offsets = { 1 }, movePoints = 2 }
    )
    raises({ "flee" }, pathfind.field, grid, {}, { flee = 1 })
    raises({ "metric", "within" }, astar, grid, 1, 1, 3, 3, { metric = "manhattan" })
    raises({ "sight" }, astar, grid, 1, 1, 3, 3, { within = 1, sight = hexagons })
  end)

  it("another thing where an object belongs, or a dot for a colon", function()
    raises({ "grid", "table" }, astar, { { 0, 0 } }, 1, 1, 2, 1)
    raises({ "grid" }, astar, astar(grid, 1, 1, 2, 1), 1, 1, 2, 1)
    raises({ "grid" }, astar, io.stdout, 1, 1, 2, 1)
    raises({ "grid" }, grid.getCost, 1, 1)
    raises({ "path" }, grid.render, grid, grid)
  end)

  it("options for a call that takes none", function()
    local options, words = { within = 1 }, { "no options" }
    local field, agent = pathfind.field(grid, { { 1, 1 } }), pathfind.agent(grid, 1, 1)
    raises(words, grid.lineOfSight, grid, 1, 1, { 3, 3 }, options)
    raises(words, grid.distance, grid, 1, 1, 3, 3, options)
    raises(words, grid.regions, grid, options)
    raises(words, field.getGoal, field, 3, 3, options)
    raises(words, grid.nearestWalkable, grid, 1, 1, options)
    raises(words, grid.wouldBlock, grid, {}, {}, {}, options)
    raises(words, grid.setBlocked, grid, 2, 1, true, options)
    raises(words, grid.set, grid, 2, 1, "#", options)
    raises(words, field.getPath, field, 3, 3, options)
    raises({ "offsets" }, field.setGoals, field, { { 2, 2 } }, options)
    raises(words, field.setGoals, field, { { 2, 2 } }, { 1 }, options)
    raises(words, agent.teleport, agent, 2, 2, options)
    raises(words, agent.update, agent, 1, options)
    raises(words, agent.release, agent, options)
  end)

  it("and the error points at the caller's line", function()
    local _, message = pcall(function() grid:set(9, 9, "#") end)
    assert.matches("errors_spec%.lua:%d+:", message)
  end)
end)
