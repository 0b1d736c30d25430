package paint

import "github.com/kotorkit/kotorkit/internal/format/bitmap"

// A color is red, green and blue from 0 to 255. It may leave that range while a
// picture is being painted.
type color [3]int

func rgb(hex int) color { return color{hex >> 16, hex >> 8 & 0xFF, hex & 0xFF} }

// times returns the colour at a percentage of its brightness.
func (c color) times(percent int) color {
	return color{c[0] * percent / 100, c[1] * percent / 100, c[2] * percent / 100}
}

// mix returns the colour that lies share/256 of the way to other.
func (c color) mix(other color, share int) color {
	share = max(0, min(256, share))
	for k := range c {
		c[k] += (other[k] - c[k]) * share / 256
	}
	return c
}

// A canvas is a picture being painted. Y runs upwards, and all that leaves one
// side comes in at the other, so that every picture tiles.
type canvas struct {
	width, height int // powers of two
	colors        []color
	alpha         func(x, y int) int // nil for opaque
}

// A rect is a left and a bottom edge, a width and a height.
type rect struct{ x, y, w, h int }

func (r rect) inset(n int) rect { return rect{r.x + n, r.y + n, r.w - 2*n, r.h - 2*n} }

func newCanvas(width, height int, ground color) *canvas {
	c := &canvas{width: width, height: height, colors: make([]color, width*height)}
	c.fill(c.all(), ground)
	return c
}

func (c *canvas) all() rect { return rect{0, 0, c.width, c.height} }

// each repaints every pixel of r. x and y count from its corner.
func (c *canvas) each(r rect, repaint func(x, y int, old color) color) {
	for y := range r.h {
		row := c.colors[(r.y+y)&(c.height-1)*c.width:]
		for x := range r.w {
			pixel := &row[(r.x+x)&(c.width-1)]
			*pixel = repaint(x, y, *pixel)
		}
	}
}

func (c *canvas) fill(r rect, paint color) { c.each(r, func(int, int, color) color { return paint }) }

func (c *canvas) shade(r rect, percent int) {
	c.each(r, func(_, _ int, old color) color { return old.times(percent) })
}

// bevel lights two edges of r and darkens the others. A negative depth sinks it.
func (c *canvas) bevel(r rect, depth int) {
	c.shade(rect{r.x, r.y + r.h - 2, r.w, 2}, 100+depth)
	c.shade(rect{r.x, r.y, 1, r.h}, 100+depth/2)
	c.shade(rect{r.x + r.w - 1, r.y, 1, r.h}, 100-depth)
	c.shade(rect{r.x, r.y, r.w, 2}, 100-depth*3/2)
}

// plate paints a raised plate, with dirt towards its lower edge.
func (c *canvas) plate(r rect, paint color) {
	c.each(r, func(_, y int, _ color) color { return paint.times(92 + 10*y/r.h) })
	c.bevel(r, 18)
}

// rivets puts one in each corner of r.
func (c *canvas) rivets(r rect) {
	for _, x := range []int{r.x, r.x + r.w - 2} {
		for _, y := range []int{r.y, r.y + r.h - 2} {
			c.shade(rect{x, y - 1, 3, 3}, 68)
			c.shade(rect{x, y, 2, 2}, 165)
		}
	}
}

// vent paints dark slats.
func (c *canvas) vent(r rect, pitch int) {
	for y := r.y; y < r.y+r.h; y += pitch {
		c.shade(rect{r.x, y, r.w, pitch / 2}, 45)
		c.shade(rect{r.x, y - 1, r.w, 1}, 118)
	}
}

// mottle varies the brightness by up to a percentage, in patches of a size.
func (c *canvas) mottle(size, percent int) {
	c.each(c.all(), func(x, y int, old color) color {
		return old.times(100 + (noise(x, y, size, c.width)-128)*percent/128)
	})
}

// weather adds stains and grain.
func (c *canvas) weather() *canvas {
	c.each(c.all(), func(x, y int, old color) color {
		return old.times(95 + (3*noise(x, y, 32, c.width)+2*hash(x, y))/128)
	})
	return c
}

// hash returns a number from 0 to 255 that looks random.
func hash(x, y int) int {
	h := uint32(x)*0x9E3779B1 ^ uint32(y)*0x85EBCA77
	h = (h ^ h>>15) * 0x2C1B3C6D
	return int((h ^ h>>13) * 0x297A2D39 >> 24)
}

// noise returns smooth noise from 0 to 255, with features of a size, that
// repeats after period pixels. Both are powers of two.
func noise(x, y, size, period int) int {
	ease := func(at int) int {
		t := at & (size - 1) * 256 / size
		return t * t * (768 - 2*t) >> 16
	}
	column, row, wrap := x/size, y/size, period/size-1
	at := func(dx, dy int) int { return hash((column+dx)&wrap+size<<8, (row+dy)&wrap) }
	s, t := ease(x), ease(y)
	return ((at(0, 0)*(256-s)+at(1, 0)*s)*(256-t) + (at(0, 1)*(256-s)+at(1, 1)*s)*t) >> 16
}

func (c *canvas) image() *bitmap.Image {
	m := bitmap.New(c.width, c.height)
	level := func(v int) byte { return byte(max(0, min(255, v))) }
	for i, paint := range c.colors {
		alpha := 255
		if c.alpha != nil {
			alpha = c.alpha(i%c.width, i/c.width)
		}
		copy(m.Pix[4*i:], []byte{level(paint[2]), level(paint[1]), level(paint[0]), level(alpha)})
	}
	return m
}
