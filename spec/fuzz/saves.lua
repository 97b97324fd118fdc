-- Loads any bytes as the content of a save whose checksums are right, and plays on with what loads.
local envelope = require "spec.support.envelope"
local game = require "spec.support.saved_game"
local pathfind = require "pathfind"

return function(input)
  local facts, progress = input:match("^(.-)|progress|(.*)$")
  local loaded, objects =
    pcall(pathfind.load, envelope.seal(facts or input, progress or "\0"), game.FUNCTIONS)
  if not loaded then
    assert(objects:find "this save is" or objects:find "values%[", objects)
    return
  end
  for turn, name in ipairs { "search", "frames", "prepare", "recall", "frames", false, false, "frames" } do
    game.play(objects, #input + turn, name)
  end
end
