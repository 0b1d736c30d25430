package res

import "bytes"

// SameBytes reports whether both can be read and are equal. It reads neither if
// their sizes differ.
func SameBytes(a, b Data) bool {
	sizeA, errA := a.Size()
	sizeB, errB := b.Size()
	if errA != nil || errB != nil || sizeA != sizeB {
		return false
	}
	contentA, errA := a.Bytes()
	contentB, errB := b.Bytes()
	return errA == nil && errB == nil && bytes.Equal(contentA, contentB)
}
