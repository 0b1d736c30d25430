package ncs

import (
	"encoding/binary"
	"slices"
)

// OpenStore returns this script, compiled for both games:
//
//	void main() { OpenStore(GetObjectByTag(tag), GetFirstPC()); }
func OpenStore(tag string) []byte {
	const (
		opJumpToSubroutine, opReturn, typeInt = 0x1E, 0x20, 0x03
		getObjectByTag, openStore, getFirstPC = 200, 378, 548
	)
	zero, done := []byte{opConst, typeInt, 0, 0, 0, 0}, []byte{opReturn, 0}
	call := func(routine uint16, arguments byte) []byte {
		return append(binary.BigEndian.AppendUint16([]byte{opAction, 0}, routine), arguments)
	}
	code := slices.Concat(
		[]byte{opJumpToSubroutine, 0, 0, 0, 0, 8}, done,
		// Arguments are pushed from the last to the first.
		zero, zero, call(getFirstPC, 0),
		zero, append(binary.BigEndian.AppendUint16([]byte{opConst, typeString}, uint16(len(tag))), tag...), call(getObjectByTag, 2),
		call(openStore, 4), done,
	)
	return append(binary.BigEndian.AppendUint32([]byte(magic), uint32(headerSize+len(code))), code...)
}
