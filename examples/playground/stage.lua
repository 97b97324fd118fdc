-- Fits a grid into a box of the window, and turns the mouse's pixels into its cells.

local draw = require "pathfind.draw"
local ui = require "ui"

---@class playground.Stage
---@field grid pathfind.Grid
---@field box number[] the part of the window that the grid fills
---@field transform love.Transform
local Stage = {}
Stage.__index = Stage

---@param grid pathfind.Grid
---@param box number[] x, y, width, height
---@return playground.Stage
function Stage.new(grid, box)
  local layout, columns, rows = grid:getLayout(), grid:getDimensions()
  local _, lastY = grid:toWorld(1, rows)
  local width, height =
    (columns + (layout.hex and 0.5 or 0)) * layout.cellSize[1], lastY + layout.cellSize[2] / 2
  local scale = math.min(box[3] / width, box[4] / height)
  -- Cells of whole pixels have even lines between them.
  if scale > 8 then scale = math.floor(scale) end
  local x, y =
    math.floor(box[1] + (box[3] - width * scale) / 2), math.floor(box[2] + (box[4] - height * scale) / 2)
  local transform = love.math.newTransform(x, y, 0, scale)
  return setmetatable(
    { grid = grid, box = { x, y, width * scale, height * scale }, transform = transform },
    Stage
  )
end

---@param x number
---@param y number
---@return integer? x nil off the grid
---@return integer? y
function Stage:cellAt(x, y)
  local cellX, cellY = self.grid:toCell(self.transform:inverseTransformPoint(x, y))
  local columns, rows = self.grid:getDimensions()
  if cellX >= 1 and cellX <= columns and cellY >= 1 and cellY <= rows then return cellX, cellY end
end

---@param x number a cell
---@param y number
---@return number x its centre in the window
---@return number y
function Stage:pixelOf(x, y) return self.transform:transformPoint(self.grid:toWorld(x, y)) end

---Runs `paint` in the grid's world units, then outlines the cell under the mouse.
---@param paint function
function Stage:draw(paint)
  love.graphics.push()
  love.graphics.applyTransform(self.transform)
  paint()
  local x, y = self:cellAt(love.mouse.getPosition())
  if x and y then draw.cell(self.grid, x, y, { outline = true, color = { 1, 1, 1, 0.7 } }) end
  love.graphics.pop()
end

---Draws a round token on a cell, large enough to see on any map.
---@param cell integer[]
---@param color string
---@param letter string
function Stage:token(cell, color, letter)
  local x, y = self:pixelOf(cell[1], cell[2])
  local size = self.box[3] / self.grid:getDimensions()
  local radius = math.max(5, math.min(13, size * 0.4))
  love.graphics.setColor(ui.colors.background)
  love.graphics.circle("fill", x, y, radius + 2, 32)
  love.graphics.setColor(ui.colors[color])
  love.graphics.circle("fill", x, y, radius, 32)
  if radius >= 9 then ui.print(letter, "normal", "background", x - 20, y - 7, 41, "center") end
end

return Stage
