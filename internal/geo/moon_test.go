package geo

import (
	"math"
	"testing"
	"time"
)

// Meeus's worked examples 47.a and 48.a, for midnight in dynamical time.
func TestMoonMatchesMeeus(t *testing.T) {
	at := instant(t, "1992-04-12T00:00:00Z")
	longitude, latitude, distance := moonOnEcliptic(centuries(at))
	if !near(math.Remainder(longitude-133.162655, 360), 0, 0.02) || !near(latitude, -3.229126, 0.02) || !near(distance, 368409.7e3, 100e3) {
		t.Errorf("longitude %.4f, latitude %.4f, %.0f m", math.Mod(longitude, 360), latitude, distance)
	}
	// At the pole, elevation is the declination, 13.768°, less the parallax, 0.992° times its cosine.
	moon := MoonAt(at.Add(-59*time.Second), 90, 0)
	if _, elevation := Angles(moon.Direction); !near(elevation, 12.801, 0.02) || !near(moon.Lit, 0.6786, 0.003) {
		t.Errorf("from the pole the moon is %.3f° up and %.4f lit; want 12.801 and 0.6786", elevation, moon.Lit)
	}
}

// The times and places of greatest eclipse.
func TestTheMoonCoversTheSunInATotalEclipse(t *testing.T) {
	for when, place := range map[string][2]float64{
		"2017-08-21T18:25:32Z": {36.97, -87.67},
		"2024-04-08T18:17:18Z": {25.29, -104.14},
	} {
		at := instant(t, when)
		moon := MoonAt(at, place[0], place[1])
		if apart := moon.Direction.Sub(Sun(at, place[0], place[1])).Len() / degree; !near(apart, 0, 0.03) || !near(moon.Lit, 0, 1e-6) {
			t.Errorf("%s: the moon is %.3f° from the sun and %g lit", when, apart, moon.Lit)
		}
	}
}

func TestTheStarsTurnAboutThePoleInASiderealDay(t *testing.T) {
	at := instant(t, "2026-01-15T22:00:00Z")
	now := WorldFromEquator(at, 47, 10)
	if pole := now.Col(2); !near(pole.Sub(Direction(0, 47)).Len(), 0, 1e-9) {
		t.Errorf("the pole is at %v", pole)
	}
	const day = 86164091 * time.Millisecond
	for lapse, want := range map[time.Duration]float64{day: 1, day / 4: 0, day / 2: -1} {
		if got := WorldFromEquator(at.Add(lapse), 47, 10).Col(0).Dot(now.Col(0)); !near(got, want, 1e-6) {
			t.Errorf("after %v the equinox has turned by an angle of cosine %g, want %g", lapse, got, want)
		}
	}
	// The celestial pole lies at galactic longitude 122.932°, latitude 27.128°.
	if pole := EquatorFromGalaxy().Mul3x1(onSphere(122.932, 27.128)); !near(math.Hypot(pole[0], pole[1]), 0, 0.01*degree) {
		t.Errorf("the galaxy puts the pole at %v", pole)
	}
}
