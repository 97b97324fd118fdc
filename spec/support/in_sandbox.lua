local assert = require "luassert"
local run = require "spec.support.sandbox"

--- A spec that runs a script of sandboxed/: it must raise nothing, and leak nothing.
return function(script, argument)
  return function()
    local message, leaked = run("spec/support/sandboxed/" .. script .. ".lua", argument)
    assert(not message, message)
    assert.equal(0, leaked, "bytes leaked")
  end
end
