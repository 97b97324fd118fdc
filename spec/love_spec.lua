local Game = require "spec.love.game"
local maps = require "spec.tiled.maps"

describe("in LÖVE #love", function()
  local game

  local function start(source)
    if game then game:stop() end
    game = nil
    game = source and Game.start(source)
  end

  after_each(function() start(nil) end)

  it("a game moves an agent", function()
    local white, black = { 1, 1, 1 }, { 0, 0, 0 }
    start("spec/love/agent")
    assert.same(white, game:colorAt("50, 60"))
    game:frames(29)
    assert.same(white, game:colorAt("150, 250"))
    game:frames(40)
    assert.same(white, game:colorAt("250, 50"))
    assert.same(black, game:colorAt("50, 60"))
  end)

  it("the horde finds the Lua helpers when it is run from a checkout", function()
    local paths = { path = "", cpath = "" }
    local stub = { filesystem = { getSource = function() return "examples/horde" end } }
    setfenv(assert(loadfile "examples/horde/conf.lua"), { package = paths, love = stub })()
    assert(package.searchpath("pathfind.tiled", paths.path))
  end)

  it("the horde closes in, is blasted back and shot, and returns with a save", function()
    start {
      ["main.lua"] = Game.read("examples/horde/main.lua") .. [[
        function within(distance) return #game.horde:near(game.player, distance) end
        function kills() return game.player.data end
      ]],
      ["level.lua"] = Game.read("examples/horde/level.lua"),
    }
    game:frames(900)
    local packed = game:get "within(60)"
    assert.is_true(packed > 50 and game:get "within(250)" == 400)
    game:key("F5")
    game:key("space")
    game:frames(6)
    assert.is_true(game:get "within(60)" < packed / 2)
    game:moveTo("700, 264")
    game:run "remote.input('mousedown 1', 'mousepressed')"
    game:frames(150)
    game:run "remote.input('mouseup 1', 'mousereleased')"
    assert.is_true(game:get "kills()" > 5)
    game:key("F9")
    assert.same({ 0, packed }, game:get "{ kills(), within(60) }")
  end)

  describe("the platformer", function()
    local function open(prelude)
      start {
        ["main.lua"] = Game.read("examples/platformer/main.lua") .. prelude,
        ["level.lua"] = Game.read("examples/platformer/level.lua"),
      }
    end

    it("has an enemy that gets to every floor by all kinds of link, and is never drawn in rock", function()
      open [[
        function visit(x, y, seen)
          player.x, player.y = level.walker:toWorld(x, y)
          for _ = 1, 900 do
            love.update(1 / 50)
            if enemy:getLink() then
              seen[select(6, enemy:getLink())] = true
              assert(space:isWalkable(space:toCell(alongArc(enemy:getLink()))), "in rock")
            end
          end
          return enemy.x .. "," .. enemy.y
        end
      ]]
      game:run "seen = {}"
      for _, floor in ipairs { "7,4", "22,12", "12,4", "2,6", "20,3", "16,8", "7,8", "3,12" } do
        assert.equal(floor, game:get(("visit(%s, seen)"):format(floor)))
      end
      assert.same({ climb = true, fall = true, jump = true }, game:get "seen")
    end)
  end)

  it("pathfind.tiled decodes layers with love.data", function()
    start {
      ["main.lua"] = 'maps, tiled = require "maps", require "pathfind.tiled"',
      ["maps.lua"] = Game.read("spec/tiled/maps.lua"),
    }
    game:run("options = { ground = 'A', costs = { [0] = 1, [1] = 2, [300] = 3, [70000] = 4 } }")
    for compression in pairs(maps.ENCODED) do
      assert.equal(
        ".3./2.4",
        game:get(("maps.picture(tiled.grid(maps.encoded(%q), options))"):format(compression))
      )
    end
    assert.error_matches(
      function() game:run("tiled.grid(maps.encoded('gzip', 'AAAA'), options)") end,
      "damaged gzip"
    )
  end)

  describe("the programs of docs/love.md", function()
    local programs = Game.programsIn("docs/love.md")

    local function open(program)
      start { ["main.lua"] = program, ["level.lua"] = Game.read("spec/tiled/keep.lua") }
    end

    local function assertUnitAt(place)
      local color = game:colorAt(place)
      assert.is_true(color[1] > 0.9 and color[2] < 0.6 and color[3] > 0.6, table.concat(color, ", "))
    end

    it("are the five that are checked here", function() assert.equal(5, #programs) end)

    it("draw a path", function()
      open(programs[1])
      local color = game:colorAt("32, 96")
      assert.is_true(color[1] > 0.9 and color[2] > 0.8 and color[3] < 0.3)
    end)

    it("walk a unit to a click", function()
      open(programs[2])
      game:click("352, 32")
      game:frames(200)
      assertUnitAt("352, 32")
    end)

    it("have a unit follow the mouse on a Tiled map", function()
      open(programs[3])
      game:moveTo("304, 16")
      game:frames(200)
      assertUnitAt("304, 16")
      game:moveTo("700, 176") -- off the map
      game:frames(200)
      assertUnitAt("304, 176")
    end)

    it("have a hero get through the enemies that chase it", function()
      open(programs[4])
      game:frames(120)
      game:click("32, 32")
      game:frames(600)
      assertUnitAt("32, 32")
    end)

    it("steer a physics body round a wall", function()
      open(programs[5])
      game:frames(180)
      assertUnitAt("224, 32")
    end)
  end)

  it("the program of docs/saving.md goes back to its save file, which another thread can load", function()
    start { ["main.lua"] = Game.programsIn("docs/saving.md")[1] .. "function hero() return game.hero end" }
    game:click("352, 160")
    game:frames(20)
    game:key("F5")
    game:frames(200)
    assert.equal(6, game:get "hero().x")
    game:key("F9")
    assert.is_true(game:get "hero().x" < 4)
    game:run [[
      local thread = love.thread.newThread [=[
        local hero = require("pathfind").load((...)).hero
        love.thread.getChannel("answer"):push(hero:update(9) .. " at " .. hero.x)
      ]=]
      thread:start((love.filesystem.read "game.sav"))
    ]]
    assert.equal("arrived at 6", game:get 'love.thread.getChannel("answer"):demand(60)')
  end)

  it("every program of docs/draw.md draws something", function()
    local programs = Game.programsIn("docs/draw.md")
    assert.is_true(#programs > 0)
    for _, program in ipairs(programs) do
      start { ["main.lua"] = program }
      game:frames(30)
      assert.not_same({ 0, 0, 0 }, game:colorAt("24, 24"), program)
    end
  end)
end)
