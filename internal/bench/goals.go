package main

import (
	"fmt"
	"slices"
	"time"
)

const (
	extractGoal = 100 // times faster than PyKotor
	buildGoal   = 200
	// A job may miss those by coming this near to its floor, if the floor itself
	// is too slow for them.
	nearFloor = 2

	floorGoal   = 3    // times the floor, for a job that writes much
	muchOutput  = 20e6 // bytes
	rebuildGoal = 1.3  // times the floor, for the editor after one change
	growthGoal  = 12   // times as long, for ten times the rooms
	memoryGoal  = 500e6
)

func ratio(a, b time.Duration) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}

// growth returns how much longer r took than its smaller job, or zero.
func (r result) growth(all []result) float64 {
	i := slices.IndexFunc(all, func(other result) bool { return other.name == r.name && other.input == r.smaller })
	if i < 0 {
		return 0
	}
	return ratio(r.routes[commandRoute].median().Wall, all[i].routes[commandRoute].median().Wall)
}

// converts reports whether the job's time goes into working out its bytes, so
// that the floor is no goal for it.
func (j job) converts() bool {
	return slices.Contains([]string{"build --compress", "export .zip", "export .zip --compress", "export .glb"}, j.name)
}

// missed returns the goals of which the command falls short.
func (r result) missed(all []result) []string {
	ours, floor, peer := r.routes[commandRoute].median(), r.floor.median().Wall, r.peer.median().Wall
	var missed []string
	note := func(short bool, format string, goal any) {
		if short {
			missed = append(missed, fmt.Sprintf(format, goal))
		}
	}
	excused := ratio(peer, floor) < r.peerGoal && ratio(ours.Wall, floor) <= nearFloor
	note(peer > 0 && ratio(peer, ours.Wall) < r.peerGoal && !excused, "%v× PyKotor", r.peerGoal)
	note(r.output.bytes > muchOutput && !r.converts() && ratio(ours.Wall, floor) > floorGoal, "%v× floor", floorGoal)
	note(r.name == "build again" && ratio(r.routes[editorRoute].median().Wall, floor) > rebuildGoal, "%v× floor in the editor", rebuildGoal)
	note(r.wallGoal > 0 && ours.Wall > r.wallGoal, "%v", r.wallGoal)
	note(r.slowestGoal > 0 && r.routes[commandRoute].slowest() > r.slowestGoal, "%v at worst", r.slowestGoal)
	note(r.peakGoal > 0 && ours.Peak > r.peakGoal, "%v MB", r.peakGoal/1e6)
	note(r.growth(all) > growthGoal, "%v× growth", growthGoal)
	return missed
}
