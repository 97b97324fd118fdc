-- Builds small projects in the form of LDtk's decoded JSON.
local chunk = require("spec.tiled.maps").chunk
local merged = require("spec.support.tables").merged

local projects = {}

function projects.layer(kind, name, columns, rows, extra)
  local layer = { __identifier = name, __type = kind, __gridSize = 16, __cWid = columns, __cHei = rows }
  layer.intGridCsv, layer.gridTiles, layer.autoLayerTiles, layer.entityInstances = {}, {}, {}, {}
  return merged(layer, extra)
end

-- In `text`, "/" ends a row, a digit is a value and "." is empty.
function projects.intGrid(name, text, extra)
  local cells = chunk(0, 0, text)
  return projects.layer(
    "IntGrid",
    name,
    cells.width,
    cells.height,
    merged({ intGridCsv = cells.data }, extra)
  )
end

function projects.entity(kind, x, y, width, height, pivot)
  return { __identifier = kind, px = { x, y }, width = width, height = height, __pivot = pivot or { 0, 0 } }
end

-- Layers go top first. The level is as large as the first.
function projects.level(name, layers, extra)
  local level = { identifier = name, iid = "iid-" .. name, worldX = -1, worldY = -1, worldDepth = 0 }
  level.pxWid, level.pxHei = layers[1].__cWid * layers[1].__gridSize, layers[1].__cHei * layers[1].__gridSize
  level.layerInstances = layers
  return merged(level, extra)
end

-- `values` has the identifiers of each IntGrid layer's values, which LDtk lists in any order.
function projects.project(levels, values, extra)
  local layers = {}
  for layer, names in pairs(values or {}) do
    local list = {}
    for value, name in ipairs(names) do
      table.insert(list, 1, { value = value, identifier = name })
    end
    layers[#layers + 1] = { identifier = layer, intGridValues = list }
  end
  local defs = { layers = layers, entities = { { identifier = "Door" } } }
  return merged({ defs = defs, levels = levels, worlds = {}, worldLayout = "Free" }, extra)
end

return projects
