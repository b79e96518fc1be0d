package dem

import (
	"container/list"
	"image"
	"sync"
)

const (
	defaultCacheBytes = 32 << 20
	// minChunk is the least number of samples that are cached together, so that thin
	// strips do not each cost an entry and an opening of the file.
	minChunk = 1 << 14
)

// A reader fills a window of a raster, row by row.
type reader func(window image.Rectangle, into []float32) error

// A cache holds the decoded chunks that were used last, of any number of rasters.
// It keeps the newest even if that alone is over its limit.
type cache struct {
	mutex        sync.Mutex
	bytes, limit int
	chunks       map[chunkKey]*list.Element
	order        list.List // of *chunk, newest first
}

type chunkKey struct {
	owner *chunked
	area  image.Rectangle
}

func (k chunkKey) bytes() int { return 4 * k.area.Dx() * k.area.Dy() }

type chunk struct {
	key     chunkKey
	samples func() ([]float32, error) // decodes once, while other callers wait
}

func newCache(limit int) *cache {
	return &cache{limit: limit, chunks: make(map[chunkKey]*list.Element)}
}

// get returns samples that the caller must not change.
func (c *cache) get(key chunkKey) ([]float32, error) {
	c.mutex.Lock()
	element, ok := c.chunks[key]
	if !ok {
		element = c.order.PushFront(&chunk{key, sync.OnceValues(func() ([]float32, error) {
			samples := make([]float32, key.area.Dx()*key.area.Dy())
			return samples, key.owner.decode(key.area, samples)
		})})
		c.chunks[key] = element
		for c.bytes += key.bytes(); c.bytes > c.limit && c.order.Len() > 1; {
			c.drop(c.order.Back())
		}
	}
	c.order.MoveToFront(element)
	c.mutex.Unlock()

	samples, err := element.Value.(*chunk).samples()
	if err != nil { // the disk may answer next time
		c.mutex.Lock()
		c.drop(element)
		c.mutex.Unlock()
	}
	return samples, err
}

func (c *cache) holds(key chunkKey) bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.chunks[key] != nil
}

func (c *cache) drop(element *list.Element) {
	if key := element.Value.(*chunk).key; c.chunks[key] == element {
		delete(c.chunks, key)
		c.order.Remove(element)
		c.bytes -= key.bytes()
	}
}

// chunked reads a raster that is decoded in blocks, through a cache.
type chunked struct {
	cache  *cache
	bounds image.Rectangle
	chunk  image.Point // a whole number of blocks
	decode reader
}

// through returns a reader that decodes each block once for as long as the cache
// holds it.
func (c *cache) through(decode reader, size, block image.Point) reader {
	if block == image.Pt(1, 1) {
		return decode
	}
	block.Y *= max(1, minChunk/(block.X*block.Y))
	return (&chunked{c, image.Rectangle{Max: size}, block, decode}).read
}

func (r *chunked) read(window image.Rectangle, into []float32) error {
	if window.Empty() {
		return nil
	}
	// A sweep would only push out what others are using, and is faster in one piece.
	sweep := 4*len(into) > r.cache.limit/8 && window.Dy() >= r.chunk.Y && window.Dx() >= r.chunk.X
	if sweep && !r.cache.holds(chunkKey{r, window}) {
		return r.decode(window, into)
	}
	for y := window.Min.Y / r.chunk.Y * r.chunk.Y; y < window.Max.Y; y += r.chunk.Y {
		for x := window.Min.X / r.chunk.X * r.chunk.X; x < window.Max.X; x += r.chunk.X {
			area := image.Rectangle{Max: r.chunk}.Add(image.Pt(x, y)).Intersect(r.bounds)
			samples, err := r.cache.get(chunkKey{r, area})
			if err != nil {
				return err
			}
			part := area.Intersect(window)
			for row := part.Min.Y; row < part.Max.Y; row++ {
				copy(rowOf(into, window, part, row), rowOf(samples, area, part, row))
			}
		}
	}
	return nil
}

// rowOf returns row y of part, in samples that cover area.
func rowOf(samples []float32, area, part image.Rectangle, y int) []float32 {
	return samples[(y-area.Min.Y)*area.Dx()+part.Min.X-area.Min.X:][:part.Dx()]
}
