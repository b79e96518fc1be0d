package world

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/internal/parallel"
)

// maxModels caps the different models of a scene.
const maxModels = 2048

type modelKey struct {
	kind string
	seed uint64
}

// workshop makes each model that a scene names, once.
type workshop struct {
	keys   []modelKey // in the order of first use
	index  map[modelKey]int
	models []*mesh.Model
	errs   []error
	busy   sync.WaitGroup
	imports
	importErr error
}

// openWorkshop starts on a scene's models in the background.
func openWorkshop(sc *scene.Scene) (*workshop, error) {
	w := &workshop{index: map[modelKey]int{}}
	var err error
	order := func(key modelKey, line int) {
		if _, known := w.index[key]; known || key.kind == "" || err != nil {
			return
		}
		if len(w.keys) == maxModels {
			err = &scene.Error{File: sc.Name, Line: line, Err: fmt.Errorf(
				"a scene holds at most %d different models; let props share seeds, or ask for fewer variants", maxModels)}
		}
		w.index[key], w.keys = len(w.keys), append(w.keys, key)
	}
	for _, p := range sc.Props {
		order(modelKey{p.Kind, p.Seed}, p.Position.Line)
	}
	for _, rule := range sc.Scatters {
		for variant := range uint64(rule.Variants) {
			order(modelKey{rule.Kind, rule.Seed + variant}, rule.Line)
		}
	}
	if err != nil {
		return nil, err
	}
	w.models, w.errs = make([]*mesh.Model, len(w.keys)), make([]error, len(w.keys))
	w.busy.Go(func() { w.imports, w.importErr = importModels(sc, len(w.keys)) })
	w.busy.Go(func() {
		parallel.Each(len(w.keys), func(i int) { w.models[i], w.errs[i] = mesh.Generate(w.keys[i].kind, w.keys[i].seed) })
	})
	return w, nil
}

// wait returns once all models are made.
func (w *workshop) wait() error {
	w.busy.Wait()
	w.models = append(w.models, w.imports.models...)
	return cmp.Or(cmp.Or(w.errs...), w.importErr)
}

// variants returns the models that a rule scatters, and the factor on the scales that it gives.
func (w *workshop) variants(rule *scene.Scatter) (models []int, unit float64) {
	if m := w.scatters[rule]; m != nil {
		return []int{m.first}, 1 / m.scale
	}
	for v := range uint64(rule.Variants) {
		models = append(models, w.index[modelKey{rule.Kind, rule.Seed + v}])
	}
	return models, 1
}
