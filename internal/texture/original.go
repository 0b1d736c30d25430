package texture

import (
	"bytes"
	"encoding/binary"
	"errors"

	"github.com/kotorkit/kotorkit/internal/format/tpc"
	"github.com/kotorkit/kotorkit/res"
)

// IsCopyOf reports whether the image is the original's very file, or a TGA that
// was decoded from that file and not changed since. The texts may differ.
func (t *Texture) IsCopyOf(original *Texture) (same bool) {
	ours, err := t.Info()
	theirs, theirErr := original.Info()
	if err != nil || theirErr != nil || ours.Width != theirs.Width || ours.Height != theirs.Height {
		return false
	}
	switch {
	case t.Image.Type == original.Image.Type:
		return sameFile(t.Image, original.Image)
	case original.isConverted():
		files, err := original.KitFiles()
		return err == nil && res.SameBytes(t.Image, files[0])
	case original.tpc == nil || theirs.StaysTPC || t.Image.Type != res.TGA:
		return false
	}
	compare := func(pix []byte) {
		_, err := original.tpc.WritePixels(&comparison{rest: pix, encoding: original.tpc.Encoding}, nil)
		same = err == nil
	}
	if t.isPlainTGA() {
		return t.startsLike(original.tpc) && borrow(t.storedPixels(), compare) == nil && same
	}
	if m, err := t.decode(); err == nil {
		compare(m.Pix)
	}
	return same
}

// sameFile is [res.SameBytes] without fresh memory.
func sameFile(a, b res.Data) (same bool) {
	sizeA, errA := a.Size()
	sizeB, errB := b.Size()
	if errA != nil || errB != nil || sizeA != sizeB {
		return false
	}
	// What cannot be read is not the same.
	_ = borrow(a, func(ours []byte) {
		_ = borrow(b, func(theirs []byte) { same = bytes.Equal(ours, theirs) })
	})
	return same
}

// startsLike tells most other images from a plain TGA by their first rows, at little cost.
func (t *Texture) startsLike(original *tpc.File) bool {
	if !original.Encoding.Compressed() {
		return true
	}
	theirs, err := original.FirstRows()
	if err != nil {
		return false
	}
	ours, err := res.Part(t.storedPixels(), 0, int64(len(theirs))).Bytes()
	if err == nil {
		_, err = (&comparison{rest: ours, encoding: original.Encoding}).Write(theirs)
	}
	return err == nil
}

// InPlaceOf returns the texture that has a TPC's image and the text of a copy of it.
// That is the copy itself where its text means nothing to such a TPC.
func (t *Texture) InPlaceOf(copied *Texture) *Texture {
	if t.tpc == nil || copied.tpc != nil || t.misread() != "" || copied.has("proceduretype") || copied.says("cube") || copied.says("isbumpmap") {
		return copied
	}
	joined := &Texture{Image: t.Image, info: copied.info, hasAlpha: t.hasAlpha, tpc: t.tpc}
	joined.once.Do(func() {})
	return joined
}

var errDiffers = errors.New("a pixel differs")

// A comparison takes the decoded pixels of a TPC for as long as a TGA has them too.
type comparison struct {
	rest     []byte // of the TGA's
	encoding tpc.Encoding
}

func (c *comparison) Write(pix []byte) (int, error) {
	copied := c.rest[:len(pix)]
	c.rest = c.rest[len(pix):]
	if bytes.Equal(pix, copied) || c.encoding.Compressed() && isShifted(copied, pix, c.encoding == tpc.DXT1) {
		return len(pix), nil
	}
	return 0, errDiffers
}

// isShifted reports whether some pixels are others as the decoder of the published
// kits gives them. That widens 5-6-5 colours with zeros, where ours repeats their top
// bits, and may make the black of DXT1 transparent.
func isShifted(copied, pix []byte, isDXT1 bool) bool {
	const black = 0xff000000
	for ; len(pix) >= 8; copied, pix = copied[8:], pix[8:] {
		if !isNearShifted(binary.LittleEndian.Uint64(copied), binary.LittleEndian.Uint64(pix)) {
			break
		}
	}
	for ; len(pix) >= 4; copied, pix = copied[4:], pix[4:] {
		theirs, ours := binary.LittleEndian.Uint32(copied), binary.LittleEndian.Uint32(pix)
		if !isNearShifted(uint64(theirs), uint64(ours)) && (!isDXT1 || ours != black || theirs != 0) {
			return false
		}
	}
	return true
}

// isNearShifted compares two pixels with two, and allows the two levels by which
// decoders round their blends. Each channel gets 16 bits, so that none borrows.
func isNearShifted(copied, pix uint64) bool {
	const lanes, ones = 0x00ff00ff00ff00ff, 0x0001000100010001
	pix -= pix>>5&0x0007000700070007 | pix>>6&0x0000030000000300
	near := func(a, b uint64) uint64 { return (a + 0x8002*ones - b) & (b + 0x8002*ones - a) }
	return near(copied&lanes, pix&lanes)&near(copied>>8&lanes, pix>>8&lanes)&(0x8000*ones) == 0x8000*ones
}
