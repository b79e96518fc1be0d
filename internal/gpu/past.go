package gpu

import "slices"

const (
	// calmTurns is how often a pass must have repeated itself to be kept. Whenever one in a run changes, all are recorded anew.
	calmTurns = 8
	// leastKeptWords is a few dispatches. Fewer cost less to record than a command buffer does to start.
	leastKeptWords = 96
)

// past is a slot's last frame.
type past struct {
	script   script
	sections []pastSection
	runs     []span
}

type pastSection struct {
	span
	calm int // turns since it last changed
}

// calmRuns takes note of a frame whose sections lie between cuts, and returns its runs that are worth keeping.
// The first section is in none, since it shares a command buffer with the opening.
func (p *past) calmRuns(s script, cuts []int) []span {
	p.runs = p.runs[:0]
	for i := range len(cuts) - 1 {
		if i == len(p.sections) {
			p.sections = append(p.sections, pastSection{})
		}
		section, now := &p.sections[i], span{cuts[i], cuts[i+1]}
		if section.calm++; i == 0 || !p.script[section.start:section.end].equal(s[now.start:now.end]) {
			section.calm = 0
		}
		section.span = now
		switch last := len(p.runs) - 1; {
		case section.calm < calmTurns:
		case last >= 0 && p.runs[last].end == now.start:
			p.runs[last].end = now.end
		default:
			p.runs = append(p.runs, now)
		}
	}
	p.script, p.sections = append(p.script[:0], s...), p.sections[:len(cuts)-1]
	p.runs = slices.DeleteFunc(p.runs, func(run span) bool { return run.end-run.start < leastKeptWords })
	for len(p.runs) > mostRuns {
		shortest := slices.MinFunc(p.runs, func(a, b span) int { return (a.end - a.start) - (b.end - b.start) })
		p.runs = slices.DeleteFunc(p.runs, func(run span) bool { return run == shortest })
	}
	return p.runs
}
