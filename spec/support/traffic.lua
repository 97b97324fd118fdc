-- Scenes of the kinds that games have, on random maps. Each returns how long things took, as a multiple
-- of what the walk needs, so that a spec can bound it.
local Scene = require "spec.support.crowds"
local pathfind = require "pathfind"

local traffic = {}

local RULES = { {}, { diagonal = true }, { hex = "odd-r" }, { diagonal = "cut" }, { hex = "even-q" } }
local SPEEDS = { 3.7, 2.9, 1.3, 5.3 }
local WIDTH, HEIGHT = 40, 28

local Stage = {}
Stage.__index = Stage

--- Scattered blocks, and on every other map a wall with two doors. Time is counted in cells: how far the
--- slowest agent could have walked meanwhile.
function traffic.stage(random)
  local rules = random:pick(RULES)
  local scene = Scene.open(WIDTH, HEIGHT, rules)
  for _ = 1, random:between(0, 25) do
    local width, height = random:between(1, 3), random:between(1, 3)
    scene.grid:fill(random:between(1, WIDTH - 2), random:between(1, HEIGHT - 2), width, height, "#")
  end
  if random:chance(0.5) then
    scene.grid:fill(20, 1, random:between(1, 4), HEIGHT, "#")
    scene.grid:fill(16, random:between(3, 12), 12, 2, ".")
    scene.grid:fill(16, random:between(16, 25), 12, random:between(1, 3), ".")
  end
  local stage = setmetatable({ random = random, scene = scene, grid = scene.grid, now = 0 }, Stage)
  stage.speed, stage.frame = random:pick(SPEEDS), 1 / random:pick { 7, 24, 30 }
  stage.mixesSpeeds = random:chance(0.4)
  stage.large = not rules.hex and random:chance(0.3) and scene:profile(2)
  stage.repeatsOrders = random:chance(0.5)
  stage.hub = { (stage.large or stage.grid):nearestWalkable(17, 14) }
  return stage
end

--- A cell of the area from which the unit can get to the middle of the map.
function Stage:cell(grid, left, top, width, height)
  for _ = 1, 1000 do
    local at = { left + self.random:between(0, width - 1), top + self.random:between(0, height - 1) }
    if grid:isWalkable(at) and grid:isReachable(at, self.hub) then return at end
  end
  return self.hub
end

function Stage:addAt(at, size)
  local speed = self.speed * (self.mixesSpeeds and 1 + self.random:fraction() or 1)
  local agent = self.scene:add(at[1], at[2], nil, { speed = speed, size = size })
  if agent then agent.data = { home = at, grid = size == 2 and self.large or self.grid } end
  return agent
end

function Stage:add(count, left, top, width, height)
  local agents = {}
  for _ = 1, 20 * count do
    local size = self.large and #agents % 8 == 3 and 2 or 1
    local at = self:cell(size == 2 and self.large or self.grid, left, top, width, height)
    if #agents < count then agents[#agents + 1] = self:addAt(at, size) end
  end
  return agents
end

--- Returns what the walk costs the agent alone.
function Stage.order(_, agent, target, cell)
  agent.data.target = target
  assert(agent:setTarget(target))
  return pathfind.astar(agent.data.grid, agent, cell or target).cost
end

--- Plays uneven frames until `isDone` or the limit, and returns the time that took.
function Stage:play(limit, isDone)
  local start = self.now
  repeat
    local dt = self.frame * (0.5 + self.random:fraction())
    for agent in self.scene.crowd:agents() do
      if self.repeatsOrders and agent.data.target then agent:setTarget(agent.data.target) end
    end
    self.scene:update(dt)
    self.now = self.now + dt * self.speed
    if self.watch then self:watch() end
  until isDone() or self.now > start + limit
  return self.now - start
end

--- The time until all have arrived. Then they must stand still.
function Stage:settle(limit)
  local time = self:play(limit, function() return self.scene:isAtRest() end)
  if time > limit then return math.huge end
  for agent in self.scene.crowd:agents() do
    if agent.state == "blocked" then return math.huge end
  end
  self.scene:settle(self.frame, 0)
  return time
end

local function isOnTarget(agent) return agent.state == "arrived" and not agent.partial end

--- Many are sent to one cell, or down one field.
function traffic.gathering(stage)
  local agents = stage:add(stage.random:between(20, 120), 1, 1, WIDTH, HEIGHT)
  local goal, longest = stage:cell(stage.large or stage.grid, 26, 5, 12, 18), 0
  local field = stage.random:chance(0.5) and pathfind.field(stage.grid, { goal })
  for _, agent in ipairs(agents) do
    longest = math.max(longest, stage:order(agent, agent.data.grid == stage.grid and field or goal, goal))
  end
  local need = longest + #agents / 2 -- half of them may have to file through one door
  return stage:settle(8 * need) / need
