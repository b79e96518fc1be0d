package measure

import (
	"fmt"
	"io"
)

// Comparison is the difference between two pictures, inside a mask if one was given.
type Comparison struct {
	Metrics
	Coverage float64 `json:"coverage"` // share of all pixels that were measured

	difference difference
	mask       mask
}

// Compare measures two PNG files. With a maskPath, only the pixels at which
// that PNG is not black count.
func Compare(pathA, pathB, maskPath string) (*Comparison, error) {
	a, err := readPicture(pathA)
	if err != nil {
		return nil, err
	}
	b, err := readLike(a, pathB)
	if err != nil {
		return nil, err
	}
	c := &Comparison{Coverage: 1}
	if maskPath != "" {
		m, err := readLike(a, maskPath)
		if err != nil {
			return nil, err
		}
		c.mask = m.mask()
		if c.Coverage = c.mask.coverage(); c.Coverage == 0 {
			return nil, fmt.Errorf("the mask %s is all black, so it selects no pixel; use another, or leave out --mask", maskPath)
		}
	}
	c.difference = subtract(a, b)
	c.Metrics = *c.difference.tally(c.mask).metrics()
	return c, nil
}

func readLike(first *picture, path string) (*picture, error) {
	p, err := readPicture(path)
	if err != nil {
		return nil, err
	}
	return p, sameSize(first, p)
}

// ErrorMap gives a PNG of each pixel's FLIP. Pixels outside the mask are black.
func (c *Comparison) ErrorMap() []byte { return c.difference.errorMap(c.mask) }

// WriteText prints the result for a person to read.
func (c *Comparison) WriteText(w io.Writer) error {
	text := fmt.Sprintf("changed   %.6f\npsnr      %v dB\nflip      %.6f\n", c.Changed, c.PSNR, c.FLIP)
	if c.mask != nil {
		text += fmt.Sprintf("coverage  %.6f\n", c.Coverage)
	}
	_, err := io.WriteString(w, text)
	return err
}
