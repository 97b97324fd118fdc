local Scene = require "spec.support.crowds"
local pathfind = require "pathfind"

local RULES = { ["4-way"] = {}, ["8-way"] = { diagonal = true }, hexagons = { hex = "odd-r" } }
local PACES = {
  ["whole ticks"] = { dt = 1, speeds = { 1 } },
  ["turns"] = { dt = "step", speeds = { 1, 3 } },
  ["frames and mixed speeds"] = { dt = 0.13, speeds = { 1, 1.7, 2.9 } },
}

local function scenes(rules, dt, speeds)
  local added = 0
  local function add(scene, x, y, home, options)
    added, options = added + 1, options or {}
    options.speed = speeds[added % #speeds + 1]
    return assert(scene:add(x, y, home, options))
  end
  before_each(function() added = 0 end)

  local function endsWell(scene, time)
    scene:settle(dt, time)
    assert.equal(0, scene:strays())
  end

  it("two pass in a corridor by its side pocket", function()
    for pocket = 2, 10 do
      local scene = Scene.new({ "...........", "###########" }, rules)
      scene.grid:set(pocket, 2, ".")
      add(scene, 1, 1, { 11, 1 })
      add(scene, 11, 1, { 1, 1 })
      endsWell(scene, 60)
    end
  end)

  it("one leaves a dead end past another", function()
    for _, goesIn in ipairs { true, false } do
      local scene = Scene.new({ "...######", ".........", "...######" }, rules)
      add(scene, 9, 2, { 1, 2 })
      add(scene, 6, 2, goesIn and { 9, 2 } or nil)
      endsWell(scene, 60)
    end
  end)

  it("two groups of 50 trade rooms through one door", function()
    local scene = Scene.open(21, 10, rules)
    scene.grid:fill(11, 1, 1, 10, "#")
    scene.grid:set(11, 5, ".")
    for y = 1, 10 do
      for x = 1, 5 do
        add(scene, x, y, { 22 - x, y })
        add(scene, 22 - x, y, { x, y })
      end
    end
    endsWell(scene, 800)
  end)

  it("one crosses a line of idlers, which go back", function()
    local scene = Scene.open(5, 5, rules)
    for y = 1, 5 do
      add(scene, 3, y)
    end
    add(scene, 1, 3, { 5, 3 })
    endsWell(scene, 15)
    assert.equal("idle", scene.crowd:at(3, 3).state)
  end)

  it("one goes round pinned ones, is blocked by a full line, and passes when one lets go", function()
    local scene = Scene.open(5, 5, rules)
    for y = 1, 4 do
      add(scene, 3, y, nil, { pinned = true })
    end
    local walker = add(scene, 1, 1, { 5, 1 })
    endsWell(scene, 15)
    assert.is_true(walker:setTarget(1, 1))
    add(scene, 3, 5, nil, { pinned = true })
    scene:settle(dt, 15)
    assert.equal("blocked", walker.state)
    scene.crowd:at(3, 2).pinned = false
    scene.homes[walker] = { 1, 1 }
    endsWell(scene, 20)
  end)

  for _, way in ipairs { "cell", "field" } do
    it("200 sent to one " .. way .. " pack round it", function()
      local scene = Scene.open(50, 30, rules)
      local target = way == "field" and pathfind.field(scene.grid, { { 35, 15 } }) or { 35, 15 }
      for i = 0, 199 do
        add(scene, i % 10 + 1, math.floor(i / 10) + 1):setTarget(target)
      end
      scene:settle(dt, 250)
      local centreX, centreY = scene.grid:toWorld(35, 15)
      for y = 1, 30 do
        for x = 1, 50 do
          local worldX, worldY = scene.grid:toWorld(x, y)
          local distance = math.sqrt((worldX - centreX) ^ 2 + (worldY - centreY) ^ 2)
          local agent = scene.crowd:at(x, y)
          if distance < 6.5 or distance > 9.5 then assert.equal(distance < 6.5, agent ~= nil) end
          if agent then assert.same({ "arrived", distance > 0 }, { agent.state, agent.partial }) end
        end
      end
    end)
  end

  it("a swap that cannot be made ends in a standstill", function()
    local scene = Scene.new({ "......." }, rules)
    add(scene, 2, 1, { 6, 1 })
    add(scene, 6, 1, { 2, 1 })
    scene:settle(dt, 150)
  end)

  it("an idler that cannot get back stays where it was pushed", function()
    local scene = Scene.new({ "......." }, rules)
    local walker, idler = add(scene, 1, 1, { 5, 1 }), add(scene, 3, 1)
    scene:settle(dt, 150)
    assert.same({ 5, "arrived", "idle" }, { walker.x, walker.state, idler.state })
  end)

  if rules.hex then return end

  for _, sizes in ipairs { { 2, 2 }, { 3, 2 }, { 2, 1 } } do
    local large, other = { size = sizes[1] }, { size = sizes[2] }
    local function corridor(left, width)
      local scene = Scene.open(24, 8, rules)
      scene.grid:fill(1, 4, 24, 5, "#")
      scene.grid:fill(1, 1, 24, 3 - math.min(sizes[1] + sizes[2] - 1, 3), "#")
      scene.grid:fill(left, 4, width, 5, ".")
      return scene
    end

    it(("units of size %d and %d pass in a corridor by its pocket"):format(sizes[1], sizes[2]), function()
      for _, pocket in ipairs { 4, 18 } do
        local scene = corridor(pocket, sizes[1])
        add(scene, 1, 4 - sizes[1], { 25 - sizes[1], 4 - sizes[1] }, large)
        add(scene, 25 - sizes[2], 4 - sizes[2], { 1, 4 - sizes[2] }, other)
        endsWell(scene, 80)
      end
    end)

    it(("one of size %d gets past one of size %d in a dead end"):format(sizes[1], sizes[2]), function()
      local scene = corridor(1, 10)
      add(scene, 1, 4 - sizes[1], { 25 - sizes[1], 4 - sizes[1] }, large)
      add(scene, 17, 4 - sizes[2], { 17, 4 - sizes[2] }, other)
      endsWell(scene, 90)
    end)
  end

  it("large units pass each other and a block of idlers", function()
    local scene = Scene.open(20, 9, rules)
    add(scene, 1, 4, { 18, 4 }, { size = 3 })
    add(scene, 18, 4, { 1, 4 }, { size = 2 })
    for y = 3, 7 do
      add(scene, 9, y)
      add(scene, 10, y)
    end
    endsWell(scene, 100)
  end)
end

for ruleName, rules in pairs(RULES) do
  for paceName, pace in pairs(PACES) do
    describe(
      ("#long a crowd on %s, in %s:"):format(ruleName, paceName),
      function() scenes(rules, pace.dt, pace.speeds) end
    )
  end
end
