--- Joins C files and the headers that they include into one translation unit.
---
--- A name that was private to its file would now be seen by all, so it gets that file's path as a
--- suffix: `release` in binding/object.c becomes `release_in_binding_object_c`. A header's name is
--- changed only if another header declares it too.
local lexer = require "single.lexer"
local names = require "single.names"

---@class single.File
---@field tokens single.Token[]
---@field declared table<string, true>
---@field used table<single.Token, string>
---@field includes table<single.Token[], string> the path that each #include of a project file names

---@param paths string[]
---@param read fun(path: string): string
---@return table<string, single.File>
local function parse(paths, read)
  local files, staticMacros = {}, {}
  for _, path in ipairs(paths) do
    files[path] = { tokens = lexer.split(read(path)), includes = {} }
  end
  repeat
    local added = false
    for _, file in pairs(files) do
      added = names.findStaticMacros(file.tokens, staticMacros) or added
    end
  until not added

  for path, file in pairs(files) do
    file.declared, file.used = names.declared(file.tokens, staticMacros), names.used(file.tokens)
    for _, token in ipairs(file.tokens) do
      local line = token.directive
      if line and token == line[3] and line[2].text == "include" and token.kind == "literal" then
        local name = token.text:sub(2, -2)
        local beside = path:gsub("[^/]*$", "") .. name
        file.includes[line] = files[beside] and beside or files[name] and name or nil
      end
    end
  end
  return files
end

--- The paths of the file and of all that it includes, as a set.
---@param files table<string, single.File>
---@param path string
---@param found table<string, true>
---@return table<string, true>
local function reach(files, path, found)
  found[path] = true
  for _, included in pairs(files[path].includes) do
    if not found[included] then reach(files, included, found) end
  end
  return found
end

--- The keys that more than one header declares.
---@param files table<string, single.File>
---@return table<string, boolean>
local function repeatedInHeaders(files)
  local repeated = {}
  for path, file in pairs(files) do
    for key in pairs(path:find "%.h$" and file.declared or {}) do
      repeated[key] = repeated[key] ~= nil
    end
  end
  return repeated
end

--- The suffix of each key that is renamed in the .c file `unit` and its headers.
---@param files table<string, single.File>
---@param unit string
---@param repeated table<string, boolean>
---@return table<string, string>
local function suffixesIn(files, unit, repeated)
  local owners, inHeaders = {}, {}
  for path in pairs(reach(files, unit, {})) do
    if path ~= unit then
      for key in pairs(files[path].declared) do
        inHeaders[key] = true
        -- Two headers of one unit can share a key by repeating a typedef. Either may own it.
        if repeated[key] and (not owners[key] or path < owners[key]) then owners[key] = path end
      end
      for _, key in pairs(files[path].used) do
        if key:find "^tag " then inHeaders[key] = true end
      end
    end
  end
  for key in pairs(files[unit].declared) do
    if not inHeaders[key] then owners[key] = unit end
  end

  local suffixes = {}
  for key, owner in pairs(owners) do
    suffixes[key] = "_in_" .. owner:gsub("%W", "_")
  end
  return suffixes
end

local NESTING = { ["if"] = 1, ifdef = 1, ifndef = 1, endif = -1 }

---@param paths string[] the .c and .h files, as an #include names them; other includes are kept
---@param read fun(path: string): string
---@return string
return function(paths, read)
  local files = parse(paths, read)
  local repeated = repeatedInHeaders(files)
  local output, written = {}, {}

  ---@param path string
  ---@param suffixes table<string, string>
  ---@param conditional boolean whether an #if may skip this copy, so that a later one is needed
  local function write(path, suffixes, conditional)
    local file = files[path]
    local depth = path:find "%.h$" and -1 or 0 -- a header's guard is no condition
    written[path] = true
    output[#output + 1] = ("/* ==== %s ==== */\n"):format(path)
    for _, token in ipairs(file.tokens) do
      local line = token.directive
      local included = file.includes[line]
      if not included then
        output[#output + 1] = token.text .. (suffixes[file.used[token]] or "")
        if line and token == line[2] then depth = depth + (NESTING[token.text] or 0) end
      elseif line and token == line[1] and not written[included] then
        write(included, suffixes, conditional or depth > 0)
      end
    end
    output[#output + 1] = "\n"
    written[path] = not conditional
  end

  for _, path in ipairs(paths) do
    if path:find "%.c$" then write(path, suffixesIn(files, path, repeated), false) end
  end
  return table.concat(output)
end
