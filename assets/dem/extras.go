package dem

import "image"

// Overviews returns the coarser copies of src that its files hold, finest first.
// Each covers exactly the same ground with fewer samples, so the ratio of the
// cells need not be a whole number.
func Overviews(src Source) []Source {
	if s, ok := src.(interface{ Overviews() []Source }); ok {
		return s.Overviews()
	}
	return nil
}

// Block returns the size of the pieces in which src is decoded. A sweep whose
// windows are multiples of it decodes nothing twice.
func Block(src Source) image.Point {
	if s, ok := src.(interface{ Block() image.Point }); ok {
		return s.Block()
	}
	return image.Pt(1, 1)
}

// Files returns the paths of all the files that src is read from.
func Files(src Source) []string {
	if s, ok := src.(interface{ Files() []string }); ok {
		return s.Files()
	}
	return nil
}

// Guessed returns what was assumed about the files of src.
func Guessed(src Source) Guess {
	if s, ok := src.(*stored); ok {
		return s.guess
	}
	return Guess{}
}

func (s *stored) Overviews() []Source { return s.coarser }
func (s *stored) Block() image.Point  { return s.block }
func (s *stored) Files() []string     { return s.files }

// Recipe is what its heights depend on beside its files. Package pyramid names its files by both.
func (s *stored) Recipe() string { return s.recipe }
