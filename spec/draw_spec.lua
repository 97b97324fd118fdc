local Game = require "spec.love.game"

describe("pathfind.draw #love", function()
  local game

  setup(
    function()
      game = Game.start { ["main.lua"] = 'pathfind, draw = require "pathfind", require "pathfind.draw"' }
    end
  )

  teardown(function() game:stop() end)

  local function scene(objects, drawing)
    game:run(("%s\nfunction love.draw() %s end"):format(objects, drawing))
  end

  -- Asserts that a pixel has a colour of the palette laid over black; with no role, that it is black.
  local function shows(place, role)
    local expected, actual = role and game:get("draw.colors." .. role) or { 0, 0, 0 }, game:colorAt(place)
    for i = 1, 3 do
      assert.near(expected[i] * (expected[4] or 1), actual[i], 0.02, place .. " is not " .. (role or "black"))
    end
  end

  local LAYOUTS =
    { "", "isometric = true", "hex = 'odd-r'", "hex = 'even-r'", "hex = 'odd-q'", "hex = 'even-q'" }

  for _, layout in ipairs(LAYOUTS) do
    it("covers the pixels that toCell gives to each cell, with {" .. layout .. "}", function()
      local options = ("{ cellSize = { 90, 60 }, origin = { 200, 40 }, %s }"):format(layout)
      scene(("grid = pathfind.grid({ '...', '.#.', '...' }, %s)"):format(options), "draw.grid(grid)")
      local strays, covered, area = game:run [[
        local pixels, strays, covered, area = remote.screenshot(), 0, 0, 0
        for y = 0, 299 do
          for x = 0, 599 do
            local cellX, cellY = grid:toCell(x + 0.5, y + 0.5)
            local inside, bright = cellX == 2 and cellY == 2, pixels:getPixel(x, y) > 0.5
            area, covered = area + (inside and 1 or 0), covered + (bright and 1 or 0)
            strays = strays + (bright and not inside and 1 or 0)
          end
        end
        return strays, covered, area]]
      assert.equal(0, strays)
      assert.is_true(covered > area * 0.88)
    end)

    it("draws tiny cells in the same places, with {" .. layout .. "}", function()
      local options = ("{ cellSize = 3, origin = { 300, 10 }, %s }"):format(layout)
      scene(
        ("grid = pathfind.grid(150, 150, %s) grid:fill(100, 40, 3, 3, 1)"):format(options),
        "draw.grid(grid)"
      )
      shows("grid:toWorld(101, 41)", "wall")
      shows("grid:toWorld(105, 41)", "floor")
      shows("grid:toWorld(101, 37)", "floor")
    end)
  end

  it("draws obstacles, cuts, links and the caller's tile colours", function()
    scene(
      [[local costs = { ["."] = 1, a = 1, b = 1 }
        grid = pathfind.grid({ "..ab", "....", "...." }, { cellSize = 100, costs = costs })
        grid:setBlocked(1, 1, true) grid:cut(1, 2, 2, 2) grid:link(1, 3, 4, 3)]],
      "draw.grid(grid, { tiles = { a = draw.colors.path, b = false } })"
    )
    shows("50, 50", "obstacle")
    shows("100, 130", "cut")
    shows("250, 250", "link")
    shows("250, 50", "path")
    shows("350, 50", nil)
  end)

  it("draws a route in world units, with a gap where it takes a link", function()
    scene(
      [[grid = pathfind.grid({ "..#.." }, { cellSize = 100 }) grid:link(2, 1, 4, 1)
        route = pathfind.route(grid, 10, 50, 490, 50)]],
      "draw.route(grid, route) draw.route(grid, pathfind.route(grid, -1, 0, 0, 0))"
    )
    shows("20, 50", "path")
    shows("250, 50", nil)
    shows("480, 50", "path")
  end)

  it("draws a path, with a gap where it takes a link", function()
    scene(
      "grid = pathfind.grid({ '..#..' }, { cellSize = 100 }) grid:link(2, 1, 4, 1)",
      "draw.path(grid, (pathfind.astar(grid, 1, 1, 5, 1))) draw.path(grid, nil)"
    )
    shows("100, 50", "path")
    shows("250, 50", nil)
    shows("400, 50", "path")
  end)

  it("draws a search's closed cells, frontier and tree", function()
    scene(
      [[grid = pathfind.grid(5, 1, { cellSize = 150 })
        search = pathfind.search(grid, 1, 1, 5, 1, { algorithm = "dijkstra" }) search:step(2)]],
      "draw.search(grid, search, { labels = true })"
    )
    shows("225, 20", "closed")
    shows("375, 20", "open")
    shows("525, 20", nil)
    shows("150, 75", "tree")
  end)

  it("shades a field and a range", function()
    scene(
      "grid = pathfind.grid({ '...#.' }, { cellSize = 100 }) field = pathfind.field(grid, { { 1, 1 } })",
      "draw.field(grid, field, { far = 2, labels = true })"
    )
    shows("20, 20", "near")
    shows("220, 20", "far")
    shows("420, 20", nil)
    scene("range = pathfind.range(grid, 1, 1, 1)", "draw.range(grid, range, { labels = true })")
    shows("120, 20", "range")
    shows("220, 20", nil)
    scene("", "draw.range(grid, pathfind.cells(grid, { { 3, 1 } }), { labels = true })")
    shows("220, 20", "range")
    scene(
      "field = pathfind.field(grid, { { 1, 1 } }, { flee = true })",
      "draw.field(grid, field, { far = 2 })"
    )
    shows("220, 20", "far")
  end)

  it("draws agents and cells", function()
    scene(
      [[grid = pathfind.grid(5, 1, { cellSize = 100 }) lone = pathfind.agent(grid, 1, 1) lone:setTarget(2, 1)
        crowd = pathfind.crowd(grid) crowd:agent(2, 1) other = pathfind.agent(grid, 3, 1)]],
      [[draw.agent(grid, lone) draw.agents(grid, crowd)
        draw.agents(grid, { other }, { color = function() return draw.colors.path end })
        draw.cell(grid, 4, 1) draw.cell(grid, 5, 1, { outline = true })]]
    )
    shows("50, 50", "moving")
    shows("150, 50", "idle")
    shows("250, 50", "path")
    shows("350, 50", "text")
    shows("450, 50", nil)
    shows("450, 1", "text")
  end)

  it("follows the camera, and asks only about the cells in sight", function()
    scene(
      [[grid = pathfind.grid(2000, 2000, { cellSize = 20 }) grid:set(1010, 1010, 1) asked = 0
        counting = setmetatable({}, { __index = function() asked = asked + 1 end })]],
      [[asked = 0 love.graphics.scale(2) love.graphics.translate(-20000, -20000)
        draw.grid(grid, { tiles = counting })]]
    )
    shows("380, 380", "wall")
    shows("790, 590", "floor")
    assert.is_true(game:get("asked") <= 23 * 18)
  end)

  it("leaves the graphics state as it was, after an error too", function()
    scene("grid = pathfind.grid(2, 2) agent = pathfind.agent(grid, 1, 1)", "")
    local state = game:run [[
      love.graphics.origin() love.graphics.setColor(1, 0, 0) love.graphics.setLineWidth(7)
      draw.grid(grid)
      local ok = pcall(draw.agent, grid, agent, { color = error })
      return { ok, love.graphics.getLineWidth(), love.graphics.getStackDepth(), love.graphics.getColor() }]]
    assert.same({ false, 7, 0, 1, 0, 0, 1 }, state)
  end)

  it("names a wrong argument", function()
    scene("grid = pathfind.grid(2, 2) path = pathfind.astar(grid, 1, 1, 2, 2)", "")
    for call, message in pairs {
      ["draw.path(path)"] = "expected a grid as the first argument",
      ["draw.agent(grid, pathfind.mover(grid, 1, 1))"] = "expected an agent, got pathfind.mover",
      ["draw.movers(grid, { pathfind.agent(grid, 1, 1) })"] = "expected a mover, got pathfind.agent",
      ["draw.field(grid, path)"] = "expected a field",
      ["draw.path(grid, path, { colour = {} })"] = 'unknown option "colour"; the options are color, width',
      ["draw.path(grid, path, { width = '2' })"] = "options.width must be a number",
    } do
      assert.error_matches(function() game:run(call) end, message, 1, true)
    end
  end)

  it("takes the results of a failed search as they come", function()
    scene(
      "grid = pathfind.grid({ '.#.' }, { cellSize = 100 })",
      "draw.path(grid, pathfind.astar(grid, 1, 1, 3, 1))"
    )
    shows("50, 50", nil)
  end)
end)
