package snowmesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh/stream"
)

const (
	// prefetchSeconds is how far along its velocity the camera's needs are foreseen.
	prefetchSeconds = 0.5
	// prefetchCells caps that lead on each level.
	prefetchCells = layout.TileCells / 2
	// prefetchLimit caps the tiles that one frame builds early.
	prefetchLimit = 4
	// promptCells is how near a missing tile must be to pass the limit on builds.
	// That is at most 12 tiles a level, and keeps the ground below the camera
	// after a teleport.
	promptCells = leastReach + slackCells
	// lingerFrames is how long after its last use a tile is safe from being
	// evicted for a prefetch. So a camera that paces about settles to no builds.
	lingerFrames = 120
)

// A job is one tile to build. It is all that the build pass learns of the frame.
type job struct {
	level    int
	first    [2]int // world vertex
	versions versions
	slot     int
	entry    int // in the tile table
}

// tableEntry is where the wrap-around table keeps a tile's slot.
func tableEntry(k key) int {
	const mask = layout.TableSide - 1
	return (k.level*layout.TableSide+k.z&mask)*layout.TableSide + k.x&mask
}

const tableEntries = layout.MaxLevels * layout.TableSide * layout.TableSide

type tile struct {
	key      key
	versions versions
	needed   int // the last frame that needed it, or inRange; 0 in an empty slot
}

// inRange stands for the present frame, so that a tile need not be visited while it stays in range.
const inRange = math.MaxInt

// A holding is what the last frame needed of one level.
type holding struct {
	region
	settled bool // all of it was resident and up to date, and no edit has touched it since
}

// known is the tiles that need no look.
func (h *holding) known() *region {
	if h.settled {
		return &h.region
	}
	return &nowhere
}

var nowhere region

type need struct {
	key     key
	cells   float64 // from the camera
	urgency float64 // lowest first
}

// A demand is what one frame asks of the cache.
type demand struct {
	focus    focus
	velocity mgl64.Vec2 // m/s along X and Z
	fall     snowfall
	limit    int // on builds; 0 for none
	gate     gate
}

// A cache decides which tile lives in which slot of the pool. It touches no GPU.
type cache struct {
	pyramid *pyramid
	tiles   []tile // by slot
	table   [tableEntries]int32
	frame   int
	levels  [layout.MaxLevels]holding
	fall    snowfall // of the last frame
	spare   region

	missing, stale []need
	victims        []uint64 // slots that this frame may take, below the frames that needed them; the best first
	ranked         bool
	taken          int // of the victims

	// What the last update decided.
	jobs       []job
	late       lateness
	looks      int // at tiles
	kept       int // tiles that it needed and found
	waiting    int // tiles that it left missing or stale
	evictions  int
	resident   int
	admissions Admissions
}

func newCache(p *pyramid, slots int) *cache {
	return &cache{
		pyramid: p,
		tiles:   make([]tile, slots),
		missing: make([]need, 0, slots),
		stale:   make([]need, 0, slots),
		victims: make([]uint64, 0, slots),
		jobs:    make([]job, 0, slots),
	}
}

// clear forgets every tile.
func (c *cache) clear() {
	clear(c.tiles)
	c.resident = 0
	c.unsettle()
}

func (c *cache) unsettle() {
	for i := range c.levels {
		c.levels[i].settled = false
	}
}

// update chooses the tiles to build on this frame: missing ones, then stale
// ones, then those that the camera is heading for.
func (c *cache) update(d demand) {
	c.frame++
	c.jobs, c.evictions, c.waiting, c.ranked, c.late = c.jobs[:0], 0, 0, false, onTime()
	// There is nothing to draw in the meantime on first entry.
	if d.limit == 0 || c.resident == 0 {
		d.limit = math.MaxInt
	}
	c.survey(d)
	c.admissions = Admissions{}
	for _, n := range c.missing {
		waits := len(c.jobs) >= d.limit && n.cells > promptCells || !c.passes(d.gate, n.key)
		if waits || !c.admit(n.key, d.fall, c.frame) {
			c.late[n.key.level] = min(c.late[n.key.level], n.cells)
			c.waiting++
		}
	}
	for _, n := range c.stale {
		if len(c.jobs) >= d.limit || !c.passes(d.gate, n.key) {
			c.waiting++
			continue
		}
		c.build(c.find(n.key), n.key, d.fall)
	}
	c.prefetch(d)
	if d.gate.pending() {
		c.admissions.Independent = len(c.jobs)
	}
}

