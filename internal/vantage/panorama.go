package vantage

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/geo"
)

// A panorama has columns all round, and rows that are evenly spaced in slope (rise over run).
const (
	columns      = 48
	frameColumns = 13 // in a 16:9 picture with the default field of view
	rows         = 60
	rowSlope     = 0.04
	horizonRow   = 36
	frameRows    = 29
)

// What one cell of a picture is worth, by what it shows. Sky is worth 0, and real ground up to 1.
const (
	fillWorth = -1.0 // ground that was made up
	voidWorth = -1.5 // nothing, where ground should be: below the horizon and past the edge
)

// steep is the slope, as rise over run, past which a face is no more striking.
const steep = 0.4

// enoughGround is the mean worth past which more ground makes no better a picture.
const enoughGround = 0.45

// panorama is what can be seen from one point.
type panorama struct {
	eye     mgl64.Vec3
	columns [columns]column
}

type column struct {
	worth    [rows + 1]float64 // running sum from the bottom row
	skyline  float64           // slope
	distance float64           // to the skyline
	cut      bool              // the skyline is the raster's edge or lies on fill
}

func (p *panorama) survey(m *model, eye mgl64.Vec3) {
	p.eye = eye
	for i := range p.columns {
		p.columns[i].march(m, eye, geo.Direction(float64(i)*360/columns, 0))
	}
}

// march fills the column from the bottom, as each sample shows above those before it.
func (c *column) march(m *model, eye, way mgl64.Vec3) {
	c.skyline, c.distance, c.cut = -horizonRow*rowSlope, m.extent, true
	row, last, lastHeight := 0, 0.0, eye[1]
	fill := func(slope, worth float64) {
		for ; row < rows && (float64(row-horizonRow)+0.5)*rowSlope < slope; row++ {
			c.worth[row+1] = c.worth[row] + worth
		}
	}
	for d := m.next(0); ; d = m.next(d) {
		height, isReal, inside := m.at(eye[0]+way[0]*d, eye[2]+way[2]*d)
		if !inside {
			break
		}
		climb := (height - lastHeight) / (d - last)
		last, lastHeight = d, height
		slope := (height - eye[1]) / d
		if slope <= c.skyline {
			continue
		}
		c.skyline, c.distance, c.cut = slope, d, !isReal
		if isReal {
			// A near slope shows little of the mountain, and a gentle one is dull.
			fill(slope, m.farness(d)*(0.4+0.6*mgl64.Clamp(climb/steep, 0, 1)))
		} else {
			fill(slope, fillWorth)
		}
	}
	c.cut = c.cut || c.distance == last
	fill(0, voidWorth)
	fill(math.Inf(1), 0)
}

// shot is one picture out of a panorama.
type shot struct {
	azimuth, pitch, distance float64
	score                    float64
}

func (p *panorama) bestShot(m *model) shot {
	best := shot{score: math.Inf(-1)}
	for centre := range columns {
		if s := p.frame(m, centre); s.score > best.score {
			best = s
		}
	}
	return best
}

// frame scores the picture around one column, tilted to leave room above the highest peak.
func (p *panorama) frame(m *model, centre int) shot {
	const half = frameColumns / 2
	at := func(offset int) *column { return &p.columns[(centre+offset+columns)%columns] }
	peak, peakOffset := at(0), 0
	var meanSkyline, depth, cut float64
	for offset := -half; offset <= half; offset++ {
		c := at(offset)
		if c.skyline > peak.skyline {
			peak, peakOffset = c, offset
		}
		meanSkyline += c.skyline / frameColumns
		depth += min(1, 2*c.distance/m.extent) / frameColumns
		if c.cut {
			cut += 1.0 / frameColumns
		}
	}
	const peakAboveCentre, atMost = 13, 22 // degrees
	top := mgl64.RadToDeg(math.Atan(peak.skyline))
	pitch := mgl64.Clamp(top-peakAboveCentre, -25, max(12, top-atMost))
	bottom := int(math.Round(math.Tan(mgl64.DegToRad(pitch-30))/rowSlope)) + horizonRow
	bottom = min(max(bottom, 0), rows-frameRows)
	var shown float64
	for offset := -half; offset <= half; offset++ {
		shown += (at(offset).worth[bottom+frameRows] - at(offset).worth[bottom]) / (frameRows * frameColumns)
	}

	relief := max(m.realHi[1]-m.realLo[1], 1e-3)
	stature := (p.eye[1] + peak.skyline*peak.distance - m.realLo[1]) / relief // 1 for the summit
	rise := min(peak.skyline, 0.3) - 2*max(peak.skyline-0.45, 0)              // stands against the sky, but not overhead
	prominence := min(peak.skyline-meanSkyline, 0.15)
	offCentre := max(math.Abs(float64(peakOffset))-1, 0) / half
	subject := ((1+1.3*min(stature, 1))*max(rise, 0) + 1.5*prominence) * m.farness(peak.distance)
	return shot{
		azimuth: float64(centre) * 360 / columns, pitch: pitch, distance: peak.distance,
		score: 1.5*min(shown, enoughGround) + subject + 0.25*depth - 0.3*offCentre - 0.3*cut,
	}
}
