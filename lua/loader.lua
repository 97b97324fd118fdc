--- The bundle's init.lua: finds this machine's binary beside itself and loads it.

-- `make bundle` puts a hash of the sources here and in each binary's name and entry point, so one
-- version can never load another's copy.
local STAMP = "@STAMP@"
local COPIES = "pathfind_binaries"

if not jit then
  error("this pathfind folder is for LÖVE and LuaJIT; for " .. _VERSION .. ", run `make` in its sources", 0)
end

local platform = (jit.os .. "-" .. jit.arch):lower()
local file = STAMP .. (jit.os == "Windows" and ".dll" or ".so")
local folder = debug.getinfo(1, "S").source:match "^@?(.-)[^/\\]*$"
local binary = folder .. "bin/" .. platform .. "/" .. file

---@param cause string
local function refuse(cause)
  local advice = "To build one, run `make bundle PLATFORMS=native` in pathfind's sources on such a "
    .. "machine, and use the folder in the zip that it makes."
  error(("pathfind has no binary that runs on %s (%s). %s"):format(platform, cause, advice), 0)
end

---@param path string
---@return function? open
---@return string? cause
local function link(path) return package.loadlib(path, "luaopen_" .. COPIES .. "_" .. STAMP) end

--- No system loads a library from inside an archive, so it goes to the save directory first.
local function copyOut()
  local files, copy = love.filesystem, COPIES .. "/" .. file
  local contents = assert(files.read(binary))
  if files.read(copy) == contents then return end
  -- Writing over a library would crash a game that has it loaded; removing it does not.
  files.remove(copy)
  files.createDirectory(COPIES)
  local written, cause = files.write(copy, contents)
  if not written then error("pathfind cannot copy its binary to the save directory: " .. cause, 0) end
end

if not (love and love.filesystem) then
  local open, cause = link(binary)
  return (open or refuse(tostring(cause)))()
end

if not love.filesystem.getInfo(binary) then refuse(binary .. " is missing") end
local open = link(love.filesystem.getRealDirectory(binary) .. "/" .. binary)
if open then return open() end

-- The channel is a lock: no thread may load the copy while another writes it.
require("love.thread").getChannel(COPIES):performAtomic(copyOut)
-- Unlike package.loadlib, LÖVE's own searcher takes a Windows path with any letters in it.
local loaded, module = pcall(require, COPIES .. "." .. STAMP)
if loaded then return module end
refuse(select(2, link(love.filesystem.getSaveDirectory() .. "/" .. COPIES .. "/" .. file)) or module)
