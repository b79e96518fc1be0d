package layout

// Paths is the push constants of the reference path tracer.
type Paths struct {
	First   int32 // how many samples the mean already holds
	Count   int32
	Bounces int32
	OnGrid  uint32 // the paths start at the work pixels' sites
}
