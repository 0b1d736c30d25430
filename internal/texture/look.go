package texture

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/txi"
	"github.com/kotorkit/kotorkit/res"
)

// A Blend is the way a surface mixes with what lies behind it.
type Blend string

// The blends.
const (
	Opaque      Blend = "opaque"
	Cutout      Blend = "cutout"      // a pixel shows fully, or not at all
	Translucent Blend = "translucent" // alpha says how much shows
	Additive    Blend = "additive"    // light is added, as in a glow
)

// A Look is what is needed to draw a texture.
type Look struct {
	// Image may not be changed. Its alpha is opacity: an opaque texture has 255
	// throughout, whatever else the game uses its alpha for.
	Image *bitmap.Image
	Blend Blend
}

// Look decodes the texture with no side longer than maxSide, or whole if that is
// 0. Of an animation it gives the first frame, and of a cube map the first face.
func (t *Texture) Look(maxSide int) (Look, error) {
	if _, err := t.Info(); err != nil {
		return Look{}, err
	}
	m, err := t.firstLayer(maxSide)
	if err != nil {
		return Look{}, err
	}
	blend, stated := t.statedBlend()
	opaque := m.Opaque()
	if !stated && opaque {
		blend = Opaque
	}
	if blend == Opaque && !opaque {
		m = withAlpha(m, 255)
	} else if water := t.waterAlpha(); blend == Translucent && water < 1 {
		m = withAlpha(m, byte(255*water))
	}
	return Look{m, blend}, nil
}

// Blend returns how the texture blends. It reads pixels only where the header
// and the text leave that open.
func (t *Texture) Blend() (Blend, error) {
	if _, err := t.Info(); err != nil {
		return Opaque, err
	}
	if blend, stated := t.statedBlend(); stated {
		return blend, nil
	}
	err := t.writePixels(&opacityCheck{})
	if errors.Is(err, errNotOpaque) {
		return Translucent, nil
	}
	return Opaque, err
}

// writePixels writes four bytes a pixel, in any order, and where it can without
// holding them all.
func (t *Texture) writePixels(w io.Writer) (err error) {
	switch h := t.tga; {
	case t.tpc != nil:
		_, err = t.tpc.WritePixels(w, nil)
	case h.Depth == 32 && !h.RunLength:
		_, err = t.storedPixels().WriteTo(w)
	default:
		var m *bitmap.Image
		if m, err = t.decode(); err == nil {
			_, err = w.Write(m.Pix)
		}
	}
	return err
}

var errNotOpaque = errors.New("a pixel is not opaque")

// An opacityCheck takes pixels until one is not opaque.
type opacityCheck struct{ written int }

func (a *opacityCheck) Write(pix []byte) (int, error) {
	// A write may start inside a pixel.
	rest := -a.written & 3
	a.written += len(pix)
	if rest > len(pix) || (rest == 0 || pix[rest-1] == 255) && (&bitmap.Image{Pix: pix[rest:]}).Opaque() {
		return len(pix), nil
	}
	return 0, errNotOpaque
}

// statedBlend returns the blend, and whether it holds whatever the pixels are.
func (t *Texture) statedBlend() (Blend, bool) {
	blending, _ := txi.Value(t.info.TXI, "blending")
	switch {
	case res.Fold(blending) == "additive":
		return Additive, true
	case t.waterAlpha() < 1:
		return Translucent, true
	case !t.hasAlpha:
		return Opaque, true
	case res.Fold(blending) == "punchthrough":
		return Cutout, true
	case t.has("envmaptexture"), t.has("bumpyshinytexture"), t.says("islightmap"), t.says("isbumpmap"):
		return Opaque, true // alpha is a mask, or means nothing
	}
	return Translucent, false
}

func (t *Texture) waterAlpha() float64 {
	if alpha := txi.Number(t.info.TXI, "wateralpha"); alpha > 0 {
		return alpha
	}
	return 1
}

func (t *Texture) firstLayer(maxSide int) (m *bitmap.Image, err error) {
	columns, rows, animated := txi.Frames(t.info.TXI)
	if f := t.tpc; f != nil && (f.Layered() || !animated) {
		level := 0
		for maxSide > 0 && level+1 < f.Levels && max(f.Width/f.Columns, f.Height/f.Rows)>>level > maxSide {
			level++
		}
		m, err = f.Layer(0, level)
	} else if t.isPlainTGA() && !animated && maxSide > 0 {
		return t.reducedTGA(maxSide)
	} else if m, err = t.decode(); err == nil && animated && columns <= m.Width && rows <= m.Height {
		m = m.Crop(0, 0, m.Width/columns, m.Height/rows)
	}
	if err != nil {
		return nil, err
	}
	return m.Reduced(maxSide), nil
}

// isPlainTGA reports whether the file holds the pixels as a [bitmap.Image] does.
func (t *Texture) isPlainTGA() bool {
	return t.tga.Depth == 32 && !t.tga.RunLength && !t.tga.TopFirst && !t.tga.RightFirst
}

// storedPixels returns those of an uncompressed TGA of 32 bits.
func (t *Texture) storedPixels() res.Data {
	return res.Part(t.Image, int64(t.tga.PixelsAt), int64(4*t.tga.Width*t.tga.Height))
}

// buffers are reused from file to file, since fresh memory costs more than reading does.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// borrow calls use with some content, which it may change but not keep.
func borrow(data res.Data, use func(content []byte)) error {
	size, err := data.Size()
	if err != nil {
		return err
	}
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	buffer.Grow(int(size) + bytes.MinRead)
	if _, err = data.WriteTo(buffer); err == nil {
		use(buffer.Bytes())
	}
	return err
}

func (t *Texture) reducedTGA(maxSide int) (m *bitmap.Image, err error) {
	err = borrow(t.storedPixels(), func(pix []byte) {
		m = (&bitmap.Image{Width: t.tga.Width, Height: t.tga.Height, Pix: pix}).ReducedInPlace(maxSide)
		m.Pix = slices.Clone(m.Pix)
	})
	return m, err
}

func withAlpha(m *bitmap.Image, alpha byte) *bitmap.Image {
	out := &bitmap.Image{Width: m.Width, Height: m.Height, Pix: slices.Clone(m.Pix)}
	for i := 3; i < len(out.Pix); i += 4 {
		out.Pix[i] = alpha
	}
	return out
}
