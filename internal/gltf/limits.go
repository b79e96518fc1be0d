package gltf

import "fmt"

// The limits, which docs/limits.md lists. Each is checked before memory is taken for what it counts.
const (
	maxBytes      = 2 << 30 // of all a model's files, and again of what they decompress to
	maxNesting    = 128     // of JSON
	maxObjects    = 1 << 22 // in the JSON
	maxValues     = 1 << 25 // in the JSON
	maxDepth      = 4096    // of the node tree
	maxPlacements = 1 << 20
	maxLights     = 1 << 16
	maxImageSide  = 16384
	maxMagnitude  = 1e12 // of a coordinate

	// MaxTriangles is the most that a model's meshes may hold, however often each is placed.
	MaxTriangles = 1 << 23

	// textureBytes is the room for a model's textures with their mips. Past it they are shrunk.
	textureBytes = 1 << 30
)

// An allowance keeps what a file unfolds into in proportion to its size, so that a few lines of
// JSON cannot ask for gigabytes.
type allowance struct {
	bytes     int // that were read
	inflated  int // bytes that were decompressed
	elements  int // indices and vertices that were gone through
	triangles int
}

// spend takes so many indices or vertices from the allowance.
func (a *allowance) spend(elements int) error {
	// Compressed attributes reach 16 vertices a byte.
	const free, perByte, most = 1 << 18, 32, 64 * MaxTriangles
	if a.elements += elements; a.elements > min(free+perByte*a.bytes, most) {
		return fmt.Errorf("its %d bytes ask for %d or more vertices and indices, which is out of all proportion; export it again, with repeated meshes as instances",
			a.bytes, a.elements)
	}
	return nil
}

func (a *allowance) spendTriangles(count int) error {
	if a.triangles += count; a.triangles > MaxTriangles {
		return fmt.Errorf("its meshes hold over %d triangles, which is the limit; simplify it, as with gltfpack -si 0.25, or use instances", MaxTriangles)
	}
	return a.spend(3 * count)
}

// checkJSON counts what decoding would allocate.
func checkJSON(text []byte) error {
	depth, objects, values := 0, 0, 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '{':
			objects++
			fallthrough
		case '[':
			if depth++; depth > maxNesting {
				return fmt.Errorf("its JSON is nested over %d deep, which is the limit; export it again without custom properties", maxNesting)
			}
		case '}', ']':
			depth--
		case ',':
			values++
		}
	}
	if objects > maxObjects || values > maxValues {
		return fmt.Errorf("its JSON has %d objects and %d values, and the limits are %d and %d; merge its nodes, as gltfpack does",
			objects, values, maxObjects, maxValues)
	}
	return nil
}
