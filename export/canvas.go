package export

import (
	"image"
	"image/color"
	"image/draw"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/kotorkit/kotorkit/geom"
)

// The colours of images.
var (
	groundColour = color.RGBA{20, 23, 28, 255}
	cardColour   = color.RGBA{30, 34, 41, 255}
	textColour   = color.RGBA{228, 232, 238, 255}
	faintColour  = color.RGBA{150, 158, 170, 255}
	entryColour  = color.RGBA{96, 220, 140, 255}
	doorColour   = color.RGBA{255, 176, 64, 255}
)

var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, err := opentype.Parse(goregular.TTF)
	if err != nil {
		panic(err) // the font is part of the program
	}
	return parsed
})

// A canvas is an image with a dark ground, to put plans and lettering on.
type canvas struct {
	*image.RGBA
	faces map[int]font.Face // by height in pixels
}

func newCanvas(width, height int) *canvas {
	c := &canvas{image.NewRGBA(image.Rect(0, 0, width, height)), map[int]font.Face{}}
	c.fill(c.Rect, groundColour)
	return c
}

func (c *canvas) fill(area image.Rectangle, colour color.RGBA) {
	draw.Draw(c.RGBA, area, image.NewUniform(colour), image.Point{}, draw.Src)
}

func (c *canvas) paste(at image.Point, img *image.NRGBA) {
	draw.Draw(c.RGBA, img.Rect.Add(at), img, image.Point{}, draw.Over)
}

func (c *canvas) face(size int) font.Face {
	if c.faces[size] == nil {
		c.faces[size], _ = opentype.NewFace(typeface(), &opentype.FaceOptions{Size: float64(size), DPI: 72}) // it never fails
	}
	return c.faces[size]
}

func (c *canvas) width(text string, size int) int {
	return font.MeasureString(c.face(size), text).Ceil()
}

// oneLine puts a space for each run of characters that cannot be printed.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }), " ")
}

// maxLetters is more than fit across any image's heading.
const maxLetters = 300

// shorten returns text on one line, cut to fit a width.
func (c *canvas) shorten(text string, size, width int) string {
	letters := []rune(oneLine(text))
	text = string(letters[:min(len(letters), maxLetters)])
	for n := min(len(letters), maxLetters); n > 0 && c.width(text, size) > width; n-- {
		text = string(letters[:n-1]) + "…"
	}
	return text
}

// write puts text with the left end of its baseline at a point.
func (c *canvas) write(at image.Point, text string, size int, colour color.RGBA) {
	drawer := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(colour), Face: c.face(size), Dot: fixed.P(at.X, at.Y)}
	drawer.DrawString(text)
}

// tag puts text on a dark plate around a point, moved as needed to lie in the image.
func (c *canvas) tag(middle geom.Vec2, text string, size int, colour color.RGBA) {
	text = c.shorten(text, size, c.Rect.Dx()/3)
	width, height := c.width(text, size)+size/2, size*4/3
	corner := image.Pt(max(0, min(c.Rect.Dx()-width, int(middle[0])-width/2)), max(0, min(c.Rect.Dy()-height, int(middle[1])-height/2)))
	plate := image.NewUniform(color.NRGBA{groundColour.R, groundColour.G, groundColour.B, 200})
	draw.Draw(c.RGBA, image.Rect(0, 0, width, height).Add(corner), plate, image.Point{}, draw.Over)
	c.write(corner.Add(image.Pt(size/4, size)), text, size, colour)
}

// arrow draws an arrowhead around a point, which points along a heading of the world.
func (c *canvas) arrow(middle geom.Vec2, heading float64, size int, colour color.RGBA) {
	corner := func(turn, reach float64) geom.Vec2 {
		return middle.Add(geom.Toward(-heading - turn).Vec2().Mul(reach * float64(size)))
	}
	c.polygon(colour, corner(0, 0.7), corner(140, 0.7), corner(180, 0.25), corner(220, 0.7))
}

func (c *canvas) line(from, to geom.Vec2, width float64, colour color.RGBA) {
	along := geom.Unit(to.Sub(from).Vec3(0)).Mul(width / 2)
	aside := geom.Vec2{-along[1], along[0]}
	c.polygon(colour, from.Add(aside), to.Add(aside), to.Sub(aside), from.Sub(aside))
}

func (c *canvas) polygon(colour color.RGBA, corners ...geom.Vec2) {
	var area image.Rectangle
	for _, p := range corners {
		area = area.Union(image.Rect(-1, -1, 2, 2).Add(image.Pt(int(p[0]), int(p[1]))))
	}
	if area = area.Intersect(c.Rect); area.Empty() {
		return
	}
	path := vector.NewRasterizer(area.Dx(), area.Dy())
	to := path.MoveTo
	for _, p := range corners {
		to(float32(p[0])-float32(area.Min.X), float32(p[1])-float32(area.Min.Y))
		to = path.LineTo
	}
	path.ClosePath()
	path.Draw(c.RGBA, area, image.NewUniform(colour), image.Point{})
}

// heading writes a title and a line below it, and takes [headingHeight] times unit.
func (c *canvas) heading(title, line string, unit int) {
	room := c.Rect.Dx() - 4*unit
	c.write(image.Pt(2*unit, 3*unit), c.shorten(title, 2*unit, room), 2*unit, textColour)
	c.write(image.Pt(2*unit, 9*unit/2), c.shorten(line, unit, room), unit, faintColour)
}

const headingHeight = 6
