package texture

import (
	"bytes"
	"io"

	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/format/tpc"
	"github.com/kotorkit/kotorkit/internal/format/txi"
	"github.com/kotorkit/kotorkit/res"
)

// KitFiles returns the texture as a kit holds it: a TGA and a TXI, which may be
// empty. One that [Info.StaysTPC] gives the TPC as it is, and a TXI only where a
// separate one applies. A TPC is decoded while the TGA is written, in strips.
func (t *Texture) KitFiles() ([]res.Entry, error) {
	info, err := t.Info()
	if err != nil {
		return nil, err
	}
	image, text := t.Image, t.entry(t.Image.Name, res.TXI, res.Memory(info.TXI))
	switch {
	case info.StaysTPC && (isBlank(info.TXI) || bytes.Equal(info.TXI, t.tpc.TXI)):
		return []res.Entry{image}, nil
	case t.tpc != nil && !info.StaysTPC:
		image = t.entry(image.Name, res.TGA, tpcAsTGA{t.tpc})
	case t.isConverted() && t.isBumpMap():
		return t.ModuleFiles(Changes{})
	case t.isConverted():
		image = t.entry(image.Name, res.TGA, res.Computed(func() ([]byte, error) {
			m, err := t.decode()
			if err != nil {
				return nil, err
			}
			return tga.Encode(m), nil
		}))
	}
	return []res.Entry{image, text}, nil
}

// isConverted reports whether the image has a type that kits and modules do not
// get: other kit builders read neither, and the engine only BioWare's DDS.
func (t *Texture) isConverted() bool { return t.Image.Type == res.PNG || t.Image.Type == res.DDS }

func (t *Texture) entry(name string, kind res.Type, data res.Data) res.Entry {
	return res.Entry{ID: res.NewID(name, kind), Data: data, Origin: t.Image.Origin}
}

// tpcAsTGA is the content of the TGA that has a TPC's pixels.
type tpcAsTGA struct{ file *tpc.File }

func (c tpcAsTGA) size() int { return tga.HeaderSize + 4*c.file.Width*c.file.Height }

func (c tpcAsTGA) Size() (int64, error) { return int64(c.size()), nil }

func (c tpcAsTGA) Bytes() ([]byte, error) {
	content := bytes.NewBuffer(make([]byte, 0, c.size()))
	_, err := c.WriteTo(content)
	return content.Bytes(), err
}

func (c tpcAsTGA) WriteTo(w io.Writer) (int64, error) {
	return c.file.WritePixels(w, tga.AppendHeader(nil, c.file.Width, c.file.Height))
}

// Changes say how a texture differs in a module. The zero value changes only
// what the engine would misread.
type Changes struct {
	// Name is the texture's new name, if it gets one.
	Name string
	// Rename gives the new name of each of [Info.References], or "" to keep it.
	Rename func(name string) string
	// Compress stores a colour texture as DXT with mipmaps, where that reaches
	// [MinQuality]. Do not set it for a lightmap.
	Compress bool
}

// ModuleFiles returns the texture in a form that the engine reads rightly: the
// image, and after it a TXI unless the text is empty or inside a TPC. An image
// that needs no change keeps its Data, and so is copied from file to file.
func (t *Texture) ModuleFiles(changes Changes) ([]res.Entry, error) {
	info, err := t.Info()
	if err != nil {
		return nil, err
	}
	name, text := changes.Name, txi.Rename(info.TXI, changes.Rename)
	if name == "" {
		name = t.Image.Name
	}
	kind, data, err := t.engineImage(text, changes.Compress)
	if err != nil {
		return nil, err
	}
	files := []res.Entry{t.entry(name, kind, data)}
	if kind == res.TGA && !isBlank(text) {
		files = append(files, t.entry(name, res.TXI, res.Memory(text)))
	}
	return files, nil
}

// engineImage returns the image for a module. A TPC comes with text inside it.
func (t *Texture) engineImage(text []byte, compress bool) (res.Type, res.Data, error) {
	compress, rewrite := compress && t.compressible(), t.isConverted() || t.misread() != ""
	if compress || rewrite {
		m, err := t.decode()
		if err != nil {
			return 0, nil, err
		}
		if compress {
			if content, ok := compressed(m, text); ok {
				return res.TPC, res.Memory(content), nil
			}
		}
		if rewrite {
			return t.rewrite(m, text)
		}
	}
	if t.tpc != nil && !bytes.Equal(text, t.tpc.TXI) {
		content, err := t.tpc.WithTXI(text)
		return res.TPC, res.Memory(content), err
	}
	return t.Image.Type, t.Image.Data, nil
}

// Misread says what the engine would get wrong about the image as it is stored,
// or returns "". [Texture.ModuleFiles] corrects each of these faults.
func (t *Texture) Misread() (string, error) {
	if _, err := t.Info(); err != nil {
		return "", err
	}
	return t.misread(), nil
}

func (t *Texture) misread() string {
	switch h := t.tga; {
	case t.tpc != nil && t.tpc.Encoding == tpc.Swizzled:
		return "its pixels are in the Xbox's order, which the game shows scrambled"
	case t.Image.Type != res.TGA:
		return ""
	case t.isBumpMap() && !h.Grey:
		return "it is a bump map stored as a colour TGA, which is known to crash the game"
	case h.Grey && h.RunLength:
		return "it is a run-length grey TGA, which the game refuses"
	case h.Palette, h.Depth == 15, h.Depth == 16:
		return "it has a palette or 16-bit pixels, whose colours the game mixes up"
	case h.TopFirst || h.RightFirst:
		return "its pixels start at the top or the right, so the game shows it flipped"
	}
	return ""
}

// isBumpMap leaves out procedural ones such as water, for which only the form
// that they come in is known to work.
func (t *Texture) isBumpMap() bool { return t.says("isbumpmap") && !t.has("proceduretype") }

func (t *Texture) rewrite(m *bitmap.Image, text []byte) (res.Type, res.Data, error) {
	bump := t.isBumpMap()
	switch {
	case t.tga.Grey && t.tga.Depth == 8, bump && m.Grey():
		return res.TGA, res.Memory(tga.EncodeGrey(m)), nil
	case bump:
		content, err := tpc.Encode(m, tpc.RGBA, text)
		return res.TPC, res.Memory(content), err
	}
	return res.TGA, res.Memory(tga.Encode(m)), nil
}
