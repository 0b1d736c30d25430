package kit

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/kotorkit/kotorkit/internal/format/mdl"
	"github.com/kotorkit/kotorkit/internal/memo"
)

// A Model is an MDL of a kit with its MDX: a room, a sky, padding or scenery.
type Model struct {
	Kit    *Kit
	Folder Folder
	Name   string // the files' name without extension
	// Changed is set for a model that a map has cut, and that has no files.
	Changed bool

	load    func() (*mdl.Model, error)
	derived memo.Table
}

// An MDL is a decoded model: its nodes, meshes and lights.
type MDL = mdl.Model

// Load returns the model, reading it on first use.
func (m *Model) Load() (*MDL, error) { return m.load() }

// String returns the model's path from the kits folder, without extension.
func (m *Model) String() string { return m.Kit.subject(m.Folder, m.Name) }

func (m *Model) read() (*mdl.Model, error) {
	structure, err := m.Kit.read(m.Folder, m.Name+".mdl")
	if err != nil {
		return nil, err
	}
	vertices, err := m.Kit.read(m.Folder, m.Name+".mdx")
	if err != nil {
		return nil, err
	}
	model, err := mdl.Decode(structure, vertices)
	if err != nil {
		return nil, damagedFile.Wrap(m.String()+".mdl", err)
	}
	return model, nil
}

type modelKey struct {
	folder Folder
	name   string
}

// Model returns the model with this name in [Skyboxes], [Doorways] or [Models].
func (k *Kit) Model(folder Folder, name string) (*Model, bool) {
	file, ok := k.File(folder, name+".mdl")
	if !ok {
		return nil, false
	}
	model := &Model{Kit: k, Folder: folder, Name: file.Name[:len(file.Name)-len(".mdl")]}
	model.load = sync.OnceValues(model.read)
	shared, _ := k.models.LoadOrStore(modelKey{folder, model.Name}, model)
	return shared.(*Model), true
}

// Models returns the models of [Skyboxes], [Doorways] or [Models], ordered by name.
func (k *Kit) Models(folder Folder) []*Model {
	var models []*Model
	for _, file := range k.Files(folder) {
		if name, ok := strings.CutSuffix(strings.ToLower(file.Name), ".mdl"); ok {
			model, _ := k.Model(folder, name)
			models = append(models, model)
		}
	}
	return models
}

// Padding is a flat sheet that widens or heightens the wall around a door. It
// lies in the XZ plane, centred on the door, and is seen from +Y.
type Padding struct {
	*Model
	Top  bool    // above the door, not beside it
	Size float64 // the width or height that it reaches, in metres
}

// paddingName has the door's index and a size in centimetres. Kits differ in
// the letters between them.
var paddingName = regexp.MustCompile(`^(side|top)\D*(\d{1,6})\D+(\d{1,6})`)

// Padding returns the padding models that the door's kit has for it.
func (d *Door) Padding() []Padding {
	var padding []Padding
	for _, model := range d.Kit.Models(Doorways) {
		parts := paddingName.FindStringSubmatch(strings.ToLower(model.Name))
		if parts == nil {
			continue
		}
		door, _ := strconv.Atoi(parts[2])
		centimetres, _ := strconv.Atoi(parts[3])
		if door == d.Index {
			padding = append(padding, Padding{model, parts[1] == "top", float64(centimetres) / 100})
		}
	}
	return padding
}
