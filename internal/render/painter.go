// Package render draws scenes without a graphics card: as plans from above,
// and in perspective.
//
// The image is cut into tiles, which are drawn on all cores and share nothing,
// so it is the same on any number of them. A tile first finds the nearest opaque
// triangle at four samples a pixel, then colours each triangle once a pixel, and
// last blends the see-through ones in from far to near.
package render

import (
	"context"
	"image"
	"image/color"
	"sync"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/res"
)

// A Painter draws scenes. It keeps the textures that it has decoded, so make a
// new one when their files may have changed. It is safe for concurrent use.
type Painter struct {
	textures *scene.Textures
	maxSide  int
	samplers sync.Map // a *texture.Texture to its func() *sampler
}

// NewPainter returns a painter that reduces textures to maxSide pixels: 64 is
// enough for plans, and 0 keeps them whole. game has the textures that shapes
// leave to the game, and may be nil.
func NewPainter(game res.Source, maxSide int) *Painter {
	return &Painter{textures: scene.NewTextures(game), maxSide: maxSide}
}

// Findings returns a warning for each texture so far that was absent or damaged.
func (p *Painter) Findings() diag.List { return p.textures.Findings() }

// A job is one image in the making.
type job struct {
	*Painter
	items      []item
	projection projection
	plan       bool // the projection looks straight down, without perspective
	brighten   bool
	background color.NRGBA
	filled     bool     // the image has the background already
	surfaces   sync.Map // a *scene.Mesh to its *surface
}

// An item is an instance as a job sees it.
type item struct {
	*scene.Instance
	frame      geom.Frame
	projection projection // from the shape's frame
	cut        float64    // the height in that frame above which nothing is drawn
	reach      image.Rectangle
}

func (j *job) add(in *scene.Instance, cut float64) {
	frame := in.Placement.Frame()
	box := in.Box()
	if in.Walkmesh != nil {
		box.Join(in.Walkmesh.Box())
	}
	j.items = append(j.items, item{in, frame, j.projection.after(frame), cut - frame.Origin[2], j.projection.screenBounds(box)})
}

func (j *job) paint(ctx context.Context, width, height int) (*image.NRGBA, error) {
	if err := bitmap.CheckSize(width, height); err != nil {
		return nil, err
	}
	out := image.NewNRGBA(image.Rect(0, 0, width, height))
	j.filled = j.background.A == 0
	return out, j.paintOn(ctx, out)
}

func (j *job) paintOn(ctx context.Context, out *image.NRGBA) error {
	columns, rows := (out.Rect.Dx()+tileSide-1)/tileSide, (out.Rect.Dy()+tileSide-1)/tileSide
	return parallel.For(ctx, columns*rows, func(i int) error {
		t := tiles.Get().(*tile)
		defer tiles.Put(t)
		x, y := i%columns*tileSide, i/columns*tileSide
		t.paint(j, out, image.Rect(x, y, x+tileSide, y+tileSide).Intersect(out.Rect))
		return nil
	})
}
