-- Steps the walls and bodies listed in a file, and prints the CPU milliseconds that a step takes.
local physics = love.physics

function love.run()
  physics.setMeter(1)
  local world = physics.newWorld(0, 0, true)
  for line in io.lines(arg[#arg]) do
    local kind, x, y, a, b = line:match("(%S+) (%S+) (%S+) (%S+) (%S+)")
    if kind == "wall" then
      -- A body each: Box2D copes badly with one body that has every fixture.
      physics.newFixture(physics.newBody(world, x, y, "static"), physics.newRectangleShape(a, b)):setFriction(0)
    else
      local body = physics.newBody(world, x, y, "dynamic")
      local fixture = physics.newFixture(body, physics.newRectangleShape(0.5, 0.5))
      fixture:setFriction(0)
      fixture:setRestitution(1)
      body:setFixedRotation(true)
      body:setLinearVelocity(a, b)
    end
  end
  local function play(steps)
    local began = os.clock()
    for _ = 1, steps do
      world:update(1 / 60)
    end
    return (os.clock() - began) * 1000 / steps
  end
  play(30)
  print(play(60))
  io.stdout:flush()
  os.exit(0)
end
