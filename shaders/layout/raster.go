package layout

// SubpixelBits is the precision of the compute rasterizer's vertices.
const SubpixelBits = 8

// RasterParams is the same for both halves of the compute rasterizer.
type RasterParams struct {
	QueueRoom uint32
	Views     uint32
}

// LargeQueue heads the list of triangles that one invocation should not draw alone.
type LargeQueue struct {
	Groups [3]uint32 // dispatches it
	Count  uint32    // may pass the queue's room
}

// LargeWork is a share of a large triangle's pixels.
type LargeWork struct {
	Triangle uint32 // its number in its view
	Share    uint32 // view << 24 | shares << 12 | this one
}
