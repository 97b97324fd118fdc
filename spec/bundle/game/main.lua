-- Plays the scripted game on three threads at once and on this one, with the bundle named $MODULE.
-- Each thread first runs the code in $SETUP.
local name = os.getenv "MODULE"

-- LÖVE's error screen would wait for ever.
function love.errorhandler(message)
  print(message)
  os.exit(1)
end

love.filesystem.setCRequirePath(os.getenv "C_REQUIRE_PATH" or "??")
assert(loadstring(os.getenv "SETUP" or ""))()
local cRequirePath = love.filesystem.getCRequirePath()

-- The threads start first, so that they race each other to copy the binary out of an archive.
local threads, results = {}, love.thread.newChannel()
for i = 1, 3 do
  threads[i] = love.thread.newThread "thread.lua"
  threads[i]:start(name, results)
end

local pathfind = require(name)
assert(pathfind.version == (os.getenv "EXPECTED_VERSION" or pathfind.version), "an old binary was loaded")
local hashes = require "game"(pathfind)
for _, thread in ipairs(threads) do
  thread:wait()
  assert(not thread:getError(), thread:getError())
  assert(results:pop() == hashes, "a thread played another game")
end
assert(love.filesystem.getCRequirePath() == cRequirePath, "the game's C require path was changed")

local rows, costs = require(name .. ".mapfile").parse "height 1\nwidth 3\nmap\n.T."
assert(not pathfind.grid(rows, { costs = costs }):isWalkable(2, 1))
require(name .. ".tiled")
require(name .. ".draw")

print(hashes)
love.event.quit()
