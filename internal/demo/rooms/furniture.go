package rooms

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/demo/paint"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
)

// inlay is how far a pattern lies above the floor.
const inlay = 0.015

// walkway lays a grating along Y.
func (b *builder) walkway(y0, y1 float64) {
	b.polygon(grating, raised(rectangle(-0.75, y0, 0.75, y1), inlay)...)
}

// medallion lays a ring of light in the floor.
func (b *builder) medallion(m material, radius float64) {
	const z = 2 * inlay
	b.lathe(8, ring{radius: radius, z: z}, ring{radius - 0.2, z, trim}, ring{radius - 0.28, z, m}, ring{0, z, upperWall})
}

// downlight hangs a lamp under a ceiling at a height.
func (b *builder) downlight(x, y, height float64) {
	b.at(x, y, 0, func() {
		b.prism(trim, trim, chamfered(0.625, 0.625, 0.25), height-0.1, height-0.01)
		b.polygon(whiteLamp, reversed(raised(chamfered(0.5, 0.5, 0.2), height-0.11))...)
		b.dynamicLight(whiteLamp, geom.Vec3{0, 0, height - 0.7}, 0.95, 2*height)
	})
}

func (b *builder) pillar(x, y, height float64, lamp material) {
	b.at(x, y, 0, func() {
		b.obstacle(regular(8, 0.55), func() {
			b.lathe(8, ring{radius: 0.55}, ring{0.55, 0.4, trim}, ring{0.4, 0.6, trim}, ring{0.4, 2.4, steel},
				ring{0.4, 2.55, lamp}, ring{0.4, height - 0.8, upperWall}, ring{0.8, height, trim})
		})
	})
}

// crates stacks boxes of these sizes, the first at the bottom.
func (b *builder) crates(x, y, turn float64, sizes ...float64) {
	height := 0.0
	for _, size := range sizes {
		height += size
	}
	b.at(x, y, turn, func() {
		b.obstacle(regular(4, sizes[0]/2), func() {
			z := 0.0
			for i, size := range sizes {
				b.at(0, 0, 14*float64(i), func() { b.prism(crateSide, crateSide, regular(4, size/2), z, z+size) })
				z += size
			}
		})
	})
}

func (b *builder) barrel(x, y float64) {
	b.at(x, y, 0, func() {
		b.obstacle(regular(8, 0.375), func() {
			b.lathe(8, ring{radius: 0.375}, ring{0.375, 0.4, steel}, ring{0.375, 0.7, hazard},
				ring{0.375, 1.05, steel}, ring{0.3, 1.1, trim}, ring{0, 1.1, trim})
		})
	})
}

// console is a desk with a sloping screen, and another screen above it.
func (b *builder) console(x, y, turn float64) {
	b.at(x, y, turn, func() {
		b.obstacle(rectangle(-0.875, -0.375, 0.875, 0.375), func() {
			b.prism(upperWall, trim, rectangle(-0.875, -0.375, 0.875, 0.375), 0, 0.85)
			b.box(trim, -0.875, -0.375, 0.85, 0.875, -0.2, 1.85)
			b.sheet(screen, -0.8, 0.8, -0.19, 1.1, 1.78)
			b.polygon(screen, geom.Vec3{0.7, 0.33, 0.86}, geom.Vec3{-0.7, 0.33, 0.86}, geom.Vec3{-0.7, -0.2, 1}, geom.Vec3{0.7, -0.2, 1})
		})
		b.light(screen, geom.Vec3{0, 0.6, 1.5}, 0.5, 3)
	})
}

func (b *builder) table(x, y, turn float64) {
	b.at(x, y, turn, func() {
		top := chamfered(1, 0.5, 0.2)
		b.obstacle(top, func() {
			b.box(trim, -0.6, -0.2, 0, 0.6, 0.2, 0.75)
			b.prism(trim, steel, top, 0.75, 0.85)
			b.prism(trim, screen, rectangle(-0.6, -0.2, 0, 0.15), 0.85, 0.88)
		})
	})
}

// bench is also a bed, if it is deep enough.
func (b *builder) bench(x, y, turn, depth float64) {
	b.at(x, y, turn, func() {
		b.obstacle(rectangle(-1.125, -depth/2, 1.125, depth/2), func() {
			b.box(trim, -1.125, -depth/2, 0, 1.125, depth/2, 0.35)
			b.prism(cloth, cloth, chamfered(1, depth/2-0.05, 0.08), 0.35, 0.52)
			for _, end := range []float64{-1.125, 1} {
				b.box(steel, end, -depth/2, 0.35, end+0.125, depth/2, 0.7)
			}
		})
	})
}

func (b *builder) shrub(radius, z, height float64) {
	b.lathe(6, ring{radius: radius * 0.55, z: z}, ring{radius, z + 0.35*height, leaves},
		ring{radius * 0.7, z + 0.78*height, leaves}, ring{0, z + height, leaves})
}

