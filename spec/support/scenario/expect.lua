-- Assertions for the seeded comparisons: far quicker than busted's, and labelled, so that a failure
-- can be told from another while it is being reduced.
local show = require("spec.support.tables").show

local expect = {}

function expect.that(holds, label, ...)
  if not holds then error(label .. ": " .. show { ... }, 0) end
end

function expect.equal(expected, got, label, ...)
  if expected == got then return end
  expect.that(false, label, { expected = expected, got = got }, ...)
end

function expect.isClose(a, b) return math.abs(a - b) <= 1e-11 * math.max(math.abs(a), math.abs(b), 1) end

--- Equal but for rounding. Either may be nil or false, and then both must be.
function expect.cost(expected, got, label, ...)
  if not (expected and got and expect.isClose(expected, got)) then expect.equal(expected, got, label, ...) end
end

return expect
