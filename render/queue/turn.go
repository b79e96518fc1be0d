package queue

import (
	"fmt"
	"slices"
	"time"
)

// Turn applies at most one member of the first operation in line, which then goes to the tail
// unless it has ended or faulted. One whose provider is unavailable only goes to the tail.
func (q *Queue) Turn() {
	if q.calling {
		return
	}
	q.counters.LastTurn, q.counters.LastApplied = 0, 0
	if q.line.count == 0 {
		return
	}
	began, before := time.Now(), q.counters.Applied
	o := q.line.at(0)
	if p, err := q.providerOf(o); err == nil {
		q.step(p, o)
	}
	if q.line.pop(); o.Status == Pending {
		q.line.push(o)
	}
	q.counters.LastTurn, q.counters.LastApplied = time.Since(began), q.counters.Applied-before
}

// step applies the next member of a pending operation, or faults it.
func (q *Queue) step(p Provider, o *Operation) {
	defer q.call()()
	if blocker := p.Apply(o); blocker != nil {
		o.Status, o.Blocker = Faulted, blocker.Error()
		at, _ := slices.BinarySearch(q.faulted, o.Receipt.Index)
		q.faulted = slices.Insert(q.faulted, at, o.Receipt.Index)
		return
	}
	q.counters.Applied++
	if o.Applied++; o.Applied == len(o.Plan) {
		o.Status = Done
		q.unlock(o)
		p.Release(o)
	}
}

func (q *Queue) finish(p Provider, o *Operation) {
	for o.Status == Pending {
		q.step(p, o)
	}
}

// Recover resumes a faulted operation with its plan, time and progress: a queued one at the tail of
// the line, and an immediate one at once, as [Queue.Do] would. Of any other it only returns the receipt.
func (q *Queue) Recover(key string) (Receipt, error) {
	o, err := q.toChange(key)
	if err != nil {
		return Receipt{}, err
	}
	if o.Status != Faulted {
		return o.Receipt, nil
	}
	p, err := q.unfault(o)
	if err != nil {
		return Receipt{}, err
	}
	if o.Status, o.Blocker = Pending, ""; o.Receipt.Mode == Queued {
		q.line.push(o)
	} else {
		q.finish(p, o)
	}
	return o.Receipt, blockage(o)
}

// Settle ends a faulted operation. What was applied stays, and the rest is released. Of one that
// has ended it only returns the receipt.
func (q *Queue) Settle(key string) (Receipt, error) {
	o, err := q.toChange(key)
	switch {
	case err != nil:
		return Receipt{}, err
	case o.Status.Ended():
		return o.Receipt, nil
	case o.Status == Pending:
		return Receipt{}, fmt.Errorf("%q: %w; let it finish", key, ErrNotFaulted)
	}
	p, err := q.unfault(o)
	if err != nil {
		return Receipt{}, err
	}
	o.Status = Settled
	q.unlock(o)
	defer q.call()()
	p.Release(o)
	return o.Receipt, nil
}

func (q *Queue) toChange(key string) (*Operation, error) {
	if q.calling {
		return nil, errReentered
	}
	if o := q.byKey[key]; o != nil {
		return o, nil
	}
	return nil, fmt.Errorf("%w: %q; give the key of a receipt", ErrUnknown, key)
}

// unfault takes an operation off the list of faulted ones, unless it is suspended.
func (q *Queue) unfault(o *Operation) (Provider, error) {
	p, err := q.providerOf(o)
	if err != nil {
		return nil, fmt.Errorf("operation %q is suspended: %w; bring back %q with schema %d", o.Receipt.Key, err, o.Request.Provider, o.Schema)
	}
	at, _ := slices.BinarySearch(q.faulted, o.Receipt.Index)
	q.faulted = slices.Delete(q.faulted, at, at+1)
	return p, nil
}

// A ring is a first-in, first-out list that allocates only to grow.
type ring struct {
	items       []*Operation
	head, count int
}

func (r *ring) at(i int) *Operation { return r.items[(r.head+i)%len(r.items)] }

func (r *ring) pop() { r.head, r.count = (r.head+1)%len(r.items), r.count-1 }

func (r *ring) push(o *Operation) {
	if r.count == len(r.items) {
		r.items = slices.Concat(r.items[r.head:], r.items[:r.head], make([]*Operation, max(r.count, 8)))
		r.head = 0
	}
	r.items[(r.head+r.count)%len(r.items)] = o
	r.count++
}
