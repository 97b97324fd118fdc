local drawn = require "spec.support.drawn"
local pathfind = require "pathfind"

local raises, walls = drawn.raises, drawn.walls

local ANY = { costs = function() return 1 end }
local WALL_12 = { costs = function(tile) return tile ~= 12 end }

-- The tiles row by row, with their types.
local function tilesOf(text, options)
  local grid, rows = pathfind.grid(text, options or ANY), {}
  local width, height = grid:getDimensions()
  for y = 1, height do
    rows[y] = {}
    for x = 1, width do
      rows[y][x] = grid:get(x, y)
    end
  end
  return rows
end

describe("separated values give the same grid", function()
  for name, text in pairs {
    ["from Tiled"] = "-1,12,-1\n-1,-1,12\n",
    ["from Tiled, flipped"] = "-1,-2147483636,-1\n-1,-1,1610612748\n",
    ["from inside a .tmx file"] = "\n0,2147483660,0,\n0,0,12\n",
    ["from LDtk"] = "0,12,0,\n0,0,12\n",
    ["with a comma after every value"] = "0,12,0,\n0,0,12,",
    ["with semicolons, CRLF and a byte-order mark"] = "\239\187\1910;12;0\r\n0;0;12\r\n",
    ["with tabs"] = "0\t12\t0\n0\t0\t12",
    ["with tabs, indented with tabs"] = "\t0\t12\t0\n\t0\t0\t12\n\t",
    ["with carriage returns alone"] = "0,12,0\r0,0,12\r",
    ["lined up with spaces"] = "   0, 12,  0\n   0,  0, 12\n  ",
    ["lined up with tabs"] = "\t0,\t12,\t0\n\t0,\t0,\t12",
    ["in quotes"] = '"0","12","0"\n"0","0","12"',
    ["with a spreadsheet's empty rows and columns"] = ",,,,\n0,12,0,,\n0,0,12,,\n,,,,\n,,,,\n",
    ["with decimal points"] = "0.0,12.0,0.5\n0.0,0.0,12.00",
    ["with decimal commas"] = "0,0;12,0;0,125\n0;0;12,00",
    ["with exponents"] = "0.0e+00,1.200000000000000000e+01,0\n0,0,1.2E+01",
    ["padded with zeros"] = "000,012,000\n000,000,012",
  } do
    it(name, function() assert.equal(".#./..#", walls(pathfind.grid(text, WALL_12))) end)
  end

  it("as a drawing does, with the default costs", function()
    assert.equal(".#./..#", walls(pathfind.grid "0,1,0\n0,0,1"))
    assert.equal(".#./..#", walls(pathfind.grid ".,#,.\n.,.,#"))
  end)
end)

describe("a separated value", function()
  it("is a number if it is a numeral", function()
    assert.same({ { -1, 0.1, 2.5, 300 } }, tilesOf "-1;0.1;2,5;+300")
    assert.same({ { -2, 1000000000, 4278190080 } }, tilesOf "-2,1000000000,4278190080")
    assert.equal("12", tostring(tilesOf("12.0,1")[1][1]))
  end)

  it("stays text otherwise", function()
    local words = { "deep water", "0x10", "1e5", "nan", "inf", "TRUE", "e\204\129", "12345678901234567890" }
    assert.same({ words }, tilesOf(table.concat(words, ", ")))
    assert.same({ { "a,b", 'the "inn"', " ", "c;d" } }, tilesOf '"a,b","the ""inn"""," ","c;d"')
    assert.same({ { "##", ".." }, { "..", "~~" } }, tilesOf "##,..\n..,~~")
  end)

  it("is the tile that a costs table lists", function()
    assert.same({ { "007", "1", 2 } }, tilesOf("007,1,2", { costs = { ["007"] = 1, ["1"] = 1, [2] = 1 } }))
    assert.same({ { 2 ^ 30, 0 } }, tilesOf("1073741824,0", { costs = { [2 ^ 30] = 1, [0] = 1 } }))
  end)

  it("may be empty if a costs table lists that", function()
    local options = { costs = { [""] = 1, ["#"] = false } }
    for _, separator in ipairs { ",", ";", "\t" } do
      local text = (",,\n,#,\n,,#\n,,\n"):gsub(",", separator)
      assert.equal(".../.#./..#/...", walls(pathfind.grid(text, options)))
    end
    assert.equal(".#/#.", walls(pathfind.grid(",#,\n#,", options)))
  end)

  it("is told from thousands of others", function()
    local ids = {}
    for id = 1, 5000 do
      ids[id] = id * 7 % 3001
    end
    assert.same({ ids }, tilesOf(table.concat(ids, ",")))
  end)

  it("may stand alone in its row", function() assert.same({ { 12 }, { 0 } }, tilesOf "12,\n0") end)
end)

