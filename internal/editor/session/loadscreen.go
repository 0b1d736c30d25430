package session

import (
	"context"
	"path/filepath"

	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/editor/document"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

var pictureExtensions = []string{".png", ".jpg", ".jpeg", ".tga", ".tpc"}

// An Upload is a picture that a person has picked in the browser.
type Upload struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// KeepPicture puts a picture beside the map, for use as its load screen.
func (s *Session) KeepPicture(ctx context.Context, picture Upload) (rpc.None, error) {
	if !safefile.IsPortable(picture.Name) {
		return rpc.None{}, rpc.BadRequest.New(picture.Name, "this cannot be a file's name").WithRemedy("Rename the picture.")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return rpc.None{}, s.keep(ctx, picture)
}

// keep never replaces a different file. s.mu is held.
func (s *Session) keep(ctx context.Context, picture Upload) error {
	path, err := s.folders.Allow(filepath.Join(s.mapFolder(), picture.Name), pictureExtensions...)
	if err != nil {
		return err
	}
	if res.SameBytes(res.File(path), res.Memory(picture.Data)) {
		return nil
	}
	if disk.Exists(path) {
		return document.FileExists.New(path, "another picture has this name").WithRemedy("Rename one of the two.")
	}
	return safefile.WriteData(ctx, path, res.Memory(picture.Data))
}

// carryLoadScreen copies the load screen after a map that was saved in another
// folder, since the map names it by its path from there. s.mu is held.
func (s *Session) carryLoadScreen(ctx context.Context, from string) error {
	name := s.doc.Map().Settings.LoadScreen
	if name == "" || from == s.mapFolder() {
		return nil
	}
	path, err := s.folders.Allow(filepath.Join(from, name), pictureExtensions...)
	if err != nil {
		return err
	}
	data, err := res.File(path).Bytes()
	if err != nil {
		return err
	}
	return s.keep(ctx, Upload{name, data})
}
