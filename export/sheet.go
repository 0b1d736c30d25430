package export

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"math"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/kitparts"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/render"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/kit"
)

// The measures of a contact sheet, in pixels.
const (
	sheetUnit = 14
	cardSide  = 300
	leastCard = 40
	caption   = 9 * sheetUnit / 2
)

// A card is one component on a contact sheet.
type card struct {
	*kit.Component
	img      *image.NRGBA // nil if its walkmesh cannot be read
	view     render.View
	size     geom.Vec3 // of its walkmesh
	doorways []mark
	findings diag.List
}

func writeSheet(ctx context.Context, w io.Writer, k *kit.Kit, options Options) (diag.List, error) {
	count := len(k.Components)
	if count == 0 {
		return nil, nothingToShow.New(k.ID, "the kit has no rooms")
	}
	columns := min(count, int(math.Ceil(math.Sqrt(1.5*float64(count)))))
	side := cmp.Or(options.Size, min(MaxSize, columns*(cardSide+sheetUnit)))/columns - sheetUnit
	side = max(leastCard, min(side, MaxSize/2))
	painter := render.NewPainter(options.source(), side/2)
	step := options.Progress.Stage("Drawing", count)
	cards, err := parallel.Map(ctx, k.Components, func(component *kit.Component) (card, error) {
		defer step()
		return drawCard(ctx, painter, component, side-2*sheetUnit), nil
	})
	if err != nil {
		return nil, err
	}

	across, down := side+sheetUnit, side+caption+sheetUnit
	c := newCanvas(max(columns*across+3*sheetUnit, 40*sheetUnit), (count+columns-1)/columns*down+(headingHeight+1)*sheetUnit)
	c.heading(cmp.Or(k.Name, k.ID), fmt.Sprintf("Kit %s: %s, each at its own scale. Arrows mark doorways.", k.ID, diag.Plural(count, "room")), sheetUnit)
	findings := painter.Findings()
	for i, card := range cards {
		c.card(image.Pt(2*sheetUnit+i%columns*across, headingHeight*sheetUnit+i/columns*down), side, card)
		findings.Add(card.findings...)
	}
	_, err = w.Write(texture.PNG(c.RGBA))
	return findings, err
}

func drawCard(ctx context.Context, painter *render.Painter, component *kit.Component, side int) card {
	var in scene.Instance
	c := card{Component: component, doorways: doorwayMarks(component)}
	if in, c.findings = componentInstance(component); in.Walkmesh != nil {
		c.size = in.Walkmesh.Box().Size()
		g, _ := kitparts.Geometry(component)               // its walkmesh has been read
		c.img, c.view, _ = painter.Thumbnail(ctx, g, side) // only ctx can fail now, which the caller sees
	}
	return c
}

func (c *canvas) card(corner image.Point, side int, card card) {
	c.fill(image.Rect(0, 0, side, side+caption).Add(corner), cardColour)
	facts := "its walkmesh cannot be read"
	if card.img != nil {
		at := corner.Add(image.Pt(side, side).Sub(card.img.Rect.Max).Div(2))
		c.paste(at, card.img)
		for _, m := range card.doorways {
			if column := card.view.Box().Grown(1).Column(); column.Contains(m.at) {
				c.mark(card.view.Pixel(m.at).Add(geom.Vec2{float64(at.X), float64(at.Y)}), m, sheetUnit*3/4)
			}
		}
		facts = fmt.Sprintf("%.0f × %.0f m, %s", card.size[0], card.size[1], diag.Plural(len(card.doorways), "doorway"))
	}
	for i, line := range []string{cmp.Or(card.Name, card.ID), card.ID, facts} {
		size, colour := sheetUnit-1, faintColour
		if i == 0 {
			size, colour = sheetUnit+2, textColour
		}
		c.write(corner.Add(image.Pt(sheetUnit, side+sheetUnit+i*(sheetUnit+4))), c.shorten(line, size, side-2*sheetUnit), size, colour)
	}
}
