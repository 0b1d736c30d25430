package build_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kotorkit/kotorkit/build"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/kit"
)

// fuzzedMap has a setting of each kind.
func fuzzedMap(k *kit.Kit) *indoor.Map {
	m := indoor.New("base", "The Base")
	m.Add(k.Components[0], geom.Placement{})
	m.Add(k.Components[0], geom.Placement{Position: geom.Vec3{4, 12, 0}, FlipX: true})
	m.Settings.Fog = &gamefile.Fog{Near: 1, Far: 50}
	m.SetEntry(0, indoor.Spot{Position: geom.Vec3{2, 2, 0}})
	m.AddObject(0, indoor.Object{Kind: "waypoint", Note: "Here", Pose: indoor.Spot{Position: geom.Vec3{2, 3, 0}}})
	m.Rooms[0].SetDoorway(indoor.DoorwaySetting{Hook: 0, Locked: true, Door: &indoor.DoorRef{Kit: k.ID}})
	m.Rooms[0].SetDoorway(indoor.DoorwaySetting{Hook: 1, Exit: &indoor.Exit{Module: "other", Waypoint: "in"}})
	return m
}

// buildOrNot expects a build to write a module that can be read, or to write nothing.
func buildOrNot(t *testing.T, options build.Options) {
	before := len(must(os.ReadDir(options.Output)))
	result, _, err := build.Build(t.Context(), options)
	if err == nil {
		open(t, result.Path)
	} else if after := must(os.ReadDir(options.Output)); len(after) != before {
		t.Fatalf("%v, and left %v", err, after)
	}
}

func FuzzMap(f *testing.F) {
	k := newKit("one", 100)
	kits := kit.NewLibrary(k)
	f.Add(must(fuzzedMap(k).Encode()))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := indoor.Decode("", data); err == nil {
			buildOrNot(t, build.Options{Map: m, Kits: kits, Output: t.TempDir()})
		}
	})
}

// FuzzKit builds from a kit with one file replaced.
func FuzzKit(f *testing.F) {
	type place struct {
		folder kit.Folder
		name   string
	}
	var places []place
	for _, folder := range []kit.Folder{kit.Root, kit.Textures, kit.Lightmaps} {
		for _, file := range newKit("one", 100).Files(folder) {
			f.Add(uint(len(places)), must(file.Bytes()))
			places = append(places, place{folder, file.Name})
		}
	}
	f.Fuzz(func(t *testing.T, which uint, data []byte) {
		k, at := newKit("one", 100), places[which%uint(len(places))]
		k.Put(at.folder, at.name, entry(at.name, data).Data)
		buildOrNot(t, build.Options{Map: fuzzedMap(k), Kits: kit.NewLibrary(k), Output: t.TempDir()})
	})
}

// FuzzRebuild builds over a module with one resource replaced.
func FuzzRebuild(f *testing.F) {
	k := newKit("one", 100)
	options := build.Options{Map: fuzzedMap(k), Kits: kit.NewLibrary(k), Output: f.TempDir()}
	entries := must(erf.Open(mustBuild(f, options).Path)).Entries()
	for i, e := range entries {
		if content := must(e.Bytes()); len(content) < 1<<16 {
			f.Add(uint(i), content)
		}
	}
	f.Fuzz(func(t *testing.T, which uint, data []byte) {
		options, changed := options, slices.Clone(entries)
		at := &changed[which%uint(len(changed))]
		*at, options.Output = entry(at.String(), data), t.TempDir()
		writeArchive(t, filepath.Join(options.Output, "base.mod"), erf.MOD, changed)
		buildOrNot(t, options)
	})
}
