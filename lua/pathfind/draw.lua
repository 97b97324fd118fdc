-- Draws grids, paths, routes, searches, fields, ranges, agents and movers with love.graphics, in world units.

local root = (...):gsub("[./]draw$", "")
local calls = require(root .. ".draw.calls")

local draw = {}

---The palette, by role. Assign to an entry to change it.
---@type table<string, number[]>
draw.colors = {
  floor = { 0.17, 0.20, 0.26 },
  cheap = { 0.72, 0.58, 0.34 },
  dear = { 0.13, 0.38, 0.62 },
  wall = { 0.55, 0.60, 0.70 },
  obstacle = { 0.85, 0.56, 0.30 },
  cut = { 0.90, 0.93, 1.00 },
  edge = { 0.30, 0.62, 0.95 },
  link = { 0.74, 0.52, 1.00 },
  path = { 1.00, 0.84, 0.20 },
  tree = { 1.00, 0.30, 0.30 },
  open = { 0.30, 0.85, 0.60, 0.24 },
  closed = { 1.00, 0.35, 0.35, 0.13 },
  near = { 0.15, 0.85, 0.70, 0.55 },
  far = { 0.40, 0.25, 0.85, 0.35 },
  arrow = { 1.00, 1.00, 1.00, 0.40 },
  range = { 0.30, 0.80, 0.65, 0.40 },
  text = { 0.92, 0.94, 0.98 },
  idle = { 0.75, 0.78, 0.85 },
  moving = { 0.35, 0.78, 1.00 },
  waiting = { 1.00, 0.68, 0.25 },
  arrived = { 0.40, 0.90, 0.55 },
  blocked = { 1.00, 0.35, 0.40 },
}

local ARROW_PIXELS = 14 -- the smallest cell that gets an arrow
local mixed = {}

---@param from number[]
---@param to number[]
---@param share number
---@return number[] color valid until the next call
local function mix(from, to, share)
  for i = 1, 4 do
    mixed[i] = (from[i] or 1) + ((to[i] or 1) - (from[i] or 1)) * share
  end
  return mixed
end

---@param cost number
---@return string
local function short(cost) return (("%.1f"):format(cost):gsub("%.0$", "")) end

---@param view pathfind.draw.View
---@param lines number how many lines of text a cell must hold
---@return boolean
local function fitsText(view, lines) return view.pixels >= lines * love.graphics.getFont():getHeight() end

---@param view pathfind.draw.View
---@param source pathfind.Field|pathfind.Range
local function labelCosts(view, source)
  love.graphics.setColor(draw.colors.text)
  view:each(function(x, y)
    local cost = source:getCost(x, y)
    if cost then view:label(short(cost), x, y, -0.24, -0.27) end
  end)
end

---Draws a bar across the step between two neighbours.
---@param view pathfind.draw.View
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param inset number how far it lies toward the first cell, as a share of the step
local function drawBar(view, x1, y1, x2, y2, inset)
  local fromX, fromY = view.grid:toWorld(x1, y1)
  local toX, toY = view.grid:toWorld(x2, y2)
  local dx, dy = toX - fromX, toY - fromY
  local x, y = fromX + dx * (0.5 - inset), fromY + dy * (0.5 - inset)
  local alongX, alongY = -dy, dx
  if view.layout.isometric and (x1 == x2 or y1 == y2) then
    alongX, alongY = -dx, dy -- a diamond's sides mirror each other, and are not at right angles
  end
  local half = view.layout.hex and 0.29 or 0.5
  love.graphics.line(x - alongX * half, y - alongY * half, x + alongX * half, y + alongY * half)
end

---@param view pathfind.draw.View
local function drawCuts(view)
  view:pen(draw.colors.cut, 0.1, 1)
  for x1, y1, x2, y2 in view.grid:cuts(view:area()) do
    drawBar(view, x1, y1, x2, y2, 0.04) -- on the side that cannot cross, so a ledge is half as thick
  end
end

