return {
  version = "1.5",
  luaversion = "5.1",
  tiledversion = "1.8.2",
  orientation = "orthogonal",
  renderorder = "right-down",
  width = 2,
  height = 2,
  tilewidth = 32,
  tileheight = 32,
  nextlayerid = 2,
  nextobjectid = 1,
  properties = {
    tilewright = "{\n  \"set\": {\n    \"components\": {\n      \"Tilemap\": {\n        \"PlaceholderColors\": [\"#3A3F4B\", \"#343844\"],\n        \"CellPixels\": null\n      }\n    }\n  },\n  \"was\": {\n    \"components\": {\n      \"Tilemap\": {\n        \"CellPixels\": [32, 32]\n      }\n    }\n  },\n  \"standIns\": {\n    \"colors-3a3f4b-56642a.baked-32x32.png\": {\n      \"image\": \"\"\n    }\n  }\n}"
  },
  tilesets = {
    {
      name = "colors",
      firstgid = 1,
      tilewidth = 32,
      tileheight = 32,
      spacing = 0,
      margin = 0,
      columns = 2,
      image = "colors-3a3f4b-56642a.baked-32x32.png",
      imagewidth = 64,
      imageheight = 32,
      objectalignment = "unspecified",
      tileoffset = { x = 0, y = 0 },
      grid = {
        orientation = "orthogonal",
        width = 32,
        height = 32
      },
      properties = {},
      wangsets = {},
      tilecount = 2,
      tiles = {
        {
          id = 0,
          properties = {
            collides = true,
            tilewright = "{\"derived\":{\"collides\":\"true\"},\"shapes\":\"78d81dd4\"}"
          },
          objectGroup = {
            type = "objectgroup",
            name = "",
            visible = true,
            opacity = 1,
            parallaxx = 1,
            parallaxy = 1,
            offsetx = 0,
            offsety = 0,
            properties = {},
            draworder = "index",
            objects = {
              {
                id = 1,
                name = "",
                type = "",
                shape = "rectangle",
                x = 0,
                y = 0,
                width = 32,
                height = 32,
                rotation = 0,
                visible = true,
                properties = {}
              }
            }
          }
        },
        {
          id = 1,
          properties = {
            collides = true,
            tilewright = "{\"derived\":{\"collides\":\"true\"},\"shapes\":\"78d81dd4\"}"
          },
          objectGroup = {
            type = "objectgroup",
            name = "",
            visible = true,
            opacity = 1,
            parallaxx = 1,
            parallaxy = 1,
            offsetx = 0,
            offsety = 0,
            properties = {},
            draworder = "index",
            objects = {
              {
                id = 1,
                name = "",
                type = "",
                shape = "rectangle",
                x = 0,
                y = 0,
                width = 32,
                height = 32,
                rotation = 0,
                visible = true,
                properties = {}
              }
            }
          }
        }
      }
    }
  },
  layers = {
    {
      type = "tilelayer",
      id = 1,
      name = "Level",
      visible = true,
      opacity = 1,
      parallaxx = 1,
      parallaxy = 1,
      offsetx = 0,
      offsety = 0,
      properties = {
        solid = true,
        tilewright = "{\"derived\":{\"solid\":\"true\"}}"
      },
      x = 0,
      y = 0,
      width = 2,
      height = 2,
      encoding = "lua",
      data = {
1,2,
0,1
}
    }
  }
}
