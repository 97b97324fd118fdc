-- Seeded random numbers that are the same on every runtime.
local Random = {}
Random.__index = Random

local PRIME = 2147483647

function Random.new(seed)
  local random = setmetatable({ state = seed * 7919 % (PRIME - 1) + 1 }, Random)
  -- Neighbouring seeds start out alike.
  for _ = 1, 4 do
    random:fraction()
  end
  return random
end

--- The first and last seed of a spec that usually tries `count` of them.
--- SEEDS=20 tries twenty times as many, and SEED=7 only that one.
function Random.seeds(count)
  local only = tonumber(os.getenv "SEED" or "")
  if only then return only, only end
  return 1, math.ceil(count * (tonumber(os.getenv "SEEDS" or "") or 1))
end

function Random:fraction()
  self.state = self.state * 48271 % PRIME
  return self.state / PRIME
end

function Random:between(low, high) return low + math.floor(self:fraction() * (high - low + 1)) end
function Random:chance(probability) return self:fraction() < probability end
function Random:pick(list) return list[self:between(1, #list)] end

--- The value, or nil.
function Random:maybe(probability, value)
  if self:chance(probability) then return value end
  return nil
end

--- From `least` to `most` things that `make` returns.
function Random:list(least, most, make)
  local list = {}
  for i = 1, self:between(least, most) do
    list[i] = make()
  end
  return list
end

return Random
