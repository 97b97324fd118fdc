-- What must be true of a path, by the model.
local Query = require "spec.support.model.query"
local expect = require "spec.support.scenario.expect"
local geometry = require "spec.support.model.geometry"

local paths = {}

--- It begins at `start`, and each step is legal and costs what the path says.
function paths.checkSteps(graph, path, start)
  local x, y, total = start[1], start[2], 0
  for i, toX, toY in path:points() do
    if i == 1 then
      expect.that(toX == x and toY == y and not path:isLink(1), "first point", toX, toY)
    else
      local cost = (path:isLink(i) and graph.linkCost or graph.stepCost)(graph, x, y, toX, toY)
      expect.that(cost, "illegal step", x, y, toX, toY)
      local fare = path:isLink(i) and graph.map.links[graph.grid:cell(x, y)][graph.grid:cell(toX, toY)]
      expect.equal(type(fare) == "string" and fare or nil, path:getLink(i), "link's tile", i)
      x, y, total = toX, toY, total + cost
    end
    expect.cost(total, path:getCost(i), "cost up to a point", i, x, y)
  end
  expect.cost(total, path.cost, "sum of the steps")
end

--- Where a straight row of cells joins its ends and costs no more, it keeps to that.
function paths.checkStraight(graph, path)
  local x, y = path:get(1)
  local endX, endY = path:get(#path)
  local i, total, followed = 1, 0, true
  while x ~= endX or y ~= endY do
    local nextX, nextY = geometry.straightOn(graph.map.hex, x, y, endX, endY)
    local cost = nextX and graph:stepCost(x, y, nextX, nextY)
    if not cost then return end
    x, y, i, total = nextX, nextY, i + 1, total + cost
    local pathX, pathY = path:get(i)
    followed = followed and pathX == x and pathY == y
  end
  for point = 2, #path do
    if path:isLink(point) then return end
  end
  expect.that(followed or not expect.isClose(total, path.cost), "zigzag", path:toArray())
end

function paths.checkTruncated(query, path, budget)
  local last = 1
  for i, x, y in path:points() do
    if Query.fits(path:getCost(i), budget) and query:mayStop(x, y) then last = i end
  end
  local cut = path:truncate(budget)
  expect.equal(last, #cut, "truncated length", budget)
  expect.cost(path:getCost(last), cut.cost, "truncated cost", budget)
  paths.checkSteps(query.graph, cut, query.start)
end

--- Does the line go through a wall, or across a side that `isCut` forbids?
function paths.isLineBlocked(hex, from, to, costOf, isCut)
  local cells = geometry.crossed(hex, from[1], from[2], to[1], to[2])
  for i = 2, #cells do
    local a, b = cells[i - 1], cells[i]
    if i < #cells and not costOf(b[1], b[2]) then return true end
    if geometry.shareSide(hex, a[1], a[2], b[1], b[2]) and isCut(a[1], a[2], b[1] - a[1], b[2] - a[2]) then
      return true
    end
  end
  return false
end

--- Does the line keep off even the corners of walls, and of cells that have a cut?
function paths.isLineClear(hex, from, to, costOf, isCut)
  for _, at in ipairs(geometry.touched(hex, from[1], from[2], to[1], to[2])) do
    local x, y = at[1], at[2]
    local isEnd = (x == from[1] and y == from[2]) or (x == to[1] and y == to[2])
    if not isEnd and not costOf(x, y) then return false end
    for direction = 0, 8 do
      if isCut(x, y, direction % 3 - 1, math.floor(direction / 3) - 1) then return false end
    end
  end
  return true
end

--- A line along the side of two hexagons may be charged for either, so there are two bounds.
local function lineCost(cellsOf, graph, from, to)
  local total = 0
  for _, at in ipairs(cellsOf(graph.map.hex, from[1], from[2], to[1], to[2])) do
    total = total + at.length * (graph:cost(at[1], at[2]) or 0)
  end
  return total
end

--- Smoothing keeps the ends and links, clips nothing, counts its cost and leaves no idle waypoint.
function paths.checkSmoothed(graph, path)
  local hex, smooth = graph.map.hex, path:smooth(0)
  local function costOf(x, y) return graph:cost(x, y) end
  local function isCut(x, y, dx, dy) return graph:isHeld(x, y, dx, dy) end
  local function point(i) return { smooth:get(i) } end
  local function same(a, b) return a[1] == b[1] and a[2] == b[2] end
  expect.that(same(point(1), { path:get(1) }) and same(point(#smooth), { path:get(#path) }), "smoothed ends")

  for i = 2, #smooth do
    local from, to, cost = point(i - 1), point(i), smooth:getCost(i) - smooth:getCost(i - 1)
    local slack = 1e-4 + 1e-6 * smooth:getCost(i)
    if smooth:isLink(i) then
      local link = graph:linkCost(from[1], from[2], to[1], to[2])
      expect.that(link and math.abs(link - cost) < slack, "smoothed link", from, to)
    else
      local isStep = graph:stepCost(from[1], from[2], to[1], to[2])
      expect.that(
        isStep or not paths.isLineBlocked(hex, from, to, costOf, isCut),
        "smoothing clips",
        from,
        to
      )
      if costOf(from[1], from[2]) and not graph:hasTolls() then
        local least, most =
          lineCost(geometry.crossed, graph, from, to), lineCost(geometry.touched, graph, from, to)
        expect.that(
          cost > least - slack and cost < most + slack,
          "smoothed cost",
          from,
          to,
          cost,
          least,
          most
        )
      end
      local before = i > 2 and not smooth:isLink(i - 1) and point(i - 2)
      if
        before
        and not graph:hasTolls()
        and costOf(before[1], before[2])
        and paths.isLineClear(hex, before, to, costOf, isCut)
      then
        local kept = smooth:getCost(i) - smooth:getCost(i - 2)
        expect.that(
          lineCost(geometry.touched, graph, before, to) > kept - slack,
          "idle waypoint",
          before,
          from,
          to
        )
      end
    end
  end
end

return paths
