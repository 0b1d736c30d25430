package gff_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/gff"
)

const none = math.MaxUint32

func words(values ...uint32) (data []byte) {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint32(data, v)
	}
	return data
}

func labels(names ...string) (data []byte) {
	for _, name := range names {
		data = append(data, (name + strings.Repeat("\x00", 16))[:16]...)
	}
	return data
}

// assemble puts a header before the six sections.
func assemble(sections ...[]byte) []byte {
	header, offset := []byte("UTD V3.2"), 56
	for i, size := range []int{12, 12, 16, 1, 1, 1} {
		header = append(header, words(uint32(offset), uint32(len(sections[i])/size))...)
		offset += len(sections[i])
	}
	return append(header, slices.Concat(sections...)...)
}

// Where things lie in door().
const (
	structsAt = 56
	fieldsAt  = structsAt + 2*12
	dataAt    = fieldsAt + 5*12 + 5*16
	listsAt   = dataAt + 5 + 23 + 16
)

func door() []byte {
	return assemble(
		words(
			none, 0, 4, // the root: four fields, listed at 0
			7, 4, 1, // id 7: only field 4
		),
		words(
			3, 0, 0xFFFFFFFE, // short -2
			11, 1, 0, // resref at 0
			12, 2, 5, // locstring at 5
			15, 3, 0, // list at 0
			8, 4, 0x3FC00000, // float 1.5
		),
		labels("HP", "OnOpen", "TransitionDestin", "Items", "X"),
		slices.Concat([]byte("\x04k_Op"), words(19, none, 1, 4, 3), []byte("T\x81r")),
		words(0, 1, 2, 3),
		words(1, 1), // one entry: struct 1
	)
}

func TestSpelledOutFile(t *testing.T) {
	want := gff.New("UTD",
		gff.Field{Label: "HP", Value: gff.Short(-2)},
		gff.Field{Label: "OnOpen", Value: gff.ResRef("k_Op")},
		// No code page has this byte, and it must survive all the same.
		gff.Field{Label: "TransitionDestin", Value: gff.LocString{StrRef: gff.NoStrRef, Substrings: []gff.Substring{{ID: 4, Text: "T\x81r"}}}},
		gff.Field{Label: "Items", Value: gff.List{{ID: 7, Fields: []gff.Field{{Label: "X", Value: gff.Float(1.5)}}}}},
	)
	got, err := gff.Decode(door())
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(*want.Root, *got.Root); diff != "" || got.Type != "UTD" {
		t.Errorf("type %q\n%s", got.Type, diff)
	}
	if !bytes.Equal(want.Encode(), door()) {
		t.Errorf("encoded as\n%x, want\n%x", want.Encode(), door())
	}
}

func TestWrongTypeCountsAsMissing(t *testing.T) {
	s := &gff.Struct{}
	s.Set("Static", gff.Int(1))
	if _, ok := gff.Get[gff.Byte](s, "Static"); ok || s.Byte("Static") != 0 || s.Int("Static") != 1 {
		t.Error("an int was read as a byte")
	}
	if s.Struct("Map").Struct("Deeper").Float("X") != 0 || s.LocString("Name").StrRef != gff.NoStrRef {
		t.Error("a missing field has a value")
	}
}

func TestEditsKeepOrderAndCutLabels(t *testing.T) {
	file, _ := gff.Decode(door())
	clone := file.Clone()
	clone.Root.Set("TransitionDestination", gff.Byte(1))
	clone.Root.Delete("HP")
	clone.Root.List("Items")[0].Set("X", gff.Float(2))
	clone.Root.Append("More", &gff.Struct{})
	var got []string
	for _, field := range clone.Root.Fields {
		got = append(got, field.Label+" "+gff.TypeName(field.Value))
	}
	if want := []string{"OnOpen resref", "TransitionDestin byte", "Items list", "More list"}; !slices.Equal(got, want) {
		t.Errorf("fields are %q", got)
	}
	if file.Equal(clone) || !bytes.Equal(file.Encode(), door()) {
		t.Error("editing a clone changed its source")
	}
}

