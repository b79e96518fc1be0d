package queue

import "slices"

// Mode is how an operation was asked for.
type Mode string

// The modes.
const (
	Queued    Mode = "queued"    // by [Queue.Admit]
	Immediate Mode = "immediate" // by [Queue.Do]
)

// Status is how far an operation has got.
type Status string

// The statuses. An operation holds its subject and its members until it is done or settled.
const (
	Pending Status = "pending" // it is in line
	Faulted Status = "faulted" // a blocker took it out of line
	Done    Status = "done"    // every member was applied
	Settled Status = "settled" // it was given up after a fault
)

// Ended reports whether the operation has let go of its subject.
func (s Status) Ended() bool { return s == Done || s == Settled }

// Progress is how far one member has got.
type Progress string

// What a member can be.
const (
	Waiting  Progress = "waiting"
	Blocked  Progress = "blocked"
	Applied  Progress = "applied"
	Released Progress = "released" // it was never applied, and never will be
)

// A Receipt is the proof of an admission. It never changes.
type Receipt struct {
	Index int     `json:"index"` // in the journal, from 0
	Key   string  `json:"key"`
	Mode  Mode    `json:"mode"`
	Time  float64 `json:"time"` // of the admission, in seconds
}

// An Operation is an entry of the journal. Its slices are the queue's, and must not be changed.
type Operation struct {
	Receipt Receipt  `json:"receipt"`
	Request Request  `json:"request"`
	Schema  int      `json:"schema"` // its provider's, when it made the plan
	Plan    []Member `json:"plan"`
	Applied int      `json:"applied"` // members, from the first on
	Status  Status   `json:"status"`
	Blocker string   `json:"blocker,omitempty"` // why it is faulted, or was when it was settled
}

// Progress says how far member i of the plan has got.
func (o *Operation) Progress(i int) Progress {
	switch {
	case i < o.Applied:
		return Applied
	case o.Status == Settled:
		return Released
	case o.Status == Faulted && i == o.Applied:
		return Blocked
	}
	return Waiting
}

func clonePlan(plan []Member) []Member {
	plan = slices.Clone(plan)
	for i := range plan {
		plan[i].Data = append([]byte(nil), plan[i].Data...)
	}
	return plan
}
