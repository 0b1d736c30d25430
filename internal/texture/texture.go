// Package texture is the policy over TPC, TGA, DDS, PNG and TXI: which image and which
// text a name stands for, in what form they go into a kit or a module, and how
// they look.
package texture

import (
	"bytes"
	"fmt"
	"sync"

	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/format/tpc"
	"github.com/kotorkit/kotorkit/internal/format/txi"
	"github.com/kotorkit/kotorkit/res"
)

// A Texture is an image with the TXI text that applies to it. Nothing is read
// until a method asks, and pixels are never kept. It is safe for concurrent use.
type Texture struct {
	// Image has one of [Types]. Its name is the texture's.
	Image res.Entry

	separate     res.Entry // a TXI file; without Data if there is none
	separateWins bool      // over text inside a TPC

	once     sync.Once
	info     Info
	err      error
	hasAlpha bool
	tpc      *tpc.File  // nil for other types
	tga      tga.Header // zero for other types
}

// Info is what a texture's header and text say.
type Info struct {
	Width, Height int
	// TXI is the text that applies, as it is stored. TXIOrigin names the archive
	// or folder of a separate file, and is "" for text inside the TPC, or none.
	TXI       []byte
	TXIOrigin string
	// References are the textures that the text names, in lower case.
	References []string
	// StaysTPC is set for a TPC that would not work as a TGA: a bump map, a cube
	// map or an animation.
	StaysTPC bool
	// Foreign is set for an image that the engine cannot read: a PNG or a standard DDS.
	Foreign bool
}

// Find returns the texture with this name. The first place that has it in any
// format wins, and within one place the order of [Types] decides.
func Find(src res.Source, name string) (*Texture, bool) {
	image, ok := src.Find(name, Types...)
	if !ok {
		return nil, false
	}
	t := &Texture{Image: image}
	if separate, ok := src.Find(name, res.TXI); ok {
		t.separate = separate
		// A TXI overrides a TPC's own text from the same place or an earlier one.
		// From a later one it was written for the image that the TPC replaces.
		first, _ := src.Find(name, res.TXI, image.Type)
		t.separateWins = first.Type == res.TXI
	}
	return t, true
}

// Procedural returns the TXI of a texture that the engine computes, and which
// therefore needs no image. Ask when [Find] has failed.
func Procedural(src res.Source, name string) (res.Entry, bool) {
	entry, ok := src.Find(name, res.TXI)
	if !ok {
		return res.Entry{}, false
	}
	text, err := readTXI(entry)
	_, procedural := txi.Value(text, "proceduretype")
	_, _, needsFrames := txi.Frames(text)
	return entry, err == nil && procedural && !needsFrames
}

func readTXI(entry res.Entry) ([]byte, error) {
	text, err := entry.Bytes()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", entry.ID, err)
	}
	return text, nil
}

// Info reads the image's header and the text, once. It fails for an image that
// is damaged or cut off.
func (t *Texture) Info() (Info, error) {
	t.once.Do(func() { t.err = t.open() })
	return t.info, t.err
}

func (t *Texture) open() error {
	if err := t.openImage(); err != nil {
		return err
	}
	embedded := !isBlank(t.info.TXI)
	if t.separate.Data != nil && (t.separateWins || !embedded) {
		text, err := readTXI(t.separate)
		if err != nil {
			return err
		}
		// Kits have an empty TXI for each texture, which stands for none.
		if !embedded || !isBlank(text) {
			t.info.TXI, t.info.TXIOrigin = text, t.separate.Origin
		}
	}
	t.info.References = txi.References(t.info.TXI)
	if t.tpc != nil {
		_, _, animated := txi.Frames(t.info.TXI)
		t.info.StaysTPC = t.tpc.Layered() || animated || t.says("cube") || t.says("isbumpmap")
	}
	return nil
}

// has reports whether the text has a directive.
func (t *Texture) has(keyword string) bool {
	_, found := txi.Value(t.info.TXI, keyword)
	return found
}

// says reports whether the text turns a switch on.
func (t *Texture) says(keyword string) bool { return txi.Number(t.info.TXI, keyword) != 0 }

func isBlank(text []byte) bool { return len(bytes.TrimSpace(text)) == 0 }
