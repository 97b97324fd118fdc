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

function Graph:tileCost(tile)
  local cost = self.grid.costs[tile]
  if cost == nil then cost = self.map.costs[tile] end
  return cost == true and 1 or cost
end

function Graph:tileAt(x, y) return self.grid:contains(x, y) and self.map.tiles[self.grid:cell(x, y)] end

function Graph:penalty(x, y)
  return not self.grid.ignores.penalties and self.map.penalties[self.grid:cell(x, y)] or 0
end

--- What one cell costs, whatever the unit's size; false for a wall.
function Graph:cellCost(x, y)
  local grid = self.grid
  if not grid:contains(x, y) then return false end
  local cell = grid:cell(x, y)
  if self.avoided[cell] or (self.map.obstacles[cell] and not grid.ignores.obstacles) then return false end
  local cost = self:tileCost(self:tileAt(x, y))
  return cost and cost + self:penalty(x, y)
end

--- What `stepCosts` makes of the step into an open tile. From a wall, it costs as one within that tile.
function Graph:tileStep(from, to)
  local stepCosts = self.grid.stepCosts or {}
  if not (from and self:tileCost(from)) then return stepCosts[to .. to] or self:tileCost(to) end
  if stepCosts[from .. to] == nil then return self:tileCost(to) end
  return stepCosts[from .. to]
end

--- 0 where there is no edge, and math.huge for one that cannot be crossed.
function Graph:edgeCost(x1, y1, x2, y2)
  local grid = self.grid
  if grid.ignores.edges or not grid:contains(x1, y1) or not grid:contains(x2, y2) then return 0 end
  local tile = (self.map.edges[grid:cell(x1, y1)] or {})[grid:cell(x2, y2)]
  return not tile and 0 or self:tileCost(tile) or math.huge
end

--- Has the map anything that makes a step cost other than its cell?
function Graph:hasTolls() return self.grid.stepCosts or next(self.map.edges) end

function Graph:isCut(x1, y1, x2, y2)
  local grid = self.grid
  local cuts = self.map.cuts[grid:cell(x1, y1)]
  if not cuts or grid.ignores.cuts or not grid:contains(x1, y1) or not grid:contains(x2, y2) then
    return false
  end
  return cuts[grid:cell(x2, y2)] or false
end

--- Does a cut, a step cost or an edge keep a single cell from this step?
function Graph:isBarred(x1, y1, x2, y2)
  if self:isCut(x1, y1, x2, y2) then return true end
  if not self:hasTolls() or not geometry.areNeighbours(self.map.hex, x1, y1, x2, y2) then return false end
  local from, to = self:tileAt(x1, y1), self:tileAt(x2, y2)
  if not from or not to then return false end
  if self:tileCost(to) and not self:tileStep(from, to) then return true end
  if self.map.hex or x1 == x2 or y1 == y2 then return self:edgeCost(x1, y1, x2, y2) == math.huge end
  return self:edgeCost(x1, y1, x2, y1) + self:edgeCost(x2, y1, x2, y2) == math.huge
    and self:edgeCost(x1, y1, x1, y2) + self:edgeCost(x1, y2, x2, y2) == math.huge
end

--- A diagonal cut forbids one step; only a cut side is a wall.
local function straddlesCut(graph, left, top)
  local function isWall(x1, y1, x2, y2)
    return graph:isBarred(x1, y1, x2, y2) and graph:isBarred(x2, y2, x1, y1)
  end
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

--- Does anything keep any covered cell from moving by (dx, dy)?
function Graph:isHeld(left, top, dx, dy)
  for y = top, top + self.grid.size - 1 do
    for x = left, left + self.grid.size - 1 do
      if self:isBarred(x, y, x + dx, y + dy) then return true end
    end
  end
  return false
end

local function isFree(graph, x, y, dx, dy)
  return graph:cost(x + dx, y + dy) and not graph:isHeld(x, y, dx, dy)
end

--- The most that `costOf(x, y)` gives for a cell of a unit.
local function dearestOver(graph, left, top, costOf)
  local dearest = 0
  for y = top, top + graph.grid.size - 1 do
    for x = left, left + graph.grid.size - 1 do
      dearest = math.max(dearest, costOf(x, y))
    end
  end
  return dearest
end

local function edgesCrossed(graph, left, top, dx, dy)
  return dearestOver(graph, left, top, function(x, y) return graph:edgeCost(x, y, x + dx, y + dy) end)
end

local function ownCost(graph, left, top, dx, dy)
  return dearestOver(
    graph,
    left,
    top,
    function(x, y)
      return graph:tileStep(graph:tileAt(x, y), graph:tileAt(x + dx, y + dy)) + graph:penalty(x + dx, y + dy)
    end
  )
end

local function diagonalEdges(graph, x, y, dx, dy, acrossFirst, downFirst)
  local across = math.max(edgesCrossed(graph, x, y, dx, 0), edgesCrossed(graph, x + dx, y, 0, dy))
  local down = math.max(edgesCrossed(graph, x, y, 0, dy), edgesCrossed(graph, x, y + dy, dx, 0))
  if acrossFirst or downFirst then
    return math.min(acrossFirst and across or math.huge, downFirst and down or math.huge)
  end
  return math.max(across < math.huge and across or 0, down < math.huge and down or 0)
end

--- What a step to a neighbour costs; false if it is not allowed.
function Graph:stepCost(x, y, toX, toY)
  local grid, dx, dy = self.grid, toX - x, toY - y
  if not geometry.areNeighbours(self.map.hex, x, y, toX, toY) then return false end
  local isStraight = self.map.hex or dx == 0 or dy == 0
  if not (isStraight or grid.diagonal) or not isFree(self, x, y, dx, dy) then return false end
  local hasTolls = self:hasTolls()
  local own = hasTolls and ownCost(self, x, y, dx, dy) or self:cost(toX, toY)
  if isStraight then return math.max(own, hasTolls and edgesCrossed(self, x, y, dx, dy) or 0) end

  local acrossFirst = isFree(self, x, y, dx, 0) and isFree(self, toX, y, 0, dy)
  local downFirst = isFree(self, x, y, 0, dy) and isFree(self, x, toY, dx, 0)
  if grid.diagonal == true and not (acrossFirst and downFirst) then return false end
  if grid.diagonal == "cut" and not (acrossFirst or downFirst) then return false end
  return math.max(own, hasTolls and diagonalEdges(self, x, y, dx, dy, acrossFirst, downFirst) or 0)
    * grid.diagonalCost
end

--- What the link from one cell to another costs; false if there is none to take.
function Graph:linkCost(x, y, toX, toY)
  local links = not self.grid.ignores.links and self.map.links[self.grid:cell(x, y)]
  local fare = links and self:cost(toX, toY) and links[self.grid:cell(toX, toY)] or false
  if type(fare) == "string" then return self:tileCost(fare) end
  return fare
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
