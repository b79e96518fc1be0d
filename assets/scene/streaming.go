package scene

import (
	"slices"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/pelletier/go-toml/v2/unstable"
)

// Admission says which tiles wait for a page that is pending.
type Admission int

// The ways to admit tiles.
const (
	AdmissionConcurrent Admission = iota // only those that need it
	AdmissionGlobal                      // all
)

var admissionNames = choices[Admission]{"concurrent", "global"}

// String returns the name that flags and scene files use.
func (a Admission) String() string { return admissionNames.name(a) }

// MarshalText returns the same name as String.
func (a Admission) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads a name.
func (a *Admission) UnmarshalText(text []byte) error { return admissionNames.parse(string(text), a) }

const mostWorkers = 256

var streamingDeclarations = []Setting{
	declare("workers", "N", "0", "Threads that make pages. 0 is one for each core, up to 15, and one more for near work.",
		whole(func(s *Settings) *int { return &s.Workers }, 0, mostWorkers)),
	declare("max-loading", "N", "0", "Far pages that are made at once. 0 leaves an eighth of the workers, or one, to near work.",
		whole(func(s *Settings) *int { return &s.MaxLoading }, 0, mostWorkers)),
	declare("admission", "MODE", "concurrent", "Which tiles wait for a pending page: those that need it, or all, as a control.",
		choice(func(s *Settings) *Admission { return &s.Admission }, admissionNames)),
	declare("backlog-cap", "N", "256", "Most pages that are being made or wait to be applied. 0 lifts the cap.",
		whole(func(s *Settings) *int { return &s.BacklogCap }, 0, 1<<20)),
	declare("apply-limit", "N", "0", "Most finished pages that one frame applies. 0 lifts the limit.",
		whole(func(s *Settings) *int { return &s.ApplyLimit }, 0, 1<<20)),
	declare("block-when-slow", "", "false", "Holds up the frame, not just the walker, until the ground around the camera is loaded.",
		toggle(func(s *Settings) *bool { return &s.BlockWhenSlow })),
	declare("teleport-timeout", "S", "10", "How long a teleport waits for its destination before it gives up.",
		number(func(s *Settings) *float64 { return &s.TeleportTimeout }, span{0.001, 3600})),
	declare("loading-range", "M", "0", "How far from the camera the finest ground is loaded; each coarser level goes twice as far. 0 is as far as it is drawn.",
		number(func(s *Settings) *float64 { return &s.LoadingRange }, span{0, 100000})),
	declare("cell-size", "M", "0", "Side of the streaming grid's cells. The 3×3 around the camera are kept walkable. 0 is 64, or 128 samples if that is less.",
		number(func(s *Settings) *float64 { return &s.CellSize }, span{0, 512})),
	declare("page-budget", "MiB", "512", "Main memory for the pages of ground and props.",
		number(func(s *Settings) *float64 { return &s.PageBudget }, span{1, 1 << 20})),
}

// TeleportPatience is TeleportTimeout as a duration.
func (s Settings) TeleportPatience() time.Duration {
	return time.Duration(s.TeleportTimeout * float64(time.Second))
}

// Paces reports whether a setting only decides how soon pages come, and so changes no frame that
// waits for them.
func (d Setting) Paces() bool {
	return slices.Contains([]string{"workers", "max-loading", "admission", "backlog-cap", "apply-limit", "block-when-slow", "teleport-timeout"}, d.Name)
}

// Source keeps a part of the world loaded, wherever the camera is. With a Size it is a box, and
// else a disc, or with an Angle a sector of one.
type Source struct {
	Name           string
	Centre         mgl64.Vec2 // x, z
	Radius         float64
	Size           mgl64.Vec2 // across the heading, and along it
	Heading, Angle float64    // degrees; the angle is the sector's full width
	Activated      bool       // drawn and walkable, and not just in memory
	Priority       int
	Levels         []int // nil for all
}

const (
	maxSources  = 256
	maxLevel    = 20
	maxPriority = 1000
)

func (d *decoder) source(t table) {
	t.allow("name", "position", "shape", "radius", "size", "heading", "angle", "state", "priority", "levels")
	s := Source{Name: t.wordOr("name", "source "+strconv.Itoa(len(d.scene.Sources)+1))}
	position := t.position("position")
	if s.Centre = position.Value.onMap(); !position.Set {
		t.fail(t.node, "position", "missing; give the centre, such as [0, 0]")
	}
	t.sourceShape(&s)
	s.Activated = t.oneOf("state", "activated", "loaded") == "activated"
	priority := t.number("priority", 0, span{-maxPriority, maxPriority})
	if s.Priority = int(priority); float64(s.Priority) != priority && t.has("priority") {
		t.fail(t.find("priority"), "priority", "%s is not a whole number", formatNumber(priority))
	}
	if n := t.find("levels"); n != nil {
		if n.kind != unstable.Array || len(n.items) == 0 {
			t.fail(n, "levels", "%s will not do; list them, such as [0, 1], where 0 is the finest", describe(n))
		}
		for _, item := range n.items {
			level, err := parseWhole(spelling(item), 0, maxLevel)
			if s.Levels = append(s.Levels, int(level)); err != nil {
				t.fail(item, "levels", "%v", err)
			}
		}
	}
	if d.scene.Sources = append(d.scene.Sources, s); len(d.scene.Sources) > maxSources {
		t.fail(t.node, "", "a scene holds at most %d; use fewer and larger ones", maxSources)
	}
}

func (t table) sourceShape(s *Source) {
	shape, extents := t.oneOf("shape", "disc", "sector", "box"), span{lengths.lo, coordinates.hi}
	if !t.has("shape") && t.has("size") {
		shape = "box"
	} else if !t.has("shape") && t.has("angle") {
		shape = "sector"
	}
	need := func(key, what string) {
		if !t.has(key) {
			t.fail(t.node, key, "missing; a %s needs %s", shape, what)
		}
	}
	switch shape {
	case "box":
		need("size", "size = [width, length], in metres")
		t.refuse("a box has a size and a heading; remove this, or give another shape", "radius", "angle")
	case "sector":
		need("radius", "one, in metres")
		need("angle", "its full width, in degrees")
		t.refuse("a sector has a radius, a heading and an angle; remove this, or give another shape", "size")
	default:
		need("radius", "one, in metres")
		t.refuse("a disc has only a radius; remove this, or give another shape", "size", "heading", "angle")
	}
	s.Radius, s.Size = t.number("radius", 0, extents), t.pair("size", "[width, length]", extents, extents).Value
	s.Heading, s.Angle = t.number("heading", 0, angles), t.number("angle", 0, span{0.1, 360})
}

// oneOf returns the word at key, which must be among some. The first stands in if it is absent.
func (t table) oneOf(key string, words ...string) string {
	var chosen int
	if n := t.find(key); n != nil {
		if err := choices[int](words).parse(spelling(n), &chosen); err != nil {
			t.fail(n, key, "%v", err)
		}
	}
	return words[chosen]
}
