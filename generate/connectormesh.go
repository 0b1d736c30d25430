package generate

import (
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/mesh"
	roomstyle "github.com/kotorkit/kotorkit/internal/style"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
)

// textured returns the connector in the styles of its neighbours.
func (conn *connector) textured(plan *floorPlan) indoor.Embedded {
	a, b := conn.ends[0].local.template, conn.ends[1].local.template
	// Their models were read for the connector's measures.
	first, _ := roomstyle.Of(a.geometry)
	second, _ := roomstyle.Of(b.geometry)
	// One building has one style, and textures are found by name in the first kit that has one.
	if a.Kit == b.Kit || slices.ContainsFunc(second.Textures(), func(name string) bool {
		_, ok := texture.Find(a.Kit, name)
		return ok
	}) {
		second = first
	}
	embedded, _ := conn.embedded([2]*roomstyle.Style{first, second}) // it was made once already, without textures
	embedded.Extra.Kits = slices.Compact(slices.Concat(plan.textureKits(a), plan.textureKits(b)))
	return *embedded
}

// textureKits returns the kits that hold a template's textures.
func (plan *floorPlan) textureKits(p *template) []string {
	if p.Kit.ID != kit.EmbeddedID {
		return []string{p.Kit.ID}
	}
	if i := slices.IndexFunc(plan.base.Embedded, func(e indoor.Embedded) bool { return e.ID == p.ID }); i >= 0 {
		return plan.base.Embedded[i].Extra.Kits
	}
	return nil
}

// meshes returns what is drawn of the connector, each half in a style.
func (conn *connector) meshes(styles [2]*roomstyle.Style) []mdl.MeshSpec {
	const coving, shallowest = 0.55, 0.02
	var b mesh.Builder
	canvas := roomstyle.Canvas(b.Add)
	height := snap((conn.ends[0].height + conn.ends[1].height) / 2)
	relief := max(shallowest, min(conn.ends[0].wall-conn.ends[0].floor, conn.ends[1].wall-conn.ends[1].floor)-shallowest)
	var walls [2]roomstyle.Profile
	for i, s := range styles {
		walls[i] = s.Wall.WithHeight(height).WithDepth(relief, coving)
	}
	for i, to := range conn.sections[1:] {
		from := conn.sections[i]
		end := conn.nearerEnd(from)
		conn.drawSegment(canvas, styles[end], walls[end], from, to)
		if i > 0 && end != conn.nearerEnd(conn.sections[i-1]) && styles[0] != styles[1] {
			// The two walls differ in relief.
			conn.drawFrame(canvas, styles[0], from, from.way, 0.2)
			conn.drawFrame(canvas, styles[1], from, from.way.Mul(-1), 0.2)
		}
	}
	first, last := conn.sections[0], conn.sections[len(conn.sections)-1]
	conn.drawFrame(canvas, styles[0], first, first.way.Mul(-1), min(0.25, last.along/2))
	conn.drawFrame(canvas, styles[conn.nearerEnd(conn.sections[len(conn.sections)-2])], last, last.way, min(0.25, last.along/2))
	conn.drawBays(canvas, styles, walls)
	return b.Meshes()
}

// drawSegment draws the floor, the walls and the ceiling between two cross-sections.
func (conn *connector) drawSegment(c roomstyle.Canvas, s *roomstyle.Style, wall roomstyle.Profile, from, to crossSection) {
	near, far := conn.profileAt(from), conn.profileAt(to)
	post := func(at crossSection, p profile, side float64) roomstyle.Post {
		return roomstyle.Post{Foot: at.point(geom.Vec2{side * p.wall, 0}), Inward: at.left().Mul(-side), Stretch: p.height / wall.Height()}
	}
	wall.Sweep(c, post(from, near, -1), post(to, far, -1), from.along)
	wall.Sweep(c, post(to, far, 1), post(from, near, 1), -to.along)
	// Their textures follow the bends.
	level := func(surface *roomstyle.Surface, side, up float64) {
		corner := func(at crossSection, p profile, side float64) mdl.Vertex {
			return surface.Vertex(at.point(geom.Vec2{side * p.wall, up * p.height}), -side*p.wall, at.along)
		}
		c(surface.Material, mesh.Polygon{corner(from, near, -side), corner(to, far, -side), corner(to, far, side), corner(from, near, side)})
	}
	level(&s.Floor, 1, 0)
	level(&s.Ceiling, -1, 1)
}

// drawFrame draws a frame that reaches back from a cross-section, against the way out.
func (conn *connector) drawFrame(c roomstyle.Canvas, s *roomstyle.Style, at crossSection, out geom.Vec3, depth float64) {
	const lintel = 0.1
	p := conn.profileAt(at)
	place := geom.Placement{Position: at.at, Rotation: geom.Round(geom.Heading(out)-90, 4)}
	s.DrawFrame(c.Placed(place), roomstyle.Frame{Width: 2 * p.floor, Height: p.height - lintel, Depth: depth})
}

// drawBays draws ribs at even steps, with a lamp between each two.
func (conn *connector) drawBays(c roomstyle.Canvas, styles [2]*roomstyle.Style, walls [2]roomstyle.Profile) {
	const bay = 4
	length := conn.sections[len(conn.sections)-1].along
	halves, next := 2*max(1, roundInt(length/bay)), 1
	for half := 1; half < halves && length > bay/2; half++ {
		along := length * float64(half) / float64(halves)
		for conn.sections[next].along < along {
			next++
		}
		from, to := conn.sections[next-1], conn.sections[next]
		fraction := (along - from.along) / (to.along - from.along)
		at := crossSection{geom.Lerp(from.at, to.at, fraction), geom.Unit(geom.Lerp(from.way, to.way, fraction)), along}
		p, end, heading := conn.profileAt(at), conn.nearerEnd(from), geom.Round(geom.Heading(at.way), 4)
		if half%2 == 0 {
			wall := walls[end].WithHeight(p.height)
			styles[end].DrawRib(c.Placed(geom.Placement{Position: at.point(geom.Vec2{-p.wall, 0}), Rotation: heading}), wall)
			styles[end].DrawRib(c.Placed(geom.Placement{Position: at.point(geom.Vec2{p.wall, 0}), Rotation: heading + 180}), wall)
		} else { // across the way, so that it lies flat under a sloping ceiling too
			styles[end].DrawLamp(c.Placed(geom.Placement{Position: at.point(geom.Vec2{0, p.height}), Rotation: heading}))
		}
	}
}
