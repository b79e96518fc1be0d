package walk

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/firn/firn/internal/output"
	"github.com/firn/firn/internal/suggest"
	"github.com/firn/firn/render/world"
)

// keeping is what a session knows of its saves.
type keeping struct {
	touched              bool // the user has changed the state since it was saved or loaded
	wantsSave, wantsLoad bool
	saving               bool   // the work under way is a save
	lastSave             string // the file that the state was last written to or read from
}

// savesFolder is where saves go that the user has not named.
func savesFolder() (string, error) {
	base := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(base) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		base = filepath.Join(home, ".local", "state")
	}
	folder := filepath.Join(base, "firn")
	return folder, output.MakeFolder(folder)
}

// sceneStem begins the names of a scene's saves. Files of one name in two folders get two stems.
func (s *session) sceneStem() string {
	const most = 100 // bytes
	name := filepath.Base(s.Scene)
	name = strings.TrimSuffix(name, filepath.Ext(name))
	name = strings.ToValidUTF8(name[:min(len(name), most)], "")
	if _, err := os.Stat(s.Scene); err != nil {
		return name
	}
	path, _ := filepath.Abs(s.Scene)
	sum := sha256.Sum256([]byte(path))
	return fmt.Sprintf("%s-%x", name, sum[:3])
}

func (s *session) quickFile() (string, error) {
	if s.Save != "" {
		return s.Save, nil
	}
	folder, err := savesFolder()
	return filepath.Join(folder, s.sceneStem()+".save"), err
}

// snapshot returns the state as the user sees it.
func (s *session) snapshot() *world.Save {
	s.state.Advance(s.seconds, s.pilot.camera())
	return s.state.Save()
}

// quickSave writes in the background, and the walk goes on.
func (s *session) quickSave() {
	s.wantsSave = false
	path, err := s.quickFile()
	if err != nil {
		s.complain(fmt.Sprintf("nothing was saved: %v; start firn with --save FILE", err))
		return
	}
	save, touched := s.snapshot(), s.touched
	s.touched, s.saving = false, true
	s.inBackground(func() func() {
		err := save.WriteFile(path)
		return func() {
			if s.saving = false; err != nil {
				s.touched = s.touched || touched
				s.complain("nothing was saved: " + err.Error())
				return
			}
			s.lastSave = path
			s.tell("Saved " + path)
		}
	})
}

// quickLoad goes back to the last save of this walk, or else to the quick save of an earlier one.
func (s *session) quickLoad() {
	s.wantsLoad = false
	path, err := s.lastSave, error(nil)
	if path == "" {
		path, err = s.quickFile()
	}
	if err != nil {
		s.complain("nothing was loaded: " + err.Error())
		return
	}
	s.load(path)
}

func (s *session) load(path string) {
	s.inBackground(func() func() {
		save, err := world.ReadSave(path)
		return func() { s.finishLoad(path, save, err) }
	})
}

func (s *session) finishLoad(path string, save *world.Save, err error) {
	if err == nil {
		err = s.state.Load(save)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		s.complain(fmt.Sprintf("there is no save at %s; F6 makes one", path))
	case err != nil:
		s.complain("nothing was loaded: " + err.Error())
	default:
		s.seconds, s.onRoute, s.touched, s.lastSave = s.state.Time(), false, false, path
		camera := s.state.Camera()
		s.teleport(camera.OnMap(), func() { s.pilot.adopt(camera, s.seconds) })
		s.tell("Loaded " + path)
	}
}

// stateFor returns the state that goes on in a reloaded world. Edits cannot be taken out of the
// snow, so another terrain or other [[edit]]s start afresh, and what the user did is rescued.
func (s *session) stateFor(w *world.World) (*world.State, error) {
	if w.SameEdits(s.site.world) {
		if state, err := world.Resume(w, s.snapshot()); !errors.Is(err, world.ErrOtherTerrain) {
			return state, err
		}
	}
	state, err := world.NewState(w)
	if err == nil {
		err, s.lastSave = s.rescue(), ""
	}
	return state, err
}

// leave saves what is to be saved as the walk ends, for whatever reason.
func (s *session) leave() error {
	if s.saving {
		finish := <-s.work
		s.work = nil
		finish()
	}
	var failure error
	if s.wantsSave || s.Save != "" {
		path, err := s.quickFile()
		if err == nil {
			err = s.snapshot().WriteFile(path)
		}
		failure, s.touched = err, err != nil
	}
	return errors.Join(failure, s.rescue())
}

// rescue writes unsaved changes to a new file, in the first folder that takes it, and says where.
func (s *session) rescue() error {
	if !s.touched {
		return nil
	}
	data, err := s.snapshot().MarshalBinary()
	if err != nil {
		return err
	}
	folders := []string{".", os.TempDir()}
	if own, err := savesFolder(); err == nil {
		folders = append([]string{own}, folders...)
	}
	stem := s.sceneStem() + time.Now().Format("-20060102-150405")
	for _, folder := range folders {
		path := filepath.Join(folder, stem+".save")
		// Taking the name first keeps another walk's file from being replaced.
		for n := 2; ; n++ {
			if err = output.Create(path, nil); !errors.Is(err, fs.ErrExist) {
				break
			}
			path = filepath.Join(folder, fmt.Sprintf("%s-%d.save", stem, n))
		}
		if err != nil {
			continue
		}
		if err = output.Replace(path, data); err == nil {
			s.touched = false
			s.Warn(fmt.Sprintf("your unsaved edits were kept; go on with: firn walk %s %s", suggest.Path(s.Scene), suggest.Word("--load="+path)))
			s.warnOfOldSaves()
			return nil
		}
		_ = os.Remove(path) // it is empty
	}
	return fmt.Errorf("your unsaved edits could not be kept: %w", err)
}
