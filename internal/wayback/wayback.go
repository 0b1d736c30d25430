// Package wayback finds where in another module an exit's way back stands: on its
// floor, or in a door that it has already. The editor's picker and the installer
// package both ask here.
package wayback

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/floor"
	"github.com/kotorkit/kotorkit/internal/level"
)

// The measures of a way back, in metres.
const (
	TriggerWidth = 3.0
	TriggerDepth = 1.5
	// LeastDistance keeps a player who arrives from stepping straight back.
	LeastDistance = TriggerDepth/2 + 0.5
	// arrivalDistance is how far in front of it a player arrives, where there is room.
	arrivalDistance = 2.5
	// heightSlack is how far above or below the floor its spot may be given.
	heightSlack = 2.0
	// doorReach is how near a door it takes that door over, since a second one would stand in it.
	doorReach = 1.5
)

// ErrNoFloor is for a way back that nobody could walk up to.
var ErrNoFloor = errors.New("there is no floor in front of it")

// A Site is where a way back stands.
type Site struct {
	geom.Pose
	// Arrival is the place on the floor in front of it.
	Arrival geom.Vec3
	// Door is the index of the level's door that becomes the way back, or -1.
	Door int
}

// Find returns the site in l of a way back to the module home.
func Find(l *level.Level, back indoor.WayBack, home string) (Site, error) {
	site := Site{Pose: back.Spot, Door: -1}
	if !back.Trigger {
		site.Door = nearestDoor(l, home, func(door geom.Vec3) float64 {
			if math.Abs(door[2]-back.Position[2]) > heightSlack {
				return math.Inf(1)
			}
			return geom.Flat(door.Sub(back.Position)).Len()
		})
	}
	if site.Door >= 0 {
		if use := UseOf(l, &l.Doors[site.Door], home); use != "" {
			return site, fmt.Errorf("the door there %s", use)
		}
	}
	if !site.findArrival(l) {
		return site, ErrNoFloor
	}
	return site, nil
}

// nearestDoor passes over a door that home's own package has added, which the
// games of other players do not have.
func nearestDoor(l *level.Level, home string, distance func(geom.Vec3) float64) int {
	nearest, least := -1, doorReach
	for i, door := range l.Doors {
		added := door.Exit != nil && door.Exit.Module == home && door.Tag == door.Template
		if d := distance(door.Position); d < least && !added {
			nearest, least = i, d
		}
	}
	return nearest
}

// UseOf says what a door is needed for, or nothing if it may become a way back to home.
func UseOf(l *level.Level, door *level.Door, home string) string {
	link, linked := door.Entry.Link()
	switch {
	case linked && link.Module == home:
		return ""
	case linked && link.Module != "":
		return "leads to " + link.Module
	case linked || !door.Static && len(sidesWithFloor(l, door.Pose)) == 2:
		return "leads on within its module"
	}
	return ""
}

// sidesWithFloor returns those of the two ways to face from a door that have floor ahead.
func sidesWithFloor(l *level.Level, door geom.Pose) []float64 {
	return slices.DeleteFunc([]float64{geom.Wrap(door.Facing), geom.Wrap(door.Facing + 180)}, func(facing float64) bool {
		spot, ok := l.Floor.Under(door.Position.Add(geom.Toward(facing).Mul(LeastDistance)))
		return !ok || math.Abs(spot.At[2]-door.Position[2]) > heightSlack
	})
}

// findArrival also lowers or raises the site to the floor.
func (s *Site) findArrival(l *level.Level) bool {
	ahead := geom.Toward(s.Facing)
	if l.Floors() == 0 { // no walkmesh can be read, so the spot is taken on trust
		s.Arrival = s.Position.Add(ahead.Mul(arrivalDistance))
		return true
	}
	// A door stands against a wall, so its own spot may be just off the floor.
	for distance := 0.0; distance < LeastDistance; distance += floor.Radius {
		first, ok := l.Floor.Under(s.Position.Add(ahead.Mul(distance)))
		if !ok || math.Abs(first.At[2]-s.Position[2]) > heightSlack {
			continue
		}
		last := l.Floor.Step(first, ahead.Mul(arrivalDistance-distance), floor.Radius)
		if last.At.Sub(s.Position).Dot(ahead) >= LeastDistance {
			s.Position[2], s.Arrival = first.At[2], last.At
			return true
		}
	}
	return false
}

// IsInstalled reports whether l has the way back that leads to an exit of home.
func IsInstalled(l *level.Level, home string, exit indoor.PlacedExit) bool {
	for _, o := range l.Files.GIT.All() {
		if link, ok := o.Link(); ok && link.Module == home && link.Tag == exit.Arrival {
			return true
		}
	}
	return false
}
