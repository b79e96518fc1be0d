package queue_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/render/queue"
)

func TestAdmissionSavesThePlanAndChangesNothingYet(t *testing.T) {
	r := newRig(t)
	r.now = 12.5
	request := with(enter("a", 2), func(q *queue.Request) { q.Destinations = []mgl64.Vec2{{1, 2}, {3, 4}} })
	want(t, "the receipt", r.ok(r.Admit(request)), queue.Receipt{Index: 0, Key: "a", Mode: queue.Queued, Time: 12.5})
	r.wantApplied("")
	r.wantProgress("a", "pending: waiting waiting")
	want(t, "the revision", r.Revision("stage", "a"), 0)

	request.Members[0], request.Destinations[0] = "changed", mgl64.Vec2{}
	want(t, "the plan", fmt.Sprint(r.op("a").Plan), "[{a1 [1 2] []} {a2 [3 4] []}]")
	want(t, "the saved request's first member", r.op("a").Request.Members[0], "a1")
}

func TestAdmissionValidates(t *testing.T) {
	r := newRig(t)
	for name, change := range map[string]func(*queue.Request){
		"no key":           func(q *queue.Request) { q.Key = "" },
		"a long key":       func(q *queue.Request) { q.Key = strings.Repeat("k", queue.MaxName+1) },
		"a key of bytes":   func(q *queue.Request) { q.Key = "\xff" },
		"a line break":     func(q *queue.Request) { q.Subject = "a\nb" },
		"no members":       func(q *queue.Request) { q.Members = nil },
		"33 members":       func(q *queue.Request) { q.Members = enter("a", 33).Members },
		"a member twice":   func(q *queue.Request) { q.Members = []string{"x", "y", "x"} },
		"too few spots":    func(q *queue.Request) { q.Destinations = []mgl64.Vec2{{}} },
		"a spot of NaN":    func(q *queue.Request) { q.Destinations = []mgl64.Vec2{{}, {math.NaN(), 0}} },
		"a foreign action": func(q *queue.Request) { q.Action = "fly" },
	} {
		t.Log(name)
		r.bothRefuse(queue.ErrInvalid, with(enter("a", 2), change))
	}
	r.ok(r.Admit(enter("a", 1)))
	r.ok(r.Admit(enter("b", 32)))
}

func TestTheExpectedRevisionMustBeThePresentOne(t *testing.T) {
	r := newRig(t)
	again := with(enter("b", 1), func(q *queue.Request) { q.Subject, q.Revision = "a", 1 })
	r.bothRefuse(queue.ErrStale, again)
	r.ok(r.Do(enter("a", 2)))
	r.bothRefuse(queue.ErrStale, with(again, func(q *queue.Request) { q.Revision = 0 }))
	r.ok(r.Admit(again))
	r.turns(1)
	want(t, "the revision", r.Revision("stage", "a"), 2)
}

func TestSubjectsAndMembersAreHeldButDestinationsAreNot(t *testing.T) {
	r := newRig(t)
	at := func(q *queue.Request) { q.Destinations = []mgl64.Vec2{{5, 5}} }
	r.ok(r.Admit(with(enter("a", 1), at)))
	r.bothRefuse(queue.ErrLocked, with(enter("b", 1), func(q *queue.Request) { q.Subject = "a" }))
	borrowing := with(enter("c", 1), func(q *queue.Request) { q.Members = []string{"c1", "a1"} })
	r.bothRefuse(queue.ErrLocked, borrowing)
	holder, _ := r.Holder("stage", "a")
	want(t, "the holder", holder.Receipt.Key, "a")

	r.ok(r.Do(with(enter("d", 1), at)))
	r.turns(1)
	r.wantProgress("a", "faulted: blocked")
	r.bothRefuse(queue.ErrLocked, borrowing)
	r.ok(r.Settle("a"))
	r.ok(r.Admit(borrowing))
}

