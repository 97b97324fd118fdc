-- Runs busted on whichever Lua runs this file. `make test` sets the paths.
if _VERSION == "Lua 5.5" and not pcall(require, "busted.core") then dofile "spec/runner/lua55.lua" end

if os.getenv "EAGER_COLLECTOR" then
  -- No pause between cycles, and the hardest steps with which the suite still ends in minutes.
  if jit then
    collectgarbage("setpause", 0)
    collectgarbage("setstepmul", 10000)
  else
    collectgarbage("incremental", 4, 1000, 1)
  end
end

require "busted.runner" { standalone = false, output = "spec/runner/report.lua" }
