-- The side panel's widgets. Each is declared anew every frame, with the function to call when it is used.

local ui = {}

ui.colors = {
  background = { 0.075, 0.085, 0.115 },
  panel = { 0.11, 0.125, 0.165 },
  button = { 0.17, 0.20, 0.26 },
  hover = { 0.23, 0.27, 0.35 },
  accent = { 1.00, 0.84, 0.20 },
  text = { 0.92, 0.94, 0.98 },
  faint = { 0.56, 0.61, 0.70 },
  good = { 0.30, 0.85, 0.55 },
  bad = { 1.00, 0.42, 0.45 },
  blue = { 0.35, 0.70, 1.00 },
}
ui.fonts = {
  small = love.graphics.newFont(12),
  normal = love.graphics.newFont(13),
  large = love.graphics.newFont(18),
  title = love.graphics.newFont(24),
}

---@class playground.Widget
---@field name string
---@field box number[] x, y, width, height
---@field key? string
---@field press fun(share: number) gets how far along the widget the mouse is
---@field drags? boolean

---@type playground.Widget[]
ui.widgets = {}

local ROW, GAP = 28, 5
local left, top, width = 0, 0, 0

---@param box number[]
---@param x number
---@param y number
---@return boolean
function ui.contains(box, x, y)
  return x >= box[1] and x < box[1] + box[3] and y >= box[2] and y < box[2] + box[4]
end

---@param text string|table plain, or colours and strings in turn
---@param font string
---@param color string
---@param x number
---@param y number
---@param limit number
---@param align? string
function ui.print(text, font, color, x, y, limit, align)
  love.graphics.setFont(ui.fonts[font])
  love.graphics.setColor(ui.colors[color])
  love.graphics.printf(text, math.floor(x), math.floor(y), math.floor(limit), align or "left")
end

---Starts a column of widgets.
---@param x number
---@param y number
---@param columnWidth number
function ui.column(x, y, columnWidth)
  left, top, width = x, y, columnWidth
end

---@param text string
function ui.heading(text)
  ui.print(text:upper(), "small", "faint", left, top + 10, width)
  top = top + 30
end

---@class playground.Button
---@field [1] string its label
---@field [2] function
---@field key? string
---@field on? boolean

---Draws a row of buttons.
---@param buttons playground.Button[]
function ui.buttons(buttons)
  local each = (width + GAP) / #buttons
  for i, button in ipairs(buttons) do
    local box = { math.floor(left + (i - 1) * each), top, math.floor(each - GAP), ROW }
    local hovered = ui.contains(box, love.mouse.getPosition())
    love.graphics.setColor(ui.colors[button.on and "accent" or hovered and "hover" or "button"])
    love.graphics.rectangle("fill", box[1], box[2], box[3], box[4], 5)
    ui.print(button[1], "normal", button.on and "background" or "text", box[1], top + 6, box[3], "center")
    table.insert(ui.widgets, { name = button[1], box = box, key = button.key, press = button[2] })
  end
  top = top + ROW + GAP
end

---Draws a row of buttons of which one is on.
---@param labels string[]
---@param current string
---@param choose fun(label: string)
function ui.choice(labels, current, choose)
  local buttons = {}
  for i, label in ipairs(labels) do
    buttons[i] = { label, function() choose(label) end, on = label == current }
  end
  ui.buttons(buttons)
end

---Draws a figure with a bar under it.
---@param name string
---@param shown string
---@param share number how much of the bar is filled
---@param color string
function ui.bar(name, shown, share, color)
  ui.print(name, "normal", "text", left, top + 2, width)
  ui.print(shown, "normal", color, left, top + 2, width, "right")
  love.graphics.setColor(ui.colors.hover)
  love.graphics.rectangle("fill", left, top + 26, width, 4)
  love.graphics.setColor(ui.colors[color])
  love.graphics.rectangle("fill", left, top + 26, width * share, 4)
  top = top + 44
end

---Draws a slider over a list of values.
---@param name string
---@param values number[]
---@param current number
---@param choose fun(value: number)
---@param shown? string stands for the value
function ui.slider(name, values, current, choose, shown)
  local index = 1
  while index < #values and values[index] < current do
    index = index + 1
  end
  local filled, box = (index - 1) / (#values - 1), { left - 6, top + 16, width + 12, 24 }
  ui.bar(name, shown or tostring(current), filled, "accent")
  love.graphics.circle("fill", left + width * filled, box[2] + box[4] / 2, 6, 24)
  local function press(share)
    local value = values[math.floor(math.max(0, math.min(1, share)) * (#values - 1) + 1.5)]
    if value ~= current then
      current = value
      choose(value)
    end
  end
  table.insert(ui.widgets, { name = name, box = box, press = press, drags = true })
end

---Lists controls, each as `{input, effect}`, upwards from a line.
---@param lines string[][]
---@param bottom number
function ui.help(lines, bottom)
  top = bottom - #lines * 18 - 30
  ui.heading("Controls")
  for i, line in ipairs(lines) do
    ui.print(line[1], "small", "text", left, top + (i - 1) * 18, width)
    ui.print(line[2], "small", "faint", left + 84, top + (i - 1) * 18, width - 84)
  end
end

---@param x number
---@param y number
---@return playground.Widget?
function ui.widgetAt(x, y)
  for _, widget in ipairs(ui.widgets) do
    if ui.contains(widget.box, x, y) then return widget end
  end
end

---@param key string
function ui.pressKey(key)
  for _, widget in ipairs(ui.widgets) do
    if widget.key == key then return widget.press(0) end
  end
end

return ui
