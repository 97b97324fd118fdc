-- The part of a grid that is on screen, and how to colour its cells at any zoom.

local floor, min, max = math.floor, math.min, math.max

-- Cells smaller than this many pixels are drawn as one image, in place of a polygon each.
local DETAILED = 8

---@class pathfind.draw.View
---@field grid pathfind.Grid
---@field layout table
---@field corners number[] a cell's outline round its centre, as x1, y1, x2, y2, ...
---@field pixel number one pixel of the screen, in world units
---@field unit number about the width of the largest circle in a cell, in world units
---@field pixels number the same on screen
---@field detailed boolean whether cells are large enough to have outlines and marks
---@field left integer the cells in sight
---@field top integer
---@field right integer
---@field bottom integer
local View = {}
View.__index = View

---@param layout table
---@return number[]
local function cellCorners(layout)
  local w, h = layout.cellSize[1] / 2, layout.cellSize[2] / 2
  if layout.isometric then return { 0, -h, w, 0, 0, h, -w, 0 } end
  if not layout.hex then return { -w, -h, w, -h, w, h, -w, h } end
  local side = layout.hexSide / 2
  if layout.hex:sub(-1) == "r" then return { 0, -h, w, -side, w, side, 0, h, -w, side, -w, -side } end
  return { -w, 0, -side, -h, side, -h, w, 0, side, h, -side, h }
end

---@return number x
---@return number y
---@return number width
---@return number height
local function drawableArea()
  if love.graphics.getScissor() then return love.graphics.getScissor() end
  local target = love.graphics.getCanvas()
  -- A canvas set together with a depth buffer, face or mipmap comes back inside tables.
  while type(target) == "table" do
    target = target[1]
  end
  if target then return 0, 0, target:getDimensions() end
  return 0, 0, love.graphics.getDimensions()
end

---Looks at a grid through the current transform, canvas and scissor.
---@param grid pathfind.Grid
---@return pathfind.draw.View
function View.new(grid)
  local layout = grid:getLayout()
  local view = setmetatable({ grid = grid, layout = layout, corners = cellCorners(layout) }, View)

  local x0, y0 = love.graphics.inverseTransformPoint(0, 0)
  local x1, y1 = love.graphics.inverseTransformPoint(1024, 0)
  view.pixel = math.sqrt((x1 - x0) ^ 2 + (y1 - y0) ^ 2) / 1024
  view.unit = min(layout.cellSize[1], layout.cellSize[2]) * (layout.isometric and 0.8 or 1)
  view.pixels = view.unit / view.pixel
  view.detailed = view.pixels >= DETAILED
  view.left, view.top, view.right, view.bottom = 1, 1, 0, 0
  if not (view.pixel > 0 and view.pixel < math.huge) then return view end -- scaled to nothing

  local x, y, width, height = drawableArea()
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for corner = 0, 3 do
    local screenX, screenY = x + corner % 2 * width, y + floor(corner / 2) * height
    local cellX, cellY = grid:toCell(love.graphics.inverseTransformPoint(screenX, screenY))
    left, top, right, bottom = min(left, cellX), min(top, cellY), max(right, cellX), max(bottom, cellY)
  end
  local columns, rows = grid:getDimensions()
  view.left, view.top = max(1, left - 1), max(1, top - 1)
  view.right, view.bottom = min(columns, right + 1), min(rows, bottom + 1)
  return view
end

---@param x number
---@param y number
---@return boolean
function View:sees(x, y) return x >= self.left and x <= self.right and y >= self.top and y <= self.bottom end

---The cells in sight, as `grid:edges` takes them.
---@return integer x
---@return integer y
---@return integer width
---@return integer height
function View:area()
  return self.left, self.top, max(0, self.right - self.left + 1), max(0, self.bottom - self.top + 1)
end

---@param visit fun(x: integer, y: integer)
function View:each(visit)
  for y = self.top, self.bottom do
    for x = self.left, self.right do
      visit(x, y)
    end
  end
end

local vertices = { [8] = {}, [12] = {} } -- reused, by the number of coordinates

