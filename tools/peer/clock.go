package main

import (
	"fmt"
	"time"
)

// A cost is in seconds: by the clock, and of all threads together.
type cost struct{ wall, cpu float64 }

var started = time.Now()

// now returns what the process has cost so far.
func now() cost { return cost{time.Since(started).Seconds(), cpuTime().Seconds()} }

func (c cost) since(before cost) cost { return cost{c.wall - before.wall, c.cpu - before.cpu} }

func (c cost) times(n float64) cost { return cost{n * c.wall, n * c.cpu} }

func (c cost) format(decimals int) string {
	return fmt.Sprintf("%.*f (%.*f)", decimals, c.wall, decimals, c.cpu)
}
