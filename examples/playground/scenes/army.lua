-- An army to select with a box and send about, among buildings that can go up anywhere.

local pathfind = require "pathfind"
local draw = require "pathfind.draw"
local Stage = require "stage"
local ui = require "ui"

local WIDTH, HEIGHT = 64, 48

---@class playground.Army: playground.Scene
local scene = {
  name = "Army",
  help = {
    { "Drag", "select" },
    { "Right click", "send the selected there" },
    { "B", "build with the right button" },
    { "N", "start again" },
  },
}

function scene:start()
  self.grid = pathfind.grid(WIDTH, HEIGHT)
  self.grid:fill(32, 1, 2, HEIGHT, "#")
  self.grid:fill(32, 12, 2, 4, 0)
  self.grid:fill(32, 33, 2, 5, 0)
  self.swarm = pathfind.swarm(self.grid)
  for y = 14, 34, 2 do
    for x = 6, 22, 2 do
      self.swarm:mover(x, y, { speed = 6 })
    end
  end
  self.selected, self.box, self.builds = {}, nil, false
end

function scene:update(dt)
  if not self.grid then self:start() end
  self.swarm:update(dt)
end

function scene:press(x, y, button)
  self.box = button == 1 and { x, y, x, y } or nil
  if self.box then return self:drag(x, y) end
  if not self.builds then return self.swarm:send(self.selected, self.grid:toWorld(x, y)) end
  local tile = self.grid:isWalkable(x, y) and "#" or 0
  self.grid:fill(math.min(x, WIDTH - 2), math.min(y, HEIGHT - 2), 3, 3, tile)
end

local function isBetween(value, a, b) return value >= math.min(a, b) and value <= math.max(a, b) end

function scene:drag(x, y)
  local box = self.box
  if not box then return end
  box[3], box[4], self.selected = x, y, {}
  for soldier in self.swarm:movers() do
    local cellX, cellY = soldier:getCell()
    soldier.data = isBetween(cellX, box[1], x) and isBetween(cellY, box[2], y)
    if soldier.data then table.insert(self.selected, soldier) end
  end
end

function scene:panel()
  ui.heading("Army")
  ui.buttons {
    { "Build", function() self.builds = not self.builds end, key = "b", on = self.builds },
    { "Start again", function() self:start() end, key = "n" },
  }
end

function scene:status()
  return ("%d of %d selected"):format(#self.selected, #self.swarm),
    "accent",
    "swarm:send gives each a place of its own."
end

local function colorOf(soldier) return soldier.data and draw.colors.path or nil end

function scene:draw(box)
  self.stages = { Stage.new(self.grid, box) }
  self.stages[1]:draw(function()
    draw.grid(self.grid)
    if self.selected[1] then draw.route(self.grid, self.selected[1]:getRoute()) end
    draw.movers(self.grid, self.swarm, { color = colorOf })
    if self.box and love.mouse.isDown(1) then
      local x1, y1, x2, y2 = self.box[1], self.box[2], self.box[3], self.box[4]
      love.graphics.setColor(1, 1, 1, 0.15)
      love.graphics.rectangle(
        "fill",
        math.min(x1, x2) - 1,
        math.min(y1, y2) - 1,
        math.abs(x2 - x1) + 1,
        math.abs(y2 - y1) + 1
      )
    end
  end)
end

return scene
