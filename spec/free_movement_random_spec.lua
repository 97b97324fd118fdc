-- raycast, slide, route and getDirection on seeded maps, against the plain geometry of model/plane.lua.
local Plane = require "spec.support.model.plane"
local Random = require "spec.support.random"
local expect = require "spec.support.scenario.expect"
local pathfind = require "pathfind"

local RADII = { 0, 0, 0.01, 0.25, 0.4, 0.5, 0.5, 0.6, 0.75, 1, 1.3 }

local function length(dx, dy) return math.sqrt(dx * dx + dy * dy) end

--- Calls `check(plane, random, radius)` a few times on each of `count` maps.
local function onMaps(count, times, check)
  local first, last = Random.seeds(count)
  for seed = first, last do
    local random = Random.new(seed)
    local radius = random:pick(RADII)
    local walls = random:pick { 0.02, 0.1, 0.3 } / (radius > 0.5 and 4 or 1)
    local plane = Plane.random(random, { walls = walls, cuts = random:pick { 0, walls } })
    for _ = 1, times do
      local passed, message = pcall(check, plane, random, radius)
      assert(passed, ("SEED=%d, radius %g: %s"):format(seed, radius, tostring(message)))
    end
  end
end

--- The same, with two positions where the circle fits.
local function onTrips(count, times, check)
  onMaps(count, times, function(plane, random, radius)
    local x1, y1 = plane:freePosition(random, radius)
    local x2, y2 = plane:freePosition(random, radius)
    if x1 and x2 then check(plane, radius, x1, y1, x2, y2, random) end
  end)
end

--- Lays patches of dear ground, and ledges and links too if `oneWay` says so.
local function roughen(plane, random, oneWay)
  local grid = plane.grid
  local function cell() return random:between(1, plane.width - 1), random:between(1, plane.height - 1) end
  for _ = 1, random:pick { 2, 10, 60 } do
    local x, y = cell()
    local penalty = random:pick { 0.3, 2, 9 }
    for i = 0, random:between(0, 3) do
      grid:setPenalty(x + i % 2, y + math.floor(i / 2), penalty)
    end
  end
  for _ = 1, oneWay and random:pick { 0, 4, 8, 30 } or 0 do
    local x, y = cell()
    local dx = random:between(0, 1)
    local a, b = { x, y }, { x + dx, y + 1 - dx }
    if random:chance(0.5) then
      a, b = b, a
    end
    grid:cut(a, b, { oneWay = true })
    if random:chance(0.1) then grid:link(x, y, plane.width, plane.height, { oneWay = true }) end
  end
end

describe("raycast on random maps #long", function()
  it("stops where the circle first touches, and only then", function()
    onMaps(150, 30, function(plane, random, radius)
      local x1, y1 = plane:freePosition(random, radius)
      if not x1 then return end
      local x2, y2 = plane:anywhere(random)
      local x, y, nx, ny, column, row = plane.grid:raycast(x1, y1, x2, y2, radius)
      local function that(holds, what) expect.that(holds, what, x1, y1, x2, y2, x, y) end
      that(plane:clearance(x1, y1, x or x2, y or y2) >= radius - 1e-7, "passed through a wall")
      if not x then return end
      that(not plane:isClear(radius + 1e-7, x1, y1, x2, y2), "stopped on a clear way")
      that(plane:clearance(x, y) <= radius + 1e-7, "stopped short")
      that(math.abs(length(nx, ny) - 1) < 1e-12 and nx * (x2 - x1) + ny * (y2 - y1) < 0, "the normal")
      local tx, ty = x - nx * radius, y - ny * radius
      that(plane:clearance(tx, ty) < 1e-7, "the normal points from no wall")
      that(math.max(math.abs(tx - column + 0.5), math.abs(ty - row + 0.5)) < 0.5 + 1e-7, "the cell")
    end)
  end)

  it("lets no point out of its region", function()
    onTrips(150, 30, function(plane, _, x1, y1, x2, y2)
      if plane.grid:raycast(x1, y1, x2, y2) then return end
      local walker = plane.grid:profile { diagonal = false }
      local column, row = walker:toCell(x1, y1)
      expect.that(walker:isReachable(column, row, walker:toCell(x2, y2)), "leaked", x1, y1, x2, y2)
    end)
  end)
end)

