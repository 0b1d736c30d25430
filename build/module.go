package build

import (
	"context"
	"io"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/engine"
	"github.com/kotorkit/kotorkit/internal/level"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/res"
)

// A Module is a built module that is not yet a file. Models are made, and
// textures read from their kits, only as they are asked for.
type Module struct {
	Name   string // of its file, and for warp
	Area   string
	Target res.Game
	Layout *indoor.Layout
	// Shift is what was added to the map's X and Y, to keep the area off ground on
	// which the game's path search crashes. Findings stay in the map's coordinates.
	Shift geom.Vec2
	Cost  Cost

	file  *modfile.Module
	files *modfile.Job
	level *level.Level
	// rows has an extension's row for each of level, where they differ.
	rows     []int
	deferred []res.Data // of files, which are made when they are first needed
}

// A Cost is what the game holds in memory of a module.
type Cost = engine.Cost

// Resources returns what the game reads of the module.
func (m *Module) Resources() *res.Set { return m.file.Resources() }

// Write writes the .mod file to w, with the module's map and a record of its
// content. It is quickest if w can seek.
func (m *Module) Write(ctx context.Context, w io.Writer, progress diag.Progress) error {
	return m.file.Write(ctx, w, progress)
}

// SaveEdits keeps in the map's project the edits that the module has from copies
// of it that other tools changed, as [Build] does.
func (m *Module) SaveEdits(ctx context.Context) error {
	_, err := m.files.Save(ctx, m.file)
	return err
}

// Changes are how an extension differs from the module that it extends.
type Changes struct {
	// Original is that module, with the whole look-up order.
	Original res.Source
	// Files are the resources that it lacks, or has otherwise.
	Files []res.Entry
	// Shadows are the files of the game's Override that would beat some of those.
	Shadows []res.Entry
}

// Changes returns nil unless the module's map extends another.
func (m *Module) Changes() *Changes {
	if m.file.Original == nil {
		return nil
	}
	changes := &Changes{Original: m.file.Original, Files: m.file.Changes()}
	for _, shadow := range m.file.Shadows() {
		changes.Shadows = append(changes.Shadows, shadow.Entry)
	}
	return changes
}
