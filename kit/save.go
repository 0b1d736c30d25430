package kit

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

// SaveOptions are the choices for [Kit.Save].
type SaveOptions struct {
	// Force replaces a kit of the same id.
	Force    bool
	Progress diag.Progress
}

// Save writes the kit as dir/<id>.json beside dir/<id>/, on all cores, and
// returns the path of the JSON. A failure leaves dir as it was.
func (k *Kit) Save(ctx context.Context, dir string, options SaveOptions) (string, error) {
	if err := CheckTarget(ctx, dir, k.ID, options.Force); err != nil {
		return "", err
	}
	path := filepath.Join(dir, k.ID)
	return path + ".json", safefile.WriteFolder(ctx, path, func(folder safefile.Folder) (res.Data, error) {
		// Once more, now that no other run can get in between.
		entries, _ := os.ReadDir(dir)
		if err := checkAmong(entries, dir, k.ID, options.Force); err != nil {
			return nil, err
		}
		if err := k.writeFiles(ctx, folder, options.Progress); err != nil {
			return nil, err
		}
		description, err := jsonfile.Encode(k)
		return res.Memory(description), cmp.Or(err, jsonfile.CheckLimits(description))
	})
}

// CheckTarget returns the error that saving a kit with this id in dir would
// give, so that a caller can stop before costly work.
func CheckTarget(ctx context.Context, dir, id string, force bool) error {
	if !safefile.IsPortable(id) || strings.Contains(id, ".") {
		return badKitID.New(id, "this cannot be a kit's id")
	}
	entries, _ := readDir(ctx, dir) // saving makes the folder, or says why it cannot
	return checkAmong(entries, dir, id, force)
}

func checkAmong(entries []fs.DirEntry, dir, id string, force bool) error {
	for _, entry := range entries {
		name := entry.Name()
		if !strings.EqualFold(name, id) && !strings.EqualFold(name, id+".json") {
			continue
		}
		path := filepath.Join(dir, name)
		switch {
		case !force:
			return Exists.New(path, "the kit already exists")
		case name != id && name != id+".json" && !disk.Same(path, filepath.Join(dir, id+name[len(id):])):
			return Exists.New(path, "its name differs from %s only in letter case", id).
				WithRemedy("Remove or rename it, or choose another id with --id.")
		case !belongsToKit(path):
			return Exists.New(path, "this is not a kit, and replacing it would lose what it holds").
				WithRemedy("Choose another id with --id, or another folder with -o.")
		}
	}
	return nil
}

// belongsToKit reports whether path is a kit's JSON, a kit's folder or an empty folder.
func belongsToKit(path string) bool {
	if !disk.IsDir(path) {
		return isJSON(path) && describesKit(path)
	}
	entries, err := os.ReadDir(path)
	return err == nil && len(entries) == 0 || describesKit(path+".json") || describesKit(filepath.Join(path, filepath.Base(path)+".json"))
}

// describesKit also holds for a file too damaged to tell, which is the usual one to replace.
func describesKit(path string) bool {
	_, err := readKit(path)
	return disk.Exists(path) && !notAKit.Matches(err)
}

func (k *Kit) writeFiles(ctx context.Context, target safefile.Folder, progress diag.Progress) error {
	type job struct {
		folder Folder
		file   File
		share  float64 // how far through its folder it lies
	}
	var jobs []job
	for folder := range folderCount {
		files := k.Files(folder)
		// The classic builder stops on a kit that lacks one of the first three.
		if needed := folder <= Always || len(files) > 0; needed && folder != Root {
			if err := target.Mkdir(folder.String()); err != nil {
				return err
			}
		}
		for i, file := range files {
			if !isJSON(file.Name) {
				jobs = append(jobs, job{folder, file, float64(i) / float64(len(files))})
			}
		}
	}
	// A folder takes one new file at a time, so the cores work in different ones.
	slices.SortStableFunc(jobs, func(a, b job) int { return cmp.Compare(a.share, b.share) })
	step := progress.Stage("Writing "+k.ID, len(jobs))
	return parallel.For(ctx, len(jobs), func(i int) error {
		defer step()
		return target.Write(jobs[i].folder.String(), jobs[i].file.Name, jobs[i].file.Data)
	})
}
