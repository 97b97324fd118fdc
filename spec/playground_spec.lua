local Game = require "spec.love.game"

describe("the playground #love", function()
  local game

  before_each(function()
    game = Game.start("examples/playground")
    game:run [[
      app, board = require "app", require "board"
      love.math.setRandomSeed(1)
      function widget(name, share)
        for _, each in ipairs(require("ui").widgets) do
          local box = each.box
          if each.name == name then return box[1] + (box[3] - 1) * (share or 0.5), box[2] + box[4] / 2 end
        end
        error("no widget " .. name)
      end
      function countWalls() return select(2, board.grid:render():gsub("#", "")) end]]
  end)

  after_each(function() game:stop() end)

  local function cell(x, y, pane) return ("app.scene.stages[%d]:pixelOf(%s, %s)"):format(pane or 1, x, y) end
  local function widget(name, share) return ("widget(%q, %s)"):format(name, tostring(share)) end
  local function status() return (game:get("app.scene:status()")) end
  local function cost() return game:get("app.scene.runs[1].path.cost") end
  local function clearBoard() game:click(widget("Random walls", 0)) end

  local function drop(text)
    game:run(("love.filesystem.write('dropped', %q)"):format(text))
    game:run("love.event.push('filedropped', love.filesystem.newFile('dropped')) remote.frames(1)")
  end

  it("opens on 10 x 10 with 10 walls, from (3,3) to (6,6), 4-way", function()
    assert.same({ 10, 10 }, { game:get("board.grid:getDimensions()") })
    assert.same(
      { 10, { 3, 3 }, { 6, 6 }, "4-way" },
      { game:get("countWalls(), board.start, board.goal, board.rule") }
    )
    assert.is_true(game:get("app.scene:isDone()"))
  end)

  it("drags the ends, paints terrain, and draws the path in yellow", function()
    clearBoard()
    assert.equal(6, cost())
    game:drag { cell(3, 3), cell(1, 6) }
    game:drag { cell(6, 6), cell(9, 6) }
    assert.equal(8, cost())
    local color = game:colorAt(cell(5, 6))
    assert.is_true(color[1] > 0.9 and color[2] > 0.8 and color[3] < 0.3)
    game:click(widget("Water"))
    game:drag { cell(5, 1), cell(5, 10) }
    assert.equal(11, cost())
    game:click(cell(5, 6), 3)
    assert.equal(8, cost())
  end)

  it("says when there is no way through, and shows what it explored", function()
    clearBoard()
    game:drag { cell(5, 1), cell(5, 10) }
    assert.matches("^No way through .* 40 expanded", status())
    local explored, beyond = game:colorAt(cell(1.3, 9.7)), game:colorAt(cell(8.3, 9.7))
    assert.is_true(explored[1] > beyond[1] + 0.05)
  end)

  it("changes the size, the wall count and the rule", function()
    clearBoard()
    game:click(widget("8-way"))
    assert.near(3 * math.sqrt(2), cost(), 1e-6)
    game:click(widget("Hex"))
    assert.equal(5, cost())
    game:click(cell(8, 2))
    assert.is_false(game:get("board.grid:isWalkable(8, 2)"))
    game:drag { widget("Size", 0.2), widget("Size", 1) }
    game:click(widget("Random walls", 1))
    assert.same({ 20000, 200, 200 }, { game:get("countWalls(), board.grid:getDimensions()") })
  end)

  it("steps, plays and pauses the search", function()
    local function expanded() return game:get("app.scene.runs[1].search.expanded") end
    clearBoard()
    game:drag { cell(6, 6), cell(10, 10) }
    game:key("Right")
    game:key("Right")
    assert.equal(2, expanded())
    game:key("space")
    game:await("app.scene.runs[1].search.expanded >= 4")
    game:click(widget("Pause"))
    local paused = expanded()
    game:frames(30)
    assert.equal(paused, expanded())
    assert.matches("^Searching", status())
    game:key("Return")
    assert.equal(14, cost())
  end)

  it("compares A*, Dijkstra and greedy on one board", function()
    clearBoard()
    game:key("2")
    game:click(widget("Water"))
    game:drag { cell(5, 2, 3), cell(5, 10, 3) }
    game:drag { cell(4, 2, 2), cell(4, 10, 2) }
    local function run(i)
      return game:get(("app.scene.runs[%d].path.cost, app.scene.runs[%d].search.expanded"):format(i, i))
    end
    local astarCost, astarWork = run(1)
    local dijkstraCost, dijkstraWork = run(2)
    local greedyCost, greedyWork = run(3)
    assert.same({ 10, 10, 12 }, { astarCost, dijkstraCost, greedyCost })
    assert.is_true(greedyWork < astarWork and astarWork < dijkstraWork)
  end)

  it("opens a dropped map, and keeps the board if the file is none", function()
    drop("....\r\n###.\r\n....\r\n")
    assert.same({ 4, 3 }, { game:get("board.grid:getDimensions()") })
    assert.equal(5, cost())
    drop("-1,-1,-1\n12,12,-1\n")
    assert.same({ 3, 2 }, { game:get("board.grid:getDimensions()") })
    assert.equal(3, cost())
    drop("type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n")
    assert.equal(3, cost())
    drop("\137PNG\r\n\26\n\255\254")
    assert.equal("That file did not open", status())
    assert.equal(3, cost())
    game:key("n")
    assert.same({ 10, 10 }, { game:get("board.grid:getDimensions()") })
  end)

  it("ignores a click on a board that was replaced in the same frame", function()
    game:run [[
      local x, y = app.scene.stages[1]:pixelOf(10, 10)
      love.mousepressed(widget("Size", 0))
      love.mousereleased()
      love.mousepressed(x, y, 1)]]
    assert.same({ 3, 5, 5 }, { game:get("countWalls(), board.grid:getDimensions()") })
  end)

  it("builds towers on the flow field, but never the one that seals it", function()
    game:click(widget("Flow field"))
    local before = game:get("app.scene.field:getCost(1, 11)")
    game:drag { cell(27, 1), cell(27, 21) }
    assert.equal("A tower there would seal the way", status())
    assert.same(
      { true, false },
      { game:get("app.scene.grid:isBlocked(27, 20), app.scene.grid:isBlocked(27, 21)") }
    )
    assert.is_true(game:get("app.scene.field:getCost(1, 11)") > before)
    game:await("app.scene.escaped >= 10")
    game:drag({ cell(27, 1), cell(27, 21) }, 3)
    assert.equal(before, game:get("app.scene.field:getCost(1, 11)"))
  end)

  it("moves a unit within its range, and nowhere else", function()
    game:key("4")
    game:click(cell(17, 12))
    game:click(cell(5, 7)) -- an ally
    assert.equal("idle", game:get("app.scene.unit.state"))
    game:moveTo(cell(5, 9))
    assert.equal(2, game:get("app.scene.preview.cost"))
    game:click(cell(5, 9))
    game:await("app.scene.unit.state == 'arrived'")
    assert.same({ 5, 9 }, { game:get("app.scene.unit:getCell()") })
    game:click(widget("Movement points", 0))
    assert.equal("6 cells in reach", status())
  end)

  it("has a horde close in on the player, and knocks it back", function()
    game:key("6")
    game:run "function near() return #app.scene.swarm:near(app.scene.player, 4) end"
    game:await("near() >= 25")
    local x, y = game:get("app.scene.player:getCell()")
    game:click(cell(x, y))
    game:await("near() < 15")
    assert.matches("^1500 movers", status())
  end)

  it("selects part of an army with a box, sends it through a gate, and builds", function()
    game:key("7")
    game:drag { cell(3, 12), cell(12, 20) }
    assert.equal("9 of 99 selected", status())
    game:click(cell(50, 20), 3)
    game:await("#app.scene.swarm:near(49.5, 19.5, 2) == 9")
    game:key("b")
    game:click(cell(49, 19), 3)
    game:await("#app.scene.swarm:near(49.5, 19.5, 1.5) == 0")
  end)

  it("gathers a crowd of 1,000 on a click, and shows the frame time", function()
    game:key("5")
    assert.matches("^1000 agents .* frame [%d.]+ ms", status())
    game:run [[function within(radius)
      local count, x, y = 0, unpack(app.scene.meeting)
      for agent in app.scene.crowd:agents() do
        if (agent.x - x) ^ 2 + (agent.y - y) ^ 2 <= radius ^ 2 then count = count + 1 end
      end
      return count
    end]]
    game:drag({ cell(2, 2), cell(2, 4) }, 3)
    assert.is_false(game:get("app.scene.grid:isWalkable(2, 3)"))
    game:click(cell(56, 43))
    assert.is_true(game:get("within(24)") < 400)
    game:await("within(24) >= 950")
    game:key("space")
    assert.is_nil(game:get("app.scene.meeting"))
  end)
end)