describe("slide on random maps #long", function()
  it("keeps its clearance and its region, at any length of move", function()
    onMaps(150, 4, function(plane, random, radius)
      local x, y = plane:freePosition(random, radius)
      local walker = plane.grid:profile { diagonal = false }
      for _ = 1, x and 25 or 0 do
        local size = random:pick { 0.05, 0.5, 0.5, 1, 3, 40, 1e6, 1e300 }
        local dx, dy = (random:fraction() * 2 - 1) * size, (random:fraction() * 2 - 1) * size
        if random:chance(0.4) then
          dx, dy = random:between(-1, 1) * size, random:between(-1, 1) * size
        end
        local x2, y2 = plane.grid:slide(x, y, dx, dy, radius)
        local function that(holds, what) expect.that(holds, what, x, y, dx, dy, x2, y2) end
        that(plane:isClear(radius, x2, y2), "in a wall")
        local column, row = walker:toCell(x, y)
        that(walker:isReachable(column, row, walker:toCell(x2, y2)), "tunnelled")
        that(length(x2 - x, y2 - y) <= length(dx, dy) + 1e-7, "went too far")
        that((x2 - x) * (dx / size) + (y2 - y) * (dy / size) >= -1e-7, "went backward")
        if size < 100 and plane:isClear(radius + 1e-6, x, y, x + dx, y + dy) then
          that(x2 == x + dx and y2 == y + dy, "hindered on a clear way")
        end
        x, y = x2, y2
      end
    end)
  end)

  it("ends about where many short moves would", function()
    local trips, apart = 0, 0
    onTrips(100, 4, function(plane, radius, x1, y1, x2, y2)
      local x, y, dx, dy = x1, y1, (x2 - x1) / 2 + 0.013, (y2 - y1) / 2 + 0.007
      for _ = 1, 200 do
        x, y = plane.grid:slide(x, y, dx / 200, dy / 200, radius)
      end
      local longX, longY = plane.grid:slide(x1, y1, dx, dy, radius)
      trips, apart = trips + 1, apart + (length(longX - x, longY - y) > 0.3 and 1 or 0)
    end)
    -- Nearly head on to a corner, the least difference grows.
    assert.is_true(apart <= trips * 0.03, apart .. " of " .. trips)
  end)

  it("moves out by the shortest way", function()
    onMaps(100, 4, function(plane, random, radius)
      local x, y = plane:anywhere(random)
      local outX, outY = plane.grid:slide(x, y, 0, 0, radius)
      local fits = plane:isClear(radius, outX, outY)
      local moved = fits and length(outX - x, outY - y) or 20
      for _ = 1, moved > 0 and 200 or 0 do
        local angle, distance = random:fraction() * 2 * math.pi, moved * random:fraction() ^ 0.25 - 1e-6
        local nearX, nearY = x + distance * math.cos(angle), y + distance * math.sin(angle)
        expect.that(
          distance < 0 or plane:clearance(nearX, nearY) <= radius,
          "a nearer way out",
          x,
          y,
          nearX,
          nearY
        )
      end
    end)
  end)
end)

