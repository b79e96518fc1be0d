// Package queue spreads large changes over frames, fairly, and so that none is lost or done twice.
//
// A [Provider] turns a [Request] into a plan of 1 to 32 members. Each [Queue.Turn] applies one
// member of the first operation in line, which then goes to the tail. A blocker faults its
// operation alone, until [Queue.Recover] or [Queue.Settle].
package queue

import (
	"errors"
	"fmt"
	"time"

	"github.com/firn/firn/internal/calc"
)

// The reasons for a refusal, for [errors.Is]. A call that is refused changes nothing.
var (
	ErrInvalid     = errors.New("invalid request")
	ErrConflict    = errors.New("the key is taken")
	ErrStale       = errors.New("stale revision")
	ErrLocked      = errors.New("locked")
	ErrFull        = errors.New("the journal is full")
	ErrUnavailable = errors.New("the provider is unavailable")
	ErrUnknown     = errors.New("no such operation")
	ErrNotFaulted  = errors.New("the operation is not faulted")
)

// ErrBlocked comes with the receipt of an immediate operation that a blocker has faulted.
var ErrBlocked = errors.New("blocked")

// A Queue holds a journal of operations, and the line of those that wait for a turn. It belongs
// to one goroutine at a time.
type Queue struct {
	now       func() float64
	providers map[string]Provider

	journal   []*Operation
	byKey     map[string]*Operation
	locks     map[name]*Operation
	reserved  map[name]*Operation
	revisions map[name]uint64
	line      ring
	faulted   []int // rising indices

	counters Counters
	calling  bool // a provider is at work
}

// A name is a subject or a member of one provider's.
type name struct{ provider, name string }

// Counters count a queue's work since it was made or restored.
type Counters struct {
	LastTurn    time.Duration // that the last turn took; 0 if the line was empty
	LastApplied int           // members that it applied: 0 or 1
	Applied     int           // members in all, immediate ones too
}

// New returns an empty queue. Now gives the time that admissions record, in seconds. It has no
// say in the order of work.
func New(now func() float64) *Queue {
	q := &Queue{now: now, providers: map[string]Provider{}}
	q.clear()
	return q
}

func (q *Queue) clear() {
	*q = Queue{
		now: q.now, providers: q.providers, byKey: map[string]*Operation{},
		locks: map[name]*Operation{}, reserved: map[name]*Operation{}, revisions: map[name]uint64{},
	}
}

// Admit validates a request, locks its subject, reserves its members and puts its plan at the
// tail of the line. It applies nothing. A repeat of an earlier call only returns that one's receipt.
func (q *Queue) Admit(r Request) (Receipt, error) {
	o, fresh, err := q.admit(r, Queued)
	if err != nil {
		return Receipt{}, err
	}
	if fresh {
		q.line.push(o)
	}
	return o.Receipt, nil
}

// Do is the immediate twin of Admit: it applies every member before it returns. If a blocker
// faults the operation, it returns both the receipt and [ErrBlocked].
func (q *Queue) Do(r Request) (Receipt, error) {
	o, fresh, err := q.admit(r, Immediate)
	if err != nil {
		return Receipt{}, err
	}
	if fresh {
		q.finish(q.providers[r.Provider], o)
	}
	return o.Receipt, blockage(o)
}

func blockage(o *Operation) error {
	if o.Status != Faulted {
		return nil
	}
	return fmt.Errorf("operation %q is %w: %s; clear that and recover it, or settle it", o.Receipt.Key, ErrBlocked, o.Blocker)
}

// admit returns the operation of a request's key, and whether it is new.
func (q *Queue) admit(r Request, mode Mode) (o *Operation, fresh bool, err error) {
	if q.calling {
		return nil, false, errReentered
	}
	r = r.canonical()
	if err := r.check(); err != nil {
		return nil, false, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	switch o = q.byKey[r.Key]; {
	case o == nil:
	case o.Receipt.Mode != mode:
		return nil, false, fmt.Errorf("%w: %q was %s, and cannot become %s; use a new key", ErrConflict, r.Key, o.Receipt.Mode, mode)
	case !o.Request.same(&r):
		return nil, false, fmt.Errorf("%w: %q names another request; use a new key", ErrConflict, r.Key)
	default:
		return o, false, nil
	}
	if o, err = q.plan(r, mode); err != nil {
		return nil, false, fmt.Errorf("request %q: %w", r.Key, err)
	}
	q.enter(o)
	return o, true, nil
}

// plan makes the operation of a new request, and changes nothing.
func (q *Queue) plan(r Request, mode Mode) (*Operation, error) {
	if len(q.journal) >= MaxOperations {
		return nil, fmt.Errorf("%w, with %d operations; start a new one", ErrFull, MaxOperations)
	}
	p, err := q.providerFor(r.Provider, mode)
	if err != nil {
		return nil, fmt.Errorf("%w; register %q, which must opt in before its work is queued", err, r.Provider)
	}
	if err := q.checkSubject(&r); err != nil {
		return nil, err
	}
	o := &Operation{Receipt: Receipt{len(q.journal), r.Key, mode, q.now()}, Request: r, Schema: p.Schema(), Status: Pending}
	if !calc.Finite(o.Receipt.Time) {
		return nil, fmt.Errorf("%w: the queue's clock gives no finite time", ErrInvalid)
	}
	defer q.call()()
	plan, err := p.Plan(r.canonical(), o.Receipt.Time)
	if err == nil {
		err = r.checkPlan(plan)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	o.Plan = clonePlan(plan)
	return o, q.checkReservations(o)
}

// call bars changes to the queue until what it returns is called.
func (q *Queue) call() func() {
	q.calling = true
	return func() { q.calling = false }
}

func (q *Queue) checkSubject(r *Request) error {
	subject := name{r.Provider, r.Subject}
	if holder := q.locks[subject]; holder != nil {
		return fmt.Errorf("%q is %w by operation %q; wait for that to end, or settle it", r.Subject, ErrLocked, holder.Receipt.Key)
	}
	if revision := q.revisions[subject]; revision != r.Revision {
		return fmt.Errorf("%w: %q is at %d, not %d; look at it again", ErrStale, r.Subject, revision, r.Revision)
	}
	return nil
}

func (q *Queue) checkReservations(o *Operation) error {
	for _, m := range o.Plan {
		if holder := q.reserved[name{o.Request.Provider, m.Name}]; holder != nil {
			return fmt.Errorf("the member %q is %w by operation %q; wait for that to end, or settle it", m.Name, ErrLocked, holder.Receipt.Key)
		}
	}
	return nil
}

// enter adds an operation to the journal, and gives it what it holds.
func (q *Queue) enter(o *Operation) {
	q.journal, q.byKey[o.Receipt.Key] = append(q.journal, o), o
	q.locks[name{o.Request.Provider, o.Request.Subject}] = o
	for _, m := range o.Plan {
		q.reserved[name{o.Request.Provider, m.Name}] = o
	}
}

// unlock frees what an operation holds, and raises its subject's revision if it changed anything.
func (q *Queue) unlock(o *Operation) {
	subject := name{o.Request.Provider, o.Request.Subject}
	delete(q.locks, subject)
	for _, m := range o.Plan {
		delete(q.reserved, name{o.Request.Provider, m.Name})
	}
	if o.Applied > 0 {
		q.revisions[subject]++
	}
}
