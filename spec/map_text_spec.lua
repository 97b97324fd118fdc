local drawn = require "spec.support.drawn"
local pathfind = require "pathfind"

local raises, walls = drawn.raises, drawn.walls

local CLEAN = "..#.\n#...\n.#.."
local WALLS = "..#./#.../.#.."
local BYTE_ORDER_MARK = "\239\187\191"

local function eachLine(replacement) return (CLEAN:gsub("[^\n]+", replacement)) end
local function digits(text) return (text:gsub("%.", "0"):gsub("#", "1")) end

describe("map text gives the same grid", function()
  for name, text in pairs {
    ["with CRLF"] = CLEAN:gsub("\n", "\r\n") .. "\r\n",
    ["with a byte-order mark"] = BYTE_ORDER_MARK .. CLEAN,
    ["with blank first and last lines"] = "\n\n" .. CLEAN .. "\n  \n\n",
    ["indented with spaces"] = eachLine "    %0" .. "\n  ",
    ["indented with tabs"] = eachLine "\t\t%0",
    ["with trailing spaces"] = eachLine "%0  ",
    ["with trailing spaces on one line"] = (CLEAN:gsub("\n", " \t\n", 1)),
    ["as digits"] = digits(CLEAN),
    ["with all of these"] = BYTE_ORDER_MARK .. "\r\n" .. eachLine "  %0 \r" .. "\n\r\n",
  } do
    it(name, function() assert.equal(WALLS, walls(pathfind.grid(text))) end)
  end

  it("with numbers written as 1.0 or as strings", function()
    assert.equal(".#/#.", walls(pathfind.grid { { 0.0, 1.0 }, { "1", "0" } }))
    assert.equal(".#", walls(pathfind.grid({ { 2.0, 3 } }, { costs = { [2] = 1, [3.0] = false } })))
  end)

  it("in box-drawing characters", function()
    local grid =
      pathfind.grid("┌─┐\n│·│\n└─┘", { costs = function(tile) return tile == "·" end })
    assert.equal("###/#.#/###", walls(grid))
  end)
end)

describe("map text gives the same grid, or says why not,", function()
  local function anyTile(tile) return tile ~= "#" and tile ~= "1" and tile ~= 1 end
  local function utf16(text) return "\255\254" .. text:gsub(".", "%0\0") end
  local function lines(text)
    local list = {}
    for line in text:gmatch "[^\n]+" do
      list[#list + 1] = line
    end
    return list
  end

  for name, case in pairs {
    ["with carriage returns alone"] = { CLEAN:gsub("\n", "\r"), "carriage" },
    ["with a blank line inside"] = { CLEAN:gsub("\n", "\n\n", 1), "row 2" },
    ["with a zero-width space in each line"] = { eachLine "%0\226\128\139", "U+200B" },
    ["saved as UTF-16"] = { utf16(CLEAN), "UTF" },
    ["as a list of lines that kept their CR"] = { lines(eachLine "%0\r"), "\\r" },
    ["as a list of lines with a byte-order mark"] = { lines(BYTE_ORDER_MARK .. CLEAN), "mark" },
  } do
    it(name, function()
      -- A function that prices any tile cannot be relied on to refuse the stray ones.
      for _, options in ipairs { {}, { costs = anyTile } } do
        local made, result = pcall(pathfind.grid, case[1], options)
        if made then
          assert.equal(WALLS, walls(result))
        else
          assert.matches(case[2], result, 1, true)
        end
      end
    end)
  end
end)

describe("map text", function()
  it("keeps its spaces when the costs make them a tile", function()
    local grid = pathfind.grid("  # \n #  ", { costs = { [" "] = 1, ["#"] = false } })
    assert.equal("..#./.#..", walls(grid))
  end)

  it(
    "keeps its commas when the costs make them a tile",
    function()
      assert.equal(".#./.#.", walls(pathfind.grid("0,0\n0,0", { costs = { ["0"] = 1, [","] = false } })))
    end
  )

  it("is refused when it is not UTF-8", function()
    raises({ "UTF-8" }, pathfind.grid, ".\233.\n...", { costs = function() return 1 end })
  end)

  it("is refused when it has no cells", function()
    for _, rows in ipairs { "", " \n\r\n", BYTE_ORDER_MARK, {}, { {} }, { "" } } do
      assert.has_error(function() pathfind.grid(rows) end)
    end
  end)

  it("is refused when ragged, by the row", function()
    raises({ '" "', "(1, 2)" }, pathfind.grid, "...\n ...\n...")
    raises({ "row 3" }, pathfind.grid, "...\n...\n..")
    raises({ "row 2" }, pathfind.grid, { { 0, 0 }, { 0, 0, 0 } })
  end)

  it("is refused when a table starts at 0 or has a hole", function()
    raises({ "row", "0" }, pathfind.grid, { [0] = { 0, 0 }, { 0, 0 } })
    raises({ "row 2", "0" }, pathfind.grid, { { 0, 0 }, { [0] = 0, 0, 0 } })
    raises({ "row" }, pathfind.grid, { { 0 }, [3] = { 0 } })
    raises({ "row 1" }, pathfind.grid, { { 0, [3] = 0 } })
  end)
end)
