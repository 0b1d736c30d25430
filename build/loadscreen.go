package build

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math/bits"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/image/draw"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/assets"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/format/bitmap"
	"github.com/kotorkit/kotorkit/internal/format/tga"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/res"
)

const (
	// loadScreenSide is the size of the sequel's own load screens. The games
	// stretch them to the screen.
	loadScreenSide = 1024
	// maxLoadScreenSize is above any screenshot's.
	maxLoadScreenSize = 80 << 20
)

// LoadScreenName returns the name of a module's load screen, cut as the engine
// cuts it.
func LoadScreenName(module string) string {
	return gamefile.LoadScreenName(module)
}

// loadScreen returns the map's load screen as the game needs it, if it has one.
func loadScreen(m *indoor.Map, module string) ([]res.Entry, error) {
	file := m.Settings.LoadScreen
	if file == "" {
		return nil, nil
	}
	target := diag.Target{Kind: diag.MapTarget, Key: "load_screen"}
	content, err := readBeside(m.Path, file)
	if err != nil {
		return nil, badLoadScreen.Wrap(file, err).On(target)
	}
	picture, err := assets.DecodeLoadScreen(file, content)
	if err != nil {
		return nil, badLoadScreen.Wrap(file, err).On(target)
	}
	if size := picture.Bounds().Size(); !isTextureSide(size.X) || !isTextureSide(size.Y) {
		scaled := image.NewRGBA(image.Rect(0, 0, loadScreenSide, loadScreenSide))
		draw.BiLinear.Scale(scaled, scaled.Rect, picture, picture.Bounds(), draw.Src, nil)
		picture = scaled
	}
	return []res.Entry{newEntry(LoadScreenName(module), res.TGA, res.Memory(tga.Encode(bitmap.From(picture))))}, nil
}

func isTextureSide(side int) bool { return bits.OnesCount(uint(side)) == 1 && side <= 2*loadScreenSide }

// readBeside reads a file by its path from the map's folder, in any letter
// case. Maps come from strangers, so neither ".." nor a link leads out of it.
func readBeside(mapPath, file string) ([]byte, error) {
	file = path.Clean(strings.ReplaceAll(file, `\`, "/"))
	if !fs.ValidPath(file) || strings.Contains(file, ":") {
		return nil, errors.New("it is not inside the map's folder")
	}
	if mapPath == "" {
		return nil, errors.New("the map has no folder until it is saved")
	}
	root, err := os.OpenRoot(filepath.Dir(mapPath))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	file = spelledOnDisk(root.FS(), file)
	info, err := root.Stat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("the map's folder has no such file")
	case err != nil:
		return nil, err
	case !disk.IsFileMode(info.Mode()) || info.Size() > maxLoadScreenSize:
		return nil, fmt.Errorf("it is not a file of up to %d MB", maxLoadScreenSize>>20)
	}
	return root.ReadFile(file)
}

func spelledOnDisk(folder fs.FS, file string) string {
	spelled := "."
	for part := range strings.SplitSeq(file, "/") {
		entries, _ := fs.ReadDir(folder, spelled) // the caller meets the error again
		found := part
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), part) {
				if found = entry.Name(); found == part {
					break
				}
			}
		}
		spelled = path.Join(spelled, found)
	}
	return spelled
}
