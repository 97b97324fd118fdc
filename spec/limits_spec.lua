local limits = require "spec.support.limits"
local sortedKeys = require("spec.support.tables").sortedKeys

--- The small stack shows up any recursion as deep as the map or the crowd is large.
local function underCaps(megabytes, seconds, group, name)
  return function()
    local caps = ("ulimit -v %d; ulimit -t %d; ulimit -s 256"):format(megabytes * 1024, seconds)
    local code = ([[require("spec.support.limits").%s[%q]() print "done"]]):format(group, name)
    local child = assert(io.popen(("%s; %s -e '%s' 2>&1"):format(caps, os.getenv "LUA", code)))
    local output = child:read "*a"
    child:close()
    assert.equal("done\n", output)
  end
end

describe("a call is refused within 64 MB, by the name of the limit, past #slow", function()
  for _, name in ipairs(sortedKeys(limits.past)) do
    it(name, underCaps(64, 5, "past", name))
  end
end)

describe("answers are right at the limit of #slow", function()
  for _, name in ipairs(sortedKeys(limits.at)) do
    it(name, underCaps(3072, 120, "at", name))
  end
end)
