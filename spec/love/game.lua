-- Starts a LÖVE game on a display of its own, and drives it through spec/love/remote.lua.

local Game = {}
Game.__index = Game

local compile = rawget(_G, "loadstring") or load

local function quote(text) return "'" .. text:gsub("'", "'\\''") .. "'" end

local function shell(command)
  local pipe = assert(io.popen(command))
  local output = pipe:read("*a")
  pipe:close()
  return (output:gsub("\n$", ""))
end

Game.read = require "spec.support.read_file"

-- The ```lua blocks of a page that are whole LÖVE programs.
function Game.programsIn(page)
  local programs = {}
  for block in Game.read(page):gmatch("```lua\n(%-%- main%.lua\n.-)```") do
    programs[#programs + 1] = block
  end
  return programs
end

function Game:write(name, text, mode)
  local file = assert(io.open(self.folder .. "/" .. name, mode or "wb"))
  file:write(text)
  file:close()
end

function Game:receive()
  local output = {}
  for line in self.pipe:lines() do
    if line:find("^reply ") then
      local reply = assert(compile("return " .. line:sub(7)))()
      if not reply.ok then error(reply[1], 0) end
      return (rawget(table, "unpack") or rawget(_G, "unpack"))(reply, 1, reply.count)
    end
    output[#output + 1] = line
  end
  error("LÖVE ended early:\n" .. table.concat(output, "\n"), 0)
end

-- `source` is a game's folder, or its files by name.
function Game.start(source)
  local game, checkout = setmetatable({ folder = shell("mktemp -d") }, Game), shell("pwd")
  local folder = quote(game.folder)
  if type(source) == "string" then
    shell(("cp -R %s/. %s"):format(quote(source), folder))
  else
    for name, text in pairs(source) do
      game:write(name, text)
    end
  end
  game:write("remote.lua", Game.read("spec/love/remote.lua"))
  game:write("main.lua", 'require "remote" ' .. Game.read(game.folder .. "/main.lua"))
  game:write("commands", "")
  game.pipe = assert(io.popen(table.concat({
    "cd " .. folder .. " &&",
    "LUA_PATH=" .. quote(checkout .. "/lua/?.lua"),
    "LUA_CPATH=" .. quote(os.getenv("PATHFIND_LOVE_CPATH") or checkout .. "/build/luajit/?.so"),
    "XDG_DATA_HOME=" .. folder,
    "ALSOFT_DRIVERS=null SDL_VIDEODRIVER=x11",
    "xvfb-run -a -s '-screen 0 1280x800x24' timeout -s KILL 900 love " .. folder .. " 2>&1",
  }, " ")))
  local ok, problem = pcall(game.receive, game)
  if not ok then
    game:stop()
    error(problem, 0)
  end
  return game
end

function Game:stop()
  self:write("commands", "nil\n", "ab")
  self.pipe:close()
  shell("rm -rf " .. quote(self.folder))
end

-- Runs Lua in the game. Its globals last from call to call.
function Game:run(code)
  self:write("commands", ("%q"):format(code):gsub("\n", "n") .. "\n", "ab")
  return self:receive()
end

function Game:get(expression) return self:run("return " .. expression) end

function Game:frames(count) self:run(("remote.frames(%d)"):format(count)) end

function Game:await(condition)
  self:run(("remote.updateUntil(function() return %s end, 10000)"):format(condition))
end

function Game:key(name) self:run(("remote.input('key %s', 'keyreleased')"):format(name)) end

-- A place is an expression that gives a pixel.
function Game:moveTo(place) self:run(("remote.moveMouse(%s)"):format(place)) end

function Game:drag(places, button)
  self:moveTo(places[1])
  self:run(("remote.input('mousedown %d', 'mousepressed')"):format(button or 1))
  for i = 2, #places do
    self:moveTo(places[i])
  end
  self:run(("remote.input('mouseup %d', 'mousereleased')"):format(button or 1))
end

function Game:click(place, button) self:drag({ place }, button) end

-- Red, green and blue on screen, from 0 to 1.
function Game:colorAt(place)
  local red, green, blue = self:get(("remote.screenshot():getPixel(%s)"):format(place))
  return { red, green, blue }
end

return Game