---@param view pathfind.draw.View
---@param tiles? table<any, number[]|false>
local function drawEdges(view, tiles)
  for x1, y1, x2, y2, tile in view.grid:edges(view:area()) do
    local own = tiles and tiles[tile]
    if own ~= false then
      view:pen(own or draw.colors.edge, 0.14, 1)
      drawBar(view, x1, y1, x2, y2, 0)
    end
  end
end

---@param view pathfind.draw.View
local function drawLinks(view)
  view:pen(draw.colors.link, 0.04, 1)
  for x1, y1, x2, y2 in view.grid:links(view:area()) do
    local fromX, fromY = view.grid:toWorld(x1, y1)
    local toX, toY = view.grid:toWorld(x2, y2)
    love.graphics.line(fromX, fromY, toX, toY)
    view:arrow(toX, toY, toX - fromX, toY - fromY, 0.22)
  end
end

---Draws the terrain, walls, obstacles, edges, cuts and links. A profile is drawn as it sees the map.
---@param grid pathfind.Grid
---@param options? {tiles?: table<any, number[]|false>} colours for tiles; `false` leaves a tile undrawn
function draw.grid(grid, options)
  calls.run("grid", grid, options, { tiles = "table" }, function(view, settings)
    local colors, tiles = draw.colors, settings.tiles
    view:shade(function(x, y)
      local cost = grid:getCost(x, y)
      if not cost and grid:isBlocked(x, y) then return colors.obstacle end
      local own = tiles and tiles[grid:get(x, y)]
      if own ~= nil then return own or nil end
      if not cost then return colors.wall end
      if cost == 1 then return colors.floor end
      return cost > 1 and mix(colors.dear, colors.floor, 1 / cost) or mix(colors.cheap, colors.floor, cost)
    end)
    drawEdges(view, tiles)
    drawCuts(view)
    drawLinks(view)
  end)
end

---Fills or outlines one cell.
---@param grid pathfind.Grid
---@param x integer
---@param y integer
---@param options? {color?: number[], outline?: boolean}
function draw.cell(grid, x, y, options)
  calls.expectNumbers("cell", x, y)
  calls.run("cell", grid, options, { color = "table", outline = "boolean" }, function(view, settings)
    view:pen(settings.color or draw.colors.text, 0.04, 1.5)
    view:cell(settings.outline and "line" or "fill", x, y)
  end)
end

