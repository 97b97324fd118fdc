-- A horde closes in on a Tiled map. The arrow keys run, the mouse button shoots, and the space bar sets off
-- a blast. F5 saves, and F9 loads. To change the map, open level.tmx in Tiled and export it as level.lua.
local pathfind = require "pathfind"
local draw = require "pathfind.draw"
local tiled = require "pathfind.tiled"

local level = require "level"

local MOST_ZOMBIES, SPAWNS_A_SECOND = 400, 40
local RUN, SHOT_RANGE, BLAST_RANGE = 170, 400, 130

local grid = tiled.grid(level)
local start, nests =
  tiled.objects(level, { layers = "Player" })[1], tiled.objects(level, { layers = "Nests" })
-- The player is a lone mover, so that the horde cannot hem them in. Its `data` counts the kills.
local player = assert(pathfind.mover(grid, start, { radius = 9 }))
player.data = 0
local game = { grid = grid, player = player, horde = pathfind.swarm(grid) }

local owed, reload = 0, 0
---@type number[]?
local tracer

local function spawn()
  local nest = nests[love.math.random(#nests)]
  local y = nest.y + (love.math.random() - 0.5) * nest.source.height
  local options = { radius = love.math.random(4, 7), speed = love.math.random(50, 90), terrainSpeed = true }
  local zombie = game.horde:mover(nest.x, y, options)
  if not zombie then return end
  zombie.data = 2 -- its health
  zombie:setTarget(game.player)
end

---@param x number
---@param y number
---@return number dx
---@return number dy a direction of length 1 from the player to a position
local function towards(x, y)
  local dx, dy = x - game.player.x, y - game.player.y
  local length = math.max(math.sqrt(dx * dx + dy * dy), 0.001)
  return dx / length, dy / length
end

local function shoot()
  local x, y = game.player:getWorldPosition()
  local dx, dy = towards(love.mouse.getPosition())
  local wallX, wallY = game.grid:raycast(x, y, x + dx * SHOT_RANGE, y + dy * SHOT_RANGE)
  local reach = wallX and (wallX - x) * dx + (wallY - y) * dy or SHOT_RANGE
  for _, zombie in ipairs(game.horde:near(x, y, reach)) do
    local ahead, aside = (zombie.x - x) * dx + (zombie.y - y) * dy, (zombie.x - x) * dy - (zombie.y - y) * dx
    if ahead > 0 and math.abs(aside) < zombie.radius then
      reach, zombie.data = ahead, zombie.data - 1
      zombie:push(dx * 20, dy * 20, 0.1)
      if zombie.data == 0 then
        zombie:release()
        game.player.data = game.player.data + 1
      end
      break
    end
  end
  tracer, reload = { x, y, x + dx * reach, y + dy * reach }, 0.06
end

---@param less love.KeyConstant
---@param more love.KeyConstant
---@return integer
local function axis(less, more)
  return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

function love.update(dt)
  owed = math.min(owed + dt * SPAWNS_A_SECOND, MOST_ZOMBIES - #game.horde)
  while owed >= 1 do
    owed = owed - 1
    spawn()
  end
  local dx, dy = towards(game.player.x + axis("left", "right"), game.player.y + axis("up", "down"))
  game.player:push(dx * RUN * dt, dy * RUN * dt)
  game.player:update(dt)
  game.horde:update(dt)
  reload = reload - dt
  if reload <= 0 then tracer = nil end
  if reload <= 0 and love.mouse.isDown(1) then shoot() end
end

function love.keypressed(key)
  if key == "space" then
    for _, zombie in ipairs(game.horde:near(game.player, BLAST_RANGE)) do
      local dx, dy = towards(zombie:getWorldPosition())
      zombie:push(dx * BLAST_RANGE / 2, dy * BLAST_RANGE / 2, 0.25)
    end
  elseif key == "f5" then
    assert(love.filesystem.write("horde.sav", (pathfind.save(game))))
  elseif key == "f9" and love.filesystem.getInfo "horde.sav" then
    game = pathfind.load(love.filesystem.read "horde.sav")
  end
end

function love.draw()
  draw.grid(game.grid)
  draw.movers(game.grid, game.horde)
  draw.mover(game.grid, game.player, { color = draw.colors.path })
  love.graphics.setColor(1, 1, 1)
  if tracer then love.graphics.line(tracer) end
  love.graphics.print(("%d kills"):format(game.player.data), 8, 8)
end
