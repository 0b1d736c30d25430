package kit

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/internal/parallel"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

// SaveOptions are the choices for [Kit.Save] and [Update].
type SaveOptions struct {
	// Force replaces a kit of the same id.
	Force    bool
	Progress diag.Progress
}

// Save writes the kit as dir/<id>.json beside dir/<id>/, on all cores, and
// returns the path of the JSON. A kit that it replaces goes to dir/.backups. A
// failure leaves dir as it was.
func (k *Kit) Save(ctx context.Context, dir string, options SaveOptions) (string, error) {
	_, err := Update(ctx, dir, k.ID, options, func(*Kit) (*Kit, bool, error) { return k, false, nil })
	return filepath.Join(dir, k.ID+".json"), err
}

// Update is [Kit.Save] for the kit that create returns. create gets the kit that is
// saved under this id, or nil, and no other run changes that meanwhile.
//
// If create reports that its kit continues the old one, the files that a person
// added or changed stay. The findings say what stayed, and where the backup is.
func Update(ctx context.Context, dir, id string, options SaveOptions, create func(old *Kit) (k *Kit, continues bool, err error)) (diag.List, error) {
	if !safefile.IsPortable(id) || strings.Contains(id, ".") {
		return nil, badKitID.New(id, "this cannot be a kit's id")
	}
	_, _ = readDir(ctx, dir) // for its recovery; saving makes the folder, or says why it cannot
	s := saving{dir: dir, id: id, path: filepath.Join(dir, id), progress: options.Progress}
	err := safefile.WriteFolder(ctx, s.path, func(target safefile.Folder) (res.Data, error) {
		entries, _ := os.ReadDir(dir)
		if err := checkAmong(entries, dir, id, options.Force); err != nil {
			return nil, err
		}
		// A kit that is damaged, or laid out in another way, is backed up whole.
		old, _ := readKit(s.path + ".json")
		if old != nil && !disk.Same(old.Dir, s.path) {
			old = nil
		}
		k, continues, err := create(old)
		if err != nil {
			return nil, err
		}
		description, err := jsonfile.Encode(k)
		if err = cmp.Or(err, jsonfile.CheckLimits(description)); err != nil {
			return nil, err
		}
		if old != nil && continues {
			return res.Memory(description), s.continueKit(ctx, target, old, k, description)
		}
		return res.Memory(description), s.replaceKit(ctx, target, k)
	})
	if err != nil && s.backup != "" {
		_ = os.RemoveAll(s.backup) // the old kit is still in its place
		_ = os.Remove(filepath.Dir(s.backup))
	}
	if err != nil {
		return nil, err
	}
	return s.findings, nil
}

// saving is one run of [Update].
type saving struct {
	dir, id  string
	path     string // of the kit's folder
	progress diag.Progress
	backup   string
	findings diag.List
}

func (s *saving) replaceKit(ctx context.Context, target safefile.Folder, k *Kit) error {
	if err := s.write(ctx, target, k.locations(), checksums{}); err != nil {
		return err
	}
	old := map[string]string{}
	for _, name := range []string{s.id, s.id + ".json"} {
		if from, err := filepath.EvalSymlinks(filepath.Join(s.dir, name)); err == nil {
			old[name] = from
		} else if from := filepath.Join(s.dir, name); disk.Exists(from) {
			old[name] = from // Windows cannot resolve paths on every kind of drive
		}
	}
	return s.backUp(old, "the kit that had this id")
}

func (s *saving) continueKit(ctx context.Context, target safefile.Folder, old, k *Kit, description []byte) error {
	merge, err := mergeFiles(ctx, old, k)
	if err != nil {
		return err
	}
	if err := s.write(ctx, target, merge.write, merge.sums); err != nil {
		return err
	}
	for _, file := range merge.keep {
		if err := target.Keep(file.onDisk(), file.path()); err != nil {
			return err
		}
	}
	others, err := old.unlisted()
	if err != nil {
		return err
	}
	for _, path := range others {
		if err := target.Keep(filepath.Join(old.Dir, path), path); err != nil {
			return err
		}
	}
	if len(merge.changed) > 0 {
		s.findings.Add(filesKept.New(s.path, "%s stayed in place of the game's: %s", diag.Plural(len(merge.changed), "changed file"), diag.Some(merge.changed)))
	}
	lost := map[string]string{}
	for _, file := range merge.lost {
		lost[filepath.Join(s.id, file.path())] = file.onDisk()
	}
	if before, err := jsonfile.Encode(old); err != nil || !bytes.Equal(before, description) {
		lost[s.id+".json"] = old.Path
	}
	return s.backUp(lost, "the old edition of "+diag.Some(slices.Sorted(maps.Keys(lost))))
}

// backUp copies files, which are keyed by their paths inside the backup.
func (s *saving) backUp(files map[string]string, what string) (err error) {
	if len(files) == 0 {
		return nil
	}
	if s.backup, err = newBackup(s.dir, s.id); err != nil {
		return err
	}
	for inside, from := range files {
		if err := safefile.Clone(from, filepath.Join(s.backup, inside)); err != nil {
			return err
		}
	}
	s.findings.Add(backedUp.New(s.path, "%s is now in %s", what, s.backup))
	return nil
}

// write writes files, and their checksums together with those in sums.
func (s *saving) write(ctx context.Context, target safefile.Folder, files []location, sums checksums) error {
	var counts [folderCount]int
	for _, file := range files {
		counts[file.folder]++
	}
	for folder := Root + 1; folder < folderCount; folder++ {
		// The classic builder stops on a kit that lacks one of the first three.
		if folder <= Always || counts[folder] > 0 {
			if err := target.Mkdir(folder.String()); err != nil {
				return err
			}
		}
	}
	type job struct {
		location
		fraction float64 // how far through its folder it lies
		sum      uint32
	}
	var jobs []job
	var done [folderCount]int
	for _, file := range files {
		if done[file.folder]++; !isJSON(file.Name) {
			jobs = append(jobs, job{location: file, fraction: float64(done[file.folder]) / float64(counts[file.folder])})
		}
	}
	// A folder takes one new file at a time, so the cores work in different ones.
	slices.SortStableFunc(jobs, func(a, b job) int { return cmp.Compare(a.fraction, b.fraction) })
	step := s.progress.Stage("Writing "+s.id, len(jobs))
	if err := parallel.For(ctx, len(jobs), func(i int) error {
		defer step()
		return target.Write(jobs[i].folder.String(), jobs[i].Name, checksummed{jobs[i].Data, &jobs[i].sum})
	}); err != nil {
		return err
	}
	for _, job := range jobs {
		sums[job.key()] = job.sum
	}
	encoded, err := json.Marshal(sums, json.Deterministic(true))
	if err != nil {
		return err
	}
	return target.Write("", checksumsName, res.Memory(encoded))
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
