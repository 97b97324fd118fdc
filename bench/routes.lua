-- Free movement: routes across whole maps, and the small calls beside grid:isWalkable.
local maps = require "maps"
local pathfind = require "pathfind"
local timing = require "timing"

local function routes()
  timing.heading("routes on 512 x 512, us", { "astar", "point", "r = 0.4", "/ path" })
  for _, kind in ipairs { "caves", "rooms", "scatter", "spiral", "empty", "puddles", "regions" } do
    local rows = maps.generate(kind, 512)
    local grid, queries = maps.grid(rows, { diagonal = true }), maps.queries(rows, 100)
    local cells = { timing.queries(queries, function(...) pathfind.astar(grid, ...) end) }
    for i, radius in ipairs { 0, 0.4 } do
      local options = radius > 0 and { radius = radius } or nil
      cells[i + 1] = timing.queries(
        queries,
        function(x1, y1, x2, y2) pathfind.route(grid, x1 - 0.5, y1 - 0.5, x2 - 0.5, y2 - 0.5, options) end
      )
    end
    local route, path = 0, 0
    for _, q in ipairs(queries) do
      route = route + pathfind.route(grid, q[1] - 0.5, q[2] - 0.5, q[3] - 0.5, q[4] - 0.5).length
      local lastX, lastY = q[1], q[2]
      for _, x, y in pathfind.astar(grid, q[1], q[2], q[3], q[4]):points() do
        path, lastX, lastY = path + math.sqrt((x - lastX) ^ 2 + (y - lastY) ^ 2), x, y
      end
    end
    cells[4] = route / path
    timing.row(kind, cells)
    grid:release()
  end
end

local CELL, RADIUS, BODIES = 32, 12, 1000

---Bodies strewn over the part of a map that leads to one goal, each with a heading.
---@param kind string
---@param size integer
---@return table
local function scene(kind, size)
  local rows = maps.generate(kind, size)
  local grid, bodies = maps.grid(rows, { cellSize = CELL }), {}
  local queries = maps.queries(rows, BODIES)
  local goal = { queries[1][1], queries[1][2] }
  for i, q in ipairs(queries) do
    if grid:isReachable({ q[3], q[4] }, goal) then
      local px, py = grid:toWorld(q[3], q[4])
      px, py = grid:slide(px + i % 29 - 14, py + i % 31 - 15, 0, 0, RADIUS)
      bodies[#bodies + 1] = { px, py, math.cos(i), math.sin(i), q[3], q[4] }
    end
  end
  return { grid = grid, bodies = bodies, goal = goal, field = pathfind.field(grid, { goal }) }
end

---Each is given the scene, and a body's position, heading and cell.
local CALLS = {
  { "grid:isWalkable", function(s, b) return s.grid:isWalkable(b[5], b[6]) end },
  {
    "grid:slide, a tenth of a cell",
    function(s, b) return s.grid:slide(b[1], b[2], b[3] * 3, b[4] * 3, RADIUS) end,
  },
  {
    "grid:slide, three cells",
    function(s, b) return s.grid:slide(b[1], b[2], b[3] * 96, b[4] * 96, RADIUS) end,
  },
  {
    "grid:raycast, three cells",
    function(s, b) return s.grid:raycast(b[1], b[2], b[1] + b[3] * 96, b[2] + b[4] * 96) end,
  },
  {
    "grid:raycast, three cells, a circle",
    function(s, b) return s.grid:raycast(b[1], b[2], b[1] + b[3] * 96, b[2] + b[4] * 96, RADIUS) end,
  },
  {
    "grid:raycast, 30 cells, a circle",
    function(s, b) return s.grid:raycast(b[1], b[2], b[1] + b[3] * 960, b[2] + b[4] * 960, RADIUS) end,
  },
  { "field:getDirection", function(s, b) return s.field:getDirection(b[1], b[2], RADIUS) end },
  {
    "field:getDirection, a new goal each round",
    function(s, b)
      if b == s.bodies[1] then
        s.moved = not s.moved
        s.field:setGoals { s.moved and { b[5], b[6] } or s.goal }
      end
      return s.field:getDirection(b[1], b[2], RADIUS)
    end,
  },
}

local function smallCalls()
  local scenes = { scene("empty", 64), scene("rooms", 64), scene("scatter", 64), scene("caves", 512) }
  timing.heading("free movement, us", { "empty 64", "rooms 64", "scatter 64", "caves 512" })
  for _, entry in ipairs(CALLS) do
    local call, cells = entry[2], {}
    for column, s in ipairs(scenes) do
      local bodies, count = s.bodies, #s.bodies
      cells[column] = timing.each(function(i) call(s, bodies[i % count + 1]) end, count)
    end
    timing.row(entry[1], cells)
  end
end

return function()
  routes()
  smallCalls()
end
