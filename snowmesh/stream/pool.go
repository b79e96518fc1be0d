package stream

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"
)

// A task is a page to make, and then its result. It carries the page's epoch.
type task struct {
	*page
	near bool
}

// A pool runs tasks on workers, which are goroutines that last for as long as there is work.
type pool struct {
	workers  sync.WaitGroup
	finished chan struct{} // holds a token after each result

	mutex  sync.Mutex
	config Config
	closed bool
	queue  []task // most urgent first
	next   int    // in queue
	done   []task // results that are queued, or held over from an earlier frame
	// began is when each worker took its task; zero for one that is idle.
	began        []time.Time
	running, far int
	tally
}

// A tally is what a pool counts.
type tally struct {
	backlog, backlogPeak int
	bytes, bytesPeak     int64
	capStops, made       int
	busy                 time.Duration
}

func newPool() *pool { return &pool{finished: make(chan struct{}, 1)} }

func (p *pool) configure(c Config) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.config = c
}

// offer replaces the queue with the pages that no worker has taken yet.
func (p *pool) offer(wanted []*page) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	clear(p.queue)
	p.queue, p.next = p.queue[:0], 0
	for _, page := range wanted {
		if !page.taken {
			p.queue = append(p.queue, task{page, page.rank != far})
		}
	}
	p.start()
}

// start sets idle workers to work.
func (p *pool) start() {
	for {
		t, ok := p.take()
		if !ok {
			return
		}
		worker := slices.IndexFunc(p.began, time.Time.IsZero)
		if worker < 0 {
			worker, p.began = len(p.began), append(p.began, time.Time{})
		}
		p.began[worker] = time.Now()
		p.workers.Go(func() { p.work(worker, t) })
	}
}

// take admits the most urgent task, if the limits let it run.
func (p *pool) take() (task, bool) {
	if p.closed || p.next == len(p.queue) || p.running >= p.config.Workers {
		return task{}, false
	}
	t, room := p.queue[p.next], p.config.BacklogCap
	if !t.near {
		if p.far >= p.config.MaxLoading {
			return task{}, false
		}
		room -= reserved(room)
	}
	if p.config.BacklogCap > 0 && p.backlog >= room {
		p.capStops++
		return task{}, false
	}
	if !t.near {
		p.far++
	}
	t.taken = true
	p.next++
	p.running++
	p.backlog++
	p.bytes += int64(t.layer.Bytes)
	p.backlogPeak, p.bytesPeak = max(p.backlogPeak, p.backlog), max(p.bytesPeak, p.bytes)
	return t, true
}

func (p *pool) work(worker int, t task) {
	for more := true; more; {
		t.layer.Hold(t.key.X, t.key.Z)
		t, more = p.finish(worker, t)
		// Where workers fill every core, the frame would else wait out a time slice.
		runtime.Gosched()
	}
}

// finish queues a result, which frees its worker for the next task.
func (p *pool) finish(worker int, t task) (next task, ok bool) {
	now := time.Now()
	p.mutex.Lock()
	began, tracer := p.began[worker], p.config.Tracer
	p.done, p.began[worker] = append(p.done, t), time.Time{}
	p.busy += now.Sub(began)
	p.made++
	p.running--
	if !t.near {
		p.far--
	}
	if next, ok = p.take(); ok {
		p.began[worker] = now
	}
	p.mutex.Unlock()
	select {
	case p.finished <- struct{}{}:
	default:
	}
	if tracer != nil {
		tracer.Span(fmt.Sprint("worker ", worker+1), fmt.Sprintf("%s (%d, %d)", t.layer.Name, t.key.X, t.key.Z), began, now)
	}
	return next, ok
}

// collect hands over every stale result, and up to limit of the others. It holds the rest.
func (p *pool) collect(into []task, limit int, current func(task) bool) []task {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if limit == 0 {
		limit = len(p.done)
	} else if len(p.done) > limit {
		slices.SortFunc(p.done, func(a, b task) int { return byUrgency(a.page, b.page) })
	}
	p.done = slices.DeleteFunc(p.done, func(t task) bool {
		if current(t) {
			if limit--; limit < 0 {
				return false
			}
		}
		into = append(into, t)
		p.backlog--
		p.bytes -= int64(t.layer.Bytes)
		return true
	})
	if len(into) > 0 {
		p.start()
	}
	return into
}

// await returns once there may be a new result. It reports whether any can still come.
func (p *pool) await() bool {
	if p.counts().backlog == 0 {
		return false
	}
	<-p.finished
	return true
}

// counts includes the time of the tasks that are running.
func (p *pool) counts() tally {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	t := p.tally
	for _, began := range p.began {
		if !began.IsZero() {
			t.busy += time.Since(began)
		}
	}
	return t
}

// close starts no more tasks, and waits for those that run.
func (p *pool) close() {
	p.mutex.Lock()
	p.closed = true
	p.mutex.Unlock()
	p.workers.Wait()
}
