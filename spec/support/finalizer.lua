--- An object that calls `action` when it is collected. Lua 5.1 finalizes only userdata.
return function(action)
  if not newproxy then return setmetatable({}, { __gc = action }) end
  local proxy = newproxy(true)
  getmetatable(proxy).__gc = action
  return proxy
end
