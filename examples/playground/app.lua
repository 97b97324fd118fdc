-- The window: tabs, the side panel, the status line, and the routing of input to the current scene.

local board = require "board"
local Search = require "scenes.search"
local ui = require "ui"

local PANEL, MARGIN, HEADER = 304, 20, 66

---@class playground.Scene
---@field name string
---@field help string[][]
---@field stages playground.Stage[] where it last drew its grid
---@field update fun(self, dt: number)
---@field draw fun(self, box: number[])
---@field panel fun(self)
---@field status fun(self): string, string, string a headline, its colour and a note
---@field press fun(self, x: integer, y: integer, button: integer)
---@field drag? fun(self, x: integer, y: integer)

local app = {
  ---@type playground.Scene[]
  scenes = {
    Search.new("Search", "astar"),
    Search.new("Compare", "astar", "dijkstra", "greedy"),
    require "scenes.field",
    require "scenes.range",
    require "scenes.crowd",
    require "scenes.horde",
    (require "scenes.army"),
  },
}
app.scene = app.scenes[1]

local slider, stroke -- what the mouse is holding: a widget, or the stage that it paints on

---A long frame is cut short, so that nothing leaps after the window has been dragged.
---@param dt number
function app.update(dt) app.scene:update(math.min(dt, 0.1)) end

---A control or a file can replace the grid, so the mouse leaves it alone until it is drawn again.
local function letGo()
  stroke, app.scene.stages = nil, {}
end

---@param scene playground.Scene
local function show(scene)
  app.scene, slider = scene, nil
  letGo()
  scene:update(0)
end

local function drawPanel()
  local width, height = PANEL - 2 * MARGIN, love.graphics.getHeight()
  love.graphics.setColor(ui.colors.panel)
  love.graphics.rectangle("fill", 0, 0, PANEL, height)
  ui.print({ ui.colors.text, "path", ui.colors.accent, "find" }, "title", "text", MARGIN, 16, width)
  ui.print("keys 1 to 7", "small", "faint", MARGIN, 28, width, "right")
  local tabs = {}
  for i, scene in ipairs(app.scenes) do
    tabs[i] = { scene.name, function() show(scene) end, key = tostring(i), on = scene == app.scene }
  end
  ui.widgets = {}
  ui.column(MARGIN, 58, width)
  ui.buttons { tabs[1], tabs[2] }
  ui.buttons { tabs[3], tabs[4], tabs[5] }
  ui.buttons { tabs[6], tabs[7] }
  app.scene:panel()
  ui.help(app.scene.help, height - MARGIN + 4)
end

function app.draw()
  love.graphics.clear(ui.colors.background)
  local left, width = PANEL + MARGIN, love.graphics.getWidth() - PANEL - 2 * MARGIN
  app.scene:draw { left, HEADER + 8, width, love.graphics.getHeight() - HEADER - 8 - MARGIN }
  local headline, color, note = app.scene:status()
  ui.print(headline, "large", color, left, 16, width, "center")
  ui.print(note, "small", "faint", left, 43, width, "center")
  drawPanel()
end

local function useWidget(widget, x)
  letGo()
  widget.press((x - widget.box[1]) / widget.box[3])
end

function app.mousepressed(x, y, button)
  local widget = ui.widgetAt(x, y)
  if widget then
    slider = widget.drags and widget or nil
    return useWidget(widget, x)
  end
  for _, stage in ipairs(app.scene.stages or {}) do
    local cellX, cellY = stage:cellAt(x, y)
    if cellX and cellY then
      stroke = stage
      return app.scene:press(cellX, cellY, button)
    end
  end
end

function app.mousemoved(x, y, dx, dy)
  if slider then useWidget(slider, x) end
  if not stroke or not app.scene.drag then return end
  -- A quick mouse skips cells, so follow it a pixel at a time.
  local steps, lastX, lastY = math.max(math.abs(dx), math.abs(dy)), stroke:cellAt(x - dx, y - dy)
  for back = steps - 1, 0, -1 do
    local cellX, cellY = stroke:cellAt(x - dx * back / steps, y - dy * back / steps)
    if cellX and cellY and (cellX ~= lastX or cellY ~= lastY) then app.scene:drag(cellX, cellY) end
    lastX, lastY = cellX, cellY
  end
end

function app.mousereleased()
  slider, stroke = nil, nil
end

function app.keypressed(key)
  letGo()
  if key == "escape" then love.event.quit() end
  ui.pressKey(key)
end

function app.filedropped(file)
  board.open(file)
  show(app.scene == app.scenes[2] and app.scene or app.scenes[1])
end

return app
