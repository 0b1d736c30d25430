// Package cut makes a new doorway in the wall of a room that was modelled
// without one: it finds where one fits, and opens the model and the walkmesh.
package cut

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/bwm"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/mesh"
	"github.com/kotorkit/kotorkit/internal/style"
)

// A Cut is a doorway through a wall, in the room's frame and in metres.
type Cut struct {
	// Pose is the middle of the seam, behind the wall, and faces the way out. Its
	// Placement is the doorway's frame: X to the right as one leaves, and Y the way out.
	geom.Pose
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// Depth is from the seam to the front of the frame, and Passage from the
	// seam to where the room's own walkmesh begins.
	Depth   float64 `json:"depth"`
	Passage float64 `json:"passage"`
	// Sill is how far the drawn floor lies above the walkmesh there.
	Sill    float64        `json:"sill,omitzero"`
	Unknown jsontext.Value `json:",embed"`
}

// The limits of a cut.
const (
	MinWidth = 1.2
	MaxWidth = 12
	maxSize  = 20
)

func (c *Cut) frame() style.Frame {
	return style.Frame{Width: c.Width, Height: c.Height, Depth: c.Depth, Sill: c.Sill}
}

func (c *Cut) check() error {
	if !geom.InReach(c.Position) || !geom.InReach(geom.Vec3{c.Facing}) || !(math.Abs(c.Sill) < 1) ||
		!(min(c.Width, c.Height) >= MinWidth && 0.1 <= c.Depth && c.Depth <= c.Passage && max(c.Width, c.Height, c.Passage) <= maxSize) {
		return errors.New("no doorway has such measures")
	}
	return nil
}

// Walkmesh returns a walkmesh with a passage out to the seam, which gets this link.
func (c *Cut) Walkmesh(old *bwm.Mesh, link int) (*bwm.Mesh, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	const beyond, below = 1, -1 // a walker's body reaches past the seam
	place, x := c.Placement(), c.Width/2
	jambs := geom.Box{Min: geom.Vec3{-x - style.FrameWidth, -c.Depth, below}, Max: geom.Vec3{x + style.FrameWidth, beyond, geom.Reach}}
	passage := geom.Box{Min: geom.Vec3{-x, -c.Passage, below}, Max: geom.Vec3{x, beyond, geom.Reach}}
	holes := []mesh.Volume{mesh.BoxVolume(passage, place), mesh.BoxVolume(jambs, place)}
	var faces mesh.Walkmesh
	for i, face := range old.Faces {
		t := old.Triangle(i)
		for _, part := range mesh.Subtract(mesh.PolygonOf(t[:]...), holes...) {
			faces.Add(face.Material, part.Corners()...)
		}
	}
	if err := c.addPassage(&faces); err != nil {
		return nil, err
	}
	m, frame := faces.Mesh(), place.Frame()
	m.Position = old.Position
	mesh.Stitch(m)
	for _, run := range old.Runs() {
		for _, edge := range run.Edges {
			mesh.Link(m, old.Edge(edge), 0.001, run.Link)
		}
	}
	if mesh.Link(m, geom.Segment{A: frame.Point(geom.Vec3{x, 0}), B: frame.Point(geom.Vec3{-x, 0})}, 0.001, link) < c.Width-0.01 {
		return nil, errNoFloor
	}
	local := place.Inverse().Frame()
	mesh.Enclose(m, func(edge geom.Segment) float64 {
		if middle := local.Point(edge.At(0.5)); jambs.Grown(0.001).Contains(middle) || passage.Grown(0.001).Contains(middle) {
			return c.Height
		}
		return 0
	})
	return m, nil
}

var errNoFloor = errors.New("the floor does not reach the wall there")

// addPassage adds the floor from the edges that the cut has left out to the seam.
func (c *Cut) addPassage(faces *mesh.Walkmesh) error {
	const exact = 1e-4
	frame, local, x := c.Placement().Frame(), c.Placement().Inverse().Frame(), c.Width/2
	var outline mesh.Outline
	covered, material := 0.0, bwm.Stone
	for i, t := range faces.Triangles {
		for k := 0; k < 3 && faces.Materials[i].Walkable(); k++ {
			a, b := local.Point(t[k]), local.Point(t[(k+1)%3])
			if max(math.Abs(a[1]+c.Passage), math.Abs(b[1]+c.Passage)) > exact || math.Abs(a[2]) > 0.5 || a[0] <= b[0] {
				continue
			}
			if from, to := max(-x, b[0]), min(x, a[0]); to-from > exact {
				at := func(x float64) geom.Vec3 { return geom.Lerp(a, b, (x-a[0])/(b[0]-a[0])) }
				outline, covered, material = append(outline, at(from), at(to)), covered+to-from, faces.Materials[i]
			}
		}
	}
	if math.Abs(covered-c.Width) > 0.01 {
		return errNoFloor
	}
	slices.SortFunc(outline, func(a, b geom.Vec3) int { return int(math.Copysign(1, a[0]-b[0])) })
	outline = slices.CompactFunc(outline, func(a, b geom.Vec3) bool { return geom.Distance(a, b) < 10*exact })
	triangles, err := mesh.Triangulate(append(outline, geom.Vec3{x, 0}, geom.Vec3{-x, 0}))
	for _, t := range triangles {
		faces.Add(material, frame.Point(t[0]), frame.Point(t[1]), frame.Point(t[2]))
	}
	return err
}

// Model returns a model with the wall cut away and a frame in a style. The faces
// that are left keep their places on the texture and on the lightmap.
func (c *Cut) Model(old *mdl.Model, roomStyle *style.Style) (*mdl.Model, error) {
	changes := carve(old, c.frame().Hole(), c.Placement(), func(*mdl.Mesh) bool { return true })
	var frame mesh.Builder
	canvas := style.Canvas(frame.Add).Placed(c.Placement())
	roomStyle.DrawFrame(canvas, c.frame())
	roomStyle.DrawThreshold(canvas, c.frame())
	model, err := old.WithFaces(changes, frame.Meshes())
	if err != nil {
		return nil, fmt.Errorf("its model cannot be cut: %w", err)
	}
	return model, nil
}

// carve returns the changes that take the inside of a placed box out of some of a model's drawn meshes.
func carve(model *mdl.Model, box geom.Box, place geom.Placement, takes func(*mdl.Mesh) bool) (changes []mdl.FaceChange) {
	hole, around := mesh.BoxVolume(box, place), place.Frame().Box(box)
	for m := range model.Meshes() {
		if !m.Drawn || !takes(m) {
			continue
		}
		if own := m.Box(); !own.Touches(&around) {
			continue
		}
		change := mdl.FaceChange{Mesh: m}
		for face := range m.FaceCount {
			if own := m.Triangle(face).Box(); !own.Touches(&around) {
				continue
			}
			if inside, outside := hole.Split(mesh.FaceOf(m, face)); inside != nil {
				change.Remove = append(change.Remove, face)
				for _, part := range outside {
					change.Add.AddPolygon(part...)
				}
			}
		}
		if change.Remove != nil {
			changes = append(changes, change)
		}
	}
	return changes
}
