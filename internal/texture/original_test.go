package texture_test

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/format/tpc"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
)

// decodeByShifting is a DXT1 decoder of the kind that made the published kits.
func decodeByShifting(blocks []byte, side int) *bitmap.Image {
	m := bitmap.New(side, side)
	for i := range side * side {
		x, y := i%side, i/side
		block := binary.LittleEndian.Uint64(blocks[8*(y/4*side/4+x/4):])
		weights := [4]float32{0, 1, 0.333333, 0.666666}
		index := block >> (32 + 2*(y%4*4+x%4)) & 3
		if uint16(block) <= uint16(block>>16) {
			if weights[2] = 0.5; index == 3 {
				continue
			}
		}
		for k, widen := range []func(uint16) uint16{
			func(c uint16) uint16 { return c & 31 << 3 }, func(c uint16) uint16 { return c >> 5 & 63 << 2 }, func(c uint16) uint16 { return c >> 11 << 3 },
		} {
			m.Pix[4*i+k] = byte((1-weights[index])*float32(widen(uint16(block))) + weights[index]*float32(widen(uint16(block>>16))))
		}
		m.Pix[4*i+3] = 255
	}
	return m
}

func TestACopyIsKnownWhicheverDecoderMadeIt(t *testing.T) {
	const side, header = 256, 128
	file, err := tpc.Encode(bitmap.New(side, side), tpc.DXT1, nil)
	if err != nil {
		t.Fatal(err)
	}
	_, _ = rand.NewChaCha8([32]byte{1}).Read(file[header:][:side*side/2])
	original := texture.FromImage(res.Entry{ID: res.NewID("wall", res.TPC), Data: res.Memory(file)})
	look, err := original.Look(0)
	if err != nil {
		t.Fatal(err)
	}
	for decoder, decoded := range map[string]*bitmap.Image{"ours": look.Image, "shifting": decodeByShifting(file[header:], side)} {
		for change, edit := range map[string]func(pix []byte){
			"":          func([]byte) {},
			"one pixel": func(pix []byte) { pix[len(pix)-3] ^= 16 },
			"one alpha": func(pix []byte) { pix[4003] ^= 8 },
			"a tint": func(pix []byte) {
				for i := 0; i < len(pix); i += 4 {
					pix[i] = byte(min(255, int(pix[i])+4))
				}
			},
		} {
			m := &bitmap.Image{Width: side, Height: side, Pix: slices.Clone(decoded.Pix)}
			edit(m.Pix)
			copied := texture.FromImage(res.Entry{ID: res.NewID("wall", res.TGA), Data: res.Memory(tga.Encode(m))})
			if got := copied.IsCopyOf(original); got != (change == "") {
				t.Errorf("decoder %q with change %q: it is a copy: %v", decoder, change, got)
			}
		}
	}
}
