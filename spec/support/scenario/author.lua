-- Makes up the steps of a scenario, one at a time, for a scene that is being played.
local geometry = require "spec.support.model.geometry"
local maps = require "spec.support.scenario.maps"
local merged = require("spec.support.tables").merged

local Author = {}
Author.__index = Author

local PRICES = { 0.001, 0.1, 0.5, 1, 1, 2, 3, 7.25, 40, 10000 }
local PENALTIES = { 0, 0, 0.001, 1, 2.5, 900 }
local TILES = { "#", "#", "#", ".", ".", ".", "~", "=", "^" }
local EDITS = {
  "set",
  "fill",
  "setBlocked",
  "setPenalty",
  "setCosts",
  "link",
  "cut",
  "fence",
  "restore",
  "edge",
  "river",
}

function Author.new(random, scene)
  local map = scene.views[1].model.map
  local author = setmetatable({ random = random, scene = scene, map = map, joined = {}, edited = {} }, Author)
  -- One link or dear cell turns some shortcuts off, so each scenario keeps to a few kinds of edit.
  author.kinds = random:list(1, random:pick { 1, 3, 6, 16 }, function() return random:pick(EDITS) end)
  author.kinds[#author.kinds + 1] = random:pick { "setBlocked", "wall" }
  author.oneWay = random:pick { 0, 0, 0.3, 0.8 }
  author.spots = random:list(3, 6, function() return author:anywhere() end)
  return author
end

function Author:anywhere()
  return { self.random:between(1, self.map.width), self.random:between(1, self.map.height) }
end

function Author:near(at, reach)
  local function shift(value, limit)
    return math.min(math.max(value + self.random:between(-reach, reach), 1), limit)
  end
  return { shift(at[1], self.map.width), shift(at[2], self.map.height) }
end

--- A cell of the map, most often one that matters: on the last path, or where edits were made.
function Author:cell()
  local random, path = self.random, self.scene.lastPath
  if path and random:chance(0.3) then
    return self:near({ path:get(random:between(1, #path)) }, random:between(0, 1))
  end
  if #self.edited > 0 and random:chance(0.3) then
    return self:near(random:pick(self.edited), random:between(0, 1))
  end
  return random:chance(0.4) and self:near(random:pick(self.spots), 2) or self:anywhere()
end

function Author:place()
  local random = self.random
  if random:chance(0.97) then return random:chance(0.5) and self:cell() or self:anywhere() end
  return { random:between(-2, self.map.width + 3), random:pick { -1, 0, self.map.height + 1 } }
end

function Author:places(least, most)
  return self.random:list(least, most, function() return self:place() end)
end

--- A few cells anywhere, or a row or a ring of them, which can seal something off.
function Author:barrier()
  local random = self.random
  if random:chance(0.6) then return self:places(1, random:pick { 2, 8 }) end
  local at, reach, cells = self:cell(), random:pick { 1, 2, 5, 20 }, {}
  local across, down = random:between(0, 1), random:between(0, 1)
  for i = -reach, reach do
    if across + down > 0 then
      cells[#cells + 1] = { at[1] + i * across, at[2] + i * down }
    else
      for _, offset in ipairs { { i, -reach }, { i, reach }, { -reach, i }, { reach, i } } do
        cells[#cells + 1] = { at[1] + offset[1], at[2] + offset[2] }
      end
    end
  end
  return cells
end

function Author:view() return self.random:chance(0.5) and 1 or self.random:between(1, 3) end

function Author:budget()
  local side = math.max(self.map.width, self.map.height)
  local steps = self.random:between(0, self.random:pick { 6, side, 2 * side })
    + self.random:pick { 0, 0, 0.5 }
  return steps * (tonumber(self.map.costs["."]) or 1)
end

function Author:costs()
  local random = self.random
  return { [random:pick(TILES)] = random:chance(0.8) and random:pick(PRICES) }
end

-- Each of these adds the steps of one edit at (x, y).
local edits = {}

function edits:set(add, x, y) add("set", x, y, self.random:pick(TILES)) end
function edits:wall(add, x, y) add("set", x, y, self.random:pick { "#", "." }) end
function edits:setBlocked(add, x, y) add("setBlocked", x, y, self.random:chance(0.6)) end
function edits:setPenalty(add, x, y) add("setPenalty", x, y, self.random:pick(PENALTIES)) end

function edits:setCosts(add, x, y)
  if self.random:chance(0.7) then return edits.set(self, add, x, y) end
  add("setCosts", self:costs())
end

function edits:fill(add, x, y)
  local random = self.random
  local width = random:between(1, math.min(random:pick { 1, 4, 70 }, self.map.width - x + 1))
  local height = random:between(1, math.min(random:pick { 1, 4, 70 }, self.map.height - y + 1))
  add("fill", x, y, width, height, random:pick(TILES))
end

function edits:link(add, x, y)
  local random = self.random
  local to = random:chance(0.2) and self:near({ x, y }, 1) or self:cell()
  if to[1] == x and to[2] == y then return end
  local options = random:chance(0.3) and { tile = random:pick(TILES) } or { cost = random:pick(PRICES) }
  add("link", x, y, to[1], to[2], merged(options, { oneWay = random:chance(self.oneWay) }))
  self.joined[#self.joined + 1] = { x, y, to[1], to[2] }
end

local function addCut(author, add, x, y, toX, toY, oneWay)
  if not author.scene.views[1].model:contains(toX, toY) then return end
  if not geometry.areNeighbours(author.map.hex, x, y, toX, toY) then return end
  add("cut", x, y, toX, toY, { oneWay = oneWay })
  author.joined[#author.joined + 1] = { x, y, toX, toY }
end

function edits:cut(add, x, y)
  local to = self:near({ x, y }, 1)
  addCut(self, add, x, y, to[1], to[2], self.random:chance(self.oneWay))
end

--- Cuts all round a small yard: a thin wall, a pit or a plateau.
function edits:fence(add, left, top)
  local oneWay, inward = self.random:chance(self.oneWay), self.random:chance(0.5)
  local right = math.min(left + self.random:between(0, 2), self.map.width)
  local bottom = math.min(top + self.random:between(0, 2), self.map.height)
  local function cut(x, y, outX, outY)
    if not inward then return addCut(self, add, x, y, outX, outY, oneWay) end
    if self.scene.views[1].model:contains(outX, outY) then addCut(self, add, outX, outY, x, y, oneWay) end
  end
  for x = left, right do
    cut(x, top, x, top - 1)
    cut(x, bottom, x, bottom + 1)
  end
  for y = top, bottom do
    cut(left, y, left - 1, y)
    cut(right, y, right + 1, y)
  end
end

local function addEdge(author, add, x, y, toX, toY, tile)
  local model = author.scene.views[1].model
  if
    model:contains(x, y)
    and model:contains(toX, toY)
    and geometry.shareSide(author.map.hex, x, y, toX, toY)
  then
    add("setEdge", x, y, toX, toY, tile)
  end
end

function edits:edge(add, x, y)
  local to = self:near({ x, y }, 1)
  addEdge(self, add, x, y, to[1], to[2], self.random:maybe(0.8, self.random:pick(TILES)))
end

--- A line of edges, with a ford here and there.
function edits:river(add, x, y)
  local random = self.random
  local dx, tile = random:between(0, 1), random:maybe(0.9, random:pick(TILES))
  for i = 0, random:pick { 2, 5, 30 } do
    local fromX, fromY = x + i * (1 - dx), y + i * dx
    if random:chance(0.9) then addEdge(self, add, fromX, fromY, fromX + dx, fromY + 1 - dx, tile) end
  end
end

function edits:restore(add)
  local ends = self.random:pick(self.joined)
  if ends then add("restore", ends[1], ends[2], ends[3], ends[4]) end
end

function Author:edit(perform)
  local at, view = self:cell(), self:view()
  local function add(name, ...) perform { name, view, ... } end
  local kind = #self.joined > 0 and self.random:chance(0.15) and "restore" or self.random:pick(self.kinds)
  edits[kind](self, add, at[1], at[2])
  self.edited[#self.edited + 1] = at
end

function Author:profile()
  local random = self.random
  local options = { costs = random:maybe(0.5, self:costs()), ignore = {} }
  if random:chance(0.2) then options.stepCosts = random:chance(0.8) and maps.stepCosts(random) end
  for _, name in ipairs { "obstacles", "penalties", "links", "cuts", "edges" } do
    options.ignore[#options.ignore + 1] = random:maybe(0.15, name)
  end
  if not self.map.hex then
    options.size = random:pick { 1, 1, 2, 2, 3, 4 }
    options.diagonal = random:maybe(0.4, random:pick(maps.DIAGONALS))
    if options.diagonal then options.diagonalCost = random:maybe(0.4, random:pick(maps.DIAGONAL_COSTS)) end
  end
  return { "profile", self:view(), random:between(2, 3), options }
end

--- Enough cells to be looked up and not read, if they go as a set.
function Author:many()
  return merged(self:places(26, self.random:pick { 40, 200 }), { asSet = self.random:chance(0.7) })
end

function Author:exclusions()
  local random = self.random
  local avoid = random:chance(0.3)
    and (self.map.width > 15 and random:chance(0.3) and self:many() or self:barrier())
  return { avoid = avoid or nil, passOnly = random:maybe(0.2, self:barrier()) }
end

function Author:offset()
  return self.random:pick { -7, -2.5, -1, 0, 0.001, 1, 3, 12.25, -900 } * (tonumber(self.map.costs["."]) or 1)
end

--- Each has an offset with the given probability.
function Author:goals(least, most, withOffsets)
  local goals = self.random:chance(0.3) and self:many() or self:places(least, most)
  for _, goal in ipairs(self.random:chance(withOffsets) and goals or {}) do
    goal.offset = self:offset()
  end
  return goals
end

function Author:metric()
  return self.random:maybe(0.5, self.random:pick { "euclidean", "manhattan", "chebyshev" })
end

function Author:reachOptions()
  local random = self.random
  if random:chance(0.5) then return {} end
  local within = random:pick { 0, 1, 1, 1.5, 2, 3, 5.5, 12 }
  local beyond = random:maybe(0.3, math.min(random:pick { 1, 1.5, 2, 5 }, within))
  return {
    within = random:maybe(beyond and self.map.width < 20 and 0.8 or 1, within),
    beyond = beyond,
    sight = random:maybe(0.3, random:pick { true, 2 }),
    metric = self:metric(),
  }
end

function Author:goalOptions()
  local random = self.random
  if random:chance(0.4) then return {} end
  return merged(
    self:reachOptions(),
    { closest = random:maybe(0.4, true), maxCost = random:maybe(0.3, self:budget()) }
  )
end

function Author:searchOptions()
  local random, options = self.random, merged(self:exclusions(), self:goalOptions())
  options.algorithm = random:maybe(0.6, random:pick { "astar", "astar", "dijkstra", "greedy", "bfs", "dfs" })
  if options.algorithm == "astar" or not options.algorithm then
    options.weight = random:maybe(0.3, random:pick { 1.2, 2, 10 })
    local heuristics = self.map.hex and { "euclidean" } or { "manhattan", "euclidean", "octile", "chebyshev" }
    options.heuristic = random:maybe(0.15, random:pick(heuristics))
  end
  -- A method that is not exact may overspend, and give up on a goal that the budget allows.
  local exact = not options.algorithm or options.algorithm == "astar" or options.algorithm == "dijkstra"
  if not exact or options.weight or options.heuristic then options.maxCost = nil end
  return options
end

function Author:goal(start)
  local random = self.random
  local goal = random:chance(0.15) and self:near(start, 5) or self:place()
  if random:chance(0.15) then goal[2] = start[2] end
  goal.options, goal.truncate = self:goalOptions(), random:maybe(0.2, self:budget())
  goal.smooth, goal.exactBudget = random:maybe(0.1, true), random:maybe(0.2, true)
  return goal
end

-- Each of these gives a question's arguments.
local questions = {}

function questions:astar()
  local start = self:place()
  return start, self.random:list(8, 16, function() return self:goal(start) end), self:exclusions()
end

function questions:field()
  local random = self.random
  local options = random:chance(0.3) and {}
    or merged(self:reachOptions(), {
      maxCost = random:maybe(0.3, self:budget()),
      avoid = self:exclusions().avoid,
      flee = random:maybe(0.3, random:pick { true, true, 1.001, 3 }),
    })
  return random:between(1, 2), self:goals(1, 3, 0.4), options
end

function questions:nearest()
  return self:place(),
    self:goals(1, self.random:pick { 3, 6, 40 }, 0.4),
    merged(self:exclusions(), self:goalOptions())
end

function questions:nearby()
  local random, options = self.random, merged(self:exclusions(), self:reachOptions())
  options.maxCost = random:maybe(0.3, self:budget())
  return self:place(), random:chance(0.6) and self:goals(0, 8, 0), options, random:maybe(0.3, self:cell())
end

function Author:turnOptions()
  return { overspend = self.random:maybe(0.4, true), stopOn = self.random:maybe(0.5, self:barrier()) }
end

function questions:turnsAndBends()
  local random, start = self.random, self:cell()
  local options, unit = merged(self:exclusions(), self:goalOptions()), tonumber(self.map.costs["."]) or 1
  if random:chance(0.6) then
    options = merged(options, self:turnOptions(), { movePoints = random:pick { 1, 2, 3, 4.5, 9 } * unit })
    options.pointsLeft, options.maxCost = random:maybe(0.5, random:pick { 0, 1, 2.5, 12 } * unit), nil
  end
  if not options.movePoints or random:chance(0.3) then
    options.bendCost = math.min(random:pick { 1, 1, 2, 7 } * unit, 10000)
    local faced = { start[1] + random:between(-1, 1), start[2] + random:between(-1, 1) }
    if geometry.areNeighbours(self.map.hex, start[1], start[2], faced[1], faced[2]) then
      options.facing = faced
    end
  end
  local goals = self:goals(1, random:pick { 1, 1, 4 }, options.movePoints and 0 or 0.4)
  return start, goals, options, random:pick { 1, 7, 500 }
end
function questions:oneTurn()
  local options = merged(self:exclusions(), self:turnOptions())
  return self:cell(), self:budget(), options
end
function questions:search()
  return self:place(), self:place(), self:searchOptions(), self.random:pick { 1, 7, 500 }
end
function questions:beginSearch()
  return self.random:between(1, 2), self:place(), self:place(), self:searchOptions()
end
function questions:resumeSearch()
  return self.random:between(1, 2), self.random:pick { 1, 5, 40 }, self.random:chance(0.3)
end
function questions:sendAgent()
  local options = merged(self:exclusions(), self:goalOptions())
  options.maxCost = nil
  return 1, self:cell(), self:cell(), options
end
function questions.stepAgent() return 1 end
function questions:rebuild() return self:cell(), self:places(30, 30), self:barrier() end
function questions:range() return self:cell(), self:budget(), self:exclusions() end
function questions:setGoals() return self.random:between(1, 2), self:goals(0, 3, 0.4) end
function questions:moveGoal()
  local goal = merged(self:place(), { offset = self.random:maybe(0.3, self:offset()) })
  return self.random:between(1, 2), self.random:between(1, 200), goal
end
function questions:view() return self:place(), self.random:pick { 0, 1, 2.5, 8, 20, 200 }, self:metric() end
function questions.regions() end
function questions:readField() return self.random:between(1, 2), self:places(3, 3) end
function questions:touchField() return self.random:between(1, 2), self:cell() end
function questions:wouldBlock() return self:barrier(), self:places(1, 2), self:places(1, 2) end
function questions:nearestWalkable() return self:place() end
function questions:lineOfSight() return self:place(), self:place() end
function questions:poke() return self:cell(), self:cell() end
function questions:monkey() return self.random:between(1, 1000000), 40 end
function questions:flicker() return self:cell(), self.random:pick { 10, 150, 1000 } end
function questions:read() return self:place() end
function questions:prepare() return self.random:maybe(0.6, self.random:pick { 1, 50, 3000, 40000 }) end

function Author:question(name) return { name, self:view(), questions[name](self) } end

return Author
