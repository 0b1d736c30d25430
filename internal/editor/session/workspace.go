package session

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/editor/document"
	"github.com/kotorkit/kotorkit/internal/editor/folders"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/kit"
)

// A WorkspaceView is what surrounds the open map.
type WorkspaceView struct {
	Game       string            `json:"game"` // its folder, or empty
	KitFolders []KitFolder       `json:"kitFolders"`
	Recent     []folders.Entry   `json:"recent"`
	Orphans    []document.Orphan `json:"orphans"`
	Languages  []Choice          `json:"languages"`
}

// A KitFolder is a folder that kits are read from.
type KitFolder struct {
	Path string `json:"path"`
	// Added tells one that was chosen in the page, and can be taken away there.
	Added bool `json:"added"`
}

// A Choice is a number of the game's with a name for people.
type Choice struct {
	Value int    `json:"value"`
	Label string `json:"label"`
}

// publishWorkspace tells the tabs. s.mu is held.
func (s *Session) publishWorkspace() {
	view := WorkspaceView{Game: s.gameDir, Orphans: s.drafts.Orphans()}
	for _, dir := range s.library.dirs {
		view.KitFolders = append(view.KitFolders, KitFolder{dir, slices.Contains(s.addedKits, dir)})
	}
	for _, path := range s.folders.Choices().Recent {
		if disk.Exists(path) {
			view.Recent = append(view.Recent, folders.Entry{Name: filepath.Base(path), Path: path})
		}
	}
	for _, language := range tlk.Languages() {
		view.Languages = append(view.Languages, Choice{2 * int(language), language.String()})
	}
	s.feed.publish(workspaceTopic, view)
}

// A PathRequest names a file or a folder.
type PathRequest struct {
	Path string `json:"path"`
}

// A BrowseRequest asks for the folders in Path, and its files of some kinds.
type BrowseRequest struct {
	Path       string   `json:"path"`
	Extensions []string `json:"extensions"`
}

// Browse lists names for the page's file window.
func (s *Session) Browse(_ context.Context, request BrowseRequest) (folders.Listing, error) {
	known := slices.Concat([]string{mapExt}, moduleExtensions, exportExtensions)
	wanted := slices.DeleteFunc(request.Extensions, func(ext string) bool { return !slices.Contains(known, ext) })
	return s.folders.Browse(request.Path, wanted)
}

// A ChoiceRequest is a folder that a person has picked in the file window, and
// perhaps the name of a file in it.
type ChoiceRequest struct {
	Folder string `json:"folder"`
	Name   string `json:"name"`
}

// ChooseFolder adds a folder to those that may be read and written, and returns
// the path of the file that was named in it.
func (s *Session) ChooseFolder(_ context.Context, request ChoiceRequest) (string, error) {
	if !filepath.IsAbs(request.Folder) || !disk.IsDir(request.Folder) {
		return "", rpc.BadRequest.New(request.Folder, "this is not a folder").WithRemedy("Choose a folder that exists.")
	}
	s.folders.Choose(request.Folder)
	return filepath.Join(request.Folder, request.Name), nil
}

// MakeFolder adds a folder to the one that the file window shows, and returns its path.
func (s *Session) MakeFolder(ctx context.Context, request ChoiceRequest) (string, error) {
	if _, err := s.ChooseFolder(ctx, request); err != nil {
		return "", err
	}
	return s.folders.Make(request.Folder, request.Name)
}

func locateGame(path string) (string, error) {
	dir, err := game.Locate(path)
	if err != nil {
		return "", err
	}
	return filepath.Abs(dir)
}

// Game opens the chosen game as it is on disk now, or returns nil if there is
// none. Open it anew for each job: an installation does not see later changes.
func (s *Session) Game() (*game.Installation, error) {
	s.mu.Lock()
	dir := s.gameDir
	s.mu.Unlock()
	return openGame(dir)
}

func openGame(dir string) (*game.Installation, error) {
	if dir == "" {
		return nil, nil
	}
	return game.Open(dir)
}

// CodePage returns the one that is set for the chosen game, or 0 for its language's usual one.
func (s *Session) CodePage(context.Context, rpc.None) (int, error) {
	inst, err := s.Game()
	return inst.Locale().CodePage, err
}

// SetCodePage is [game.Installation.SetCodePage] for the chosen game.
func (s *Session) SetCodePage(ctx context.Context, codePage int) (rpc.None, error) {
	_, _, end := s.beginOutput()
	defer end()
	inst, err := s.Game()
	if inst == nil {
		return rpc.None{}, cmp.Or(err, error(noGame))
	}
	return rpc.None{}, inst.SetCodePage(ctx, codePage)
}

// ChooseGame makes a folder the game to take modules from and to install in.
func (s *Session) ChooseGame(ctx context.Context, request PathRequest) (rpc.None, error) {
	dir, err := locateGame(request.Path)
	if err != nil {
		return rpc.None{}, game.NotAGame.New(request.Path, "this folder does not hold the game").
			WithRemedy("Choose the folder that has swkotor.exe or swkotor2.exe, and chitin.key.")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.gameDir = dir
	s.keepError(s.folders.Remember(ctx, func(c *folders.Choices) { c.Game = dir }))
	s.refresh()
	return rpc.None{}, nil
}

// AddKitFolder reads kits from one more folder, in this run and in later ones.
func (s *Session) AddKitFolder(ctx context.Context, request PathRequest) (rpc.None, error) {
	dir, err := filepath.Abs(request.Path)
	if err != nil {
		return rpc.None{}, err
	}
	if found, findings := kit.Open(ctx, dir); len(found.Kits()) == 0 {
		if err := findings.Err(); err != nil {
			return rpc.None{}, err
		}
		return rpc.None{}, kit.UnknownKit.New(dir, "there is no kit in this folder").
			WithRemedy("Choose a folder that has a kit's .json file beside the folder of its rooms.")
	}
	return s.changeKitFolders(ctx, func(dirs []string) []string { return append(without(dirs, dir), dir) })
}

// RemoveKitFolder undoes AddKitFolder. It deletes nothing.
func (s *Session) RemoveKitFolder(ctx context.Context, request PathRequest) (rpc.None, error) {
	return s.changeKitFolders(ctx, func(dirs []string) []string { return without(dirs, request.Path) })
}

func without(dirs []string, dir string) []string {
	return slices.DeleteFunc(slices.Clone(dirs), func(other string) bool { return other == dir })
}

func (s *Session) changeKitFolders(ctx context.Context, change func([]string) []string) (rpc.None, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.addedKits = change(s.addedKits)
	s.keepError(s.folders.Remember(ctx, func(c *folders.Choices) { c.Kits = change(c.Kits) }))
	s.refresh()
	return rpc.None{}, nil
}
