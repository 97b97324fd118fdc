-- A busted output handler: what failed, then `runtime: N passed, N failed`.
-- The counts are also appended to the file that $TALLY names, for .ci/run to add up.
local runtime = jit and "luajit" or "lua" .. _VERSION:match "%d%.%d"

local function describeFault(fault)
  local trace = fault.element.trace or {}
  local message = type(fault.message) == "string" and fault.message
    or require("pl.pretty").write(fault.message)
  return ("FAILED %s:%s %s\n%s\n"):format(
    trace.short_src or "?",
    trace.currentline or "?",
    fault.name,
    message
  )
end

return function()
  local busted = require "busted"
  local handler = require "busted.outputHandlers.base"()

  busted.subscribe({ "suite", "end" }, function()
    for _, faults in ipairs { handler.failures, handler.errors } do
      for _, fault in ipairs(faults) do
        print(describeFault(fault))
      end
    end

    local passed, failed = handler.successesCount, handler.failuresCount + handler.errorsCount
    local skipped = handler.pendingsCount > 0 and (", %d skipped"):format(handler.pendingsCount) or ""
    print(("%s: %d passed, %d failed%s"):format(runtime, passed, failed, skipped))
    if os.getenv "TALLY" then
      local tally = assert(io.open(os.getenv "TALLY", "a"))
      tally:write(passed, " ", failed, " ", handler.pendingsCount, "\n")
      tally:close()
    end

    if passed + failed == 0 then
      print "No spec ran."
      os.exit(1)
    end
    return nil, true
  end)

  return handler
end
