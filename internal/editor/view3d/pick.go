package view3d

import (
	"cmp"
	"context"
	"math"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/scene"
)

type pickRequest struct {
	Origin    geom.Vec3 `json:"origin"`
	Direction geom.Vec3 `json:"direction"`
	CutAway   bool      `json:"cutAway"`
	// Hidden are the instances that the page does not show.
	Hidden []int `json:"hidden"`
}

// A Pick is what lies under the pointer.
type Pick struct {
	Instance int       `json:"instance"`
	Point    geom.Vec3 `json:"point"`
	// Texture is as the kit's model names it, whatever a look has put in its
	// place. Mesh is empty for one that cannot be hidden.
	Texture string `json:"texture"`
	Mesh    string `json:"mesh"`
}

// mostLayers is how many faces that are cut away a pick may pass through.
const mostLayers = 256

// pick returns the first thing that shows along a ray, or nil. The sky is never picked.
func (w *world) pick(_ context.Context, request pickRequest) (*Pick, error) {
	ray := geom.Ray{Origin: request.Origin, Direction: geom.Unit(request.Direction)}
	if !geom.InReach(request.Direction) || ray.Direction == (geom.Vec3{}) {
		return nil, rpc.BadRequest.New("", "the ray has no direction")
	}
	shown := make(map[*scene.Instance]int, len(w.scene.Instances))
	for i := range w.scene.Instances {
		shown[&w.scene.Instances[i]] = i
	}
	for _, i := range request.Hidden {
		if 0 <= i && i < len(w.scene.Instances) {
			delete(shown, &w.scene.Instances[i])
		}
	}
	filter := scene.Filter{FrontOnly: true, Skip: func(in *scene.Instance) bool {
		_, ok := shown[in]
		return !ok || in.Kind == scene.Sky
	}}
	for range mostLayers {
		hit, ok := w.scene.Cast(ray, math.Inf(1), filter)
		if !ok {
			break
		}
		if i := shown[hit.Instance]; !request.CutAway || hit.Point[2] <= w.view.Instances[i].Cut {
			texture, mesh := w.namesOf(i, hit.Mesh)
			return &Pick{i, rounded(hit.Point), texture, mesh}, nil
		}
		const past = 0.001
		ray.Origin = ray.At(hit.Distance + past)
	}
	return nil, nil
}

// namesOf returns the names by which a look knows a mesh of an instance.
func (w *world) namesOf(instance int, mesh *scene.Mesh) (texture, name string) {
	if instance >= len(w.level.Rooms) {
		return "", ""
	}
	room := w.level.Rooms[instance]
	drawn, err := w.level.Drawn(room).Load()
	original, other := cmp.Or(room.Model.Original, room.Model).Load()
	if err != nil || other != nil {
		return "", ""
	}
	for i := range original.Nodes {
		if node := &original.Nodes[i]; i < len(drawn.Nodes) && drawn.Nodes[i].Mesh == mesh.Source() && node.Mesh != nil {
			if room.Kind == level.Piece {
				return node.Mesh.Texture, ""
			}
			return node.Mesh.Texture, node.Name
		}
	}
	return "", "" // it is of a model that this one shows
}
