// Package ncs finds the string constants of a compiled NWScript, which is how a
// script names other resources. It also writes the two scripts that a map can ask for.
package ncs

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

// A String is a string constant.
type String struct {
	Text   string
	Offset int // of the text in the file
	// IsTag says that it is only compared, or used to find an object by its tag.
	IsTag bool
}

const (
	magic      = "NCS V1.0B"
	headerSize = len(magic) + 4 // and the file's size

	opConst    = 0x04
	opAction   = 0x05
	opEqual    = 0x0B
	opNotEqual = 0x0C
	opCopyTop  = 0x03
	opCopyBase = 0x27
	lastOp     = 0x2D

	typeString  = 0x05
	typeStrings = 0x23
	typeStructs = 0x24
)

// operandSizes has the bytes that follow an opcode and its type.
var operandSizes = [lastOp + 1]int{
	0x01: 6, opCopyTop: 6, opConst: 4, opAction: 3, 0x1B: 4, 0x1D: 4, 0x1E: 4, 0x1F: 4,
	0x21: 6, 0x23: 4, 0x24: 4, 0x25: 4, 0x26: 6, opCopyBase: 6, 0x28: 4, 0x29: 4, 0x2C: 8,
}

// tagRoutines are the engine's routines whose only string is a tag:
// GetItemPossessedBy, GetWaypointByTag, GetObjectByTag and GetNearestObjectByTag.
var tagRoutines = map[uint16]bool{30: true, 197: true, 200: true, 229: true}

// Strings returns a script's string constants, in order.
func Strings(script []byte) ([]String, error) {
	if !bytes.HasPrefix(script, []byte(magic)) || len(script) < headerSize {
		return nil, errors.New("it is not a compiled script")
	}
	// Some compilers pad the file.
	script = script[:min(uint64(len(script)), uint64(binary.BigEndian.Uint32(script[len(magic):])))]
	var found []String
	open := false // whether what uses the last string is still to come
	for at := headerSize; at < len(script); {
		size := instructionSize(script[at:])
		if size == 0 || at+size > len(script) {
			return nil, fmt.Errorf("the instruction at byte %d is unknown or cut off", at)
		}
		op, operandType, operands := script[at], script[at+1], script[at+2:at+size]
		switch {
		case op == opConst && operandType == typeString:
			found, open = append(found, String{Text: string(operands[2:]), Offset: at + 4}), true
		case op == opConst, op == opCopyTop, op == opCopyBase, op == opAction && operands[2] == 0:
			// These push another argument of the same call.
		case open:
			isComparison := (op == opEqual || op == opNotEqual) && operandType == typeStrings
			found[len(found)-1].IsTag = isComparison || op == opAction && tagRoutines[binary.BigEndian.Uint16(operands)]
			open = false
		}
		at += size
	}
	return found, nil
}

// instructionSize returns the size of the first instruction of code, or 0.
func instructionSize(code []byte) int {
	switch {
	case len(code) < 2 || code[0] > lastOp:
		return 0
	case code[0] == opConst && code[1] == typeString && len(code) >= 4:
		return 4 + int(binary.BigEndian.Uint16(code[2:]))
	case (code[0] == opEqual || code[0] == opNotEqual) && code[1] == typeStructs:
		return 4
	}
	return 2 + operandSizes[code[0]]
}
