local drawn = require "spec.support.drawn"
local envelope = require "spec.support.envelope"
local game = require "spec.support.saved_game"
local pathfind = require "pathfind"

local function copied(objects) return pathfind.load(pathfind.save(objects)) end

describe("a save", function()
  it("keeps string and number keys, and the same object under two", function()
    local grid = pathfind.grid(3, 2)
    local loaded = copied { grid, [2.5] = grid, [-7] = grid, ["a\0b"] = grid }
    assert.same({ 3, 2 }, { loaded[1]:getDimensions() })
    assert.is_true(loaded[1] ~= grid and loaded[2.5] == loaded[1] and loaded[-7] == loaded["a\0b"])
    assert.same({}, copied {})
  end)

  it("has objects share a map as they did, and no more", function()
    local grid, other = drawn.grid "...", drawn.grid "..."
    local loaded = copied { grid, grid:profile { size = 1 }, pathfind.field(grid, { { 3, 1 } }), other }
    loaded[1]:set(2, 1, "~")
    assert.same({ 5, 6, 1 }, { loaded[2]:getCost(2, 1), loaded[3]:getCost(1, 1), loaded[4]:getCost(2, 1) })
    assert.equal(1, grid:getCost(2, 1))
  end)

  it("brings along a unit's crowd, quarry and field", function()
    local grid = pathfind.grid(9, 3)
    local crowd, dog = pathfind.crowd(grid), pathfind.agent(grid, 1, 3)
    local cat = crowd:agent(1, 1)
    crowd:agent(5, 1).data = crowd
    cat.data = crowd
    cat:setTarget(pathfind.field(grid, { { 9, 1 } }))
    dog:setTarget(cat)
    dog = copied({ dog })[1]
    cat = dog:getTarget()
    assert.same({ 2, 8 }, { #cat.data, cat:getTarget():getCost(1, 1) })
    assert.equal(cat, cat.data:at(1, 1))
  end)

  it("keeps tiles and data as they were, whatever their type", function()
    local tiles = { { "1", 1, 1.5, true, false, "\0\255", -2 ^ 53, math.huge } }
    local agent = pathfind.agent(pathfind.grid(tiles, { costs = function() return 1 end }), 1, 1)
    for _, data in ipairs { 3, 3.5, 2 ^ 53, -1 / 0, -0.0, "", "é\r\n", false, rawget(math, "maxinteger") } do
      agent.data = data
      assert.equal(tostring(data), tostring(copied({ agent })[1].data))
    end
    agent.data = 0 / 0
    local loaded = copied { agent, pathfind.grid(tiles, { costs = function() return 1 end }) }
    assert.is_true(loaded[1].data ~= loaded[1].data)
    for x, tile in ipairs(tiles[1]) do
      assert.equal(tile, loaded[2]:get(x, 1))
    end
  end)

  it("goes on pricing new tiles as each profile did", function()
    local grid = pathfind.grid({ ".." }, { costs = { ["."] = 1, mud = 3, ice = 2 } })
    local boat = grid:profile { costs = function(tile) return tile == "mud" and 0.5 or nil end }
    local raft =
      boat:profile { costs = { ice = 7 }, stepCosts = function(from) return from == "ice" and 9 or nil end }
    local loaded = copied { grid, raft, pathfind.agent(boat, 1, 1, { terrainSpeed = true }) }
    collectgarbage()
    loaded[1]:set(2, 1, "mud")
    assert.same({ 3, 0.5 }, { loaded[1]:getCost(2, 1), loaded[2]:getCost(2, 1) })
    loaded[3]:setTarget(2, 1)
    assert.equal("arrived", (loaded[3]:update(0.5)))
    loaded[1]:set(1, 1, "ice")
    assert.same({ 7, 9 }, { loaded[2]:getCost(1, 1), pathfind.astar(loaded[2], 1, 1, 2, 1).cost })
  end)

  it("holds what was made from a grid that has been released", function()
    local grid = pathfind.grid({ ".#." }, { costs = { ["."] = 1, ["#"] = false, rope = 2 } })
    grid:link(1, 1, 3, 1, { tile = "rope" })
    local path, agent, field =
      pathfind.astar(grid, 1, 1, 3, 1), pathfind.agent(grid, 1, 1), pathfind.field(grid, { { 3, 1 } })
    agent:setTarget(field)
    grid:release()
    field:release()
    assert.equal("rope", copied({ path })[1]:getLink(2))
    local loaded = copied { path, agent }
    assert.same({ "arrived", 3 }, { loaded[2]:update(2), loaded[2].x })
    assert.equal("pathfind.field (released)", tostring(loaded[2]:getTarget()))
    drawn.raises({ "released" }, loaded[1].smooth, loaded[1])
  end)

  it("keeps the long search of a smooth agent that minds bends", function()
    local grid = pathfind.grid(400, 400, { diagonal = true })
    local agent = pathfind.agent(grid, 1, 1, { smooth = true, bendCost = 2, speed = 3.7 })
    agent:setTarget(400, 90)
    agent:update(0.5)
    grid:fill(200, 1, 1, 390, "#")
    agent:update(1 / 60)
    local copy = copied({ agent })[1]
    assert.equal(1, agent.plans)
    for _ = 1, 200 do
      agent:update(1 / 60)
      copy:update(1 / 60)
    end
    assert.same({ agent.x, agent.y, 2 }, { copy.x, copy.y, copy.plans })
  end)

  it("has the same bytes for the same game", function()
    local kind = { side = 12, varied = 0.1, units = 12 }
    local one, other = game.new(3, kind), game.new(3, kind)
    for turn = 1, 40 do
      game.play(one, turn)
      game.play(other, turn)
    end
    assert.is_true(pathfind.save(one) == pathfind.save(other))
  end)

  it("holds a chain of 20,000 chasers #long", function()
    local grid = pathfind.grid(2, 1)
    local last = pathfind.agent(grid, 1, 1)
    for _ = 1, 20000 do
      local chaser = pathfind.agent(grid, 1, 1)
      chaser:setTarget(last)
      last = chaser
    end
    local count = 0
    last = copied({ last })[1]
    while last:getTarget() do
      count, last = count + 1, last:getTarget()
    end
    assert.equal(20000, count)
  end)

  it("takes a bit a cell for two tiles", function()
    local grid = pathfind.grid(256, 256)
    grid:fill(9, 9, 99, 99, 1)
    assert.is_true(#pathfind.save { grid } < 256 * 256 / 8 + 200)
  end)
end)

describe("pathfind.save raises", function()
  local grid = pathfind.grid(3, 3)

  it("on anything but a table of live objects", function()
    drawn.raises({ "objects must be a table", "pathfind.grid" }, pathfind.save, grid)
    drawn.raises({ 'objects["score"]', "got 7" }, pathfind.save, { score = 7 })
    drawn.raises({ "objects[1]", "a table" }, pathfind.save, { { grid } })
    drawn.raises({ "key", "true" }, pathfind.save, { [true] = grid })
    drawn.raises({ "no options" }, pathfind.save, { grid }, {})
    local field = pathfind.field(grid, {})
    field:release()
    drawn.raises({ "field has been released" }, pathfind.save, { field })
  end)
end)

describe("a file's size, as love.filesystem.read adds it,", function()
  it("does no harm to pathfind.load or pathfind.grid", function()
    local bytes = pathfind.save { pathfind.grid(".#\n..", 5) }
    assert.equal("#", pathfind.load(bytes, #bytes)[1]:get(2, 1))
    drawn.raises({ "options", "got 4" }, pathfind.grid, ".#\n..", 4)
  end)
end)

describe("pathfind.load raises", function()
  local agent = pathfind.agent(pathfind.grid({ "..", ".." }, { costs = string.len }), 1, 1)
  agent.data = {}
  local bytes, values = pathfind.save { agent }

  it("and names a value that is missing or wrong", function()
    drawn.raises({ "values[1]", "costs function" }, pathfind.load, bytes)
    drawn.raises({ "values[2]", "agent's data" }, pathfind.load, bytes, { string.len })
    drawn.raises({ "values[1] must be a costs function", "table" }, pathfind.load, bytes, { {}, {} })
    drawn.raises({ "values must be", "got 9" }, pathfind.load, bytes, 9)
  end)

  it("on what is not a save", function()
    drawn.raises({ "bytes must be a string" }, pathfind.load, nil)
    drawn.raises({ "not a save" }, pathfind.load, "game.sav")
  end)

  it("wherever a save is cut off", function()
    for length = 0, #bytes - 1 do
      drawn.raises({ "cut off" }, pathfind.load, bytes:sub(1, length), values)
    end
  end)

  it("wherever a save is damaged", function()
    for i = 1, #bytes do
      local changed = bytes:sub(1, i - 1) .. string.char((bytes:byte(i) + i) % 255 + 1) .. bytes:sub(i + 1)
      if changed ~= bytes then drawn.raises({ "damaged" }, pathfind.load, changed, values) end
    end
    drawn.raises({ "damaged" }, pathfind.load, bytes .. "\n", values)
    drawn.raises({ "damaged", "binary" }, pathfind.load, bytes:gsub("\n", "\r\n"), values)
    drawn.raises({ "damaged", "binary" }, pathfind.load, bytes:gsub("\r\n", "\n"), values)
  end)

  it("on content that ends early behind right checksums", function()
    local facts, progress = envelope.open(bytes)
    assert.is_true(bytes == envelope.seal(facts, progress))
    for length = 0, #facts + #progress - 1 do
      local forged = length < #facts and envelope.seal(facts:sub(1, length), progress)
        or envelope.seal(facts, progress:sub(1, length - #facts))
      drawn.raises({ "damaged" }, pathfind.load, forged, values)
    end
  end)

  it(
    "on a newer format",
    function()
      drawn.raises({ "newer" }, pathfind.load, envelope.seal("\2 of what it holds, nothing is known", ""))
    end
  )
end)

it("a search ends although a forged save has the landmarks of another map", function()
  local open, walled = pathfind.grid(30, 30), pathfind.grid(30, 30)
  open:fill(2, 30, 1, 1, 1)
  walled:fill(2, 1, 1, 29, 1)
  walled:prepare()
  local facts = envelope.open(pathfind.save { open })
  local _, progress = envelope.open(pathfind.save { walled })
  local grid = pathfind.load(envelope.seal(facts, progress))[1]
  assert.same({ nil, "limit" }, { pathfind.astar(grid, 1, 1, 30, 1, { maxCost = 5, closest = true }) })
end)

describe("a save from another release", function()
  local function whereabouts(objects)
    local seen = { objects.grid:render(), #objects.crowd, objects.swarm and #objects.swarm }
    for _, unit in ipairs(objects) do
      local link = unit:getLink()
      seen[#seen + 1] = { unit.x, unit.y, unit.speed, unit.team, unit.pinned, link, (unit:getCell()) }
      seen[#seen + 1] = type(unit:getTarget()) == "number" and { unit:getTarget() }
    end
    return seen
  end

  it("has every map, position and target, and can be played on #long", function()
    for seed = 1, 8 do
      local objects = game.new(seed, { side = 14, varied = 0.1, units = 24 })
      for turn = 1, 60 do
        game.play(objects, seed * 1000 + turn)
        if turn % 20 == 0 then
          game.play(objects, turn, "frames")
          local bytes, values = pathfind.save(objects)
          local loaded = pathfind.load(envelope.fromAnotherRelease(bytes), values)
          assert.same(whereabouts(objects), whereabouts(loaded))
          objects = loaded
        end
      end
    end
  end)
end)

describe("grid:clone", function()
  it("copies all that is on a map, and shares none of it", function()
    local grid = drawn.grid(".~.. / ..#. / ....", { diagonal = true, cellSize = 8 })
    grid:setBlocked(1, 2, true)
    grid:setPenalty(2, 2, 1.5)
    grid:cut(3, 1, 4, 1)
    grid:link(1, 1, 4, 3, { tile = "~", length = 2, oneWay = true })
    grid:setEdge(2, 3, 3, 3, "~")
    local function costs(on) return drawn.costs(on, pathfind.field(on, { { 4, 1 } })) end
    local copy, before = grid:clone(), costs(grid)
    assert.same({ before, grid:getLayout() }, { costs(copy), copy:getLayout() })
    copy:setCosts { ["~"] = 1 }
    copy:set(1, 1, "=")
    assert.equal(before, costs(grid))
    grid:release()
    assert.equal(0.1, copy:getCost(1, 1))
  end)

  it("makes a profile of the new map from a profile", function()
    local boat = drawn.grid("..~"):profile { costs = function(tile) return tile == "~" end }
    local copy = boat:clone()
    copy:set(1, 1, "=")
    assert.same({ "##.", "pathfind.grid (3x1, 4-way, profile)" }, { drawn.walls(copy), tostring(copy) })
  end)
end)
