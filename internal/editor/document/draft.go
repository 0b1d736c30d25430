package document

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/gofrs/flock"

	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

// Drafts is the folder that keeps unsaved changes. Each open document holds a
// lock there, which the system frees when its process ends, however it ends. A
// draft without a held lock is therefore work that was left behind.
type Drafts string

const (
	draftExt = ".json"
	lockExt  = ".open"
)

// A draft is one document's place in the folder.
type draft struct {
	drafts Drafts
	id     string // a hash of the map's path, a dash, and a random part
	lock   *flock.Flock
	err    error
}

type draftFile struct {
	Path string         `json:"path"`
	Hash string         `json:"hash"` // of the file that the changes were made to
	Map  jsontext.Value `json:"map"`
}

func (ds Drafts) path(id, ext string) string { return filepath.Join(string(ds), id+ext) }

// ids returns the names, without extension, of the folder's files of one kind.
func (ds Drafts) ids(ext string) []string {
	entries, _ := os.ReadDir(string(ds)) // no folder, no drafts
	var ids []string
	for _, entry := range entries {
		if id, ok := strings.CutSuffix(entry.Name(), ext); ok && !strings.HasPrefix(id, ".") {
			ids = append(ids, id)
		}
	}
	return ids
}

// begin never fails: a map can be edited without a draft, and its owner is told.
func (ds Drafts) begin(path string) *draft {
	const length = 12
	d := &draft{drafts: ds, id: hashOf([]byte(path))[:length] + "-" + rand.Text()[:length]}
	d.lock = flock.New(ds.path(d.id, lockExt))
	if d.err = os.MkdirAll(string(ds), 0o700); d.err == nil {
		d.err = d.lock.Lock()
	}
	return d
}

// held reports whether a running editor owns id, and clears a dead one's lock.
func (ds Drafts) held(id string) bool {
	lock := flock.New(ds.path(id, lockExt), flock.SetFlag(os.O_RDONLY))
	free, err := lock.TryRLock()
	if free {
		releaseLock(lock)
	}
	return err == nil && !free
}

func releaseLock(lock *flock.Flock) {
	_ = lock.Close()
	_ = os.Remove(lock.Path()) // if it stays, the next look clears it
}

func (d *draft) release() { releaseLock(d.lock) }

func (d *draft) write(ctx context.Context, f file, encoded []byte) {
	data, err := json.Marshal(draftFile{f.path, f.hash, encoded})
	if err == nil {
		err = safefile.WriteData(ctx, d.drafts.path(d.id, draftExt), res.Memory(data))
	}
	d.err = err
}

// remove can at worst leave a draft that is offered once more.
func (d *draft) remove() { _ = safefile.Remove(d.drafts.path(d.id, draftExt)) }

func (d *draft) isOpenElsewhere() bool {
	pathHash, _, _ := strings.Cut(d.id, "-")
	return slices.ContainsFunc(d.drafts.ids(lockExt), func(id string) bool {
		return id != d.id && strings.HasPrefix(id, pathHash) && d.drafts.held(id)
	})
}

// An Orphan is unsaved work that no running editor has open.
type Orphan struct {
	ID      string    `json:"id"`
	Path    string    `json:"path"` // empty if the map was never saved
	Name    string    `json:"name"`
	Rooms   int       `json:"rooms"`
	Changed time.Time `json:"changed"`

	m    *indoor.Map
	hash string
}

// Orphans returns the work that was left behind, the latest first. A draft that
// cannot be read, such as a newer version's, stays where it is.
func (ds Drafts) Orphans() []Orphan {
	running := slices.DeleteFunc(ds.ids(lockExt), func(id string) bool { return !ds.held(id) })
	var orphans []Orphan
	for _, id := range ds.ids(draftExt) {
		if slices.Contains(running, id) {
			continue
		}
		if orphan, err := ds.read(id); err == nil {
			orphans = append(orphans, orphan)
		}
	}
	slices.SortFunc(orphans, func(a, b Orphan) int { return b.Changed.Compare(a.Changed) })
	return orphans
}

func (ds Drafts) read(id string) (Orphan, error) {
	path := ds.path(id, draftExt)
	info, err := os.Stat(path)
	if err != nil {
		return Orphan{}, err
	}
	data, err := res.File(path).Bytes()
	if err != nil {
		return Orphan{}, err
	}
	var stored draftFile
	if err := json.Unmarshal(data, &stored); err != nil {
		return Orphan{}, err
	}
	m, err := indoor.Decode(stored.Path, stored.Map)
	if err != nil {
		return Orphan{}, err
	}
	return Orphan{id, stored.Path, m.Name.String(), len(m.Rooms), info.ModTime(), m, stored.Hash}, nil
}

// Recover opens an orphan. Its history starts there, so no undo can lose it.
func (ds Drafts) Recover(orphan Orphan) (*Document, error) {
	// With the hash from back then, a file that has changed since is a conflict.
	d, err := unsaved(ds, orphan.m, file{orphan.Path, orphan.hash})
	if err != nil {
		return nil, err
	}
	if d.DraftError() == nil {
		_ = safefile.Remove(ds.path(orphan.ID, draftExt)) // see draft.remove
	}
	return d, nil
}