// doubling is a chain of structs, each with a list that names the next twice.
func doubling(depth uint32) []byte {
	var structs, fields, lists []byte
	for i := range depth {
		structs = append(structs, words(0, i, 1)...)
		fields = append(fields, words(15, 0, 12*i)...)
		lists = append(lists, words(2, i+1, i+1)...)
	}
	return assemble(append(structs, words(0, none, 0)...), fields, labels("L"), nil, nil, lists)
}

func TestDamagedFiles(t *testing.T) {
	patched := func(at int, value uint32) []byte {
		data := door()
		binary.LittleEndian.PutUint32(data[at:], value)
		return data
	}
	deep := gff.New("UTD")
	for s, i := deep.Root, 0; i <= gff.MaxDepth; s, i = s.Struct("S"), i+1 {
		s.Set("S", &gff.Struct{})
	}
	for _, test := range []struct {
		name string
		data []byte
		want string
	}{
		{"empty", nil, "cut off"},
		{"cut off", door()[:100], "do not fit"},
		{"other version", patched(4, 0x302e3456), `where "V3.2" belongs`},
		{"no root", patched(12, 0), "past its 0 structs"},
		{"huge struct count", patched(12, none), "do not fit"},
		{"huge field count", patched(structsAt+8, none), "bytes of field indices"},
		{"field out of range", patched(structsAt+16, 5), "past its 5 fields"},
		{"label out of range", patched(fieldsAt+4, 5), "past its 5 labels"},
		{"unknown type", patched(fieldsAt, 18), "unknown type 18"},
		{"text past the data", patched(dataAt, 200), "bytes of field data"},
		{"wrong locstring size", patched(dataAt+5, 18), "not the 18 bytes"},
		{"huge substring count", patched(dataAt+13, none), "localized string"},
		{"huge list", patched(listsAt, none), "bytes of list indices"},
		{"list holds the root", patched(listsAt+4, 0), "damaged GFF"},
		{"nested too deep", deep.Encode(), "nested over 64 deep"},
		{"shared without end", doubling(60), "shared so often"},
		{"too large", make([]byte, gff.MaxSize+1), "limit"},
	} {
		if _, err := gff.Decode(test.data); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.name, err, test.want)
		}
	}
	if _, err := gff.Decode(doubling(2)); err != nil {
		t.Errorf("a little sharing is refused: %v", err)
	}
}

func drawStruct(t *rapid.T, depth int) *gff.Struct {
	s := &gff.Struct{ID: rapid.Uint32().Draw(t, "id")}
	for range rapid.IntRange(0, 5-depth).Draw(t, "fields") {
		n := rapid.Uint64().Draw(t, "bits")
		f := math.Float32frombits(uint32(n))
		text := string(rapid.SliceOfN(rapid.Byte(), 0, 20).Draw(t, "text"))
		value := rapid.SampledFrom([]gff.Value{
			gff.Byte(n), gff.Char(n), gff.Word(n), gff.Short(n), gff.Dword(n), gff.Int(n), gff.Dword64(n), gff.Int64(n),
			gff.Float(f), gff.Double(math.Float64frombits(n)), gff.String(text), gff.ResRef(text), gff.Void(text),
			gff.Orientation{1, f, 3, 4}, gff.Vector{1, 2, f}, gff.List{},
			gff.LocString{StrRef: int32(n), Substrings: []gff.Substring{{ID: 3, Text: text}, {ID: 0}}},
		}).Draw(t, "value")
		switch rapid.IntRange(0, 7).Draw(t, "nest") {
		case 6:
			value = drawStruct(t, depth+1)
		case 7:
			value = gff.List{drawStruct(t, depth+1), drawStruct(t, depth+1)}
		}
		s.Fields = append(s.Fields, gff.Field{Label: fmt.Sprint("L", n%4), Value: value})
	}
	return s
}

func TestAnyTreeReadsBack(t *testing.T) {
	corpus.Property(t, func(t *rapid.T) {
		file := &gff.File{Type: "ARE", Root: drawStruct(t, 0)}
		if again, err := gff.Decode(file.Encode()); err != nil || !again.Equal(file) {
			t.Fatalf("does not read back: %v", err)
		}
	})
}

func FuzzDecode(f *testing.F) {
	f.Add(door())
	f.Add(doubling(3))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := gff.Decode(data); err == nil {
			readsBackEqual(t, "the input", data)
		}
	})
}
