-- The playground: run it with `make playground`.

local app = require "app"

love.update, love.draw = app.update, app.draw
love.mousepressed, love.mousemoved, love.mousereleased = app.mousepressed, app.mousemoved, app.mousereleased
love.keypressed, love.filedropped = app.keypressed, app.filedropped
