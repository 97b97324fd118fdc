-- Plays seeded scenarios. One that fails is reduced, and reported as steps for `play.replay`.
local Author = require "spec.support.scenario.author"
local Random = require "spec.support.random"
local Scene = require "spec.support.scenario.scene"
local maps = require "spec.support.scenario.maps"
local tables = require "spec.support.tables"

local play = {}

local REDUCING_SECONDS = tonumber(os.getenv "REDUCE" or "") or 3

function play.replay(rows, options, steps)
  local scene = Scene.new(rows, options)
  for _, step in ipairs(steps) do
    scene:perform(step)
  end
end

local function labelOf(message) return tostring(message):match "^[^{]*" end

--- Takes out of `list` all that it can while `stillFails` holds, in ever smaller runs.
local function thin(list, stillFails)
  local run = math.ceil(#list / 2)
  while run >= 1 do
    for first = #list - run + 1, 1, -run do
      local removed = {}
      for i = 1, run do
        removed[i] = table.remove(list, first)
      end
      if not stillFails() then
        for i = run, 1, -1 do
          table.insert(list, first, removed[i])
        end
      end
    end
    run = math.floor(run / 2)
  end
end

local function thinArguments(value, stillFails)
  if type(value[1]) == "table" then thin(value, stillFails) end
  for _, key in ipairs(tables.sortedKeys(value)) do
    local item = value[key]
    if type(key) == "string" then
      value[key] = nil
      if not stillFails() then value[key] = item end
    end
    if type(value[key]) == "table" then thinArguments(item, stillFails) end
  end
end

local function thinMap(rows, stillFails)
  local function try(change)
    local before = tables.merged(rows)
    for y, row in ipairs(before) do
      rows[y] = change(y, row)
    end
    if stillFails() then return true end
    for y, row in ipairs(before) do
      rows[y] = row
    end
  end
  repeat
    local height = #rows
  until height == 1 or not try(function(y, row) return y < height and row or nil end)
  repeat
    local width = #rows[1]
  until width == 1 or not try(function(_, row) return row:sub(1, -2) end)
  for _, run in ipairs { #rows[1], 8, 1 } do
    for line = 1, #rows do
      for x = 1, #rows[1], run do
        local part = rows[line]:sub(x, x + run - 1)
        local cleared = rows[line]:sub(1, x - 1) .. ("."):rep(#part) .. rows[line]:sub(x + run)
        if part:find "[^.]" then try(function(y, row) return y == line and cleared or row end) end
      end
    end
  end
end

local function report(seed, rows, options, steps, message)
  local deadline = os.clock() + REDUCING_SECONDS
  local function stillFails()
    if os.clock() > deadline then return false end
    local passed, other = pcall(play.replay, rows, options, steps)
    if passed or labelOf(other) ~= labelOf(message) then return false end
    message = other
    return true
  end
  for _ = 1, 2 do
    thin(steps, stillFails)
    thinArguments(steps, stillFails)
    thinMap(rows, stillFails)
  end
  local script = ("play.replay(%s, %s, %s)"):format(
    tables.show(rows),
    tables.show(options),
    tables.show(steps)
  )
  error(("SEED=%s %s\n%s"):format(seed, message, script), 0)
end

--- `kind` has a `map` of maps.lua with its `sides`, a `lattice`, the number of `rounds`, the most
--- `edits` in each, and the `questions` to pick from.
function play.scenario(random, seed, kind)
  local rows, options =
    maps[kind.map](random, kind.sides[1], kind.sides[2]), maps.options(random, kind.lattice)
  local scene, steps = Scene.new(rows, options), {}
  local author = Author.new(random, scene)
  local function perform(step)
    steps[#steps + 1] = step
    local passed, message = pcall(scene.perform, scene, step)
    if not passed then report(seed, rows, options, steps, message) end
  end

  local prepares = random:pick { 0, 0.2, 0.9 }
  for round = 1, kind.rounds do
    if round == 1 or random:chance(0.1) then perform(author:profile()) end
    if round == 1 or random:chance(0.1) then perform(author:question "field") end
    if random:chance(prepares) then perform(author:question "prepare") end
    for _ = 1, random:between(0, kind.edits) do
      author:edit(perform)
      if random:chance(0.3) then perform(author:question(random:pick { "touchField", "poke", "poke" })) end
      if random:chance(prepares / 8) then perform(author:question "prepare") end
    end
    if random:chance(0.03) then perform(author:question "flicker") end
    perform(author:question(random:pick(kind.questions)))
  end
end

function play.seeds(count, kind)
  local first, last = Random.seeds(count)
  for seed = first, last do
    play.scenario(Random.new(seed), seed, kind)
  end
end

return play
