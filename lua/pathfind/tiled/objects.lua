-- Turns each kind of Tiled object into an outline in pixels.

local root = (...):gsub("%.tiled%.objects$", "")
local check = require(root .. ".tiled.check")
local data = require(root .. ".tiled.data")
local box = require(root .. ".import.sheet").box

local objects = {}

local CURVE_ERROR = 0.005 -- pixels by which a curve's chords may fall short of it
local MAX_CHORDS = 1024 -- for a quarter of a curve

-- Where a tile object's position lies in its rectangle.
local ALIGNMENTS = {
  topleft = { 0, 0 },
  top = { 0.5, 0 },
  topright = { 1, 0 },
  left = { 0, 0.5 },
  center = { 0.5, 0.5 },
  right = { 1, 0.5 },
  bottomleft = { 0, 1 },
  bottom = { 0.5, 1 },
  bottomright = { 1, 1 },
}

---Lua exports name an object's shape; JSON has a key of that name.
---@param object table
---@param shape string
---@return boolean
local function is(object, shape) return object.shape == shape or (object[shape] or false) ~= false end

---@param object table
---@param layer pathfind.tiled.Layer
---@return string
function objects.label(object, layer) return ("object %s of %s"):format(tostring(object.id), layer.label) end

---A click with the rectangle or ellipse tool leaves an object of no size, which is a point too.
---@param object table
---@return boolean
function objects.hasShape(object)
  if is(object, "point") or is(object, "text") then return false end
  return object.width ~= 0 or object.height ~= 0 or (object.gid or object.polygon or object.polyline) ~= nil
end

---JSON leaves out whatever an object takes from its template: its shape, its size and its properties.
---@param object table
---@param layer pathfind.tiled.Layer
function objects.refuseTemplate(object, layer)
  if not object.template then return end
  check.fail(
    "%s comes from the template %s: in Tiled, turn on Edit > Preferences > Detach templates and export again",
    objects.label(object, layer),
    check.show(object.template)
  )
end

---An ellipse is a box whose corners are rounded all the way; a capsule's are rounded by its shorter side.
---@return number[][]
local function roundedBox(width, height, radiusX, radiusY)
  local chords = math.ceil(math.pi / 4 * math.sqrt(math.max(radiusX, radiusY, 1) / (2 * CURVE_ERROR)))
  chords = math.min(chords, MAX_CHORDS)
  local points = {}
  for corner, centre in ipairs(box(radiusX, radiusY, width - 2 * radiusX, height - 2 * radiusY)) do
    for i = 0, chords do
      local angle = (corner + 1 + i / chords) * math.pi / 2
      points[#points + 1] = { centre[1] + radiusX * math.cos(angle), centre[2] + radiusY * math.sin(angle) }
    end
  end
  return points
end

---A tile object stands upright on an isometric map too, so this is in pixels already.
---@param object table
---@param label string
---@param space pathfind.tiled.Space
---@param tilesets pathfind.tiled.Tilesets
---@return number[][]
local function tileBox(object, label, space, tilesets)
  local gid = data.gid(object.gid, label)
  local image = tilesets:image(gid, space.tileWidth, space.tileHeight)
  local width, height = check.number(object, "width", label, 0), check.number(object, "height", label, 0)
  width, height = width ~= 0 and width or image.width, height ~= 0 and height or image.height
  local anchor = ALIGNMENTS[tilesets:owner(gid).source.objectalignment]
    or ALIGNMENTS[space.orientation == "isometric" and "bottom" or "bottomleft"]
  local left, top = image.offsetX / image.width - anchor[1], image.offsetY / image.height - anchor[2]
  return box(left * width, top * height, width, height)
end

---@param object table
---@param label string
---@return number[][] points in object coordinates, from the object's position
local function shapePoints(object, label)
  if object.polygon or object.polyline then
    local points, where = {}, "a point of " .. label
    for i, point in ipairs(check.list(object, object.polygon and "polygon" or "polyline", label)) do
      points[i] = { check.number(point, "x", where), check.number(point, "y", where) }
    end
    return points
  end
  local width, height = check.number(object, "width", label), check.number(object, "height", label)
  if is(object, "ellipse") then return roundedBox(width, height, width / 2, height / 2) end
  local radius = math.min(width, height) / 2
  return is(object, "capsule") and roundedBox(width, height, radius, radius) or box(0, 0, width, height)
end

---@param object table
---@param layer pathfind.tiled.Layer
---@param space pathfind.tiled.Space
---@param tilesets pathfind.tiled.Tilesets
---@return number[][] points in pixels
---@return boolean closed
function objects.outline(object, layer, space, tilesets)
  objects.refuseTemplate(object, layer)
  local label = objects.label(object, layer)
  local points = object.gid and tileBox(object, label, space, tilesets) or shapePoints(object, label)
  local offsetX, offsetY = layer.offsetX + space.shiftX, layer.offsetY + space.shiftY

  if object.layer and (object.polygon or object.polyline) then
    -- Simple Tiled Implementation has placed these points already, but it projects the offset too.
    local projectedX, projectedY = space:project(offsetX, offsetY - space.drop)
    for _, point in ipairs(points) do
      point[1], point[2] = point[1] - projectedX + offsetX, point[2] - projectedY + offsetY
    end
    return points, not object.polyline
  end

  -- Tiled rotates on the screen, after projecting, clockwise about the object's position.
  local pivotX, pivotY = space:project(check.number(object, "x", label), check.number(object, "y", label))
  pivotX, pivotY = pivotX + space.tipX + offsetX, pivotY + offsetY
  local angle = math.rad(check.number(object, "rotation", label, 0))
  local cos, sin = math.cos(angle), math.sin(angle)
  for _, point in ipairs(points) do
    local x, y = point[1], point[2]
    if not object.gid then
      x, y = space:project(x, y)
    end
    point[1], point[2] = pivotX + x * cos - y * sin, pivotY + x * sin + y * cos
  end
  return points, not object.polyline
end

---@param outline number[][]
---@return number x the middle of the box round it
---@return number y
function objects.middle(outline)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, point in ipairs(outline) do
    left, right = math.min(left, point[1]), math.max(right, point[1])
    top, bottom = math.min(top, point[2]), math.max(bottom, point[2])
  end
  return (left + right) / 2, (top + bottom) / 2
end

---Tiled 1.9 calls it the class. A tile object that has none has its tile's.
---@param object table
---@param layer pathfind.tiled.Layer
---@param tilesets pathfind.tiled.Tilesets
---@return string
function objects.typeOf(object, layer, tilesets)
  local own = object.class or object.type or ""
  local tile = own == "" and object.gid and tilesets.tiles[data.gid(object.gid, layer.label)]
  return tile and (tile.class or tile.type) or own
end

return objects
