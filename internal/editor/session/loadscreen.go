package session

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/assets"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/editor/edit"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

var imageExtensions = []string{".png", ".jpg", ".jpeg", ".tga", ".tpc", ".dds"}

// An Upload is a file that a person has picked in the browser.
type Upload struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// SetLoadScreen puts an image beside the map and makes it the load screen, as one step.
func (s *Session) SetLoadScreen(ctx context.Context, image Upload) (Edited, error) {
	if !safefile.IsPortable(image.Name) {
		return Edited{}, rpc.BadRequest.New(image.Name, "this cannot be a file's name").WithRemedy("Rename the image.")
	}
	if _, err := assets.DecodeLoadScreen(image.Name, image.Data); err != nil {
		return Edited{}, notAnImage.Wrap(image.Name, err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	name, err := s.putBeside(ctx, s.mapFolder(), image)
	if err != nil {
		return Edited{}, err
	}
	m := s.doc.Map().Clone()
	m.Settings.LoadScreen = name
	return s.commit(edit.Outcome{Name: "Change load screen", Map: m})
}

// putBeside writes an image into a map's folder, and returns its name there. It
// replaces no other file, which undo or another map may still need.
func (s *Session) putBeside(ctx context.Context, folder string, image Upload) (string, error) {
	extension := filepath.Ext(image.Name)
	for n, name := 2, image.Name; ; n++ {
		path, err := s.folders.Allow(filepath.Join(folder, name), imageExtensions...)
		switch {
		case err != nil:
			return "", err
		case !disk.Exists(path):
			return name, safefile.WriteData(ctx, path, res.Memory(image.Data))
		case res.SameBytes(res.File(path), res.Memory(image.Data)):
			return name, nil
		}
		name = fmt.Sprintf("%s_%d%s", strings.TrimSuffix(image.Name, extension), n, extension)
	}
}

// copyLoadScreen copies the load screen after a map that is saved in another
// folder, since the map names it by its path from there. s.mu is held.
func (s *Session) copyLoadScreen(ctx context.Context, to string) error {
	m := s.doc.Map().Clone()
	name := m.Settings.LoadScreen
	path, err := s.folders.Allow(filepath.Join(s.mapFolder(), name), imageExtensions...)
	if name == "" || to == s.mapFolder() || err != nil || !disk.Exists(path) {
		return nil //nolint:nilerr // one that is missing is among the problems
	}
	data, err := res.File(path).Bytes()
	if err == nil {
		m.Settings.LoadScreen, err = s.putBeside(ctx, to, Upload{name, data})
	}
	if err != nil {
		return err
	}
	return s.doc.Apply("Rename load screen", m)
}

var notAnImage = diag.Kind{
	ID: "not-an-image", Severity: diag.Error,
	Meaning: "A file that was chosen in the editor as the load screen cannot be read as an image.",
	Remedy:  "Choose a PNG, JPEG, TGA, TPC or DDS file.",
}
