package export

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/render"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/texture"
)

// The bounds of [Options.Size].
const (
	MinSize = 64
	MaxSize = 7000
)

// Unless a size is given, a plan has planScale pixels a metre, within these bounds.
const (
	planScale   = 16
	leastPlan   = 1000
	largestPlan = 3200
)

// A mark is a place that a plan points out: the entry, an exit or a doorway.
type mark struct {
	label   string
	at      geom.Vec3
	heading *float64 // nil for a place without an arrow
	entry   bool
}

func writePlan(ctx context.Context, w io.Writer, labelled *labelledScene, options Options) (diag.List, error) {
	extent := render.Extent(labelled.Scene)
	if extent.IsEmpty() {
		return nil, nothingToShow.New(labelled.title, "it has no room with a floor")
	}
	size := extent.Size()
	view := render.Fit(extent.Grown(0.5), cmp.Or(options.Size, max(leastPlan, min(largestPlan, int(planScale*max(size[0], size[1]))))))
	// A texture is seldom stretched over more than eight metres.
	painter := render.NewPainter(options.source(), max(16, int(16*view.Scale)))
	unit := max(14, max(view.Width, view.Height)/130)
	c := newCanvas(max(view.Width+4*unit, 40*unit), view.Height+(headingHeight+4)*unit)
	corner := image.Pt((c.Rect.Dx()-view.Width)/2, headingHeight*unit)
	step := options.Progress.Stage("Drawing", 1)
	if err := painter.PlanOn(ctx, labelled.Scene, view, c.RGBA, corner); err != nil {
		return nil, err
	}
	step()
	pixel := func(p geom.Vec3) geom.Vec2 { return view.Pixel(p).Add(geom.Vec2{float64(corner.X), float64(corner.Y)}) }

	for _, door := range labelled.plainDoors {
		c.line(pixel(door.A), pixel(door.B), max(2, 0.2*view.Scale), doorColour)
	}
	rooms := labelled.rooms()
	c.heading(labelled.title, fmt.Sprintf("%s, %.0f × %.0f m. North is up.", diag.Plural(len(rooms), "room"), size[0], size[1]), unit)
	c.scaleBar(view.Scale, unit)
	// Numbers are left off where they would cover the rooms.
	if lettering := min(unit, int(2.5*view.Scale)); len(rooms) > 1 && lettering >= 10 {
		middles, err := parallel.Map(ctx, rooms, func(room *scene.Instance) (geom.Vec3, error) { return middleOf(room), nil })
		if err != nil {
			return nil, err
		}
		for i, room := range rooms {
			at := pixel(middles[i])
			if slices.ContainsFunc(labelled.marks, func(m mark) bool { return pixel(m.at).Sub(at).Len() < float64(unit) }) {
				at[1] -= 1.8 * float64(unit) // out from under the arrow
			}
			c.tag(at, strconv.Itoa(room.Room), lettering, textColour)
		}
	}
	for _, m := range labelled.marks {
		if column := view.Box().Column(); column.Contains(m.at) {
			c.mark(pixel(m.at), m, unit)
		}
	}
	_, err := w.Write(texture.PNG(c.RGBA))
	return painter.Findings(), err
}

// middleOf returns an open place on a room's floor.
func middleOf(room *scene.Instance) geom.Vec3 {
	if spot, ok := floor.New([]*bwm.Mesh{room.Walkmesh}).Standing(0); ok {
		return spot.At
	}
	return room.Box().Center()
}

func (c *canvas) mark(at geom.Vec2, m mark, unit int) {
	colour := doorColour
	if m.entry {
		colour = entryColour
	}
	if m.heading != nil {
		c.arrow(at, *m.heading, unit*4/3, groundColour)
		c.arrow(at, *m.heading, unit, colour)
	}
	if m.label != "" {
		c.tag(at.Add(geom.Vec2{0, 1.6 * float64(unit)}), m.label, unit, colour)
	}
}

// scaleBar draws a round number of metres at the bottom left.
func (c *canvas) scaleBar(scale float64, unit int) {
	most := 12 * float64(unit) / scale
	metres := math.Pow(10, math.Floor(math.Log10(most)))
	if 5*metres <= most {
		metres *= 5
	} else if 2*metres <= most {
		metres *= 2
	}
	left, right, y := 2*unit, 2*unit+int(math.Round(metres*scale)), c.Rect.Dy()-2*unit
	c.fill(image.Rect(left, y-unit/7, right, y), faintColour)
	c.fill(image.Rect(left, y-unit/2, left+unit/7, y), faintColour)
	c.fill(image.Rect(right-unit/7, y-unit/2, right, y), faintColour)
	c.write(image.Pt(right+unit/2, y), fmt.Sprintf("%.6g m", metres), unit, faintColour)
}
