package check

import (
	"context"

	"github.com/kotorkit/kotorkit/area"
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/format/bitmap"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/res"
	"github.com/kotorkit/kotorkit/texture"
)

const (
	// leastFit is the share of the floor that must be drawn on the minimap.
	leastFit = 0.8
	// minimapSamples is at how many places in each room that is tried.
	minimapSamples = 12
)

// checkMinimap finds a minimap on which the player's marker would not be where
// the floor is drawn.
func checkMinimap(_ context.Context, m *module) diag.List {
	minimap, subject := m.ARE.Minimap(), m.file(res.ARE)
	if minimap.Columns == 0 || m.floors == 0 {
		return nil // the area has no map, on purpose
	}
	var findings diag.List
	fault := calibrationFault(minimap)
	if fault != "" {
		findings.Add(wrongMinimap.New(subject, "%s", fault))
	}
	name := area.MinimapName(m.Area.Name)
	name = name[:min(len(name), res.MaxNameLength)]
	t, ok := texture.Find(m.Mounted.Source, name)
	if !ok {
		return append(findings, absent(m.Installation, missingPicture.New(name, "the minimap's picture was not found, so the area has no map")))
	}
	look, err := t.Look(0)
	if err != nil {
		return append(findings, unsoundPicture.Wrap(t.Image.ID.String(), err))
	}
	picture := newDrawing(look.Image)
	switch {
	case picture.isBlank():
		findings.Add(wrongMinimap.New(t.Image.ID.String(), "the minimap's picture is blank"))
	case fault == "":
		if share, at := m.drawnShare(minimap, picture); share < leastFit {
			findings.Add(wrongMinimap.New(subject, "the player's marker is on the minimap's drawing for only %.0f%% of the floor", 100*share).Near(at))
		}
	}
	return findings
}

func calibrationFault(m area.Minimap) string {
	const slack = 1 // some of the games' own points lie outside the picture
	shares := geom.BoxOf(m.Map[0].Vec3(0), m.Map[1].Vec3(0))
	switch {
	case m.Columns < 0 || m.Columns > area.MaxMinimapColumns:
		return "MapResX must be from 1 to 88: it counts the columns by which the minimap is revealed"
	case m.Zoom == 0:
		return "MapZoom must not be 0"
	case m.NorthAxis < 0 || m.NorthAxis > 3:
		return "NorthAxis must be from 0 to 3"
	case !m.IsCalibrated():
		return "the minimap's two points must differ in both X and Y, in the world and on the picture"
	case min(shares.Min[0], shares.Min[1]) < -slack || max(shares.Max[0], shares.Max[1]) > 1+slack:
		return "the minimap's MapPt values must be shares of the picture from 0 to 1, not pixels"
	}
	return ""
}

// drawnShare returns how much of the floor that the player can reach is drawn,
// and a place that is not.
func (m *module) drawnShare(minimap area.Minimap, picture drawing) (share float64, missed geom.Vec3) {
	var drawn, total float64
	reach, shown := m.reach(), float64(area.MinimapShown(m.Game))
	scale := geom.Vec2{float64(picture.Width) / area.MinimapWidth, float64(picture.Height) / area.MinimapHeight}
	for _, r := range m.rooms {
		if !r.hasFloor() || reach != nil && !reach.Room(r.Row) {
			continue
		}
		weight := floorArea(r.mesh) / minimapSamples
		for _, p := range sampleFloor(r.mesh, minimapSamples) {
			total += weight
			if pixel := minimap.Pixel(m.Game, p); pixel[0] <= shown && picture.isDrawnNear(pixel[0]*scale[0], pixel[1]*scale[1]) {
				drawn += weight
			} else {
				missed = p
			}
		}
	}
	if total == 0 {
		return 1, missed
	}
	return drawn / total, missed
}

// A drawing is a picture on a plain ground.
type drawing struct {
	*bitmap.Image
	ground []byte
}

// newDrawing takes the ground from the lower right corner, which K1 never shows.
func newDrawing(image *bitmap.Image) drawing {
	return drawing{image, image.Row(0)[4*(image.Width-1):]}
}

func (d drawing) differs(pixel []byte) bool {
	const noise = 12
	for channel, value := range pixel[:4] {
		if difference := int(value) - int(d.ground[channel]); difference > noise || difference < -noise {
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
