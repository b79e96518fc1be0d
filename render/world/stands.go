package world

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/heightmap"
	"github.com/firn/firn/internal/memo"
	"github.com/firn/firn/internal/scatter"
	"github.com/firn/firn/snowmesh/field"
	"github.com/firn/firn/snowmesh/stream"
)

const (
	// mostPagedRules caps the scatter rules that come in pages. Each has numbers of its own in the
	// upper half of the id AOV's.
	mostPagedRules = 8
	firstPagedID   = 1 << 31
	idsPerRule     = firstPagedID / mostPagedRules

	// pagedProps caps the props that all stands have room for around the camera.
	pagedProps = 1 << 19
	// farShare is the share of a rule's props that shows twice as far as the rest.
	farShare = 0.25
	// sightPerHeight is how many times its height away the rest still show.
	sightPerHeight = 150

	// A stand's pages are a power of two wide, so that about pagesInRange lie within its range.
	leastStandSide, mostStandSide = 64, 256
	pagesInRange                  = 8
	leastWindow                   = 3
	// mostPageProps keeps the tree over a page shallow.
	mostPageProps = 1 << 14
	// runLength is how many props of a page share a box, for finding those near a point.
	runLength = 32
	// idlePageBytes caps each stand's pages that nothing holds.
	idlePageBytes = 4 << 20
)

// A Stand is props of one scatter rule on a terrain that is too large to scatter at once. They come
// in pages, which are made when they are first needed and are the same every time. Each such rule
// has two stands: most of its props, and the rest, which show twice as far on pages twice as wide.
type Stand struct {
	Layer  *stream.Layer
	Models []int   // the values that Prop.Model takes among its props
	Range  float64 // how far from the camera it may be drawn, in metres
	Window int     // the most pages that lie within that range, along an axis
	Room   int     // the most props of a page

	// Its props are numbered among these in the id AOV, and so are those of the rule's other stand.
	FirstID, LastID uint32
	Object          Object

	pages *memo.Cache[[2]int, *PropPage]
	reach float64 // of a prop from its position, in metres
}

// A PropPage is the props of a stand whose positions lie in one square. It never changes.
type PropPage struct {
	Props []Prop // along a Hilbert curve, so that those near in the list are near on the map
	IDs   []uint32

	runs      [][2]mgl64.Vec2 // around the positions of each runLength props
	obstacles *field.ObstaclePage
}

// Stands lists the scattered props that come in pages, and so are not among Props.
func (w *World) Stands() []*Stand { return w.site.stands }

// Page returns a page, and makes it first if it must.
func (s *Stand) Page(x, z int) *PropPage { return s.pages.Get([2]int{x, z}) }

// PagedPropsNear lists the props of all stands that may reach into a box of x and z.
func (w *World) PagedPropsNear(lo, hi mgl64.Vec2) iter.Seq[*Prop] {
	return func(yield func(*Prop) bool) {
		for _, s := range w.site.stands {
			margin := mgl64.Vec2{s.reach, s.reach}
			from, to := lo.Sub(margin), hi.Add(margin)
			for x, z := range s.Layer.Touching(from, to) {
				if !s.Page(x, z).each(from, to, yield) {
					return
				}
			}
		}
	}
}

func (p *PropPage) each(lo, hi mgl64.Vec2, yield func(*Prop) bool) bool {
	touches := func(a, b mgl64.Vec2) bool { return b[0] >= lo[0] && a[0] <= hi[0] && b[1] >= lo[1] && a[1] <= hi[1] }
	for n, run := range p.runs {
		for i := n * runLength; touches(run[0], run[1]) && i < min((n+1)*runLength, len(p.Props)); i++ {
			if at := onMap(p.Props[i].Position); touches(at, at) && !yield(&p.Props[i]) {
				return false
			}
		}
	}
	return true
}

