package queue

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
)

// Caps on what a queue holds.
const (
	MaxMembers    = 32      // of one operation
	MaxOperations = 1 << 20 // in the journal
	MaxName       = 256     // bytes of a key, or of any other name in a request
	MaxData       = 1 << 24 // bytes of a request's data, or of a member's
)

// A Request asks a provider for some work.
type Request struct {
	// Key is the caller's name for the request. Asking again with it does nothing new.
	Key      string `json:"key"`
	Provider string `json:"provider"`
	Action   string `json:"action"`
	// Subject is what the work is on. It is locked until the operation ends.
	Subject string `json:"subject"`
	// Revision is the one that the caller expects the subject to have; see [Queue.Revision].
	Revision uint64 `json:"revision"`
	// Members are a set: their order means nothing. With none, the provider chooses them.
	Members []string `json:"members,omitempty"`
	// Destinations are x and z in metres, one for each member of the plan, in the plan's order.
	// With none, the provider chooses them.
	Destinations []mgl64.Vec2 `json:"destinations,omitempty"`
	// Data is anything else that the provider needs, in its schema.
	Data []byte `json:"data,omitempty"`
}

// A Member is one step of a plan.
type Member struct {
	// Name is reserved among all of its provider's members until the operation ends.
	Name        string     `json:"name"`
	Destination mgl64.Vec2 `json:"destination,omitzero"`
	Data        []byte     `json:"data,omitempty"`
}

// canonical returns a copy that shares no memory, with its members sorted.
func (r Request) canonical() Request {
	r.Members = slices.Sorted(slices.Values(r.Members))
	r.Destinations, r.Data = append([]mgl64.Vec2(nil), r.Destinations...), append([]byte(nil), r.Data...)
	return r
}

// same compares two canonical requests.
func (r *Request) same(other *Request) bool {
	return r.Provider == other.Provider && r.Action == other.Action && r.Subject == other.Subject && r.Revision == other.Revision &&
		slices.Equal(r.Members, other.Members) && slices.Equal(r.Destinations, other.Destinations) && bytes.Equal(r.Data, other.Data)
}

// check finds what is wrong with a canonical request, whatever its provider.
func (r *Request) check() error {
	for _, name := range [...][2]string{{"key", r.Key}, {"provider", r.Provider}, {"action", r.Action}, {"subject", r.Subject}} {
		if err := checkName(name[0], name[1]); err != nil {
			return err
		}
	}
	switch {
	case max(len(r.Members), len(r.Destinations)) > MaxMembers:
		return fmt.Errorf("it has %d members and %d destinations; give at most %d", len(r.Members), len(r.Destinations), MaxMembers)
	case slices.ContainsFunc(r.Destinations, notFinite):
		return errors.New("a destination is not finite; give x and z in metres")
	case len(r.Data) > MaxData:
		return fmt.Errorf("it has %d bytes of data; split it into requests of at most %d", len(r.Data), MaxData)
	}
	for i, name := range r.Members {
		if err := checkName("member", name); err != nil {
			return err
		}
		if i > 0 && name <= r.Members[i-1] {
			return fmt.Errorf("it names the member %q twice; name each once", name)
		}
	}
	return nil
}

// checkPlan finds what is wrong with a plan for a request.
func (r *Request) checkPlan(plan []Member) error {
	switch {
	case len(plan) < 1 || len(plan) > MaxMembers:
		return fmt.Errorf("its plan has %d members; an operation takes 1 to %d", len(plan), MaxMembers)
	case len(r.Destinations) > 0 && len(r.Destinations) != len(plan):
		return fmt.Errorf("it has %d destinations for %d members; give one each, or none", len(r.Destinations), len(plan))
	}
	for i, m := range plan {
		if err := checkName("member", m.Name); err != nil {
			return err
		}
		switch {
		case slices.ContainsFunc(plan[:i], func(earlier Member) bool { return earlier.Name == m.Name }):
			return fmt.Errorf("its plan has the member %q twice", m.Name)
		case notFinite(m.Destination) || len(m.Data) > MaxData:
			return fmt.Errorf("its plan gives the member %q a destination that is not finite, or over %d bytes", m.Name, MaxData)
		}
	}
	return nil
}

// checkName admits only what a save, a terminal and the panel all show as it is.
func checkName(what, name string) error {
	fit := name != "" && len(name) <= MaxName && utf8.ValidString(name)
	for _, r := range name {
		fit = fit && !unicode.IsControl(r)
	}
	if !fit {
		return fmt.Errorf("its %s is %.40q; give 1 to %d bytes of printable text", what, name, MaxName)
	}
	return nil
}

func notFinite(v mgl64.Vec2) bool { return !calc.Finite(v[0]) || !calc.Finite(v[1]) }
