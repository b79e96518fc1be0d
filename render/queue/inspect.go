package queue

import (
	"iter"
	"slices"
)

// Len returns the number of operations in the journal. Their indices count from 0, in the order
// of admission.
func (q *Queue) Len() int { return len(q.journal) }

// At returns the operation with an index, as it is now.
func (q *Queue) At(index int) (Operation, bool) {
	if index < 0 || index >= len(q.journal) {
		return Operation{}, false
	}
	return *q.journal[index], true
}

// Find returns the operation with a key, as it is now. It is a look-up, whatever the journal's length.
func (q *Queue) Find(key string) (Operation, bool) { return copyOf(q.byKey[key]) }

// Holder returns the operation that has locked a subject, if one has.
func (q *Queue) Holder(provider, subject string) (Operation, bool) {
	return copyOf(q.locks[name{provider, subject}])
}

func copyOf(o *Operation) (Operation, bool) {
	if o == nil {
		return Operation{}, false
	}
	return *o, true
}

// Revision returns how many operations have ended on a subject after changing it.
func (q *Queue) Revision(provider, subject string) uint64 {
	return q.revisions[name{provider, subject}]
}

// Waiting returns how many operations are in line, and how many are faulted.
func (q *Queue) Waiting() (pending, faulted int) { return q.line.count, len(q.faulted) }

// Line yields the pending operations in the order of their next turns.
func (q *Queue) Line() iter.Seq[Operation] {
	return func(yield func(Operation) bool) {
		for i := range q.line.count {
			if i >= q.line.count || !yield(*q.line.at(i)) {
				return
			}
		}
	}
}

// Faults yields the faulted operations, oldest first. The loop may recover or settle them.
func (q *Queue) Faults() iter.Seq[Operation] {
	return func(yield func(Operation) bool) {
		for i := 0; i < len(q.faulted); {
			index := q.faulted[i]
			if !yield(*q.journal[index]) {
				return
			}
			i, _ = slices.BinarySearch(q.faulted, index+1)
		}
	}
}

// History yields every operation, in the order of admission.
func (q *Queue) History() iter.Seq[Operation] {
	return func(yield func(Operation) bool) {
		for _, o := range q.journal {
			if !yield(*o) {
				return
			}
		}
	}
}

// Suspension returns why the provider of an unfinished operation cannot go on with it, or nil.
func (q *Queue) Suspension(key string) error {
	o := q.byKey[key]
	if o == nil || o.Status.Ended() {
		return nil
	}
	_, err := q.providerOf(o)
	return err
}

// CanRecover reports whether Recover would resume an operation: it is faulted, and not suspended.
func (q *Queue) CanRecover(key string) bool {
	o := q.byKey[key]
	return o != nil && o.Status == Faulted && q.Suspension(key) == nil
}

// Counters returns the queue's counters.
func (q *Queue) Counters() Counters { return q.counters }
