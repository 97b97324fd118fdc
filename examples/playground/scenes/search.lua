-- Watches one or more searches of the board, side by side.

local pathfind = require "pathfind"
local draw = require "pathfind.draw"
local board = require "board"
local Stage = require "stage"
local ui = require "ui"

local NAMES = { astar = "A*", dijkstra = "Dijkstra", greedy = "Greedy" }
local GAP, CAPTION = 20, 100

---@class playground.Search: playground.Scene
---@field algorithms string[]
---@field runs {algorithm: string, search: pathfind.Search, state: string, path?: pathfind.Path}[]
---@field playing boolean
---@field due number expansions owed to the clock
---@field edits integer the board's count when the searches began
local Search = {
  press = function(_, ...) board.press(...) end,
  drag = function(_, ...) board.drag(...) end,
  help = {
    { "Drag", "paint, or move S and G" },
    { "Right drag", "erase" },
    { "Space", "play or pause" },
    { "Right arrow", "expand one cell" },
    { "Enter", "skip to the end" },
    { "N", "new board" },
    { "Drop a file", "a text, CSV or Moving AI map" },
  },
}
Search.__index = Search

---@param name string
---@param ... string the algorithms
---@return playground.Search
function Search.new(name, ...) return setmetatable({ name = name, algorithms = { ... } }, Search) end

function Search:restart()
  for _, run in ipairs(self.runs or {}) do
    run.search:release()
  end
  self.runs, self.edits, self.due, self.playing = {}, board.edits, 0, false
  for i, algorithm in ipairs(self.algorithms) do
    local search = pathfind.search(board.grid, board.start, board.goal, { algorithm = algorithm })
    self.runs[i] = { algorithm = algorithm, search = search, state = "searching" }
  end
end

---@return boolean
function Search:isDone()
  for _, run in ipairs(self.runs) do
    if run.state == "searching" then return false end
  end
  return true
end

---@param count? integer all that remain, if nil
function Search:advance(count)
  for _, run in ipairs(self.runs) do
    run.state = run.search:step(count)
    if run.state == "found" then run.path = run.search:getPath() end
  end
  if self:isDone() then self.playing = false end
end

function Search:update(dt)
  if self.edits ~= board.edits then
    self:restart()
    self:advance()
  elseif self.playing then
    local width, height = board.grid:getDimensions()
    self.due = self.due + dt * math.max(8, width * height / 12)
    if self.due >= 1 then self:advance(math.floor(self.due)) end
    self.due = self.due % 1
  end
end

function Search:panel()
  local function play()
    if self:isDone() then self:restart() end
    self.playing = not self.playing
  end
  local function step()
    if self:isDone() then self:restart() end
    self.playing = false
    self:advance(1)
  end
  ui.heading("Search")
  ui.buttons {
    { self.playing and "Pause" or "Play", play, key = "space", on = self.playing },
    { "Step", step, key = "right" },
    { "Finish", function() self:advance() end, key = "return" },
  }
  board.panel()
end

---@return string
local function costText(run)
  if run.path then return ("%g"):format(math.floor(run.path.cost * 100 + 0.5) / 100) end
  return run.state == "failed" and "No way through" or "Searching"
end

function Search:status()
  if board.problem then return "That file did not open", "bad", board.problem end
  if #self.runs > 1 then
    return "One board, three searches",
      "text",
      "A* and Dijkstra find the cheapest path. Greedy looks at less, and may pay for it."
  end
  local run = self.runs[1]
  local text = ("%s%s  ·  %d expanded"):format(
    run.path and "Cost " or "",
    costText(run),
    run.search.expanded
  )
  local color = run.path and "accent" or run.state == "failed" and "bad" or "faint"
  return text,
    color,
    "Red: the tree that A* explored. Green: its frontier. On small boards: f = g + h above, g left, h right."
end

---Names a search above its board, and sets its figures against the others' below.
---@param run table
---@param box number[] its board
function Search:drawScore(run, box)
  local x, y, width = box[1], box[2] + box[4] + 18, box[3]
  local dearest, busiest = 1e-9, 1
  for _, other in ipairs(self.runs) do
    dearest = math.max(dearest, other.path and other.path.cost or 0)
    busiest = math.max(busiest, other.search.expanded)
  end
  ui.print(NAMES[run.algorithm], "title", "text", x, box[2] - 42, width, "center")
  ui.column(x, y, width)
  ui.bar("Cost", costText(run), run.path and run.path.cost / dearest or 0, "accent")
  ui.bar("Cells expanded", tostring(run.search.expanded), run.search.expanded / busiest, "bad")
end

function Search:draw(box)
  local count, grid = #self.runs, board.grid
  local width, caption = (box[3] + GAP) / count - GAP, count > 1 and CAPTION or 0
  self.stages = {}
  for i, run in ipairs(self.runs) do
    local stage =
      Stage.new(grid, { box[1] + (i - 1) * (width + GAP), box[2] + caption / 2, width, box[4] - caption * 2 })
    self.stages[i] = stage
    stage:draw(function()
      love.graphics.setFont(ui.fonts.small)
      draw.grid(grid)
      draw.search(grid, run.search, { labels = true })
      draw.path(grid, run.path)
    end)
    stage:token(board.start, "good", "S")
    stage:token(board.goal, "blue", "G")
    if count > 1 then self:drawScore(run, stage.box) end
  end
end

return Search
