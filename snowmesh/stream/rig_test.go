package stream

import (
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-gl/mathgl/mgl64"
)

type vec = mgl64.Vec2

const (
	frameTime = time.Second / 60
	pageBytes = 1000
)

// A disk is a world of 32 km in pages that take a while to make, on the simulated clock.
type disk struct {
	mutex   sync.Mutex
	latency time.Duration
	held    map[Key]int
	begun   []Key
	running int
	most    int // running at once
}

func (d *disk) slow(latency time.Duration) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.latency = latency
}

func (d *disk) layers(count int) (layers []*Layer) {
	for level := range count {
		side := float64(int(64) << level)
		layers = append(layers, &Layer{
			Name: fmt.Sprint("level ", level), Level: level, Bytes: pageBytes, Walkable: level == 0,
			Origin: vec{-16384.5, -16384.5}, Side: vec{side, side}, Pages: [2]int{512 >> level, 512 >> level},
			Hold: func(x, z int) {
				d.mutex.Lock()
				d.running++
				d.begun, d.most = append(d.begun, Key{level, x, z}), max(d.most, d.running)
				latency := d.latency
				d.mutex.Unlock()
				time.Sleep(latency)
				d.mutex.Lock()
				defer d.mutex.Unlock()
				d.running--
				d.held[Key{level, x, z}]++
			},
			Release: func(x, z int) {
				d.mutex.Lock()
				defer d.mutex.Unlock()
				if d.held[Key{level, x, z}]--; d.held[Key{level, x, z}] == 0 {
					delete(d.held, Key{level, x, z})
				}
			},
		})
	}
	return layers
}

// A rig is a streamer on a disk, and a camera.
type rig struct {
	*Streamer
	disk   *disk
	camera Camera
	escort Escort
}

// simulate runs a test on a simulated clock. Afterwards no page may be held, and no worker left.
func simulate(t *testing.T, c Config, latency time.Duration, test func(*testing.T, *rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		d := &disk{latency: latency, held: map[Key]int{}}
		r := &rig{Streamer: New(d.layers(4), c), disk: d, camera: Camera{Position: vec{10, 10}, Ranges: []float64{400, 800, 1600, 3200}}}
		r.escort.Streamer = r.Streamer
		defer func() {
			if r.Close(); len(d.held) > 0 || d.running > 0 || r.Stats().Backlog > 0 || r.Stats().Bytes != 0 {
				t.Errorf("after Close, %d pages are held, %d workers run, and the counts are %+v", len(d.held), d.running, r.Stats())
			}
		}()
		test(t, r)
	})
}

func (r *rig) frame() {
	r.Update(r.camera)
	time.Sleep(frameTime)
	synctest.Wait()
}

func (r *rig) run(d time.Duration) {
	for range d / frameTime {
		r.camera.Position = r.camera.Position.Add(r.camera.Velocity.Mul(frameTime.Seconds()))
		r.frame()
	}
}

func (r *rig) settle() {
	for r.frame(); !r.Complete(); {
		r.frame()
	}
}

func (r *rig) keyAt(layer int, p vec) Key {
	return Key{layer, r.layers[layer].index(0, p[0]), r.layers[layer].index(1, p[1])}
}

func disc(x, z, radius float64) Shape { return Shape{Centre: vec{x, z}, Radius: radius} }
