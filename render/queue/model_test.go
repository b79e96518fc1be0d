package queue_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/firn/firn/render/queue"
)

// model is the queue's rules, written the slow and plain way.
type model struct {
	jobs []*job
	line []*job
	made []string        // the members that were applied
	away map[string]bool // providers that are unavailable
}

type job struct {
	request queue.Request // with its members sorted
	mode    queue.Mode
	status  queue.Status
	done    int
}

func (m *model) admit(r queue.Request, mode queue.Mode, unloaded map[string]bool) error {
	r.Members = slices.Sorted(slices.Values(r.Members))
	if j := m.find(r.Key); j != nil {
		if j.mode != mode || fmt.Sprint(j.request) != fmt.Sprint(r) {
			return queue.ErrConflict
		}
		return j.blockage()
	}
	if m.away[r.Provider] {
		return queue.ErrUnavailable
	}
	holds := func(overlap func(*job) bool) bool {
		return slices.ContainsFunc(m.jobs, func(j *job) bool { return j.request.Provider == r.Provider && !j.status.Ended() && overlap(j) })
	}
	switch {
	case holds(func(j *job) bool { return j.request.Subject == r.Subject }):
		return queue.ErrLocked
	case m.revision(r.Provider, r.Subject) != r.Revision:
		return queue.ErrStale
	case holds(func(j *job) bool {
		return slices.ContainsFunc(j.request.Members, func(name string) bool { return slices.Contains(r.Members, name) })
	}):
		return queue.ErrLocked
	}
	m.jobs = append(m.jobs, &job{request: r, mode: mode})
	return m.start(m.jobs[len(m.jobs)-1], unloaded)
}

func (j *job) blockage() error {
	if j.mode == queue.Immediate && j.status == queue.Faulted {
		return queue.ErrBlocked
	}
	return nil
}

func (m *model) start(j *job, unloaded map[string]bool) error {
	if j.status = queue.Pending; j.mode == queue.Queued {
		m.line = append(m.line, j)
	}
	for j.mode == queue.Immediate && j.status == queue.Pending {
		m.step(j, unloaded)
	}
	return j.blockage()
}

func (m *model) step(j *job, unloaded map[string]bool) {
	if name := j.request.Members[j.done]; unloaded[name] {
		j.status = queue.Faulted
	} else if m.made, j.done = append(m.made, name), j.done+1; j.done == len(j.request.Members) {
		j.status = queue.Done
	}
}

func (m *model) turn(unloaded map[string]bool) {
	if len(m.line) == 0 {
		return
	}
	j := m.line[0]
	if !m.away[j.request.Provider] {
		m.step(j, unloaded)
	}
	if m.line = m.line[1:]; j.status == queue.Pending {
		m.line = append(m.line, j)
	}
}

func (m *model) resolve(j *job, settle bool, unloaded map[string]bool) error {
	switch {
	case settle && j.status == queue.Pending:
		return queue.ErrNotFaulted
	case j.status != queue.Faulted:
		return nil
	case m.away[j.request.Provider]:
		return queue.ErrUnavailable
	case settle:
		j.status = queue.Settled
		return nil
	}
	return m.start(j, unloaded)
}

func (m *model) find(key string) *job {
	if i := slices.IndexFunc(m.jobs, func(j *job) bool { return j.request.Key == key }); i >= 0 {
		return m.jobs[i]
	}
	return nil
}

func (m *model) revision(provider, subject string) (n uint64) {
	for _, j := range m.jobs {
		if j.request.Provider == provider && j.request.Subject == subject && j.status.Ended() && j.done > 0 {
			n++
		}
	}
	return n
}

// trial runs a queue and the model side by side.
type trial struct {
	*rig
	model
	random *rand.Rand
	seen   map[string]int // how often each outcome came up
}

