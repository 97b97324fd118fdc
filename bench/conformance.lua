-- conformance.lua MAP...  checks every query of each Moving AI map against its published length,
-- before and after grid:prepare(). The queries of x.map are in x.map.scen.
local mapfile = require "pathfind.mapfile"
local pathfind = require "pathfind"

---@param path string
---@return string
local function read(path)
  local file = assert(io.open(path, "rb"))
  local text = assert(file:read "*a")
  file:close()
  return text
end

---@param grid pathfind.Grid
---@param queries pathfind.Query[]
---@return integer
local function countWrong(grid, queries)
  local wrong = 0
  for _, query in ipairs(queries) do
    local path, reason = pathfind.astar(grid, query.x1, query.y1, query.x2, query.y2)
    -- The published lengths are rounded, some to two decimals.
    local matches = path and math.abs(path.cost - query.length) <= 0.0051 + 1e-5 * query.length
    if not matches then
      wrong = wrong + 1
      local ends = ("(%d,%d) to (%d,%d)"):format(query.x1, query.y1, query.x2, query.y2)
      print(("  %s: %s, published %s"):format(ends, path and path.cost or reason, query.length))
    end
  end
  return wrong
end

local asked, wrong = 0, 0
for _, path in ipairs(arg) do
  local rows, costs = mapfile.parse(read(path))
  local grid = pathfind.grid(rows, { costs = costs, diagonal = true })
  local queries = mapfile.scenarios(read(path .. ".scen"))
  assert(#queries > 0, path .. ".scen holds no queries")
  local plain = countWrong(grid, queries)
  grid:prepare()
  local prepared = countWrong(grid, queries)
  print(
    ("%-24s %6d queries, %d wrong, %d once prepared"):format(path:match "[^/]*$", #queries, plain, prepared)
  )
  asked, wrong = asked + 2 * #queries, wrong + plain + prepared
end

print(("%s: %d of %d answers match"):format(jit and jit.version or _VERSION, asked - wrong, asked))
os.exit(asked > 0 and wrong == 0 and 0 or 1)
