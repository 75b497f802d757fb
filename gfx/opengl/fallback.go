package opengl

import (
	"slices"

	"tilewright/gfx"
	"tilewright/gfx/cpu"
	"tilewright/world/art/blend"
)

var softwareRenderers = []string{"llvmpipe", "softpipe", "SwiftShader", "Software Renderer", "Basic Render"}

// cpuFallback speeds up software drivers, which take about a microsecond to set up each quad. It draws each batch of
// thousands of quads with package cpu, which is several times faster, and gives OpenGL the result as one quad.
type cpuFallback struct {
	device         *cpu.Device
	layers         []*gfx.Texture
	oneBatch, flat gfx.List
}

// flatten returns a list that looks the same, with each large batch replaced by one quad.
func (c *cpuFallback) flatten(list *gfx.List, d *Device) *gfx.List {
	fewest := list.Size.X * list.Size.Y / 400 // With fewer quads, uploading a picture the size of the view would cost more than it saves.
	fasterOnCPU := func(b gfx.Batch) bool {
		return b.Count >= fewest && !b.Texture.Pages && !b.Smooth && b.Blend == blend.Normal
	}
	if !slices.ContainsFunc(list.Batches, fasterOnCPU) {
		return list
	}
	if len(c.layers) > 0 && c.layers[0].Size != list.Size {
		for _, layer := range c.layers {
			d.Free(layer)
		}
		c.layers = nil
	}
	c.flat.Reset(list.Size, 0)
	used := 0
	for _, batch := range list.Batches {
		if !fasterOnCPU(batch) {
			c.flat.AddBatch(list, batch)
			continue
		}
		if used == len(c.layers) {
			c.layers = append(c.layers, &gfx.Texture{Size: list.Size})
		}
		c.oneBatch = gfx.List{Size: list.Size, Quads: list.Quads, Mappings: list.Mappings, Batches: append(c.oneBatch.Batches[:0], batch)}
		c.device.Draw(&c.oneBatch)
		d.textures.Upload(gfx.Location{Texture: c.layers[used]}, c.device.Frame)
		c.flat.AddFullFrame(c.layers[used])
		used++
	}
	return &c.flat
}
