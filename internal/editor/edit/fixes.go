package edit

import (
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/rules"
)

// A Fix is the one edit that mends a finding.
type Fix struct {
	Label string  `json:"label"`
	Edit  Request `json:"edit"`
}

// fixes are by the id of the finding. Each returns nil where the way out is a
// matter of taste.
var fixes = map[string]func(*indoor.Layout, diag.Finding) *Fix{
	rules.NearMiss.ID: joinNearMiss,
	rules.Overlap.ID:  removeDouble,
	"stale-setting":   dropStaleSetting,
	"bad-module-id":   mendID,
	"entry-moved": func(*indoor.Layout, diag.Finding) *Fix {
		return &Fix{"Let the build choose", Request{RemoveMarker: &RemoveMarker{Index: entryIndex}}}
	},
	"unknown-sky": func(l *indoor.Layout, _ diag.Finding) *Fix {
		return changing(l, "Use no sky", func(s *Settings) { s.Skybox = "" })
	},
}

// FixFor returns the fix for a finding about a layout, or nil.
func FixFor(l *indoor.Layout, f diag.Finding) *Fix {
	if fix := fixes[f.ID]; fix != nil && exist(l, f.Rooms...) == nil {
		return fix(l, f)
	}
	return nil
}

func joinNearMiss(l *indoor.Layout, f diag.Finding) *Fix {
	for _, pair := range l.NearMisses {
		a, b := pair.A.Room.Index, pair.B.Room.Index
		if slices.Equal(f.Rooms, []int{a, b}) && f.At != nil && geom.Distance(*f.At, pair.B.Position) <= indoor.JoinDistance && !slices.Contains(l.Group(a), b) {
			return &Fix{"Join them", Request{Join: &Join{RefOf(pair.A), RefOf(pair.B)}}}
		}
	}
	return nil
}

// removeDouble mends a room that lies exactly on a copy of itself.
func removeDouble(l *indoor.Layout, f diag.Finding) *Fix {
	if len(f.Rooms) != 2 {
		return nil
	}
	a, b := l.Rooms[f.Rooms[0]], l.Rooms[f.Rooms[1]]
	extra := l.Map.Rooms[b.Index].Extra
	bare := extra.Entry == nil && len(extra.Doorways)+len(extra.Objects) == 0
	if !bare || a.Component != b.Component || a.Placement.Canonical() != b.Placement.Canonical() {
		return nil
	}
	return &Fix{"Delete the copy", Request{Remove: &Remove{[]int{b.Index}}}}
}

func dropStaleSetting(l *indoor.Layout, f diag.Finding) *Fix {
	if len(f.Rooms) != 1 {
		return nil
	}
	room := l.Rooms[f.Rooms[0]]
	for _, setting := range l.Map.Rooms[room.Index].Extra.Doorways {
		ref := DoorwayRef{room.Index, setting.Hook}
		switch d := room.Doorway(setting.Hook); {
		case d == nil && f.Subject == room.String():
			return &Fix{"Remove the setting", Request{Doorway: &SetDoorway{DoorwayRef: ref}}}
		case d != nil && f.Subject == d.String(): // at a joint, DoorOf leaves the exit out
			return &Fix{"Remove the exit", Request{Doorway: &SetDoorway{ref, DoorOf(l, d)}}}
		}
	}
	return nil
}

// changing returns the fix that changes the map's settings.
func changing(l *indoor.Layout, label string, change func(*Settings)) *Fix {
	settings := SettingsOf(l.Map)
	change(&settings)
	return &Fix{label, Request{Settings: &settings}}
}

func mendID(l *indoor.Layout, _ diag.Finding) *Fix {
	id := indoor.PlainID(l.Map.ID, UsualID)
	return changing(l, "Use "+id, func(s *Settings) { s.ID = id })
}

// UsualID is the id of a new map.
const UsualID = "myarea"
