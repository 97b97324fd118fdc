-- A horde chases the player round walls. The keys move the player, and a click sets off a blast.

local pathfind = require "pathfind"
local draw = require "pathfind.draw"
local Stage = require "stage"
local ui = require "ui"

local WIDTH, HEIGHT, COUNT = 108, 83, 1500
local SPEED, BLAST = 12, 9

---@class playground.Horde: playground.Scene
local scene = {
  name = "Horde",
  help = { { "Arrows", "run" }, { "Click", "knock the horde back" }, { "N", "start again" } },
}

function scene:start()
  self.grid = pathfind.grid(WIDTH, HEIGHT)
  for y = 6, HEIGHT - 12, 16 do
    for x = 6, WIDTH - 12, 16 do
      self.grid:fill(x, y, love.math.random(2, 10), love.math.random(2, 8), "#")
    end
  end
  -- As a lone mover, the player cannot be hemmed in.
  self.player = pathfind.mover(self.grid, WIDTH / 2, HEIGHT / 2, { radius = 0.8 })
  self.swarm = pathfind.swarm(self.grid)
  for _ = 1, COUNT do
    local options = { radius = 0.3 + love.math.random() * 0.2, speed = 3 + love.math.random() * 3 }
    self.swarm:mover(love.math.random() * WIDTH, love.math.random() * HEIGHT, options):setTarget(self.player)
  end
  self.updateTime = 0
end

local function axis(less, more)
  return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

function scene:update(dt)
  if not self.grid then self:start() end
  local dx, dy = axis("left", "right"), axis("up", "down")
  local step = SPEED * dt / math.max(math.sqrt(dx * dx + dy * dy), 1)
  local before = love.timer.getTime()
  self.player:push(dx * step, dy * step)
  self.player:update(dt)
  self.swarm:update(dt)
  self.updateTime = self.updateTime + (love.timer.getTime() - before - self.updateTime) * 0.05
end

function scene:press(cellX, cellY)
  local x, y = self.grid:toWorld(cellX, cellY)
  for _, enemy in ipairs(self.swarm:near(x, y, BLAST)) do
    local dx, dy = enemy.x - x, enemy.y - y
    local share = BLAST / 2 / math.max(math.sqrt(dx * dx + dy * dy), 0.1)
    enemy:push(dx * share, dy * share, 0.25)
  end
end

function scene:panel()
  ui.heading("Horde")
  ui.buttons { { "Start again", function() self:start() end, key = "n" } }
end

function scene:status()
  return ("%d movers  ·  update %.2f ms"):format(#self.swarm, self.updateTime * 1e3),
    "accent",
    "Each has its own size and speed, and one order: setTarget(player)."
end

function scene:draw(box)
  self.stages = { Stage.new(self.grid, box) }
  self.stages[1]:draw(function()
    draw.grid(self.grid)
    draw.movers(self.grid, self.swarm)
    draw.movers(self.grid, { self.player }, { color = draw.colors.path })
  end)
end

return scene
