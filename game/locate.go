package game

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/internal/disk"
)

const keyFile = "chitin.key"

// dataFolders are where the editions keep the game, below the folder or the
// macOS bundle that a person would take for it.
var dataFolders = []string{
	".", "steamassets", "Contents/Assets", "Contents/GameData", "Assets", "GameData",
	"Contents/Resources/transgaming/c_drive/Program Files/SWKotOR",
	"Contents/Resources/transgaming/c_drive/Program Files/SWKotOR2",
}

// innerFolders are the folders of a game that a person may name in its place.
var innerFolders = []string{"modules", "override", "data", "texturepacks", "lips", "rims", "saves", "cloudsaves", "macos"}

// Locate returns the folder that holds chitin.key, given that folder, the game's
// program, a macOS bundle, or one of the game's own folders or a file in it.
func Locate(path string) (string, error) {
	dir, err := disk.Abs(unquote(path))
	if err != nil || !disk.Exists(dir) {
		return "", NotAGame.New(path, "there is no such folder")
	}
	if !disk.IsDir(dir) {
		dir = filepath.Dir(dir)
	}
	if root, ok := rootBelow(dir); ok {
		return root, nil
	}
	// A save lies three folders down, under cloudsaves.
	for range 4 {
		parent := filepath.Dir(dir)
		if slices.Contains(innerFolders, strings.ToLower(filepath.Base(dir))) {
			if root, ok := rootBelow(parent); ok {
				return root, nil
			}
		}
		dir = parent
	}
	return "", NotAGame.New(path, "this is not a game's folder: it has no %s", keyFile)
}

func rootBelow(dir string) (string, bool) {
	top := list(place{path: dir})
	if root, ok := rootIn(top); ok {
		return root, true
	}
	for _, name := range top.sorted() {
		if strings.HasSuffix(name, ".app") {
			if root, ok := rootIn(top.sub(name)); ok {
				return root, true
			}
		}
	}
	return "", false
}

func rootIn(top *folder) (string, bool) {
	for _, path := range dataFolders {
		if root := top.sub(path); root.has(keyFile) {
			return root.path, true
		}
	}
	return "", false
}

// unquote drops what "Copy as path" leaves around a path. cmd.exe leaves just
// the closing quote when the path ends in a backslash.
func unquote(path string) string {
	if disk.Exists(path) {
		return path
	}
	return strings.Trim(strings.TrimSpace(path), `"'`)
}
