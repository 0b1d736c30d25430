package rooms

import (
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/bake"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/mesh"
)

// decimals is what places are rounded to, so that faces which were built in
// different frames meet exactly, and on every processor alike.
const decimals = 5

// A builder collects the parts of one model. Parts are described in a frame of
// their own, in which they stand on Z = 0 and face +Y.
type builder struct {
	frame  geom.Placement
	moving string    // the animated mesh that faces now go to, if any
	pivot  geom.Vec3 // about which it turns

	faces     []face
	obstacles [][]geom.Vec3 // are cut out of the walkmesh; counter-clockwise
	lamps     []bake.Lamp
	sun       bake.Sun
	spec      mdl.Spec
}

// A face is a flat surface over which a texture is laid.
type face struct {
	material          material
	polygons          [][]geom.Vec3 // convex
	right, up, normal geom.Vec3
	low, high         geom.Vec2 // of the corners, along right and up
	moving            string
}

func (f *face) flatten(p geom.Vec3) geom.Vec2 { return geom.Vec2{p.Dot(f.right), p.Dot(f.up)} }

// at runs build in a frame at (x, y), turned by some degrees.
func (b *builder) at(x, y, turn float64, build func()) {
	outer := b.frame
	b.frame = geom.Placement{Position: geom.Vec3{x, y}, Rotation: turn}.Then(outer)
	build()
	b.frame = outer
}

// around runs build n times, turned about the origin in equal steps.
func (b *builder) around(n int, first float64, build func()) {
	for i := range n {
		b.at(0, 0, first+360*float64(i)/float64(n), build)
	}
}

func (b *builder) placed(points ...geom.Vec3) []geom.Vec3 {
	frame, placed := b.frame.Frame(), make([]geom.Vec3, len(points))
	for i, p := range points {
		placed[i] = geom.RoundVec(frame.Point(p), decimals)
	}
	return placed
}

// polygon adds a convex face. Its first edge is the bottom of its texture.
func (b *builder) polygon(m material, corners ...geom.Vec3) {
	b.surface(m, corners[1].Sub(corners[0]), [][]geom.Vec3{corners})
}

// surface adds polygons that lie in one plane. The texture runs along right.
func (b *builder) surface(m material, right geom.Vec3, polygons [][]geom.Vec3) {
	f := face{material: m, moving: b.moving}
	for _, polygon := range polygons {
		f.polygons = append(f.polygons, b.placed(polygon...))
	}
	first := f.polygons[0]
	f.normal = geom.RoundVec(geom.Triangle{first[0], first[1], first[2]}.Normal(), 9)
	f.right = geom.RoundVec(geom.Unit(b.frame.Frame().Direction(right)), 9)
	f.up = geom.RoundVec(f.normal.Cross(f.right), 9)
	box := geom.BoxOf()
	for _, polygon := range f.polygons {
		for _, p := range polygon {
			box.Add(f.flatten(p).Vec3(0))
		}
	}
	f.low, f.high = box.Min.Vec2(), box.Max.Vec2()
	b.faces = append(b.faces, f)
}

// sheet adds an upright rectangle at y that faces +Y.
func (b *builder) sheet(m material, x0, x1, y, z0, z1 float64) {
	if x1-x0 > 1e-6 && z1-z0 > 1e-6 {
		b.polygon(m, geom.Vec3{x1, y, z0}, geom.Vec3{x0, y, z0}, geom.Vec3{x0, y, z1}, geom.Vec3{x1, y, z1})
	}
}

// rectangle returns four corners, counter-clockwise.
func rectangle(x0, y0, x1, y1 float64) []geom.Vec3 {
	return []geom.Vec3{{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}}
}

// chamfered returns a rectangle about the origin with its corners cut off.
func chamfered(halfX, halfY, cut float64) []geom.Vec3 {
	x, y := halfX, halfY
	return []geom.Vec3{{cut - x, -y}, {x - cut, -y}, {x, cut - y}, {x, y - cut}, {x - cut, y}, {cut - x, y}, {-x, y - cut}, {-x, cut - y}}
}

