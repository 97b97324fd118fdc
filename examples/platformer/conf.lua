-- It runs from the checkout, on the module that `make` has built there: love examples/platformer
local checkout = love.filesystem.getSource() .. "/../../"
package.cpath = package.cpath .. ";" .. checkout .. "build/luajit/?.so"

function love.conf(settings)
  settings.window.title = "pathfind platformer"
  settings.window.width, settings.window.height = 24 * 32, 13 * 32
  settings.modules.audio, settings.modules.sound = false, false
end
