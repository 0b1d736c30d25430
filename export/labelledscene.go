package export

import (
	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/scene"
	"github.com/kotorkit/kotorkit/kit"
)

// A labelledScene is a scene with the title and the marks that its image shows.
type labelledScene struct {
	*scene.Scene
	title string
	marks []mark
	// plainDoors are the doorways whose doors have no model to draw.
	plainDoors []geom.Segment
	// doorways and lights are a single component's, which `add` reads back.
	doorways []kit.Doorway
	lights   []mdl.Node
}

func (s *labelledScene) rooms() (rooms []*scene.Instance) {
	for i := range s.Instances {
		if in := &s.Instances[i]; in.Kind == scene.Room {
			rooms = append(rooms, in)
		}
	}
	return rooms
}

func entryMark(entry geom.Pose) mark {
	return mark{label: "Entry", at: entry.Position, heading: &entry.Facing, entry: true}
}

// asWarnings is for faults that stop a build but not an image.
func asWarnings(findings diag.List) diag.List {
	for i, f := range findings {
		if f.Severity == diag.Error {
			findings[i] = f.WithSeverity(diag.Warning)
		}
	}
	return findings
}
