package export

import (
	"archive/zip"
	"bufio"
	"cmp"
	"context"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/deflate"
	"github.com/kotorkit/kotorkit/internal/modfile"
	"github.com/kotorkit/kotorkit/res"
)

// A pack is a module with all that an installer does besides copying it.
type pack struct {
	name, title string
	identity    string // of its map, which may have none
	game        res.Game
	resources   *res.Set
	writeModule func(io.Writer) error
	// saveEdits keeps in a map's project what was taken from its module. It may be nil.
	saveEdits func(context.Context) error
	exits     []indoor.PlacedExit
	// extension, unless it is nil, is installed in place of the module's file.
	extension *patch
	// companions are the other modules of the same package, for which patches holds too.
	companions []*pack
	patches    []*patch
	// installation is the copy of the game that is at hand, or nil.
	installation *game.Installation
}

// dataFolder is where both patchers look, beside their own program.
const dataFolder = "tslpatchdata/"

const infoFile = "info.rtf"

func (p *pack) patchedModules() string {
	return moduleNames(p.patches, func(*patch) bool { return true })
}

func moduleNames(patches []*patch, keep func(*patch) bool) string {
	var names []string
	for _, other := range patches {
		if keep(other) {
			names = append(names, other.module)
		}
	}
	return strings.Join(names, ", ")
}

// addPatches works out all that the package changes in the player's modules.
func (p *pack) addPatches(ctx context.Context) (findings diag.List, err error) {
	for _, module := range p.modules() {
		if module.extension != nil {
			add(&p.patches, module.extension)
		}
	}
	for _, module := range p.modules() {
		findings.Add(p.addWaysBack(ctx, module)...)
	}
	for _, other := range p.patches {
		more, err := other.finish(cmp.Or(p.identity, p.name) + " " + other.module)
		if findings.Add(more...); err != nil {
			return findings, err
		}
	}
	return findings, nil
}

// A packedFile is one file of the zip.
type packedFile struct {
	path  string
	write func(io.Writer) error
}

func (p *pack) files() []packedFile {
	var files []packedFile
	put := func(path string, data res.Data) {
		add(&files, packedFile{path, func(w io.Writer) error {
			_, err := data.WriteTo(w)
			return err
		}})
	}
	notes := p.notes()
	put("README.txt", res.Memory(notes.text()))
	put(dataFolder+infoFile, res.Memory(notes.rtf()))
	setups := p.setups()
	for _, choice := range setups {
		put(dataFolder+choice.file, res.Memory(p.instructions(choice)))
	}
	if len(setups) > 1 {
		put(dataFolder+"namespaces.ini", res.Memory(namespaces(setups)))
	}
	for _, entry := range p.loadScreens() {
		put(dataFolder+entry.String(), entry)
	}
	for _, other := range p.patches {
		packed := other.packed(setups)
		for _, name := range slices.Sorted(maps.Keys(packed)) {
			put(dataFolder+name, packed[name])
		}
	}
	for _, module := range p.modules() {
		if module.extension == nil {
			add(&files, packedFile{dataFolder + module.name + ".mod", module.writeModule})
		}
	}
	return files
}

func (p *pack) loadScreens() []res.Entry {
	var screens []res.Entry
	for _, module := range p.modules() {
		screens = append(screens, modfile.LoadScreen(module.name, module.resources)...)
	}
	return res.NewSet(screens).Entries() // ids that start alike share one
}

func (p *pack) write(ctx context.Context, w io.Writer) error {
	buffered := bufio.NewWriterSize(w, 256<<10)
	archive := zip.NewWriter(buffered)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return deflate.NewWriter(w, deflate.Default), nil })
	for _, file := range p.files() {
		// A fixed date makes equal packages of equal modules.
		header := &zip.FileHeader{Name: file.path, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 12, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if err := file.write(stoppable{ctx, entry}); err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return buffered.Flush()
}

// A stoppable is a writer that fails once its context ends.
type stoppable struct {
	ctx context.Context
	w   io.Writer
}

func (s stoppable) Write(content []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.w.Write(content)
}
