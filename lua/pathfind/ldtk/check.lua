-- Refuses what is not a readable project, naming what to change.

local root = (...):gsub("%.ldtk%.check$", "")

---@class pathfind.ldtk.Check: pathfind.import.Check
local check = require(root .. ".import.check")("pathfind.ldtk")

---For a field that may be null, which decoders turn into nil or a value of their own.
---@param value any
---@return string? text
function check.text(value) return type(value) == "string" and value or nil end

---@param project any
function check.project(project)
  if type(project) ~= "table" then
    check.fail(
      "project must be a table, got %s: read the .ldtk file and decode its JSON",
      check.show(project)
    )
  elseif project.layerInstances then
    check.fail("this is a level, not a project: pass the decoded .ldtk file, and the level as options.level")
  elseif not (project.levels or project.worlds) then
    check.fail("project has no levels: pass the decoded .ldtk file")
  end
end

return check
