package rules

import (
	"context"
	"fmt"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/texture"
	"github.com/kotorkit/kotorkit/res"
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
	name := m.minimapName()
	t, ok := texture.Find(m.Mounted.Source, name)
	if !ok {
		return append(findings, m.absent(missingTexture.New(name, "the minimap's image was not found, so the area has no map")))
	}
	look, err := t.Look(0)
	if err != nil {
		return append(findings, unsoundTexture.Wrap(t.Image.String(), err))
	}
	img := newDrawing(look.Image)
	switch {
	case img.isBlank():
		findings.Add(wrongMinimap.New(t.Image.String(), "the minimap's image is blank"))
	case fault == "":
		if share, at := m.drawnShare(minimap, img); share < leastFit {
			findings.Add(wrongMinimap.New(subject, "the player's marker is on the minimap's drawing for only %.0f%% of the floor", 100*share).Near(at))
		}
	}
	return findings
}

// minimapName returns the ResRef of the minimap's image, cut as the engine cuts it.
func (m *module) minimapName() string {
	name := gamefile.MinimapName(m.Area.Name)
	return name[:min(len(name), res.MaxNameLength)]
}

func calibrationFault(m gamefile.Minimap) string {
	const slack = 1 // some of the games' own points lie outside the image
	shares := geom.BoxOf(m.Map[0].Vec3(0), m.Map[1].Vec3(0))
	switch {
	case m.Columns < 0 || m.Columns > gamefile.MaxMinimapColumns:
		return fmt.Sprintf("MapResX must be from 1 to %d: it counts the columns by which the minimap is revealed", gamefile.MaxMinimapColumns)
	case m.Zoom == 0:
		return "MapZoom must not be 0"
	case m.NorthAxis < 0 || m.NorthAxis > 3:
		return "NorthAxis must be from 0 to 3"
	case !m.IsCalibrated():
		return "the minimap's two points must differ in both X and Y, in the world and on the image"
	case min(shares.Min[0], shares.Min[1]) < -slack || max(shares.Max[0], shares.Max[1]) > 1+slack:
		return "the minimap's MapPt values must be fractions of the image from 0 to 1, not pixels"
	}
	return ""
}

// drawnShare returns how much of the floor that the player can reach is drawn,
// and a place that is not.
func (m *module) drawnShare(minimap gamefile.Minimap, img drawing) (share float64, missed geom.Vec3) {
	var drawn, total float64
	reach, shown := m.reach(), float64(gamefile.MinimapShown(m.game))
	scale := geom.Vec2{float64(img.Width) / gamefile.MinimapWidth, float64(img.Height) / gamefile.MinimapHeight}
	for _, r := range m.rooms {
		if !r.hasFloor() || reach != nil && !reach.Room(r.Row) {
			continue
		}
		weight := floor.Area(r.mesh) / minimapSamples
		for _, p := range floor.Samples(r.mesh, minimapSamples) {
			total += weight
			if pixel := minimap.Pixel(m.game, p); pixel[0] <= shown && img.isDrawnNear(pixel[0]*scale[0], pixel[1]*scale[1]) {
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