// pagedPlan returns the plan of a rule that covers too much of a paged terrain to read, or nil.
func (l *propLayout) pagedPlan(rule *scene.Scatter) *scatter.Plan {
	// Up to this many times the samples of the overview, which is about 2 km square at 1 m.
	const wholeShare = 16
	if !l.field.Paged() {
		return nil
	}
	coarse := l.field.Coarse()
	plan := scatter.Survey(rule, coarse, &l.taken)
	lo, hi := plan.Extent()
	fine, held := l.field.Grid(0), coarse.Grid(0)
	if size := hi.Sub(lo); max(size[0], 0)/fine.DX*size[1]/fine.DZ <= wholeShare*float64(held.Width*held.Height) {
		return nil
	}
	return plan
}

// A pagedRule is a scatter rule that comes in pages.
type pagedRule struct {
	*scene.Scatter
	plan     *scatter.Plan
	sowing   *scatter.Sowing
	variants []int
	perUnit  float64
}

// plant makes the stands of the rules that come in pages. They give way to all that was sown whole.
func (l *propLayout) plant(rules []pagedRule, sown [][]scatter.Spot) error {
	var sowings []*scatter.Sowing
	var obstacles []field.ObstaclePages
	for n, r := range rules {
		switch {
		case n == mostPagedRules:
			return l.faultAt(r.Line, "scatter: at most %d rules may cover so much of a large terrain; give this one a smaller area", mostPagedRules)
		case r.plan.Barren() && r.Count > 0:
			return l.faultAt(r.Line, barren)
		case r.plan.Wanted() == 0 || r.plan.Barren():
			l.warnAt(r.Line, barren)
			continue
		}
		r.sowing = r.plan.BySquare(l.field, sowings, sown)
		r.variants, r.perUnit = l.shop.variants(r.Scatter)
		sowings = append(sowings, r.sowing)
		if density, full := r.sowing.Density(); full {
			const hectare = 1e4 // m²
			l.warnAt(r.Line, "scatter: over so wide an area this spacing leaves room for %.0f props a hectare; lower spacing for more", density*hectare)
		}
		if len(l.models[r.variants[0]].Lights) > 0 {
			l.warnAt(r.Line, "scatter: over so wide an area these props come without their lamps; give the rule a smaller area to have them")
		}
		for _, far := range [...]bool{false, true} {
			s, shapes := l.newStand(r, n, far, pagedProps/2/len(rules))
			if s.Window < leastWindow || s.Room > mostPageProps {
				return l.faultAt(r.Line, "scatter: this rule is too dense to cover so much of a large terrain; thin it out or shrink its area")
			}
			l.stands, obstacles = append(l.stands, s), append(obstacles, shapes)
		}
	}
	l.field = l.field.WithObstaclePages(obstacles)
	return nil
}

// largest bounds a rule's props: their height, how far they reach from their position, how far
// they shape the snow, and how many obstacles one is.
func (l *propLayout) largest(r *pagedRule) (height, reach, drift float64, masses int) {
	for _, variant := range r.variants {
		model, scale := l.models[variant], r.Size.Hi*r.perUnit
		if r.ByHeight {
			scale = r.Size.Hi / model.Footprint.Max[1]
		}
		p := Prop{Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{scale, scale, scale}}
		var corner mgl64.Vec3
		for axis := range corner {
			corner[axis] = max(-model.Bounds.Min[axis], model.Bounds.Max[axis]) * scale
		}
		lean := corner[1] * math.Sin(mgl64.DegToRad(r.Lean))
		height, reach, masses = max(height, corner[1]), max(reach, onMap(corner).Len()+lean), max(masses, len(model.Masses))
		for i := range model.Masses {
			o := p.obstacle(&model.Masses[i])
			drift = max(drift, o.Centre.Len()+o.Reach()+1)
		}
	}
	return height, reach, drift, masses
}