describe("a drawing keeps its commas and semicolons", function()
  it("when a costs table lists them", function()
    assert.same({ { "0", ",", "0" } }, tilesOf("0,0", { costs = { ["0"] = 1, [","] = 2 } }))
    assert.same({ { ",", 0 } }, tilesOf(",;0", { costs = { [0] = 1, [","] = 2 } }))
  end)

  it("when they do not make a table", function()
    for _, text in ipairs { "#..,#\n#,..#", "..,,.\n.....", "T,TT;\n,,T,T", ',.".,\n;;..,' } do
      local rows = tilesOf(text)
      assert.equal(text, table.concat(rows[1]) .. "\n" .. table.concat(rows[2]))
    end
    raises({ "row 2 has 3 tiles" }, pathfind.grid, "#,.#\n#,.", ANY)
    raises({ '","', "(2, 2)" }, pathfind.grid, "...\n.,.\n...")
  end)

  it("in a list of rows", function() assert.same({ { "#", ",", "." } }, tilesOf { "#,." }) end)
end)

describe("separated values are refused", function()
  for name, case in pairs {
    ["with a short row"] = { "0,1,0\n0,100", "row 2 has 2 values", "commas", "row 1 has 3" },
    ["with a long row"] = { "0;1\n0;1;;1", "row 2 has 4 values", "semicolons" },
    ["with a blank line inside"] = { "0,1\n \n0,1", "row 2 is blank" },
    ["with an empty value"] = { "1,1,1\n1,,1", "(2, 2) is empty", '""' },
    ["with an empty first column"] = { ",1,1\n,1,1", "(1, 1) is empty" },
    ["with column names"] = { "A,B,C\n0,1,0\n0,0,0", "heading", '"A"' },
    ["with a title"] = { "Level 1,,\n0,1,0\n0,0,0", "heading", '"Level 1"' },
    ["with Excel's first line"] = { "sep=;\n0;1\n0;0", "heading", '"sep="' },
    ["with two kinds of separator"] = { "0,1,0;\n0,0,0;", '"0;" at (3, 1)', "separator" },
    ["with the braces of a Lua table"] = { "{0,1,0},\n{0,0,0},", '"{0"', "bracket" },
    ["with an open quote"] = { '0,"1,0\n0,0,0', "(2, 1)", "quote" },
    ["with a comma that may mark thousands"] = { "0;1,024", '"1,024" at (2, 1)', "thousands" },
    ["with a no-break space"] = { "0,\194\1601\n0,0", "U+00A0" },
    ["with a typographer's minus"] = { "0,−1", "(2, 1)", 'plain "-"' },
    ["with a line of text above"] = { "2\n0,1\n0,0", "row 2 has 2 values", "title" },
    ["in UTF-16"] = { "\255\254" .. ("0\t1\r\n0\t0\r\n"):gsub(".", "%0\0"), "UTF-8" },
    ["with spaces between them"] = { " -1  12\n 12  -1", "spaces", "commas" },
    ["with bars between them"] = { "0|1\n1|0", "bars" },
    ["as a list of strings"] = { { "-1,12", "12,-1" }, "commas", "one string" },
    ["past the limit of a side"] = { ("0,"):rep(40000), "40000 x 1", "32767" },
  } do
    it(
      name,
      function() raises({ select(2, (table.unpack or unpack)(case)) }, pathfind.grid, case[1], ANY) end
    )
  end

  it("with a tile that has no cost", function() raises({ "tile 12 at (2, 1)" }, pathfind.grid, "0,12") end)

  it(
    "unless a costs table says that a row of text is no heading",
    function() assert.equal("##/..", walls(pathfind.grid "#,#\n0,0")) end
  )
end)
