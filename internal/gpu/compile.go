package gpu

// #include "binding.h"
import "C"

import (
	"fmt"
	"sync"
)

// compilers are the threads that compile pipelines ahead of their use.
type compilers struct {
	// eager is for a GPU, so that no frame stutters. A software driver is slow to
	// compile even what it has cached, so it waits for a use that may never come.
	eager bool
	turns chan struct{}
	busy  sync.WaitGroup
}

// compileAhead starts on a pipeline, unless a test is counting calls.
func (d *Device) compileAhead(p *Pipeline) {
	if d.vk.fault.calls != 0 {
		return
	}
	done := make(chan error, 1)
	p.ahead = done
	d.compilers.busy.Go(func() {
		d.compilers.turns <- struct{}{}
		done <- d.build(p)
		<-d.compilers.turns
	})
}

// compile returns once the driver has compiled a pipeline. After a failure, the next call tries again.
func (d *Device) compile(p *Pipeline) (err error) {
	switch {
	case p.compile == nil:
		return nil
	case p.ahead != nil:
		err, p.ahead = <-p.ahead, nil
	default:
		err = d.build(p)
	}
	if err != nil {
		return fmt.Errorf("shader %s: %w", p.name, err)
	}
	p.compile = nil
	d.name(C.VK_OBJECT_TYPE_PIPELINE, p.c.pipeline, p.name)
	return nil
}

// build touches nothing of a pipeline but its handles.
func (d *Device) build(p *Pipeline) error {
	err := p.compile()
	if err != nil {
		C.firnDestroyPipeline(d.vk, &p.c)
	}
	return err
}
