package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/firn/firn/internal/output"
)

// grace is how long a command has to end by itself after Ctrl-C. Loading a scene,
// compiling a shader and drawing a frame in software cannot be cut short.
const grace = 500 * time.Millisecond

// ending is what the process does about a command that outlasts the grace. A command
// that has the user's work to save holds the lock.
var ending = struct {
	sync.Mutex
	message string
}{message: "interrupted"}

// sayIfCutShort sets the message for a command that is.
func sayIfCutShort(message string) {
	ending.Lock()
	defer ending.Unlock()
	ending.message = message
}

// watchInterrupts returns a context that ends on Ctrl-C. Soon after, so does the
// process, and every file is then whole or absent.
func watchInterrupts() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		stop() // so that a second Ctrl-C ends the process at once
		time.Sleep(grace)
		ending.Lock()
		output.Halt(func() {
			fmt.Fprintln(os.Stderr, "firn:", ending.message)
			os.Exit(statusFailure)
		})
	})
	return ctx
}
