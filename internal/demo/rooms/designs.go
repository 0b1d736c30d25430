package rooms

import "github.com/kotorkit/kotorkit/geom"

// The directions in which doorways lead.
const (
	east  = 0
	north = 90
	west  = 180
	south = 270
)

// way returns a doorway that lies some metres from the room's middle.
func way(heading, distance float64, size Size) Doorway {
	return Doorway{geom.Toward(heading).Mul(distance), heading, size}
}

// ways returns small doorways in the sides of one cell.
func ways(headings ...float64) []Doorway {
	var doorways []Doorway
	for _, heading := range headings {
		doorways = append(doorways, way(heading, Cell/2, Small))
	}
	return doorways
}

// low is the height of the ceiling in halls and small rooms.
const low = panelHeight + cove

// indoors fills in what most rooms have in common.
func indoors(d Design) *Design {
	d.floor, d.height, d.ambient = plates, max(d.height, panelHeight), geom.Vec3{0.15, 0.17, 0.23}
	if !d.sconce.glows() {
		d.sconce = whiteLamp
	}
	return &d
}

// arm is half the width of a junction's arms.
const arm = 1.78125

// junction is a cell with a walkway from its middle to each doorway.
func junction(outline []geom.Vec3, accent material, headings ...float64) *Design {
	return indoors(Design{Doorways: ways(headings...), outline: outline, accent: accent, furnish: func(b *builder) {
		for _, heading := range headings {
			b.at(0, 0, heading-north, func() { b.walkway(1, 3.5) })
		}
		b.medallion(accent, 1.125)
		b.downlight(0, 0, low)
	}})
}

// Hall is one cell long, from west to east.
func Hall() *Design {
	return indoors(Design{Doorways: ways(west, east), outline: rectangle(-3.5, -2, 3.5, 2), accent: blueLamp, furnish: func(b *builder) {
		b.at(0, 0, 90, func() { b.walkway(-3.5, 3.5) })
		b.downlight(0, 0, low)
	}})
}

// Ramp is a [Hall] that climbs by [Rise] to the east.
func Ramp() *Design {
	d := Hall()
	d.accent, d.sconce, d.rise = amberLamp, amberLamp, Rise
	d.Doorways[1].Position[2] = Rise
	return d
}

// Gallery is a hall of two cells, with plants behind windows on its north side.
func Gallery() *Design {
	return indoors(Design{
		Doorways: []Doorway{way(west, Cell, Small), way(east, Cell, Small)},
		outline:  rectangle(-7.5, -2, 7.5, 2), windows: []geom.Vec3{{-4, 2}, {0, 2}, {4, 2}}, accent: greenLamp,
		furnish: func(b *builder) {
			b.at(0, 0, 90, func() { b.walkway(-7.5, 7.5) })
			b.downlight(-4, 0, low)
			b.downlight(4, 0, low)
		},
	})
}

// Corner leads from the east to the south.
func Corner() *Design {
	return junction([]geom.Vec3{
		{-arm, -3.5}, {arm, -3.5}, {arm, -arm}, {3.5, -arm}, {3.5, arm}, {0, arm}, {-arm, 0},
	}, blueLamp, east, south)
}

// Tee has doorways to the west, the north and the east.
func Tee() *Design {
	return junction([]geom.Vec3{
		{-3.5, -arm}, {3.5, -arm}, {3.5, arm}, {arm, arm}, {arm, 3.5}, {-arm, 3.5}, {-arm, arm}, {-3.5, arm},
	}, blueLamp, west, north, east)
}

// Cross has a doorway on each side.
func Cross() *Design {
	return junction([]geom.Vec3{
		{-arm, -3.5}, {arm, -3.5}, {arm, -arm}, {3.5, -arm}, {3.5, arm}, {arm, arm},
		{arm, 3.5}, {-arm, 3.5}, {-arm, arm}, {-3.5, arm}, {-3.5, -arm}, {-arm, -arm},
	}, amberLamp, west, north, east, south)
}

// Workshop is a small room that one walks through, from west to east.
func Workshop() *Design {
	return indoors(Design{Doorways: ways(west, east), outline: chamfered(3.5, 3.5, 0.75), accent: blueLamp, furnish: func(b *builder) {
		b.at(0, 0, 90, func() { b.walkway(-3.5, 3.5) })
		b.console(-1.375, 2.875, 180)
		b.console(1.375, 2.875, 180)
		b.table(-1, -2.625, 0)
		b.barrel(1.25, -2.75)
		b.crates(2.375, -2.375, 0, 0.875)
		b.downlight(0, 0, low)
	}})
}

