package texture

import (
	"bytes"
	"fmt"
	"image/png"
	"slices"

	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/dds"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/format/tpc"
	"github.com/kotorkit/kotorkit/res"
)

// Types are those that a texture's image can have, in the order in which they
// win within one place. After PNG that is the engine's order. No game's archive
// or Override yields a PNG, so one is always a person's replacement.
var Types = []res.Type{res.PNG, res.TPC, res.DDS, res.TGA}

// IsImage reports whether t is one of [Types].
func IsImage(t res.Type) bool { return slices.Contains(Types, t) }

// FromImage returns the texture of an image that has no separate TXI.
func FromImage(image res.Entry) *Texture { return &Texture{Image: image} }

// openImage reads the image's header.
func (t *Texture) openImage() (err error) {
	data := t.Image.Data
	if t.Image.Type == res.TPC {
		if t.tpc, err = tpc.Open(data); err == nil {
			t.info, t.hasAlpha = Info{Width: t.tpc.Width, Height: t.tpc.Height, TXI: t.tpc.TXI}, t.tpc.Encoding.HasAlpha()
		}
		return err
	}
	size, err := data.Size()
	if err != nil {
		return err
	}
	if t.Image.Type == res.PNG {
		return t.openPNG()
	}
	start, err := res.Part(data, 0, min(size, max(tga.HeaderSize, dds.MaxHeaderSize))).Bytes()
	if err != nil {
		return err
	}
	if t.Image.Type == res.DDS {
		h, err := dds.DecodeHeader(start, size)
		t.info, t.hasAlpha = Info{Width: h.Width, Height: h.Height, Foreign: h.Standard}, h.HasAlpha()
		return err
	}
	t.tga, err = tga.DecodeHeader(start, size)
	t.info, t.hasAlpha = Info{Width: t.tga.Width, Height: t.tga.Height}, t.tga.HasAlpha()
	return err
}

// openPNG decodes the whole file, since a PNG's header cannot show that it is cut off.
func (t *Texture) openPNG() error {
	m, err := t.decode()
	if err == nil {
		t.info, t.hasAlpha = Info{Width: m.Width, Height: m.Height, Foreign: true}, !m.Opaque()
	}
	return err
}

// decode returns all of the image's pixels, which may not be changed.
func (t *Texture) decode() (*bitmap.Image, error) {
	if t.tpc != nil {
		return t.tpc.Image()
	}
	content, err := t.Image.Bytes()
	switch {
	case err != nil:
		return nil, err
	case t.Image.Type == res.PNG:
		return DecodePNG(content)
	case t.Image.Type == res.DDS:
		return dds.Decode(content)
	}
	return tga.Decode(content)
}

// DecodePNG refuses an image that is too large before it decodes any pixel.
func DecodePNG(content []byte) (*bitmap.Image, error) {
	config, err := png.DecodeConfig(bytes.NewReader(content))
	if err != nil {
		return nil, fmt.Errorf("damaged PNG: %w", err)
	}
	if err := bitmap.CheckSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	m, err := png.Decode(bytes.NewReader(content))
	if err != nil {
		return nil, fmt.Errorf("damaged PNG: %w", err)
	}
	return bitmap.From(m), nil
}
