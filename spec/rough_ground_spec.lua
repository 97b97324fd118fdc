-- Long searches over ground with a cost in every cell, which run from both ends at once.
local Random = require "spec.support.random"
local pathfind = require "pathfind"

local WIDTH, HEIGHT = 90, 50

local function roughGrid(random, rules)
  local rows = {}
  for y = 1, HEIGHT do
    rows[y] = {}
    for x = 1, WIDTH do
      rows[y][x] = random:between(1, 4)
    end
  end
  local grid = pathfind.grid(rows, rules)
  for _ = 1, 25 do
    grid:fill(random:between(1, WIDTH - 9), random:between(1, HEIGHT - 9), random:pick { 1, 9 }, 5, 5)
  end
  return grid
end

local function anyCell(random) return { random:between(1, WIDTH), random:between(1, HEIGHT) } end

local function agreesWithDijkstra(grid, random)
  local from, to = anyCell(random), anyCell(random)
  local options = { avoid = random:chance(0.2) and { anyCell(random), { to[1] + 1, to[2] } } or nil }
  local path = pathfind.astar(grid, from, to, options)
  local dijkstra = pathfind.search(grid, from, to, { algorithm = "dijkstra", avoid = options.avoid })
  dijkstra:step()
  assert.equal(dijkstra:getPath() and dijkstra:getPath().cost, path and path.cost)
  if not path or #path == 1 then return end
  assert.same({ from, to }, { { path:get(1) }, { path:get(#path) } })
  options.maxCost = path.cost
  assert.equal(path.cost, pathfind.astar(grid, from, to, options).cost)
  options.maxCost = path.cost - 0.001
  assert.same({ nil, "limit" }, { pathfind.astar(grid, from, to, options) })
end

describe("a search over rough ground finds the cheapest path", function()
  for name, rules in pairs {
    ["4-way"] = { costs = { 1, 2, 3.001, 4, false } },
    ["8-way"] = { costs = { 1, 2, 3, 4, false }, diagonal = true },
    ["steeply priced"] = { costs = { 1, 1.001, 2, 900, false }, diagonal = "cut" },
    hexagonal = { costs = { 1, 2, 3.001, 4, false }, hex = "odd-r" },
  } do
    it("on a " .. name .. " grid, prepared or not, and after edits", function()
      local first, last = Random.seeds(1)
      for seed = first, last do
        local random = Random.new(seed)
        local grid = roughGrid(random, rules)
        for round = 1, 60 do
          if round == 15 then grid:prepare() end
          if round > 45 then grid:set(anyCell(random), random:between(1, 5)) end
          agreesWithDijkstra(grid, random)
        end
      end
    end)
  end
end)

it("a search over rough ground says when avoided cells seal either end in", function()
  local grid = roughGrid(Random.new(1), { costs = { 1, 2, 3, 4, 1 } })
  local options = { avoid = { { 2, 1 }, { 1, 2 } } }
  assert.same({ nil, "unreachable" }, { pathfind.astar(grid, 1, 1, WIDTH, HEIGHT, options) })
  assert.same({ nil, "unreachable" }, { pathfind.astar(grid, WIDTH, HEIGHT, 1, 1, options) })
end)
