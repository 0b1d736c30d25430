package extract

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/kit"
	"github.com/kotorkit/kotorkit/res"
)

// A Summary says what a saved kit holds.
type Summary struct {
	Module     string   `json:"module"`
	ID         string   `json:"id"`
	Name       string   `json:"name"`
	Path       string   `json:"path"` // of its JSON file
	Components []string `json:"components"`
	Doors      int      `json:"doors"`
	Skyboxes   []string `json:"skyboxes"`
	Textures   int      `json:"textures"`
	Lightmaps  int      `json:"lightmaps"`
}

// Save extracts a module into the kits folder dir. A failure leaves dir as it was.
func Save(ctx context.Context, module *game.Module, dir string, options Options) (*Summary, diag.List, error) {
	x, findings, err := save(ctx, module, dir, options, nil)
	if err != nil {
		return nil, nil, err
	}
	return x.summary(dir), append(x.report.findings(), findings...), nil
}

// save extracts while it holds the saved kit's lock, so that no change to that is
// missed. check may refuse the extraction before anything is written.
func save(ctx context.Context, module *game.Module, dir string, options Options, check func(*extraction) error) (x *extraction, findings diag.List, err error) {
	id, err := kitID(module.Name, options)
	if err != nil {
		return nil, nil, err
	}
	findings, err = kit.Update(ctx, dir, id, kit.SaveOptions{Force: options.Force, Progress: options.Progress}, func(saved *kit.Kit) (_ *kit.Kit, _ bool, err error) {
		if x, err = run(ctx, module, saved, options); err == nil && check != nil {
			err = check(x)
		}
		if err != nil {
			return nil, false, err
		}
		return x.kit, x.continues, nil
	})
	return x, findings, err
}

func (x *extraction) summary(dir string) *Summary {
	k := x.kit
	images := func(folder kit.Folder) int {
		return len(slices.DeleteFunc(k.Files(folder), func(f kit.File) bool { return filepath.Ext(f.Name) == "."+res.TXI.String() }))
	}
	s := &Summary{
		Module: x.module.Name, ID: k.ID, Name: k.Name, Path: filepath.Join(dir, k.ID+".json"),
		Doors: len(k.Doors), Textures: images(kit.Textures) + images(kit.Always), Lightmaps: images(kit.Lightmaps),
	}
	for _, c := range k.Components {
		s.Components = append(s.Components, c.ID)
	}
	for _, sky := range k.Models(kit.Skyboxes) {
		s.Skyboxes = append(s.Skyboxes, sky.Name)
	}
	return s
}
