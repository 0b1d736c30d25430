package bitmap_test

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/internal/format/bitmap"
)

func TestFromTurnsRowsAndChannels(t *testing.T) {
	source := image.NewNRGBA(image.Rect(5, 5, 7, 7))
	source.SetNRGBA(6, 5, color.NRGBA{1, 2, 3, 4})
	source.SetNRGBA(6, 6, color.NRGBA{5, 6, 7, 8})
	m := bitmap.From(source.SubImage(image.Rect(6, 5, 7, 7)))
	if want := []byte{7, 6, 5, 8, 3, 2, 1, 4}; !slices.Equal(m.Pix, want) {
		t.Errorf("From: got %v, want %v", m.Pix, want)
	}
	if got, want := m.NRGBA().Pix, []byte{1, 2, 3, 4, 5, 6, 7, 8}; !slices.Equal(got, want) {
		t.Errorf("NRGBA: got %v, want %v", got, want)
	}
}

func TestHalf(t *testing.T) {
	pix := []byte{0, 255, 1, 10, 4, 255, 1, 20, 8, 255, 0, 30, 12, 255, 0, 40}
	for _, test := range []struct {
		width, height int
		want          []byte
	}{
		{2, 2, []byte{6, 255, 1, 25}},
		{4, 1, []byte{2, 255, 1, 15, 10, 255, 0, 35}},
		{1, 4, []byte{2, 255, 1, 15, 10, 255, 0, 35}},
	} {
		m := &bitmap.Image{Width: test.width, Height: test.height, Pix: pix}
		if got := m.Half().Pix; !slices.Equal(got, test.want) {
			t.Errorf("%d x %d: got %v, want %v", m.Width, m.Height, got, test.want)
		}
	}
	if m := bitmap.New(100, 30).Reduced(32); m.Width != 25 || m.Height != 7 {
		t.Errorf("Reduced gives %d x %d", m.Width, m.Height)
	}
}
