//go:build nowindow

package main

import "errors"

// Run explains why there is no window.
func (*walkCmd) Run(*environment) error {
	return errors.New("this firn was built with the tag nowindow, so it cannot open a window; " +
		"use `firn capture -o out.png`, or build it without the tag")
}
