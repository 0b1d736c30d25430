package session

import (
	"context"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/extract"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/generate"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/scene/draw"
	"github.com/kotorkit/kotorkit/scene/overlap"
)

// A library is the kits as they were read, with what tells whether they still are.
type library struct {
	kits     *kit.Library
	findings diag.List
	painter  *draw.Painter
	dirs     []string
	gameDir  string
	stamp    uint64
	// gameStamp is set once a module serves as a kit. Such a kit reads the
	// game's archives by offset, and so lasts only as long as they do.
	gameStamp atomic.Uint64
}

// stampOf sums up the names, sizes and times of the files in and below dirs.
func stampOf(dirs ...string) uint64 {
	const depth = 4 // kits/zip/kit/kit/textures
	hash := fnv.New64a()
	for _, dir := range dirs {
		// A kit may be named by its JSON, or by the folder beside that.
		stem := dir
		if strings.EqualFold(filepath.Ext(dir), ".json") {
			stem = dir[:len(dir)-len(".json")]
		}
		if info, err := os.Stat(stem + ".json"); err == nil {
			fmt.Fprintln(hash, info.Size(), info.ModTime().UnixNano())
		}
		fmt.Fprintln(hash, stampOfFolder(stem, depth))
	}
	return hash.Sum64()
}

// stampOfFolder takes subfolders on all cores: the kits of a whole game have
// tens of thousands of files.
func stampOfFolder(path string, depth int) uint64 {
	hash := fnv.New64a()
	var subfolders []string
	entries, _ := os.ReadDir(path) // what cannot be listed counts as empty
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && disk.MayBeLink(info.Mode()) {
			info, err = os.Stat(filepath.Join(path, entry.Name()))
		}
		switch {
		case err != nil || entry.Name()[0] == '.':
		case !info.IsDir():
			fmt.Fprintln(hash, entry.Name(), info.Size(), info.ModTime().UnixNano())
		case depth > 0:
			subfolders = append(subfolders, filepath.Join(path, entry.Name()))
		}
	}
	below, _ := parallel.Map(context.Background(), subfolders, func(subfolder string) (uint64, error) {
		return stampOfFolder(subfolder, depth-1), nil
	})
	fmt.Fprintln(hash, subfolders, below)
	return hash.Sum64()
}

func (l *library) isCurrent(dirs []string, gameDir string) bool {
	if l == nil || !slices.Equal(l.dirs, dirs) || l.stamp != stampOf(dirs...) {
		return false
	}
	used := l.gameStamp.Load()
	return gameDir == l.gameDir && (used == 0 || used == stampOf(gameDir))
}

// kitFolders returns the folders to look for kits in. s.mu is held.
func (s *Session) kitFolders() []string {
	named := s.options.Kits
	if len(named) == 0 {
		named = s.options.UsualKits(s.doc.Path())
	}
	var dirs []string
	named = slices.Concat(named, s.addedKits)
	if dir := s.newKitsFolder(); disk.IsDir(dir) {
		named = append(named, dir)
	}
	for _, dir := range named {
		if full, err := filepath.Abs(dir); err == nil && !slices.Contains(dirs, full) {
			dirs = append(dirs, full)
		}
	}
	return dirs
}

// refreshLibrary reads the kits again if they are not as they were, and reports
// whether it did. s.mu is held.
func (s *Session) refreshLibrary() bool {
	dirs := s.kitFolders()
	if s.library.isCurrent(dirs, s.gameDir) {
		return false
	}
	l := &library{dirs: dirs, gameDir: s.gameDir, stamp: stampOf(dirs...)}
	l.kits, l.findings = kit.Open(s.life, dirs...)
	if l.gameDir != "" {
		l.kits.Modules = extract.Modules(func() (*game.Installation, error) {
			l.gameStamp.CompareAndSwap(0, stampOf(l.gameDir))
			return game.Open(l.gameDir)
		})
	}
	l.painter = draw.NewPainter(nil, textureSide)
	s.stopLibrary()
	ctx, stop := context.WithCancel(s.life)
	s.library, s.stopLibrary = l, stop
	s.shapes.reset()
	s.inBackground(func() {
		view := s.libraryView(ctx, l)
		s.mu.Lock()
		if ctx.Err() == nil {
			s.feed.publish(libraryTopic, view)
		}
		s.mu.Unlock()
		s.letPageLoad(ctx)
		l.prepareFits(ctx)
	})
	return true
}

