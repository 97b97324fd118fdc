-- Reads the bytes as a body that slides, plans and follows a field on a changing map, with dear ground,
-- links and ledges. Nothing may raise, a slide ends where the body fits, and a route can be walked.
local pathfind = require "pathfind"

local DIAGONALS = { false, true, "cut", "squeeze" }
local RADII = { 0, 1e-9, 0.1, 0.4, 0.5, 0.5, 0.5 + 1e-12, 0.7, 1, 1.5, 2.2, 8 }
local LENGTHS = { 1e-9, 0.01, 0.125, 0.125, 1, 1e5, 1e305 }
local TILES = { 0, 0, 1, 1, 2, 3 }

local bytes, cursor, grid, view, width, height, field, radius, x, y

local function draw(limit)
  cursor = cursor + 1
  return (bytes:byte(cursor) or 0) % limit + 1
end

local function pick(list) return list[draw(#list)] end
local function rarely() return draw(4) == 4 end
local function cell() return { draw(width), draw(height) } end
local function position() return (draw(width * 8 + 3) - 2) / 8, (draw(height * 8 + 3) - 2) / 8 end

local function slide(dx, dy)
  x, y = view:slide(x, y, dx, dy, radius)
  local restX, restY = view:slide(x, y, 0, 0, radius)
  assert(math.abs(restX - x) + math.abs(restY - y) < 1e-4, "a slide ended in a wall")
end

local function plan()
  local options = { radius = radius, closest = rarely(), within = rarely() and draw(16) / 4 or nil }
  options.avoid, options.maxCost = rarely() and { cell(), cell() } or nil, rarely() and draw(9) or nil
  options.beyond = rarely() and (options.within or 6) / draw(3) or nil
  local goalX, goalY = position()
  local route = pathfind.route(view, x, y, goalX, goalY, options)
  if not route then return end
  local lastX, lastY = route:get(1)
  for i, nextX, nextY in route:points() do
    local hitX, hitY = view:raycast(lastX, lastY, nextX, nextY, radius)
    -- A route's own ends may lie exactly on a cut.
    local isEnd = hitX and (i == 1 or i == #route) and math.abs(hitX - nextX) + math.abs(hitY - nextY) < 1e-6
    assert(not hitX or isEnd or route:isLink(i), "a route hits a wall")
    lastX, lastY = nextX, nextY
  end
  x, y = route:getPosition(route.length * draw(8) / 8)
end

local function follow()
  for _ = 1, draw(16) do
    local dx, dy = field:getDirection(x, y, radius)
    if not dx or (dx == 0 and dy == 0) then return end
    assert(math.abs(dx * dx + dy * dy - 1) < 1e-9, "a direction is not of length 1")
    slide(dx / 8, dy / 8)
  end
end

local function cut()
  local from = cell()
  local to = rarely() and { from[1] + 1, from[2] + 1 }
    or pick { { from[1] + 1, from[2] }, { from[1], from[2] + 1 } }
  if to[1] > width or to[2] > height then return end
  if draw(2) == 1 then return grid:cut(from, to, { oneWay = rarely() }) end
  grid:cut(to, from, { oneWay = true })
end

local ACTIONS = {
  plan,
  plan,
  follow,
  cut,
  function()
    local length = pick(LENGTHS)
    slide((draw(17) - 9) * length, (draw(17) - 9) * length)
  end,
  function()
    x, y = position()
  end,
  function() radius = pick(RADII) end,
  function() grid:set(cell(), pick(TILES)) end,
  function() grid:set(cell(), pick(TILES)) end,
  function() view:setCosts { [2] = pick { false, 1, 4 } } end,
  function() field:setGoals { cell(), rarely() and cell() or nil } end,
  function()
    view = rarely() and grid or view:profile { size = draw(3), ignore = { rarely() and "cuts" or nil } }
    local options =
      { within = rarely() and draw(3) or nil, flee = rarely(), offsets = rarely() and { -3 } or nil }
    options.avoid, options.beyond = rarely() and { cell(), cell() } or nil, rarely() and 1 or nil
    field = pathfind.field(view, { cell() }, options)
  end,
  function()
    local from, to = cell(), cell()
    if from[1] ~= to[1] or from[2] ~= to[2] then grid:link(from, to, { oneWay = rarely() }) end
  end,
}

return function(input)
  bytes, cursor = input, 0
  width, height = draw(20), draw(20)
  grid = pathfind.grid(width, height, { costs = { [0] = 1, false, 3, 0.5 }, diagonal = pick(DIAGONALS) })
  view, field, radius = grid, pathfind.field(grid, { cell() }), pick(RADII)
  x, y = position()
  while cursor < #bytes do
    pick(ACTIONS)()
  end
end
