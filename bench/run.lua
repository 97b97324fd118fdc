-- `make bench [MAPS=folder] [ONLY=section]`. docs/performance.md explains the figures.
local SECTIONS = "searches hard tolls turns surveys frames calls routes crowd swarm saving"
local only = os.getenv "ONLY"

print(("pathfind on %s"):format(rawget(_G, "jit") and "LuaJIT" or _VERSION))
for section in SECTIONS:gmatch "%S+" do
  if not only or only == section then require(section)(arg[1]) end
end
