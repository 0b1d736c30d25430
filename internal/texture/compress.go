package texture

import (
	"math"

	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/tpc"
	"github.com/kotorkit/kotorkit/res"
)

// MinQuality is the peak signal-to-noise ratio, in decibels, that colour and
// alpha must each keep for a texture to be stored compressed.
const MinQuality = 38

// compressible reports whether the texture is plain colour that is not compressed yet.
func (t *Texture) compressible() bool {
	switch {
	case t.tpc != nil && t.tpc.Encoding.Compressed(), t.info.StaysTPC:
		return false
	case t.has("proceduretype"), t.says("islightmap"), t.says("isbumpmap"), t.says("cube"):
		return false
	case t.has("compresstexture") && !t.says("compresstexture"):
		return false
	}
	// The engine would take a compressed image of this shape for a cube map.
	return min(t.info.Width, t.info.Height) >= 4 && t.info.Height != 6*t.info.Width
}

// compressed returns the image as a DXT TPC. It fails where that would show.
func compressed(m *bitmap.Image, text []byte) ([]byte, bool) {
	encoding := tpc.DXT5
	if m.Opaque() {
		encoding = tpc.DXT1
	}
	content, err := tpc.Encode(m, encoding, text)
	if err != nil {
		return nil, false // its sides are not powers of two
	}
	file, err := tpc.Open(res.Memory(content))
	if err != nil {
		return nil, false
	}
	after, err := file.Image()
	return content, err == nil && quality(m, after) >= MinQuality
}

// quality returns the peak signal-to-noise ratio of colour or of alpha,
// whichever is worse.
func quality(before, after *bitmap.Image) float64 {
	var squares [4]int64
	for i, v := range before.Pix {
		miss := int64(v) - int64(after.Pix[i])
		squares[i%4] += miss * miss
	}
	worst := max(float64(squares[0]+squares[1]+squares[2])/3, float64(squares[3]))
	return 10 * math.Log10(255*255*float64(before.Width*before.Height)/worst)
}
