--- Finds the names that a C file declares without external linkage, and every use of a name.
--- A name's key is its text, or "tag NAME" for the tag of a struct, union or enum.
local names = {}

local TAGGED = { struct = true, union = true, enum = true }
local OPENS = { ["("] = true, ["["] = true, ["{"] = true }
local CLOSES = { [")"] = true, ["]"] = true, ["}"] = true }
local ENDS_DECLARATOR = { [";"] = true, [","] = true, ["="] = true, ["["] = true, [":"] = true }

---@class single.Bracket
---@field opener string
---@field body? string "struct", "union" or "enum", if the bracket holds such a body
---@field outer? single.Bracket

---@class single.Cursor
---@field text fun(offset: integer): string the text of a token near this one, or ""
---@field bracket? single.Bracket the innermost one that is open

--- Calls `visit` for each token. Brackets count as lying outside the pair that they form.
---@param code single.Token[] without blanks
---@param visit fun(token: single.Token, cursor: single.Cursor)
local function walk(code, visit)
  local bracket
  for i, token in ipairs(code) do
    local function text(offset) return code[i + offset] and code[i + offset].text or "" end
    if CLOSES[token.text] then bracket = bracket and bracket.outer end
    visit(token, { text = text, bracket = bracket })
    if OPENS[token.text] then
      local body = token.text == "{" and (TAGGED[text(-1)] and text(-1) or TAGGED[text(-2)] and text(-2))
      bracket = { opener = token.text, body = body or nil, outer = bracket }
    end
  end
end

--- The bracket in which a declaration would declare the name at the cursor; false at file scope.
--- Returns nil if the name does not stand where a declared one does.
---@param cursor single.Cursor
---@return single.Bracket|false|nil
local function declaringScope(cursor)
  local text, bracket = cursor.text, cursor.bracket
  if TAGGED[text(-1)] or text(-1) == ":" or text(0) == "const" then return nil end
  if bracket and bracket.opener == "(" then
    -- (*name)(...) and (*const name[])(...)
    local star = text(-1) == "const" and -2 or -1
    if text(star) == "*" and text(star - 1) == "(" then return bracket.outer or false end
  elseif ENDS_DECLARATOR[text(1)] then
    return bracket or false
  end
end

---@param cursor single.Cursor
---@return boolean
local function isMember(cursor)
  local text, scope = cursor.text, declaringScope(cursor)
  if text(-1) == "." or text(-1) == "->" then return true end
  if text(-1) == "," and (text(-4) == "offsetof" or text(-5) == "offsetof") then return true end
  return scope and scope.body ~= nil and scope.body ~= "enum" or false
end

--- Whether what stands in `bracket` is outside every function.
---@param bracket? single.Bracket
---@return boolean
local function atFileScope(bracket)
  if not bracket then return true end
  return bracket.body ~= nil and atFileScope(bracket.outer)
end

---@param code single.Token[] without blanks and directives
---@param staticMacros table<string, true>
---@param declare fun(key: string)
local function findDeclarations(code, staticMacros, declare)
  local isLocal, inInitializer, inFunction, called = false, false, false, nil
  walk(code, function(token, cursor)
    local text, bracket = cursor.text, cursor.bracket
    if token.kind == "name" and TAGGED[text(-1)] then
      if text(1) == "{" and atFileScope(bracket) then declare("tag " .. token.text) end
    elseif token.kind == "name" and bracket and bracket.body == "enum" then
      if (text(-1) == "{" or text(-1) == ",") and atFileScope(bracket) then declare(token.text) end
    elseif token.kind == "name" and not inInitializer and declaringScope(cursor) == false then
      if isLocal then declare(token.text) end
      called = nil
    elseif bracket then
      return
    elseif token.text == "static" or token.text == "typedef" or staticMacros[token.text] then
      isLocal = true
    elseif token.kind == "name" and text(1) == "(" and not inInitializer then
      -- Attributes and macros may come first, so a function's name is the last before a parenthesis.
      called = token.text:find "^_[_%u]" and called or token.text
    elseif token.text == "=" then
      inInitializer = true
    elseif token.text == "{" then
      inFunction = not inInitializer and text(-1) == ")"
    elseif token.text == "," or token.text == ";" or token.text == "}" and inFunction then
      if isLocal and called and not called:find "^_[_%u]" then declare(called) end
      isLocal, inInitializer, inFunction, called = isLocal and token.text == ",", false, false, nil
    end
  end)
end

--- A file's code as one list, and its directives as a list each, all without blanks.
---@param tokens single.Token[]
---@return single.Token[] code
---@return single.Token[][] directives
local function separate(tokens)
  local code, directives = {}, {}
  for _, token in ipairs(tokens) do
    if token.directive then
      if token == token.directive[1] then directives[#directives + 1] = token.directive end
    elseif token.kind ~= "blank" then
      code[#code + 1] = token
    end
  end
  return code, directives
end

--- Adds the file's macros that stand for `static`, as PF_INLINE does, to `staticMacros`.
---@param tokens single.Token[]
---@param staticMacros table<string, true>
---@return boolean added whether any was new
function names.findStaticMacros(tokens, staticMacros)
  local added = false
  for _, token in ipairs(tokens) do
    local line = token.directive
    if line and line[2].text == "define" and (token.text == "static" or staticMacros[token.text]) then
      added = added or not staticMacros[line[3].text]
      staticMacros[line[3].text] = true
    end
  end
  return added
end

--- The keys of the file's macros, typedefs, tags, enum constants and statics.
---@param tokens single.Token[]
---@param staticMacros table<string, true>
---@return table<string, true>
function names.declared(tokens, staticMacros)
  local keys = {}
  local code, directives = separate(tokens)
  findDeclarations(code, staticMacros, function(key) keys[key] = true end)
  for _, line in ipairs(directives) do
    if line[2].text == "define" then keys[line[3].text] = true end
  end
  return keys
end

--- The key of each name in the file, but for members of structs, which have a namespace of their own.
---@param tokens single.Token[]
---@return table<single.Token, string>
function names.used(tokens)
  local keys = {}
  local function note(token, cursor)
    if token.kind ~= "name" or isMember(cursor) then return end
    keys[token] = TAGGED[cursor.text(-1)] and "tag " .. token.text or token.text
  end
  local code, directives = separate(tokens)
  walk(code, note)
  for _, line in ipairs(directives) do
    if line[2].text ~= "include" and line[2].text ~= "pragma" then walk(line, note) end
    keys[line[2]] = nil
  end
  return keys
end

return names
