package measure

import (
	"cmp"
	"slices"

	"github.com/firn/firn/assets/scene"
)

// Forecast says how well the sampler's pressure, which the adaptive budget goes
// by, foresees where the error lies. Both are shares of all frames' error.
type Forecast struct {
	Caught float64 `json:"caught_share"` // in the tenth of each frame's tiles under most pressure
	Best   float64 `json:"best_share"`   // in the worst tenth of each frame's tiles
}

// checkForecast adds a frame's error to Caught, if the folder has its pressure view.
func (p *Pressure) checkForecast(f *Folder, frame int, tiles []Tile) error {
	key := pictureKey{frame, p.Variant, scene.ViewPressure.String()}
	if _, ok := f.pictures[key]; !ok {
		return nil
	}
	path, data, err := f.read(key)
	if err != nil {
		return err
	}
	view, err := decodePicture(path, data)
	if err != nil {
		return err
	}
	if err := sameSize(p.backdrop, view); err != nil {
		return err
	}

	type pressedTile struct {
		pressure int
		Tile
	}
	pressed := make([]pressedTile, len(tiles))
	for i, tile := range tiles {
		pressed[i].Tile = tile
	}
	for i := range view.size().X * view.size().Y {
		pressed[p.tileOf(p.pixel(i))].pressure += int(view.at(i).R)
	}
	slices.SortStableFunc(pressed, func(a, b pressedTile) int { return cmp.Compare(b.pressure, a.pressure) })
	if p.Forecast == nil {
		p.Forecast = new(Forecast)
	}
	for _, tile := range pressed[:len(topTenth(tiles))] {
		p.Forecast.Caught += tile.Error
	}
	return nil
}

// finish turns sums into shares. It is safe on nil.
func (c *Forecast) finish(p *Pressure) {
	if c == nil || p.Error == 0 {
		return
	}
	c.Caught /= p.Error
	for _, frame := range p.Frames {
		c.Best += frame.TopTenth * frame.Error / p.Error
	}
}
