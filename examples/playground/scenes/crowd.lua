-- A thousand agents cross one map without colliding, while the mouse builds walls in their way.

local pathfind = require "pathfind"
local draw = require "pathfind.draw"
local Stage = require "stage"
local ui = require "ui"

local WIDTH, HEIGHT, COUNT = 108, 83, 1000
local COLORS = { { 0.35, 0.78, 1 }, { 1, 0.84, 0.2 }, { 1, 0.45, 0.55 }, { 0.4, 0.9, 0.55 } }

---@class playground.Crowd: playground.Scene
local scene = {
  name = "Crowd",
  help = {
    { "Click", "gather everyone there" },
    { "Right drag", "build or remove walls" },
    { "Space", "let them wander" },
    { "N", "start again" },
  },
}

---@return integer x
---@return integer y
function scene:randomCell()
  return self.grid:nearestWalkable(love.math.random(WIDTH), love.math.random(HEIGHT))
end

function scene:start()
  self.grid = pathfind.grid(WIDTH, HEIGHT, { diagonal = true })
  for y = 6, HEIGHT - 8, 13 do
    for x = 6, WIDTH - 10, 13 do
      local width, height = love.math.random(2, 7), love.math.random(2, 7)
      self.grid:fill(
        x + love.math.random(0, 7 - width),
        y + love.math.random(0, 7 - height),
        width,
        height,
        "#"
      )
    end
  end
  self.crowd = pathfind.crowd(self.grid)
  while #self.crowd < COUNT do
    local x, y = self:randomCell()
    local agent = self.crowd:agent(x, y, { speed = 5 + love.math.random() * 3 })
    if agent then agent.data = COLORS[#self.crowd % #COLORS + 1] end
  end
  self.meeting, self.updateTime = nil, 0
end

function scene:update(dt)
  if not self.grid then self:start() end
  local before = love.timer.getTime()
  for agent in self.crowd:agents() do
    local state = agent.state
    if not self.meeting and state ~= "moving" and state ~= "waiting" then
      agent:setTarget(self:randomCell())
    end
  end
  self.crowd:update(dt)
  self.updateTime = self.updateTime + (love.timer.getTime() - before - self.updateTime) * 0.05
end

function scene:press(x, y, button)
  self.tile = button ~= 1 and (self.grid:isWalkable(x, y) and "#" or 0) or nil
  if self.tile then return self:drag(x, y) end
  self.meeting = { self.grid:nearestWalkable(x, y) }
  for agent in self.crowd:agents() do
    agent:setTarget(self.meeting)
  end
end

function scene:drag(x, y)
  if self.tile then self.grid:set(x, y, self.tile) end
end

function scene:panel()
  ui.heading("Crowd")
  ui.buttons {
    { "Wander", function() self.meeting = nil end, key = "space", on = not self.meeting },
    { "Start again", function() self:start() end, key = "n" },
  }
end

function scene:status()
  local times = ("update %.2f ms  ·  frame %.1f ms"):format(
    self.updateTime * 1e3,
    love.timer.getAverageDelta() * 1e3
  )
  return ("%d agents  ·  %s"):format(#self.crowd, times),
    "accent",
    "Each has its own target and speed. No two ever share a cell."
end

local function colorOf(agent) return agent.data end

function scene:draw(box)
  local stage = Stage.new(self.grid, box)
  self.stages = { stage }
  stage:draw(function()
    draw.grid(self.grid)
    draw.agents(self.grid, self.crowd, { color = colorOf, radius = 0.4 })
  end)
  if self.meeting then stage:token(self.meeting, "text", "G") end
end

return scene