// planter is a raised bed with a shrub in it, or with a tree if it is large.
func (b *builder) planter(x, y, radius float64) {
	b.at(x, y, 0, func() {
		b.obstacle(regular(8, radius), func() {
			b.lathe(8, ring{radius: radius}, ring{radius, 0.5, upperWall}, ring{radius - 0.15, 0.5, steel},
				ring{radius - 0.15, 0.42, trim}, ring{0, 0.42, leaves})
		})
		if radius < 1 {
			b.shrub(radius*0.8, 0.42, 1.3)
			return
		}
		b.lathe(6, ring{radius: 0.22, z: 0.42}, ring{0.13, 2.4, trim})
		b.lathe(8, ring{radius: 0.13, z: 2.1}, ring{1.3, 2.4, leaves}, ring{1.65, 3.1, leaves},
			ring{1.3, 3.9, leaves}, ring{0.7, 4.45, leaves}, ring{0, 4.6, leaves})
	})
}

func (b *builder) fountain(x, y float64) {
	b.at(x, y, 0, func() {
		b.obstacle(regular(12, 2.25), func() {
			b.lathe(12, ring{radius: 2.25}, ring{2.25, 0.5, upperWall}, ring{1.95, 0.5, steel},
				ring{1.95, 0.35, blueLamp}, ring{0, 0.35, water})
			b.lathe(6, ring{radius: 0.5, z: 0.35}, ring{0.25, 1.3, steel}, ring{0.75, 1.55, steel}, ring{0, 1.55, water})
		})
		b.light(blueLamp, geom.Vec3{0, 0, 1}, 0.7, 5)
		b.sparks(geom.Vec3{0, 0, 1.55}, blueLamp)
	})
}

func (b *builder) sparks(at geom.Vec3, m material) {
	b.spec.Emitters = append(b.spec.Emitters, mdl.EmitterSpec{
		Name: "sparks", Position: b.placed(at)[0], Texture: paint.Spark, Color: m.glow,
		Rate: 12, Life: 2, Speed: 0.8, Spread: 40, Size: 0.15,
	})
}

// spinning runs build for a part that turns about the frame's Z without end. It
// must be of one material.
func (b *builder) spinning(seconds float64, build func()) {
	b.moving = "rotor"
	build()
	b.moving = ""
	track := mdl.Track{Mesh: "rotor"}
	for quarter := range 5 {
		half := geom.Toward(45 * float64(quarter))
		track.Keys = append(track.Keys, mdl.Key{
			Time: seconds * float64(quarter) / 4, Orientation: mgl64.Quat{W: half[0], V: geom.Vec3{0, 0, half[1]}},
		})
	}
	b.pivot = b.frame.Position
	b.spec.Animations = []mdl.AnimationSpec{{Name: "animloop1", Length: seconds, Tracks: []mdl.Track{track}}}
}

// core is the reactor: a column of light in a cage that turns.
func (b *builder) core(height float64) {
	b.obstacle(regular(8, 2.5), func() {
		b.lathe(8, ring{radius: 2.5}, ring{2.5, 0.3, hazard}, ring{2.1, 0.7, trim}, ring{1.5, 0.7, steel},
			ring{1.4, 0.7, blueLamp}, ring{0.9, 1.3, upperWall}, ring{0.55, 1.3, trim})
	})
	b.lathe(12, ring{radius: 0.6, z: 1.3}, ring{0.6, height - 1.5, blueLamp})
	b.lathe(8, ring{radius: 0.5, z: height - 1.5}, ring{0.9, height - 1.5, trim}, ring{1.3, height - 0.6, upperWall}, ring{2.2, height, trim})
	for _, z := range []float64{2, 3.125, 4.25} {
		b.lathe(12, ring{radius: 0.6, z: z - 0.14}, ring{0.85, z, trim}, ring{0.6, z + 0.14, trim})
	}
	b.spinning(12, func() {
		b.around(3, 0, func() {
			b.prism(steel, steel, []geom.Vec3{{-0.4, 1.2}, {0.4, 1.2}, {0.25, 1.35}, {-0.25, 1.35}}, 1.7, 4.55)
		})
	})
	b.dynamicLight(blueLamp, geom.Vec3{0, 0, 3}, 2.4, 13)
	b.sparks(geom.Vec3{0, 1.45, 0.7}, blueLamp)
}

// starChart is a table with a globe of light above it.
func (b *builder) starChart(x, y float64) {
	b.at(x, y, 0, func() {
		b.obstacle(regular(8, 0.875), func() {
			b.lathe(8, ring{radius: 0.6}, ring{0.45, 0.6, upperWall}, ring{0.875, 0.8, trim}, ring{0.875, 0.9, steel},
				ring{0.7, 0.9, trim}, ring{0.6, 0.9, amberLamp}, ring{0, 0.9, trim})
		})
		b.spinning(20, func() {
			b.lathe(8, ring{radius: 0.05, z: 1.2}, ring{0.36, 1.36, amberLamp}, ring{0.5, 1.7, amberLamp},
				ring{0.36, 2.04, amberLamp}, ring{0, 2.2, amberLamp})
		})
		b.dynamicLight(amberLamp, geom.Vec3{0, 0, 1.7}, 1.3, 6)
	})
}
