// Package trace writes timelines in the JSON array form of the Trace Event Format, which Perfetto
// opens. Events go to the file as they come, so a long run takes no memory, and the format lets a
// reader take a file that was cut short.
package trace

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"sync"
	"time"
)

// mostEvents caps a file at about 1 GB. Later events are left out.
const mostEvents = 10_000_000

// A File is a trace that is being written. It is safe for concurrent use.
type File struct {
	mutex  sync.Mutex
	file   *os.File
	out    *bufio.Writer
	start  time.Time
	tracks map[string]int
	events int
	err    error
}

type event struct {
	Name     string   `json:"name"`
	Phase    string   `json:"ph"`
	Time     float64  `json:"ts"` // µs
	Duration *float64 `json:"dur,omitempty"`
	Process  int      `json:"pid"`
	Thread   int      `json:"tid"`
	Args     args     `json:"args,omitzero"`
}

type args struct {
	Name  string   `json:"name,omitempty"`
	Value *float64 `json:"value,omitempty"`
}

// Create starts a trace, whose time 0 is now.
func Create(path string) (*File, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, fmt.Errorf("no trace can be written: %w; give a file in a folder that you can write to", err)
	}
	f := &File{file: file, out: bufio.NewWriterSize(file, 1<<16), start: time.Now(), tracks: map[string]int{}}
	f.write(event{Name: "process_name", Phase: "M", Args: args{Name: "firn"}})
	return f, nil
}

func micros(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

// Span records something that took a while, on a track. Spans of one track must nest or follow each other.
func (f *File) Span(track, name string, start, end time.Time) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.tracks[track] == 0 {
		f.tracks[track] = len(f.tracks) + 1
		f.write(event{Name: "thread_name", Phase: "M", Thread: f.tracks[track], Args: args{Name: track}})
	}
	f.write(event{Name: name, Phase: "X", Time: micros(start.Sub(f.start)), Duration: new(micros(end.Sub(start))), Thread: f.tracks[track]})
}

// Count records the value of a counter from a time on.
func (f *File) Count(name string, at time.Time, value float64) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.write(event{Name: name, Phase: "C", Time: micros(at.Sub(f.start)), Args: args{Value: &value}})
}

func (f *File) write(e event) {
	if f.events++; f.events > mostEvents || f.err != nil {
		return
	}
	e.Process = 1
	lead := ",\n"
	if f.events == 1 {
		lead = "[\n"
	}
	var text []byte
	if text, f.err = json.Marshal(e); f.err == nil {
		_, f.err = f.out.Write(append([]byte(lead), text...))
	}
}

// Close ends the file, and reports any write that failed. Warn is told if events were left out.
func (f *File) Close(warn func(string)) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.events > mostEvents {
		warn(fmt.Sprintf("%s holds the first %d of %d events; trace a shorter run to see the rest", f.file.Name(), mostEvents, f.events))
	}
	_, err := f.out.WriteString("\n]\n")
	if err = cmp.Or(f.err, err, f.out.Flush(), f.file.Close()); err != nil {
		return fmt.Errorf("the trace is incomplete: %w", err)
	}
	return nil
}
