package queue

import (
	"errors"
	"fmt"
	"slices"

	"github.com/firn/firn/internal/calc"
)

// A Snapshot is all of a queue that lasts. Locks, reservations and revisions follow from it.
type Snapshot struct {
	Journal []Operation `json:"journal"`
	Line    []string    `json:"line"` // the keys of the pending operations, in the order of their turns
}

// Snapshot returns the queue as it is now. Later changes to the queue do not reach it.
func (q *Queue) Snapshot() Snapshot {
	s := Snapshot{Journal: slices.AppendSeq(make([]Operation, 0, q.Len()), q.History()), Line: make([]string, 0, q.line.count)}
	for o := range q.Line() {
		s.Line = append(s.Line, o.Receipt.Key)
	}
	return s
}

// Restore replaces the journal and the line, and keeps the providers. It needs none of them. A
// snapshot that no queue could have made is refused, and the queue stays as it was.
func (q *Queue) Restore(s Snapshot) error {
	if q.calling {
		return errReentered
	}
	if len(s.Journal) > MaxOperations {
		return fmt.Errorf("the journal has %d operations, and holds at most %d", len(s.Journal), MaxOperations)
	}
	next := *q
	next.clear()
	pending := 0
	for _, o := range s.Journal {
		if err := next.replay(&o); err != nil {
			return fmt.Errorf("operation %d of the journal: %w", len(next.journal), err)
		}
		if o.Status == Pending {
			pending++
		}
	}
	inLine := map[string]bool{}
	for _, key := range s.Line {
		o := next.byKey[key]
		if o == nil || o.Status != Pending || inLine[key] {
			return fmt.Errorf("the queue's keys do not match the journal: %.40q is in line twice, or is no pending operation", key)
		}
		inLine[key] = true
		next.line.push(o)
	}
	if len(s.Line) != pending {
		return fmt.Errorf("the queue's keys do not match the journal: %d are in line, and %d operations are pending", len(s.Line), pending)
	}
	*q = next
	return nil
}

// replay enters an operation as if it had been admitted and had got as far as it says.
func (q *Queue) replay(o *Operation) error {
	if err := o.check(); err != nil {
		return err
	}
	switch {
	case o.Receipt.Index != len(q.journal):
		return fmt.Errorf("its receipt has the index %d", o.Receipt.Index)
	case q.byKey[o.Receipt.Key] != nil:
		return fmt.Errorf("its key %q is an earlier one's", o.Receipt.Key)
	}
	if err := errors.Join(q.checkSubject(&o.Request), q.checkReservations(o)); err != nil {
		return fmt.Errorf("it could not have been admitted (%w)", err)
	}
	q.enter(o)
	if o.Status.Ended() {
		q.unlock(o)
	} else if o.Status == Faulted {
		q.faulted = append(q.faulted, o.Receipt.Index)
	}
	return nil
}

// check finds what is wrong with an operation on its own.
func (o *Operation) check() error {
	if err := o.Request.check(); err != nil {
		return err
	}
	if err := o.Request.checkPlan(o.Plan); err != nil {
		return err
	}
	switch r := o.Receipt; {
	case r.Key != o.Request.Key:
		return fmt.Errorf("its receipt has the key %.40q, and its request %q", r.Key, o.Request.Key)
	case r.Mode != Queued && r.Mode != Immediate, !calc.Finite(r.Time):
		return fmt.Errorf("it has the mode %.40q and the time %g", r.Mode, r.Time)
	case !slices.Contains([]Status{Pending, Faulted, Done, Settled}, o.Status), o.Status == Pending && r.Mode == Immediate:
		return fmt.Errorf("it is %s and has the status %.40q", r.Mode, o.Status)
	case o.Applied < 0 || o.Applied > len(o.Plan) || (o.Applied == len(o.Plan)) != (o.Status == Done):
		return fmt.Errorf("it is %s with %d of %d members applied", o.Status, o.Applied, len(o.Plan))
	}
	return nil
}
