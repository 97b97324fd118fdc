std = "min"
max_line_length = 110
-- Present on some runtimes only; code that uses them must still run on all.
read_globals = { "jit", "unpack", "loadstring", "newproxy", "setfenv", "utf8", "rawlen" }
for _, name in ipairs { "table.unpack", "math.type", "math.atan2", "package.searchpath", "package.searchers" } do
  read_globals[#read_globals + 1] = name
end
globals = { "love" }

exclude_files = { "examples/horde/level.lua" } -- written by Tiled
files["spec/"] = { std = "+busted" }
-- Declarations only: their arguments are never used.
files["lua/pathfind/types.lua"] = { unused = false, unused_args = false, max_comment_line_length = false }
