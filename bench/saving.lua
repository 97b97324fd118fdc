-- Saving, loading and cloning, beside building.
local Random = require "spec.support.random"
local maps = require "maps"
local pathfind = require "pathfind"
local timing = require "timing"

local function playing(rows, units, kind)
  local grid, random = maps.grid(rows), Random.new(units)
  local game = { grid = grid, group = kind ~= "agent" and pathfind[kind](grid) or nil }
  for i, query in ipairs(maps.queries(rows, units)) do
    local options = { speed = 2 + random:fraction() * 3 }
    local unit = kind == "agent" and pathfind.agent(grid, query[1], query[2], options)
      or kind == "crowd" and game.group:agent(query[1], query[2], options)
      or kind == "swarm" and game.group:mover(query[1] - 0.5, query[2] - 0.5, options)
    if unit then unit:setTarget(query[3], query[4]) end
    game[i] = kind == "agent" and unit or nil
  end
  for _ = 1, 100 do
    for _, each in ipairs(game.group and { game.group } or game) do
      each:update(1 / 60)
    end
  end
  return game
end

local function row(label, game)
  local bytes = pathfind.save(game)
  timing.row(label, {
    timing.each(function() pathfind.save(game) end),
    timing.each(function() pathfind.load(bytes) end),
    #bytes / 1000,
  })
end

return function()
  timing.heading("Saves, microseconds", { "save", "load", "kB" })
  for _, size in ipairs { 256, 1024 } do
    local rows, name = maps.generate("caves", size), ("caves, %d x %d"):format(size, size)
    row(name, playing(rows, 0, "agent"))
    row("  with 500 lone agents", playing(rows, 500, "agent"))
    row("  with a crowd of 500", playing(rows, 500, "crowd"))
    row("  with a swarm of 500", playing(rows, 500, "swarm"))
    local grid = maps.grid(rows)
    grid:prepare()
    row("  prepared", { grid })
  end

  timing.heading("Copying a map, microseconds", { "build", "clone" })
  for _, kind in ipairs { "caves", "noise" } do
    local rows = maps.generate(kind, 256)
    local grid = maps.grid(rows)
    timing.row(kind .. ", 256 x 256", {
      timing.each(function() maps.grid(rows):release() end),
      timing.each(function() grid:clone():release() end),
    })
  end
end