func (x *trial) expect(_ queue.Receipt, got error) func(error) {
	return func(wanted error) {
		x.t.Helper()
		if x.seen[fmt.Sprint(wanted)]++; !errors.Is(got, wanted) {
			x.t.Fatalf("got the error %v, and the model %v", got, wanted)
		}
	}
}

func (x *trial) ask(r queue.Request, mode queue.Mode) {
	call := x.Admit
	if mode == queue.Immediate {
		call = x.Do
	}
	x.expect(call(r))(x.admit(r, mode, x.unloaded))
}

var providers = []string{"stage", "wings"}

func (x *trial) act() {
	n, mode := x.random.IntN, queue.Queued
	if n(5) == 0 {
		mode = queue.Immediate
	}
	actor := func(i int) string { return fmt.Sprint("actor", i%40) }
	switch roll := n(20); {
	case roll < 5 || len(x.jobs) == 0:
		r := queue.Request{Key: fmt.Sprint("key", n(400)), Provider: providers[n(2)], Action: "enter", Subject: fmt.Sprint("group", n(8))}
		r.Revision = x.revision(r.Provider, r.Subject) + uint64(n(10)/9)
		for first, i := n(40), n(6); i >= 0; i-- {
			r.Members = append(r.Members, actor(first+i))
		}
		x.ask(r, mode)
	case roll < 7:
		x.ask(with(x.jobs[n(len(x.jobs))].request, func(r *queue.Request) { slices.Reverse(r.Members) }), mode)
	case roll < 8:
		for range 4 {
			x.unloaded[actor(n(40))] = true
		}
	case roll < 9:
		clear(x.unloaded)
	case roll < 12:
		j, call, settle := x.jobs[len(x.jobs)-1-n(min(len(x.jobs), 8))], x.Recover, n(3) == 0
		if settle {
			call = x.Settle
		}
		x.expect(call(j.request.Key))(x.resolve(j, settle, x.unloaded))
	case roll < 13:
		x.away[providers[n(2)]] = n(3) == 0
		x.provide()
	default:
		x.Turn()
		x.turn(x.unloaded)
	}
}

func (x *trial) provide() {
	for _, name := range providers {
		if x.Register(name, x.stage); x.away[name] {
			x.Register(name, nil)
		}
	}
}

// restart replaces the queue with one that is read from its JSON.
func (x *trial) restart() {
	var s queue.Snapshot
	text, err := json.Marshal(x.Snapshot())
	x.Queue = queue.New(func() float64 { return x.now })
	if err = errors.Join(err, json.Unmarshal(text, &s)); err == nil {
		err = x.Restore(s)
	}
	x.ok(queue.Receipt{}, err)
	x.provide()
}

func (x *trial) compare() {
	x.t.Helper()
	same := slices.EqualFunc(slices.Collect(x.Line()), x.line, func(o queue.Operation, j *job) bool { return o.Receipt.Key == j.request.Key }) &&
		slices.EqualFunc(x.Snapshot().Journal, x.jobs, func(o queue.Operation, j *job) bool { return o.Status == j.status && o.Applied == j.done })
	if !same || !slices.Equal(x.applied, x.made) {
		x.t.Fatalf("the queue has left the model: %+v", x.Snapshot())
	}
}

func TestTheQueueFollowsItsModel(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(24) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			x := &trial{rig: newRig(t), model: model{away: map[string]bool{}}, random: rand.New(rand.NewPCG(seed, 0)), seen: seen}
			x.provide()
			for range 300 {
				if x.act(); x.random.IntN(20) == 0 {
					x.restart()
				}
				x.compare()
			}
		})
	}
	for _, outcome := range []error{nil, queue.ErrConflict, queue.ErrStale, queue.ErrLocked, queue.ErrUnavailable, queue.ErrNotFaulted, queue.ErrBlocked} {
		if seen[fmt.Sprint(outcome)] < 10 {
			t.Errorf("the outcome %v came up only %d times", outcome, seen[fmt.Sprint(outcome)])
		}
	}
}
