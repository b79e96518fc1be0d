package walk

import (
	"fmt"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/walk/ui"
	"github.com/firn/firn/render/queue"
	"github.com/firn/firn/render/world"
)

// shownOperations is how many the panel has room for.
const shownOperations = 5

// queuePage is the state of the panel's second page.
type queuePage struct {
	open      bool
	party     int // the one that is chosen
	immediate bool
	shown     []queue.Operation
	lastTurn  queue.Counters // as of the last turn that had an operation, since the others are too quick to read
}

func (p *queuePage) follow(q *queue.Queue) {
	if c := q.Counters(); c.LastTurn > 0 {
		p.lastTurn = c
	}
}

var modes = []string{string(queue.Queued), string(queue.Immediate)}

// drawQueue puts its controls first, so that they stay under the pointer as the list changes.
func (s *session) drawQueue(c *ui.Column) {
	c.Heading("Saves", "")
	switch c.Actions("saves", ui.Action{Text: "Quick save", Live: true}, ui.Action{Text: "Quick load", Live: true}, ui.Action{Text: "Settings", Live: true}) {
	case 0:
		s.wantsSave = true
	case 1:
		s.wantsLoad = true
	case 2:
		s.page.open = false
	}
	s.drawParty(c)

	q := s.state.Queue()
	pending, faulted := q.Waiting()
	counters := q.Counters()
	c.Heading("Queue", fmt.Sprintf("%d pending, %d faulted", pending, faulted))
	c.Pair("Last turn", fmt.Sprintf("%.3f ms, %d applied", s.page.lastTurn.LastTurn.Seconds()*1000, s.page.lastTurn.LastApplied), ui.Small)
	c.Pair("In all", fmt.Sprintf("%d operations, %d members applied", q.Len(), counters.Applied), ui.Small)
	for _, o := range s.page.choose(q) {
		s.drawOperation(c, &o)
	}
}

// choose returns the operations that most need showing: faults that can be resumed, the line, other
// faults, and then those that ended last.
func (p *queuePage) choose(q *queue.Queue) []queue.Operation {
	p.shown = p.shown[:0]
	add := func(o queue.Operation, wanted bool) bool {
		if wanted && len(p.shown) < shownOperations {
			p.shown = append(p.shown, o)
		}
		return len(p.shown) < shownOperations
	}
	q.Faults()(func(o queue.Operation) bool { return add(o, q.CanRecover(o.Receipt.Key)) })
	q.Line()(func(o queue.Operation) bool { return add(o, true) })
	q.Faults()(func(o queue.Operation) bool { return add(o, !q.CanRecover(o.Receipt.Key)) })
	for i := q.Len() - 1; i >= 0; i-- {
		if o, _ := q.At(i); !add(o, o.Status.Ended()) {
			break
		}
	}
	return p.shown
}

var progressInks = map[queue.Progress]color.NRGBA{
	queue.Applied: ui.Accent, queue.Blocked: ui.Warning, queue.Waiting: ui.Faded(ui.Muted, 0.6), queue.Released: ui.Well,
}

func (s *session) drawOperation(c *ui.Column, o *queue.Operation) {
	q, key := s.state.Queue(), o.Receipt.Key
	status, suspension := string(o.Status), q.Suspension(key)
	if suspension != nil {
		status = "suspended"
	}
	c.Row(6)
	reading := fmt.Sprintf("%s, %s %d/%d", o.Receipt.Mode, status, o.Applied, len(o.Plan))
	title, _ := c.Wrap(o.Request.Action+" "+o.Request.Subject, ui.Small, c.Width-c.UI.Width(reading, ui.Small)-8)
	c.Pair(title, reading, ui.Small)
	cell := c.Cells(len(o.Plan), len(o.Plan), 5, 2, 2)
	for i := range o.Plan {
		c.Box(cell(i), 1.5, progressInks[o.Progress(i)])
	}
	if suspension != nil {
		c.Paragraph(suspension.Error(), ui.Small, ui.Warning)
	}
	if o.Status != queue.Faulted {
		return
	}
	c.Paragraph(o.Blocker, ui.Small, ui.Warning)
	live := q.CanRecover(key)
	switch c.Actions(key, ui.Action{Text: "Resume", Live: live}, ui.Action{Text: "Settle", Live: live}) {
	case 0:
		s.report(q.Recover(key))
	case 1:
		s.report(q.Settle(key))
	}
}

func (s *session) drawParty(c *ui.Column) {
	count, page := s.state.Parties(), &s.page
	if count == 0 {
		c.Heading("Parties", "the scene has none")
		return
	}
	page.party = min(page.party, count-1)
	p := s.state.Party(page.party)
	c.Heading("Parties", fmt.Sprintf("%d of %d", page.party+1, count))
	name, _ := c.Wrap(p.Name, ui.Body, c.Width/2)
	c.Pair(name, fmt.Sprintf("%.0f m away", s.distanceTo(p)), ui.Body)
	presence := fmt.Sprintf("%d of %d present", p.Present, p.Members)
	if p.Locked {
		presence += ", locked"
	}
	c.Pair(fmt.Sprintf("%.0f m covered", p.Distance), presence, ui.Small)

	many := count > 1
	switch c.Actions("party", ui.Action{Text: "Previous", Live: many}, ui.Action{Text: "Nearest", Live: many}, ui.Action{Text: "Next", Live: many}, ui.Action{Text: "View", Live: true}) {
	case 0:
		page.party = (page.party + count - 1) % count
	case 1:
		page.party = s.nearestParty()
	case 2:
		page.party = (page.party + 1) % count
	case 3:
		s.viewParty(page.party)
	}
	mode, ask := queue.Queued, s.state.Queue().Admit
	if page.immediate {
		mode, ask = queue.Immediate, s.state.Queue().Do
	}
	if _, ok := c.Choice("mode", modes, string(mode), len(modes)); ok {
		page.immediate = !page.immediate
	}
	switch c.Actions("party", ui.Action{Text: "Arrive", Live: !p.Locked && p.Present < p.Members}, ui.Action{Text: "Return", Live: !p.Locked && p.Present > 0}) {
	case 0:
		s.report(ask(p.Arrival(s.state.FreshKey("panel/"))))
	case 1:
		s.report(ask(p.Return(s.state.FreshKey("panel/"))))
	}
}

func (s *session) distanceTo(p world.Party) float64 {
	return p.Position.Sub(mgl64.Vec2{s.pilot.position[0], s.pilot.position[2]}).Len()
}

func (s *session) nearestParty() (nearest int) {
	least := math.Inf(1)
	for i := range s.state.Parties() {
		if d := s.distanceTo(s.state.Party(i)); d < least {
			nearest, least = i, d
		}
	}
	return nearest
}

// report takes the result of something that the user asked of the queue.
func (s *session) report(_ queue.Receipt, err error) {
	if s.touched = true; err != nil {
		s.complain(err.Error())
	}
}
