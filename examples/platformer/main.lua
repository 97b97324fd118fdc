-- A platformer whose enemy walks, falls, jumps and climbs after you. Arrow keys move, and space jumps.
local level = require "level"
local pathfind = require "pathfind"

local RADIUS, RUN, CLIMB, LEAP, GRAVITY = 11, 190, 130, 520, 1500
local COLORS = { ["#"] = { 0.35, 0.33, 0.4 }, H = { 0.6, 0.45, 0.2 }, ["."] = { 0.1, 0.11, 0.16 } }

-- To the player's body, only rock is solid.
local space = level.drawing:profile { costs = { ["."] = 1, H = 1 } }
local player = { x = 700, y = 370, fall = 0 }
local enemy = pathfind.agent(level.walker, 3, 12, { speed = 4.5 })

local function held(less, more)
  return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

local function movePlayer(dt)
  local onLadder = space:get(space:toCell(player.x, player.y + RADIUS)) == "H" and player.fall >= 0
  local onGround = space:raycast(player.x, player.y, player.x, player.y + 1, RADIUS)
  player.fall = (onLadder or onGround) and 0 or player.fall + GRAVITY * dt
  if (onLadder or onGround) and love.keyboard.isDown "space" then player.fall = -LEAP end
  local dx, dy = held("left", "right") * RUN, player.fall + (onLadder and held("up", "down") * CLIMB or 0)
  player.x, player.y = space:slide(player.x, player.y, dx * dt, dy * dt, RADIUS)
  if space:raycast(player.x, player.y, player.x, player.y - 1, RADIUS) then
    player.fall = math.max(player.fall, 0)
  end
end

function love.update(dt)
  movePlayer(math.min(dt, 0.05))
  -- While the player is in the air, the enemy makes for where they last stood.
  local x, y = level.walker:toCell(player.x, player.y)
  if level.walker:isWalkable(x, y) then enemy:setTarget(x, y) end
  enemy:update(dt)
end

---For each kind of link: at a progress `t` from 0 to 1, how far across and how far down the walker is.
---@type table<string, fun(t: number, down: number): number, number>
local ARCS = {
  climb = function(t, down) return t, down * t end,
  fall = function(t, down)
    local stepOff = 1 / (down + 1)
    return math.min(t / stepOff, 1), down * math.max((t - stepOff / 2) / (1 - stepOff / 2), 0) ^ 2
  end,
  jump = function(t, down)
    local lift = (2.8 + math.abs(down)) * t * (1 - t)
    return down < 0 and t * t or t, down * t - lift
  end,
}

---@return number px
---@return number py
local function alongArc(x1, y1, x2, y2, progress, tile)
  local across, down = ARCS[tile](progress, y2 - y1)
  return level.walker:toWorld(x1 + (x2 - x1) * across, y1 + down)
end

local function drawLevel()
  local width, height = space:getDimensions()
  for y = 1, height do
    for x = 1, width do
      love.graphics.setColor(COLORS[space:get(x, y)])
      love.graphics.rectangle("fill", x * 32 - 32, y * 32 - 32, 32, 32)
    end
  end
end

local function drawPlan(path)
  love.graphics.setColor(1, 0.8, 0.3, 0.7)
  for i = 2, #path do
    local x1, y1 = path:get(i - 1)
    local x2, y2 = path:get(i)
    local dots = path:isLink(i) and 16 or 3
    for dot = 1, dots do
      local x, y = alongArc(x1, y1, x2, y2, dot / dots, path:getLink(i) or "climb")
      love.graphics.circle("fill", x, y, 2)
    end
  end
end

function love.draw()
  drawLevel()
  drawPlan(enemy:getPath() or {})
  local x, y = enemy:getWorldPosition()
  if enemy:getLink() then
    x, y = alongArc(enemy:getLink())
  end
  love.graphics.setColor(1, 0.3, 0.3)
  love.graphics.rectangle("fill", x - 10, y - 10, 20, 26)
  love.graphics.setColor(0.4, 0.8, 1)
  love.graphics.circle("fill", player.x, player.y, RADIUS)
end
