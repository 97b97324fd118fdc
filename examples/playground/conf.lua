-- The playground runs from the checkout, on the module that `make` has built there.
local checkout = love.filesystem.getSource() .. "/../../"
package.path = package.path .. ";" .. checkout .. "lua/?.lua"
package.cpath = package.cpath .. ";" .. checkout .. "build/luajit/?.so"

function love.conf(settings)
  settings.identity = "pathfind-playground"
  settings.window.title = "pathfind playground"
  settings.window.width, settings.window.height = 1200, 760
  settings.window.minwidth, settings.window.minheight = 960, 760
  settings.window.resizable, settings.window.msaa = true, 4
  settings.modules.audio, settings.modules.sound, settings.modules.physics = false, false, false
end
