// Package keybif reads and writes the games' base data: BIF files, which hold
// nameless resources, and chitin.key, which names them all. It also reads BZF,
// the compressed BIF of the mobile ports.
package keybif

import (
	"fmt"
	"strings"
	"sync"

	"github.com/kotorkit/kotorkit/internal/binio"
	"github.com/kotorkit/kotorkit/internal/format/archive"
	"github.com/kotorkit/kotorkit/res"
)

const (
	keySignature  = "KEY V1  "
	keyHeaderSize = 64
	fileEntrySize = 12
	keyEntrySize  = 22
	// A key's last field is the BIF's number above the entry's position in it.
	positionBits = 20
	maxBIFs      = 1 << (32 - positionBits)
	maxPathSize  = 260
)

// An Index is a key file with its BIFs, as a [res.Source]. A BIF is opened when
// one of its resources is first found. If it is absent or damaged, the resource
// is still found, and reading it gives the error.
type Index struct {
	names []string
	bifs  []func() (*bif, error)
	keys  []byte
	byID  func() map[res.ID]uint32
}

// Read reads the key file in data. open is given the path of a BIF as the key
// has it, with forward slashes, and returns the content of that BIF or its BZF.
func Read(data res.Data, open func(path string) (res.Data, error)) (*Index, error) {
	file, header, err := archive.Open("KEY", data, keyHeaderSize)
	if err != nil {
		return nil, err
	}
	header.Signature(keySignature)
	bifCount, keyCount, bifsAt, keysAt := header.U32(), header.U32(), header.U32(), header.U32()
	if bifCount > maxBIFs {
		header.Failf("it lists %d BIF files, and can address %d", bifCount, maxBIFs)
	}
	if header.Err() != nil {
		return nil, header.Err()
	}
	x := &Index{}
	if x.names, err = readNames(file, int64(bifsAt), bifCount); err != nil {
		return nil, err
	}
	keys, err := file.Table("the list of resources", int64(keysAt), keyCount, keyEntrySize)
	if err != nil {
		return nil, err
	}
	x.keys = keys.Bytes(int(keyCount) * keyEntrySize)
	x.byID = sync.OnceValue(x.index)
	for _, name := range x.names {
		x.bifs = append(x.bifs, sync.OnceValues(func() (*bif, error) {
			content, err := open(name)
			if err != nil {
				return nil, err
			}
			return readBIF(content)
		}))
	}
	return x, nil
}

func readNames(file *archive.File, offset int64, count uint32) ([]string, error) {
	table, err := file.Table("the list of BIF files", offset, count, fileEntrySize)
	if err != nil {
		return nil, err
	}
	names := make([]string, count)
	for i := range names {
		table.Skip(4) // the BIF's size
		at, length := int64(table.U32()), min(int(table.U16()), maxPathSize)
		table.Skip(2) // the disc that it came on
		name, err := file.Read("the name of a BIF file", at, int64(length))
		if err != nil {
			return nil, err
		}
		names[i] = strings.ReplaceAll(name.Name(length), `\`, "/")
	}
	return names, nil
}

// each calls visit for every key, in the file's order.
func (x *Index) each(visit func(id res.ID, address uint32)) {
	// The names are cut from one string: a retail key has 26,000.
	all, r := string(x.keys), binio.NewReader("KEY", x.keys)
	for at := 0; at < len(all); at += keyEntrySize {
		name, _, _ := strings.Cut(all[at:at+res.MaxNameLength], "\x00")
		r.Seek(at + res.MaxNameLength)
		visit(res.NewID(name, res.Type(r.U16())), r.U32())
	}
}

func (x *Index) index() map[res.ID]uint32 {
	byID := make(map[res.ID]uint32, len(x.keys)/keyEntrySize)
	x.each(func(id res.ID, address uint32) {
		if _, taken := byID[id]; !taken {
			byID[id] = address
		}
	})
	return byID
}

// BIFs returns the paths of the BIF files, with forward slashes.
func (x *Index) BIFs() []string { return x.names }

// IDs lists every resource in the key's order, without opening any BIF.
func (x *Index) IDs() []res.ID {
	ids := make([]res.ID, 0, len(x.keys)/keyEntrySize)
	x.each(func(id res.ID, _ uint32) { ids = append(ids, id) })
	return ids
}

// Find implements [res.Source]. An entry's origin is the path of its BIF.
func (x *Index) Find(name string, types ...res.Type) (res.Entry, bool) {
	name = res.Fold(name)
	for _, t := range types {
		id := res.ID{Name: name, Type: t}
		if address, ok := x.byID()[id]; ok {
			return x.entry(id, address), true
		}
	}
	return res.Entry{}, false
}

func (x *Index) entry(id res.ID, address uint32) res.Entry {
	number, position := int(address>>positionBits), int(address&(1<<positionBits-1))
	if number >= len(x.bifs) {
		return unreadable(id, "chitin.key", fmt.Errorf("it names BIF file %d, and lists only %d", number, len(x.bifs)))
	}
	origin := x.names[number]
	b, err := x.bifs[number]()
	if err != nil {
		return unreadable(id, origin, err)
	}
	data, err := b.content(id, position)
	if err != nil {
		return unreadable(id, origin, err)
	}
	return res.Entry{ID: id, Data: data, Origin: origin}
}

func unreadable(id res.ID, origin string, err error) res.Entry {
	err = &Error{origin, err}
	return res.Entry{ID: id, Origin: origin, Data: res.Computed(func() ([]byte, error) { return nil, err })}
}

// An Error says why a resource that the key lists cannot be had from its BIF.
type Error struct {
	BIF string
	Err error
}

func (e *Error) Error() string { return e.BIF + ": " + e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }
