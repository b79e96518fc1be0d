package world

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/render/queue"
	"github.com/firn/firn/snowmesh/edit"
)

// fickle stands for a provider that can withdraw, change its schema, or find a model unloaded.
type fickle struct {
	queue.Provider
	mood
}

type mood struct{ missing, withdrawn, newer, unloaded bool }

func (f fickle) AcceptsQueued() bool { return !f.withdrawn }

func (f fickle) Schema() int {
	if f.newer {
		return 2
	}
	return f.Provider.Schema()
}

func (f fickle) Apply(o *queue.Operation) error {
	if f.unloaded && o.Applied%2 == 1 {
		return errors.New("its model is not loaded")
	}
	return f.Provider.Apply(o)
}

// A play is a seeded run of all that can happen to a state. Two with one seed do the same.
type play struct {
	*film
	random *rand.Rand
	moods  [2]mood // of the parties' provider and the edits'
	asked  []queue.Request
	log    []string // what each call answered

	// For each pending operation, how many turns may pass before its own.
	patience map[string]int
}

func (p *play) provide() {
	own := []queue.Provider{partyProvider{p.State}, &editProvider{State: p.State}}
	for i, name := range []string{PartyProvider, EditProvider} {
		if p.Queue().Register(name, fickle{own[i], p.moods[i]}); p.moods[i].missing {
			p.Queue().Register(name, nil)
		}
	}
}

func (p *play) note(receipt queue.Receipt, err error) {
	p.log = append(p.log, fmt.Sprint(receipt, err))
}

func (p *play) request() queue.Request {
	n, key := p.random.IntN, fmt.Sprint("key ", len(p.asked))
	spot := func() mgl64.Vec2 { return mgl64.Vec2{float64(n(3)), float64(n(3))} }
	party := p.Party(n(p.Parties()))
	switch n(4) {
	case 0:
		return EditRequest(key, edit.Edit{Kind: edit.Kind(1 + n(4)), Path: []mgl64.Vec2{spot(), spot().Mul(float64(n(25)))}, Width: 1, Depth: 0.1})
	case 1:
		return party.Return(key)
	}
	r := party.Arrival(key)
	for range n(2) * (party.Members - party.Present) {
		r.Destinations = append(r.Destinations, spot())
	}
	return r
}

func (p *play) act() {
	n, q := p.random.IntN, p.Queue()
	ask := []func(queue.Request) (queue.Receipt, error){q.Do, q.Admit, q.Admit, q.Admit, q.Admit}[n(5)]
	switch roll := n(24); {
	case roll < 6 || len(p.asked) == 0:
		p.asked = append(p.asked, p.request())
		p.note(ask(p.asked[len(p.asked)-1]))
	case roll < 8:
		p.note(ask(p.asked[n(len(p.asked))]))
	case roll < 11:
		for o := range q.Faults() {
			p.note([]func(string) (queue.Receipt, error){q.Recover, q.Recover, q.Settle}[n(3)](o.Receipt.Key))
		}
	case roll < 12:
		p.note(q.Recover(p.asked[n(len(p.asked))].Key))
	case roll < 14:
		p.moods[n(2)] = mood{n(8) == 0, n(8) == 0, n(8) == 0, n(3) == 0}
		p.provide()
	case roll < 15:
		p.camera = []Camera{nearby, faraway}[n(2)]
	}
}

// step is a frame, which is paused now and then. It holds the line to the rules of a turn.
func (p *play) step(paused bool) {
	q := p.Queue()
	line, applied := q.Snapshot().Line, q.Counters().Applied
	if paused {
		if p.Advance(p.Time(), p.camera); !slices.Equal(q.Snapshot().Line, line) || q.Counters().Applied != applied {
			p.t.Fatalf("a paused frame moved the line %q", line)
		}
		return
	}
	for i, key := range line {
		if _, waits := p.patience[key]; !waits {
			p.patience[key] = i
		}
		if p.patience[key]--; i > 0 && p.patience[key] < 0 {
			p.t.Fatalf("frame %d: %q has been overtaken in %q", p.frame, key, line)
		}
	}
	p.frame += 5
	if p.run(1); q.Counters().Applied > applied+1 {
		p.t.Fatalf("frame %d applied %d members", p.frame, q.Counters().Applied-applied)
	}
	if len(line) > 0 {
		delete(p.patience, line[0])
		if now := q.Snapshot().Line; len(now) < len(line)-1 || !slices.Equal(now[:len(line)-1], line[1:]) {
			p.t.Fatalf("frame %d: the line went from %q to %q", p.frame, line, now)
		}
	}
}

// restart is a save, an exit and a load.
func (p *play) restart() {
	p.State = must(Resume(p.World(), must(DecodeSave(p.saved()))))
	p.provide()
}

// drain brings the providers back, and gives the line as many turns as it has members.
func (p *play) drain(between func()) {
	for _, newer := range []bool{true, false} {
		p.moods = [2]mood{{newer: newer}, {newer: newer}}
		p.provide()
		line, members := slices.Collect(p.Queue().Line()), 0
		for _, o := range line {
			members = max(members, len(o.Plan)-o.Applied)
		}
		// The camera may add an operation for each party.
		for range members * (len(line) + p.Parties()) {
			p.step(false)
			between()
		}
		for _, o := range line {
			if now, _ := p.Queue().Find(o.Receipt.Key); now.Status == queue.Pending && (now.Schema == 2) == newer {
				p.t.Fatalf("%q starves: %+v", o.Receipt.Key, now)
			}
		}
	}
}

func TestASaveBetweenAnyTwoTurnsChangesNothing(t *testing.T) {
	text := crossing + "[[party]]\nroute = 'south'\nstart = 20\ncount = 2\nmembers = 4\nnear = 15\n"
	seen := map[queue.Status]int{}
	for seed := range uint64(6) {
		run := func(between func(*play)) *play {
			p := &play{film: newFilm(t, text, faraway), random: rand.New(rand.NewPCG(seed, 9)), patience: map[string]int{}}
			p.provide()
			for range 120 {
				p.act()
				p.act()
				p.step(p.random.IntN(5) == 0)
				between(p)
				p.log = append(p.log, fmt.Sprint(p.MembersPresent(), p.poses()))
			}
			p.drain(func() { between(p) })
			return p
		}
		plain, saved := run(func(*play) {}), run((*play).restart)
		for i := range min(len(plain.log), len(saved.log)) {
			if plain.log[i] != saved.log[i] {
				t.Fatalf("seed %d: answer %d is\n%s, and with saves\n%s", seed, i, plain.log[i], saved.log[i])
			}
		}
		if !bytes.Equal(plain.saved(), saved.saved()) {
			t.Errorf("seed %d: the runs end in different states", seed)
		}
		for o := range plain.Queue().History() {
			seen[o.Status]++
		}
	}
	if seen[queue.Done] < 100 || seen[queue.Settled] < 10 {
		t.Errorf("too little happened: %v", seen)
	}
}

// poses sums up where the members and the lanterns are, and in which slots.
func (p *play) poses() (sum float64) {
	for slot := range p.MembersEnd() {
		m, _ := p.Member(slot, p.Time())
		sum += float64(slot+1) * (m.Position.Len() + m.Travelled + m.Pace + float64(m.Object))
	}
	for slot := range p.LampSlots() {
		l, _ := p.LooseLamp(slot)
		sum += float64(slot+1) * l.Position.Len()
	}
	return sum
}
