package main

import "time"

// A cost is in seconds: by the clock, and of all threads together.
type cost struct{ wall, cpu float64 }

var started = time.Now()

// now returns what the process has cost so far.
func now() cost { return cost{time.Since(started).Seconds(), cpuTime().Seconds()} }

func (c cost) since(before cost) cost { return cost{c.wall - before.wall, c.cpu - before.cpu} }

func (c cost) over(n int) cost { return cost{c.wall / float64(n), c.cpu / float64(n)} }
