package erf

import (
	"fmt"

	"github.com/kotorkit/kotorkit/res"
)

// Verify returns why the engine would refuse or misread an archive that should
// be of this kind. [Read] is more forgiving.
func Verify(data res.Data, kind Kind) []string {
	flaws, err := verify(data, kind)
	if err != nil {
		return append(flaws, err.Error())
	}
	return flaws
}

func verify(data res.Data, kind Kind) (flaws []string, err error) {
	file, h, err := readHeader(data)
	if err != nil {
		return nil, err
	}
	if h.kind != kind {
		flaws = append(flaws, fmt.Sprintf("its header says %q where the game demands %q", h.kind, kind))
	}
	if h.count == 0 || h.count > MaxEntries {
		flaws = append(flaws, fmt.Sprintf("it has %d resources, and the game takes 1 to %d", h.count, MaxEntries))
	}
	keys, err := file.Table("the list of names", h.keysAt, h.count, keySize)
	if err != nil {
		return flaws, err
	}
	for i := range int(h.count) {
		name := keys.Name(res.MaxNameLength)
		if number := keys.Int(); number%MaxEntries != i%MaxEntries {
			return append(flaws, fmt.Sprintf("resource %d, %q, has the number %d, so the game would take another's content for it", i, name, number)), nil
		}
		keys.Skip(4)
	}
	return flaws, nil
}
