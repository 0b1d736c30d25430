package rules

import "github.com/kotorkit/kotorkit/internal/format/bitmap"

// A drawing is an image on a plain background.
type drawing struct {
	*bitmap.Image
	background []byte
}

// newDrawing takes the background from the lower right corner, where nothing is drawn as a rule.
func newDrawing(image *bitmap.Image) drawing {
	return drawing{image, image.Row(0)[4*(image.Width-1):]}
}

func (d drawing) differs(pixel []byte) bool {
	const noise = 12
	for channel, value := range pixel[:4] {
		if difference := int(value) - int(d.background[channel]); difference > noise || difference < -noise {
			return pixel[3] > 0
		}
	}
	return false
}

func (d drawing) isBlank() bool {
	for at := 0; at < len(d.Pix); at += 4 {
		if d.differs(d.Pix[at:]) {
			return false
		}
	}
	return true
}

// isDrawnNear reports whether anything is drawn within a pixel of a point, which
// is given from the top left.
func (d drawing) isDrawnNear(x, y float64) bool {
	if !(0 <= x && x <= float64(d.Width) && 0 <= y && y <= float64(d.Height)) {
		return false
	}
	for row := max(0, int(y)-1); row <= min(d.Height-1, int(y)+1); row++ {
		for column := max(0, int(x)-1); column <= min(d.Width-1, int(x)+1); column++ {
			if d.differs(d.Row(d.Height - 1 - row)[4*column:]) {
				return true
			}
		}
	}
	return false
}
