package modfile

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
	"github.com/kotorkit/kotorkit/internal/safefile"
	"github.com/kotorkit/kotorkit/res"
)

const (
	historyFile  = "history.json"
	recordFolder = "records"

	// How much of each a history keeps.
	maxBuilds  = 500
	maxCopies  = 8
	maxRecords = 32
)

// A history is what a project knows of the modules built from it. Losing it
// loses no work, but an edit that was dropped may be taken in again.
type history struct {
	// Map is the name of the map's file.
	Map string `json:"map"`
	// Builds has the [buildID] of each, the latest last.
	Builds []string  `json:"builds"`
	Shift  geom.Vec2 `json:"shift,omitzero"` // of the latest
	// Copies are the places where the module was written or found.
	Copies []knownCopy `json:"copies"`
	// Records names the files in the records folder. Each stands for a copy as it
	// was when its edits were taken in, so that they are taken only once.
	Records []string `json:"records,omitempty"`
}

type knownCopy struct {
	Path     string `json:"path"`           // from the map's folder, if it is below it
	RecordID string `json:"record"`         // of the record inside it
	Taken    string `json:"taken,omitzero"` // one of the history's Records, if it had edits
}

// buildID stands for a map together with the edits of its project.
func buildID(storedMap []byte, set edits) string {
	return hash(slices.Concat(storedMap, encodeEdits(set)))
}

var recordName = regexp.MustCompile(`^[0-9a-z]{12}-[0-9a-z]{12}\.json$`)

func readHistory(dir string) *history {
	h := new(history)
	if data, err := jsonfile.Read(filepath.Join(dir, ownFolder, historyFile)); dir == "" || err != nil || jsonfile.Decode(data, h) != nil {
		return new(history)
	}
	h.Records = slices.DeleteFunc(h.Records, func(name string) bool { return !recordName.MatchString(name) })
	// A project may be a stranger's, and Windows would log in to any server that it names.
	here, _ := filepath.Abs(dir)
	h.Copies = slices.DeleteFunc(h.Copies, func(c knownCopy) bool {
		volume := filepath.VolumeName(c.Path)
		return len(volume) > len("C:") && !strings.EqualFold(volume, filepath.VolumeName(here))
	})
	return h
}

// appendLatest puts an item last in a list of at most limit.
func appendLatest[T any](items []T, item T, limit int, same func(T) bool) []T {
	items = append(slices.DeleteFunc(slices.Clone(items), same), item)
	return items[max(0, len(items)-limit):]
}

func (h *history) addBuild(id string) {
	h.Builds = appendLatest(h.Builds, id, maxBuilds, func(other string) bool { return other == id })
}

func (h *history) addCopy(c knownCopy) {
	h.Copies = appendLatest(h.Copies, c, maxCopies, func(other knownCopy) bool { return other.Path == c.Path })
}

// addRecord stores what a copy with this record inside it has become, and returns its name.
func (h *history) addRecord(ctx context.Context, p *Project, recordID string, r *record) (string, error) {
	data, err := r.encode()
	if err != nil {
		return "", err
	}
	name := recordID + "-" + hash(data) + ".json"
	h.Records = appendLatest(h.Records, name, maxRecords, func(other string) bool { return other == name })
	return name, safefile.Update(ctx, p.ownPath(recordFolder, name), data)
}

// recordsOf returns what copies with this record inside them have become, by name.
func (h *history) recordsOf(p *Project, recordID string) map[string]*record {
	found := map[string]*record{}
	for _, name := range h.Records {
		if !strings.HasPrefix(name, recordID+"-") {
			continue
		}
		if data, err := res.File(p.ownPath(recordFolder, name)).Bytes(); err == nil {
			if r, err := decodeRecord(data); err == nil {
				found[name] = r
			}
		}
	}
	return found
}

func (h *history) save(ctx context.Context, p *Project) error {
	data, err := jsonfile.Encode(h)
	if err == nil {
		err = safefile.Update(ctx, p.ownPath(historyFile), data)
	}
	entries, _ := os.ReadDir(p.ownPath(recordFolder)) // most projects have none
	for _, entry := range entries {
		if err == nil && recordName.MatchString(entry.Name()) && !slices.Contains(h.Records, entry.Name()) {
			_ = os.Remove(p.ownPath(recordFolder, entry.Name())) // or else next time
		}
	}
	return err
}
