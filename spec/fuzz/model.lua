-- Lets the fuzzer's bytes choose the scenarios of spec/model_spec.lua, in place of a seed.
local Random = require "spec.support.random"
local play = require "spec.support.scenario.play"

local LATTICES = { false, true, "cut", "squeeze", "hex" }
local QUESTIONS = { "turnsAndBends", "turnsAndBends", "oneTurn", "astar", "nearest", "readField", "range" }

return function(input)
  local random, place = Random.new(1), 0
  function random:fraction()
    place = place + 1
    return place <= #input and (input:byte(place) + 0.5) / 256 or Random.fraction(self)
  end
  play.scenario(random, "fuzzed", {
    lattice = LATTICES[random:between(1, #LATTICES)],
    map = "dense",
    sides = { 2, 5 },
    rounds = 2,
    edits = 3,
    questions = QUESTIONS,
  })
end
