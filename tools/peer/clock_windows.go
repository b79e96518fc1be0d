package main

import (
	"syscall"
	"time"
)

func cpuTime() time.Duration {
	var created, ended, kernel, user syscall.Filetime
	self, _ := syscall.GetCurrentProcess()                              // a constant
	_ = syscall.GetProcessTimes(self, &created, &ended, &kernel, &user) // it fails only on bad arguments
	ticks := func(t syscall.Filetime) time.Duration {
		return time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)
	}
	return 100 * (ticks(kernel) + ticks(user))
}
