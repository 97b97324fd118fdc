-- demo.lua [FILE]  prints a path across a drawn, CSV or Moving AI map, and an agent that walks it.
local mapfile = require "pathfind.mapfile"
local pathfind = require "pathfind"

local DUNGEON = [[
  ......#...........#.........
  ......#...#####...#...###...
  ..#...#.......#...#.....#...
  ..#...#####...#...###...#...
  ..#...........#.........#...
  ..#########...#######...#...
  ..............#.........#...
]]
local UPDATES = 10

---@param path string?
---@return pathfind.Grid
local function openMap(path)
  local text = DUNGEON
  if path then text = assert(assert(io.open(path, "rb")):read "*a") end
  local rows, costs = mapfile.parse(text)
  return pathfind.grid(rows, { costs = costs, diagonal = true })
end

---@param message string
local function fail(message)
  io.stderr:write("Cannot use ", arg[1], ": ", message, "\n")
  os.exit(1)
end

local opened, grid = pcall(openMap, arg[1])
if not opened then fail((tostring(grid):gsub("^.-%.lua:%d+: ", ""))) end

-- Of the ground that joins the map's middle, take the cells closest to two opposite corners.
local width, height = grid:getDimensions()
local middleX, middleY = grid:nearestWalkable(math.ceil(width / 2), math.ceil(height / 2))
if not middleX then fail "every cell is a wall; in CSV, only empty cells (-1 or 0) are open" end
local outward = assert(pathfind.astar(grid, middleX, middleY, 1, 1, { closest = true }))
local startX, startY = outward:get(#outward)
local path = assert(pathfind.astar(grid, startX, startY, width, height, { closest = true }))
local goalX, goalY = path:get(#path)

print(grid:render(path))
print(("From (%d,%d) to (%d,%d): %d cells, cost %.2f"):format(startX, startY, goalX, goalY, #path, path.cost))

local agent = pathfind.agent(grid, startX, startY, { speed = math.ceil(path.cost / UPDATES) })
print(("\nAn agent walks it at %g cells a second:"):format(agent.speed))
assert(agent:setTarget(goalX, goalY))
local seconds = 0
repeat
  local state = agent:update(1)
  seconds = seconds + 1
  print(("%4d s  (%7.2f, %7.2f)  %s"):format(seconds, agent.x, agent.y, state))
until state ~= "moving"
