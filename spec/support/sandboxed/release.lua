-- Runs in the sandbox: sees that released fields cause no collections, and that dropped ones still do.
local pathfind = require "pathfind"

local grid, goals = pathfind.grid(400, 400), { { 1, 1 } }
local ballast = ("x"):rep(2 ^ 20) -- so that Lua's own garbage below starts no cycle
pathfind.field(grid, goals):release()
collectgarbage()
collectgarbage()

local weak = setmetatable({ {} }, { __mode = "v" })
for _ = 1, 50 do
  pathfind.field(grid, goals):release()
end
assert(weak[1], "the collector ran")

for _ = 1, 50 do
  pathfind.field(grid, goals)
end
assert(not weak[1] and ballast, "the collector did not run")
