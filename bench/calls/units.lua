-- Agents and movers, alone and in groups.
local cases = require "calls.cases"
local pathfind = require "pathfind"

local case, drain, members = cases.add, cases.drain, cases.members

local reused = {}
local INTO = { into = reused }

local agentCalls = {
  { ".x, .y, .state", function(agent) return agent.x, agent.y, agent.state end },
  { ":getCell, getWorldPosition", function(agent) return agent:getCell(), agent:getWorldPosition() end },
  { ":getDirection, getTarget", function(agent) return agent:getDirection(), agent:getTarget() end },
  { ":getLink", function(agent) agent:getLink() end },
  { ":getPath", function(agent) agent:getPath() end },
  { ":update", function(agent) agent:update(1e-9) end },
  { ":setTarget", function(agent, m, i) agent:setTarget(m + 2, m - 3 + i % 2) end },
  {
    ":teleport, step",
    function(agent, m)
      agent:teleport(m - 6, m - 4)
      agent:step()
    end,
  },
  { ":stop", function(agent) agent:stop() end },
}
members("agent", function(grid, m)
  local agent = pathfind.agent(grid, m - 6, m - 4)
  agent:setTarget(m + 2, m - 3)
  return agent
end, agentCalls)
case("agent, made and released", function(grid, m)
  return function() pathfind.agent(grid, m, m):release() end
end)

---Keeps a group on the move: every `period` calls, each member is sent back across the middle.
local function shuttle(loop, period, move)
  return function(group, m, i)
    if i % period == 0 then
      for unit in group[loop](group) do
        unit:setTarget(unit.x < m and m + 10 or m - 8, math.floor(2 * m - unit.y))
      end
    end
    move(group)
  end
end

local function frame(group) group:update(1 / 16) end

members("crowd of 10:", function(grid, m)
  local crowd = pathfind.crowd(grid)
  for i = 1, 10 do
    crowd:agent(m - 8, m - 5 + i):setTarget(m + 10, m + 5 - i)
  end
  return crowd
end, {
  { "update", shuttle("agents", 320, frame) },
  { "step", shuttle("agents", 20, function(crowd) crowd:step() end) },
  { "agent, remove", function(crowd, m) crowd:remove(crowd:agent(m, m)) end },
  { "at", function(crowd, m) crowd:at(m - 8, m) end },
  { "near", function(crowd, m) crowd:near(m - 8, m, 3, INTO) end },
  { "agents", function(crowd) drain(crowd:agents()) end },
  { "getWorldPositions", function(crowd) crowd:getWorldPositions(reused) end },
})

members("mover", function(grid, m)
  local mover = pathfind.mover(grid, m - 6, m - 4)
  mover:setTarget(m + 2, m - 3)
  return mover
end, {
  { ".x, .y, .state", function(mover) return mover.x, mover.y, mover.state end },
  { ":getCell, getWorldPosition", function(mover) return mover:getCell(), mover:getWorldPosition() end },
  { ":getVelocity, getTarget", function(mover) return mover:getVelocity(), mover:getTarget() end },
  { ":getLink", function(mover) mover:getLink() end },
  { ":getRoute", function(mover) mover:getRoute() end },
  { ":update", function(mover) mover:update(1e-9) end },
  { ":setTarget", function(mover, m, i) mover:setTarget(m + 2, m - 3 + i % 2) end },
  {
    ":setPosition, update",
    function(mover, m) return mover:setPosition(m - 6, m - 4), mover:update(0.02) end,
  },
  { ":push, update", function(mover, _, i) return mover:push(0, i % 2 - 0.5), mover:update(1e-9) end },
  { ":stop", function(mover) mover:stop() end },
})
case("mover, made and released", function(grid, m)
  return function() pathfind.mover(grid, m, m):release() end
end)

members("swarm of 10:", function(grid, m)
  local swarm = pathfind.swarm(grid)
  for i = 1, 10 do
    swarm:mover(m - 8, m - 5 + i):setTarget(m + 10, m + 5 - i)
  end
  return swarm
end, {
  { "update", shuttle("movers", 320, frame) },
  { "mover, remove", function(swarm, m) swarm:remove(swarm:mover(m, m)) end },
  { "near", function(swarm, m) swarm:near(m - 8, m, 3, INTO) end },
  { "movers", function(swarm) drain(swarm:movers()) end },
  { "getWorldPositions", function(swarm) swarm:getWorldPositions(reused) end },
})

for _, kind in ipairs { { "crowd", "agent" }, { "swarm", "mover" } } do
  case(kind[1] .. ", made and released", function(grid)
    return function() pathfind[kind[1]](grid):release() end
  end)
  case(kind[1] .. ":send of 10", function(grid, m)
    local group, units = pathfind[kind[1]](grid), {}
    for i = 1, 10 do
      units[i] = group[kind[2]](group, m - 8, m - 5 + i)
    end
    return function(i) group:send(units, m + 10, m + i % 2 * 8) end
  end)
end
