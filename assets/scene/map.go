package scene

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/crs"
	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/suggest"
)

// A Map relates a scene's x and z to its terrain's grid, and to the Earth. The raster is laid out
// evenly, so a place always lands on the sample that the file has there.
type Map struct {
	grid    crs.Placement
	size    mgl64.Vec2 // of the terrain, in metres
	file    string     // of the terrain; empty for a generated one
	ownGrid bool       // the grid is the file's, and not made up around sky.location
	north   float64
}

// NewMap returns the map of a scene whose terrain is src. A terrain with no coordinates has its
// centre at the scene's sky.location, if that is set.
func NewMap(sc *Scene, src dem.Source) Map {
	width, height := src.Size()
	cellX, cellZ := src.Cell()
	m := Map{grid: src.Placement(), size: mgl64.Vec2{float64(width) * cellX, float64(height) * cellZ}, file: sc.Terrain.File}
	if m.ownGrid = m.grid.DX > 0; m.ownGrid {
		m.north = m.grid.Convergence()
	} else if at := sc.Sky.Location; at.Set {
		m.grid = crs.Placement{System: crs.Around(at.Value.Elem()), West: -m.size[0] / 2, North: m.size[1] / 2, DX: cellX, DY: cellZ, Width: width, Height: height}
	}
	return m
}

// North returns the direction of true north at the centre, in degrees clockwise from -Z.
func (m Map) North() float64 { return m.north }

const nameTheSystem = `name its system in a scene file's [terrain], as in crs = "EPSG:25832"`

// Err returns nil if the terrain has a place on Earth, and else why not and what to do.
func (m Map) Err() error {
	switch system := m.grid.System; {
	case system == nil && m.ownGrid:
		return fmt.Errorf(`%s does not say which coordinate system it is in; put its .prj beside it, or %s`, m.file, nameTheSystem)
	case system == nil:
		return errors.New("the terrain has no place on Earth; use an elevation model that has one, or give its centre in a scene file's [sky], as in location = [47.1, 10.2]")
	case system.Convertible():
		return fmt.Errorf("%s cannot be placed on Earth, as %w; convert it with: %s", m.file, system.Err(), m.warpCommand())
	case system.Err() != nil:
		return fmt.Errorf("%s cannot be placed on Earth, as %w; %s", m.file, system.Err(), nameTheSystem)
	}
	if _, _, ok := m.grid.Centre(); !ok {
		return fmt.Errorf("the coordinates of %s lie beyond its system (%v); %s", m.file, m.grid.System, nameTheSystem)
	}
	return nil
}

func (m Map) warpCommand() string {
	return "gdalwarp -t_srs EPSG:4326 -r cubic -ot Float32 -dstnodata -9999 " + suggest.Path(m.file) + " converted.tif"
}

// doubt returns a warning if places on this map may be far off.
func (m Map) doubt() (warning string, ok bool) {
	const negligible = 2 // m, which is less than a receiver's fixes wander
	lat, lon, _ := m.grid.Centre()
	switch off := m.grid.System.Uncertainty(lat, lon); {
	case math.IsInf(off, 1):
		return fmt.Sprintf("the datum of %s (%v) has no known shift to WGS 84 there, so latitudes and longitudes may be off by some hundred metres; if you know its EPSG code, set terrain.crs",
			m.file, m.grid.System), true
	case off > negligible:
		return fmt.Sprintf("the datum of %s (%v) is an old one, so latitudes and longitudes may be off by about %.0f m; for less, give places as east and north, or use a terrain on a modern datum",
			m.file, m.grid.System, off), true
	}
	return "", false
}

// Locate returns the x and z of a place that is given in degrees on WGS 84. They are NaN if the map has an Err.
func (m Map) Locate(lat, lon float64) mgl64.Vec2 {
	if m.grid.System == nil {
		return mgl64.Vec2{math.NaN(), math.NaN()}
	}
	return m.fromGrid(m.grid.System.Forward(lat, lon))
}

// LatLon undoes [Map.Locate].
func (m Map) LatLon(x, z float64) (lat, lon float64) {
	if m.grid.System == nil {
		return math.NaN(), math.NaN()
	}
	return m.grid.System.Inverse(m.grid.Coordinates((x/m.size[0]+0.5)*float64(m.grid.Width), (z/m.size[1]+0.5)*float64(m.grid.Height)))
}

func (m Map) fromGrid(east, north float64) mgl64.Vec2 {
	column, row := m.grid.Pixel(east, north)
	return mgl64.Vec2{(column/float64(m.grid.Width) - 0.5) * m.size[0], (row/float64(m.grid.Height) - 0.5) * m.size[1]}
}

// Holds reports whether x and z lie on the terrain.
func (m Map) Holds(at mgl64.Vec2) bool {
	return math.Abs(at[0]) <= m.size[0]/2 && math.Abs(at[1]) <= m.size[1]/2
}

// gridExtent gives the terrain's borders in its file's coordinates.
func (m Map) gridExtent() string {
	east, south := m.grid.Coordinates(float64(m.grid.Width), float64(m.grid.Height))
	return fmt.Sprintf("east %.8g to %.8g, north %.8g to %.8g", m.grid.West, east, south, m.grid.North)
}