end

--- Many run from one threat, and crowd into the corners.
function traffic.flight(stage)
  local agents, fields, longest = stage:add(stage.random:between(20, 120), 1, 1, WIDTH, HEIGHT), {}, 0
  for _, agent in ipairs(agents) do
    local grid = agent.data.grid
    fields[grid] = fields[grid] or pathfind.field(grid, { stage.hub }, { flee = true })
    agent.data.target = fields[grid]
    assert(agent:setTarget(fields[grid]))
    longest = math.max(longest, agent:getPath().cost)
  end
  local need = longest + #agents / 2
  return stage:settle(8 * need) / need
end

--- Many chase one, which walks across the map and stands.
function traffic.hunt(stage)
  local agents = stage:add(stage.random:between(10, 60), 1, 1, 12, HEIGHT)
  local quarry = pathfind.agent(stage.large or stage.grid, stage.hub, { speed = stage.speed })
  local goal, longest = stage:cell(stage.large or stage.grid, 30, 5, 8, 18), 0
  quarry:setTarget(goal)
  for _, agent in ipairs(agents) do
    longest = math.max(longest, stage:order(agent, quarry, goal))
  end
  local need = longest + #agents / 2
  local run = stage:play(need, function() return quarry:update(stage.frame) == "arrived" end)
  return (run + stage:settle(8 * need)) / need
end

--- A packed group is sent across the map with one order.
function traffic.march(stage)
  local agents, longest = stage:add(stage.random:between(10, 60), 2, 8, 10, 10), 0
  local goal = stage:cell(stage.large or stage.grid, 30, 8, 6, 12)
  for _, agent in ipairs(agents) do
    longest = math.max(longest, pathfind.astar(agent.data.grid, agent, goal).cost)
  end
  assert(stage.scene.crowd:send(agents, goal))
  local need = longest + #agents / 2
  return stage:settle(8 * need) / need
end

--- Two groups change sides.
function traffic.crossing(stage)
  local count, longest = stage.random:between(5, 25), 0
  local sides = { stage:add(count, 1, 1, 10, HEIGHT), stage:add(count, 31, 1, 10, HEIGHT) }
  for i = 1, math.min(#sides[1], #sides[2]) do
    for side = 1, 2 do
      longest = math.max(longest, stage:order(sides[side][i], sides[3 - side][i].data.home))
    end
  end
  local need = longest + count
  return stage:settle(8 * need) / need
end

--- Agents go to one cell, stay there for 2, and go home. With `again` they then set out once more.
local function serve(stage, agents, dock, limit, again)
  local served = 0
  return stage:play(limit, function()
    for _, agent in ipairs(agents) do
      local job = agent.data
      if job.target == dock and agent.state == "arrived" then job.since = job.since or stage.now end
      if job.leaves and stage.now >= job.leaves then
        job.leaves, job.since, job.visits, agent.pinned = nil, nil, (job.visits or 0) + 1, false
        served = served + 1
        stage:order(agent, job.home)
      elseif not job.leaves and job.target == dock and isOnTarget(agent) then
        job.leaves, agent.pinned = stage.now + 2, true
        job.waited = math.max(job.waited or 0, stage.now - job.since)
      elseif again and job.target == job.home and agent.state == "arrived" then
        stage:order(agent, dock)
      end
    end
    return not again and served == #agents
  end)
end

local function sendToDock(stage, count)
  local agents, longest = stage:add(count, 1, 1, 12, HEIGHT), 0
  local dock = stage:cell(stage.large or stage.grid, 28, 3, 12, 24)
  for _, agent in ipairs(agents) do
    longest = math.max(longest, stage:order(agent, dock))
  end
  return agents, dock, longest
end

local TURN = 5 -- a stay, and the steps on and off

--- Each wants one cell once.
function traffic.queue(stage)
  local agents, dock, longest = sendToDock(stage, stage.random:between(4, 24))
  local need = longest + #agents * TURN
  return serve(stage, agents, dock, 8 * need) / need
end

--- They share a dock for four round trips. The result is the worse of two: the trips that there is time
--- for over the fewest made, and the longest wait over a turn for everyone.
function traffic.shuttle(stage)
  local agents, dock, longest = sendToDock(stage, stage.random:between(3, 12))
  serve(stage, agents, dock, 4 * math.max(2 * longest + TURN, #agents * TURN), true)
  local worst = 0
  for _, agent in ipairs(agents) do
    worst = math.max(worst, 4 / (agent.data.visits or 0), (agent.data.waited or 0) / (#agents * TURN))
  end
  return worst
end

return traffic
