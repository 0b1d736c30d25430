package cli

import (
	"cmp"
	"context"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/generate"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/modfile"
)

// mapFiles are the files of a command that reads or changes a map.
type mapFiles struct {
	input  string // empty for a new map
	output string // empty to change the input
	kits   []string
}

func (f *mapFiles) flags(command *cobra.Command, outputUsage string) {
	command.Flags().StringVarP(&f.output, "output", "o", "", outputUsage)
	kitsFlag(command, &f.kits)
}

// openLayout returns the layout of the input, or of a new map named after the output.
func (a *app) openLayout(ctx context.Context, files mapFiles) (*indoor.Layout, diag.List, error) {
	if files.input == "" {
		kits, findings := a.library(ctx, files.kits, files.output, 0)
		return &indoor.Layout{Map: mapNamedAfter(files.output), Kits: kits}, findings, nil
	}
	m, kits, findings, err := a.openMap(ctx, files.input, files.kits, 0)
	if err != nil {
		return nil, nil, err
	}
	// New rooms could not keep clear of one that cannot be read.
	layout, more, err := indoor.Resolve(ctx, m, kits)
	return layout, append(findings, more...), cmp.Or(err, more.Err())
}

func mapNamedAfter(path string) *indoor.Map {
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	return indoor.New(indoor.PlainID(stem, "generated"), stem)
}

// save writes a new map, and keeps the file that it replaces.
func (f *mapFiles) save(ctx context.Context, made *generate.Result, loops int) (saved savedMap, findings diag.List, err error) {
	path := cmp.Or(f.output, f.input)
	saved = savedMap{Map: path, ID: made.Map.ID, Rooms: len(made.Map.Rooms), Added: len(made.Added), Loops: loops, Connectors: made.Connectors}
	if saved.Added > 0 || path != f.input {
		saved.Backup, findings, err = modfile.ReplaceMap(ctx, made.Map, path)
	}
	return saved, findings, err
}

type savedMap struct {
	Map        string `json:"map"`
	ID         string `json:"id"`
	Rooms      int    `json:"rooms"`
	Added      int    `json:"added"`
	Loops      int    `json:"loops,omitzero"`
	Connectors int    `json:"connectors"`
	Backup     string `json:"backup,omitzero"`
}

func (m savedMap) print(out *printer) {
	contents := diag.Plural(m.Rooms, "room")
	if m.Added < m.Rooms {
		contents += ", " + strconv.Itoa(m.Added) + " of them new"
	}
	if m.Loops > 0 {
		contents += ", " + diag.Plural(m.Loops, "loop")
	}
	if m.Connectors > 0 {
		contents += ", " + diag.Plural(m.Connectors, "generated connector")
	}
	out.line("%s has %s.", m.Map, contents)
	printBackup(out, m.Backup)
	out.line("Look at it with `kotorkit edit`, or build it with `kotorkit build`.")
}

// printBackup tells where the map that was replaced is kept, if there was one.
func printBackup(out *printer, path string) {
	if path != "" {
		out.line("The file that was there is now %s.", path)
	}
}
