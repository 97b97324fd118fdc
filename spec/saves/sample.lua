-- Makes the sample of a new format: lua spec/saves/sample.lua > spec/saves/format-N.sav
local pathfind = require "pathfind"

local map = pathfind.grid({ "..~.#...", "..~.#.^.", "........", "........" }, {
  costs = { ["."] = 1, ["~"] = 3, ["^"] = 2, ["#"] = false, river = 4, rope = 0.5, lava = 9 },
  diagonal = true,
  cellSize = { 32, 16 },
  origin = { 100, 0 },
})
map:setBlocked(1, 4, true)
map:setPenalty(2, 1, 0.25)
map:cut(6, 1, 7, 1, { oneWay = true })
map:setEdge(7, 3, 8, 3, "river")
map:link(4, 1, 6, 1, { tile = "rope", length = 4 })
map:link(1, 1, 8, 4, { cost = 30, oneWay = true })
map:prepare()

local game = { map = map, crowd = pathfind.crowd(map), swarm = pathfind.swarm(map) }
game.hexes = pathfind.grid({ { 1, 2.5 }, { true, "x" } }, { hex = "odd-q", costs = function() return 2 end })
game.giant = map:profile { size = 2, costs = { ["~"] = 1 }, ignore = { "obstacles" } }
game.climber = map:profile { stepCosts = function(_, to) return to == "^" and 7 or nil end }
game.set = pathfind.cells(map, { { 5, 3 }, { 2, 2 } })
game.path = pathfind.astar(map, 4, 2, 6, 1, { movePoints = 2 })
game.route = pathfind.route(map, 116, 40, 340, 40)
game.range = pathfind.range(map, 4, 1, 2, { passOnly = { { 4, 2 } } })
game.field = pathfind.field(map, { { 8, 1 }, { 1, 3 } }, { offsets = { -1, 2 }, avoid = game.set })
game.threat = pathfind.field(map, { { 1, 1 } }, { flee = true })
game.search = pathfind.search(map, 1, 3, 6, 3, { algorithm = "dijkstra", within = 1 })
game.search:step(5)

game.walker = pathfind.agent(map, 1, 3, { speed = 2 })
game.walker:setTarget(6, 3, { avoid = { { 3, 3 } } })
game.walker.data = "walker"
game.swinger = pathfind.agent(map, 4, 1)
game.swinger:setTarget(pathfind.astar(map, 4, 1, 6, 1))
game.cutter = pathfind.agent(map, 2, 4, { smooth = 0.25, speed = 4 })
game.cutter:setTarget(pathfind.astar(map, 2, 4, 7, 3):smooth())
game.leader, game.follower = game.crowd:agent(7, 2, { team = 3 }), game.crowd:agent(7, 4)
game.leader:setTarget(game.field)
game.leader.data = { name = "leader" }
game.follower:setTarget(game.leader, { within = 1.5 })
game.runner = pathfind.mover(map, 116, 40, { radius = 8, speed = 64 })
game.runner:setTarget(212, 40)
game.hunter = game.swarm:mover(330, 56, { radius = 6, speed = 32, mass = 2 })
game.hunter:setTarget(game.runner, { within = 10 })
for _, name in ipairs { "walker", "swinger", "cutter", "crowd", "runner", "swarm" } do
  game[name]:update(0.25)
end

io.write((pathfind.save(game)))
