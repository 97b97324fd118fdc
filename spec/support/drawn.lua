-- Maps drawn as text, and answers turned back into text.
local assert = require "luassert"
local merged = require("spec.support.tables").merged
local pathfind = require "pathfind"

local drawn = {}

--- Ground, wall, water and road.
drawn.COSTS = { ["."] = 1, ["#"] = false, ["~"] = 5, ["="] = 0.1 }

--- Rows are separated by white space or `/`.
function drawn.grid(picture, options)
  local rows = {}
  for row in picture:gmatch "[^%s/]+" do
    rows[#rows + 1] = row
  end
  return pathfind.grid(rows, merged({ costs = drawn.COSTS }, options))
end

--- The map with `/` between rows, and each cell as `symbolOf(x, y)` gives it.
function drawn.picture(grid, symbolOf)
  local width, height = grid:getDimensions()
  local rows = {}
  for y = 1, height do
    local row = {}
    for x = 1, width do
      row[x] = symbolOf(x, y)
    end
    rows[y] = table.concat(row)
  end
  return table.concat(rows, "/")
end

function drawn.walls(grid)
  return drawn.picture(grid, function(x, y) return grid:isWalkable(x, y) and "." or "#" end)
end

--- What a field or range says that each cell costs; `-` for nothing.
function drawn.costs(grid, survey)
  return drawn.picture(grid, function(x, y) return survey:getCost(x, y) or "-" end)
end

--- A path's points as "1,1 2,1", or the reason why there is none.
function drawn.route(path, reason)
  if not path then return reason end
  local points = {}
  for i, x, y in path:points() do
    points[i] = x .. "," .. y
  end
  return table.concat(points, " ")
end

--- A path's last point, or the reason why there is none.
function drawn.ending(path, reason) return drawn.route(path, reason):match "%S+$" end

--- Calls `call` with the remaining arguments: it must raise, with each of `words` in the message.
function drawn.raises(words, call, ...)
  local passed, message = pcall(call, ...)
  assert.is_false(passed, "nothing was raised; expected: " .. table.concat(words, ", "))
  local text = message:gsub("^[^:\n]+:%d+: ", "")
  for _, word in ipairs(words) do
    assert.matches(word, text, 1, true)
  end
end

return drawn
