-- Writes the first inputs for saves.lua: small games, at moments all through them.
local envelope = require "spec.support.envelope"
local game = require "spec.support.saved_game"
local pathfind = require "pathfind"

return function()
  for seed = 1, 40 do
    local objects =
      game.new(seed, { side = seed % 2 == 0 and 5 or 9, varied = 0.15, units = 6 + seed % 4 * 3 })
    for turn = 1, seed * 2 do
      game.play(objects, seed * 1000 + turn)
    end
    local facts, progress = envelope.open((pathfind.save(objects)))
    local file = assert(io.open(("%s/seed-%d"):format(os.getenv "FUZZ_SEEDS", seed), "wb"))
    file:write(facts, seed % 5 == 0 and "" or "|progress|" .. progress)
    file:close()
  end
end