func TestTheImmediateTwinDoesTheSameAtOnce(t *testing.T) {
	queued, immediate := newRig(t), newRig(t)
	queued.ok(queued.Admit(enter("a", 3)))
	queued.turns(3)
	want(t, "the mode", immediate.ok(immediate.Do(enter("a", 3))).Mode, queue.Immediate)
	for _, r := range []*rig{queued, immediate} {
		r.wantApplied("a1 a2 a3")
		r.wantLine("")
		want(t, "what was released", fmt.Sprint(r.released), "[a]")
		want(t, "the revision", r.Revision("stage", "a"), 1)
	}
}

func TestABlockedImmediateCallFaultsAndRecoversAtOnce(t *testing.T) {
	r := newRig(t)
	r.unloaded["a2"] = true
	for range 2 {
		if receipt, err := r.Do(enter("a", 3)); !errors.Is(err, queue.ErrBlocked) || receipt.Key != "a" {
			t.Fatalf("got %v and %v", receipt, err)
		}
	}
	r.wantProgress("a", "faulted: applied blocked waiting")
	clear(r.unloaded)
	r.ok(r.Recover("a"))
	r.wantApplied("a1 a2 a3")
	r.wantLine("")
}

func TestEachTurnAppliesOneMemberOfTheFirstInLine(t *testing.T) {
	for _, step := range []float64{1, -1, 0} { // of the clock, which has no say
		r := newRig(t)
		for i, key := range []string{"c", "a", "b"} {
			r.now += step
			r.ok(r.Admit(enter(key, 3-i)))
		}
		r.turns(1)
		r.wantLine("a b c")
		r.ok(r.Admit(enter("d", 1)))
		for n := 2; n <= 7; n++ {
			r.turns(1)
			want(t, "the number applied", len(r.applied), n)
		}
		r.wantApplied("c1 a1 b1 c2 d1 a2 c3")
		r.wantLine("")
	}
}

func TestALongLineKeepsItsOrderAsItGrows(t *testing.T) {
	r, line := newRig(t), []string{}
	for i := range 100 {
		key := fmt.Sprint("k", i, "-")
		r.ok(r.Admit(enter(key, 32)))
		r.turns(1)
		line = append(line, key)
		line = append(line[1:], line[0])
		r.wantLine(strings.Join(line, " "))
	}
}

func TestAnEmptyQueueCostsNothing(t *testing.T) {
	r := newRig(t)
	r.unloaded["b1"] = true
	r.ok(r.Admit(enter("a", 1)))
	r.ok(r.Admit(enter("b", 1)))
	r.turns(3)
	calls, counters := r.calls, r.Counters()
	want(t, "allocations", testing.AllocsPerRun(100, r.Turn), 0)
	want(t, "calls to the provider", r.calls, calls)
	want(t, "the counters", r.Counters(), counters)
	want(t, "the last turn's time", counters.LastTurn, 0)
}

func TestARepeatedKeyOnlyReturnsItsReceipt(t *testing.T) {
	r := newRig(t)
	request := with(enter("a", 3), func(q *queue.Request) { q.Destinations = []mgl64.Vec2{{1}, {2}, {3}} })
	receipt := r.ok(r.Admit(request))
	r.ok(r.Admit(enter("b", 3)))
	r.unloaded["a3"] = true
	repeat := func() {
		t.Helper()
		r.now++
		before, calls := r.all(), r.calls
		want(t, "the receipt", r.ok(r.Admit(request)), receipt)
		want(t, "the receipt for reordered members", r.ok(r.Admit(with(request, func(q *queue.Request) { slices.Reverse(q.Members) }))), receipt)
		want(t, "the state", r.all(), before)
		want(t, "calls to the provider", r.calls, calls)
	}
	for range 6 {
		repeat()
		r.turns(1)
	}
	clear(r.unloaded)
	r.ok(r.Recover("a"))
	r.turns(1)
	r.wantProgress("a", "done: applied applied applied")
	r.Register("stage", nil)
	repeat()
}

