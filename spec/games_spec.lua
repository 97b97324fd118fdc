--- Plays one of the terminal games with the lines of `typed`, and Enter ever after. Returns all it wrote.
local function play(game, typed, argument)
  local nextLine, written = (typed .. ";"):gmatch "%s*([^;]*);", {}
  local function write(text) written[#written + 1] = text end
  local terminal = setmetatable({
    print = function(line) write((line or "") .. "\n") end,
    arg = { argument },
    io = { write = write, read = function() return nextLine() end },
  }, { __index = _G })
  local chunk = assert(loadfile("examples/" .. game .. ".lua", "t", terminal))
  if setfenv then setfenv(chunk, terminal) end
  chunk()
  return table.concat(written)
end

local function shows(screen, ...)
  local position = 1
  for _, text in ipairs { ... } do
    local _, last = screen:find(text, position, true)
    assert(last, ("%q is missing from:\n%s"):format(text, screen:sub(position, position + 2000)))
    position = last + 1
  end
end

describe("the tower defence", function()
  it(
    "is lost without towers",
    function() shows(play("tower_defence", ""), "The castle has fallen. You slew 0 of 200 creeps.") end
  )

  it("refuses a tower on a wall, off the map, in the only gap or on a creep", function()
    local screen = play("tower_defence", "9 1; 99 1; 9 3;; 2 4")
    shows(screen, "no room", "no room", "would block", ">c", "would block", "Gold 60")
    assert.not_matches("Built", screen)
  end)

  it("sends the creeps round a tower that is built while they march", function()
    local screen = play("tower_defence", ";; 17 4; 17 3")
    local before, after = screen:match "^(.-)Built(.*)$"
    assert.not_matches("c%S* 1\n", before)
    assert.matches("c%S* 1\n", after)
  end)

  it("is won by six towers round the gap, which use up the gold", function()
    local screen = play("tower_defence", "10 2; 10 4; 8 2; 7 4; 11 1; 7 1; 3 1")
    shows(screen, "Gold 0,", "Not enough gold.", "The castle stands. You slew 200 of 200 creeps.")
  end)
end)

describe("the tactics game", function()
  it(
    "shows a range that stops at water and over the stream, and goes through an ally but not onto it",
    function()
      local screen = play("tactics", "1 3; 5 1; 6 4; 6 3")
      shows(screen, "A K + + + + . . # . o . 3", "+|.", "out of range", "out of range", "out of range")
      shows(screen, "Knight moves to 6 3.")
      shows(
        play("tactics", "2 3; 2 3; 4 3"),
        "A K + + . . . . # . o . 3",
        "out of range",
        "Archer moves to 4 3."
      )
    end
  )

  it(
    "has the enemy come and strike units that stand still",
    function() shows(play("tactics", ("2 3; 1 3;"):rep(4)), "harpy moves to", "harpy hits", "orc hits") end
  )

  it(
    "is won by units that are left to advance",
    function() shows(play("tactics", ""), "Archer hits", "You win.") end
  )
end)

describe("the roguelike", function()
  it("is won by running, and shows each place only once it has been seen", function()
    local screen = play("roguelike", "")
    shows(screen, "#....@.+   ", "You open the door.", "The Ogre smashes a door.", "*", "You take the amulet")
    assert.not_matches("[*<r]", screen:match "\n(#.-)Health")
  end)

  it(
    "has the rat run off after a bite, and come back",
    function()
      shows(play("roguelike", ""), "The rat hits you.", "@r", "#...O..'......r...#", "The rat hits you.")
    end
  )

  it("is lost by waiting for the ogre, while shut doors keep the rat out", function()
    local screen = play("roguelike", (".;"):rep(20))
    shows(screen, "The Ogre hits you.", "The Ogre hits you.", "You die")
    assert.not_matches("rat hits", screen)
  end)

  it("lets the rat in once a door is open", function()
    local screen = play("roguelike", "d; d;" .. (".;"):rep(20))
    shows(screen, "You open the door.", "The rat hits you.")
  end)
end)

describe("the empires", function()
  it("explore, found cities, and join them by roads", function()
    local screen = play("empires", "")
    shows(screen, "Amber founds a city", "Basalt founds a city", "=A =a", "=b =B")
    for cities, hidden in screen:gmatch "(%d+) cities. Cells in the fog: (%d+)" do
      assert.is_true(tonumber(cities) >= 4 and tonumber(hidden) <= 2, screen)
    end
    shows(screen, "Amber: ", "Basalt: ")
  end)
end)

describe("the colony #long", function()
  it("keeps up its work from save to save", function()
    local screen, before, minutes = play("colony", "", "4"), 0, 0
    for felled, built in screen:gmatch "(%d+) trees felled, (%d+) walls built" do
      assert.is_true(felled - before >= 70 and felled / 10 - built < 4, screen)
      before, minutes = tonumber(felled), minutes + 1
    end
    assert.equal(4, minutes)
  end)
end)
