--- Reads the text of map files: drawings, CSV, and the maps and scenarios of the Moving AI benchmarks.
local mapfile = {}

---@class pathfind.Query
---@field x1 integer the start, counted from 1
---@field y1 integer
---@field x2 integer the goal
---@field y2 integer
---@field length number the published cost with `diagonal = true`, rounded
---@field map string the name of the map's file

local BYTE_ORDER_MARK = "^\239\187\191"
local HEADER_KEYS = { type = true, height = true, width = true }

---@param text any
---@param extra any what followed it: `love.filesystem.read` adds the size, which does no harm
---@param caller string
---@return string
local function checkText(text, extra, caller)
  if type(text) ~= "string" then
    error(("bad argument #1 to '%s' (the file's text expected, got %s)"):format(caller, type(text)), 3)
  end
  if type(extra) == "table" then error(("mapfile.%s takes no options"):format(caller), 3) end
  if text:find("\0", 1, true) then error("the file is not text, or is UTF-16: save it as UTF-8", 3) end
  return (text:gsub(BYTE_ORDER_MARK, ""))
end

--- Iterates over the lines that are not blank, trimmed, each with its number in the file.
---@param text string
---@return fun(): string?, integer?
local function filledLines(text)
  local nextLine, number = (text:gsub("\r\n?", "\n") .. "\n"):gmatch "([^\n]*)\n", 0
  return function()
    for line in nextLine do
      number = number + 1
      local first = line:find "%S"
      if first then return line:match(".*%S", first), number end
    end
  end
end

---@param line string
---@return string? key
---@return string? value
local function headerEntry(line)
  local key, value = line:lower():match "^(%a+)%s+(%S+)$"
  if HEADER_KEYS[key] then return key, value end
end

--- Reads up to and including the line "map".
---@param lines fun(): string?, integer?
---@return number? width
---@return number? height
local function readHeader(lines)
  local size = {}
  for line in lines do
    if line:lower() == "map" then return size.width, size.height end
    local key, value = headerEntry(line)
    if not key then break end
    size[key] = tonumber((value or ""):match "^%d%d?%d?%d?%d?%d?$" or "")
  end
end

--- A layer that an editor exported as CSV holds tile ids, which the default costs do not cover.
--- Tiled writes an empty cell as -1, and LDtk as 0.
---@param text string
---@return (fun(tile: pathfind.Tile): boolean?)? costs that make a wall of every cell that is not empty
local function layerCosts(text)
  -- Anchored patterns and plain searches are several times as fast as a pattern tried at every byte.
  local function holds(part) return text:find(part, 1, true) end
  local _, bitsEnd = text:find '^[01,;"%s]*'
  local _, numbersEnd = text:find('^[%d,;"%s%-.Ee+]*', bitsEnd + 1)
  if numbersEnd < #text or not text:find '%d"? *[,;\t][ \t]*"?[%d%-]' then return nil end
  if holds "." and text:find "%f[%d.]%." then return nil end -- the tile ".", and no decimal point
  if bitsEnd == #text and not (holds "00" or holds "01" or holds "10" or holds "11") then return nil end
  local minus = holds "-"
  local empty = minus and text:find("%-1%f[%D]", minus) and -1 or 0
  return function(tile)
    if type(tile) == "number" and tile % 1 == 0 then return tile == empty end
  end
end

--- Returns the two things that `pathfind.grid(rows, { costs = costs })` needs. A drawing or CSV is
--- left for the grid to read.
---@param text string the contents of a drawing, a CSV file or a Moving AI map
---@return string|string[] rows
---@return (table<string, number|false>|fun(tile: pathfind.Tile): boolean?)? costs nil for the default ones
function mapfile.parse(text, ...)
  text = checkText(text, ..., "parse")
  local firstLine = text:match "%S[^\r\n]*" or ""
  if not headerEntry(firstLine:match ".*%S" or "") then return text, layerCosts(text) end

  local lines = filledLines(text)
  local width, height = readHeader(lines)
  if not (width and height) then
    error('a Moving AI map needs the lines "height N", "width N" and "map" above its rows', 2)
  end
  local rows = {}
  for line, number in lines do
    if #line ~= width then
      error(("line %d has %d tiles, but the header says width %d"):format(number, #line, width), 2)
    end
    rows[#rows + 1] = line
  end
  if #rows ~= height then
    error(("the map has %d rows, but the header says height %d"):format(#rows, height), 2)
  end
  -- Ground and swamp can be walked on; the void, trees and water cannot.
  return rows, { ["."] = 1, G = 1, S = 1, ["@"] = false, O = false, T = false, W = false }
end

--- Reads "bucket map width height x1 y1 x2 y2 length", where the map's name may hold spaces.
---@param line string
---@return pathfind.Query?
local function readQuery(line)
  local words = {}
  for word in line:gmatch "%S+" do
    words[#words + 1] = word
  end
  local last = #words
  if last < 9 or not words[last]:find "^[%d.]+$" then return nil end
  local query = { map = table.concat(words, " ", 2, last - 7), length = tonumber(words[last]) }
  for i, key in ipairs { "x1", "y1", "x2", "y2" } do
    local word = words[last - 5 + i]
    if not word:find "^%d+$" then return nil end
    query[key] = tonumber(word) + 1
  end
  return query.length and query
end

---@param text string the contents of a Moving AI scenario (.scen) file
---@return pathfind.Query[]
function mapfile.scenarios(text, ...)
  local queries = {}
  for line, number in filledLines(checkText(text, ..., "scenarios")) do
    if not line:lower():find "^version%s" then
      queries[#queries + 1] = readQuery(line)
        or error(('line %d is not "bucket map width height x1 y1 x2 y2 length"'):format(number), 2)
    end
  end
  return queries
end

return mapfile
