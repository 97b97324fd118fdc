function love.conf(t)
  t.identity = "pathfind-bundle"
  t.modules.audio = false
  t.modules.system = false
end
