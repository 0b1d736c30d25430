package res

import "fmt"

// Part returns length bytes of data from offset on. Of a file or an archive's
// entry, only those bytes are ever read. The caller keeps within data's size.
func Part(data Data, offset, length int64) Data {
	switch data := data.(type) {
	case Entry:
		return Part(data.Data, offset, length)
	case interface{ Unwrap() Data }: // the same content, with more known about it
		return Part(data.Unwrap(), offset, length)
	case File:
		return Section{string(data), offset, length}
	case Section:
		return Section{data.Path, data.Offset + offset, length}
	}
	return Computed(func() ([]byte, error) {
		whole, err := data.Bytes()
		if err != nil {
			return nil, err
		}
		if offset+length > int64(len(whole)) {
			return nil, fmt.Errorf("the content is cut off: it ends before byte %d", offset+length)
		}
		return whole[offset : offset+length : offset+length], nil
	})
}
