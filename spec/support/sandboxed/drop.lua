-- Runs in the sandbox: makes and drops thousands of one kind of thing, and watches the heap's peak.
local heap, kind = ...
local pathfind = require "pathfind"

local SIDE = 128
local shared = pathfind.grid(SIDE, SIDE)

local make = ({
  grids = function() return pathfind.grid(SIDE, SIDE) end,
  ["searched grids"] = function() return pathfind.astar(pathfind.grid(SIDE, SIDE), 1, 1, SIDE, SIDE) end,
  profiles = function() return shared:profile({}):isReachable(1, 1, SIDE, SIDE) end,
  fields = function() return pathfind.field(shared, { { 1, 1 } }):getCost(SIDE, SIDE) end,
  ranges = function() return pathfind.range(shared, 64, 64, 50) end,
  searches = function() return pathfind.search(shared, 1, 1, 60, 60, { algorithm = "bfs" }):step() end,
  crowds = function() return pathfind.crowd(pathfind.grid(SIDE, SIDE)):agent(1, 1):setTarget(SIDE, SIDE) end,
})[kind]

make()
local one = heap.peak()
for _, mode in ipairs { "incremental", _VERSION >= "Lua 5.4" and "generational" or nil } do
  if mode == "generational" then collectgarbage(mode) end
  for _ = 1, 2000 do
    make()
  end
  local peak = heap.peak()
  assert(peak < 8 * one, ("%s: one took %.0f bytes, and all of them %.0f"):format(mode, one, peak))
end
