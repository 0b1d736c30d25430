package main

import (
	"path/filepath"
	"slices"
	"strconv"
)

// The routes by which a task can be run.
const (
	commandRoute = "command"
	libraryRoute = "library"
	editorRoute  = "editor"
)

var routeNames = []string{commandRoute, libraryRoute, editorRoute}

// A task says what one run is to do, whatever its route.
type task struct {
	Verb    string // one of kotorkit's commands
	Subject string // a module's name, a map's path or a resource; for extract, "" is all modules
	Game    string
	Kits    string // their folder
	Out     string // the folder for all that it writes

	Again    bool   // it replaces the output of an earlier run
	Compress bool   // for build and export
	Format   string // for export
	// Args are further arguments, which only the command takes.
	Args []string

	// For generate.
	KitIDs       []string
	Rooms, Loops int
	Seed         uint64
}

func (t task) goes(route string) bool {
	switch {
	case route != commandRoute && t.Args != nil:
		return false
	case route == libraryRoute:
		return !slices.Contains([]string{"edit", "bake", "add"}, t.Verb)
	case route == editorRoute:
		return slices.Contains([]string{"import", "build", "generate", "export"}, t.Verb) || t.Verb == "extract" && t.Subject != ""
	}
	return true
}

func (t task) writes() bool {
	return !slices.Contains([]string{"which", "kits", "check", "edit", "fix"}, t.Verb)
}

func (t task) onMap() bool { return filepath.Ext(t.Subject) == ".indoor" }

func (t task) outKits() string { return filepath.Join(t.Out, "kits") }

func (t task) outMap() string { return filepath.Join(t.Out, "map.indoor") }

func (t task) outExport() string { return filepath.Join(t.Out, "export."+t.Format) }

// args returns the task's command line.
func (t task) args() []string {
	args := []string{t.Verb, "--game", t.Game}
	if t.Verb == "bake" {
		t.Subject = t.outMap()
	}
	if t.Subject != "" {
		args = append(args, t.Subject)
	}
	args = append(args, t.Args...)
	if t.Kits != "" {
		args = append(args, "--kits", t.Kits)
	}
	if t.Compress {
		args = append(args, "--compress")
	}
	switch t.Verb {
	case "extract":
		return append(args, "-o", t.outKits(), "--all="+strconv.FormatBool(t.Subject == ""))
	case "fix":
		return append(args, "--dry-run")
	case "add":
		return append(args, "--kit", "added", "-o", t.outKits())
	case "import", "cut", "room":
		return append(args, "-o", t.outMap())
	case "build":
		return append(args, "-o", t.Out)
	case "export":
		return append(args, "-o", t.outExport())
	case "edit":
		return append(args, "--no-browser", "--port", "0")
	case "generate":
		for _, id := range t.KitIDs {
			args = append(args, "--kit", id)
		}
		return append(args, "-o", t.outMap(), "--rooms", strconv.Itoa(t.Rooms), "--loops", strconv.Itoa(t.Loops), "--seed", strconv.FormatUint(t.Seed, 10))
	}
	return args
}
