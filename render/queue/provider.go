package queue

import (
	"errors"
	"fmt"
)

// A Provider plans and does the work of operations. It may inspect the queue, but not change it,
// and must not change the operations that it is shown.
type Provider interface {
	// Schema numbers the meaning of its plans. Only a provider of the same schema resumes one.
	Schema() int
	// Plan validates a request, whose members are sorted, and returns all of its steps. It must
	// change nothing.
	Plan(r Request, seconds float64) ([]Member, error)
	// Apply checks the conditions of member o.Applied and applies it. If something blocks the
	// member, it changes nothing and says what.
	Apply(o *Operation) (blocker error)
	// Release hears that an operation has ended, and that its subject is free.
	Release(o *Operation)
}

// Queueable is a provider that can opt in to being queued. Any other takes only immediate calls.
type Queueable interface {
	Provider
	// AcceptsQueued is asked at each admission and turn. A provider withdraws by answering false.
	AcceptsQueued() bool
}

// Register makes p the provider of a name, in place of any other. Nil removes the provider.
func (q *Queue) Register(name string, p Provider) {
	if p == nil {
		delete(q.providers, name)
		return
	}
	q.providers[name] = p
}

// Provider returns the provider of a name, or nil.
func (q *Queue) Provider(name string) Provider { return q.providers[name] }

// Why a provider cannot take work. They are made once, so that a suspended turn allocates nothing.
var (
	errMissing   = fmt.Errorf("%w: it is missing", ErrUnavailable)
	errWithdrawn = fmt.Errorf("%w: it does not accept queued work", ErrUnavailable)
	errSchema    = fmt.Errorf("%w: it has another schema than the plan", ErrUnavailable)

	errReentered = errors.New("a provider may not change the queue that calls it; do so after the turn")
)

// providerFor returns the provider of a name, if it takes work in a mode.
func (q *Queue) providerFor(name string, mode Mode) (Provider, error) {
	p := q.providers[name]
	if p == nil {
		return nil, errMissing
	}
	if willing, ok := p.(Queueable); mode == Queued && (!ok || !willing.AcceptsQueued()) {
		return nil, errWithdrawn
	}
	return p, nil
}

// providerOf returns the provider that may go on with an operation.
func (q *Queue) providerOf(o *Operation) (Provider, error) {
	p, err := q.providerFor(o.Request.Provider, o.Receipt.Mode)
	if err == nil && p.Schema() != o.Schema {
		return nil, errSchema
	}
	return p, err
}
