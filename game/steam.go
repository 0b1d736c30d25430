package game

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kotorkit/kotorkit/internal/text"
	"github.com/kotorkit/kotorkit/res"
)

// steamHomes are where Steam itself may be, below the user's home folder.
var steamHomes = []string{
	"Library/Application Support/Steam",
	".local/share/Steam", ".steam/root", ".steam/steam", ".steam/debian-installation",
	".var/app/com.valvesoftware.Steam/.local/share/Steam", "snap/steam/common/.local/share/Steam",
}

// steamLibraries lists the steamapps folder of every library of every Steam.
func (c computer) steamLibraries() []*folder {
	roots := slices.Concat(c.registry(`Valve\Steam`, "InstallPath"), c.registry(`Valve\Steam`, "SteamPath"))
	for _, drive := range c.drives() {
		roots = append(roots, filepath.Join(drive, "Program Files (x86)", "Steam"))
	}
	for _, path := range steamHomes {
		roots = append(roots, filepath.Join(c.home, path))
	}
	if data := c.getenv("XDG_DATA_HOME"); data != "" {
		roots = append(roots, filepath.Join(data, "Steam"))
	}
	var libraries []*folder
	for _, root := range roots {
		if !filepath.IsAbs(root) {
			continue
		}
		own := list(place{path: root}).sub("steamapps")
		libraries = append(libraries, own)
		for _, pair := range readVDF(own, "libraryfolders.vdf") {
			// Old files give each library's path straight after its number.
			_, err := strconv.Atoi(pair.key)
			if (pair.key == "path" || err == nil) && filepath.IsAbs(pair.value) {
				libraries = append(libraries, list(place{path: pair.value}).sub("steamapps"))
			}
		}
	}
	return libraries
}

// steamGame returns where a library would have the product.
func steamGame(library *folder, p product) string {
	var name string
	for _, pair := range readVDF(library, "appmanifest_"+p.steamID+".acf") {
		if pair.key == "installdir" {
			name = pair.value
		}
	}
	return library.sub("common/" + cmp.Or(name, p.steamFolder)).path
}

type vdfPair struct{ key, value string }

// readVDF returns the pairs of one of Steam's files. One that cannot be read has
// none: the search goes on with the usual folders.
func readVDF(dir *folder, name string) []vdfPair {
	file, ok := dir.find(name)
	if !ok {
		return nil
	}
	content, _ := res.File(file.path).Bytes()
	return parseVDF(string(text.Decode(content)))
}

// parseVDF returns each quoted key, in lower case, that has a quoted value, at
// whatever depth of braces.
func parseVDF(source string) (pairs []vdfPair) {
	var words []string
	for i := 0; i < len(source); i++ {
		switch {
		case source[i] == '{' || source[i] == '}':
			words = nil
		case strings.HasPrefix(source[i:], "//"):
			comment, _, _ := strings.Cut(source[i:], "\n")
			i += len(comment)
		case source[i] == '"':
			var word []byte
			for i++; i < len(source) && source[i] != '"'; i++ {
				if strings.HasPrefix(source[i:], `\\`) || strings.HasPrefix(source[i:], `\"`) {
					i++
				}
				word = append(word, source[i])
			}
			if words = append(words, string(word)); len(words) == 2 {
				pairs, words = append(pairs, vdfPair{strings.ToLower(words[0]), words[1]}), nil
			}
		}
	}
	return pairs
}
