-- The movement rule, word for word. A graph remembers its answers, so it is good until the next edit.
local geometry = require "spec.support.model.geometry"

local Graph = {}
Graph.__index = Graph

function Graph.new(grid, avoid)
  local graph = { grid = grid, map = grid.map, avoided = {}, prices = {}, steps = {} }
  for _, at in ipairs(avoid) do
    if grid:contains(at[1], at[2]) then graph.avoided[grid:cell(at[1], at[2])] = true end
  end
  return setmetatable(graph, Graph)
end

--- What one cell costs, whatever the unit's size; false for a wall.
function Graph:cellCost(x, y)
  local grid, map = self.grid, self.map
  if not grid:contains(x, y) then return false end
  local cell = grid:cell(x, y)
  if self.avoided[cell] or (map.obstacles[cell] and not grid.ignores.obstacles) then return false end
  local cost = grid.costs[map.tiles[cell]]
  if cost == nil then cost = map.costs[map.tiles[cell]] end
  if not cost then return false end
  return (cost == true and 1 or cost) + (not grid.ignores.penalties and map.penalties[cell] or 0)
end

function Graph:isCut(x1, y1, x2, y2)
  local grid = self.grid
  local cuts = self.map.cuts[grid:cell(x1, y1)]
  if not cuts or grid.ignores.cuts or not grid:contains(x1, y1) or not grid:contains(x2, y2) then
    return false
  end
  return cuts[grid:cell(x2, y2)] or false
end

--- A diagonal cut forbids one step; only a cut side is a wall.
local function straddlesCut(graph, left, top)
  local function isWall(x1, y1, x2, y2) return graph:isCut(x1, y1, x2, y2) and graph:isCut(x2, y2, x1, y1) end
  local right, bottom = left + graph.grid.size - 1, top + graph.grid.size - 1
  for y = top, bottom do
    for x = left, right do
      if (x < right and isWall(x, y, x + 1, y)) or (y < bottom and isWall(x, y, x, y + 1)) then
        return true
      end
    end
  end
  return false
end

local function dearestCovered(graph, left, top)
  local dearest = 0
  for y = top, top + graph.grid.size - 1 do
    for x = left, left + graph.grid.size - 1 do
      local cost = graph:cellCost(x, y)
      if not cost then return false end
      dearest = math.max(dearest, cost)
    end
  end
  return not straddlesCut(graph, left, top) and dearest
end

--- What the unit pays to stand at (x, y); false where it cannot.
function Graph:cost(x, y)
  if not self.grid:contains(x, y) then return false end
  local cell = self.grid:cell(x, y)
  if self.prices[cell] == nil then self.prices[cell] = dearestCovered(self, x, y) end
  return self.prices[cell]
end

--- Does a cut keep any covered cell from moving by (dx, dy)?
function Graph:isHeld(left, top, dx, dy)
  for y = top, top + self.grid.size - 1 do
    for x = left, left + self.grid.size - 1 do
      if self:isCut(x, y, x + dx, y + dy) then return true end
    end
  end
  return false
end

local function isFree(graph, x, y, dx, dy)
  return graph:cost(x + dx, y + dy) and not graph:isHeld(x, y, dx, dy)
end

--- What a step to a neighbour costs; false if it is not allowed.
function Graph:stepCost(x, y, toX, toY)
  local grid, dx, dy = self.grid, toX - x, toY - y
  if not geometry.areNeighbours(self.map.hex, x, y, toX, toY) then return false end
  if self.map.hex or dx == 0 or dy == 0 then return isFree(self, x, y, dx, dy) and self:cost(toX, toY) end
  if not grid.diagonal or not isFree(self, x, y, dx, dy) then return false end

  local acrossFirst = isFree(self, x, y, dx, 0) and isFree(self, toX, y, 0, dy)
  local downFirst = isFree(self, x, y, 0, dy) and isFree(self, x, toY, dx, 0)
  if grid.diagonal == true and not (acrossFirst and downFirst) then return false end
  if grid.diagonal == "cut" and not (acrossFirst or downFirst) then return false end
  return self:cost(toX, toY) * grid.diagonalCost
end

--- What the link from one cell to another costs; false if there is none to take.
function Graph:linkCost(x, y, toX, toY)
  local links = not self.grid.ignores.links and self.map.links[self.grid:cell(x, y)]
  return links and self:cost(toX, toY) and links[self.grid:cell(toX, toY)] or false
end

--- The cheapest step or link from a cell to each other that has one.
function Graph:stepsFrom(cell)
  if self.steps[cell] then return self.steps[cell] end
  local grid, steps = self.grid, {}
  local x, y = grid:position(cell)
  for toY = y - 1, y + 1 do
    for toX = x - 1, x + 1 do
      local cost = self:stepCost(x, y, toX, toY)
      if cost then steps[grid:cell(toX, toY)] = cost end
    end
  end
  for to in pairs(self.map.links[cell] or {}) do
    local cost = self:linkCost(x, y, grid:position(to))
    if cost then steps[to] = math.min(cost, steps[to] or cost) end
  end
  self.steps[cell] = steps
  return steps
end

return Graph
