-- Finds the levels that the options ask for, and where each lies.

local root = (...):gsub("%.ldtk%.levels$", "")
local check = require(root .. ".ldtk.check")

local levels = {}

---@class pathfind.ldtk.Level
---@field source table as the project or the caller has it
---@field label string names it in a message
---@field x number its top left corner, in the grid's pixels
---@field y number

---@class pathfind.ldtk.Entry a level as the project lists it
---@field source table
---@field world table

---@param level table
---@return string
local function labelOf(level) return "level " .. check.show(level.identifier) end

---@param list table[] worlds or levels
---@return string
local function identifiers(list)
  local names = {}
  for i = 1, math.min(#list, 20) do
    names[i] = tostring((list[i].source or list[i]).identifier)
  end
  return check.showAll(names) .. (#list > #names and (" and %d more"):format(#list - #names) or "")
end

---A project with one world keeps that world's fields in itself.
---@param project table
---@param name any the option `world`
---@return table[] worlds the one of that name, or all
local function worldsOf(project, name)
  local worlds = check.list(project, "worlds", "the project")
  if name == nil then return #worlds > 0 and worlds or { project } end
  for _, world in ipairs(worlds) do
    if world.identifier == name or world.iid == name then return { world } end
  end
  check.fail("options.world: the project has no world %s; it has %s", check.show(name), identifiers(worlds))
  return {}
end

---@param worlds table[]
---@return pathfind.ldtk.Entry[] entries
---@return table<string, pathfind.ldtk.Entry|false> index by identifier and iid; false where several share one
local function entriesOf(worlds)
  local entries, index = {}, {}
  for _, world in ipairs(worlds) do
    for _, source in ipairs(check.list(world, "levels", "the project")) do
      local entry = { source = source, world = world }
      entries[#entries + 1] = entry
      for _, key in ipairs { "identifier", "iid" } do
        local name = check.text(source[key])
        if name then index[name] = index[name] == nil and entry end
      end
    end
  end
  if #entries == 0 then check.fail("the project has no levels") end
  return entries, index
end

---@param entries pathfind.ldtk.Entry[]
---@param index table<string, pathfind.ldtk.Entry|false>
---@param wanted any an identifier, an iid or a decoded level
---@param option string
---@return pathfind.ldtk.Entry
local function find(entries, index, wanted, option)
  local name = wanted
  if type(wanted) == "table" then name = check.text(wanted.iid) or wanted.identifier end
  if type(name) ~= "string" then
    check.fail("options.%s needs a level's identifier or a decoded level, got %s", option, check.show(wanted))
  elseif index[name] == false then
    check.fail(
      "options.%s: several worlds have a level %s; name one in options.world",
      option,
      check.show(name)
    )
  elseif not index[name] then
    check.fail(
      "options.%s: there is no level %s; the levels are %s",
      option,
      check.show(name),
      identifiers(entries)
    )
  end
  return index[name] --[[@as pathfind.ldtk.Entry]]
end

---@param source table
---@param option string that takes a decoded level
---@param x number
---@param y number
---@return pathfind.ldtk.Level
local function newLevel(source, option, x, y)
  local file = check.text(source.externalRelPath)
  if file and not (type(source.layerInstances) == "table" and source.layerInstances[1]) then
    check.fail(
      "%s is saved separately: decode %s, and pass it in options.%s",
      labelOf(source),
      check.show(file),
      option
    )
  end
  return { source = source, label = labelOf(source), x = x, y = y }
end

---@param project table
---@param options pathfind.LdtkGridOptions
---@return pathfind.ldtk.Level[] levels just one, at (0, 0)
function levels.one(project, options)
  local wanted = options.level
  if type(wanted) == "table" and wanted.layerInstances then return { newLevel(wanted, "level", 0, 0) } end
  local entries, index = entriesOf(worldsOf(project, options.world))
  if wanted == nil and #entries > 1 then
    check.fail(
      "name one of the levels in options.level, or join them with ldtk.world: %s",
      identifiers(entries)
    )
  end
  local entry = wanted == nil and entries[1] or find(entries, index, wanted, "level")
  return { newLevel(entry.source, "level", 0, 0) }
end

---A linear layout gives its levels no positions: each starts where the one before ends.
---@param world table
---@return table<table, number[]> corners by the level's source
local function cornersIn(world)
  local corners, x, y = {}, 0, 0
  for _, source in ipairs(world.levels) do
    local label = labelOf(source)
    if world.worldLayout == "LinearHorizontal" then
      corners[source], x = { x, 0 }, x + check.whole(source, "pxWid", label, 1)
    elseif world.worldLayout == "LinearVertical" then
      corners[source], y = { 0, y }, y + check.whole(source, "pxHei", label, 1)
    else
      corners[source] = { check.number(source, "worldX", label), check.number(source, "worldY", label) }
    end
  end
  return corners
end

---@param entries pathfind.ldtk.Entry[]
---@param depth any the option
---@return pathfind.ldtk.Entry[] entries those at that depth
local function atDepth(entries, depth)
  local byDepth, depths = {}, {}
  for _, entry in ipairs(entries) do
    local own = math.floor(check.number(entry.source, "worldDepth", labelOf(entry.source), 0))
    if not byDepth[own] then
      byDepth[own], depths[#depths + 1] = {}, own
    end
    table.insert(byDepth[own], entry)
  end
  if depth == nil and #depths == 1 then return entries end
  if not byDepth[depth] then
    table.sort(depths)
    local all = table.concat(depths, ", ")
    check.fail(
      "options.depth must be one of the depths that the levels lie at (%s), got %s",
      all,
      check.show(depth)
    )
  end
  return byDepth[depth]
end

---@param project table
---@param options pathfind.LdtkWorldOptions
---@return pathfind.ldtk.Level[] levels at their places in one world
function levels.joined(project, options)
  local worlds = worldsOf(project, options.world)
  local entries, index = entriesOf(worlds)
  local chosen, decoded = entries, {}
  if options.levels ~= nil then
    if type(options.levels) ~= "table" or #options.levels == 0 then
      check.fail("options.levels must be a list of levels, got %s", check.show(options.levels))
    end
    chosen = {}
    for i, wanted in ipairs(options.levels) do
      chosen[i] = find(entries, index, wanted, "levels")
      decoded[chosen[i]] = type(wanted) == "table" and wanted or nil
    end
  end
  for _, entry in ipairs(chosen) do
    if entry.world ~= chosen[1].world then
      check.fail(
        "only one world's levels can be joined: name it in options.world, out of %s",
        identifiers(worlds)
      )
    end
  end

  local joined, corners = {}, cornersIn(chosen[1].world)
  for i, entry in ipairs(atDepth(chosen, options.depth)) do
    local corner = corners[entry.source]
    joined[i] = newLevel(decoded[entry] or entry.source, "levels", corner[1], corner[2])
  end
  return joined
end

return levels
