package res

import "fmt"

// The most bytes that one resource may take in memory.
const (
	MaxTXISize   = 1 << 20   // a font's has about 10,000
	MaxTableSize = 4 << 20   // LYT and 2DA
	MaxGFFSize   = 16 << 20  // walkmeshes too
	MaxTextSize  = 32 << 20  // VIS and JSON: enough for 1,000 rooms that all see each other
	MaxModelSize = 64 << 20  // each of MDL and MDX
	MaxSize      = 384 << 20 // all others: enough for the largest image, uncompressed and with mipmaps
)

// MaxSize returns the most bytes that a resource of this type may take in memory.
func (t Type) MaxSize() int64 {
	switch t {
	case TXI:
		return MaxTXISize
	case LYT, TwoDA:
		return MaxTableSize
	case ARE, GIT, IFO, PTH, UTC, UTD, UTP, UTS, UTT, UTW, WOK, DWK, PWK:
		return MaxGFFSize
	case VIS, TXT:
		return MaxTextSize
	case MDL, MDX:
		return MaxModelSize
	}
	return MaxSize
}

// Bytes returns the whole content, unless that is over the limit for its type.
func (e Entry) Bytes() ([]byte, error) { return ReadUpTo(e.Data, e.Type.MaxSize()) }

// ReadUpTo returns the whole of data, or an error if that has over limit bytes.
// Of a file or an archive's entry that has, it reads nothing.
func ReadUpTo(data Data, limit int64) ([]byte, error) {
	switch data := data.(type) {
	case Entry:
		return ReadUpTo(data.Data, limit)
	case File:
		section, err := data.whole()
		if err != nil {
			return nil, err
		}
		return ReadUpTo(section, limit)
	case Section:
		if err := checkSize(data.Length, limit); err != nil {
			return nil, err
		}
	}
	content, err := data.Bytes()
	if err != nil {
		return nil, err
	}
	return content, checkSize(int64(len(content)), limit)
}

func checkSize(size, limit int64) error {
	const megabyte = 1 << 20
	if size > limit {
		return fmt.Errorf("it has %d MB, and the limit is %d MB", (size+megabyte-1)/megabyte, limit/megabyte)
	}
	return nil
}
