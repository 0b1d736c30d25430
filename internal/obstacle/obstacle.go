// Package obstacle takes out of a level's floor what placeables and shut doors
// stand on, so that walkers and paths go round them.
package obstacle

import (
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/blueprint"
	"github.com/kotorkit/kotorkit/internal/disjoint"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/object"
	"github.com/kotorkit/kotorkit/res"
)

// Footprints finds the ground that placeables cover, and reads each PWK once.
type Footprints struct {
	finder  *blueprint.Finder
	byModel map[string][]mesh.Outline
}

// NewFootprints returns one that finds the placeables' models with finder.
func NewFootprints(finder *blueprint.Finder) *Footprints {
	return &Footprints{finder, map[string][]mesh.Outline{}}
}

// Of returns what an object covers, in the frame of its position. Only a
// placeable whose PWK is at hand covers anything.
func (f *Footprints) Of(o object.Object) []level.Obstacle {
	if o.Kind != gamefile.Placeable || !geom.InReach(o.Position) || !geom.InReach(geom.Vec3{o.Facing}) {
		return nil
	}
	appearance, source, err := f.finder.AppearanceOf(o)
	if err != nil {
		return nil
	}
	local, known := f.byModel[appearance.Model]
	if !known {
		local = readFootprint(source, appearance.Model)
		f.byModel[appearance.Model] = local
	}
	frame, placed := o.Placement().Frame(), make([]level.Obstacle, len(local))
	for i, outline := range local {
		for _, corner := range outline {
			placed[i].Outline = append(placed[i].Outline, frame.Point(corner))
		}
	}
	return placed
}

// Find returns the obstacles that a level's placeables are.
func Find(l *level.Level, finder *blueprint.Finder) []level.Obstacle {
	var obstacles []level.Obstacle
	footprints := NewFootprints(finder)
	for i, o := range l.Objects {
		for _, covered := range footprints.Of(o.Object) {
			obstacles = append(obstacles, level.Obstacle{Outline: covered.Outline, Object: i})
		}
	}
	return obstacles
}

// mostPieces bounds the work for a PWK. The game's have a few dozen faces.
const mostPieces = 32

// readFootprint returns the convex hull of each connected piece of a PWK, so that
// the way between the legs of an arch stays open.
func readFootprint(source res.Source, model string) []mesh.Outline {
	entry, ok := source.Find(model, res.PWK)
	if !ok {
		return nil
	}
	content, _ := entry.Bytes()
	pwk, err := bwm.Decode(content)
	if err != nil {
		return nil
	}
	pieces := disjoint.New(len(pwk.Vertices))
	for _, face := range pwk.Faces {
		pieces.Join(face.Vertices[0], face.Vertices[1])
		pieces.Join(face.Vertices[0], face.Vertices[2])
	}
	points := make([][]geom.Vec3, len(pwk.Vertices))
	for i, v := range pwk.Vertices {
		if v = geom.Flat(v.Add(pwk.Position)); geom.InReach(v) {
			points[pieces.Find(i)] = append(points[pieces.Find(i)], v)
		}
	}
	var outlines []mesh.Outline
	for _, piece := range points {
		if hull := mesh.ConvexHull(piece); len(hull) >= 3 && len(outlines) < mostPieces {
			outlines = append(outlines, hull)
		}
	}
	return outlines
}
