-- Runs busted on whichever Lua runs this file. `make test` sets the paths.
if _VERSION == "Lua 5.5" and not pcall(require, "busted.core") then dofile "spec/runner/lua55.lua" end

if os.getenv "EAGER_COLLECTOR" then
  -- No pause between cycles, and as much work in each step as Lua allows.
  collectgarbage("setpause", 0)
  collectgarbage("setstepmul", 1000)
end

require "busted.runner" { standalone = false, output = "spec/runner/report.lua" }
