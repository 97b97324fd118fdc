local mapfile = require "pathfind.mapfile"
local pathfind = require "pathfind"

local MOVING_AI = "type octile\nheight 2\nwidth 4\nmap\n.@GT\nS..W\n"
local SCENARIO = "version 1\n0\tarena.map\t4\t2\t0\t0\t2\t1\t3.00000000\n1 my maps/a.map 4 2 2 0 0 1 2.41\n"

local SAVED_AS = {
  ["CRLF"] = function(text) return (text:gsub("\n", "\r\n")) end,
  ["a byte-order mark"] = function(text) return "\239\187\191" .. text end,
  ["blank first and last lines"] = function(text) return "\n" .. text .. "\n\n" end,
  ["no last newline"] = function(text) return text:sub(1, -2) end,
  ["trailing spaces"] = function(text) return (text:gsub("\n", "  \n")) end,
  ["indentation"] = function(text) return (text:gsub("[^\n]+", "  %0")) end,
}

local function walls(text)
  local rows, costs = mapfile.parse(text)
  local grid = pathfind.grid(rows, { costs = costs })
  local width, height = grid:getDimensions()
  local drawn = {}
  for y = 1, height do
    drawn[y] = ""
    for x = 1, width do
      drawn[y] = drawn[y] .. (grid:isWalkable(x, y) and "." or "#")
    end
  end
  return table.concat(drawn, "/")
end

local function refuses(read, text, cause)
  assert.error_matches(function() read(text) end, cause, nil, true)
end

describe("mapfile.parse", function()
  it("reads a Moving AI map", function() assert.equal(".#.#/...#", walls(MOVING_AI)) end)

  it("reads a plain drawing", function()
    assert.equal(".#./...", walls ".#.\n...\n")
    assert.equal(".#./...", walls "010\n000\n")
  end)

  it("reads CSV, with a wall wherever a layer is not empty", function()
    assert.equal(".#./..#", walls "-1,0,-1\n-1,-1,12\n")
    assert.equal(".#./..#", walls "0,2,0,\n0,0,10\n")
    assert.equal(".#./..#", walls '"0";"-12";"0"\r\n"0";"0";"1"\r\n')
    assert.equal(".#./..#", walls ".\t#\t.\n.\t.\t#")
  end)

  it("reads ids as a spreadsheet may spell them, and takes nothing else for one", function()
    assert.equal(".#./..#", walls "-1.0,0.0,-1.0\n-1,-1,1.2E+01\n")
    assert.equal("#../...", walls "1,0,.\n.,0,0")
    assert.error_matches(function() walls "1,1-,1-\n1,1,1" end, 'tile "1%-" at %(2, 1%)')
    assert.error_matches(function() walls "0,2.5\n0,7" end, "tile 2.5 at %(2, 1%)")
  end)

  it("gives no costs where the default ones do", function()
    assert.same({ "0,1\n0,0" }, { mapfile.parse "0,1\n0,0" })
    assert.same({ "\t012\n\t210" }, { mapfile.parse "\t012\n\t210" })
  end)

  it("ignores the size that a file was read with, and refuses options", function()
    assert.equal(".#", mapfile.parse(".#", 2))
    assert.error_matches(function() mapfile.parse(".#", { costs = {} }) end, "takes no options")
  end)

  it(
    "takes the header in any order and case",
    function() assert.equal(".#", walls "Width 2\nHEIGHT 1\nMap\n.@") end
  )

  it("gives each caller its own costs", function()
    select(2, mapfile.parse(MOVING_AI)).W = 3
    assert.is_false(select(2, mapfile.parse(MOVING_AI)).W)
  end)

  for name, save in pairs(SAVED_AS) do
    it("reads the same maps with " .. name, function()
      assert.equal(".#.#/...#", walls(save(MOVING_AI)))
      assert.equal(".#./...", walls(save ".#.\n...\n"))
    end)
  end

  it("refuses rows that disagree with the header", function()
    refuses(mapfile.parse, MOVING_AI .. "....", "has 3 rows, but the header says height 2")
    refuses(mapfile.parse, MOVING_AI:gsub("W", ""), "line 6 has 3 tiles, but the header says width 4")
  end)

  it("refuses a broken header", function()
    for _, text in ipairs { "type octile\nmap\n.", "height 1\nwidth 1\n.", "height 1\nwidth 1e99\nmap\n." } do
      refuses(mapfile.parse, text, '"height N", "width N" and "map"')
    end
  end)

  it("refuses what is not UTF-8 text", function()
    refuses(mapfile.parse, nil, "text expected, got nil")
    refuses(mapfile.parse, "\255\254.\0#\0", "UTF-16")
  end)
end)

describe("mapfile.scenarios", function()
  local queries = {
    { map = "arena.map", x1 = 1, y1 = 1, x2 = 3, y2 = 2, length = 3 },
    { map = "my maps/a.map", x1 = 3, y1 = 1, x2 = 1, y2 = 2, length = 2.41 },
  }

  it("counts cells from 1", function() assert.same(queries, mapfile.scenarios(SCENARIO)) end)

  for name, save in pairs(SAVED_AS) do
    it("reads the same with " .. name, function() assert.same(queries, mapfile.scenarios(save(SCENARIO))) end)
  end

  it("names a line that is no query", function()
    for _, line in ipairs { "0 a.map 4 2 0 0 2 1", "0 a.map 4 2 0 -1 2 1 3", "0 a.map 4 2 0 0 2 1 2,41" } do
      refuses(mapfile.scenarios, SCENARIO .. line, "line 4 is not")
    end
  end)
end)
