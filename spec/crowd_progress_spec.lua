-- Everyone arrives, in turn, in about the time that the walk takes, and then stands still.
local Random = require "spec.support.random"
local traffic = require "spec.support.traffic"

-- As multiples of what the walk needs. Large units get in each other's way more.
local LIMITS = {
  { "gathering", small = 1.2, large = 3 },
  { "march", small = 1.5, large = 3 },
  { "crossing", small = 2.2, large = 3.5 },
  { "queue", small = 1.3, large = 1.5 },
  { "shuttle", small = 1.5, large = 2 },
  { "hunt", small = 1.5, large = 2, seeds = 3 },
  { "flight", small = 2, large = 3.5, seeds = 1, hard = { 122, 141 } },
}

describe("on a random map, with uneven frames, #long", function()
  for _, limits in ipairs(LIMITS) do
    local seeds, first, last = limits.hard or {}, Random.seeds(limits.seeds or 8)
    for seed = first, last do
      table.insert(seeds, seed)
    end
    for _, seed in ipairs(seeds) do
      it(("a %s ends in good time (seed %d)"):format(limits[1], seed), function()
        local stage = traffic.stage(Random.new(seed))
        local ratio = traffic[limits[1]](stage)
        assert.is_true(
          ratio <= limits[stage.large and "large" or "small"],
          ("%.2f times the walk"):format(ratio)
        )
      end)
    end
  end
end)
