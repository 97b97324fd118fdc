-- Creeps follow one flow field to the exit, round towers that may never seal the way.

local pathfind = require "pathfind"
local draw = require "pathfind.draw"
local Stage = require "stage"
local ui = require "ui"

local WIDTH, HEIGHT = 29, 21
local GATES, EXIT = { { 1, 3 }, { 1, 11 }, { 1, 19 } }, { WIDTH, 11 }
local WALLS = { { 6, 1, 1, 7 }, { 6, 10, 1, 8 }, { 12, 5, 1, 13 }, { 18, 1, 1, 9 }, { 18, 13, 1, 9 } }
local SPAWN_INTERVAL = 0.18

---@class playground.Field: playground.Scene
local scene = {
  name = "Flow field",
  help = { { "Drag", "build towers" }, { "Right drag", "remove towers" }, { "N", "start again" } },
}

function scene:start()
  self.grid = pathfind.grid(WIDTH, HEIGHT, { diagonal = true })
  for _, wall in ipairs(WALLS) do
    self.grid:fill(wall[1], wall[2], wall[3], wall[4], "#")
  end
  for y = 8, 14 do
    self.grid:setBlocked(24, y, true)
  end
  self.field = pathfind.field(self.grid, { EXIT })
  self.creeps, self.spawned, self.escaped, self.clock, self.refused = {}, 0, 0, 0, nil
end

function scene:update(dt)
  if not self.grid then self:start() end
  self.clock = self.clock + dt
  if self.clock >= SPAWN_INTERVAL then
    self.clock, self.spawned = 0, self.spawned + 1
    local creep =
      pathfind.agent(self.grid, GATES[self.spawned % #GATES + 1], { speed = 3 + love.math.random() * 2 })
    creep:setTarget(self.field)
    table.insert(self.creeps, creep)
  end
  for i = #self.creeps, 1, -1 do
    if self.creeps[i]:update(dt) == "arrived" then
      table.remove(self.creeps, i):release()
      self.escaped = self.escaped + 1
    end
  end
end

function scene:press(x, y, button)
  self.building = button == 1 and not self.grid:isBlocked(x, y)
  self:drag(x, y)
end

function scene:drag(x, y)
  self.refused = nil
  if not self.building then return self.grid:setBlocked(x, y, false) end
  if not self.grid:isWalkable(x, y) then return end
  local walkers = { unpack(GATES) }
  for _, creep in ipairs(self.creeps) do
    -- A creep on the very spot walks out from under the tower.
    local creepX, creepY = creep:getCell()
    if creepX ~= x or creepY ~= y then table.insert(walkers, creep) end
  end
  if self.grid:wouldBlock({ { x, y } }, walkers, { EXIT }) then
    self.refused = { x, y }
  else
    self.grid:setBlocked(x, y, true)
  end
end

function scene:panel()
  ui.heading("Towers")
  ui.buttons { { "Start again", function() self:start() end, key = "n" } }
end

function scene:status()
  local note = "One field serves every creep, and mends itself round each new tower."
  if self.refused then return "A tower there would seal the way", "bad", note end
  return ("%d creeps  ·  %d escaped"):format(#self.creeps, self.escaped), "accent", note
end

function scene:draw(box)
  local grid, stage = self.grid, Stage.new(self.grid, box)
  self.stages = { stage }
  stage:draw(function()
    draw.grid(grid)
    draw.field(grid, self.field, { far = 40 })
    if self.refused then draw.cell(grid, self.refused[1], self.refused[2], { color = ui.colors.bad }) end
    draw.agents(grid, self.creeps, { color = ui.colors.accent, radius = 0.22 })
  end)
  for _, gate in ipairs(GATES) do
    stage:token(gate, "good", "S")
  end
  stage:token(EXIT, "blue", "G")
end

return scene
