package scene

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/pelletier/go-toml/v2/unstable"
)

// Caps on parties.
const (
	MaxParties      = 1 << 14
	MaxPartyMembers = 32 // which is what one queued operation takes
	maxPartyName    = 200
)

// Party is a group that travels along a route in single file. A table with a count gives several.
type Party struct {
	Name    string
	Route   string
	Seat    Seat    // of its last member
	Speed   float64 // m/s
	Gap     float64 // m from each member to the next
	Members []Body  // from the leader back; they have no place of their own
	Near    float64 // m from the camera within which the members are bodies

	Lanterns int        // the first so many members carry one
	Lantern  mgl64.Vec3 // cd per channel
	Line     int        // in the scene file
}

// coats are the albedos of walkers' coats, taken in turn.
var coats = []mgl64.Vec3{{0.35, 0.04, 0.03}, {0.03, 0.10, 0.28}, {0.45, 0.26, 0.03}, {0.04, 0.17, 0.08}, {0.22, 0.05, 0.20}}

func (d *decoder) party(t table) {
	t.allow("name", "route", "members", "speed", "gap", "start", "offset", "colors", "lanterns", "candela", "kelvin",
		"near", "count", "spacing")
	if !t.has("route") {
		t.fail(t.node, "route", "missing; give the name of the [[route]] that the party follows")
		return
	}
	route := d.namedRoute(t, "route")
	if route.Dwell > 0 {
		t.fail(t.find("route"), "route", "%q jumps from point to point, and a party walks; remove its dwell", route.Name)
	}
	p := Party{
		Name:    t.wordOr("name", fmt.Sprintf("party %d", len(d.scene.Parties)+1)),
		Route:   route.Name,
		Speed:   t.number("speed", route.Speed, span{0, 100}),
		Gap:     t.number("gap", 2, span{0.5, 100}),
		Members: t.members(),
		Near:    t.number("near", 80, span{0, 10000}),
		Lantern: blackBody(t.number("kelvin", 2200, temperatures)).Mul(t.number("candela", 40, luminances)),
		Line:    t.line,
	}
	p.Lanterns = int(t.whole("lanterns", 1, 0, uint64(len(p.Members))))
	if len(p.Name) > maxPartyName || strings.ContainsFunc(p.Name, unicode.IsControl) {
		t.fail(t.find("name"), "name", "this will not do; give at most %d bytes of printable text", maxPartyName)
	}
	d.copyParty(t, p)
}

// copyParty adds a table's parties, spaced along the route.
func (d *decoder) copyParty(t table, p Party) {
	count := int(t.whole("count", 1, 1, MaxParties))
	if !t.has("count") {
		t.refuse("this is the distance between copies of the party; give count", "spacing")
	}
	if count > MaxParties-len(d.scene.Parties) {
		t.fail(t.node, "count", "a scene holds at most %d parties; ask for fewer", MaxParties)
		return
	}
	start, offsets, name := t.number("start", 0, distances), t.offsets(), p.Name
	spacing := t.number("spacing", float64(len(p.Members))*p.Gap+20, distances)
	if d.partyNames == nil {
		d.partyNames = map[string]bool{}
	}
	for i := range count {
		if t.has("count") {
			p.Name = fmt.Sprintf("%s %d", name, i+1)
		}
		if d.partyNames[p.Name] {
			t.fail(t.node, "name", "there is already a party %q; give this one another name", p.Name)
		}
		p.Seat = Seat{start + float64(i)*spacing, offsets[i%len(offsets)]}
		d.partyNames[p.Name], d.scene.Parties = true, append(d.scene.Parties, p)
	}
}

// members reads a number of walkers or a list of shapes, and dresses them.
func (t table) members() []Body {
	colors := coats
	if t.has("colors") {
		colors = t.listedColors() // kelvin is the lanterns'
	}
	for _, c := range colors {
		if max(c[0], c[1], c[2]) > 1 {
			t.fail(t.find("colors"), "colors", "these are the albedos of coats; give numbers from 0 to 1")
		}
	}
	var members []Body
	walkers := 0
	for _, shape := range t.memberShapes() {
		look := looks[shape]
		if shape == ShapeWalker {
			look.color = colors[walkers%len(colors)]
			walkers++
		}
		members = append(members, Body{Shape: shape, Size: look.size, Color: look.color, Class: look.class})
	}
	return members
}

func (t table) memberShapes() (shapes []Shape) {
	n := t.find("members")
	if n == nil || isNumber(n) {
		for range t.whole("members", 3, 1, MaxPartyMembers) {
			shapes = append(shapes, ShapeWalker)
		}
		return shapes
	}
	if n.kind != unstable.Array || len(n.items) < 1 || len(n.items) > MaxPartyMembers {
		t.fail(n, "members", `%s will not do; give a number of walkers, or a list of 1 to %d such as ["walker", "sled"]`, describe(n), MaxPartyMembers)
		return nil
	}
	for _, item := range n.items {
		var shape Shape
		if shape.UnmarshalText([]byte(item.text)) != nil || shape != ShapeWalker && shape != ShapeSled {
			t.fail(item, "members", `%s cannot travel; use "walker" or "sled"`, describe(item))
		}
		shapes = append(shapes, shape)
	}
	return shapes
}