---Draws one cell in the current colour, a little small so that the background shows as grid lines.
---@param mode "fill"|"line"
---@param x number
---@param y number
function View:cell(mode, x, y)
  local corners, centreX, centreY = self.corners, self.grid:toWorld(x, y)
  local scale = self.detailed and 1 - max(0.035, 1 / self.pixels) or 1
  local points = vertices[#corners]
  for i = 1, #corners, 2 do
    points[i], points[i + 1] = centreX + corners[i] * scale, centreY + corners[i + 1] * scale
  end
  love.graphics.polygon(mode, points)
end

---Draws an image with a texel for each cell, or for each pixel where cells are smaller still.
---@param view pathfind.draw.View
---@param colorOf fun(x: integer, y: integer): number[]?
local function shadeAsImage(view, colorOf)
  local stride = max(1, floor(1 / view.pixels + 0.5))
  local width, height =
    floor((view.right - view.left) / stride) + 1, floor((view.bottom - view.top) / stride) + 1
  local texels = love.image.newImageData(width, height)
  for row = 0, height - 1 do
    for column = 0, width - 1 do
      local color = colorOf(view.left + column * stride, view.top + row * stride)
      if color then texels:setPixel(column, row, color[1], color[2], color[3], color[4] or 1) end
    end
  end
  local image = love.graphics.newImage(texels)
  image:setFilter("linear", "nearest")

  -- Steps over two cells are regular on hex grids too, whose zigzag is too small to see here.
  local x0, y0 = view.grid:toWorld(view.left, view.top)
  local x1, y1 = view.grid:toWorld(view.left + 2, view.top)
  local x2, y2 = view.grid:toWorld(view.left, view.top + 2)
  local ux, uy, vx, vy = (x1 - x0) / 2, (y1 - y0) / 2, (x2 - x0) / 2, (y2 - y0) / 2
  x0, y0 = x0 - (ux + vx) / 2, y0 - (uy + vy) / 2
  local placement = love.math.newTransform()
  ux, uy, vx, vy = ux * stride, uy * stride, vx * stride, vy * stride
  placement:setMatrix(ux, vx, 0, x0, uy, vy, 0, y0, 0, 0, 1, 0, 0, 0, 0, 1)
  love.graphics.setColor(1, 1, 1)
  love.graphics.draw(image, placement)
  image:release()
  texels:release()
end

---Fills each cell in sight for which `colorOf` gives a colour.
---@param colorOf fun(x: integer, y: integer): number[]?
function View:shade(colorOf)
  if self.left > self.right or self.top > self.bottom then return end
  if not self.detailed then return shadeAsImage(self, colorOf) end
  self:each(function(x, y)
    local color = colorOf(x, y)
    if color then
      love.graphics.setColor(color)
      self:cell("fill", x, y)
    end
  end)
end

---@param color number[]
---@param cells number the line's width in cells
---@param pixels number its least width on screen
function View:pen(color, cells, pixels)
  love.graphics.setColor(color)
  love.graphics.setLineWidth(max(cells * self.unit, pixels * self.pixel))
end

---Draws a line between the centres of two cells.
function View:line(x1, y1, x2, y2)
  local fromX, fromY = self.grid:toWorld(x1, y1)
  love.graphics.line(fromX, fromY, self.grid:toWorld(x2, y2))
end

---Draws an arrowhead at a point of the world.
---@param x number
---@param y number
---@param dx number its direction, of any length
---@param dy number
---@param cells number its size
function View:arrow(x, y, dx, dy, cells)
  local scale = cells * self.unit / math.sqrt(dx * dx + dy * dy)
  dx, dy = dx * scale, dy * scale
  local backX, backY = x - dx * 0.7, y - dy * 0.7
  local wingX, wingY = dy * 0.5, -dx * 0.5
  love.graphics.polygon("fill", x + dx, y + dy, backX - wingX, backY - wingY, backX + wingX, backY + wingY)
end

---Prints in the current font at its own size on screen, whatever the zoom.
---@param text string
---@param x integer the cell
---@param y integer
---@param dx number where the text's centre is, in cells from the cell's
---@param dy number
function View:label(text, x, y, dx, dy)
  local font, centreX, centreY = love.graphics.getFont(), self.grid:toWorld(x, y)
  local screenX, screenY = love.graphics.transformPoint(centreX + dx * self.unit, centreY + dy * self.unit)
  love.graphics.push()
  love.graphics.origin()
  love.graphics.print(text, floor(screenX - font:getWidth(text) / 2), floor(screenY - font:getHeight() / 2))
  love.graphics.pop()
end

return View