func TestAKeyNamesOneRequestInOneMode(t *testing.T) {
	r := newRig(t)
	request := with(enter("a", 2), func(q *queue.Request) { q.Destinations = []mgl64.Vec2{{1}, {2}} })
	r.ok(r.Admit(request))
	r.refuses(queue.ErrConflict, func() (queue.Receipt, error) { return r.Do(request) })
	for _, change := range []func(*queue.Request){
		func(q *queue.Request) { slices.Reverse(q.Destinations) },
		func(q *queue.Request) { q.Members[1] = "other" },
		func(q *queue.Request) { q.Subject = "b" },
		func(q *queue.Request) { q.Action = "leave" },
		func(q *queue.Request) { q.Provider = "wings" },
		func(q *queue.Request) { q.Revision = 1 },
		func(q *queue.Request) { q.Data = []byte{1} },
	} {
		r.bothRefuse(queue.ErrConflict, with(request, change))
	}
	receipt := r.ok(r.Do(enter("b", 1)))
	want(t, "the repeat's receipt", r.ok(r.Do(enter("b", 1))), receipt)
	r.refuses(queue.ErrConflict, func() (queue.Receipt, error) { return r.Admit(enter("b", 1)) })
	r.wantApplied("b1")
}

func TestReceiptsOrderAndHistoryCanBeInspected(t *testing.T) {
	r := newRig(t)
	r.unloaded["c1"] = true
	receipts := []queue.Receipt{r.ok(r.Admit(enter("a", 2))), r.ok(r.Do(enter("b", 1))), r.ok(r.Admit(enter("c", 1))), r.ok(r.Admit(enter("d", 1)))}
	r.turns(2)
	for _, receipt := range receipts {
		o, _ := r.At(receipt.Index)
		want(t, "the receipt at its index", o.Receipt, receipt)
		want(t, "the receipt under its key", r.op(receipt.Key).Receipt, receipt)
	}
	keys := func(list []queue.Operation) (text string) {
		for _, o := range list {
			text += o.Receipt.Key
		}
		return text
	}
	want(t, "the history", keys(slices.Collect(r.History())), "abcd")
	want(t, "the line", keys(slices.Collect(r.Line())), "da")
	want(t, "the faults", keys(slices.Collect(r.Faults())), "c")
	r.wantProgress("a", "pending: applied waiting")
	for _, index := range []int{-1, r.Len()} {
		if _, ok := r.At(index); ok {
			t.Errorf("there is an operation at %d", index)
		}
	}
	r.refuses(queue.ErrUnknown, func() (queue.Receipt, error) { return r.Recover("z") })
	r.refuses(queue.ErrUnknown, func() (queue.Receipt, error) { return r.Settle("z") })
}

func TestABlockerFaultsOneOperationUntilItIsRecovered(t *testing.T) {
	spot := mgl64.Vec2{2}
	for blocker, block := range map[string]func(*rig){
		"stranger is on the spot":       func(r *rig) { r.spots[spot] = "stranger" },
		"the model of a2 is not loaded": func(r *rig) { r.unloaded["a2"] = true },
	} {
		r := newRig(t)
		r.now = 3
		receipt := r.ok(r.Admit(with(enter("a", 3), func(q *queue.Request) { q.Destinations = []mgl64.Vec2{{1}, spot, {3}} })))
		r.ok(r.Admit(enter("b", 6)))
		plan := fmt.Sprint(r.op("a").Plan)
		r.turns(2)
		block(r)
		occupant := r.spots[spot]
		r.turns(2)
		r.wantProgress("a", "faulted: applied blocked waiting")
		want(t, "the blocker", r.op("a").Blocker, blocker)
		want(t, "who is on the spot", r.spots[spot], occupant)

		r.ok(r.Recover("a"))
		r.turns(2)
		r.wantProgress("a", "faulted: applied blocked waiting")

		delete(r.spots, spot)
		clear(r.unloaded)
		r.now = 9
		r.turns(1)
		r.wantApplied("a1 b1 b2 b3 b4")
		for range 2 {
			want(t, "the receipt", r.ok(r.Recover("a")), receipt)
			r.wantLine("b a")
		}
		want(t, "the plan", fmt.Sprint(r.op("a").Plan), plan)
		r.turns(4)
		r.wantApplied("a1 b1 b2 b3 b4 b5 a2 b6 a3")
		before := r.all()
		want(t, "the receipt after completion", r.ok(r.Recover("a")), receipt)
		want(t, "the state", r.all(), before)
	}
}