// regular returns a polygon about the origin whose sides are radius away.
func regular(sides int, radius float64) []geom.Vec3 {
	step := 360 / float64(sides)
	corners := make([]geom.Vec3, sides)
	for i := range corners {
		corners[i] = geom.Toward(step*(float64(i)-0.5) - 90).Mul(radius / geom.Toward(step / 2)[0])
	}
	return corners
}

// raised returns the corners at a height.
func raised(corners []geom.Vec3, z float64) []geom.Vec3 {
	moved := make([]geom.Vec3, len(corners))
	for i, p := range corners {
		moved[i] = geom.Vec3{p[0], p[1], z}
	}
	return moved
}

// reversed returns the corners the other way round, with the same first edge.
func reversed(corners []geom.Vec3) []geom.Vec3 {
	n := len(corners)
	turned := make([]geom.Vec3, n)
	for i := range turned {
		turned[i] = corners[(n+1-i)%n]
	}
	return turned
}

// inset returns an outline with each side moved inwards by a distance.
func inset(outline []geom.Vec3, distance float64) []geom.Vec3 {
	return mesh.Outline(outline).Inset(distance)
}

// triangulate cuts what lies inside an outline and outside its holes into
// triangles. All of them go counter-clockwise.
func triangulate(outline []geom.Vec3, holes ...[]geom.Vec3) (polygons [][]geom.Vec3) {
	outlines := []mesh.Outline{outline}
	for _, hole := range holes {
		outlines = append(outlines, reversed(hole))
	}
	triangles, err := mesh.Triangulate(outlines...)
	if err != nil {
		panic("rooms: an obstacle touches a wall or another obstacle")
	}
	for _, t := range triangles {
		polygons = append(polygons, t[:])
	}
	return polygons
}

// band joins two outlines of as many corners. It faces outwards if the second
// lies above the first, and upwards if it lies inside.
func (b *builder) band(m material, from, to []geom.Vec3) {
	for i := range from {
		next := (i + 1) % len(from)
		b.polygon(m, from[i], from[next], to[next], to[i])
	}
}

// prism adds the sides and the top of a convex outline, and its underside if
// that is off the floor.
func (b *builder) prism(sides, top material, outline []geom.Vec3, z0, z1 float64) {
	b.band(sides, raised(outline, z0), raised(outline, z1))
	b.polygon(top, raised(outline, z1)...)
	if z0 > 0 {
		b.polygon(sides, reversed(raised(outline, z0))...)
	}
}

func (b *builder) box(m material, x0, y0, z0, x1, y1, z1 float64) {
	b.prism(m, m, rectangle(x0, y0, x1, y1), z0, z1)
}

// A ring is a step of a lathed shape, with the material that leads up to it.
type ring struct {
	radius, z float64
	material  material
}

// lathe adds a shape that is round about Z, from its foot to its top.
func (b *builder) lathe(sides int, rings ...ring) {
	for i, r := range rings[1:] {
		below := raised(regular(sides, rings[i].radius), rings[i].z)
		switch {
		case r.radius > 0:
			b.band(r.material, below, raised(regular(sides, r.radius), r.z))
		case r.z == rings[i].z:
			b.polygon(r.material, below...)
		default:
			for k := range below {
				b.polygon(r.material, below[k], below[(k+1)%sides], geom.Vec3{0, 0, r.z})
			}
		}
	}
}

// obstacle runs build for a thing that stands in the way. It must touch neither
// a wall nor another obstacle.
func (b *builder) obstacle(outline []geom.Vec3, build func()) {
	b.obstacles = append(b.obstacles, b.placed(outline...))
	build()
}

// light bakes a lamp of a material's colour, which fades out over reach metres.
func (b *builder) light(m material, at geom.Vec3, power, reach float64) {
	color := bake.Linear(m.glow).Mul(power * reach * reach / 11)
	b.lamps = append(b.lamps, bake.Lamp{Position: b.placed(at)[0], Color: color, Size: 0.25, Range: 1.5 * reach})
}

// dynamicLight is light for a lamp that also shines on creatures and doors.
func (b *builder) dynamicLight(m material, at geom.Vec3, power, reach float64) {
	b.light(m, at, power, reach)
	b.spec.Lights = append(b.spec.Lights, mdl.LightSpec{
		Position: b.placed(at)[0],
		Light:    mdl.Light{Color: m.glow, Radius: reach, Multiplier: 1},
	})
}
