-- Questions about a grid, and edits.
local cases = require "calls.cases"
local pathfind = require "pathfind"

local case, drain = cases.add, cases.drain

---A method of the grid, at the middle cell or across the wall.
local function method(name, ...)
  local a, b, c, d = ...
  case("grid:" .. name, function(grid, m)
    local call = grid[name]
    if not a then
      return function() call(grid) end
    elseif not c then
      return function() call(grid, m + a, m + b) end
    end
    return function() call(grid, m + a, m + b, m + c, m + d) end
  end)
end

for _, name in ipairs { "getDimensions", "getLayout", "getMemory" } do
  method(name)
end
for _, name in ipairs { "get", "getCost", "isWalkable", "isBlocked", "getPenalty", "toCell", "toWorld" } do
  method(name, 0, 0)
end
method("nearestWalkable", 3, 3)
method("isReachable", -6, -4, 2, -3)
method("lineOfSight", -6, 0, 2, 1)
method("distance", -6, 0, 2, 1)
method("getEdge", 0, 0, 1, 0)
method("raycast", -6, -4, 2, -3)
case("grid:slide", function(grid, m)
  return function() grid:slide(m - 6, m - 4, 3, 1, 0.4) end
end)
case("grid:neighbours", function(grid, m)
  return function() drain(grid:neighbours(m, m)) end
end)
for _, name in ipairs { "links", "cuts", "edges" } do
  case("grid:" .. name, function(grid, m)
    grid:link(m, m, m + 9, m)
    grid:cut(m, m, m + 1, m)
    grid:setEdge(m, m, m, m + 1, 2)
    return function() drain(grid[name](grid)) end
  end)
end

---An edit that is made and undone in turn, with a short search after each.
local function edit(name, apply)
  case(name .. ", then a search", function(grid, m)
    return function(i)
      apply(grid, m, i % 2 == 0)
      pathfind.astar(grid, m, m + 1, m + 1, m + 1)
    end
  end)
end

edit("grid:set", function(grid, m, on) grid:set(m - 8, m + 8, on and 1 or 0) end)
edit("grid:fill 4 x 4", function(grid, m, on) grid:fill(m - 12, m + 8, 4, 4, on and 1 or 0) end)
edit("grid:setBlocked", function(grid, m, on) grid:setBlocked(m - 8, m + 8, on) end)
edit("grid:setPenalty", function(grid, m, on) grid:setPenalty(m - 8, m + 8, on and 5 or 0) end)
edit("grid:setEdge", function(grid, m, on) grid:setEdge(m - 8, m, m - 9, m, on and 2 or nil) end)
edit("grid:setCosts", function(grid, _, on) grid:setCosts { [2] = on and 4 or 3 } end)
edit(
  "grid:link or restore",
  function(grid, m, on) grid[on and "link" or "restore"](grid, m - 8, m, m + 9, m) end
)
edit(
  "grid:cut or restore",
  function(grid, m, on) grid[on and "cut" or "restore"](grid, m - 8, m, m - 9, m) end
)

case("grid:wouldBlock", function(grid, m)
  local cells, from, to = { { m - 8, m + 8 } }, { { 1, 1 } }, { { 2 * m, 2 * m } }
  return function() grid:wouldBlock(cells, from, to) end
end)
case("grid:profile", function(grid)
  return function() grid:profile({ costs = { [2] = 1 } }):release() end
end)
