--- Splits C source into tokens, so that joining their texts gives the source back.
local lexer = {}

---@class single.Token
---@field kind "name"|"literal"|"symbol"|"blank" white space and comments are blank
---@field text string
---@field directive? single.Token[] the preprocessor line that holds the token, without its blanks

--- The end of the string or character literal that opens at `start`.
---@param source string
---@param start integer
---@return integer
local function literalEnd(source, start)
  local quote, at = source:sub(start, start), start + 1
  while true do
    at = assert(source:find("[\\" .. quote .. "]", at), "a literal never ends")
    if source:sub(at, at) == quote then return at end
    at = at + 2
  end
end

local PATTERNS = {
  { "blank", "^\n" },
  { "blank", "^[ \t]+" },
  { "blank", "^\\\n" },
  { "blank", "^/%*.-%*/" },
  { "blank", "^//[^\n]*" },
  { "name", "^[%a_][%w_]*" },
  { "literal", "^%.?%d[%w_.]*" },
  { "symbol", "^%->" },
  { "symbol", "^%.%.%." },
  { "symbol", "^." },
}

---@param source string
---@param start integer
---@return single.Token
local function tokenAt(source, start)
  if source:find("^[\"']", start) then
    return { kind = "literal", text = source:sub(start, literalEnd(source, start)) }
  end
  local token
  for _, rule in ipairs(PATTERNS) do
    local text = not token and source:match(rule[2], start)
    if text then token = { kind = rule[1], text = text } end
  end
  return token
end

---@param source string with "\n" as its line end
---@return single.Token[]
function lexer.split(source)
  local tokens, start, directive = {}, 1, nil
  while start <= #source do
    local token = tokenAt(source, start)
    if token.text == "#" then directive = directive or {} end
    if directive and token.kind ~= "blank" then directive[#directive + 1] = token end
    token.directive = directive
    if token.text == "\n" then directive = nil end
    tokens[#tokens + 1] = token
    start = start + #token.text
  end
  return tokens
end

return lexer