// newStand takes the rule's number among those in pages, and how many props it has room for.
func (l *propLayout) newStand(r pagedRule, number int, far bool, room int) (*Stand, field.ObstaclePages) {
	height, reach, drift, masses := l.largest(&r)
	density, _ := r.sowing.Density()
	sight := min(sightPerHeight*height, pagesInRange*mostStandSide, math.Sqrt(float64(room)/density/(1-farShare))/2)
	side := mgl64.Clamp(math.Exp2(math.Round(math.Log2(sight/pagesInRange))), leastStandSide, mostStandSide)
	name, lots := "props", [2]float64{farShare, 1}
	if far {
		name, lots, sight, side = "far props", [2]float64{0, farShare}, 2*sight, 2*side
	}
	// Chance all but never fills a page's room, and props beyond it are left out.
	expected := density * (lots[1] - lots[0]) * side * side
	model := l.models[r.variants[0]]
	s := &Stand{
		Models: r.variants, Room: int(1.1*expected + 5*math.Sqrt(expected) + 4), reach: reach,
		FirstID: uint32(firstPagedID + number*idsPerRule), LastID: uint32(firstPagedID + (number+1)*idsPerRule - 1),
		Object: Object{fmt.Sprintf("%s of line %d", model.Name, r.Line), cmp.Or(r.Class, model.Class)},
	}
	s.Window = min(int(2*sight/side)+2, int(math.Sqrt(float64(room/s.Room))))
	s.Range = min(sight, float64(s.Window-1)*side/2-1)

	lo, hi := r.plan.Extent()
	const indexBytes = 32 // for a prop's id and its place among the obstacles
	perProp := int(unsafe.Sizeof(Prop{})) + indexBytes
	s.Layer = &stream.Layer{
		Name: fmt.Sprint(name, " ", number+1), Level: int(math.Log2(side / leastStandSide)), Walkable: true, Bytes: s.Room * perProp,
		Origin: lo, Side: mgl64.Vec2{side, side}, Pages: [2]int{int((hi[0]-lo[0])/side) + 1, int((hi[1]-lo[1])/side) + 1},
		Hold: func(x, z int) { s.pages.Hold([2]int{x, z}) }, Release: func(x, z int) { s.pages.Release([2]int{x, z}) },
	}
	// A query must find the pages around a corner together, however large they are.
	s.pages = memo.New(max(idlePageBytes, 9*s.Layer.Bytes), func(at [2]int) (*PropPage, int) {
		page := l.sowPage(s, &r, at, lots)
		return page, (len(page.Props) + 8) * perProp
	})
	const tileWidth = 34 // m, on the coarsest level that shows them
	return s, field.ObstaclePages{
		Origin: lo, Side: side, Pages: s.Layer.Pages, Reach: drift, MostInTile: masses * r.sowing.MostIn(tileWidth+2*drift),
		Page: func(x, z int) *field.ObstaclePage { return s.Page(x, z).obstacles },
	}
}

func (l *propLayout) sowPage(s *Stand, r *pagedRule, at [2]int, lots [2]float64) *PropPage {
	type found struct {
		scatter.Spot
		id, order uint32
	}
	var spots []found
	lo, hi := s.Layer.Square(at[0], at[1])
	for number, spot := range r.sowing.In(lo, hi, lots[0], lots[1]) {
		within := onMap(spot.Position).Sub(lo).Mul(heightmap.HilbertSide / s.Layer.Side[0])
		if spots = append(spots, found{spot, s.FirstID + uint32(number%idsPerRule), heightmap.Hilbert(int(within[0]), int(within[1]))}); len(spots) == s.Room {
			break
		}
	}
	slices.SortFunc(spots, func(a, b found) int { return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.id, b.id)) })
	page := &PropPage{Props: make([]Prop, len(spots)), IDs: make([]uint32, len(spots))}
	for i := range spots {
		page.Props[i], page.IDs[i] = l.grow(r.Scatter, r.variants, r.perUnit, &spots[i].Spot), spots[i].id
		p := onMap(spots[i].Position)
		if i%runLength == 0 {
			page.runs = append(page.runs, [2]mgl64.Vec2{p, p})
		}
		run := &page.runs[i/runLength]
		run[0], run[1] = mgl64.Vec2{min(run[0][0], p[0]), min(run[0][1], p[1])}, mgl64.Vec2{max(run[1][0], p[0]), max(run[1][1], p[1])}
	}
	shapes := &obstacles{models: l.models, scattered: page.Props}
	shapes.listFurtherMasses()
	page.obstacles = field.NewObstaclePage(shapes)
	return page
}
