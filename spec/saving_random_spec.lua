-- Three copies of a random game are played side by side: one is never saved, one is saved at random
-- moments, and one is what the last save loads as.
local Random = require "spec.support.random"
local game = require "spec.support.saved_game"
local pathfind = require "pathfind"

local function firstDifference(one, other)
  local place = 1
  while one:byte(place) == other:byte(place) do
    place = place + 1
  end
  local from = math.max(place - 60, 1)
  return ("%s\n%s\n%s"):format(one:match "%a+", one:sub(from, place + 60), other:sub(from, place + 60))
end

local function play(seed, kind)
  local random = Random.new(seed)
  local never, saved = game.new(seed, kind), game.new(seed, kind)
  local loaded, often = pathfind.load(pathfind.save(saved)), random:pick { 0.03, 0.2, 0.6 }
  for turn = 1, kind.turns do
    local expected = game.play(never, seed * 1000 + turn)
    for name, copy in pairs { saved = saved, loaded = loaded } do
      local got = game.play(copy, seed * 1000 + turn)
      if got ~= expected then
        error(
          ("SEED=%d, turn %d of the %s game: %s"):format(seed, turn, name, firstDifference(expected, got))
        )
      end
    end
    if random:chance(often) then loaded = pathfind.load(pathfind.save(random:pick { saved, loaded })) end
  end
end

describe("a loaded game, the saved one and one that was never saved stay the same #long", function()
  local function agree(seeds, kind)
    return function()
      local first, last = Random.seeds(seeds)
      for seed = first, last do
        play(seed, kind)
      end
    end
  end

  it("in a crush", agree(4, { side = 9, varied = 0.2, units = 40, turns = 120 }))
  it("with room to move", agree(3, { side = 28, varied = 0.1, units = 24, turns = 120 }))
  it(
    "where searches take several frames #slow",
    agree(2, { side = 150, varied = 0.3, units = 60, turns = 100 })
  )
end)
