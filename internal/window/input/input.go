// Package input describes what the user did between two frames. It needs no
// window system, so what acts on input can be built and tested without one.
package input

// Key is a key, named by its place on a US keyboard, or a gamepad's button. A
// printable key is its character, a letter in upper case: Key('W').
type Key int

// The keys that print nothing.
const (
	Escape Key = 128 + iota
	Tab
	Enter
	Shift
	Left
	Right
	Up
	Down
	F1
	F2
	F3
	F5
	F6
	F9
	F11
	F12
	RightButton // of the mouse

	firstButton
)

// Press is one stroke of a key.
type Press struct {
	Key   Key
	Shift bool
}

// Pointer is the free mouse: its place in pixels, and its left button.
type Pointer struct {
	X, Y float64
	Down bool
}

// Click is the pointer as it was when its button went down or up.
type Click struct {
	Pointer
	After int // so many of the frame's presses
}

// State gathers events until Next.
type State struct {
	Presses        []Press // in order, without auto-repeat
	MouseX, MouseY float64 // pixels moved right and down while the mouse was captured
	Wheel          float64 // notches away from the user
	Pointer        Pointer
	Clicks         []Click
	Sticks         Sticks
	Dropped        []string // the paths of the files that were dropped on the window
	Closed         bool     // the user asked the window to close

	down [keyCount]bool
}

// Press records that k went down.
func (s *State) Press(k Key) {
	s.down[k] = true
	s.Presses = append(s.Presses, Press{k, s.down[Shift]})
}

// Release records that k went up.
func (s *State) Release(k Key) { s.down[k] = false }

// Click records that the pointer's button went down or up.
func (s *State) Click(down bool) {
	s.Pointer.Down = down
	s.Clicks = append(s.Clicks, Click{s.Pointer, len(s.Presses)})
}

// Held reports whether k was down at any time since Next, so that a tap shorter than a frame still counts.
func (s *State) Held(k Key) bool {
	for _, p := range s.Presses {
		if p.Key == k {
			return true
		}
	}
	return s.down[k]
}

// Next forgets the events, and remembers where things are.
func (s *State) Next() {
	*s = State{Presses: s.Presses[:0], Clicks: s.Clicks[:0], Pointer: s.Pointer, Sticks: s.Sticks, down: s.down}
}
