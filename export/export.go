// Package export takes a map, a module, a kit or one of its components to other
// programs: as a model for Blender and other engines, as a picture, or as a
// package for the games' mod installers.
package export

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

// A Format is a kind of file to export to. It is the file's extension, without the dot.
type Format string

// The formats.
const (
	GLB Format = "glb" // binary glTF
	PNG Format = "png" // a floor plan, or a kit's contact sheet
	ZIP Format = "zip" // a package for HoloPatcher and TSLPatcher
)

// FormatOf returns the format that a file's name calls for.
func FormatOf(path string) (Format, error) {
	switch format := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))); format {
	case GLB, PNG, ZIP:
		return format, nil
	}
	return "", unknownFormat.New(path, "the name does not tell what to export")
}

// Options are the choices of an export. The zero value works.
type Options struct {
	// Game has the models of doors and placeables, the textures that kits leave
	// to it, and the modules that ways back go into. It may be nil.
	Game *game.Installation
	// Size is the longer side of a plan, or the width of a contact sheet, in
	// pixels and without margins. Zero suits it to what is shown.
	Size int
	// Target, Slim and Compress are those of build.Options, for the package of
	// a map.
	Target         res.Game
	Slim, Compress bool
	// DryRun makes [Write] find what is wrong with a package, and write nothing.
	DryRun   bool
	Progress diag.Progress
}

// source returns the game as a source, which is nil without one.
func (o Options) source() res.Source {
	if o.Game == nil {
		return nil
	}
	return o.Game
}

// A Subject is something to export. [Map], [Module], [Component] and [Kit] make one.
type Subject interface {
	// labelledScene returns what a model or a plan shows.
	labelledScene(ctx context.Context, options Options) (*labelledScene, diag.List, error)
	// pack returns what an installer installs.
	pack(ctx context.Context, options Options) (*pack, diag.List, error)
}

// Write exports to w. A fault in the subject is found before the first byte is
// written, and the same subject always gives the same bytes.
func Write(ctx context.Context, w io.Writer, subject Subject, format Format, options Options) (diag.List, error) {
	findings, err := write(ctx, w, subject, format, options)
	return findings.Sorted(), err
}

// Save exports to the file at path, in the format that its name calls for. A
// failure or a dry run leaves an old file as it was.
func Save(ctx context.Context, path string, subject Subject, options Options) (findings diag.List, err error) {
	format, err := FormatOf(path)
	if err != nil {
		return nil, err
	}
	if options.DryRun {
		return Write(ctx, io.Discard, subject, format, options)
	}
	err = safefile.Write(ctx, path, func(file *os.File) (err error) {
		findings, err = Write(ctx, file, subject, format, options)
		return err
	})
	return findings, err
}

func write(ctx context.Context, w io.Writer, subject Subject, format Format, options Options) (diag.List, error) {
	if size := options.Size; size != 0 && (size < MinSize || size > MaxSize) {
		return nil, badSize.New("", "a picture can have %d to %d pixels a side, not %d", MinSize, MaxSize, size)
	}
	show := writeGLB
	switch format {
	case GLB:
	case PNG:
		if whole, ok := subject.(kitSubject); ok {
			return writeSheet(ctx, w, whole.Kit, options)
		}
		show = writePlan
	case ZIP:
		return writePackage(ctx, w, subject, options)
	default:
		return nil, unknownFormat.New(string(format), "there is no such format")
	}
	labelled, findings, err := subject.labelledScene(ctx, options)
	if err != nil {
		return findings, err
	}
	more, err := show(ctx, w, labelled, options)
	return append(findings, more...), err
}

func writePackage(ctx context.Context, w io.Writer, subject Subject, options Options) (diag.List, error) {
	p, findings, err := subject.pack(ctx, options)
	if err != nil {
		return findings, err
	}
	more, err := p.addPatches(ctx)
	if findings.Add(more...); err != nil {
		return findings, err
	}
	for _, module := range p.modules() {
		findings.Add(module.checkLoadScreen()...)
	}
	err = findings.Err()
	for _, module := range p.modules() {
		if err == nil && module.saveEdits != nil && !options.DryRun {
			err = module.saveEdits(ctx)
		}
	}
	if err != nil || options.DryRun {
		return findings, err
	}
	return append(findings, p.hiddenWaysBack()...), p.write(ctx, w)
}
