package geo

import (
	"math"
	"testing"
	"time"
)

func instant(t *testing.T, text string) time.Time {
	t.Helper()
	at, err := time.Parse(time.RFC3339, text)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

// near is false for NaN, which is what an arcsine gives just past a pole.
func near(got, want, within float64) bool { return math.Abs(got-want) <= within }

// The worked example of NREL's Solar Position Algorithm (Reda and Andreas), before refraction.
func TestSunMatchesNREL(t *testing.T) {
	azimuth, elevation := Angles(Sun(instant(t, "2003-10-17T12:30:30-07:00"), 39.742476, -105.1786))
	if !near(azimuth, 194.340241, 0.01) || !near(elevation, 39.872046, 0.01) {
		t.Errorf("azimuth %.4f, elevation %.4f; want 194.3402, 39.8720", azimuth, elevation)
	}
}

// At the north pole the sun's elevation is its declination. The times are the IMCCE's.
func TestSunAtEquinoxesAndSolstices(t *testing.T) {
	for when, declination := range map[string]float64{
		"2024-03-20T03:06:00Z": 0, "2024-06-20T20:50:00Z": 23.44,
		"2024-09-22T12:43:00Z": 0, "2024-12-21T09:20:00Z": -23.44,
		"2026-03-20T14:45:00Z": 0, "2027-09-23T06:01:00Z": 0,
	} {
		if _, elevation := Angles(Sun(instant(t, when), 90, 0)); !near(elevation, declination, 0.01) {
			t.Errorf("%s: declination %.4f, want %.2f", when, elevation, declination)
		}
	}
}

func TestSunIsOppositeAtTheAntipode(t *testing.T) {
	at := instant(t, "2026-01-15T08:30:00Z")
	azimuth, elevation := Angles(Sun(at, 47, 10))
	southAzimuth, southElevation := Angles(Sun(at, -47, -170))
	if azimuth < 90 || azimuth > 180 || !near(azimuth+southAzimuth, 360, 1e-9) || !near(elevation, -southElevation, 1e-9) {
		t.Errorf("a winter morning gives %g, %g in the Alps and %g, %g opposite", azimuth, elevation, southAzimuth, southElevation)
	}
}

func TestCompass(t *testing.T) {
	if north, east := Direction(0, 0), Direction(90, 0); north[2] != -1 || east[0] != 1 {
		t.Errorf("north is %v and east is %v", north, east)
	}
	if azimuth, elevation := Angles(Direction(-60, 25)); !near(azimuth, 300, 1e-9) || !near(elevation, 25, 1e-9) {
		t.Errorf("-60, 25 came back as %g, %g", azimuth, elevation)
	}
}
