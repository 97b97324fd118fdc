local pathfind = require "pathfind"

local grid = pathfind.grid [[
  .....
  .##..
  ...#.
  .#...
  .....
]]
local guard = pathfind.agent(grid, 1, 1)
assert(guard:setTarget(5, 5))

local turns = 1
while guard:step() == "moving" do
  turns = turns + 1
end
print(("%s at (%d,%d) after %d turns"):format(guard.state, guard.x, guard.y, turns))
