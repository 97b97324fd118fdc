-- `make bench [MAPS=folder] [ONLY=section]`. docs/performance.md explains the figures.
local only = os.getenv "ONLY"

print(("pathfind on %s"):format(rawget(_G, "jit") and "LuaJIT" or _VERSION))
for _, section in ipairs { "searches", "hard", "tolls", "turns", "frames", "calls", "routes", "crowd", "swarm" } do
  if not only or only == section then require(section)(arg[1]) end
end
