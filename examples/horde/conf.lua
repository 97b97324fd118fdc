-- It runs from the checkout, on the module that `make` has built there: love examples/horde
local checkout = love.filesystem.getSource() .. "/../../"
package.path = package.path .. ";" .. checkout .. "lua/?.lua"
package.cpath = package.cpath .. ";" .. checkout .. "build/luajit/?.so"

function love.conf(settings)
  settings.window.title = "pathfind horde"
  settings.window.width, settings.window.height = 40 * 24, 22 * 24
  settings.modules.audio, settings.modules.sound = false, false
end