// prepareFits reads on one core what the first list of fitting rooms would
// otherwise have to wait for.
func (l *library) prepareFits(ctx context.Context) {
	components := 0
	for _, k := range l.kits.Kits() {
		if components += len(k.Components); components > generate.MaxStock {
			return
		}
		for _, c := range k.Components {
			if ctx.Err() != nil {
				return
			}
			_, _ = overlap.BodyOf(c) // whoever needs it hears of a fault
		}
	}
}

// inBackground starts work that Close waits for. s.mu is held.
func (s *Session) inBackground(work func()) {
	if s.life.Err() == nil {
		s.background.Go(work)
	}
}

// Refresh takes in what other programs have done to the kits. The page asks for
// it when a person comes back to it, and each job that writes does so first.
func (s *Session) Refresh(context.Context, rpc.None) (Edited, error) {
	s.mu.Lock()
	l, dirs, gameDir := s.library, s.kitFolders(), s.gameDir
	s.mu.Unlock()
	// A whole game's kits take a while to look through, and the person is already clicking.
	current := l.isCurrent(dirs, gameDir)
	s.mu.Lock()
	defer s.mu.Unlock()
	if current {
		s.publishWorkspace()
	} else {
		s.refresh()
	}
	return Edited{Document: s.sent}, nil
}

// refresh reads the kits again if need be, and tells the tabs. s.mu is held.
func (s *Session) refresh() {
	if s.refreshLibrary() {
		s.changed()
	}
	s.publishWorkspace()
}

// newKitsFolder returns where extracted kits go: in a folder of kits, never
// inside one kit that was named by its JSON or its own folder.
func (s *Session) newKitsFolder() string {
	for _, dir := range s.options.Kits {
		if !strings.EqualFold(filepath.Ext(dir), ".json") && !disk.Exists(filepath.Clean(dir)+".json") {
			return dir
		}
	}
	return s.folders.Kits()
}

// A LibraryView is what the palette shows.
type LibraryView struct {
	Kits []KitView `json:"kits"`
}

// A KitView is one kit.
type KitView struct {
	ID         string          `json:"id"`
	Name       string          `json:"name"`
	Components []ComponentView `json:"components"`
	Doors      []DoorView      `json:"doors"`
	Skies      []string        `json:"skies"`
}

// A ComponentView is one card of the palette.
type ComponentView struct {
	edit.ComponentRef
	Name     string     `json:"name"`
	Shape    int        `json:"shape"`
	Size     [2]float64 `json:"size"`
	Doorways int        `json:"doorways"`
	// Fault says why the component cannot be placed.
	Fault string `json:"fault,omitzero"`
}

// A DoorView is one kind of door.
type DoorView struct {
	Model  string  `json:"model"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

func (s *Session) libraryView(ctx context.Context, l *library) LibraryView {
	var view LibraryView
	for _, k := range l.kits.Kits() {
		kitView := KitView{ID: k.ID, Name: k.Name}
		// The only error is ctx's, and then nobody wants the view.
		kitView.Components, _ = parallel.Map(ctx, k.Components, func(c *kit.Component) (ComponentView, error) {
			return s.componentView(c), nil
		})
		for _, door := range k.Doors {
			kitView.Doors = append(kitView.Doors, DoorView{door.Extra.Model, door.Width, door.Height})
		}
		for _, sky := range k.Models(kit.Skyboxes) {
			kitView.Skies = append(kitView.Skies, sky.Name)
		}
		view.Kits = append(view.Kits, kitView)
	}
	return view
}

func (s *Session) componentView(c *kit.Component) ComponentView {
	view := ComponentView{ComponentRef: edit.RefTo(c), Name: c.Name, Shape: s.shapes.id(c)}
	shape, err := shapeOf(c)
	if err != nil {
		view.Fault = err.Error()
		return view
	}
	view.Size, view.Doorways = shape.Box[1].Sub(shape.Box[0]).Vec2(), len(shape.Doorways)
	return view
}
