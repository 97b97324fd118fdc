-- Searches that are long enough to run from both ends, or to take note of where the roads are.
local Random = require "spec.support.random"
local pathfind = require "pathfind"

local WIDTH, HEIGHT = 220, 30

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
  if random:chance(0.5) then
    from[1], to[1] = random:between(1, 20), WIDTH - random:between(0, 20)
  end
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

describe("a search among roads", function()
  local function alongRoads(from, to) return from == "road" and to == "road" and 0.25 or nil end

  local function pave(grid, random)
    local x, y, dx, dy =
      random:between(1, WIDTH - 15),
      random:between(1, HEIGHT - 15),
      random:between(0, 1),
      random:between(0, 1)
    local tile = random:pick { "road", "ice" }
    for i = 0, random:between(0, 15) do
      grid:set(x + dx * i, y + dy * i, tile)
    end
  end

  for name, rules in pairs {
    ["4-way"] = {},
    ["8-way"] = { diagonal = true },
    hexagonal = { hex = "even-q" },
  } do
    it("finds the cheapest path on a " .. name .. " grid, as roads and portals come and go", function()
      rules.costs, rules.stepCosts = { [0] = 1, false, road = 1, ice = 0.5 }, alongRoads
      local first, last = Random.seeds(1)
      for seed = first, last do
        local random, grid = Random.new(seed), pathfind.grid(WIDTH, HEIGHT, rules)
        for round = 1, 50 do
          if round % 4 == 1 then pave(grid, random) end
          grid:fill(random:between(1, WIDTH), random:between(1, HEIGHT - 9), 1, 9, random:between(0, 1))
          if round > 35 then grid:link(random:between(1, 99), round - 35, random:between(100, WIDTH), 9) end
          agreesWithDijkstra(grid, random)
        end
      end
    end)
  end

  it("is not slowed by a road that is far from its way", function()
    local grid = pathfind.grid(200, 200, { diagonal = true, costs = { [0] = 1, false, 0.5 } })
    for x = 5, 195, 5 do
      for y = 5, 195, 5 do
        grid:set(x, y, 1)
      end
    end
    local function expanded()
      local search = pathfind.search(grid, 1, 11, 100, 11)
      search:step()
      return search.expanded
    end
    local before = expanded()
    grid:fill(1, 198, 200, 1, 2)
    assert.is_true(expanded() <= before + 2)
  end)
end)

it("a stepped search heeds a long list of avoided cells, some of them off the map", function()
  local grid, wall = pathfind.grid(WIDTH, HEIGHT), {}
  for y = -5, HEIGHT - 1 do
    wall[#wall + 1] = { 40, y }
  end
  local search = pathfind.search(grid, 39, 1, 41, 1, { avoid = wall })
  repeat
  until search:step(1) ~= "searching"
  assert.equal(2 * HEIGHT, search:getPath().cost)
end)

it("a search for sight from afar goes on where the first cell in range has none", function()
  local grid = pathfind.grid(WIDTH, HEIGHT, { diagonal = true })
  local random, options = Random.new(2), { within = 12, sight = true }
  for _ = 1, 150 do
    grid:set(anyCell(random), 1)
  end
  for _ = 1, 40 do
    local from, to = anyCell(random), anyCell(random)
    local search = pathfind.search(grid, from, to, { within = 12, sight = true, algorithm = "dijkstra" })
    search:step()
    local path = pathfind.astar(grid, from, to, options)
    assert.equal(search:getPath().cost, path.cost)
    assert.is_true(grid:lineOfSight(to[1], to[2], path:get(#path)))
  end
end)

it("a stepped search's estimate allows for a few cheap cells, and for `within`", function()
  local grid = pathfind.grid(12, 3, { costs = { [0] = 1, 0.25 } })
  local function estimate(options)
    local search = pathfind.search(grid, 1, 2, 12, 2, options)
    search:step()
    return select(2, search:getNode(1, 2)), search:getPath().cost
  end
  assert.same({ 8, 8 }, { estimate { within = 3, metric = "manhattan" } })
  grid:set(5, 2, 1)
  assert.same({ 10.25, 10.25 }, { estimate() })
end)
