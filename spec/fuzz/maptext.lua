-- Any text gives a grid or a message, and saving it another way never gives another grid.
local mapfile = dofile "lua/pathfind/mapfile.lua"
local pathfind = require "pathfind"

local OPTIONS = {
  {},
  { costs = function(tile) return tile ~= "#" end },
  { costs = { [" "] = 1, ["."] = 2, ["#"] = false, ["─"] = false, [","] = 3, [0] = 1, [12] = 1 } },
  { costs = { [""] = 1, [0] = 1, ["1"] = false, ["#"] = false } },
}

--- The grid's tiles as one string, or nil if the text was refused.
local function read(text, options)
  local accepted, grid = pcall(pathfind.grid, text, options)
  if not accepted then
    assert(type(grid) == "string" and grid ~= "", "a refusal has no message")
    return nil
  end
  local width, height = grid:getDimensions()
  local tiles = { width, height }
  for y = 1, height do
    for x = 1, width do
      tiles[#tiles + 1] = ("%q"):format(grid:get(x, y))
    end
  end
  assert(#grid:render() >= width * height)
  grid:release()
  return table.concat(tiles, " ")
end

--- Only the messages that mapfile words itself count as refusals.
local function tryMapfile(reader, text)
  local accepted, message = pcall(reader, text)
  assert(accepted or not message:find "mapfile%.lua:%d+: [ab]", message)
end

return function(text)
  tryMapfile(mapfile.parse, text)
  tryMapfile(mapfile.scenarios, text)
  for _, options in ipairs(OPTIONS) do
    local tiles = read(text, options)
    if tiles and not text:find "\r" and not text:find "^\239\187\191" then
      assert(read(text:gsub("\n", "\r\n"), options) == tiles, "CRLF changes the grid")
      assert(read("\239\187\191" .. text, options) == tiles, "a byte-order mark changes the grid")
      assert(read("\n" .. text .. "\n", options) == tiles, "blank first and last lines change the grid")
    end
  end
end