func TestSettlingKeepsWhatWasAppliedAndReleasesTheRest(t *testing.T) {
	r := newRig(t)
	r.unloaded["a2"] = true
	receipt := r.ok(r.Admit(enter("a", 3)))
	r.refuses(queue.ErrNotFaulted, func() (queue.Receipt, error) { return r.Settle("a") })
	r.turns(2)
	for _, call := range []func(string) (queue.Receipt, error){r.Settle, r.Settle, r.Recover} {
		want(t, "the receipt", r.ok(call("a")), receipt)
		r.wantProgress("a", "settled: applied released released")
		r.wantLine("")
	}
	want(t, "what was released", fmt.Sprint(r.released), "[a]")
	r.ok(r.Do(with(enter("rest", 0), func(q *queue.Request) { q.Subject, q.Revision, q.Members = "a", 1, []string{"a3"} })))
	r.wantApplied("a1 a3")
}

func TestAProviderMustOptIn(t *testing.T) {
	r := newRig(t)
	r.Register("stage", shy{r.stage})
	r.refuses(queue.ErrUnavailable, func() (queue.Receipt, error) { return r.Admit(enter("a", 1)) })
	r.ok(r.Do(enter("a", 1)))
	r.Register("stage", r.stage)
	r.withdrawn = true
	r.refuses(queue.ErrUnavailable, func() (queue.Receipt, error) { return r.Admit(enter("b", 1)) })
	r.Register("stage", nil)
	r.bothRefuse(queue.ErrUnavailable, enter("b", 1))
}

func TestAnUnavailableProviderSuspendsItsWork(t *testing.T) {
	for reason, leave := range map[string]func(*rig){
		"missing":         func(r *rig) { r.Register("stage", nil) },
		"does not accept": func(r *rig) { r.withdrawn = true },
		"not accept":      func(r *rig) { r.Register("stage", shy{r.stage}) },
		"another schema":  func(r *rig) { r.schema = 2 },
	} {
		r, other := newRig(t), newStage()
		r.Register("other", other)
		r.unloaded["f1"] = true
		r.ok(r.Admit(enter("f", 1)))
		r.ok(r.Admit(enter("a", 2)))
		r.turns(2)
		r.ok(r.Admit(with(enter("b", 9), func(q *queue.Request) { q.Provider = "other" })))
		before := fmt.Sprint(r.op("a"), r.op("f"))
		want(t, "CanRecover", r.CanRecover("f"), true)

		leave(r)
		r.turns(1)
		r.wantLine("b a")
		want(t, "members applied in the suspended turn", r.Counters().LastApplied, 0)
		r.turns(5)
		want(t, "members of the other provider's", len(other.applied), 3)
		if err := r.Suspension("a"); err == nil || !strings.Contains(err.Error(), reason) || r.Suspension("b") != nil {
			t.Errorf("the suspension is %v, want %q", err, reason)
		}
		want(t, "CanRecover while suspended", r.CanRecover("f"), false)
		r.refuses(queue.ErrUnavailable, func() (queue.Receipt, error) { return r.Recover("f") })
		r.refuses(queue.ErrUnavailable, func() (queue.Receipt, error) { return r.Settle("f") })

		r.schema, r.withdrawn = 1, false
		r.Register("stage", r.stage)
		want(t, "the operations", fmt.Sprint(r.op("a"), r.op("f")), before)
		r.turns(1)
		r.wantApplied("a1 a2")
		r.wantProgress("f", "faulted: blocked")
	}
}

func TestCountersGiveTheLastTurn(t *testing.T) {
	r := newRig(t)
	r.ok(r.Do(enter("a", 4)))
	r.ok(r.Admit(enter("b", 1)))
	r.turns(1)
	if c := r.Counters(); c.LastApplied != 1 || c.LastTurn <= 0 || c.Applied != 5 {
		t.Errorf("after a turn: %+v", c)
	}
	r.turns(1)
	want(t, "the counters after an idle turn", r.Counters(), queue.Counters{Applied: 5})
}

