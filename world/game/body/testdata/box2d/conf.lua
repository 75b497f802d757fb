function love.conf(t)
  for name in pairs(t.modules) do
    t.modules[name] = name == "physics"
  end
end
