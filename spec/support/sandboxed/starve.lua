-- Runs in the sandbox: fails each allocation of one operation in turn.
local heap, name = ...
local operations = require "spec.support.operations"

if jit then jit.off() end
local call = operations.calls[name]

local function same(expected, got, what, trial)
  if expected ~= got then
    error(("%s, %s:\nexpected %s\n     got %s"):format(what, trial, expected, got), 0)
  end
end

local function undisturbed(rich)
  local world = operations.world(rich, name)
  local result = operations.describe((call(world)))
  local after = operations.answers(world)
  return {
    result = result,
    before = operations.answers(operations.world(rich, name)),
    after = after,
    outcome = operations.outcome(world),
  }
end

--- Returns whether the operation has as many as `n` allocations.
local function try(rich, lasting, n, expected)
  local trial = ("allocation %d%s of a %s world"):format(
    n,
    lasting and " onwards" or "",
    rich and "rich" or "fresh"
  )
  local world = operations.world(rich, name)
  -- Lua drops a finalizer that it has no memory to call, so none may be due from earlier trials.
  collectgarbage()
  heap.fail(n, lasting)
  local passed, result = pcall(call, world)
  local failed = heap.mend()
  if not passed then
    assert(failed and result:find "memory", result)
    same(expected.before, operations.answers(world), "the failed call changed something", trial)
    result = call(world)
  end
  same(expected.result, operations.describe(result), "wrong result", trial)
  same(expected.after, operations.answers(world), "wrong answers afterwards", trial)
  same(expected.outcome, operations.outcome(world), "wrong outcome", trial)
  return failed
end

heap.fail(1, true)
local starved = not pcall(string.rep, "x", 1000)
assert(heap.mend() and starved, "the sandbox fails no allocation")

for _, rich in ipairs { false, true } do
  local expected = undisturbed(rich)
  -- Lua tries again after a collection, so only a lasting failure is sure to reach the caller.
  for _, lasting in ipairs { false, true } do
    local n = 1
    while try(rich, lasting, n, expected) do
      n = n + 1
    end
  end
end
