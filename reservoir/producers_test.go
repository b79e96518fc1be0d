package reservoir

import (
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

func TestARowTakes32Bytes(t *testing.T) {
	if size := unsafe.Sizeof(layout.Reservoir{}); size != 32 {
		t.Errorf("it takes %d", size)
	}
}

// trails are the slots of rolling tubes, each tube with a box of its own, and after each a still body.
func trails(tubes, slots int) (emitters []frame.Emitter) {
	for tube := range tubes {
		for range slots {
			emitters = append(emitters, frame.Emitter{Kind: frame.EmitterSegment, Index: len(emitters), Max: mgl64.Vec3{100 + float64(tube), 1, 1}, Bounded: true})
		}
		emitters = append(emitters, frame.Emitter{Index: len(emitters), Max: mgl64.Vec3{1, 1, 1}, Bounded: true})
	}
	return emitters
}

func TestEveryRoamerIsInOneFlock(t *testing.T) {
	for _, size := range [][2]int{{0, 0}, {1, 1}, {3, 50}, {32, 1000}, {33, 7}, {500, 1}} {
		tubes, slots := size[0], size[1]
		c := newCatalogue(&world.World{}, trails(tubes, slots), 0)
		flocks, next := c.flocks(), 0
		for _, f := range flocks {
			last := int(f.Source + f.Detail - 1)
			if int(f.Source) != next || f.Detail < 1 || tubes <= layout.MaxFlocks && next/slots != last/slots {
				t.Fatalf("%v: a flock from %d to %d follows roamer %d", size, f.Source, last, next-1)
			}
			next = last + 1
		}
		if next != tubes*slots || len(c.roamers) != next || len(c.followed) != tubes || len(flocks) > layout.MaxFlocks {
			t.Errorf("%v: %d flocks hold %d of %d roamers, and %d stay put", size, len(flocks), next, len(c.roamers), len(c.followed))
		}
	}
}