describe("route on random maps #long", function()
  it("joins its ends exactly, by lines that keep their clearance", function()
    onTrips(300, 10, function(plane, radius, x1, y1, x2, y2)
      local route, reason = pathfind.route(plane.grid, x1, y1, x2, y2, { radius = radius })
      local function that(holds, what) expect.that(holds, what, x1, y1, x2, y2, reason) end
      if radius <= 0.5 then
        local walker = plane.grid:profile { diagonal = false }
        local column, row = walker:toCell(x1, y1)
        that(walker:isReachable(column, row, walker:toCell(x2, y2)) == (route ~= nil), "reachable")
      end
      if not route then return end
      local total, lastX, lastY = 0, route:get(1)
      that(lastX == x1 and lastY == y1 and not route.partial, "the start")
      for _, x, y in route:points() do
        that(plane:isClear(radius, lastX, lastY, x, y), "too near a wall")
        that(not plane.grid:raycast(lastX, lastY, x, y, radius), "raycast disagrees")
        total, lastX, lastY = total + length(x - lastX, y - lastY), x, y
      end
      that(lastX == x2 and lastY == y2 and math.abs(total - route.length) < 1e-9, "the end")
      that(#route <= 2 or not plane:isClear(radius + 1e-6, x1, y1, x2, y2), "bent in plain view")
    end)
  end)

  it("is near the true shortest", function()
    local found, shortest = 0, 0
    onTrips(80, 2, function(plane, radius, x1, y1, x2, y2)
      local route = radius <= 0.5 and pathfind.route(plane.grid, x1, y1, x2, y2, { radius = radius })
      if not route then return end
      local best = assert(plane:shortest(radius, x1, y1, x2, y2))
      expect.that(route.length <= best * 1.1 + 0.5, "long", x1, y1, x2, y2, route.length, best)
      found, shortest = found + route.length, shortest + best
    end)
    assert.is_true(found <= shortest * 1.01 and found >= shortest * 0.998, found / shortest)
  end)

  it("costs no more than the path of cells", function()
    onMaps(150, 3, function(plane, random, radius)
      roughen(plane, random)
      local grid, x1, y1 = plane.grid, random:between(1, plane.width), random:between(1, plane.height)
      local x2, y2 = random:between(1, plane.width), random:between(1, plane.height)
      local path = grid:isWalkable(x1, y1)
        and pathfind.astar(grid:profile { diagonal = true }, x1, y1, x2, y2)
      if not path or radius > 0.5 then return end
      local function costOf(way, shift)
        local total, lastX, lastY = 0, way:get(1)
        for _, x, y in way:points() do
          for i = 0.5, 500 do
            local column, row = lastX + (x - lastX) * i / 500, lastY + (y - lastY) * i / 500
            total = total
              + grid:getCost(grid:toCell(column - shift, row - shift)) * length(x - lastX, y - lastY) / 500
          end
          lastX, lastY = x, y
        end
        return total
      end
      local route = pathfind.route(grid, x1 - 0.5, y1 - 0.5, x2 - 0.5, y2 - 0.5, { radius = radius })
      expect.that(costOf(route, 0) <= costOf(path, 0.5) * 1.03, "dear", x1, y1, x2, y2)
    end)
  end)

  it("keeps as clear of avoided cells as of walls", function()
    onMaps(300, 1, function(plane, random, radius)
      local avoid = random:list(1, 6, function()
        local x, y = random:between(1, plane.width), random:between(1, plane.height)
        table.insert(plane.boxes, { x - 1, y - 1, x, y })
        return { x, y }
      end)
      local x1, y1 = plane:freePosition(random, radius)
      local x2, y2 = plane:freePosition(random, radius)
      local route = x1
        and x2
        and pathfind.route(plane.grid, x1, y1, x2, y2, { radius = radius, avoid = avoid })
      for i = 2, route and radius <= 0.5 and #route or 0 do
        local x, y = route:get(i - 1)
        expect.that(plane:isClear(radius, x, y, route:get(i)), "too near", x1, y1, x2, y2)
      end
    end)
  end)

  it("ends just within a distance", function()
    onTrips(150, 6, function(plane, radius, x1, y1, x2, y2, random)
      local within = random:pick { 0, 0.3, 1, 2.5 }
      local whole = pathfind.route(plane.grid, x1, y1, x2, y2, { radius = radius })
      local route = pathfind.route(plane.grid, x1, y1, x2, y2, { radius = radius, within = within })
      local function that(holds, what) expect.that(holds, what, x1, y1, x2, y2, within) end
      that(route or not whole, "no route")
      if not route then return end
      local lastX, lastY = x1, y1
      for _, x, y in route:points() do
        that(plane:isClear(radius, lastX, lastY, x, y), "too near a wall")
        lastX, lastY = x, y
      end
      local left = length(x2 - lastX, y2 - lastY)
      that(not route.partial and left <= within and (#route == 1 or left > within - 1e-6), "the end")
    end)
  end)
end)

describe("getDirection on random maps #long", function()
  local function onFields(count, times, check)
    onTrips(count, times, function(plane, radius, x1, y1, x2, y2, random)
      local column, row = plane.grid:toCell(x2, y2)
      check(plane, pathfind.field(plane.grid, { { column, row } }), radius, x1, y1, column, row, random)
    end)
  end

  it("leads a sliding body to the goal, about as a route would", function()
    local walked, routed = 0, 0
    onFields(200, 4, function(plane, field, radius, x1, y1, column, row)
      local route = pathfind.route(plane.grid, x1, y1, column - 0.5, row - 0.5, { radius = radius })
      local function that(holds, what) expect.that(holds, what, x1, y1, column, row) end
      local x, y, steps, dx, dy = x1, y1, 0, field:getDirection(x1, y1, radius)
      that(radius > 0.5 or (dx ~= nil) == (route ~= nil), "reachable")
      while dx and (dx ~= 0 or dy ~= 0) do
        that(math.abs(length(dx, dy) - 1) < 1e-12 and steps < 2000, "never arrives")
        x, y = plane.grid:slide(x, y, dx * 0.1, dy * 0.1, radius)
        steps, dx, dy = steps + 1, field:getDirection(x, y, radius)
        that(dx, "lost its way")
      end
      if not dx or radius > 0.5 then return end
      that(math.max(math.abs(x - column + 0.5), math.abs(y - row + 0.5)) <= 0.5, "stopped short")
      walked = walked + steps * 0.1 + length(x - column + 0.5, y - row + 0.5)
      routed = routed + route.length
    end)
    assert.is_true(walked <= routed * 1.03, walked / routed)
  end)

  it("leads a body to the goal or to a link, over dear ground and ledges", function()
    onFields(200, 3, function(plane, field, radius, x, y, column, row, random)
      roughen(plane, random, true)
      local startX, startY = x, y
      for _ = 1, 2000 do
        local dx, dy = field:getDirection(x, y, radius)
        if not dx or (dx == 0 and dy == 0) then return end
        for fromX, fromY in plane.grid:links() do
          if length(fromX - 0.5 - x, fromY - 0.5 - y) < 1 then return end
        end
        x, y = plane.grid:slide(x, y, dx * 0.1, dy * 0.1, radius)
      end
      expect.that(false, "never arrives", startX, startY, column, row, x, y)
    end)
  end)

  it("points at a goal in plain view, and never at a wall", function()
    onFields(150, 2, function(plane, field, radius, _, _, column, row, random)
      for _ = 1, radius <= 0.5 and 40 or 0 do
        local x, y = plane:freePosition(random, radius)
        local dx, dy = field:getDirection(x or -1, y or -1, radius)
        if dx and (dx ~= 0 or dy ~= 0) then
          local goalX, goalY = column - 0.5 - x, row - 0.5 - y
          local aside = math.abs(dx * goalY - dy * goalX)
          local inView = plane:isClear(radius + 1e-6, x, y, x + goalX, y + goalY)
          expect.that(not inView or aside < 1e-9, "looks aside", x, y, column, row)
          expect.that(plane:isClear(radius, x, y, x + dx * 1e-5, y + dy * 1e-5), "a wall", x, y, column, row)
        end
      end
    end)
  end)

  it("gives the same answer whatever was asked before", function()
    onFields(100, 1, function(plane, field, radius, _, _, column, row, random)
      for _ = 1, random:pick { 0, 3, 30 } do
        local x, y = plane:anywhere(random)
        plane.grid:setPenalty(math.max(math.ceil(x), 1), math.max(math.ceil(y), 1), 2)
      end
      for _ = 1, 8 * plane.width * plane.height do
        local x, y = plane:anywhere(random)
        local dx, dy = field:getDirection(x, y, radius)
        if random:chance(0.2) then
          local freshX, freshY = pathfind.field(plane.grid, { { column, row } }):getDirection(x, y, radius)
          expect.that(dx == freshX and dy == freshY, "differs", x, y, column, row, dx, freshX)
        end
      end
    end)
  end)
end)
