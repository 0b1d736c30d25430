package ncs

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// The engine's routines, which have the same numbers in both games.
const getObjectByTag, actionStartConversation, openStore, getFirstPC = 200, 204, 378, 548

// OpenStore returns the script that is
//
//	void main() { OpenStore(GetObjectByTag(tag), GetFirstPC()); }
func OpenStore(tag string) []byte {
	return script(pushInt(0), pushInt(0), call(getFirstPC, 0), pushInt(0), pushString(tag), call(getObjectByTag, 2), call(openStore, 4))
}

// StartConversation returns the script by which a door or a placeable starts its own dialogue:
//
//	void main() { ActionStartConversation(GetFirstPC(), "", FALSE, CONVERSATION_TYPE_CINEMATIC, TRUE); }
func StartConversation() []byte {
	namesToIgnore := bytes.Repeat(pushString(""), 6)
	return script(namesToIgnore, pushInt(1), pushInt(0), pushInt(0), pushString(""), call(getFirstPC, 0), call(actionStartConversation, 11))
}

// script returns a file whose main runs body. Arguments are pushed from the last to the first.
func script(body ...[]byte) []byte {
	const opJumpToSubroutine, opReturn = 0x1E, 0x20
	done := []byte{opReturn, 0}
	code := slices.Concat([]byte{opJumpToSubroutine, 0, 0, 0, 0, 8}, done, slices.Concat(body...), done)
	return append(binary.BigEndian.AppendUint32([]byte(magic), uint32(headerSize+len(code))), code...)
}

func pushInt(n byte) []byte {
	const typeInt = 0x03
	return []byte{opConst, typeInt, 0, 0, 0, n}
}

func pushString(text string) []byte {
	return append(binary.BigEndian.AppendUint16([]byte{opConst, typeString}, uint16(len(text))), text...)
}

func call(routine uint16, arguments byte) []byte {
	return append(binary.BigEndian.AppendUint16([]byte{opAction, 0}, routine), arguments)
}
