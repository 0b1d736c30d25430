package trial_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"unicode/utf8"
)

// A fuzzer that changed whole files would spend its time copying them. Its input
// here is a short script instead, in which every stepSize bytes harm one file:
// which file (1), in what way (1), where (3), and with what value (4).
const (
	stepSize = 9
	maxSteps = 16
)

// A harm changes content at an offset that lies inside it.
type harm func(content []byte, at int, value uint32) []byte

var binaryHarms = []harm{
	onWord(func(_, value uint32) uint32 { return value }),
	onWord(func(_, value uint32) uint32 { return oddWords[value%uint32(len(oddWords))] }),
	onWord(func(old, value uint32) uint32 { return old + uint32(int8(value)) }),
	onWord(func(old, value uint32) uint32 {
		return math.Float32bits(math.Float32frombits(old) + float32(int16(value))/16)
	}),
	func(content []byte, at int, value uint32) []byte { // a word from elsewhere makes cycles and shared parts
		from := int(value%uint32(len(content))) &^ 3
		copy(content[at&^3:], content[from:min(from+4, len(content))])
		return content
	},
	setByte, cutOff,
}

var textHarms = []harm{
	func(content []byte, at int, value uint32) []byte { // the next number becomes an odd value
		const numeric = "-.0123456789"
		start := at + max(0, bytes.IndexAny(content[at:], numeric))
		end := len(content) - len(bytes.TrimLeft(content[start:], numeric))
		return slices.Replace(content, start, end, []byte(oddValues[value%uint32(len(oddValues))])...)
	},
	onLine(func([]byte, uint32) []byte { return nil }),
	onLine(func(line []byte, value uint32) []byte { return bytes.Repeat(line, 2+int(value%4)) }),
	setByte, cutOff,
}

var oddWords = []uint32{
	0, 1, 2, 0xFFFF, 0x10000, math.MaxInt32, 1 << 31, math.MaxUint32,
	math.Float32bits(float32(math.NaN())), math.Float32bits(float32(math.Inf(1))),
	math.Float32bits(math.MaxFloat32), math.Float32bits(9000), math.Float32bits(-90000), math.Float32bits(1e-20),
}

var oddValues = []string{"0", "1", "2", "-1", "0.001", "0.5", "45", "9000", "-90000", "4294967295", "1e30", "1e-30", "NaN", "null", `""`, "[]"}

func setByte(content []byte, at int, value uint32) []byte {
	content[at] = byte(value)
	return content
}

func cutOff(content []byte, at int, _ uint32) []byte { return content[:at] }

func onWord(change func(old, value uint32) uint32) harm {
	return func(content []byte, at int, value uint32) []byte {
		if word := content[at:]; len(word) >= 4 {
			binary.LittleEndian.PutUint32(word, change(binary.LittleEndian.Uint32(word), value))
		}
		return content
	}
}

func onLine(change func(line []byte, value uint32) []byte) harm {
	return func(content []byte, at int, value uint32) []byte {
		start := bytes.LastIndexByte(content[:at], '\n') + 1
		end := at + 1 + max(0, bytes.IndexByte(content[at:], '\n'))
		return slices.Replace(content, start, end, change(content[start:end], value)...)
	}
}

// damage follows a script, and returns the files that it changed by their index.
func damage(files [][]byte, script []byte) map[int][]byte {
	changed := map[int][]byte{}
	for step := range slices.Chunk(script[:min(len(script)/stepSize, maxSteps)*stepSize], stepSize) {
		which := int(step[0]) % len(files)
		content, ok := changed[which]
		if !ok {
			content = slices.Clone(files[which])
		}
		if len(content) == 0 {
			continue
		}
		harms := binaryHarms
		if utf8.Valid(files[which]) && !bytes.Contains(files[which], []byte{0}) {
			harms = textHarms
		}
		at := int(binary.LittleEndian.Uint32(step[1:])>>8) % len(content)
		changed[which] = harms[int(step[1])%len(harms)](content, at, binary.LittleEndian.Uint32(step[5:]))
	}
	return changed
}
