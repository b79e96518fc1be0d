// Package progress shows how far a long job has come and the time that is left.
package progress

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// logInterval is the time between lines when the output is not a terminal.
const logInterval = 10 * time.Second

// Bar is a bar on a terminal, and an occasional line in a log.
type Bar struct {
	terminal *progressbar.ProgressBar

	log             io.Writer
	label           string
	done, total     int64
	untimed         int64 // the work before the first line, whose time went to compiling shaders too
	started, logged time.Time
}

// New starts a bar for total units of work.
func New(w io.Writer, label string, total int64) *Bar {
	if file, ok := w.(*os.File); ok && total > 0 && term.IsTerminal(int(file.Fd())) {
		return &Bar{terminal: progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(w),
			progressbar.OptionSetDescription(label),
			progressbar.OptionSetPredictTime(true),
			progressbar.OptionSetRenderBlankState(true),
			progressbar.OptionSetWidth(30),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish(),
		)}
	}
	return &Bar{log: w, label: label, total: total, logged: time.Now()}
}

// Add counts work as done.
func (b *Bar) Add(units int64) {
	if b.terminal != nil {
		_ = b.terminal.Add64(units) // a broken terminal must not stop the job
		return
	}
	b.done += units
	now := time.Now()
	if now.Sub(b.logged) < logInterval || b.done >= b.total {
		return
	}
	b.logged = now
	line := fmt.Sprintf("%s: %d%%", b.label, 100*b.done/b.total)
	if timed := b.done - b.untimed; b.untimed > 0 && timed > 0 {
		left := time.Duration(float64(now.Sub(b.started)) * float64(b.total-b.done) / float64(timed))
		line += fmt.Sprintf(", about %v left", left.Round(time.Second))
	} else {
		b.started, b.untimed = now, b.done
	}
	fmt.Fprintln(b.log, line)
}

// Close takes the bar off the terminal.
func (b *Bar) Close() {
	if b.terminal != nil {
		_ = b.terminal.Finish()
	}
}
