-- What each release has saved must open, whole. spec/saves/sample.lua shows what was saved.
local drawn = require "spec.support.drawn"
local envelope = require "spec.support.envelope"
local pathfind = require "pathfind"
local read = require "spec.support.read_file"

local VALUES = {
  function() return 2 end,
  function(_, to) return to == "^" and 7 or nil end,
  { name = "leader" },
}

local function check(name, bytes)
  describe(name, function()
    local game
    before_each(function() game = pathfind.load(bytes, VALUES) end)

    it("has its maps and profiles", function()
      local map = game.map
      assert.equal(
        "..~.#.../..~.#.^./......../........",
        drawn.picture(map, function(x, y) return map:get(x, y) end)
      )
      assert.same(
        { true, 0.25, "river" },
        { map:isBlocked(1, 4), map:getPenalty(2, 1), map:getEdge(7, 3, 8, 3) }
      )
      assert.same({ 6, 1, 7, 1 }, { map:cuts()() })
      local links = {}
      for x1, y1, x2, y2, cost, tile in map:links() do
        links[#links + 1] = table.concat({ x1, y1, x2, y2, cost, tile }, " ")
      end
      assert.same({ "4 1 6 1 2 rope", "6 1 4 1 2 rope", "1 1 8 4 30" }, links)
      assert.same({ 116, 8 }, { map:toWorld(1, 1) })
      assert.same({ 1, true, 7 }, {
        game.giant:getCost(3, 1),
        game.giant:isWalkable(1, 3),
        pathfind.astar(game.climber, 7, 3, 7, 2).cost,
      })
      map:set(1, 1, "lava")
      game.hexes:set(1, 1, "new")
      assert.same({ 9, 2 }, { map:getCost(1, 1), game.hexes:getCost(1, 1) })
      assert.same(
        { 2.5, true, "odd-q" },
        { game.hexes:get(2, 1), game.hexes:get(1, 2), game.hexes:getLayout().hex }
      )
    end)

    it("has its sets, paths, routes, ranges, fields and searches", function()
      assert.same({ 2, 5, 3 }, { #game.set, game.set:get(1) })
      local path = game.path
      assert.same(
        { "4,2 4,1 6,1", 3, "rope", 2 },
        { drawn.route(path), path.cost, path:getLink(3), path:getTurn(3) }
      )
      assert.same({ { 116, 40 }, { 340, 40 } }, { { game.route:get(1) }, { game.route:get(#game.route) } })
      assert.equal("---0-2--/--------/---2----/--------", drawn.costs(game.map, game.range))
      assert.equal("rope", game.range:getPath(6, 1):getLink(2))
      assert.same(
        { -1, 2, 2 },
        { game.field:getCost(8, 1), game.field:getCost(1, 3), game.field:getGoal(1, 3) }
      )
      assert.is_true(game.threat:getCost(1, 2) > game.threat:getCost(8, 1))
      assert.same({ "found", "5,3" }, { game.search:step(), drawn.ending(game.search:getPath()) })
    end)

    it("has its units where they were", function()
      assert.same(
        { 1.5, 3, 2, "walker", 6, 3 },
        { game.walker.x, game.walker.y, game.walker.speed, game.walker.data, game.walker:getTarget() }
      )
      assert.same({ 4, 1, 6, 1, 0.125, "rope" }, { game.swinger:getLink() })
      assert.near(2.98, game.cutter.x, 0.01)
      assert.same({ 2, 3, "leader" }, { #game.crowd, game.leader.team, game.leader.data.name })
      assert.is_true(game.leader:getTarget() == game.field and game.follower:getTarget() == game.leader)
      assert.same(
        { 132, 40, 8, 212, 40 },
        { game.runner.x, game.runner.y, game.runner.radius, game.runner:getTarget() }
      )
      assert.is_true(#game.swarm == 1 and game.hunter:getTarget() == game.runner)
    end)

    it("has them all arrive", function()
      for _ = 1, 200 do
        for _, key in ipairs { "walker", "swinger", "cutter", "crowd", "runner", "swarm" } do
          game[key]:update(0.05)
        end
        assert.is_false(game.walker.x == 3 and game.walker.y == 3)
      end
      local places = {}
      for i, unit in ipairs { game.walker, game.swinger, game.cutter, game.leader, game.runner } do
        places[i] = ("%s %d,%d"):format(unit.state, unit.x, unit.y)
      end
      assert.same({ "arrived 6,3", "arrived 6,1", "arrived 7,3", "arrived 8,1", "arrived 212,40" }, places)
      assert.same({ "arrived", "arrived" }, { game.follower.state, game.hunter.state })
    end)
  end)
end

check("the sample of format 1", read "spec/saves/format-1.sav")
check(
  "the sample of format 1, without its progress,",
  envelope.fromAnotherRelease(read "spec/saves/format-1.sav")
)
