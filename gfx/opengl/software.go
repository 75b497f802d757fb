package opengl

import (
	"slices"

	"tilewright/gfx"
	"tilewright/gfx/cpu"
	"tilewright/world/art/blend"
)

var softwareRenderers = []string{"llvmpipe", "softpipe", "SwiftShader", "Software Renderer", "Basic Render"}

// crowds works round software drivers, which take about a microsecond to set up each quad:
// a batch of thousands is drawn by the CPU back end, several times faster, and shown as one.
type crowds struct {
	device      *cpu.Device
	layers      []*gfx.Texture
	crowd, flat gfx.List
}

func (c *crowds) flatten(list *gfx.List, d *Device) *gfx.List {
	fewest := list.Size.X * list.Size.Y / 400 // Where it starts to pay for a layer the size of the view.
	worthIt := func(b gfx.Batch) bool {
		return b.Count >= fewest && !b.Texture.Pages && !b.Smooth && b.Blend == blend.Normal
	}
	if !slices.ContainsFunc(list.Batches, worthIt) {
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
		if !worthIt(batch) {
			c.flat.AddBatch(list, batch)
			continue
		}
		if used == len(c.layers) {
			c.layers = append(c.layers, &gfx.Texture{Size: list.Size})
		}
		c.crowd = gfx.List{Size: list.Size, Quads: list.Quads, Batches: append(c.crowd.Batches[:0], batch)}
		c.device.Draw(&c.crowd)
		d.textures.Upload(gfx.Location{Texture: c.layers[used]}, c.device.Frame)
		c.flat.AddFullFrame(c.layers[used])
		used++
	}
	return &c.flat
}
