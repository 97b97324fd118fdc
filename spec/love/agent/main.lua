-- The least that a LÖVE game does with pathfind: it moves an agent round a wall.

local pathfind = require "pathfind"

local grid = pathfind.grid({ ".#.", ".#.", "..." }, { cellSize = 100 })
local guard = pathfind.agent(grid, 1, 1, { speed = 3 })
guard:setTarget(3, 1)

function love.update(dt) guard:update(dt) end

function love.draw()
  local x, y = guard:getWorldPosition()
  love.graphics.circle("fill", x, y, 20)
end
