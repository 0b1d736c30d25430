package minimap

import (
	"image"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// Sizes on the minimap, in pixels.
const (
	margin = 10
	// The outline lies mostly outside the floor, so that a corridor keeps its
	// colour however narrow it is drawn.
	outlineOffset = 0.45
	outlineReach  = 1.25
	glowReach     = 3.0
	doorReach     = 1.5
	// seamReach covers the pixel of any point on a link, also across a gap.
	seamReach = 0.75
	// leastDoor is the length below which doors would only speckle the map.
	leastDoor = 2.0
)

const (
	// finestScale is the fewest metres to a pixel, about as on the games' closest maps.
	finestScale = 0.1
	// leastRise is the height that the range of floor colours stands for at least.
	leastRise = 8.0
)

// A colour is red, green and blue from 0 to 255.
type colour = geom.Vec3

var (
	lowFloor  = colour{26, 58, 98}
	highFloor = colour{62, 112, 160}
	glow      = colour{66, 124, 186}
	outline   = colour{226, 240, 255}
	door      = colour{255, 176, 48}
)

// Draw draws the map that the game shows of a floor, and returns it with the
// calibration that ties it to the world. Each door is given as the line across
// its opening. Higher floors are lighter.
func Draw(f *floor.Floor, doors []geom.Segment, game res.Game) (*image.NRGBA, gamefile.Minimap) {
	c := newCanvas(f, game)
	c.addRows(f, 0, f.Rows())
	img := c.paint()
	for _, d := range doors {
		c.paintDoor(img, d)
	}
	return img, c.calibration
}

// A canvas collects what each pixel needs to know of the floor.
type canvas struct {
	game        res.Game
	calibration gamefile.Minimap
	size        image.Point
	density     geom.Vec2 // its pixels to one of the game's
	low, rise   float64
	level       []uint8   // 0 off the floor, else its height from 1 to 255
	wall        []float32 // the distance to the nearest wall, up to glowReach
}

func newCanvas(f *floor.Floor, game res.Game) *canvas {
	box := geom.BoxOf()
	for row := range f.Rows() {
		for _, t := range f.Ground(row) {
			box.Join(t.Box())
		}
	}
	if box.IsEmpty() {
		box = geom.Box{}
	}
	size, pixels := box.Size(), gamefile.MinimapWidth*gamefile.MinimapHeight
	scale := max(finestScale, size[0]/float64(gamefile.MinimapShown(game)-2*margin), size[1]/(gamefile.MinimapHeight-2*margin))
	rise := max(leastRise, size[2])
	return &canvas{
		game:        game,
		calibration: gamefile.NewMinimap(game, box.Center().Vec2(), scale),
		size:        image.Pt(gamefile.MinimapWidth, gamefile.MinimapHeight),
		density:     geom.Vec2{1, 1},
		low:         box.Center()[2] - rise/2,
		rise:        rise,
		level:       make([]uint8, pixels),
		wall:        slices.Repeat([]float32{glowReach}, pixels),
	}
}

func (c *canvas) pixel(p geom.Vec3) geom.Vec2 {
	at := c.calibration.Pixel(c.game, p)
	return geom.Vec2{at[0] * c.density[0], at[1] * c.density[1]}
}

func (c *canvas) addRows(f *floor.Floor, from, to int) {
	for row := from; row < to; row++ {
		for _, t := range f.Ground(row) {
			c.addFloor(t)
		}
		for edge, linked := range f.Perimeter(row) {
			c.addBoundary(edge, linked)
		}
	}
}

func (c *canvas) raise(pixel int, height float64) {
	c.level[pixel] = max(c.level[pixel], uint8(1+254*clamp01((height-c.low)/c.rise)))
}

func (c *canvas) addFloor(t geom.Triangle) {
	var corners [3]geom.Vec2
	for k, v := range t {
		corners[k] = c.pixel(v)
		t[k] = corners[k].Vec3(v[2])
	}
	normal := t[1].Sub(t[0]).Cross(t[2].Sub(t[0]))
	slopeX, slopeY := -normal[0]/normal[2], -normal[1]/normal[2]
	fill(c.size, corners[:], func(y, from, to int) {
		for x := from; x < to; x++ {
			c.raise(y*c.size.X+x, t[0][2]+slopeX*(float64(x)+0.5-t[0][0])+slopeY*(float64(y)+0.5-t[0][1]))
		}
	})
}

func (c *canvas) addBoundary(edge geom.Segment, linked bool) {
	a, b := c.pixel(edge.A), c.pixel(edge.B)
	if linked {
		stroke(c.size, a, b, seamReach, func(pixel int, _ float64) {
			if c.level[pixel] == 0 {
				c.raise(pixel, min(edge.A[2], edge.B[2]))
			}
		})
		return
	}
	stroke(c.size, a, b, glowReach, func(pixel int, distance float64) {
		if float32(distance) < c.wall[pixel] {
			c.wall[pixel] = float32(distance)
		}
	})
}

func (c *canvas) paint() *image.NRGBA {
	img := image.NewNRGBA(image.Rectangle{Max: c.size})
	for pixel, level := range c.level {
		img.Pix[4*pixel+3] = 255
		if level == 0 && c.wall[pixel] == glowReach {
			continue
		}
		var paint colour
		outside, near := float64(c.wall[pixel]), 1-float64(c.wall[pixel])/glowReach
		if level > 0 {
			paint, outside = geom.Lerp(lowFloor, highFloor, float64(level)/255), -outside
		}
		paint = geom.Lerp(paint, glow, 0.8*near*near)
		blend(img, pixel, geom.Lerp(paint, outline, clamp01(outlineReach-math.Abs(outside-outlineOffset))), 1)
	}
	return img
}

func (c *canvas) paintDoor(img *image.NRGBA, d geom.Segment) {
	a, b := c.pixel(d.A), c.pixel(d.B)
	if length := b.Sub(a).Len(); length >= leastDoor {
		reach := min(doorReach, 0.6+length/12)
		opacity := map[int]float64{}
		stroke(c.size, a, b, reach, func(pixel int, distance float64) { opacity[pixel] = clamp01(1.5 * (reach - distance)) })
		for pixel := range opacity {
			blend(img, pixel, door, opacity[pixel])
		}
	}
}

func blend(img *image.NRGBA, pixel int, paint colour, opacity float64) {
	for k, old := range img.Pix[4*pixel:][:3] {
		img.Pix[4*pixel+k] = uint8(float64(old) + (paint[k]-float64(old))*opacity + 0.5)
	}
}

// clamp01 limits x to the range from 0 to 1.
func clamp01(x float64) float64 {
	switch {
	case x > 1:
		return 1
	case x > 0:
		return x
	}
	return 0
}