// meddler calls the queue from inside a turn.
type meddler struct {
	*stage
	meddle func()
}

func (m meddler) Apply(o *queue.Operation) error {
	m.meddle()
	return m.stage.Apply(o)
}

func TestAProviderCannotChangeTheQueueThatCallsIt(t *testing.T) {
	r := newRig(t)
	r.Register("stage", meddler{r.stage, func() {
		r.Turn()
		_, admitting := r.Admit(enter("b", 1))
		_, settling := r.Settle("a")
		if admitting == nil || settling == nil || r.Restore(queue.Snapshot{}) == nil {
			t.Error("a call from inside a turn was taken")
		}
	}})
	r.ok(r.Admit(enter("a", 2)))
	r.turns(1)
	r.wantApplied("a1")
	r.wantLine("a")
}

func TestASnapshotThatNoQueueMadeIsRefused(t *testing.T) {
	r := newRig(t)
	r.ok(r.Do(enter("a", 1)))
	r.ok(r.Admit(enter("b", 2)))
	r.ok(r.Admit(enter("c", 2)))
	const mismatch = "keys do not match the journal"
	for _, c := range []struct {
		reason string
		damage func(*queue.Snapshot)
	}{
		{mismatch, func(s *queue.Snapshot) { s.Line[0] = "z" }},
		{mismatch, func(s *queue.Snapshot) { s.Line[0] = "a" }},
		{mismatch, func(s *queue.Snapshot) { s.Line[0] = "c" }},
		{mismatch, func(s *queue.Snapshot) { s.Line = s.Line[1:] }},
		{mismatch, func(s *queue.Snapshot) { s.Journal = s.Journal[:2] }},
		{"index", func(s *queue.Snapshot) { s.Journal[1].Receipt.Index = 7 }},
		{"key", func(s *queue.Snapshot) { s.Journal[1].Receipt.Key = "z" }},
		{"earlier", func(s *queue.Snapshot) { s.Journal[1].Receipt.Key, s.Journal[1].Request.Key = "a", "a" }},
		{"locked", func(s *queue.Snapshot) { s.Journal[2].Request.Subject = "b" }},
		{"locked", func(s *queue.Snapshot) { s.Journal[2].Plan = s.Journal[1].Plan }},
		{"stale", func(s *queue.Snapshot) { s.Journal[1].Request.Subject = "a" }},
		{"applied", func(s *queue.Snapshot) { s.Journal[1].Applied = 2 }},
		{"applied", func(s *queue.Snapshot) { s.Journal[1].Applied = -1 }},
		{"status", func(s *queue.Snapshot) { s.Journal[1].Status = "lost" }},
		{"mode", func(s *queue.Snapshot) { s.Journal[1].Receipt.Mode = "" }},
		{"members", func(s *queue.Snapshot) { s.Journal[1].Plan = nil }},
	} {
		before, s := r.all(), r.Snapshot()
		c.damage(&s)
		if err := r.Restore(s); err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("got %v, want %q", err, c.reason)
		}
		want(t, "the state", r.all(), before)
	}
}

// BenchmarkTurn shows that a turn costs the same under any history.
func BenchmarkTurn(b *testing.B) {
	for _, history := range []int{0, 100_000} {
		q, s := queue.New(func() float64 { return 0 }), newStage()
		q.Register("stage", s)
		for i := range history {
			if _, err := q.Do(enter(fmt.Sprint("old", i, "-"), 1)); err != nil {
				b.Fatal(err)
			}
		}
		turns := func(b *testing.B) {
			for b.Loop() {
				q.Turn()
			}
		}
		b.Run(fmt.Sprint("empty/history=", history), turns)
		if _, err := q.Admit(enter("a", 1)); err != nil {
			b.Fatal(err)
		}
		s.withdrawn = true
		b.Run(fmt.Sprint("suspended/history=", history), turns)
	}
}
