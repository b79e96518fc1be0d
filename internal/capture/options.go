package capture

import (
	"cmp"
	"fmt"
	"math"
	"os"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/capture/manifest"
	"github.com/firn/firn/internal/capture/plan"
	"github.com/firn/firn/internal/capture/shots"
)

const (
	defaultChunk  = 240
	defaultSettle = 16
)

// SequenceOptions says what a sequence holds and where it goes. All but Dir
// may be left unset.
type SequenceOptions struct {
	Dir      string
	Scene    string // as the user named it
	Keep     plan.Keep
	Variants VariantList
	Views    ViewList
	Chunk    *int
	Shard    plan.Shard
	Shots    string // path of a list of shots
	Settle   *int
}

// sequence is a job and its options, checked and with defaults filled in.
type sequence struct {
	Job
	SequenceOptions

	frames     []int // those to write
	chunk      int
	layout     layout
	subfolders bool                // one for each variant
	replays    map[Variant]*replay // each variant's spans come in order

	shots     []shots.Shot // nil for frames that follow one another
	shotsHash string
	settle    int
}

func newSequence(job Job, o SequenceOptions) (*sequence, error) {
	s := &sequence{Job: job, SequenceOptions: o, chunk: defaultChunk, subfolders: o.Variants != nil, replays: map[Variant]*replay{}}
	s.Scene = cmp.Or(s.Scene, scene.Default)
	if s.Dir == "" {
		return nil, usagef("-o is empty; give the folder to write to")
	}
	if s.Settings.Streaming == scene.StreamingAuto {
		s.Settings.Streaming = scene.StreamingBlock
	}
	if s.Variants == nil {
		s.Variants = VariantList{variantOf(s.Settings.Sampler)}
	}
	s.Settings.Sampler = s.Variants[0].apply(s.Settings).Sampler
	for _, step := range []func() error{s.CheckAOVs, s.chooseViews, s.readShots, s.chooseFrames} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *sequence) chooseViews() error {
	if s.Views == nil {
		s.Views = ViewList{s.Settings.Debug}
	} else if s.Settings.Debug != scene.ViewFinal {
		return usagef("--debug and --views both choose what is shown; put %s among the --views", s.Settings.Debug)
	}
	s.layout = layout{views: s.Views, plain: s.Settings.Debug, aovs: aovsOf(s.Settings)}
	return nil
}

func (s *sequence) readShots() error {
	if s.Shots == "" {
		if s.Settle != nil {
			return usagef("--settle applies to shots; add --shots FILE, or leave it out")
		}
		return nil
	}
	if s.Save != "" {
		return usagef("--save keeps the end of one run, and each shot is a run of its own; leave out --save or --shots")
	}
	if s.hasLength() {
		return usagef("--shots writes one picture for each line; choose among them with --keep, not --frames or --duration")
	}
	if s.settle = *cmp.Or(s.Settle, new(defaultSettle)); s.settle < 0 || s.settle >= plan.MaxFrames {
		return usagef("--settle is %d; give a number of frames from 0 to %d", s.settle, plan.MaxFrames-1)
	}
	data, err := os.ReadFile(s.Shots)
	if err != nil {
		return fmt.Errorf("%w; give --shots a file that firn shots printed", err)
	}
	if s.shots, err = shots.Parse(s.Shots, data, s.Settings); err != nil {
		return err
	}
	if len(s.shots) > plan.MaxFrames {
		return fmt.Errorf("%s holds %d shots, and a sequence at most %d; split it", s.Shots, len(s.shots), plan.MaxFrames)
	}
	s.shotsHash, s.chunk = manifest.Hash(data), 1 // shots share no history
	return nil
}

func (s *sequence) chooseFrames() error {
	if s.chunk = *cmp.Or(s.Chunk, &s.chunk); s.chunk < 1 {
		return usagef("--chunk is %d; give 1 frame or more", s.chunk)
	}
	count, err := s.count()
	if err != nil {
		return err
	}
	if s.frames, err = s.Keep.Frames(count); err != nil {
		return UsageError{err}
	}
	return nil
}

func (s *sequence) hasLength() bool { return s.Settings.Frames.Set || s.Settings.Duration.Set }

// count gives the sequence's length, from the first thing that has one.
func (s *sequence) count() (int, error) {
	if s.shots != nil {
		return len(s.shots), nil
	}
	if s.hasLength() {
		return s.length(0)
	}
	route, err := s.World.Route(s.Settings)
	if err != nil {
		return 0, err
	}
	if end, finite := route.Duration(); finite {
		// The last frame is the first at the route's end, give or take rounding.
		count := max(0, math.Ceil((end-s.Settings.Start)*s.Settings.FPS-1e-6)) + 1
		if count > plan.MaxFrames {
			return 0, usagef("the route lasts %.0f frames, and a sequence at most %d; give --duration, or a higher --speed", count, plan.MaxFrames)
		}
		return int(count), nil
	}
	if end, ok := s.Keep.End(); ok {
		return end, nil
	}
	return sequenceFrames, nil
}
