-- Tiled's Lua export, cut down to what pathfind reads. An export of your own can replace it.
return {
  orientation = "orthogonal",
  width = 40,
  height = 22,
  tilewidth = 24,
  tileheight = 24,
  layers = {
    {
      type = "objectgroup",
      name = "Mud",
      properties = { cost = 3 },
      objects = {
        { shape = "ellipse", x = 384, y = 24, width = 192, height = 96 },
        { shape = "ellipse", x = 720, y = 384, width = 144, height = 120 },
      },
    },
    {
      type = "objectgroup",
      name = "Walls",
      properties = { collidable = true },
      objects = {
        { shape = "rectangle", x = 168, y = 72, width = 24, height = 168 },
        { shape = "rectangle", x = 168, y = 312, width = 24, height = 144 },
        { shape = "rectangle", x = 192, y = 432, width = 168, height = 24 },
        { shape = "rectangle", x = 288, y = 168, width = 72, height = 72 },
        { shape = "rectangle", x = 456, y = 360, width = 144, height = 48 },
        { shape = "rectangle", x = 648, y = 72, width = 192, height = 24 },
        { shape = "ellipse", x = 672, y = 192, width = 120, height = 120 },
      },
    },
  },
}
