-- A mesh program, as in PewPew Live: a star that turns about a beating core.
local steps, points = 6, 6
local blue = 0x30c0ffff -- one flat colour, which a palette can replace

-- ring adds a closed chain, whose corners are at two radii by turns.
local function ring(mesh, corners, outer, inner, turns)
  local chain = {}
  for corner = 0, corners - 1 do
    local radius = corner % 2 == 0 and outer or inner
    local angle = 2 * math.pi * (turns + corner / corners)
    table.insert(chain, #mesh.vertexes)
    table.insert(mesh.vertexes, {radius * math.cos(angle), radius * math.sin(angle)})
  end
  table.insert(chain, chain[1])
  table.insert(mesh.segments, chain)
end

local function drone(phase, waist)
  local mesh = {vertexes = {}, segments = {}, colors = blue}
  local core = 6 + 1.5 * math.sin(2 * math.pi * phase)
  ring(mesh, 2 * points, 27, waist, phase / points)
  ring(mesh, 4, core, core, 0)
  return mesh
end

meshes = {}
for step = 0, steps - 1 do
  table.insert(meshes, drone(step / steps, 20))
  table.insert(meshes, drone(step / steps, 13)) -- damaged
end
