-- Seeded maps, edits and questions, with every answer compared with a plain Lua model's.
local play = require "spec.support.scenario.play"

local LATTICES = {
  { "4-way", false },
  { "8-way", true },
  { "corner-cutting", "cut" },
  { "squeezing", "squeeze" },
  { "hexagonal", "hex" },
}

local function words(text)
  local list = {}
  for word in text:gmatch "%S+" do
    list[#list + 1] = word
  end
  return list
end

local EVERYTHING = words [[
  astar astar astar nearest search search beginSearch resumeSearch resumeSearch range
  setGoals readField readField wouldBlock wouldBlock nearestWalkable lineOfSight read
]]
local SURVEYS =
  words "field setGoals moveGoal moveGoal readField readField readField nearest nearby nearby view regions"
local TURNS = words "turnsAndBends turnsAndBends turnsAndBends oneTurn"
local MISUSE = words "monkey monkey monkey monkey monkey astar readField read"
local WALKING = words "sendAgent stepAgent stepAgent stepAgent stepAgent stepAgent stepAgent"
local FAR_REACHING = words "astar astar astar astar nearest search readField wouldBlock"

for _, entry in ipairs(LATTICES) do
  local function agrees(seeds, map, sides, rounds, edits, questions)
    local kind = { map = map, sides = sides, rounds = rounds, edits = edits, questions = questions }
    kind.lattice = entry[2]
    return function() play.seeds(seeds, kind) end
  end

  describe("a " .. entry[1] .. " grid under edits answers as the model does", function()
    it("on tiny, crowded maps #long", agrees(12, "dense", { 1, 9 }, 40, 3, EVERYTHING))
    it("amid random calls of every function, valid and not", agrees(4, "dense", { 2, 10 }, 60, 2, MISUSE))
    it("in the steps that an agent takes", agrees(4, "dense", { 3, 12 }, 60, 2, WALKING))
    it("in fields and surveys #long", agrees(4, "dense", { 1, 12 }, 40, 2, SURVEYS))
    it("in fields and surveys of wide maps #slow #core", agrees(2, "sparse", { 25, 70 }, 16, 3, SURVEYS))
    it("with turns and bends #long", agrees(3, "dense", { 2, 9 }, 30, 2, TURNS))
    it("with turns and bends on long ways #slow #core", agrees(1, "sparse", { 30, 40 }, 4, 8, TURNS))
    it("on one map with room to jump #long", agrees(1, "sparse", { 29, 34 }, 12, 4, EVERYTHING))
    it("on small, crowded maps #slow #core", agrees(12, "dense", { 6, 18 }, 40, 4, EVERYTHING))
    it("on maps of middling size #slow #core", agrees(5, "sparse", { 20, 60 }, 16, 6, EVERYTHING))
    it("on wide, nearly even ground #slow #core", agrees(2, "sparse", { 70, 150 }, 5, 40, FAR_REACHING))
    it(
      "and as a new grid does, after hundreds of edits #slow #core",
      agrees(5, "sparse", { 50, 130 }, 60, 8, { "rebuild" })
    )
  end)
end
