--- The bundle's init.lua: finds this machine's binary beside itself and loads it.

-- `make bundle` puts a hash of the sources here and in each binary's name and entry point, so one
-- version can never load another's copy.
local STAMP = "@STAMP@"
local COPIES = "pathfind_binaries"

local inLove = love and love.filesystem
-- LuaJIT takes Android for Linux and iOS for macOS. A thread has no love.system until it asks.
local system = inLove and (love.system or require "love.system").getOS()

if system == "Android" or system == "iOS" or inLove and not jit then
  if package.preload.pathfind then return package.preload.pathfind() end
  local advice =
    'LÖVE itself must be built with pathfind in it: see "One C file" in pathfind\'s docs/install.md.'
  local place = system == "Web" and "the web" or jit and system or system .. " without LuaJIT"
  error(("pathfind cannot load a binary on %s. %s"):format(place, advice), 0)
elseif not jit then
  error("this pathfind folder is for LÖVE and LuaJIT; for " .. _VERSION .. ", run `make` in its sources", 0)
end

-- One macOS file serves both kinds of processor.
local platform = jit.os == "OSX" and "macos" or (jit.os .. "-" .. jit.arch):lower()
local file = STAMP .. (jit.os == "Windows" and ".dll" or ".so")
local folder = debug.getinfo(1, "S").source:match "^@?(.-)[^/\\]*$"
local binary = folder .. "bin/" .. platform .. "/" .. file
local copy = COPIES .. "/" .. file

---@param cause? string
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
  local files = love.filesystem
  local contents = assert(files.read(binary))
  if files.read(copy) == contents then return end
  -- Writing over a library would crash a game that has it loaded; removing it does not.
  files.remove(copy)
  files.createDirectory(COPIES)
  local written, cause = files.write(copy, contents)
  if not written then error("pathfind cannot copy its binary to the save directory: " .. cause, 0) end
end

---@return table
local function loadCopy()
  copyOut()
  local open, cause = link(love.filesystem.getSaveDirectory() .. "/" .. copy)
  if open then return open() end

  -- Unlike package.loadlib, LÖVE's own searcher takes a Windows path with any letters in it.
  local gamesPath = love.filesystem.getCRequirePath()
  love.filesystem.setCRequirePath "??"
  local loaded, module = pcall(require, COPIES .. "." .. STAMP)
  love.filesystem.setCRequirePath(gamesPath)
  if not loaded then refuse(cause) end
  return module
end

-- A folder that was found through package.path may be outside LÖVE's file system.
if not (inLove and love.filesystem.getInfo(binary)) then
  local open, cause = link(binary)
  return (open or refuse(cause))()
end

local open = link(love.filesystem.getRealDirectory(binary) .. "/" .. binary)
if open then return open() end

-- The channel is a lock: no thread may load the copy while another writes it.
return require("love.thread").getChannel(COPIES):performAtomic(loadCopy)