---Draws a path as a thick line. `nil`, from a search that failed, draws nothing.
---@param grid pathfind.Grid
---@param path? pathfind.Path
---@param options? {color?: number[], width?: number} the width is in cells
function draw.path(grid, path, options)
  if path == nil then
    options = nil -- `draw.path(grid, pathfind.astar(...))` puts the reason here
  else
    calls.expect("path", "path", path)
  end
  calls.run("path", grid, options, { color = "table", width = "number" }, function(view, settings)
    if not path then return end
    view:pen(settings.color or draw.colors.path, settings.width or 0.16, 2.5)
    local radius, lastX, lastY = love.graphics.getLineWidth() / 2, nil, nil
    for i, x, y in path:points() do
      -- Every segment is drawn, since a smoothed one can cross the screen with both ends off it.
      if lastX and not path:isLink(i) then view:line(lastX, lastY, x, y) end
      if view:sees(x, y) and (view.detailed or #path == 1) then
        local centreX, centreY = grid:toWorld(x, y)
        love.graphics.circle("fill", centreX, centreY, radius, 16)
      end
      lastX, lastY = x, y
    end
  end)
end

---Draws a route as a thin line with a dot at each bend. `nil` draws nothing.
---@param grid pathfind.Grid
---@param route? pathfind.Route
---@param options? {color?: number[], width?: number} the width is in cells
function draw.route(grid, route, options)
  if route == nil then
    options = nil -- as in draw.path
  else
    calls.expect("route", "route", route)
  end
  calls.run("route", grid, options, { color = "table", width = "number" }, function(view, settings)
    if not route then return end
    view:pen(settings.color or draw.colors.path, settings.width or 0.08, 1.5)
    local dot, lastX, lastY = love.graphics.getLineWidth(), route:get(1)
    for i, x, y in route:points() do
      if i > 1 and not route:isLink(i) then love.graphics.line(lastX, lastY, x, y) end
      love.graphics.circle("fill", x, y, dot, 12)
      lastX, lastY = x, y
    end
  end)
end

---@param view pathfind.draw.View
---@param search pathfind.Search
local function labelNodes(view, search)
  local text = draw.colors.text
  view:each(function(x, y)
    local g, h = search:getNode(x, y)
    if not (g and h) then return end
    love.graphics.setColor(text)
    view:label(short(g + h), x, y, -0.26, -0.26)
    love.graphics.setColor(text[1], text[2], text[3], 0.6)
    view:label(short(g), x, y, -0.26, 0.26)
    view:label(short(h), x, y, 0.26, 0.26)
  end)
end

---Draws what a search has explored: its open and closed cells, and its tree in thin lines.
---@param grid pathfind.Grid
---@param search pathfind.Search
---@param options? {labels?: boolean} f, g and h in each cell that has room
function draw.search(grid, search, options)
  calls.expect("search", "search", search)
  calls.run("search", grid, options, { labels = "boolean" }, function(view, settings)
    local colors = draw.colors
    -- Where the tree's lines would run together, their colour fills the cells.
    local closed = view.detailed and colors.closed or mix(colors.closed, colors.tree, 0.35)
    view:shade(function(x, y)
      local _, _, state = search:getNode(x, y)
      return state == "closed" and closed or state and colors.open
    end)
    if not view.detailed then return end
    view:pen(colors.tree, 0.022, 1)
    for x, y, parentX, parentY in search:edges() do
      if view:sees(x, y) or view:sees(parentX, parentY) then view:line(x, y, parentX, parentY) end
    end
    if settings.labels and fitsText(view, 3.5) then labelNodes(view, search) end
  end)
end

---Shades each cell by its cost to the goal, with an arrow along its next step.
---@param grid pathfind.Grid
---@param field pathfind.Field
---@param options? {far?: number, labels?: boolean} `far` is the cost at which the shading ends
function draw.field(grid, field, options)
  calls.expect("field", "field", field)
  calls.run("field", grid, options, { far = "number", labels = "boolean" }, function(view, settings)
    local colors, width, height = draw.colors, grid:getDimensions()
    local far = settings.far or width + height
    view:shade(function(x, y)
      local cost = grid:isWalkable(x, y) and field:getCost(x, y)
      if not cost then return nil end
      cost = math.abs(cost) -- a field that flees has negative costs
      return mix(colors.near, colors.far, cost < far and cost / far or 1)
    end)
    if view.pixels < ARROW_PIXELS then return end
    love.graphics.setColor(colors.arrow)
    view:each(function(x, y)
      local nextX, nextY = field:next(x, y)
      if not (nextX and nextY and grid:isWalkable(x, y)) then return end
      local fromX, fromY = grid:toWorld(x, y)
      local toX, toY = grid:toWorld(nextX, nextY)
      view:arrow(fromX, fromY, toX - fromX, toY - fromY, 0.2)
    end)
    if settings.labels and fitsText(view, 3) then labelCosts(view, field) end
  end)
end

---Shades the cells of a range or a set.
---@param grid pathfind.Grid
---@param range pathfind.Range|pathfind.Set
---@param options? {color?: number[], labels?: boolean} only a range has costs to label
function draw.range(grid, range, options)
  local isSet = calls.is("set", range)
  if not isSet then calls.expect("range", "range", range, "a range or a set") end
  calls.run("range", grid, options, { color = "table", labels = "boolean" }, function(view, settings)
    love.graphics.setColor(settings.color or draw.colors.range)
    for x, y in range:cells() do
      if view:sees(x, y) then view:cell("fill", x, y) end
    end
    if settings.labels and not isSet and fitsText(view, 3) then
      labelCosts(view, range --[[@as pathfind.Range]])
    end
  end)
end

---@param unit pathfind.Agent|pathfind.Mover
---@param color? number[]|fun(unit: any): number[]?
local function setUnitColor(unit, color)
  if type(color) == "function" then color = color(unit) end
  love.graphics.setColor(color or draw.colors[unit.state])
end

---@class pathfind.draw.UnitKind
---@field name string
---@field group string what holds many of them
---@field options table<string, string>
---@field paint fun(view: pathfind.draw.View, unit: any, settings: table)

---@type pathfind.draw.UnitKind
local AGENT = {
  name = "agent",
  group = "crowd",
  options = { color = "table or function", radius = "number" },
  paint = function(view, agent, settings)
    if not view:sees(agent.x, agent.y) then return end
    setUnitColor(agent, settings.color)
    local x, y = agent:getWorldPosition()
    local radius = math.max((settings.radius or 0.34) * view.unit, 1.5 * view.pixel)
    love.graphics.circle("fill", x, y, radius, view.pixels > 20 and 32 or 10)
  end,
}

---@type pathfind.draw.UnitKind
local MOVER = {
  name = "mover",
  group = "swarm",
  options = { color = "table or function" },
  paint = function(view, mover, settings)
    local radius, size = math.max(mover.radius, 1.5 * view.pixel), view.layout.cellSize
    if radius <= view.unit and not view:sees(mover:getCell()) then return end
    setUnitColor(mover, settings.color)
    local x, y = mover:getWorldPosition()
    love.graphics.ellipse("fill", x, y, radius, radius * size[2] / size[1], view.pixels > 20 and 32 or 12)
  end,
}

---@param kind pathfind.draw.UnitKind
---@param grid pathfind.Grid
---@param unit any
---@param options? table
local function drawUnit(kind, grid, unit, options)
  calls.expect(kind.name, kind.name, unit)
  calls.run(
    kind.name,
    grid,
    options,
    kind.options,
    function(view, settings) kind.paint(view, unit, settings) end
  )
end

---@param kind pathfind.draw.UnitKind
---@param grid pathfind.Grid
---@param units any a group or a list
---@param options? table
local function drawUnits(kind, grid, units, options)
  local plural, isList = kind.name .. "s", type(units) == "table"
  if not isList then
    calls.expect(plural, kind.group, units, ("a %s or a list of %s"):format(kind.group, plural))
  end
  calls.run(plural, grid, options, kind.options, function(view, settings)
    if isList then
      for _, unit in ipairs(units) do
        calls.expect(plural, kind.name, unit)
        kind.paint(view, unit, settings)
      end
    else
      for unit in units[plural](units) do
        kind.paint(view, unit, settings)
      end
    end
  end)
end

---@class pathfind.DrawAgentOptions
---@field color? number[]|fun(agent: pathfind.Agent): number[]?
---@field radius? number in cells

---@class pathfind.DrawMoverOptions
---@field color? number[]|fun(mover: pathfind.Mover): number[]?

---Draws an agent as a disc in the colour of its state.
---@param grid pathfind.Grid
---@param agent pathfind.Agent
---@param options? pathfind.DrawAgentOptions
function draw.agent(grid, agent, options) drawUnit(AGENT, grid, agent, options) end

---Draws many agents, as `draw.agent` does.
---@param grid pathfind.Grid
---@param agents pathfind.Crowd|pathfind.Agent[]
---@param options? pathfind.DrawAgentOptions
function draw.agents(grid, agents, options) drawUnits(AGENT, grid, agents, options) end

---Draws a mover at its true size, in the colour of its state.
---@param grid pathfind.Grid
---@param mover pathfind.Mover
---@param options? pathfind.DrawMoverOptions
function draw.mover(grid, mover, options) drawUnit(MOVER, grid, mover, options) end

---Draws many movers, as `draw.mover` does.
---@param grid pathfind.Grid
---@param movers pathfind.Swarm|pathfind.Mover[]
---@param options? pathfind.DrawMoverOptions
function draw.movers(grid, movers, options) drawUnits(MOVER, grid, movers, options) end

return draw
