package world

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/render/queue"
	"github.com/firn/firn/snowmesh/edit"
)

// EditProvider names the provider of operations that edit the snow. Their members are the
// stretches of the edit's path, in order.
const EditProvider = "edits"

// Edits returns the store of the state's edits and tracks. What is done to it shows on the next frame.
func (s *State) Edits() *edit.Store { return s.edits }

// EditRequest returns the request for an edit, whose key is also its subject. An edit with no Time
// takes that of its admission.
func EditRequest(key string, e edit.Edit) queue.Request {
	data := append(make([]byte, 0, editHead+16*len(e.Path)), byte(e.Kind))
	put := func(values ...float64) {
		for _, v := range values {
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(v))
		}
	}
	put(e.Width, e.Depth, e.Time)
	for _, p := range e.Path {
		put(p[:]...)
	}
	return queue.Request{Key: key, Provider: EditProvider, Action: "apply", Subject: key, Data: data}
}

// editHead is the bytes before the path in a request's data: the kind, the width, the depth and the time.
const editHead = 1 + 3*8

// editProvider applies edits a stretch at a time.
type editProvider struct {
	*State
	path []mgl64.Vec2 // of the edit that was decoded last
}

func (*editProvider) Schema() int { return 1 }

func (*editProvider) AcceptsQueued() bool { return true }

func (*editProvider) Release(*queue.Operation) {}

func (p *editProvider) decode(data []byte, admitted float64) (edit.Edit, error) {
	if len(data) < editHead || (len(data)-editHead)%16 != 0 {
		return edit.Edit{}, errors.New("its data is no edit; make the request with world.EditRequest")
	}
	at := func(offset int) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(data[offset:])) }
	p.path = p.path[:0]
	for offset := editHead; offset < len(data); offset += 16 {
		p.path = append(p.path, mgl64.Vec2{at(offset), at(offset + 8)})
	}
	e := edit.Edit{Kind: edit.Kind(data[0]), Width: at(1), Depth: at(9), Time: at(17), Path: p.path}
	if e.Time == 0 {
		e.Time = admitted
	}
	return e, e.Check()
}

func (p *editProvider) Plan(r queue.Request, seconds float64) ([]queue.Member, error) {
	if r.Action != "apply" || len(r.Members)+len(r.Destinations) > 0 {
		return nil, errors.New("an edit is applied whole, along its own path; make the request with world.EditRequest")
	}
	e, err := p.decode(r.Data, seconds)
	if err != nil {
		return nil, err
	}
	plan := make([]queue.Member, e.Parts())
	for i := range plan {
		plan[i].Name = fmt.Sprintf("%s/%02d", r.Subject, i+1)
	}
	return plan, nil
}

func (p *editProvider) Apply(o *queue.Operation) error {
	e, err := p.decode(o.Request.Data, o.Receipt.Time)
	if err != nil {
		return err
	}
	if e.Parts() != len(o.Plan) {
		return fmt.Errorf("its plan has %d stretches, and its edit %d", len(o.Plan), e.Parts())
	}
	return p.edits.ApplyPart(e, o.Applied, p.world.Field.Fresh())
}
