print(dofile "spec/determinism/game.lua"(require "pathfind"))
