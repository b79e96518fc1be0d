package queue_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/render/queue"
)

// stage is a provider that stands actors on spots.
type stage struct {
	schema    int
	withdrawn bool
	unloaded  map[string]bool // actors whose models are not loaded
	spots     map[mgl64.Vec2]string

	applied, released []string
	calls             int
}

func newStage() *stage {
	return &stage{schema: 1, unloaded: map[string]bool{}, spots: map[mgl64.Vec2]string{}}
}

func (s *stage) Schema() int { s.calls++; return s.schema }

func (s *stage) AcceptsQueued() bool { s.calls++; return !s.withdrawn }

func (s *stage) Plan(r queue.Request, _ float64) (plan []queue.Member, err error) {
	if s.calls++; r.Action != "enter" {
		return nil, errors.New("actors only enter")
	}
	for i, name := range r.Members {
		if plan = append(plan, queue.Member{Name: name}); i < len(r.Destinations) {
			plan[i].Destination = r.Destinations[i]
		}
	}
	return plan, nil
}

func (s *stage) Apply(o *queue.Operation) error {
	s.calls++
	m := o.Plan[o.Applied]
	if s.unloaded[m.Name] {
		return fmt.Errorf("the model of %s is not loaded", m.Name)
	}
	if len(o.Request.Destinations) > 0 {
		if occupant, taken := s.spots[m.Destination]; taken {
			return fmt.Errorf("%s is on the spot", occupant)
		}
		s.spots[m.Destination] = m.Name
	}
	s.applied = append(s.applied, m.Name)
	return nil
}

func (s *stage) Release(o *queue.Operation) { s.released = append(s.released, o.Receipt.Key) }

// shy is a provider that has never opted in.
type shy struct{ queue.Provider }

type rig struct {
	*queue.Queue
	*stage
	t   *testing.T
	now float64
}

func newRig(t *testing.T) *rig {
	r := &rig{stage: newStage(), t: t}
	r.Queue = queue.New(func() float64 { return r.now })
	r.Register("stage", r.stage)
	return r
}

// enter asks for members KEY1, KEY2 and so on, on the subject KEY.
func enter(key string, members int) queue.Request {
	r := queue.Request{Key: key, Provider: "stage", Action: "enter", Subject: key}
	for i := range members {
		r.Members = append(r.Members, fmt.Sprint(key, i+1))
	}
	return r
}

func with(r queue.Request, change func(*queue.Request)) queue.Request {
	r.Members, r.Destinations = slices.Clone(r.Members), slices.Clone(r.Destinations)
	change(&r)
	return r
}

func (r *rig) ok(receipt queue.Receipt, err error) queue.Receipt {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
	return receipt
}

func (r *rig) turns(n int) {
	for range n {
		r.Turn()
	}
}

func (r *rig) op(key string) queue.Operation {
	r.t.Helper()
	o, ok := r.Find(key)
	if !ok {
		r.t.Fatalf("there is no operation %q", key)
	}
	return o
}

// all is everything that a call could change.
func (r *rig) all() string { return fmt.Sprint(r.Snapshot(), r.applied, r.released, r.spots) }

// refuses checks that a call fails for a reason, and changes nothing.
func (r *rig) refuses(reason error, call func() (queue.Receipt, error)) {
	r.t.Helper()
	before := r.all()
	if _, err := call(); !errors.Is(err, reason) {
		r.t.Errorf("got the error %v, want %v", err, reason)
	}
	want(r.t, "after a refusal, the state", r.all(), before)
}

// bothRefuse is refuses for a request, queued and immediate.
func (r *rig) bothRefuse(reason error, request queue.Request) {
	r.t.Helper()
	r.refuses(reason, func() (queue.Receipt, error) { return r.Admit(request) })
	r.refuses(reason, func() (queue.Receipt, error) { return r.Do(request) })
}

func (r *rig) wantLine(keys string) {
	r.t.Helper()
	want(r.t, "the line", fmt.Sprint(r.Snapshot().Line), "["+keys+"]")
}

func (r *rig) wantApplied(names string) {
	r.t.Helper()
	want(r.t, "what was applied", fmt.Sprint(r.applied), "["+names+"]")
}

func (r *rig) wantProgress(key, progress string) {
	r.t.Helper()
	o := r.op(key)
	text := string(o.Status) + ":"
	for i := range o.Plan {
		text += " " + string(o.Progress(i))
	}
	want(r.t, "the progress of "+key, text, progress)
}

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s is %v, want %v", what, got, wanted)
	}
}
