-- Calls that a game makes in the middle of a frame, on maps of 512 x 512.
local Random = require "spec.support.random"
local maps = require "maps"
local pathfind = require "pathfind"
local timing = require "timing"

local SIDE = 512

local function rooms() return maps.grid(maps.generate("rooms", SIDE)) end

local function anywhere(random) return random:between(1, SIDE), random:between(1, SIDE) end

local function cells(random, count)
  local list = {}
  for i = 1, count do
    list[i] = { anywhere(random) }
  end
  return list
end

local function river()
  local grid = pathfind.grid(SIDE, SIDE, { diagonal = true })
  grid:fill(SIDE / 2, 1, 1, SIDE, 1)
  return grid
end

---Each sets a scene, and returns the work of frame `i`.
local scenes = {
  {
    "a field follows a player for 200 monsters",
    function(random)
      local field, monsters = pathfind.field(rooms(), {}), {}
      for i = 1, 200 do
        monsters[i] = { random:between(-30, 30), random:between(-30, 30) }
      end
      return function(i)
        local x = 200 + i % 100
        field:setGoals { { x, 248 } }
        for _, monster in ipairs(monsters) do
          field:next(x + monster[1], 248 + monster[2])
        end
      end
    end,
  },
  {
    "one of a field's 500 goals moves",
    function(random)
      local goals = cells(random, 500)
      local field = pathfind.field(rooms(), goals)
      return function(i)
        goals[i % #goals + 1] = { anywhere(random) }
        field:setGoals(goals)
        for _ = 1, 100 do
          field:getCost(anywhere(random))
        end
      end
    end,
  },
  {
    "1,000 reachability tests, with one-way steps",
    function(random)
      local grid, ends = rooms(), cells(random, 1001)
      grid:cut(8, 8, 9, 8, { oneWay = true })
      grid:link(3, 3, 500, 500, { oneWay = true })
      return function()
        for i = 1, 1000 do
          grid:isReachable(ends[i], ends[i + 1])
        end
      end
    end,
  },
  {
    "the closest cell to 100 goals across a river",
    function(random)
      local grid, goals = river(), {}
      for i = 1, 100 do
        goals[i] = { random:between(385, SIDE), random:between(1, SIDE) }
      end
      return function() pathfind.nearest(grid, 5, 5, goals, { closest = true }) end
    end,
  },
  {
    "prepare(10000) while a door swings",
    function()
      local grid = rooms()
      grid:prepare()
      return function(i)
        if i % 60 == 0 then grid:setBlocked(264, 264, i % 120 == 60) end
        grid:prepare(10000)
      end
    end,
  },
}

return function()
  timing.heading("Within a frame, microseconds", {})
  for _, scene in ipairs(scenes) do
    timing.row(scene[1], { timing.each(scene[2](Random.new(1))) })
    collectgarbage()
  end
end
