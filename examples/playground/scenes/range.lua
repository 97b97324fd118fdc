-- A tactics turn: where a unit can end its move, past allies and round enemies.

local pathfind = require "pathfind"
local draw = require "pathfind.draw"
local Stage = require "stage"
local ui = require "ui"

local MAP = [[
  ..tt.....~~....t.
  .ttt..#..~~...tt.
  ..t...#...~~...t.
  ......#...~~.....
  ==========.======
  ....=.....~~..#..
  .##.=..t..~~..#..
  .#..=.ttt.~~..##.
  ....=..tt..~~....
  ....=......~~.t..
  .t..======.~~ttt.
  ttt......=..~~t..
]]
local COSTS = { ["."] = 1, ["="] = 0.5, t = 2, ["~"] = 4, ["#"] = false }
local TILES = { t = { 0.16, 0.36, 0.22 } }
local ALLIES, ENEMIES = { { 5, 7 }, { 8, 5 } }, { { 4, 4 }, { 9, 7 }, { 14, 4 } }
local BUDGETS = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 }

---@class playground.Range: playground.Scene
local scene = {
  name = "Range",
  budget = 5,
  rule = "4-way",
  help = { { "Point", "see the way there" }, { "Click", "move" } },
}

function scene:start()
  local hex = self.rule == "Hex"
  self.grid = pathfind.grid(MAP, {
    costs = COSTS,
    diagonal = self.rule == "8-way" or nil,
    hex = hex and "odd-r" or nil,
    cellSize = hex and { 1, 2 / math.sqrt(3) } or nil,
  })
  self.unit = pathfind.agent(self.grid, 6, 6, { speed = 7, avoid = ENEMIES, passOnly = ALLIES })
end

function scene:update(dt)
  if not self.grid then self:start() end
  self.range = nil
  if self.unit:update(dt) ~= "moving" then
    self.range = pathfind.range(self.grid, self.unit, self.budget, { avoid = ENEMIES, passOnly = ALLIES })
  end
end

function scene:press(x, y)
  if self.range and self.range:getCost(x, y) then self.unit:setTarget(x, y) end
end

function scene:panel()
  ui.heading("Turn")
  ui.slider("Movement points", BUDGETS, self.budget, function(budget) self.budget = budget end)
  ui.choice({ "4-way", "8-way", "Hex" }, self.rule, function(rule)
    self.rule = rule
    self:start()
  end)
end

function scene:status()
  local note = "Road costs 0.5, forest 2 and water 4. Allies (A) can be passed, and enemies (E) cannot."
  return self.range and ("%d cells in reach"):format(#self.range) or "Moving", "accent", note
end

function scene:draw(box)
  local grid, stage = self.grid, Stage.new(self.grid, box)
  self.stages = { stage }
  local x, y = stage:cellAt(love.mouse.getPosition())
  self.preview = self.range and x and self.range:getPath(x, y) or nil
  stage:draw(function()
    love.graphics.setFont(ui.fonts.small)
    draw.grid(grid, { tiles = TILES })
    if self.range then draw.range(grid, self.range, { labels = true, color = { 0.75, 0.95, 1, 0.27 } }) end
    draw.path(grid, self.preview, { width = 0.1 })
    draw.agent(grid, self.unit, { color = ui.colors.accent })
  end)
  for _, ally in ipairs(ALLIES) do
    stage:token(ally, "blue", "A")
  end
  for _, enemy in ipairs(ENEMIES) do
    stage:token(enemy, "bad", "E")
  end
end

return scene
