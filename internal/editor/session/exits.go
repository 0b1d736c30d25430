package session

import (
	"context"
	"errors"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/wayback"
	"github.com/kotorkit/kotorkit/res"
)

// A ModulePlan is another module of the game, for picking the far end of an exit.
type ModulePlan struct {
	// Outline is as in [Shape], in the module's world.
	Outline   [][]float64  `json:"outline"`
	Box       Box          `json:"box"`
	Doors     []ModuleDoor `json:"doors"`
	Waypoints []Waypoint   `json:"waypoints"`
}

// A ModuleDoor is a door of another module.
type ModuleDoor struct {
	indoor.Spot
	// Use says what it is needed for. Without one, it can become a way back.
	Use string `json:"use"`
}

// A Waypoint is a place in another module at which an exit can end.
type Waypoint struct {
	Tag string `json:"tag"`
	indoor.Spot
}

// otherLevel loads a module of the game, and returns it with the open map's name there.
func (s *Session) otherLevel(ctx context.Context, name string) (l *level.Level, home string, err error) {
	module, err := s.module(ModuleRequest{Module: name})
	if err != nil {
		return nil, "", err
	}
	l, _, err = level.Load(ctx, module) // its flaws are not this map's
	return l, res.Fold(s.State().Layout.Map.ID), err
}

// ModulePlan returns the floors, doors and waypoints of a module of the game.
func (s *Session) ModulePlan(ctx context.Context, module string) (ModulePlan, error) {
	l, home, err := s.otherLevel(ctx, module)
	if err != nil {
		return ModulePlan{}, err
	}
	var plan ModulePlan
	box := geom.BoxOf()
	for _, room := range l.Rooms {
		if room.HasFloor() {
			plan.Outline = append(plan.Outline, outlineOf(room.Walkmesh)...)
			for _, face := range l.Floor.Ground(room.Row) {
				box.Join(face.Box())
			}
		}
	}
	if box.IsEmpty() {
		return plan, noPlace.New(module, "the module has no floor that can be read").WithRemedy("Choose another module, or type a waypoint's tag.")
	}
	plan.Box = boxView(box)
	for i, door := range l.Doors {
		if door.IsSomewhere() {
			plan.Doors = append(plan.Doors, ModuleDoor{door.Pose, wayback.UseOf(l, &l.Doors[i], home)})
		}
	}
	// The game takes the first waypoint with a tag, so later ones cannot be chosen.
	tagged := map[string]bool{"": true}
	for _, o := range l.Objects {
		if o.Kind == gamefile.Waypoint && !tagged[res.Fold(o.Tag)] && geom.InReach(o.Position) {
			plan.Waypoints, tagged[res.Fold(o.Tag)] = append(plan.Waypoints, Waypoint{o.Tag, o.Pose}), true
		}
	}
	return plan, nil
}

// A WayBackRequest is a click on the plan of another module.
type WayBackRequest struct {
	Module  string    `json:"module"`
	At      geom.Vec2 `json:"at"`
	Trigger bool      `json:"trigger"`
}

// A PickedWayBack is a way back that a package can install.
type PickedWayBack struct {
	WayBack indoor.WayBack `json:"wayBack"`
	// Arrival is the place in front of it, and Reused tells a door that the module has.
	Arrival geom.Vec3 `json:"arrival"`
	Reused  bool      `json:"reused"`
}

// PickWayBack returns the way back for a click. It changes nothing.
func (s *Session) PickWayBack(ctx context.Context, request WayBackRequest) (PickedWayBack, error) {
	l, home, err := s.otherLevel(ctx, request.Module)
	if err != nil {
		return PickedWayBack{}, err
	}
	back, site, err := wayback.Pick(l, request.At, request.Trigger, home)
	switch {
	case errors.Is(err, wayback.ErrNoFloor):
		err = noPlace.New("", "a way back needs open floor in front of it, and there is none there")
	case err != nil:
		err = noPlace.Wrap("", err)
	}
	return PickedWayBack{back, rounded(site.Arrival), site.Door >= 0}, err
}

var noPlace = diag.Kind{
	ID: "no-place-for-way-back", Severity: diag.Error,
	Meaning: "The place that was picked on another module's plan cannot take a way back.",
	Remedy:  "Pick a wall with open floor in front of it, or a door that leads nowhere.",
}
