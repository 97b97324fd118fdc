-- Random maps, as rows of text with the options of their grid.
local maps = {}

local PALETTES = {
  { 1, 1, 1, 1 },
  { 1, 2, 3, 5 },
  { 1, 5, 0.1, 1.001 },
  { 1, 3.7, 0.35, 0.999 },
  { 4, 1, 2, 8 },
  { 1, 10000, 0.001, 37.5 },
  { 0.001, 0.002, 10000, 1 },
  { 10000, 9999.999, 0.001, 5000 },
}

maps.GROUND = { ".", "~", "=", "^" }
maps.DIAGONALS = { false, true, true, "cut", "squeeze" }
maps.DIAGONAL_COSTS = { 1, 1, 2, 1.5, 1.25, 1.9 }
maps.HEXES = { "odd-r", "even-r", "odd-q", "even-q" }

--- Costs for a few pairs of tiles, or for many.
function maps.stepCosts(random)
  local tiles, costs, prices = { "#", ".", ".", "~", "=", "^" }, {}, random:pick(PALETTES)
  local forbidden = random:pick { 0, 0, 0.3 }
  for _ = 1, random:pick { 1, 3, 20 } do
    costs[random:pick(tiles) .. random:pick(tiles)] = not random:chance(forbidden) and random:pick(prices)
  end
  return costs
end

--- `lattice` is one of DIAGONALS, or "hex".
function maps.options(random, lattice)
  local options = { costs = { ["#"] = false } }
  for i, cost in ipairs(random:pick(PALETTES)) do
    options.costs[maps.GROUND[i]] = cost
  end
  options.stepCosts = random:maybe(0.25, maps.stepCosts(random))
  if lattice == "hex" then
    options.hex = random:pick(maps.HEXES)
  elseif lattice then
    options.diagonal, options.diagonalCost = lattice, random:maybe(0.5, random:pick(maps.DIAGONAL_COSTS))
  end
  return options
end

local function canvas(width, height)
  local tiles = {}
  local function paint(left, top, w, h, tile)
    for y = top, math.min(top + h - 1, height) do
      tiles[y] = tiles[y] or {}
      for x = left, math.min(left + w - 1, width) do
        tiles[y][x] = tile
      end
    end
  end
  local function rows()
    local lines = {}
    for y = 1, height do
      lines[y] = table.concat(tiles[y])
    end
    return lines
  end
  paint(1, 1, width, height, ".")
  return paint, rows
end

local function scatter(random, paint, width, height, count, side, tiles)
  for _ = 1, count do
    local x, y = random:between(1, width), random:between(1, height)
    paint(x, y, random:between(1, side), random:between(1, side), random:pick(tiles))
  end
end

local function rooms(random, paint, width, height)
  local side, door = random:between(5, 35), random:between(1, 3)
  for top = 1, height, side do
    for left = 1, width, side do
      paint(left + side - 1, top, 1, side, "#")
      paint(left, top + side - 1, side, 1, "#")
      if random:chance(0.7) then paint(left + side - 1, top + random:between(0, side - 4), 1, door, ".") end
      if random:chance(0.7) then paint(left + random:between(0, side - 4), top + side - 1, door, 1, ".") end
    end
  end
end

local function fences(random, paint, width, height)
  for _ = 1, random:between(2, 25) do
    local x, y, length = random:between(1, width), random:between(1, height), random:between(5, 100)
    local dx, dy = random:between(-1, 1), random:between(0, 1)
    for i = 0, length do
      if x + i * dx >= 1 and random:chance(0.98) then paint(x + i * dx, y + i * dy, 1, 1, "#") end
    end
  end
end

local function blocks(random, paint, width, height)
  scatter(random, paint, width, height, random:between(0, 60), random:pick { 1, 4, 15 }, { "#" })
end

local function rubble(random, paint, width, height)
  scatter(random, paint, width, height, width * height * random:pick { 0.01, 0.05, 0.2, 0.45 }, 1, { "#" })
end

--- Any mixture of tiles, from open to mostly walls.
function maps.dense(random, smallest, largest)
  local width, height = random:between(smallest, largest), random:between(smallest, largest)
  local paint, rows = canvas(width, height)
  scatter(random, paint, width, height, width * height * random:pick { 0, 0.05, 0.3, 2 }, 1, maps.GROUND)
  scatter(random, paint, width, height, width * height * random:pick { 0, 0.05, 0.2, 0.5 }, 1, { "#" })
  return rows()
end

--- Wide stretches of one cost, as games have: this is where searches jump.
function maps.sparse(random, smallest, largest)
  local width, height = random:between(smallest, largest), random:between(smallest, largest)
  local paint, rows = canvas(width, height)
  scatter(random, paint, width, height, random:pick { 0, 0, 1, 4, 12 }, random:pick { 1, 3, 25 }, maps.GROUND)
  random:pick { rooms, rooms, fences, fences, blocks, blocks, rubble }(random, paint, width, height)
  return rows()
end

return maps