// Quarters is a dead end with beds, entered from the west.
func Quarters() *Design {
	return indoors(Design{Doorways: ways(west), outline: chamfered(3.5, 3.5, 1), accent: amberLamp, sconce: amberLamp, furnish: func(b *builder) {
		b.polygon(cloth, raised(chamfered(1.75, 1.25, 0.25), inlay)...)
		b.bench(0.75, 2.625, 0, 1.125)
		b.bench(0.75, -2.625, 0, 1.125)
		b.table(2.75, 0, 90)
		b.planter(-2.125, 2.375, 0.5)
		b.downlight(0, 0, low)
	}})
}

// Store is a dead end full of crates, entered from the west.
func Store() *Design {
	return indoors(Design{Doorways: ways(west), outline: rectangle(-3.5, -3.5, 3.5, 3.5), accent: amberLamp, furnish: func(b *builder) {
		b.at(0, 0, 90, func() { b.walkway(-0.5, 3.5) })
		b.crates(2.5, 2.5, 0, 1.5, 1)
		b.crates(0.75, 2.5, 10, 1.25)
		b.crates(2.625, 0.875, 0, 1)
		b.crates(2.375, -2.375, -8, 1.5, 0.875)
		b.crates(-2.5, -2.625, 0, 1, 0.75)
		b.barrel(-2.625, 2.625)
		b.barrel(-1.625, 2.75)
		b.downlight(0, 0, low)
	}})
}

// ChartRoom is a dead end with a turning globe, entered from the west.
func ChartRoom() *Design {
	return indoors(Design{Doorways: ways(west), outline: chamfered(3.5, 3.5, 1.625), accent: blueLamp, sconce: blueLamp, furnish: func(b *builder) {
		b.at(0.25, 0, 0, func() { b.medallion(amberLamp, 1.625) })
		b.starChart(0.25, 0)
		b.console(2.3, 2.3, 135)
		b.console(2.3, -2.3, 45)
	}})
}

// Reactor is a tall room of three cells by three, with small doorways to the
// west and the south and a large one to the north.
func Reactor() *Design {
	const height = 5.5
	return indoors(Design{
		Doorways: []Doorway{way(west, 1.5*Cell, Small), way(south, 1.5*Cell, Small), way(north, 1.5*Cell, Large)},
		outline:  chamfered(10, 10, 5), height: height, accent: blueLamp, sconce: amberLamp,
		furnish: func(b *builder) {
			b.lathe(8, ring{radius: 4.25, z: 2 * inlay}, ring{4.125, 2 * inlay, blueLamp}, ring{2.5, 2 * inlay, upperWall})
			b.core(height + cove)
			for _, heading := range []float64{north, west, south} {
				b.at(0, 0, heading-north, func() { b.walkway(4.25, 10) })
			}
			b.around(8, 22.5, func() { b.pillar(0, 7, height+cove, amberLamp) })
			b.around(4, 0, func() { b.downlight(0, 7.25, height+cove) })
			b.console(9.25, 1.25, 90)
			b.console(9.25, -1.25, 90)
			b.crates(-7, 6.25, 45, 1.25, 0.875)
			b.barrel(-5.75, 7.75)
		},
	})
}

// Lobby is three cells wide, with a large doorway to the south and a wide,
// doorless one to the north.
func Lobby() *Design {
	const height = 4.5
	return indoors(Design{
		Doorways: []Doorway{way(south, Cell/2, Large), way(north, Cell/2, Wide)},
		outline:  chamfered(9.5, 3.5, 1.5), height: height, accent: amberLamp,
		furnish: func(b *builder) {
			b.walkway(-3.5, 3.5)
			b.around(2, 0, func() {
				b.at(6, 0, 0, func() { b.polygon(cloth, raised(chamfered(2, 1.5, 0.25), inlay)...) })
				b.pillar(3.25, 1.875, height+cove, whiteLamp)
				b.pillar(3.25, -1.875, height+cove, whiteLamp)
				b.bench(6.125, 2.75, 0, 0.75)
				b.bench(6.125, -2.75, 0, 0.75)
				b.planter(8.625, 0, 0.625)
				b.downlight(6, 0, height+cove)
			})
			b.downlight(0, 0, height+cove)
		},
	})
}

// Courtyard is three cells by two and open to the sky, with a wide doorway to
// the south.
func Courtyard() *Design {
	return &Design{
		Doorways: []Doorway{way(south, Cell, Wide)},
		outline:  chamfered(11.5, 7.5, 3), height: 4.5, open: true,
		floor: paving, sconce: amberLamp, ambient: geom.Vec3{0.27, 0.28, 0.42},
		furnish: func(b *builder) {
			b.sun = sun
			b.fountain(0, 0.5)
			b.around(2, 0, func() {
				b.planter(7.25, 3.5, 1.5)
				b.planter(7.25, -3.5, 1.5)
				b.bench(10.5, 0, 90, 0.75)
			})
			b.bench(-2.5, 6.5, 0, 0.75)
			b.bench(2.5, 6.5, 0, 0.75)
		},
	}
}
