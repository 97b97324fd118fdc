local pathfind = require "pathfind"
local read = require "spec.support.read_file"

local pages = {}
do
  local listing = assert(io.popen "ls *.md docs/*.md")
  for name in listing:lines() do
    local page = { name = name, text = read(name), blocks = {} }
    for start, code in page.text:gmatch "()```lua\n(.-)```" do
      local _, linesBefore = page.text:sub(1, start):gsub("\n", "")
      table.insert(page.blocks, { code = code, line = linesBefore + 1 })
    end
    page.prose = page.text:gsub("```.-```", "")
    pages[#pages + 1] = page
  end
  listing:close()
end

local function words(text) return (text:gsub("%s+", " "):match "^ ?(.-) ?$") end

-- Runs a block with globals of its own, and returns what it printed.
local function run(block, pageName)
  local printed = {}
  local function capture(...)
    for i = 1, select("#", ...) do
      printed[#printed + 1] = tostring((select(i, ...)))
    end
  end
  local globals = setmetatable({ print = capture }, { __index = _G })
  local source, name = ("\n"):rep(block.line) .. block.code, "@" .. pageName
  local chunk = setfenv and setfenv(assert(loadstring(source, name)), globals)
    or assert(load(source, name, "t", globals))
  chunk()
  return words(table.concat(printed, " "))
end

describe("the manual's example in", function()
  for _, page in ipairs(pages) do
    for _, block in ipairs(page.blocks) do
      -- Programs for LÖVE have specs of their own.
      if not block.code:find "^%-%- main%.lua" then
        it(("%s, line %d, runs and prints what it says"):format(page.name, block.line), function()
          local printed, promised = run(block, page.name), {}
          for text in block.code:gmatch "%-%->([^\n]*)" do
            promised[#promised + 1] = text
          end
          if #promised > 0 then assert.equal(words(table.concat(promised, " ")), printed) end
        end)
      end
    end
  end
end)

describe("the manual", function()
  local function anchorsOf(text)
    local anchors = {}
    for heading in text:gsub("```.-```", ""):gmatch "\n#+ ([^\n]+)" do
      anchors[heading:lower():gsub("[^%w %-]", ""):gsub(" ", "-")] = true
    end
    return anchors
  end

  it("links only to pages and headings that exist", function()
    for _, page in ipairs(pages) do
      for target, anchor in page.prose:gmatch "%]%(([^:#)]*)#?([^:)]*)%)" do
        local name = target == "" and page.name or page.name:gsub("[^/]*$", "") .. target
        assert(io.open(name), page.name .. " links to a missing " .. name):close()
        assert(anchor == "" or anchorsOf(read(name))[anchor], page.name .. " links to #" .. anchor)
      end
    end
  end)
end)

describe("every public name", function()
  local types = read "lua/pathfind/types.lua"
  local grid = pathfind.grid(3, 3)
  local crowd = pathfind.crowd(grid)
  local swarm = pathfind.swarm(grid)
  local objects = {
    Grid = grid,
    Path = pathfind.astar(grid, 1, 1, 3, 3),
    Route = pathfind.route(grid, 1, 1, 2, 2),
    Search = pathfind.search(grid, 1, 1, 3, 3),
    Field = pathfind.field(grid, { { 1, 1 } }),
    Range = pathfind.range(grid, 1, 1, 2),
    Set = pathfind.cells(grid),
    Agent = crowd:agent(1, 1),
    Crowd = crowd,
    Mover = swarm:mover(1, 1),
    Swarm = swarm,
  }
  objects.Agent.data, objects.Mover.data = "something", "something"

  local prose, examples = "", ""
  for _, page in ipairs(pages) do
    if page.name ~= "docs/jumper.md" then prose = prose .. page.prose end
    for _, block in ipairs(page.blocks) do
      examples = examples .. block.code
    end
  end

  -- An entry is a heading or a code span. A page about one type may leave the owner out.
  local function hasEntry(owner, name)
    local ending = name .. "%f[^%w]"
    if prose:find("[`#][^`\n]-" .. owner:lower() .. "[:.]" .. ending) then return true end
    for _, page in ipairs(pages) do
      if page.name == "docs/" .. owner:lower() .. "s.md" then return page.prose:find("`" .. ending) end
    end
  end

  local function sortedKeys(table_, wanted)
    local keys = {}
    for key, value in pairs(table_) do
      if not wanted or type(value) == wanted then keys[#keys + 1] = key end
    end
    table.sort(keys)
    return keys
  end

  local function declaredFunctions(owner)
    local names = {}
    for name in types:gmatch("\nfunction " .. owner .. "[:.](%w+)") do
      names[name] = true
    end
    return sortedKeys(names)
  end

  -- With those of the classes that it extends.
  local function declaredFields(class, names)
    local parents, body = (types .. "\n"):match("\n%-%-%-@class " .. class .. "%f[:\n]([^\n]*)(.-)\n\n")
    for name in body:gmatch "@field (%w+)" do
      names[name] = true
    end
    for parent in parents:gmatch "[%w.]+" do
      declaredFields(parent, names)
    end
    return names
  end

  local function checkOwner(owner, object, functions, class)
    it("of " .. owner .. " has a type, an entry and an example", function()
      assert.same(sortedKeys(functions, "function"), declaredFunctions(owner))
      for _, name in ipairs(declaredFunctions(owner)) do
        assert(hasEntry(owner, name), "no entry for " .. name)
        assert(examples:find("[:.]" .. name .. "%f[^%w]"), "no example of " .. name)
      end
      for name in pairs(declaredFields(class, {})) do
        assert(object[name] ~= nil, "no such member: " .. name)
        assert(hasEntry(owner, name), "no entry for " .. name)
      end
    end)
  end

  checkOwner("pathfind", pathfind, pathfind, "pathfind")
  for _, owner in ipairs(sortedKeys(objects)) do
    checkOwner(owner, objects[owner], getmetatable(objects[owner]).methods, "pathfind." .. owner)
  end

  -- Members cannot be listed from Lua, so they are read from where the binding looks them up.
  for _, owner in ipairs { "Path", "Route", "Search", "Agent", "Mover" } do
    it("among the members of " .. owner .. " has a type", function()
      local members, source = {}, read("src/binding/" .. owner:lower() .. ".c")
      if source:find "pfl_push_unit_member" then source = source .. read "src/binding/unit.c" end
      for name in source:gmatch 'pfl_is_name%(L, 2, "(%w+)"%)' do
        members[name] = true
      end
      assert.same(members, declaredFields("pathfind." .. owner, {}))
    end)
  end

  for _, helper in ipairs { "mapfile", "tiled", "ldtk", "draw" } do
    it("of pathfind." .. helper .. " has an entry and an example", function()
      for _, name in ipairs(sortedKeys(require("pathfind." .. helper), "function")) do
        assert(hasEntry(helper, name), "no entry for " .. name)
        assert(examples:find("%." .. name .. "%f[^%w]"), "no example of " .. name)
      end
    end)
  end

  local takers = {
    GridOptions = function(options) return pathfind.grid(1, 1, options) end,
    ProfileOptions = function(options) return grid:profile(options) end,
    PathOptions = function(options) return pathfind.astar(grid, 1, 1, 1, 1, options) end,
    SearchOptions = function(options) return pathfind.search(grid, 1, 1, 1, 1, options) end,
    FieldOptions = function(options) return pathfind.field(grid, {}, options) end,
    NearestOptions = function(options) return pathfind.nearest(grid, 1, 1, {}, options) end,
    NearbyOptions = function(options) return pathfind.nearby(grid, 1, 1, options) end,
    ReachOptions = function(options) return grid:isReachable(1, 1, 1, 1, options) end,
    ViewOptions = function(options) return pathfind.view(grid, 1, 1, 1, options) end,
    RangeOptions = function(options) return pathfind.range(grid, 1, 1, 1, options) end,
    TargetOptions = function(options) return pathfind.agent(grid, 1, 1):setTarget(1, 1, options) end,
    AgentOptions = function(options) return pathfind.agent(grid, 1, 1, options) end,
    MoverTargetOptions = function(options) return objects.Mover:setTarget(1, 1, options) end,
    MoverOptions = function(options) return pathfind.mover(grid, 1, 1, options) end,
    SwarmMoverOptions = function(options) return swarm:mover(1, 1, options) end,
    CrowdAgentOptions = function(options) return crowd:agent(2, 2, options) end,
  }
  for _, class in ipairs(sortedKeys(takers)) do
    it("among the " .. class .. " has a type and an entry", function()
      -- The error for an unknown option lists the known ones.
      local _, message = pcall(takers[class], { [true] = true })
      local accepted = {}
      for name in message:gmatch '"(%w+)"' do
        accepted[name] = true
        assert(prose:find("`" .. name .. "%f[^%w]"), "no entry for " .. name)
      end
      assert.same(accepted, declaredFields("pathfind." .. class, {}))
    end)
  end
end)