// survey marks the tiles in range as needed, and lists those to build. Near
// ones come first, but a stale tile gains on them with each version it misses.
func (c *cache) survey(d demand) {
	c.missing, c.stale, c.kept, c.looks = c.missing[:0], c.stale[:0], 0, 0
	if d.fall != c.fall {
		c.fall = d.fall
		c.unsettle()
	}
	for level := c.pyramid.top; level >= 0; level-- {
		c.surveyLevel(d.focus, level)
	}
	byUrgency := func(a, b need) int { return cmp.Compare(a.urgency, b.urgency) }
	slices.SortStableFunc(c.missing, byUrgency)
	slices.SortStableFunc(c.stale, byUrgency)
}

func (c *cache) surveyLevel(f focus, level int) {
	held, now, listed := &c.levels[level], &c.spare, len(c.missing)+len(c.stale)
	now.around(c.pyramid, f, level, [2]int{})
	held.without(now, func(x, z int) {
		if slot := c.find(key{level, x, z}); slot >= 0 {
			c.tiles[slot].needed = c.frame - 1
		}
	})
	known := now.without(held.known(), func(x, z int) {
		k := key{level, x, z}
		slot := c.find(k)
		if c.looks++; slot < 0 {
			cells := now.distance(x, z)
			c.missing = append(c.missing, need{k, cells, cells})
			return
		}
		t := &c.tiles[slot]
		t.needed = inRange
		c.kept++
		if due := c.fall.around(k); due != t.versions {
			cells, behind := now.distance(x, z), math.Abs(float64(due[0]-t.versions[0]))
			c.stale = append(c.stale, need{k, cells, (cells + layout.TileCells) / (1 + behind)})
		}
	})
	c.kept += known
	held.region, c.spare, held.settled = *now, held.region, len(c.missing)+len(c.stale) == listed
}

func (c *cache) prefetch(d demand) {
	speed := d.velocity.Len()
	limit := min(d.limit, len(c.jobs)+prefetchLimit)
	for level := 0; level < c.pyramid.top && speed > 0 && len(c.jobs) < limit; level++ {
		ahead := d.focus
		lead := min(speed*prefetchSeconds, prefetchCells*cellSize(level))
		ahead.centre = ahead.centre.Add(d.velocity.Mul(lead / speed))
		c.spare.around(c.pyramid, ahead, level, [2]int{})
		c.spare.without(c.levels[level].known(), func(x, z int) {
			c.looks++
			if k := (key{level, x, z}); len(c.jobs) < limit && c.find(k) < 0 && !d.gate.shut() && d.gate.has(k, stream.Loaded) {
				c.admit(k, d.fall, c.frame-lingerFrames)
			}
		})
	}
}

// find returns a tile's slot, or -1.
func (c *cache) find(k key) int {
	slot := int(c.table[tableEntry(k)])
	if t := &c.tiles[slot]; t.needed == 0 || t.key != k {
		return -1
	}
	return slot
}

// admit builds a tile in an empty slot, or in the least recently needed one if
// that was last needed before a frame.
func (c *cache) admit(k key, fall snowfall, before int) bool {
	if !c.ranked {
		c.rank()
	}
	if c.taken == len(c.victims) {
		return false
	}
	slot := int(c.victims[c.taken] & (1<<slotBits - 1))
	switch t := &c.tiles[slot]; {
	case t.needed == 0:
		c.resident++
	case t.needed < before:
		c.evictions++
	default:
		return false
	}
	c.taken++
	c.build(slot, k, fall)
	return true
}

// slotBits is enough for a pool of a terabyte.
const slotBits = 24

func (c *cache) rank() {
	c.victims, c.taken, c.ranked = c.victims[:0], 0, true
	for slot := range c.tiles {
		if needed := c.tiles[slot].needed; needed < c.frame {
			c.victims = append(c.victims, uint64(needed)<<slotBits|uint64(slot))
		}
	}
	slices.Sort(c.victims)
}

func (c *cache) build(slot int, k key, fall snowfall) {
	t := tile{k, fall.around(k), c.frame}
	c.tiles[slot], c.table[tableEntry(k)] = t, int32(slot)
	c.jobs = append(c.jobs, job{
		level: k.level, first: [2]int{k.x * layout.TileCells, k.z * layout.TileCells},
		versions: t.versions, slot: slot, entry: tableEntry(k),
	})
}
