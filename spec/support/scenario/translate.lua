local merged = require("spec.support.tables").merged

--- Search options as the module takes them, and as the model does. A scenario gives `sight` as true
--- or as the number of a view. The model borrows lineOfSight, which is checked by itself.
return function(scene, view, options)
  if not options.sight then return options, options end
  local other = scene.views[options.sight]
  local eyes = (other or view).real
  local function sees(...) return eyes:lineOfSight(...) end
  return merged(options, { sight = other and eyes or true }), merged(options, { sees = sees })
end
