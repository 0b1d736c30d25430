package minimap

import (
	"cmp"
	"image"
	"math"
	"slices"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

// Extend draws the rows of a floor from firstNew on onto the minimap of the earlier
// ones, in the colours that it has for floors and walls. If they do not fit, the
// painting is moved and shrunk, and the calibration with it. Without new floor, or
// with a calibration that puts the floor absurdly far off the painting, the image is nil.
func Extend(painting *image.NRGBA, calibration gamefile.Minimap, f *floor.Floor, firstNew int, game res.Game) (*image.NRGBA, gamefile.Minimap) {
	bounds := func(from, to int) geom.Box {
		box := geom.BoxOf()
		for row := from; row < to; row++ {
			for _, t := range f.Ground(row) {
				for _, v := range t {
					box.Join(geom.BoxOf(calibration.Pixel(game, v).Vec3(0)))
				}
			}
		}
		return box
	}
	added := bounds(firstNew, f.Rows())
	if whole := bounds(0, f.Rows()); added.IsEmpty() || !geom.InReach(whole.Min) || !geom.InReach(whole.Max) {
		return nil, calibration
	}
	size := painting.Bounds().Size()
	// Mods have minimaps of more pixels than the game counts.
	density := geom.Vec2{float64(size.X) / gamefile.MinimapWidth, float64(size.Y) / gamefile.MinimapHeight}
	trace := func(calibration gamefile.Minimap, from, to int) *canvas {
		c := &canvas{game: game, calibration: calibration, size: size, density: density, rise: leastRise}
		c.level, c.wall = make([]uint8, size.X*size.Y), slices.Repeat([]float32{glowReach}, size.X*size.Y)
		c.addRows(f, from, to)
		return c
	}
	ground, wall := trace(calibration, 0, firstNew).colours(painting)
	img := image.NewNRGBA(painting.Bounds())
	shown := geom.Box{Max: geom.Vec3{float64(gamefile.MinimapShown(game)), gamefile.MinimapHeight}}
	if needed := added.Grown(glowReach); shown.Contains(geom.Flat(needed.Min)) && shown.Contains(geom.Flat(needed.Max)) {
		copy(img.Pix, painting.Pix)
	} else {
		all := added.Grown(margin)
		all.Join(bounds(0, firstNew)) // which may be painted like the background
		calibration = shrink(img, painting, calibration, shown, all, density, game)
	}
	c := trace(calibration, firstNew, f.Rows())
	old := trace(calibration, 0, firstNew)
	for pixel, level := range c.level {
		outside := float64(c.wall[pixel])
		if level > 0 {
			blend(img, pixel, ground, 1)
			img.Pix[4*pixel+3], outside = 255, -outside
		} else if old.level[pixel] > 0 {
			continue
		}
		if opacity := clamp01(outlineReach - math.Abs(outside-outlineOffset)); opacity > 0 {
			blend(img, pixel, wall, opacity)
			img.Pix[4*pixel+3] = max(img.Pix[4*pixel+3], uint8(255*opacity))
		}
	}
	return img, calibration
}

// shrink draws a painting into img so that what it shows and a box beside that
// both fit, and returns the calibration for that. Boxes are in the game's pixels.
func shrink(img, painting *image.NRGBA, calibration gamefile.Minimap, shown, all geom.Box, density geom.Vec2, game res.Game) gamefile.Minimap {
	part, background := image.Rect(0, 0, int(shown.Max[0]*density[0]), painting.Bounds().Dy()), painting.NRGBAAt(0, 0)
	for y := range part.Max.Y {
		for x := range part.Max.X {
			if painting.NRGBAAt(x, y) != background {
				all.Join(geom.BoxOf(geom.Vec3{float64(x) / density[0], float64(y) / density[1]}, geom.Vec3{float64(x+1) / density[0], float64(y+1) / density[1]}))
			}
		}
	}
	scale := min(1, shown.Max[0]/all.Size()[0], shown.Max[1]/all.Size()[1])
	step := geom.RoundVec(shown.Center().Sub(all.Center().Mul(scale)), 0) // whole pixels stay sharp
	draw.Draw(img, img.Bounds(), image.NewUniform(background), image.Point{}, draw.Src)
	draw.CatmullRom.Transform(img, f64.Aff3{scale, 0, step[0] * density[0], 0, scale, step[1] * density[1]}, painting, part, draw.Src, nil)

	// The new tie points are the corners, which the engine's rounding leaves in place.
	now := calibration
	now.Map = [2]geom.Vec2{{0, 0}, {1, 1}}
	first, second := calibration.Pixel(game, calibration.World[0].Vec3(0)), calibration.Pixel(game, calibration.World[1].Vec3(0))
	for axis := range 2 {
		along := axis
		if calibration.NorthAxis >= 2 {
			along = 1 - axis
		}
		perPixel := (calibration.World[1][along] - calibration.World[0][along]) / (second[axis] - first[axis])
		for i, corner := range [2]float64{0, shown.Max[axis]} {
			now.World[i][along] = calibration.World[0][along] + ((corner-step[axis])/scale-first[axis])*perPixel
		}
	}
	return now
}

// colours returns what a painting has on the canvas's floor, and along its walls.
// Of the pixels near a wall, those least like any blend of floor and background are
// its line. Medians leave out the marks of doors.
func (c *canvas) colours(painting *image.NRGBA) (ground, wall colour) {
	var inside, outside, near []colour
	for pixel, level := range c.level {
		p := painting.Pix[4*pixel:]
		switch paint := (colour{float64(p[0]), float64(p[1]), float64(p[2])}); {
		case c.wall[pixel] < glowReach:
			near = append(near, paint)
		case level > 0:
			inside = append(inside, paint)
		default:
			outside = append(outside, paint)
		}
	}
	if len(inside) == 0 || len(outside) == 0 || len(near) == 0 {
		return lowFloor, outline
	}
	ground = median(inside)
	blends := geom.Segment{A: ground, B: median(outside)}
	slices.SortStableFunc(near, func(a, b colour) int { return cmp.Compare(blends.Distance(b), blends.Distance(a)) })
	return ground, median(near[:1+len(near)/(2*glowReach)]) // a line one pixel wide
}

// median takes each channel's.
func median(colours []colour) (middle colour) {
	values := make([]float64, len(colours))
	for channel := range middle {
		for i, c := range colours {
			values[i] = c[channel]
		}
		slices.Sort(values)
		middle[channel] = values[len(values)/2]
	}
	return middle
}
