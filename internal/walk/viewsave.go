package walk

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"

	"github.com/firn/firn/internal/output"
	"github.com/firn/firn/snowmesh/edit"
)

// A viewSave holds the pilot's own marks for the command that captures a view. It is not the
// user's save: F9 and the rescue at the end take no notice of it.
type viewSave struct {
	needed bool // the pilot has made a mark
	path   string
	shows  edit.Cursor
}

// keepView brings the view's save up to date, if it needs one.
func (s *session) keepView() {
	v, edits := &s.viewSave, s.state.Edits()
	if v.shows == edits.Cursor() {
		return
	}
	if v.path = ""; !v.needed {
		return
	}
	data, err := s.snapshot().MarshalBinary()
	folder, sum := "", sha256.Sum256(data)
	if err == nil {
		folder, err = savesFolder()
	}
	path := filepath.Join(folder, fmt.Sprintf("%s-view-%x.save", s.sceneStem(), sum[:4]))
	if err == nil {
		err = output.Replace(path, data)
	}
	if err != nil {
		s.complain(fmt.Sprintf("the command leaves out your tracks, which could not be saved: %v", err))
		return
	}
	v.path, v.shows = path, edits.Cursor()
}
