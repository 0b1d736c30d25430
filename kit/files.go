package kit

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/kotorkit/kotorkit/res"
)

// A Folder is one of the places in a kit that hold files.
type Folder int

// The folders of a kit.
const (
	Root      Folder = iota // components, door blueprints, DWK and PWK
	Textures                // TGA and TXI
	Lightmaps               // TGA and TXI
	Always                  // goes into every module that uses the kit
	Skyboxes                // MDL and MDX
	Doorways                // padding, as MDL and MDX
	Models                  // scenery and other MDL and MDX
	folderCount
)

// String returns the folder's name on disk, which is empty for [Root].
func (f Folder) String() string {
	return [...]string{"", "textures", "lightmaps", "always", "skyboxes", "doorway", "models"}[f]
}

// A File is one file of a kit.
type File struct {
	Name string // as it is spelled on disk
	res.Data
}

// A fileTable holds each folder's files by their folded names. Going through a
// listing makes names match in any case, and keeps them from reaching outside.
type fileTable [folderCount]map[string]File

// fold returns the form in which two spellings of a name are equal. An archive
// made on macOS has accents apart from their letters.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

func (t *fileTable) put(folder Folder, file File) {
	if t[folder] == nil {
		t[folder] = map[string]File{}
	}
	t[folder][fold(file.Name)] = file
}

// listFiles reads the names in a kit's folders. What cannot be listed shows as
// missing files.
func listFiles(dir string) *fileTable {
	table := &fileTable{}
	var list func(folder Folder, dir string)
	list = func(folder Folder, dir string) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			at := dir + string(filepath.Separator) + entry.Name()
			if sub := folderNamed(entry.Name()); folder == Root && sub != Root {
				list(sub, at)
			} else if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
				table.put(folder, File{entry.Name(), res.File(at)})
			}
		}
	}
	list(Root, dir)
	return table
}

// folderNamed returns the subfolder with this name, or else Root.
func folderNamed(name string) Folder {
	for folder := range folderCount {
		if strings.EqualFold(name, folder.String()) {
			return folder
		}
	}
	return Root
}

// Put adds a file to a kit that is being put together.
func (k *Kit) Put(folder Folder, name string, data res.Data) { k.files().put(folder, File{name, data}) }

// File returns the file with this name, in any letter case.
func (k *Kit) File(folder Folder, name string) (File, bool) {
	file, ok := k.files()[folder][fold(name)]
	return file, ok
}

// Files returns the files of a folder, ordered by name.
func (k *Kit) Files(folder Folder) []File {
	byName := k.files()[folder]
	files := make([]File, 0, len(byName))
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		files = append(files, byName[name])
	}
	return files
}

func (k *Kit) read(folder Folder, name string) ([]byte, error) {
	file, ok := k.File(folder, name)
	if !ok {
		return nil, missingFile.New(k.subject(folder, name), "the file is missing")
	}
	t, _ := res.TypeOf(strings.TrimPrefix(path.Ext(name), "."))
	content, err := res.ReadUpTo(file.Data, t.MaxSize())
	if err != nil {
		return nil, damagedFile.Wrap(k.subject(folder, name), err)
	}
	return content, nil
}

func (k *Kit) subject(folder Folder, name string) string {
	return path.Join(k.ID, folder.String(), name)
}

// Find implements [res.Source] over the kit's textures, always/, models/ and
// root files.
func (k *Kit) Find(name string, types ...res.Type) (res.Entry, bool) {
	files := k.files()
	for _, t := range types {
		id := res.NewID(name, t)
		fileName := id.String()
		for _, folder := range []Folder{Textures, Lightmaps, Always, Models, Root} {
			// A PNG in the root is a component's thumbnail.
			if file, ok := files[folder][fileName]; ok && (folder != Root || t != res.PNG) {
				return res.Entry{ID: id, Data: file.Data, Origin: k.ID}, true
			}
		}
	}
	return k.textureKits.Find(name, types...)
}

// Sources returns where the kit's models find their textures: in the kit, and
// then in the other kits of its library. A build puts the game between the two.
func (k *Kit) Sources() res.Chain {
	sources := append(res.Chain{k}, k.textureKits...)
	if k.library != nil {
		for _, other := range k.library.kits {
			if other != k {
				sources = append(sources, other)
			}
		}
	}
	return sources
}

// Missing returns the paths, inside the kit, of the files that it should have
// and does not.
func (k *Kit) Missing() []string {
	var missing []string
	need := func(folder Folder, name string) {
		if _, ok := k.File(folder, name); !ok {
			missing = append(missing, path.Join(folder.String(), name))
		}
	}
	for _, c := range k.Components {
		for _, ext := range []string{".mdl", ".mdx", ".wok", ".png"} {
			need(Root, c.ID+ext)
		}
		for _, scenery := range c.Extra.Scenery {
			need(Models, scenery.Model+".mdl")
		}
	}
	for _, door := range k.Doors {
		need(Root, door.fileName(res.K1))
		need(Root, door.fileName(res.K2))
	}
	for _, folder := range []Folder{Skyboxes, Doorways, Models} {
		for _, model := range k.Models(folder) {
			need(folder, model.Name+".mdx")
		}
	}
	slices.Sort(missing)
	return slices.Compact(missing)
}
