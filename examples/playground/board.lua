-- The editable map that the search and comparison scenes share.

local pathfind = require "pathfind"
local mapfile = require "pathfind.mapfile"
local ui = require "ui"

local RULES = {
  ["4-way"] = {},
  ["8-way"] = { diagonal = true },
  ["Cut corners"] = { diagonal = "cut" },
  ["Squeeze past"] = { diagonal = "squeeze" },
  ["Hex"] = { hex = "odd-r", cellSize = { 1, 2 / math.sqrt(3) } },
}
local BRUSHES = { Wall = "wall", Water = "water", Road = "road", Erase = "floor" }
local COSTS = { floor = 1, wall = false, water = 4, road = 0.5 }
local SIZES = { 5, 8, 10, 12, 16, 20, 25, 32, 40, 50, 64, 80, 128, 200 }

---@class playground.Board
---@field grid pathfind.Grid
---@field start integer[]
---@field goal integer[]
---@field edits integer grows with each change, so that scenes know to search again
---@field held? "start"|"goal"|"brush"
---@field tile? string what the stroke under way paints
---@field problem? string why the last file did not open
local board = { size = 10, walls = 10, rule = "4-way", brush = "Wall", edits = 0 }

---@param rows any[]
---@param rule string
local function build(rows, rule)
  local options = { costs = COSTS }
  for key, value in pairs(RULES[rule]) do
    options[key] = value
  end
  board.grid = pathfind.grid(rows, options)
  board.rule, board.edits, board.problem = rule, board.edits + 1, nil
end

local function isAt(cell, x, y) return cell[1] == x and cell[2] == y end

---Makes a new board with exactly `board.walls` walls, none on the start or the goal.
function board.shuffle()
  local rows, free = {}, {}
  for y = 1, board.size do
    rows[y] = {}
    for x = 1, board.size do
      rows[y][x] = "floor"
      if not isAt(board.start, x, y) and not isAt(board.goal, x, y) then free[#free + 1] = { x, y } end
    end
  end
  for i = 1, board.walls do
    local pick = love.math.random(i, #free)
    free[i], free[pick] = free[pick], free[i]
    rows[free[i][2]][free[i][1]] = "wall"
  end
  build(rows, board.rule)
end

---@param size integer
local function resize(size)
  board.walls, board.size = math.floor(board.walls * (size / board.size) ^ 2 + 0.5), size
  local near, far = math.ceil(size * 0.15), size - math.floor(size * 0.15)
  board.start, board.goal = { near, near }, { far, far }
  board.shuffle()
end

local function renew()
  local width, height = board.grid:getDimensions()
  if width == board.size and height == board.size then return board.shuffle() end
  resize(board.size) -- the ends of a dropped map may be off the new board
end

---@param grid pathfind.Grid
---@param tileAt fun(x: integer, y: integer): any
---@return any[][]
local function rowsOf(grid, tileAt)
  local rows, width, height = {}, grid:getDimensions()
  for y = 1, height do
    rows[y] = {}
    for x = 1, width do
      rows[y][x] = tileAt(x, y)
    end
  end
  return rows
end

---@param rule string
local function setRule(rule)
  build(rowsOf(board.grid, function(x, y) return board.grid:get(x, y) end), rule)
end

---@param text string a drawn, CSV or Moving AI map
local function load(text)
  local rows, costs = mapfile.parse(text)
  local read = pathfind.grid(rows, { costs = costs })
  build(rowsOf(read, function(x, y) return read:isWalkable(x, y) and "floor" or "wall" end), board.rule)
  local grid, width, height = board.grid, board.grid:getDimensions()
  local x, y = grid:nearestWalkable(math.ceil(width * 0.15), math.ceil(height * 0.15))
  board.start = x and { x, y } or { 1, 1 }
  local across = pathfind.astar(grid, board.start, { width, height }, { closest = true })
  board.goal = across and { across:get(#across) } or { width, height }
end

---Opens a dropped file. If it is no map, the board stays and `board.problem` says why.
---@param file love.File
function board.open(file)
  local ok, problem = pcall(function() load(assert(file:read())) end)
  -- A message can quote bytes of a binary file, which LÖVE refuses to print.
  if not ok then board.problem = tostring(problem):gsub("^[^:]*:%d+: ", ""):gsub("[^ -~]", "?") end
end

---@param x integer
---@param y integer
---@param button integer
function board.press(x, y, button)
  board.held = button == 1 and (isAt(board.start, x, y) and "start" or isAt(board.goal, x, y) and "goal")
    or "brush"
  local tile = BRUSHES[board.brush]
  -- A stroke that begins on its own tile rubs out.
  board.tile = (button ~= 1 or board.grid:get(x, y) == tile) and "floor" or tile
  board.drag(x, y)
end

---@param x integer
---@param y integer
function board.drag(x, y)
  if isAt(board.start, x, y) or isAt(board.goal, x, y) then return end
  if board.held == "brush" then
    board.grid:set(x, y, board.tile)
  elseif board.grid:isWalkable(x, y) then
    board[board.held] = { x, y }
  end
  board.edits, board.problem = board.edits + 1, nil
end

function board.panel()
  ui.heading("Board")
  ui.slider("Size", SIZES, board.size, resize, ("%d × %d"):format(board.grid:getDimensions()))
  local counts = {}
  for percent = 0, 50 do
    counts[percent + 1] = math.floor(board.size ^ 2 * percent / 100)
  end
  ui.slider("Random walls", counts, board.walls, function(count)
    board.walls = count
    renew()
  end)
  ui.buttons { { "New board", renew, key = "n" } }
  ui.heading("Moves")
  ui.choice({ "4-way", "8-way", "Hex" }, board.rule, setRule)
  ui.choice({ "Cut corners", "Squeeze past" }, board.rule, setRule)
  ui.heading("Brush: water costs 4, road 0.5")
  ui.choice({ "Wall", "Water", "Road", "Erase" }, board.brush, function(brush) board.brush = brush end)
end

board.start, board.goal = { 3, 3 }, { 6, 6 }
board.shuffle()

return board
