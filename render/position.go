package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// unproject makes the position AOV from depth. It is done here, in float64,
// because a shader's float32 ray misses a point 40 km away by over 5 mm.
func (p *Pending) unproject(depths []float32) Plane {
	c, width, height := p.camera, p.size.X, p.size.Y
	pixel := 2 * math.Tan(mgl64.DegToRad(c.FOV)/2) / float64(height)
	right, down := c.Right().Mul(pixel), c.Up.Mul(-pixel)
	var curvature float64
	if radius := p.renderer.EarthRadius(); radius > 0 {
		curvature = 1 / (2 * radius)
	}
	data := slices.Grow(spareFloats.empty(), 3*width*height)
	for row := range height {
		ray := c.Forward.Add(down.Mul(float64(row) - float64(height-1)/2))
		for column, depth := range depths[row*width:][:width] {
			d, u := float64(depth), float64(column)-float64(width-1)/2
			if math.IsInf(d, 1) {
				data = append(data, 0, 0, 0)
				continue
			}
			x, y, z := d*(ray[0]+u*right[0]), d*(ray[1]+u*right[1]), d*(ray[2]+u*right[2])
			y += (x*x + z*z) * curvature
			data = append(data, float32(c.Position[0]+x), float32(c.Position[1]+y), float32(c.Position[2]+z))
		}
	}
	return Plane{AOV: AOVPosition, Width: width, Height: height, Channels: 3, Data: data}
}
