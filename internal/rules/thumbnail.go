package rules

import (
	"context"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/minimap"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// checkThumbnail finds a component's thumbnail that does not show its floor.
func checkThumbnail(_ context.Context, c *component) diag.List {
	file, ok := c.Thumbnail()
	if !ok || c.mesh.Walkable == 0 {
		return nil
	}
	subject := c.String() + ".png"
	image, err := readPNG(file)
	if err != nil {
		return diag.List{wrongThumbnail.Wrap(subject, err)}
	}
	plan, points, drawn := newDrawing(image), floor.Samples(c.mesh, floorSamples), 0
	for _, p := range points {
		if plan.isDrawnNear(float64(image.Width)/2+p[0]*minimap.PixelsPerMetre, float64(image.Height)/2-p[1]*minimap.PixelsPerMetre) {
			drawn++
		}
	}
	if 2*drawn < len(points) {
		return diag.List{wrongThumbnail.New(subject, "it shows only %d%% of the component's floor", 100*drawn/len(points))}
	}
	return nil
}

func readPNG(file res.Data) (*bitmap.Image, error) {
	data, err := res.ReadUpTo(file, res.MaxTextSize)
	if err != nil {
		return nil, err
	}
	return texture.DecodePNG(data)
}
